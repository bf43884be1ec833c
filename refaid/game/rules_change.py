"""Puts a game under an edited ruleset. It adapts what it safely can and says so, and refuses for all the rest."""

import msgspec
from msgspec.structs import replace

from refaid.commands.actions import subject_argument
from refaid.commands.sequence import heading
from refaid.engine.adjudication import adjudicate
from refaid.engine.arrangement import Arrangement, Period
from refaid.engine.arranging import arrangement_of
from refaid.engine.carried_clocks import carry_clocks
from refaid.engine.changes import Arrange, PutChart, RemoveChart
from refaid.engine.entries import Call
from refaid.engine.facts import WINNER
from refaid.engine.position import Position
from refaid.engine.rulebook import Rulebook
from refaid.engine.ruleset import Ruleset
from refaid.engine.setup import as_heading
from refaid.engine.state import Owed
from refaid.engine.table import Table
from refaid.engine.waiting import waiting_line, what_waits
from refaid.files.chart_files import bundled_chart
from refaid.files.ruleset_differences import differences
from refaid.game.carried_values import carry_values, warn_of_what_came_true
from refaid.refusal import Refusal
from refaid.words import counted, listing

_MOST_NAMED = 4


class Unchanged(Refusal):
    """The text has the rules that are in force."""


def take_up(table: Table, source: str) -> None:
    before = Position(table.rulebook, table.state.copy())
    arrangement = _arrangement_under(source, before)
    rulebook = table.rulebook.as_arranged(arrangement)
    sentences = differences(before.rulebook.rules, rulebook.rules)
    if not sentences:
        raise Unchanged("The file has the same rules as this game.")
    table.draft.change(Arrange(arrangement))
    table.rulebook = rulebook
    # The rules may tell of reserves or surprises, so what has changed is for the referee to pass on.
    table.announce("The rules have changed.")
    for sentence in sentences:
        table.confide(None, sentence)

    faults = [*_side_faults(before, rulebook), *_type_faults(table), *_owed_faults(before, rulebook)]
    faults += carry_values(table, before)
    if not faults:
        _carry_sequence(table, before)
        _carry_charts(table, before.rulebook.rules)
        faults = _waiting_faults(table)
    if faults:
        raise Refusal("\n".join(faults))
    _warn_of_hidden_rolls(table, arrangement)
    warn_of_what_came_true(table, before)


def _arrangement_under(source: str, position: Position) -> Arrangement:
    present = replace(arrangement_of(position), source=source)
    edition = position.rulebook.as_arranged(present)
    if edition.unreadable:
        raise Refusal(edition.unreadable)
    rules = edition.rules
    arrangement = replace(present, sides=tuple(rules.sides), periods=_periods_of(rules, position.rulebook))
    # Through JSON and back, so that it compares equal to what a reopened game holds.
    return msgspec.json.decode(msgspec.json.encode(arrangement), type=Arrangement)


def _periods_of(rules: Ruleset, present: Rulebook) -> tuple[Period, ...]:
    """A side that the scenario put first stays first, if the new sequence allows it."""
    first, sides = present.setup.periods[0].side, [period.side for period in rules.periods]
    was_chosen = first != present.rules.periods[0].side
    can_be_chosen = first in sides and not any(period.name for period in rules.periods)
    start = sides.index(first) if was_chosen and can_be_chosen else 0
    return (*rules.periods[start:], *rules.periods[:start])


def _side_faults(before: Position, rulebook: Rulebook) -> list[str]:
    faults = []
    for side in before.sides:
        if side in rulebook.sides:
            continue
        gone = f"The file no longer has the side {side}"
        if before.units(side, status=None):
            renaming = f'{{ name = "{side}", label = "New Name" }}'
            faults.append(f"{gone}, which has units. Put it back. To rename it, write {renaming} among the sides.")
        elif before.get(WINNER) == side:
            faults.append(f"{gone}, which has won. Put it back, or first type set winner=none.")
        elif any(owed.side == side for owed in before.due):
            faults.append(f"{gone}, which still owes something. Roll or skip that first.")
    return faults


