"""A scenario's entry edge and its reinforcements, scheduled and diced for (28)."""

from dataclasses import dataclass

from refaid.api import WINNER, Chapter, Fact, Owed, Position, Table, Word
from refaid_stalins_tanks.command import THIS_TURN
from refaid_stalins_tanks.counters import ARRIVES, COUNTER_MIX, SHOWN_ON_ENTRY
from refaid_stalins_tanks.scenario_tables import ENTRY, REINFORCEMENTS, Arrival, Reinforcements
from refaid_stalins_tanks.sequence import FIRST_MOVEMENT

chapter = Chapter()

EDGE: Fact[str | None] = chapter.fact(
    "edge", "game", None, Word(example="north"), "Where the attacker enters", "all", label="Entry edge"
)
NOTHING = Arrival(rolls=[])


def _edge_lapse_reason(position: Position, owed: Owed) -> str | None:
    return "the referee has set it" if position.get(EDGE) else None


@chapter.owed("edge", provenance="house", lapses=_edge_lapse_reason, of="side")
def roll_edge(table: Table, owed: Owed) -> None:
    """Picks the entry edge. With four edges and a d6, throw again on 5 or 6."""
    entry = table.require_section(ENTRY)
    ruling = table.ruling(f"{table.label(entry.side)} entry edge")
    roll = table.roll(f"d{len(entry.edges)}", "edge", side=entry.side)
    edge = table.decide(entry.edges[roll.total - 1], entry.edges, final=True)
    table.set(EDGE, None, edge)
    ruling.announce(edge, roll)


@chapter.at_start
def owe_edge(table: Table) -> None:
    entry = table.section(ENTRY)
    if entry is None or len(entry.edges) == 1 or table.get(EDGE):
        return
    title = f"{table.label(entry.side)} entry edge"
    if len(entry.edges) < 6:
        title += f", a d6 until 1-{len(entry.edges)}"
    table.owe(roll_edge, f"{title} [house]", entry.side)


@chapter.at_step(FIRST_MOVEMENT)
def call_scheduled_units(table: Table) -> None:
    turn = table.clock.turn
    due = [unit for unit in table.units(table.clock.side) if table.get(ARRIVES, unit) == turn]
    for unit in due:
        if table.get(SHOWN_ON_ENTRY, unit):
            table.unset(SHOWN_ON_ENTRY, unit)
            table.reveal(unit)
    if due:
        table.announce("Due to enter now: ", due, ".")


@chapter.at_step(FIRST_MOVEMENT)
def owe_reinforcements(table: Table) -> None:
    chart = table.section(REINFORCEMENTS)
    if chart and chart.side == table.clock.side and not _game_is_over(table):
        table.owe(reinforce, _title(table, chart), chart.side)


def _game_is_over(position: Position) -> bool:
    if position.turns and position.clock.turn > position.turns:
        return True
    return bool(position.get(WINNER))


def _title(position: Position, chart: Reinforcements) -> str:
    title = f"{position.label(chart.side)} reinforcements"
    return f"{title} ({chart.cite})" if chart.cite else title


def _row_for(chart: Reinforcements, total: int) -> Arrival:
    for row in chart.rows:
        if row.rolls[0] <= total <= row.rolls[-1]:
            return row
    return NOTHING


def _as_outcome(row: Arrival) -> str:
    """Such as: inf+ht, or stugb/marder for a choice."""
    parts = list(row.units)
    if row.choose:
        parts.append("/".join(row.choose))
    return "+".join(parts) or "nothing"


@chapter.owed("reinforcements", of="side")
def reinforce(table: Table, owed: Owed) -> None:
    """Dices on the scenario's reinforcement table."""
    chart = table.require_section(REINFORCEMENTS)
    rows = {_as_outcome(row): row for row in [NOTHING, *chart.rows]}
    ruling = table.ruling(_title(table, chart))
    roll = table.roll(chart.dice, "reinforcements", side=chart.side)
    row = _row_for(chart, roll.total)
    outcome = table.decide(_as_outcome(row), list(rows), final=True)
    if outcome != _as_outcome(row):
        # The referee has overruled the dice.
        row = rows[outcome]

    if row.choose:
        choices = " or ".join(table.type(name).label for name in row.choose)
        ruling.announce(choices, roll, remark=", as he chooses", as_written=True)
    else:
        ruling.announce("help arrives" if row.units else "nothing", roll, as_written=True)
    _bring_on(table, chart, row.units, owed.clock.turn)
    if row.choose:
        table.ask(choose_arrival, "Which one arrives?", chart.side, types=row.choose, turn=owed.clock.turn)


@dataclass
class ArrivalChoice:
    types: list[str]
    turn: int


def _types_on_offer(position: Position, owed: Owed) -> list[str]:
    return owed.details(ArrivalChoice).types


@chapter.question("arrival", _types_on_offer, of="side")
def choose_arrival(table: Table, owed: Owed, choice: str) -> None:
    _bring_on(table, table.require_section(REINFORCEMENTS), {choice: 1}, owed.details(ArrivalChoice).turn)


def _bring_on(table: Table, chart: Reinforcements, counts: dict[str, int], turn: int) -> None:
    entering = []
    for name, count in counts.items():
        if "barrage" in table.type(name).tags:
            barrages = table.add(chart.side, name, count, facts={THIS_TURN: True})
            table.announce(barrages, ", to be fired this turn.")
        else:
            entering += table.add(chart.side, name, count, facts={ARRIVES: turn})
        _mind_the_counter_mix(table, chart.side, name)
    if entering:
        where = chart.enter_if_edge.get(table.get(EDGE) or "", chart.enter)
        table.announce(entering, f" entering at {where}." if where else " entering.")


def _mind_the_counter_mix(table: Table, side: str, name: str) -> None:
    if name in COUNTER_MIX and len(table.units(side, tag=name)) > COUNTER_MIX[name]:
        table.confide(None, f"The counter mix has only {COUNTER_MIX[name]} {table.type(name).label}: use a stand-in.")
