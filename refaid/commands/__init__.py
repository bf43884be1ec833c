"""The table's language: parsing, naming units, and the commands that every game has."""
