"""Sets a scenario up: its settings, charts and forces become a game's first line."""

import os
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from refaid.commands.assignments import AUTO, read_value
from refaid.commands.open_rules import arrange, open_keys
from refaid.commands.roster import enlist
from refaid.commands.sequence import begin_step, heading
from refaid.commands.tokens import key_word
from refaid.engine.adjudication import entry_of, lapse
from refaid.engine.arrangement import Period
from refaid.engine.arranging import rearrange
from refaid.engine.chance import NeedDice
from refaid.engine.changes import PutChart
from refaid.engine.dice_source import DiceSource
from refaid.engine.draft import Draft
from refaid.engine.facts import COLOUR, FOG, Fact
from refaid.engine.guard import guarded
from refaid.engine.kinds import SideName, as_word, choose
from refaid.engine.position import Position
from refaid.engine.ruleset import Ruleset
from refaid.engine.setup import Reminder, Setup
from refaid.engine.state import State
from refaid.engine.table import Table
from refaid.files.action_rows import KEY as ACTIONS
from refaid.files.action_rows import add_actions
from refaid.files.chart_allowance import ChartAllowance
from refaid.files.chart_files import chart_from_file, chart_from_text, standing_charts
from refaid.files.deck_tables import KEY as DECKS
from refaid.files.deck_tables import add_decks
from refaid.files.file_names import named_in_a_file
from refaid.files.formation_rows import KEY as FORMATIONS
from refaid.files.formation_rows import add_formations
from refaid.files.journal import FORMAT, Header
from refaid.files.rosters import enlistments
from refaid.files.scenarios import Scenario, ScenarioFile
from refaid.files.unit_values import owners_types, with_values
from refaid.game.command_table import rulebook_of
from refaid.game.scenario_rosters import add_roster, take_rosters_sides
from refaid.refusal import Refusal
from refaid.toml_validation import Faults, validate
from refaid.words import clean, fold, remedy, shorten

MOST_SLIPS_TOLD = 5


class Option(NamedTuple):
    """Something to agree at set-up. With no `choices` it is typed."""

    key: str
    about: str
    choices: Sequence[str]
    value: str


def blank_table(rules: Ruleset, setup: Setup | None = None) -> Table:
    if setup is None:
        setup = Setup(rules.name, rules.title, list(rules.sides), list(rules.periods), rules.turn_word)
    return Table(rulebook_of(rules, setup), Draft(State(setup.clock_at(0)), 0, DiceSource()))


def options_of(scenario: Scenario) -> list[Option]:
    position = set_up(scenario, {})
    options = []
    for key, choice in scenario.file.choices.items():
        options.append(Option(key, choice.about, choice.options, choice.options[0]))
    for key, fact, side in _settings_in_order(position):
        value = position.get(fact, side)
        choices: Sequence[str] = ()
        if fact.kind and fact.default is not None:
            choices = fact.kind.options(position)
        options.append(Option(key, fact.about, choices, "" if value is None else as_word(value)))
    return options


def header_of(scenario: Scenario, settings: Mapping[str, str], seed: int | None = None) -> Header:
    table = set_up(scenario, settings)
    # Through JSON and back, so that a new game holds exactly what a reopened one would.
    setup = msgspec.json.decode(msgspec.json.encode(table.rulebook.setup), type=Setup)
    game_id = os.urandom(8).hex()
    return Header(FORMAT, game_id, seed, setup, entry_of(table, "", None))


def set_up(scenario: Scenario, settings: Mapping[str, str]) -> Table:
    """Refuses with every fault of the scenario at once."""
    faults = Faults(scenario.faults.file)
    faults.extend(scenario.faults)
    typed = _flat_settings(settings)
    given = _flat_settings(scenario.file.settings) | typed
    chosen = _take_choices(scenario.file, given, faults)

    arranged = _arranged(scenario, given, set(typed), faults)
    table = blank_table(scenario.rules, _setup_of(scenario, arranged, chosen, faults))
    _agree_settings(table, given, set(typed), faults)
    _record_choices(table, chosen)
    # Before the charts, as in a game where a chart was given the name of a roll.
    if ACTIONS in scenario.file.others and ACTIONS not in table.rulebook.sections:
        add_actions(table, scenario.file.others[ACTIONS], faults)
    _add_charts(table, scenario, faults)
    if DECKS in scenario.file.others and DECKS not in table.rulebook.sections:
        add_decks(table, scenario.file.others[DECKS], faults)

    forces = _read_forces(table, scenario, chosen, faults)
    for row in [] if faults else forces:
        enlist(table, **row)
    remarks = add_roster(table, scenario, faults)
    faults.refuse()
    if FOG.name not in given and any(unit.hidden for unit in table.units()):
        table.set(FOG, None, True)

    if FORMATIONS in scenario.file.others and FORMATIONS not in table.rulebook.sections:
        add_formations(table, scenario.file.others[FORMATIONS], faults)
    _check_sections(table, scenario.rules, faults)
    faults.refuse()
    _begin(table)
    for remark in remarks:
        table.confide(None, remark)
    return table


