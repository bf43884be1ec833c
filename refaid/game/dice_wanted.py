"""What a dice tray shows: the dice that a line has had, the one that it wants next, and those sure to follow."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from refaid.commands.actions import action_for
from refaid.commands.parsing import Line
from refaid.dice.notation import parse
from refaid.dice.part_thrown import next_die
from refaid.engine.adjudication import line_fed_by
from refaid.engine.chance import Face
from refaid.engine.coming_dice import ComingDie, sure_to_come
from refaid.engine.declarations import RuleCommand
from refaid.engine.draft import LINE
from refaid.engine.entries import DRAW, Call, Throw
from refaid.engine.findings import findings
from refaid.engine.position import Position
from refaid.engine.roll import Adjustment
from refaid.engine.state import Owed, State
from refaid.engine.stopped_line import StoppedLine, run_until_short
from refaid.engine.waiting import waiting_line
from refaid.engine.wording import words_as_seen
from refaid.game.playing import Game

MOST_SLOTS = 60
# In a long batch the earliest dice give way, so that the wanted one is always among the slots.
MOST_SLOTS_THROWN = 45
MOST_OF_EARLIER_RULINGS = 3


class Slot(NamedTuple):
    """One die, or one draw. `label` is its subject within a batch, and `face` is None until it is thrown."""

    face: Face | None
    side: str | None
    label: str
    purpose: str


class DiceWanted(NamedTuple):
    """For the referee alone: it may name hidden units, and a side's own modifiers."""

    title: str
    cite: str
    slots: list[Slot]
    more: int  # dice sure to come that `slots` leaves out
    side: str | None
    purpose: str
    subject: str
    dice: str  # the notation of the throw that is wanted, or DRAW
    modifiers: tuple[Adjustment, ...]
    choices: list[Face]
    found: list[str]
    earlier: int = 0  # dice already thrown that `slots` leaves out
    symbol_die: str = ""  # such as: a battle die
    deck: str = ""  # where it is a card that is wanted
    is_titled: bool = True  # false if the rule has not said what it is doing, and `title` is only its label


def dice_wanted(game: Game, line: Line, faces: Sequence[Face] = ()) -> DiceWanted | None:
    """None if the line needs no more dice, and `game.submit(line, faces)` will then play it whole.

    Each of `faces` is one die's, never a total. A bad or surplus face is refused, as is a line that would be.
    """
    if not isinstance(game.command_for(line._replace(faces=tuple(faces))), RuleCommand):
        return None
    state = game.history.state
    stopped = run_until_short(game.rulebook, state, game.history.next_number, line.call, faces)
    if stopped is None:
        return None

    table, wanted = stopped.table, stopped.wanted
    text, call = _line_at_work(line, state)
    owed = state.due.get(call.args.get("owed", "")) if call.command == "roll" else None
    own_title = words_as_seen(stopped.title, table) or (owed.title if owed else "")
    title = own_title or (
        text if call.command == "dice" else action_for(game.rulebook.commands[call.command], table).label
    )
    title, cite = _apart_from_cite(title, _cite(call, owed, table))

    def slot(throw: Throw, face: Face | None) -> Slot:
        if throw.deck and face is not None:
            face = throw.drawn_in_words
        return Slot(face, throw.side or (owed.side if owed else None), _label(throw, table), throw.purpose)

    thrown = [slot(throw, face) for throw in stopped.throws for face in throw.as_called]
    coming = sure_to_come(stopped, state, line.call)
    earlier = max(0, min(len(thrown) - MOST_SLOTS_THROWN, len(thrown) + len(coming) - MOST_SLOTS))
    # A handful that has had its ruling would be mistaken for the start of the next.
    done_with = sum(len(throw.as_called) for throw in _ruled_on(stopped))
    if done_with > MOST_OF_EARLIER_RULINGS:
        earlier = max(earlier, done_with)
    shown = coming[: MOST_SLOTS - len(thrown) + earlier]
    next_slot = slot(wanted, None)
    return DiceWanted(
        title=title,
        cite=cite,
        slots=[*thrown[earlier:], *(slot(die.throw, None) for die in shown)],
        more=len(coming) - len(shown),
        side=next_slot.side,
        purpose=wanted.purpose,
        subject=next_slot.label,
        dice=wanted.dice,
        modifiers=wanted.modifiers,
        choices=_choices(wanted),
        found=_found(stopped, coming),
        earlier=earlier,
        symbol_die=_symbol_dice_in_words(wanted, coming),
        deck=wanted.deck,
        is_titled=bool(own_title),
    )


