"""Finds and reads scenarios. docs/scenarios.md describes the files."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from refaid.commands.tokens import key_word
from refaid.engine.ruleset import Ruleset
from refaid.files import folders, plugins
from refaid.files.file_names import at_home, named_in_a_file
from refaid.files.house_games import HOUSE_GAMES, HouseGame
from refaid.files.rosters import UnitRow, with_usual_keys
from refaid.files.sheets import SUFFIXES, SheetRow
from refaid.files.sources import Source
from refaid.files.toml_text import read_toml
from refaid.files.unit_values import TypeValues
from refaid.refusal import Refusal
from refaid.toml_validation import Faults, check_format, validate
from refaid.words import fold, nearest, quote, remedy, shorten

if TYPE_CHECKING:
    from refaid.files.rosters.contents import Contents

FORMAT = 1
# A folder of scenarios may have its own notes, and a game's file may end in .json or .md.
SCENARIO_SUFFIXES = (".toml", ".ros", ".rosz", *(suffix for suffix in SUFFIXES if suffix != ".md"))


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
    roster: "Contents | None" = None

    @property
    def title(self) -> str:
        return " ".join((self.file.title or self.name).split())

    @property
    def is_ruleset_alone(self) -> bool:
        return self.file == empty_scenario(self.rules).file


def empty_scenario(rules: Ruleset) -> Scenario:
    return Scenario(rules.name, rules, ScenarioFile(rules.name, title=rules.title), Faults(rules.name))


def bundled(rules: Ruleset) -> list[Path]:
    if not rules.scenarios:
        return []
    return sorted(rules.scenarios.glob("*.toml"))


def _users_scenarios() -> list[Path]:
    # Names that start with . or ~ are editors' temporary files.
    paths = sorted(folders.scenarios().glob("[!.~]*"))
    return [path for path in paths if path.suffix.lower() in SCENARIO_SUFFIXES]


def all_scenarios() -> tuple[list[Scenario], list[str]]:
    """Every scenario that can be started by name, and what is wrong with the rest."""
    scenarios, broken = installed_scenarios()
    return scenarios + [read_scenario(game.scenario_file) for game in house_games_on_offer()], broken


def house_games_on_offer() -> list[HouseGame]:
    """Those whose scenario's name the user has not given to a file of his own."""
    taken = {fold(path.stem) for path in _users_scenarios()} | {source.name for source in plugins.sources()}
    return [game for game in HOUSE_GAMES if game.scenario_name not in taken]


def installed_scenarios() -> tuple[list[Scenario], list[str]]:
    """Those of the installed rulesets and the user's own, without the house games."""
    rulesets, broken = plugins.installed()
    paths = []
    for rules in rulesets:
        paths.extend(bundled(rules))
    paths.extend(_users_scenarios())
    scenarios = []
    for path in paths:
        try:
            scenarios.append(read_scenario(path))
        except Refusal as refusal:
            broken.append(str(refusal))
    return scenarios, broken


def find_scenario(name: str, ruleset: str = "") -> Scenario:
    """A file, a ruleset with empty sides, or a bundled, saved or house scenario by its name."""
    path = at_home(name)
    if path.suffix.lower() in SCENARIO_SUFFIXES or len(path.parts) > 1 or _is_roster_file(path):
        return read_scenario(path, ruleset)
    sources = plugins.sources()
    known_names = [source.name for source in sources]
    if fold(name) in known_names:
        return empty_scenario(plugins.ruleset_named(name))
    # Rulesets are loaded one by one, so that those after the right one are never imported.
    for source in sources:
        try:
            rules = source.load()
        except Refusal:
            continue
        if fold(rules.name) == fold(name):
            return empty_scenario(rules)
        paths = bundled(rules)
        if found := _path_named(name, paths):
            return read_scenario(found, ruleset)
        known_names.extend(path.stem for path in paths)
    paths = _users_scenarios()
    if found := _path_named(name, paths):
        return read_scenario(found, ruleset)
    known_names.extend(path.stem for path in paths)
    for game in HOUSE_GAMES:
        if fold(name) == game.name:
            return empty_scenario(game.rules())
        if fold(name) == game.scenario_name:
            return read_scenario(game.scenario_file)
        known_names += [game.name, game.scenario_name]
    raise Refusal(f"There is no scenario or ruleset '{shorten(name)}'. {remedy(name, known_names)}")


def _path_named(name: str, paths: list[Path]) -> Path | None:
    for path in paths:
        if fold(path.stem) == fold(name):
            return path
    return None


def is_ruleset(data: dict[str, Any]) -> bool:
    keys = set(map(key_word, data))
    return "ruleset" not in keys and bool(keys & {"name", "sides", "sequence", "rolls"})


