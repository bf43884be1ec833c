"""A terminal play aid for tabletop wargame referees."""

__version__ = "1.1.0"
