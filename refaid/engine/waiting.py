"""A line that is short of dice goes on the owed list, with what it has found so far."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from refaid.dice.notation import D6, parse
from refaid.dice.part_thrown import next_die
from refaid.engine.changes import Owe
from refaid.engine.draft import Draft
from refaid.engine.entries import DRAW, PLAIN_THROWS, Call, Part, StoredWords, Throw
from refaid.engine.findings import findings
from refaid.engine.owing import new_owed
from refaid.engine.position import Position
from refaid.engine.seen_rulings import SeenRuling, SeenThrow, rulings_in, seen_throw
from refaid.engine.state import Owed, State
from refaid.engine.table import Table
from refaid.engine.wording import sentence_of, stored_words, words_as_seen
from refaid.words import shorten

MOST_FINDINGS_TOLD = 4


class WaitingLine(msgspec.Struct):
    """What an owed item of the kind `dice` keeps. The throw that it wants is among its `dice`."""

    line: str
    call: Call
    dice: tuple[Throw, ...] = ()
    found: tuple[Part, ...] = ()  # what it had said before it stopped
    title: StoredWords = ()  # of the ruling that it was making

    @property
    def wanted(self) -> Throw:
        return next((throw for throw in self.dice if throw.wanted), Throw("", "dice"))

    @property
    def rolls(self) -> str | None:
        """The id of the owed roll that it is making, if it is making one."""
        return self.call.args.get("owed") if self.call.command == "roll" else None


class Progress(NamedTuple):
    """How far a waiting line has got, for the referee."""

    title: str
    found: list[str]
    rulings: list[SeenRuling]
    thrown: list[SeenThrow]
    wanted: SeenThrow
    options: tuple[str, ...]  # of a draw


def waiting_line(owed: Owed) -> WaitingLine:
    try:
        return msgspec.convert(owed.data, WaitingLine)
    except msgspec.ValidationError:
        # A damaged item must not stop the game being read, and skip still takes it away.
        return WaitingLine(owed.title, Call("unreadable"))


def first_throw_wanted(position: Position) -> Throw | None:
    """What the oldest waiting line wants. Faces typed with no line in front of them go to that one."""
    oldest = next((owed for owed in position.due if owed.kind == "dice"), None)
    return waiting_line(oldest).wanted if oldest else None


def progress_of(owed: Owed, view: Position) -> Progress:
    waiting = waiting_line(owed)
    sentences = [sentence_of(part, view) for part in waiting.found]
    return Progress(
        title=words_as_seen(waiting.title, view) or waiting.line,
        found=[str(sentence) for sentence in sentences if sentence],
        rulings=rulings_in(waiting.found, waiting.dice, view),
        thrown=[seen_throw(throw, view) for throw in waiting.dice if not (throw.wanted or throw.unused)],
        wanted=seen_throw(waiting.wanted, view)._replace(side=_side_wanted(waiting, view.state)),
        options=waiting.wanted.options,
    )


def listed_due(view: Position) -> list[Owed]:
    """The owed list as people read it: a roll that has been begun stands once, as the line waiting for its dice."""
    waiting = {owed.id: waiting_line(owed) for owed in view.due if owed.kind == "dice"}
    begun = {line.rolls for line in waiting.values()}
    listed = []
    for owed in view.due:
        if owed.id in waiting:
            # Format 1 did not store the side.
            listed.append(replace(owed, side=_side_wanted(waiting[owed.id], view.state)))
        elif owed.id not in begun:
            listed.append(owed)
    return listed


def _side_wanted(waiting: WaitingLine, state: State) -> str | None:
    roll = state.due.get(waiting.rolls or "")
    return waiting.wanted.side or (roll.side if roll else None)


def put_to_wait(stopped: Table, before: State, line: WaitingLine, fed: Owed | None) -> Table:
    """A table on which nothing has happened but that the line is owed. `fed` is its item, if it has waited before."""
    attempt = stopped.draft
    table = Table(stopped.rulebook, Draft(before.branch(), attempt.n, attempt.dice, picks=attempt.picks))
    ruling_title = stored_words(stopped, attempt.open_titles[-1]) if attempt.open_titles else ()
    waiting = replace(line, dice=attempt.dice.all_dice(), found=tuple(attempt.parts), title=ruling_title)
    side = _side_wanted(waiting, before)
    title = f"{what_waits(waiting, before)} waits for {_wanted_in_words(waiting, side, stopped)}"

    # A line that is fed and still short keeps its id, and so its place in the queue.
    id = fed.id if fed else f"dice:{attempt.n}"
    table.draft.follows = fed.entry if fed else None
    data = msgspec.json.decode(msgspec.json.encode(waiting))
    table.draft.change(Owe(new_owed(table.draft, id, "dice", "dice", title, side, data)))
    # The side that is to throw may read the title, so what was found goes only into the referee's sentence.
    if found := findings(stopped):
        table.confide(None, _so_far(found, waiting))
    table.confide(None, f"{title}: {_advice(waiting.wanted)}.")
    return table


def what_waits(waiting: WaitingLine, state: State) -> str:
    """The owed roll that the line is making, or else the line itself."""
    if roll := state.due.get(waiting.rolls or ""):
        return roll.title.rstrip(".")
    if waiting.call.command in PLAIN_THROWS:
        label = waiting.call.args.get("label")
        return f"The throw for {shorten(label, 30)}" if label else "A throw"
    return f"'{shorten(waiting.line.partition(' = ')[0], 30)}'"


def _so_far(found: Sequence[str], waiting: WaitingLine) -> str:
    latest = list(found[-MOST_FINDINGS_TOLD:])
    if len(found) > len(latest):
        latest.insert(0, "…")
    wanted = waiting.wanted
    # The title names the dice and their side, which says nothing new when the same side throws again.
    same_side = [throw for throw in waiting.dice if throw is not wanted and throw.side == wanted.side]
    if not wanted.subject and same_side and wanted.purpose not in [throw.purpose for throw in same_side]:
        latest.append(f"next comes {wanted.purpose}")
    return f"So far: {'; '.join(latest)}."


def _advice(wanted: Throw) -> str:
    if wanted.die:
        return f"type just the faces, such as {wanted.options[0]}"
    if wanted.deck:
        return f"type just what was drawn, such as {wanted.options[0]}"
    if wanted.dice == DRAW:
        return "type roll = and what was drawn"
    dice = parse(wanted.dice)
    die = next_die(dice, wanted.faces) or D6
    # The example is of faces that these dice can show.
    first = die.faces[len(die.faces) * 2 // 3]
    second = next_die(dice, (*wanted.faces, first))
    if second is None:
        return f"type just the face, such as {first}"
    return f"type just the faces, such as {first} {second.faces[len(second.faces) // 2]}"


def _wanted_in_words(waiting: WaitingLine, side: str | None, position: Position) -> str:
    """Such as: d10 (Soviet, Inf 3)."""
    wanted = seen_throw(waiting.wanted, position)
    words = waiting.wanted.what
    if wanted.faces:
        words = f"the rest of {words} after {' '.join(map(str, wanted.faces))}"
    elif so_far := [each.drawn for each in waiting.dice if each.drawn and each.is_in_handful_with(waiting.wanted)]:
        words = f"{words} after {shorten(' '.join(so_far))}"
    whose = ", ".join(filter(None, [position.label(side) if side else "", wanted.subject]))
    return f"{words} ({whose})" if whose else words
