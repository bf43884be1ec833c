"""Writes the JSON Schema that refaid ships, from the format's classes and the rows of docs/toml-rulesets.md.

Run it after a change to either: .venv/bin/python scripts/schema.py
"""

import json
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from refaid.files.editor_schema import SHIPPED
from refaid.toml_rules.json_schema import EFFECTS, Place, ruleset_schema

REFERENCE = Path(__file__).parent.parent / "docs/toml-rulesets.md"
# Keys that the reference describes once, though several of its sections have them.
ALSO_UNDER = {"rolls": "rules", "rules": "rolls"}
# Small tables whose keys have no rows of their own.
IN_THEIR_TABLES_ROW = [("sides",), ("values",)]


@dataclass
class Row:
    section: str
    keys: list[str]
    meaning: str

    def mentions(self, key: str) -> bool:
        return f"`{key}`" in self.meaning

    def words_for(self, key: str) -> str:
        """A row that is about other keys too makes sense only with their names."""
        if self.keys == [key]:
            return self.meaning
        return ", ".join(f"`{each}`" for each in self.keys) + f": {self.meaning}"


def read_rows(reference: str) -> list[Row]:
    """The rows of every table whose first heading is Key."""
    rows = []
    for section in reference.split("\n## "):
        title = section.splitlines()[0]
        for heading, body in re.findall(r"^\| Key \| (\w+) \|\n\|[-|]+\n((?:\|.*\n)+)", section, re.M):
            for keys, meaning in re.findall(r"^\| (.+?) \| (.+) \|$", body, re.M):
                words = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", meaning)
                if heading != "Meaning":
                    words = f"{heading}: {words}"
                rows.append(Row(title, re.findall(r"`(\w+)`", keys), words))
    return rows


def rows_to_search(rows: list[Row], place: Place) -> list[Row]:
    """`when` has several rows. A key's own is in its table's section, and is the first after that table's row."""
    table = place[:-1]
    if not table:
        return rows
    if table == EFFECTS:
        return [row for row in rows if row.section == "Effects"]
    table_row = find_row(rows, table)
    section = [row for row in rows if row.section == table_row.section]
    start = section.index(table_row)
    return section[start:] + section[:start]


def find_row(rows: list[Row], place: Place) -> Row:
    key = place[-1]
    if place[:-1] in IN_THEIR_TABLES_ROW and find_row(rows, place[:-1]).mentions(key):
        return find_row(rows, place[:-1])
    found = [row for row in rows_to_search(rows, place) if key in row.keys]
    if not found and place[0] in ALSO_UNDER:
        found = [row for row in rows_to_search(rows, (ALSO_UNDER[place[0]], key)) if key in row.keys]
    if not found:
        raise SystemExit(f"The key {'.'.join(place)} has no row in its section of {REFERENCE.name}. Add one.")
    return found[0]


def describe(rows: list[Row], place: Place) -> str:
    return find_row(rows, place).words_for(place[-1])


def schema_text(reference: str) -> str:
    schema = ruleset_schema(partial(describe, read_rows(reference)))
    return json.dumps(schema, indent=1) + "\n"


if __name__ == "__main__":
    SHIPPED.write_bytes(schema_text(REFERENCE.read_text(encoding="utf-8")).encode())
    print(f"Wrote {SHIPPED}.")