def _flat_settings(settings: Mapping[str, Any]) -> dict[str, str]:
    """TOML reads german.quality as a table within a table."""
    pairs = []
    for key, value in settings.items():
        if isinstance(value, dict):
            for inner_key, inner_value in value.items():
                pairs.append((f"{key}.{inner_key}", inner_value))
        else:
            pairs.append((key, value))
    return {key_word(key): clean(as_word(value)) for key, value in pairs}


def _settings_in_order(position: Position) -> list[tuple[str, Fact[Any], str | None]]:
    """The ruleset's own come first, and its sides' first of all: they are the ones most often changed."""

    def rank(setting: tuple[str, Fact[Any], str | None]) -> tuple[bool, bool]:
        _, fact, side = setting
        common_to_all_rulesets = fact.name in ("name", "dice", "fog") or fact is COLOUR
        return common_to_all_rulesets, side is None

    return sorted(position.rulebook.settings(), key=rank)


def _agree_settings(table: Table, given: Mapping[str, str], typed: set[str], faults: Faults) -> None:
    """Defaults are stored too, so that a later release cannot change a game by changing one."""
    for _, fact, side in _settings_in_order(table):
        table.set(fact, side, fact.default)
    for key, word in given.items():
        if key in typed:
            # A slip in what was just typed is no fault of the scenario's file.
            _agree_setting(table, key, word)
        else:
            with faults.at("settings"):
                _agree_setting(table, key, word)


def _agree_setting(table: Table, key: str, word: str) -> None:
    side_word, _, name = key.rpartition(".")
    side = SideName().read(side_word, table, "side") if side_word else None
    fact = table.rulebook.facts.get(("side" if side else "game", name))
    if not fact and key in ScenarioFile.__annotations__:
        raise Refusal(
            f"{key} is not a setting. In a scenario, put it at the top, above [settings] and every other heading."
        )
    if not fact or not fact.kind:
        known = [known_key for known_key, _, _ in _settings_in_order(table)]
        with_a_side = [known_key for known_key in known if known_key.endswith(f".{name}")]
        meant = with_a_side[0] if with_a_side else key
        raise Refusal(f"There is no setting '{shorten(key)}'. {remedy(meant, known)}")
    value = read_value(fact.of, name, word, table)
    if value != AUTO:
        table.set(fact, side, value)


def _take_choices(file: ScenarioFile, given: dict[str, str], faults: Faults) -> dict[str, str]:
    """The option chosen for each of the scenario's choices. Their keys are removed from `given`."""
    chosen = {}
    for key, choice in file.choices.items():
        default = choice.options[0] if choice.options else ""
        word = given.pop(key_word(key), default)
        with faults.at(f"choices.{key}"):
            chosen[key_word(key)] = choose(word, choice.options, key)
    return chosen


def _record_choices(table: Table, chosen: Mapping[str, str]) -> None:
    for key, option in chosen.items():
        side, _, name = key.rpartition(".")
        if side in table.sides:
            table.set(Fact(name, "side", ""), side, option)
        else:
            table.set(Fact(name, "game", ""), None, option)


def _applies(when: str, place: str, file: ScenarioFile, chosen: Mapping[str, str], faults: Faults) -> bool:
    """Whether a row with `when = "KEY=OPTION"` belongs in this game. A row with no `when` always does."""
    if not when:
        return True
    written_key, _, written_option = when.partition("=")
    key = key_word(written_key.strip())
    option = key_word(written_option.strip())
    offered = {key_word(name): choice.options for name, choice in file.choices.items()}
    if option not in map(key_word, offered.get(key, ())):
        faults.add(place, f"when = '{when}' is not among the scenario's [choices]. Write it as KEY=OPTION.")
    return key_word(chosen.get(key, "")) == option


def _arranged(scenario: Scenario, given: dict[str, str], typed: set[str], faults: Faults) -> Table:
    """A blank table with the sides, steps and length that were asked for. Their keys are removed from `given`."""
    table = blank_table(scenario.rules)
    rearrange(table, turns=scenario.file.turns)
    take_rosters_sides(table, scenario, given)
    for key, kind in open_keys(table).items():
        if key in given:
            # A slip in what was just typed is no fault of the scenario's file.
            with nullcontext() if key in typed else faults.at("settings"):
                arrange(table, key, kind.read(given.pop(key), table, key))
    return table


