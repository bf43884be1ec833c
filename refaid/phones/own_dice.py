"""The dice that are wanted from one side.

Only the whole game knows which those are, so this is the one part of a phone's page that looks beyond its view. It
gives out what the referee would say aloud: what the dice are for, and how many to throw. No face is tried out until
it is played, since the dice that followed could tell of a secret.
"""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import groupby, takewhile
from typing import NamedTuple

import msgspec

from refaid.commands.actions import action_for
from refaid.commands.arguments import GroupName, Units
from refaid.commands.labels import unit_in_words
from refaid.commands.picks import Pick
from refaid.dice.notation import parse
from refaid.dice.part_thrown import next_die
from refaid.engine.chance import Face
from refaid.engine.coming_dice import ComingDie, sure_to_come
from refaid.engine.declarations import Command
from refaid.engine.entries import DRAW, Call, Throw
from refaid.engine.position import Position
from refaid.engine.state import SEEN_BY, Group, Owed
from refaid.engine.stopped_line import StoppedLine, run_until_short
from refaid.engine.waiting import listed_due, waiting_line
from refaid.game.reading import GameReader
from refaid.refusal import Refusal
from refaid.words import shorten

MOST_THROWS_LISTED = 24
MOST_DICE_AT_ONCE = 40
LONGEST_NAMES = 60


class OwnDie(NamedTuple):
    key: str  # of the throw that it is part of, and never for the phone
    name: str  # such as d6
    purpose: str
    subject: str
    faces: Sequence[Face]


class OwnThrow(NamedTuple):
    """An owed roll or a waiting line, whose next die is this side's."""

    owed_id: str
    owed_by: int  # the entry; a roll that is owed again may have the same id
    title: str
    stopped: StoppedLine
    is_begun: bool
    owns_unclaimed_dice: bool  # those that the rule gives to no side

    @property
    def call(self) -> Call:
        return Call("roll", {"owed": self.owed_id})

    @property
    def progress(self) -> Hashable:
        """It differs as soon as anyone has thrown another die."""
        return self.owed_id, self.owed_by, tuple((throw.key, tuple(throw.as_called)) for throw in self.stopped.throws)

    def is_own(self, throw: Throw, view: Position) -> bool:
        if throw.is_for_a_unit and view.unit(throw.subject) is None:
            return False
        return throw.side == view.viewer or (throw.side is None and self.owns_unclaimed_dice)


def own_throws(game: GameReader, view: Position) -> list[OwnThrow]:
    """Those that have been begun come first."""
    throws = []
    due = listed_due(Position(game.rulebook, game.history.state))
    for owed in sorted(due, key=lambda owed: owed.kind != "dice"):
        # One that cannot be made is left to the referee, who is told why.
        with suppress(Refusal):
            if throw := _own_throw(owed, game, view):
                throws.append(throw)
        if len(throws) == MOST_THROWS_LISTED:
            break
    return throws


def _own_throw(owed: Owed, game: GameReader, view: Position) -> OwnThrow | None:
    state = game.history.state
    if owed.kind == "question" or owed.side not in (None, view.viewer):
        return None
    if owed.kind == "roll" and owed.id not in view.state.due:
        return None
    roll = state.due.get(waiting_line(owed).rolls or "") if owed.kind == "dice" else owed
    if roll and roll.data.get(SEEN_BY, view.viewer) != view.viewer:
        return None
    call = Call("roll", {"owed": owed.id})
    stopped = run_until_short(game.rulebook, state, game.history.next_number, call, ())
    # What is left to draw from a deck may tell of a secret card, so cards stay with the referee.
    if stopped is None or (stopped.wanted.dice == DRAW and not stopped.wanted.die):
        return None

    title = roll.title if roll and roll.id in view.state.due else _title_of_line(owed, stopped.wanted, view)
    owner = roll.side if roll else _sender(owed, game)
    throw = OwnThrow(owed.id, owed.entry, title.rstrip("."), stopped, owed.kind == "dice", owner == view.viewer)
    return throw if throw.is_own(stopped.wanted, view) else None


def _title_of_line(waiting: Owed, wanted: Throw, view: Position) -> str:
    """Such as: Dice for defence (Fire: s5, g4). Its other arguments may be secret, so only names in sight are given."""
    title = f"Dice for {wanted.purpose}"
    call = waiting_line(waiting).call
    command = view.rulebook.commands.get(call.command)
    if command is None or not (names := _names_in_sight(call, command, view)):
        return title
    label = action_for(command, view).label
    return f"{title} ({names})" if label.lower() in title.lower() else f"{title} ({label}: {names})"


def _names_in_sight(call: Call, command: Command, view: Position) -> str:
    names = []
    for argument, value in call.args.items():
        kind = command.args.get(argument)
        if isinstance(kind, GroupName) and value and view.units(Group(*value), status=None):
            names.append(Group(*value).name)
        elif isinstance(kind, Units) and value:
            for pick in msgspec.convert(value, list[Pick]):
                if unit := view.unit(pick.unit):
                    names.append(unit_in_words(unit))
                elif pick.side and pick.group and view.units(Group(pick.side, pick.group)):
                    names.append(pick.group)
    return shorten(", ".join(dict.fromkeys(names)), LONGEST_NAMES)


def _sender(waiting: Owed, game: GameReader) -> str | None:
    """The side whose phone asked for the line that is waiting."""
    first = int(number) if (number := waiting.id.removeprefix("dice:")).isdecimal() else waiting.entry
    place = game.history.place_of(first)
    sent = None if place is None else game.history.entries[place].sent
    return sent.side if sent else None


def dice_to_throw(throw: OwnThrow, game: GameReader, view: Position) -> list[OwnDie]:
    """The die that is wanted, and those of the same side that are sure to follow it."""
    wanted = throw.stopped.wanted
    coming = sure_to_come(throw.stopped, game.history.state, throw.call)
    if not coming or coming[0].key != wanted.key:
        die = None if wanted.die else next_die(parse(wanted.dice), wanted.faces)
        coming = [ComingDie(wanted.key, wanted.side, die.name if die else DRAW, 1)]

    def can_be_given(die: ComingDie) -> bool:
        is_like_the_first = bool(wanted.die) and die.throw.purpose == wanted.purpose
        return throw.is_own(die.throw, view) and (die.die != DRAW or is_like_the_first)

    return [_own_die(die, wanted, view) for die in takewhile(can_be_given, coming[:MOST_DICE_AT_ONCE])]


def _own_die(die: ComingDie, wanted: Throw, view: Position) -> OwnDie:
    unit = view.unit(die.throw.subject)
    subject = unit_in_words(unit) if unit else die.throw.subject.removeprefix("~")
    if die.die == DRAW:
        return OwnDie(die.key, f"{wanted.die} die", die.throw.purpose, subject, wanted.options)
    numbered = next_die(parse(die.die), ())
    return OwnDie(die.key, die.die, die.throw.purpose, subject, sorted(set(numbered.faces)) if numbered else [])


def faces_in_turn(throw: OwnThrow, thrown: Sequence[tuple[OwnDie, Face]], game: GameReader) -> list[Face]:
    """The faces, as far as the first that must wait: one die may call for another before the next is thrown."""
    faces: list[Face] = []
    stopped: StoppedLine | None = throw.stopped
    for key, of_one_throw in groupby(thrown, key=lambda pair: pair[0].key):
        if stopped is None or stopped.wanted.key != key:
            break
        faces += [face for _, face in of_one_throw]
        stopped = run_until_short(game.rulebook, game.history.state, game.history.next_number, throw.call, faces)
    return faces
