"""Lines that move the clock, and the reminders that belong to where it stands."""

from collections.abc import Callable, Sequence

from msgspec.structs import astuple, replace

from refaid.commands.arguments import Text
from refaid.engine.adjudication import lapse
from refaid.engine.changes import MoveClock
from refaid.engine.declarations import Topic
from refaid.engine.facts import BACK_FROM, REMINDERS
from refaid.engine.guard import describe
from refaid.engine.kinds import Choice, Number
from refaid.engine.position import REFEREE, Position
from refaid.engine.ruleset import Chapter
from refaid.engine.setup import as_heading
from refaid.engine.state import Clock
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.words import clean

chapter = Chapter()

MOST_TURNS_PASSED = 2


class Destination(Choice):
    def options(self, position: Position) -> Sequence[str]:
        periods = position.rulebook.setup.periods
        steps = [step for period in periods for step in period.steps]
        return list(dict.fromkeys(["turn", *steps, *(period.name for period in periods if period.name)]))

    def usage(self, name: str) -> str:
        return "STEP|turn"


@chapter.command("next", {"step": Destination(default=None, label="Go on to")}, letter="n", label="Next step")
def go_on(table: Table, step: str | None) -> None:
    """Goes on one step, to a named step, or to the next Player Turn or period."""
    start = table.clock

    def arrived(clock: Clock) -> bool:
        in_later_period = clock.tick != start.tick
        if step == "turn":
            return in_later_period
        return step in (None, clock.step) or (step == clock.period and in_later_period)

    advance(table, arrived)


@chapter.command("nn", label="Next turn")
def next_turn(table: Table) -> None:
    """Goes on to the next Player Turn or period: short for next turn."""
    go_on(table, "turn")


def advance(table: Table, arrived: Callable[[Clock], bool]) -> None:
    owed_before = set(table.state.due)
    last_turn = table.clock.turn + MOST_TURNS_PASSED
    while True:
        if table.clock.turn > last_turn:
            raise Refusal("The rules skip that step for now. Type next to go on one step at a time.")
        clock = clock_after(table)
        _take_step(table, clock, is_last=arrived(clock))
        if arrived(clock):
            break
    lapse(table)
    raised = [owed.title for owed in table.due if owed.id not in owed_before and owed.kind == "roll"]
    if raised:
        table.confide(None, f"Owed: {'; '.join(raised)}.")


def clock_after(position: Position) -> Clock:
    """The rules may change the order of the sides, or pass some periods by, but never a whole turn's."""
    setup, now = position.rulebook.setup, position.clock
    clock = setup.after(now)
    if clock.tick == now.tick:
        return clock
    for tick in range(clock.tick, clock.tick + len(setup.periods)):
        start = setup.clock_at(tick)
        if setup.has_just_run_out(start):
            return start
        if played := _as_played(start, position):
            return played
    return clock


def clock_before(clock: Clock, position: Position) -> Clock | None:
    setup = position.rulebook.setup
    earlier = setup.before(clock)
    if earlier is None or earlier.tick == clock.tick:
        return earlier
    for tick in reversed(range(max(0, clock.tick - len(setup.periods)), clock.tick)):
        if played := _as_played(setup.clock_at(tick), position):
            return replace(played, step=setup.steps_at(played)[-1])
    return earlier


def _as_played(start: Clock, position: Position) -> Clock | None:
    for hook in position.rulebook.hooks.turn_order:
        played = hook(position, start)
        if played is None:
            return None
        start = played
    return start


def _take_step(table: Table, clock: Clock, is_last: bool) -> None:
    before, furthest = table.clock, furthest_reached(table)
    # Hooks run the first time that the clock passes, and not again after going back.
    is_first_time = furthest == before
    new_period, new_turn = clock.tick != before.tick, clock.turn != before.turn
    if new_period and clock.tick == furthest.tick:
        # The referee may have chosen its active side.
        clock = replace(clock, side=furthest.side)
    if new_period and is_first_time:
        _run(table, table.rulebook.hooks.at_period_end)
    runs_out = new_turn and before.turn == table.turns
    if runs_out:
        table.announce("The scenario's last turn is over.")
    table.draft.change(MoveClock(clock))
    # A later part of the turn with no name and no side has only its step to be known by.
    has_a_heading = new_period and bool(new_turn or clock.period or clock.side)
    if has_a_heading and not runs_out:
        table.announce(f"{heading(table)} begins.")
    if is_last and not has_a_heading:
        table.announce(f"{as_heading(clock.step)}.")
    if new_turn:
        for text in _own_reminders(table):
            table.confide(None, f"Reminder: {text}", provenance="referee")
    if furthest_reached(table) == clock:
        table.unset(BACK_FROM, None)
    if is_first_time:
        begin_step(table)


