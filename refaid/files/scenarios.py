"""Finds and reads scenarios. docs/scenarios.md describes the files."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from refaid.commands.tokens import key_word
from refaid.engine.ruleset import Ruleset
from refaid.files import disk, folders, plugins
from refaid.files.rosters import Roster, UnitRow, read_roster, with_usual_keys
from refaid.files.sheets import SUFFIXES
from refaid.files.toml_validation import Faults, check_format, shaped
from refaid.files.unit_values import TypeValues
from refaid.refusal import Refusal
from refaid.words import fold, nearest, remedy, shorten

FORMAT = 1


@dataclass
class ChoiceTable:
    """A choice made at set-up, such as which force a side brings. The first option is the default."""

    options: list[str]
    about: str = ""


@dataclass
class ReminderTable:
    text: str
    turn: int | None = None
    side: str | None = None
    step: str | None = None
    when: str = ""


@dataclass
class ScenarioFile:
    ruleset: str
    format: int = FORMAT
    title: str = ""
    briefing: str = ""
    house: bool = False
    turns: int | None = None
    first: str = ""
    roster: str = ""
    ruleset_text: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    choices: dict[str, ChoiceTable] = field(default_factory=dict)
    types: dict[str, TypeValues] = field(default_factory=dict)
    units: list[UnitRow] = field(default_factory=list)
    reminders: list[ReminderTable] = field(default_factory=list)
    charts: dict[str, str] = field(default_factory=dict)
    others: dict[str, Any] = field(default_factory=dict)


class Scenario(NamedTuple):
    """`faults` holds those of its form; those that only the ruleset can find come when it is opened."""

    name: str
    rules: Ruleset
    file: ScenarioFile
    faults: Faults
    folder: Path = Path()
    sheet: Roster | None = None

    @property
    def title(self) -> str:
        return " ".join((self.file.title or self.name).split())


def empty_scenario(rules: Ruleset) -> Scenario:
    return Scenario(rules.name, rules, ScenarioFile(rules.name, title=rules.title), Faults(rules.name))


def bundled(rules: Ruleset) -> list[Path]:
    return sorted(rules.scenarios.glob("*.toml")) if rules.scenarios else []


def _own() -> list[Path]:
    return [path for path in sorted(folders.scenarios().glob("[!.~]*")) if path.suffix.lower() in (".toml", *SUFFIXES)]


def all_scenarios() -> tuple[list[Scenario], list[str]]:
    """Every scenario that can be started by name, and what is wrong with the rest."""
    rulesets, broken = plugins.installed()
    found = []
    for path in [*(path for rules in rulesets for path in bundled(rules)), *_own()]:
        try:
            found.append(read_scenario(path))
        except Refusal as refusal:
            broken.append(str(refusal))
    return found, broken


def find_scenario(name: str, ruleset: str = "") -> Scenario:
    """A file, a ruleset with empty sides, or a bundled or saved scenario by its name."""
    path = Path(name).expanduser()
    if path.suffix.lower() in (".toml", *SUFFIXES) or len(path.parts) > 1:
        return read_scenario(path, ruleset)
    sources = plugins.sources()
    names = [source.name for source in sources]
    if fold(name) in names:
        return empty_scenario(plugins.ruleset_named(name))
    for source in (*sources, None):
        try:
            rules = source.load() if source else None
        except Refusal:
            continue
        if rules and fold(rules.name) == fold(name):
            return empty_scenario(rules)
        for each in bundled(rules) if rules else _own():
            names.append(each.stem)
            if fold(each.stem) == fold(name):
                return read_scenario(each, ruleset)
    raise Refusal(f"There is no scenario or ruleset '{shorten(name)}'. {remedy(name, names)}")


def is_ruleset(data: dict[str, Any]) -> bool:
    keys = set(map(key_word, data))
    return "ruleset" not in keys and bool(keys & {"name", "sides", "sequence", "rolls"})


def scenario_file(data: dict[str, Any], faults: Faults) -> ScenarioFile:
    usual = {key: with_usual_keys(value) if key_word(key) == "units" else value for key, value in data.items()}
    return shaped(usual, ScenarioFile, faults)


def read_scenario(path: Path, ruleset: str = "") -> Scenario:
    faults, sheet = Faults(str(path)), None
    if path.suffix.lower() in SUFFIXES:
        sheet = read_roster(path, faults)
        data = from_rows_above(sheet)
        data.setdefault("ruleset", ruleset)
        if not data["ruleset"]:
            raise Refusal(
                f"{path} does not say which rules it is for. Put a row 'ruleset, NAME' above its headings, "
                "or give --set ruleset=NAME."
            )
    else:
        data = disk.parse_toml(disk.read_text(path), str(path))
        if is_ruleset(data):
            return empty_scenario(plugins.file_source(path).load())
    check_format(data, str(path), FORMAT)
    file = scenario_file(data, faults)
    if not file.ruleset:
        faults.add("", "" if faults else "ruleset is empty. Name one.")
        faults.refuse()
    if file.roster:
        roster_faults = Faults(file.roster)
        sheet = read_roster(path.parent / file.roster, roster_faults)
        faults += roster_faults
    return Scenario(path.stem, _rules_of(file, path), file, faults, path.parent, sheet)


def _rules_of(file: ScenarioFile, path: Path) -> Ruleset:
    if file.ruleset_text:
        from refaid.files.toml_rules import ruleset_from_text

        return ruleset_from_text(file.ruleset_text, file.ruleset)
    # Only TOML may be named by path: a scenario from someone else must never run their Python.
    if file.ruleset.lower().endswith(".toml"):
        return plugins.file_source(path.parent / file.ruleset).load()
    try:
        return plugins.ruleset_named(file.ruleset.strip())
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from refusal


def from_rows_above(sheet: Roster) -> dict[str, Any]:
    """Rows of a key and a value are the scenario's keys and settings; a lone cell is its title."""
    data: dict[str, Any] = {"settings": {}}
    for row in sheet.above:
        cells = list(filter(None, row.cells))
        if len(cells) == 1 and re.match(r"(ruleset|title|turns|first)\s*[:=]", cells[0], re.I):
            cells = [cell.strip() for cell in re.split("[:=]", cells[0], maxsplit=1)]
        key = key_word(cells[0].rstrip(":"))
        own = nearest(key, ("ruleset", "title", "briefing", "turns", "first"), cutoff=0.8) if cells[1:] else None
        if own:
            data[own] = ", ".join(cells[1:]) if own in ("title", "briefing") else cells[1]
        elif len(cells) == 1 or " " in cells[0]:
            data.setdefault("title", ", ".join(cells))
        else:
            data["settings"][key] = cells[1]
    return data
