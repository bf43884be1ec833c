"""Runs one understood line against a position, and gives the entry that it makes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from traceback import extract_tb

import msgspec
from msgspec.structs import replace

from refaid.engine.changes import Owe, SetStatus
from refaid.engine.dice_source import DiceSource, NeedDice
from refaid.engine.draft import NO_HINTS, Draft, PickHints
from refaid.engine.entries import Call, Entry, Throw
from refaid.engine.kinds import REQUIRED
from refaid.engine.owing import new_owed
from refaid.engine.position import Position
from refaid.engine.rulebook import Rulebook
from refaid.engine.state import Owed, State
from refaid.engine.table import Table
from refaid.refusal import Refusal, RuleFailure
from refaid.words import clean, shorten


class Waiting(msgspec.Struct):
    """What an owed item of the kind `dice` keeps."""

    line: str
    call: Call
    dice: tuple[Throw, ...]


def adjudicate(
    rulebook: Rulebook,
    state: State,
    n: int,
    line: str,
    call: Call,
    *,
    recorded: Sequence[Throw] = (),
    faces: Sequence[int] = (),
    random: Random | None = None,
    pins: Mapping[str, str] | None = None,
    hints: PickHints = NO_HINTS,
) -> Entry:
    """With no `random`, a line that is short of dice waits for them."""
    fed = state.due.get(call.args.get("owed", "")) if call.command == "roll" else None
    waiting = waiting_line(fed) if fed and fed.kind == "dice" else None
    # A reroll throws the whole line afresh, the faces it was waiting with included.
    if waiting and not call.args.get("afresh"):
        recorded = [*waiting.dice, *recorded]

    def attempt(as_total: bool) -> Entry:
        cup = DiceSource(recorded, faces, random, as_total)
        table = Table(rulebook, Draft(state.branch(), n, cup, pins or {}, hints))
        try:
            with guarded(rulebook):
                perform(table, call)
                cup.check_empty()
                conclude(table, state)
        except NeedDice as need:
            table = Table(rulebook, Draft(state.branch(), n, cup, picks=table.draft.picks))
            _wait(table, waiting or Waiting(line, call, ()), need, fed if waiting else None)
        return entry_of(table, line, call)

    if len(faces) != 1 or (waiting and not call.args.get("afresh")):
        return attempt(as_total=False)
    # A lone number is a total only where the line needs just that one summed roll.
    entry = attempt(as_total=True)
    try:
        return attempt(as_total=False) if entry.waiting else entry
    except Refusal:
        return entry


def perform(table: Table, call: Call) -> None:
    command = table.rulebook.commands.get(call.command)
    if command is None:
        raise Refusal(f"This ruleset no longer has a '{call.command}' line.")
    table.draft.forced |= call.force
    table.draft.outcomes, table.draft.provenance = command.outcomes, command.provenance
    args = {
        name: kind.load(call.args[name], table, call.args) if name in call.args else kind.default
        for name, kind in command.args.items()
    }
    if any(value is REQUIRED for value in args.values()):
        raise Refusal(f"The '{call.command}' line now needs more than it was given.")
    command.run(table, **args)
    if call.force:
        table.draft.parts = [replace(part, provenance="referee") for part in table.draft.parts]


def conclude(table: Table, before: State) -> None:
    """The consequences of a line: the ruleset's own, then whatever has lapsed."""
    if not table.draft.changes:
        return
    earlier = Position(table.rulebook, before)
    for hook in table.rulebook.hooks.after_line:
        table.draft.provenance = "printed"
        hook(table, earlier)
    changed = [table.state.units[change.unit] for change in table.draft.changes if isinstance(change, SetStatus)]
    for side in dict.fromkeys(unit.side for unit in changed):
        if (lost := table.lost(side)) != earlier.lost(side):
            # A running total would give hidden units away, so it is never public.
            table.confide(side, f"{table.label(side)} losses {lost}/{table.total(side)}.", provenance="printed")
    lapse(table)


def lapse(table: Table) -> None:
    lapsed: dict[str, list[str]] = {}
    for owed in table.due:
        if reason := lapse_reason(table, owed):
            table.settle(owed)
            lapsed.setdefault(reason, []).append(owed.title.rstrip(".?"))
    for reason, titles in lapsed.items():
        table.confide(None, f"Lapsed, as {reason}: {'; '.join(titles)}.", provenance="printed")


def lapse_reason(table: Position, owed: Owed) -> str | None:
    if owed.kind == "dice":
        target = waiting_line(owed).call.args.get("owed")
        return "it is settled" if target and target not in table.state.due else None
    if owed.kind == "question":
        question = table.rulebook.questions.get(owed.rule)
        return None if not question or question.options(table, owed) else "nothing is left to choose"
    roll = table.rulebook.rolls.get(owed.rule)
    return roll.lapses(table, owed) if roll and roll.lapses else None


def waiting_line(owed: Owed) -> Waiting:
    return msgspec.convert(owed.data, Waiting)


def _wait(table: Table, waiting: Waiting, need: NeedDice, fed: Owed | None) -> None:
    # A line that is fed and still short keeps its id, and so its place in the queue.
    id, table.draft.follows = (fed.id, fed.entry) if fed else (f"dice:{table.draft.n}", None)
    so_far = table.draft.dice.used[-1].faces
    wanted = f"the rest of {need.dice.text} after {' '.join(map(str, so_far))}" if so_far else need.dice.text
    title = f"'{shorten(waiting.line.partition(' = ')[0], 30)}' waits for {wanted}"
    data = msgspec.json.decode(msgspec.json.encode(replace(waiting, dice=table.draft.dice.all_dice())))
    table.draft.change(Owe(new_owed(table.draft, id, "dice", "dice", title, None, data)))
    table.confide(None, f"{title}: type roll and the faces.")


def entry_of(table: Table, line: str, call: Call | None) -> Entry:
    dice = table.draft.dice.all_dice()
    if spare := table.draft.dice.spare():
        table.confide(None, f"Unused dice: {' '.join(map(str, spare))}.", provenance="printed")
    entry = Entry(
        table.draft.n,
        line,
        table.clock,
        call,
        tuple(table.draft.parts),
        tuple(table.draft.changes),
        dice,
        table.draft.outcome,
        table.draft.values or None,
        table.draft.decisions or None,
        dict(table.draft.pins) or None,
        tuple(table.draft.picks),
        table.draft.follows,
        table.draft.cell,
    )
    with guarded(table.rulebook):
        # What is played is what will be read back, whatever Python values the rule used.
        return msgspec.json.decode(msgspec.json.encode(entry), type=Entry)


@contextmanager
def guarded(rulebook: Rulebook) -> Iterator[None]:
    """An error in a ruleset's own code costs the line that met it, and nothing more."""
    try:
        yield
    except Refusal:
        raise
    except (Exception, SystemExit) as error:
        raise RuleFailure(
            f"A rule of {rulebook.rules.name} failed ({describe(error)}). Nothing has changed: "
            "rule on it yourself with set or note, and tell the ruleset's author."
        ) from error


def describe(error: BaseException) -> str:
    """An error in someone's Python, in one line, placed in their code rather than ours."""
    frames = extract_tb(error.__traceback__)
    ours = Path(__file__).parent.parent
    theirs = [frame for frame in frames if ours not in Path(frame.filename).parents and "<" not in frame.filename]
    place = "".join(f", {Path(frame.filename).name} line {frame.lineno}" for frame in theirs[-1:])
    return clean(f"{type(error).__name__}: {shorten(str(error), 200)}{place}")