def scenario_file(data: dict[str, Any], faults: Faults) -> ScenarioFile:
    data = dict(data)
    for key in data:
        if key_word(key) == "units":
            data[key] = with_usual_keys(data[key])
    return validate(data, ScenarioFile, faults)


def read_scenario(path: Path, ruleset: str = "") -> Scenario:
    faults = Faults(str(path))
    roster = None
    if _is_roster_file(path):
        roster = _roster_at(path)
        data = _scenario_of_roster(roster, ruleset)
    else:
        data = read_toml(path)
        if is_ruleset(data):
            return empty_scenario(plugins.file_source(path).load())
    check_format(data, str(path), FORMAT)
    file = scenario_file(data, faults)
    if not file.ruleset:
        if not faults:
            faults.add("", "ruleset is empty. Name one.")
        faults.refuse()
    if file.roster:
        try:
            roster = _roster_at(named_in_a_file(path.parent, file.roster))
        except Refusal as refusal:
            raise Refusal(f"{path}, roster: {refusal}") from refusal
    return Scenario(path.stem, _rules_of(file, path), file, faults, path.parent, roster)


def _is_roster_file(path: Path) -> bool:
    if path.suffix.lower() in ("", ".toml"):
        return False
    from refaid.files import army_lists

    return path.suffix.lower() in (*SUFFIXES, *army_lists.SUFFIXES)


def _roster_at(path: Path) -> "Contents":
    # Imported late, as most scenarios have no roster.
    from refaid.files.recognising import sure_kind
    from refaid.files.rosters.contents import contents_of

    source = Source.from_file(path)
    contents = contents_of(source)
    kind = sure_kind(source, contents)
    if kind == "chart":
        raise Refusal(f"{path} is a chart, not a roster. Add it to a game with chart add NAME {quote(path.name)}.")
    if kind is None:
        raise Refusal(f"{path} has no row of headings. Add one above the units, such as: side, name, type, strength.")
    return contents


def _scenario_of_roster(roster: "Contents", ruleset: str) -> dict[str, Any]:
    data = from_rows_above(roster)
    if data.setdefault("ruleset", ruleset):
        return data
    rules = next((rules for rules in plugins.installed()[0] if rules.is_open), None)
    if rules is None:
        raise Refusal(
            f"{roster.name} does not say which rules it is for. Put a row 'ruleset, NAME' above its headings, "
            "or give --set ruleset=NAME."
        )
    # It was not written for refaid, so a row such as 'Date, 12 March' is no slip for a setting.
    settings = {key: value for key, value in data["settings"].items() if key in ("sides", "steps") or "." in key}
    return data | {"ruleset": rules.name, "settings": settings}


def _rules_of(file: ScenarioFile, path: Path) -> Ruleset:
    if file.ruleset_text:
        from refaid.files.toml_rulesets import ruleset_from_text

        return ruleset_from_text(file.ruleset_text, file.ruleset)
    # Only TOML may be named by path: a scenario from someone else must never run their Python.
    if file.ruleset.lower().endswith(".toml"):
        return plugins.file_source(named_in_a_file(path.parent, file.ruleset)).load()
    try:
        return plugins.ruleset_named(file.ruleset.strip())
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from refusal


def from_rows_above(roster: "Contents") -> dict[str, Any]:
    """Rows of a key and a value are the scenario's keys and settings; a lone cell is its title."""
    data: dict[str, Any] = {"settings": {}}
    if roster.army_list and roster.army_list.title:
        data["title"] = roster.army_list.title
    for row in next((sheet.above for sheet in roster.sheets if sheet.is_roster), []):
        cells = _filled_cells(row)
        key = key_word(cells[0].rstrip(":"))
        scenario_key = None
        if len(cells) > 1:
            scenario_key = nearest(key, ("ruleset", "title", "briefing", "turns", "first"), cutoff=0.8)
        if scenario_key in ("title", "briefing"):
            # Commas in prose split it across cells.
            data[scenario_key] = ", ".join(cells[1:])
        elif scenario_key:
            data[scenario_key] = cells[1]
        elif len(cells) == 1 or " " in cells[0]:
            data.setdefault("title", ", ".join(cells))
        else:
            data["settings"][key] = cells[1]
    return data


def _filled_cells(row: SheetRow) -> list[str]:
    """A lone cell such as 'turns: 8' counts as two."""
    cells = [cell for cell in row.cells if cell]
    if len(cells) == 1 and re.match(r"(ruleset|title|turns|first)\s*[:=]", cells[0], re.I):
        return [part.strip() for part in re.split("[:=]", cells[0], maxsplit=1)]
    return cells