def _type_faults(table: Table) -> list[str]:
    types = table.rulebook.types
    names_by_type: dict[str, list[str]] = {}
    for unit in table.units(status=None):
        # With no types at all, any word is one.
        if types and unit.type not in types:
            names_by_type.setdefault(unit.type, []).append(unit.name)
    return [
        f"The file has no type {kind}, but the game has {counted(len(names), 'unit')} of it "
        f"({listing(names, most=_MOST_NAMED)}). Keep the type in the file, or first take them off with unadd."
        for kind, names in names_by_type.items()
    ]


def _owed_faults(before: Position, rulebook: Rulebook) -> list[str]:
    titles = [owed.title.rstrip(".?") for owed in before.due if not _can_still_be_settled(owed, before, rulebook)]
    if not titles:
        return []
    return [
        f"Still owed, but no longer called for by the file: {'; '.join(titles[:_MOST_NAMED])}"
        f"{'; and more' if len(titles) > _MOST_NAMED else ''}. Roll, answer or skip that first."
    ]


def _can_still_be_settled(owed: Owed, before: Position, rulebook: Rulebook) -> bool:
    if owed.kind == "question":
        return owed.rule in rulebook.questions
    if owed.kind != "roll":
        return True
    old, new = before.rulebook.commands.get(owed.rule), rulebook.commands.get(owed.rule)
    # A roll that was owed for a unit is of no use once it is made for a side.
    is_for_the_same = not old or not new or subject_argument(old) == subject_argument(new)
    return owed.rule in rulebook.rolls and is_for_the_same


def _waiting_faults(table: Table) -> list[str]:
    return [
        f"{what_waits(waiting_line(owed), table.state)} is waiting for dice, and the new rules do not throw the same "
        "ones for it. Give its dice or skip it first."
        for owed in table.due
        if owed.kind == "dice" and not _wants_the_same_dice(owed, table)
    ]


def _wants_the_same_dice(owed: Owed, table: Table) -> bool:
    try:
        again = adjudicate(table.rulebook, table.state, table.draft.n, "roll", Call("roll", {"owed": owed.id}))
    except Refusal:
        return False
    before, after = (
        [(throw.key, throw.dice, throw.wanted) for throw in dice if not throw.unused]
        for dice in (waiting_line(owed).dice, again.dice)
    )
    return before == after


def _carry_sequence(table: Table, before: Position) -> None:
    carry_clocks(table, before.rulebook.setup)
    was, now = before.clock, table.clock
    if (was.period, was.side, was.step) != (now.period, now.side, now.step):
        table.announce(f"Play goes on from {heading(table)}: {as_heading(now.step)}.")


def _carry_charts(table: Table, old: Ruleset) -> None:
    """A chart that the referee or the scenario gave stays, unless the file's chart of that name has changed too."""
    new = table.rulebook.rules
    for name in old.declared.charts | new.declared.charts:
        in_play = table.chart(name)
        is_referees = in_play is not None and in_play.provenance == "referee"
        if name not in new.declared.charts:
            if is_referees:
                table.confide(None, f"Your own chart {name} stays.")
            else:
                table.draft.change(RemoveChart(name))
            continue
        chart = bundled_chart(name, new)
        was = bundled_chart(name, old) if name in old.declared.charts else None
        is_edited = was is None or replace(was, provenance=chart.provenance) != chart
        if is_referees and is_edited:
            table.confide(None, f"The file's chart {name} takes the place of your own.")
        if chart != in_play and (is_edited or not is_referees):
            table.draft.change(PutChart(chart))


def _warn_of_hidden_rolls(table: Table, arrangement: Arrangement) -> None:
    for name in [roll.name for roll in arrangement.rolls]:
        if name in table.rulebook.rules.declared.commands:
            table.warn(f"Your named roll {name} hides the file's. To use the file's, type unaction {name}.")