def _ruled_on(stopped: StoppedLine) -> list[Throw]:
    """The first throws of the line, as far as they have had their rulings."""
    keys = stopped.table.draft.ruled_on
    return list(takewhile(lambda throw: throw.subject == LINE and throw.key in keys, stopped.throws))


def _symbol_dice_in_words(wanted: Throw, coming: Sequence[ComingDie]) -> str:
    if not wanted.die:
        return ""
    number = sum(die.throw.purpose == wanted.purpose for die in coming)
    return f"{number} {wanted.die} dice" if number > 1 else wanted.what


def _line_at_work(line: Line, state: State) -> tuple[str, Call]:
    """The line itself, or the waiting line that it feeds."""
    if fed := line_fed_by(line.call, state):
        waiting = waiting_line(fed)
        return waiting.line.partition(" = ")[0], waiting.call
    return line.text, line.call


def _cite(call: Call, owed: Owed | None, position: Position) -> str:
    rulebook = position.rulebook
    return rulebook.rolls[owed.rule].cite if owed else rulebook.commands[call.command].cite


def _apart_from_cite(title: str, cite: str) -> tuple[str, str]:
    """A title may end in the number of its rule, as in German morale (30.2)."""
    if numbered := re.fullmatch(r"(.+) \(([0-9]+\.[0-9]+)\)", title):
        return numbered[1], numbered[2]
    return title.removesuffix(f" ({cite})"), cite


def _label(throw: Throw, position: Position) -> str:
    if throw.subject.startswith("~"):
        name = throw.subject.removeprefix("~")
        # Under a die, a bare number would look like its face.
        return f"#{name}" if name.isdecimal() else name
    unit = position.unit(throw.subject)
    if unit is None:
        return ""
    if unit.group and not unit.named:
        return f"{unit.group} {unit.batch or position.type(unit).label}"
    return unit.name


def _choices(wanted: Throw) -> list[Face]:
    if wanted.dice == DRAW:
        return list(wanted.options)
    die = next_die(parse(wanted.dice), wanted.faces)
    return [*sorted(set(die.faces))] if die else []


def _found(stopped: StoppedLine, coming: Sequence[ComingDie]) -> list[str]:
    found = findings(stopped.table, stopped.title)
    begins_batch = stopped.wanted.subject != LINE and all(throw.subject == LINE for throw in stopped.throws[:-1])
    if found and begins_batch and (next_dice := _one_for_each(stopped, coming)):
        found[-1] += f": now {next_dice}"
    return [f"{phrase}." for phrase in found]


def _one_for_each(stopped: StoppedLine, coming: Sequence[ComingDie]) -> str:
    """Such as: a d6 for each of 3 Inf. Empty unless the batch is as simple as that."""
    wanted, table = stopped.wanted, stopped.table
    throws = {die.key: die.throw for die in coming}.values()
    if any(throw.purpose != wanted.purpose for throw in throws):
        return ""
    dice = f"a {wanted.dice}" if wanted.dice.startswith("d") else wanted.dice
    if len(throws) == 1:
        return f"{dice} for {_label(wanted, table)}"
    units = [table.unit(throw.subject) for throw in throws]
    kinds = {table.type(unit).label if unit else "" for unit in units}
    kind = kinds.pop() if len(kinds) == 1 else "units"
    return f"{dice} for each of {len(throws)} {kind}".rstrip()
