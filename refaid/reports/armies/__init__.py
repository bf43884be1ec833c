"""A side's order of battle as rows of spans. `sheet.py` is the way in."""