def _setup_of(scenario: Scenario, blank: Table, chosen: Mapping[str, str], faults: Faults) -> Setup:
    file = scenario.file
    periods = list(blank.rulebook.setup.periods)
    if file.first:
        with faults.at("first"):
            periods = _periods_starting_with(SideName().read(file.first, blank, "first"), blank.rulebook.setup)
    if file.turns is not None and file.turns < 1:
        faults.add("turns", "A game lasts at least 1 turn. Raise it, or remove the key.")
    reminders = _read_reminders(file, periods, chosen, blank, faults)
    sections = _read_sections(file, scenario.rules, faults)
    return replace(
        blank.rulebook.setup,
        title=scenario.title,
        periods=periods,
        briefing=file.briefing.strip().replace("\t", " "),
        house=file.house,
        types=with_values(owners_types(blank), file.types, blank, faults, "types"),
        reminders=reminders,
        sections=sections,
        source=scenario.rules.declared.source,
    )


def _periods_starting_with(first: str, setup: Setup) -> list[Period]:
    periods = list(setup.periods)
    sides = [period.side for period in periods]
    if first == sides[0]:
        return periods
    if first not in sides or any(period.name for period in periods):
        raise Refusal(f"In {setup.ruleset} the rules say which side goes first. Take first out of the scenario.")
    start = sides.index(first)
    return periods[start:] + periods[:start]


def _read_reminders(
    file: ScenarioFile, periods: Sequence[Period], chosen: Mapping[str, str], position: Position, faults: Faults
) -> list[Reminder]:
    steps = [step for period in periods for step in period.steps]
    reminders = []
    for number, row in enumerate(file.reminders, 1):
        place = f"reminders #{number}"
        with faults.at(place):
            side = SideName().read(row.side, position, "side") if row.side else row.side
            step = choose(row.step, steps, "step") if row.step else row.step
            if _applies(row.when, place, file, chosen, faults):
                reminders.append(Reminder(" ".join(row.text.split()), row.turn, side, step))
    return reminders


def _read_sections(file: ScenarioFile, rules: Ruleset, faults: Faults) -> dict[str, Any]:
    """The tables of the scenario that belong to its ruleset."""
    declared = rules.declared.sections
    sections = {}
    for name, data in file.others.items():
        if name in declared:
            sections[name] = msgspec.to_builtins(validate(data, declared[name].shape, faults, name))
        elif name not in (FORMATIONS, ACTIONS, DECKS):
            keys = [key for key in ScenarioFile.__annotations__ if key != "others"]
            known = [*keys, FORMATIONS, ACTIONS, DECKS, *declared]
            faults.add("", f"There is no key '{shorten(name)}'. {remedy(name, known)}")
    return sections


def _check_sections(table: Table, rules: Ruleset, faults: Faults) -> None:
    for name, section in rules.declared.sections.items():
        if not section.check:
            continue
        data = table.section(section)
        if data:
            for fault in section.check(table, data):
                faults.add(name, fault)


def _add_charts(table: Table, scenario: Scenario, faults: Faults) -> None:
    charts = standing_charts(scenario.rules)
    allowance = ChartAllowance()
    for written_name, grid_or_file in scenario.file.charts.items():
        name = fold(written_name)
        with faults.at(f"charts.{written_name}"):
            if "\n" in grid_or_file.strip():
                chart = chart_from_text(name, grid_or_file, scenario.rules)
            else:
                path = allowance.to_read(named_in_a_file(scenario.folder, grid_or_file))
                chart = chart_from_file(name, path, scenario.rules)
            charts[name] = allowance.counted(chart)
        if allowance.is_spent:
            faults.refuse()
    for chart in charts.values():
        table.draft.change(PutChart(chart))


def _read_forces(table: Table, scenario: Scenario, chosen: Mapping[str, str], faults: Faults) -> list[dict[str, Any]]:
    """The scenario's own units, as the arguments of add lines."""
    file = scenario.file
    listed = [(f"units #{number}", row) for number, row in enumerate(file.units, 1)]
    # Rows for the options not chosen are read too, only for their faults.
    if any(row.when for row in file.units):
        enlistments(listed, table, faults)
    rows = [(place, row) for place, row in listed if _applies(row.when, place, file, chosen, faults)]
    return enlistments(rows, table, faults)


def _begin(table: Table) -> None:
    table.announce(f"{table.rulebook.setup.title}: {heading(table)} begins.")
    for slip in table.rulebook.rules.declared.slips[:MOST_SLIPS_TOLD]:
        table.warn(f"The ruleset has a mistake in {slip}")
    with guarded(table.rulebook):
        try:
            for hook in table.rulebook.hooks.at_start:
                hook(table)
            begin_step(table)
        except NeedDice:
            raise ValueError("a roll at the start must be owed, not thrown") from None
        lapse(table)
