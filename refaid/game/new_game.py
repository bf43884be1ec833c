"""Sets a scenario up: its settings, charts and forces become a game's first line."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from refaid.commands.overrides import read_value
from refaid.commands.roster import enlist
from refaid.commands.sequence import begin_step, heading
from refaid.commands.tokens import key_word
from refaid.engine.adjudication import entry_of, guarded, lapse
from refaid.engine.changes import PutChart
from refaid.engine.dice_source import DiceSource, NeedDice
from refaid.engine.draft import Draft
from refaid.engine.facts import FOG, Fact
from refaid.engine.kinds import SideName, as_word, choose
from refaid.engine.position import Position
from refaid.engine.ruleset import Ruleset
from refaid.engine.setup import Reminder, Setup
from refaid.engine.state import State
from refaid.engine.table import Table
from refaid.files.chart_files import chart_from_file, chart_from_text, standing_charts
from refaid.files.journal import FORMAT, Header
from refaid.files.rosters import enlistments, without_notes
from refaid.files.scenarios import Scenario, ScenarioFile
from refaid.files.toml_validation import Faults, shaped
from refaid.files.unit_values import owners_types, with_values
from refaid.game.command_table import rulebook_of
from refaid.refusal import Refusal
from refaid.words import clean, fold, remedy, shorten


class Option(NamedTuple):
    """Something to agree at set-up. With no `choices` it is typed."""

    key: str
    about: str
    choices: Sequence[str]
    value: str


def blank_table(rules: Ruleset, setup: Setup | None = None) -> Table:
    setup = setup or Setup(rules.name, rules.title, list(rules.sides), list(rules.periods), rules.turn_word)
    return Table(rulebook_of(rules, setup), Draft(State(setup.clock_at(0)), 0, DiceSource()))


def _flat(settings: Mapping[str, Any]) -> dict[str, str]:
    """TOML reads german.quality as a table within a table."""
    flat: dict[str, str] = {}
    for key, value in settings.items():
        inner = {f"{key}.{name}": each for name, each in value.items()} if isinstance(value, dict) else {key: value}
        flat |= {key_word(name): clean(as_word(each)) for name, each in inner.items()}
    return flat


def _in_set_up_order(position: Position) -> list[tuple[str, Fact[Any], str | None]]:
    # The ruleset's own come first, and its sides' first of all: they are the ones most often changed.
    return sorted(
        position.rulebook.settings(), key=lambda each: (each[1].name in ("name", "dice", "fog"), each[2] is None)
    )


def options_of(scenario: Scenario) -> list[Option]:
    position = set_up(scenario, {})
    options = [Option(key, each.about, each.options, each.options[0]) for key, each in scenario.file.choices.items()]
    for key, fact, side in _in_set_up_order(position):
        value = position.get(fact, side)
        choices = fact.kind.options(position) if fact.kind and fact.default is not None else ()
        options.append(Option(key, fact.about, choices, "" if value is None else as_word(value)))
    return options


def header_of(scenario: Scenario, settings: Mapping[str, str], seed: int | None = None) -> Header:
    table = set_up(scenario, settings)
    setup = msgspec.json.decode(msgspec.json.encode(table.rulebook.setup), type=Setup)
    return Header(FORMAT, os.urandom(8).hex(), seed, setup, entry_of(table, "", None))


def set_up(scenario: Scenario, settings: Mapping[str, str]) -> Table:
    """Refuses with every fault of the scenario at once."""
    file, rules = scenario.file, scenario.rules
    faults = Faults(scenario.faults.file)
    faults += scenario.faults
    given = _flat(file.settings) | _flat(settings)
    chosen = {}
    for key, choice in file.choices.items():
        with faults.at(f"choices.{key}"):
            chosen[key_word(key)] = choose(given.pop(key_word(key), "".join(choice.options[:1])), choice.options, key)

    def applies(when: str, place: str) -> bool:
        key, _, value = (key_word(word.strip()) for word in when.partition("="))
        offered = {key_word(name): list(map(key_word, each.options)) for name, each in file.choices.items()}
        if when and value not in offered.get(key, ()):
            faults.add(place, f"when = '{when}' is not among the scenario's [choices]. Write it as KEY=OPTION.")
        return not when or key_word(chosen.get(key, "")) == value

    table = blank_table(rules, _setup(scenario, faults, applies))
    _agree(table, given, set(_flat(settings)), faults)
    for key, value in chosen.items():
        side, _, name = key.rpartition(".")
        own = side if side in table.sides else None
        table.set(Fact(name, "side" if own else "game", ""), own, value)

    charts = standing_charts(rules)
    for name, grid in file.charts.items():
        with faults.at(f"charts.{name}"):
            name, pasted = fold(name), "\n" in grid.strip()
            charts[name] = (
                chart_from_text(name, grid, rules) if pasted else chart_from_file(name, scenario.folder / grid, rules)
            )
    for chart in charts.values():
        table.draft.change(PutChart(chart))

    rows = [(f"units #{at}", row) for at, row in enumerate(file.units, 1)]
    enlistments(rows, table, faults)
    rows = [(place, row) for place, row in rows if applies(row.when, place)]
    notes = without_notes(scenario.sheet, table) if scenario.sheet else []
    rows += [(f"{file.roster} {place}".strip(), row) for place, row in scenario.sheet.rows] if scenario.sheet else []
    forces = enlistments(rows, table, faults)
    faults.refuse()
    for row in forces:
        enlist(table, **row)
    if FOG.name not in given and any(unit.hidden for unit in table.units()):
        table.set(FOG, None, True)
    for name, section in rules.declared.sections.items():
        for fault in section.check(table, data) if section.check and (data := table.section(section)) else ():
            faults.add(name, fault)
    faults.refuse()
    _begin(table)
    if notes:
        table.confide(None, f"Columns not used: {', '.join(notes)}.")
    return table


def _begin(table: Table) -> None:
    table.announce(f"{table.rulebook.setup.title}: {heading(table)} begins.")
    with guarded(table.rulebook):
        try:
            for hook in table.rulebook.hooks.at_start:
                hook(table)
            begin_step(table)
        except NeedDice:
            raise ValueError("a roll at the start must be owed, not thrown") from None
        lapse(table)


def _setup(scenario: Scenario, faults: Faults, applies: Callable[[str, str], bool]) -> Setup:
    file, rules = scenario.file, scenario.rules
    blank = blank_table(rules)
    periods = list(rules.periods)
    with faults.at("first"):
        first = SideName().read(file.first, blank, "first") if file.first else None
        sides = [period.side for period in periods]
        if first and (first not in sides or any(period.name for period in periods)) and first != sides[0]:
            raise Refusal(f"The sequence of {rules.name} is fixed, so no other side can go first. Remove the key.")
        if first:
            periods = periods[sides.index(first) :] + periods[: sides.index(first)]
    if file.turns is not None and file.turns < 1:
        faults.add("turns", "A game lasts at least 1 turn. Raise it, or remove the key.")
    reminders = []
    steps = [step for period in periods for step in period.steps]
    for at, each in enumerate(file.reminders, 1):
        with faults.at(f"reminders #{at}"):
            side = each.side and SideName().read(each.side, blank, "side")
            reminder = Reminder(
                " ".join(each.text.split()), each.turn, side, each.step and choose(each.step, steps, "step")
            )
            reminders += [reminder] if applies(each.when, f"reminders #{at}") else []
    sections = {}
    for name, data in file.others.items():
        if name in rules.declared.sections:
            sections[name] = msgspec.to_builtins(shaped(data, rules.declared.sections[name].shape, faults, name))
        else:
            keys = [key for key in ScenarioFile.__annotations__ if key != "others"]
            faults.add("", f"There is no key '{shorten(name)}'. {remedy(name, [*keys, *rules.declared.sections])}")
    return replace(
        blank.rulebook.setup,
        title=scenario.title,
        periods=periods,
        turns=file.turns,
        briefing=file.briefing.strip().replace("\t", " "),
        house=file.house,
        types=with_values(owners_types(blank), file.types, blank, faults, "types"),
        reminders=reminders,
        sections=sections,
        source=rules.declared.source,
    )


def _agree(table: Table, given: Mapping[str, str], typed: set[str], faults: Faults) -> None:
    """Defaults are stored too, so that a later release cannot change a game by changing one."""
    known = []
    for key, setting, holder in _in_set_up_order(table):
        table.set(setting, holder, setting.default)
        known.append(key)
    for key, word in given.items():
        written, _, name = key.rpartition(".")
        try:
            side = SideName().read(written, table, "side") if written else None
            fact = table.rulebook.facts.get(("side" if side else "game", name))
            if not fact or not fact.kind:
                sided = [each for each in known if each.endswith(f".{name}")]
                raise Refusal(f"There is no setting '{shorten(key)}'. {remedy(sided[0] if sided else key, known)}")
            table.set(fact, side, read_value(fact.of, name, word, table))
        except Refusal as refusal:
            if key in typed:
                raise
            faults.add("settings", refusal)