def furthest_reached(position: Position) -> Clock:
    """The clock as it stands, unless the referee has gone back from a later step."""
    stored = position.get(BACK_FROM)
    if stored and position.rulebook.setup.is_earlier(position.clock, Clock(*stored)):
        return Clock(*stored)
    return position.clock


class StepName(Choice):
    def options(self, position: Position) -> Sequence[str]:
        return list(dict.fromkeys(step for period in position.rulebook.setup.periods for step in period.steps))


@chapter.command(
    "back",
    {"step": StepName(default=None, label="Go back to")},
    label="Back a step",
    offered=lambda position, _: position.rulebook.setup.before(position.clock) is not None,
)
def go_back(table: Table, step: str | None) -> None:
    """Goes back one step, or to a named step. Nothing is undone, and going on again owes nothing twice."""
    start = table.clock
    clock = clock_before(start, table)
    if clock is None:
        raise Refusal(
            "This is the first step of the game, so there is none to go back to. To take a line back, type undo."
        )
    while clock and step not in (None, clock.step):
        clock = clock_before(clock, table)
    if clock is None:
        raise Refusal(f"There has been no earlier {as_heading(step or '')} step. Type next {step} to go on to it.")
    table.set(BACK_FROM, None, list(astuple(furthest_reached(table))))
    table.draft.change(MoveClock(clock))
    if clock.tick == start.tick:
        table.announce(f"Back to {as_heading(clock.step)}.")
    else:
        table.announce(f"Back to {heading(table)}: {as_heading(clock.step)}.")


def _own_reminders(position: Position) -> list[str]:
    return [text for turn, text in position.get(REMINDERS) if turn == position.clock.turn]


def begin_step(table: Table) -> None:
    _run(table, [hook for step, hook in table.rulebook.hooks.at_step if step == table.clock.step])


def _run(table: Table, hooks: Sequence[Callable[[Table], None]]) -> None:
    for hook in hooks:
        hook(table)
        table.draft.provenance = "printed"


def heading(position: Position) -> str:
    clock = position.clock
    turn = position.rulebook.setup.turn_name(clock.turn)
    if clock.period and clock.side:
        return f"{turn}, {as_heading(clock.period)} ({position.label(clock.side)} active)"
    if clock.period:
        return f"{turn}, {as_heading(clock.period)}"
    if clock.side:
        return f"{turn}, {position.label(clock.side)} Player Turn"
    return turn


@chapter.command(
    "remind turn",
    {"turn": Number(1, label="In turn"), "text": Text(label="Note", example="Reserves arrive")},
    label="Remind me",
)
def remind(table: Table, turn: int, text: str) -> None:
    """Shows you a note throughout a later turn."""
    if turn < table.clock.turn:
        raise Refusal(f"Turn {turn} is past. Name turn {table.clock.turn} or a later one.")
    table.set(REMINDERS, None, [*table.get(REMINDERS), [turn, text]])
    table.confide(None, f"Reminder for turn {turn}: {text}")


def reminders(position: Position, is_carried_on: bool = False) -> list[str]:
    """What the referee should have in mind at this step: their own notes, the scenario's, the rules'.

    The step after the last turn is not played, and so has none from the rules, unless the game `is_carried_on`.
    """
    if position.viewer != REFEREE:
        return []
    clock = position.clock
    notes = _own_reminders(position)
    if position.rulebook.setup.has_just_run_out(clock) and not is_carried_on:
        return notes
    notes += [
        each.text
        for each in position.rulebook.setup.reminders
        if each.turn in (None, clock.turn) and each.side in (None, clock.side) and each.step in (None, clock.step)
    ]
    notes += _rules_reminders(position)
    notes += [topic.remind + cited(topic) for topic in position.rulebook.rules.topics if _applies(topic, position)]
    return notes


def _rules_reminders(position: Position) -> list[str]:
    notes = []
    for hook in position.rulebook.hooks.reminders:
        try:
            notes += [clean(text) for text in hook(position)]
        except Exception as error:
            # A slip in a ruleset must not stop the game being read.
            notes.append(f"A reminder failed: {describe(error)}")
    return notes


def cited(topic: Topic) -> str:
    """What follows a topic's words, to say where they come from."""
    words = f" ({topic.cite})" if topic.cite else ""
    if topic.provenance == "house":
        words += " [house]"
    return words


def _applies(topic: Topic, position: Position) -> bool:
    if not topic.remind or position.clock.step not in topic.steps or topic.side not in (None, position.clock.side):
        return False
    if topic.setting and not position.get(position.rulebook.facts["game", topic.setting]):
        return False
    return not topic.tags or any(position.has(side, tag) for side in position.sides for tag in topic.tags)
