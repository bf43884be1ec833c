"""A scenario's entry edge and its reinforcements, scheduled and diced for (28)."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from refaid.api import WINNER, Fact, Owed, Position, Table, Unit, Word
from refaid_stalins_tanks.command import THIS_TURN
from refaid_stalins_tanks.ruleset import ARRIVES, COUNTERS, rules

EDGE: Fact[str | None] = rules.fact("edge", "game", None, Word(example="north"), "Where the attacker enters", "all")
TYPES = [kind.name for kind in rules.types]


@dataclass
class Entry:
    """One of the edges is diced for, each as likely as the next."""

    side: str
    edges: list[str]


@dataclass
class Arrival:
    """What a range of totals brings: `units` by type and count, and one unit from `choose`."""

    rolls: list[int]
    units: dict[str, int] = field(default_factory=dict)
    choose: list[str] = field(default_factory=list)


@dataclass
class Reinforcements:
    side: str
    rows: list[Arrival]
    dice: str = "2d6"
    cite: str = ""
    enter: str = ""
    enter_if_edge: dict[str, str] = field(default_factory=dict)


def side_faults(position: Position, *sides: str) -> list[str]:
    return [f"'{side}' is no side. Use german or soviet." for side in sides if side not in position.sides]


def _check_entry(position: Position, entry: Entry) -> list[str]:
    return side_faults(position, entry.side) + ["Name at least two edges."] * (len(entry.edges) < 2)


def _check_reinforcements(position: Position, table: Reinforcements) -> list[str]:
    faults = side_faults(position, table.side)
    for row in table.rows:
        if len(row.rolls) not in (1, 2) or row.rolls != sorted(row.rolls):
            return [
                *faults,
                f"rolls = {row.rolls} should be one total, or the lowest and highest, as in [2, 3].",
            ]
        unknown = [name for name in (*row.units, *row.choose) if not position.type(name).tags]
        faults += [f"There is no unit type '{name}'. Use one of {', '.join(TYPES)}." for name in unknown]
        faults += [f"The count of {name} should be from 1 to 99." for name, n in row.units.items() if not 0 < n < 100]
    for low, high in pairwise(sorted(row.rolls for row in table.rows)):
        faults += [f"Rolls {low} and {high} overlap. Give each total one row."] * (high[0] <= low[-1])
    return faults


ENTRY = rules.section("entry", Entry, _check_entry)
REINFORCEMENTS = rules.section("reinforcements", Reinforcements, _check_reinforcements)


@rules.owed(
    "edge",
    provenance="house",
    lapses=lambda position, _: "the referee has set it" if position.get(EDGE) else None,
)
def roll_edge(table: Table, owed: Owed) -> None:
    """Picks the entry edge. With four edges and a d6, throw again on 5 or 6."""
    entry = table.section(ENTRY)
    assert entry
    roll = table.roll(f"d{len(entry.edges)}", "edge")
    edge = table.decide(entry.edges[roll.total - 1], entry.edges)
    table.set(EDGE, None, edge)
    table.announce(f"{table.label(entry.side)} entry edge: ", roll, f": {edge.upper()}.")


@rules.at_start
def owe_edge(table: Table) -> None:
    if (entry := table.section(ENTRY)) and not table.get(EDGE):
        again = f", a d6 until 1-{len(entry.edges)}" * (len(entry.edges) < 6)
        table.owe(roll_edge, f"{table.label(entry.side)} entry edge{again} [house]", entry.side)


@rules.at_step("first-movement")
def call_reinforcements(table: Table) -> None:
    side, turn = table.clock.side, table.clock.turn
    if due := [unit for unit in table.units(side) if table.get(ARRIVES, unit) == turn]:
        table.announce("Due to enter now: ", due, ".")
    chart = table.section(REINFORCEMENTS)
    if chart and chart.side == side and turn <= (table.turns or turn) and not table.get(WINNER):
        table.owe(reinforce, f"{table.label(side)} reinforcements" + f" ({chart.cite})" * bool(chart.cite), side)


def _summary(row: Arrival) -> str:
    return "+".join([*row.units, *(["/".join(row.choose)] if row.choose else [])]) or "nothing"


@rules.owed("reinforcements")
def reinforce(table: Table, owed: Owed) -> None:
    """Dices on the scenario's reinforcement table."""
    chart = table.section(REINFORCEMENTS)
    assert chart
    roll = table.roll(chart.dice, "reinforcements", side=chart.side)
    rows = {"nothing": Arrival([])} | {_summary(row): row for row in chart.rows}
    thrown = next((row for row in chart.rows if row.rolls[0] <= roll.total <= row.rolls[-1]), rows["nothing"])
    outcome = table.decide(_summary(thrown), list(rows))
    row = thrown if outcome == _summary(thrown) else rows[outcome]
    picks = " or ".join(table.type(name).label for name in row.choose)
    result = f"{picks}, as he chooses" if picks else "help arrives" if row.units else "nothing"
    table.announce(
        f"{table.label(chart.side)} reinforcements{f' ({chart.cite})' * bool(chart.cite)}: ",
        roll,
        f": {result}.",
    )
    _arrive(table, chart, row.units, owed.clock.turn)
    if row.choose:
        table.ask(pick_arrival, "Which one arrives?", chart.side, types=row.choose, turn=owed.clock.turn)


@rules.question("arrival", lambda position, owed: owed.data["types"])
def pick_arrival(table: Table, owed: Owed, choice: str) -> None:
    chart = table.section(REINFORCEMENTS)
    assert chart
    _arrive(table, chart, {choice: 1}, owed.data["turn"])


def _arrive(table: Table, chart: Reinforcements, counts: dict[str, int], turn: int) -> None:
    units: list[Unit] = []
    for name, count in counts.items():
        barrage = "barrage" in table.type(name).tags
        facts: dict[Fact[Any], Any] = {THIS_TURN: True} if barrage else {ARRIVES: turn}
        added = table.add(chart.side, name, count, facts=facts)
        if barrage:
            table.announce(added, ", to be fired this turn.")
        else:
            units += added
        if len(table.units(chart.side, tag=name)) > COUNTERS.get(name, 1_000):
            table.confide(None, f"The counter mix has only {COUNTERS[name]} {table.type(name).label}: use a stand-in.")
    if units:
        where = chart.enter_if_edge.get(table.get(EDGE) or "", chart.enter)
        table.announce(units, f" entering{f' at {where}' * bool(where)}.")
