"""What a request asks for. Each is made from the sender's view, and checked against it again before it is played."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import msgspec
from msgspec.structs import replace

from refaid.commands.actions import Action, actions_settling
from refaid.commands.answers import caption_of_answer
from refaid.commands.arguments import Amount, GroupName, Units
from refaid.commands.labels import argument_label, caption_of, unit_in_words
from refaid.commands.parsing import Line
from refaid.commands.picks import Pick
from refaid.commands.writing import line_of
from refaid.engine.chance import Face
from refaid.engine.facts import STRENGTH
from refaid.engine.kinds import Kind, Modifier, SideName, as_word
from refaid.engine.links import first_like, likeness
from refaid.engine.position import Position
from refaid.engine.state import Group, Owed
from refaid.phones.offers import LOSSES, is_a_report, offered_for
from refaid.phones.own_dice import OwnDie, faces_in_turn
from refaid.phones.seat import Seat
from refaid.refusal import Refusal
from refaid.reports.pointing import Point
from refaid.words import listing


class Wish(Protocol):
    def words(self, view: Position) -> str:
        """For the sender or the referee, each in his own view."""

    def needs_only_trust(self, view: Position) -> bool:
        """Whether it is the side's own loss, dice or answer."""

    def line(self, seat: Seat) -> Line:
        """Refused if the side could no longer ask for it."""


@dataclass(frozen=True)
class ForAction:
    """`likenesses` has, by id, what each unit that it names was like when it was asked for."""

    action: Action
    subject: Point
    likenesses: Mapping[str, str]

    @classmethod
    def of(cls, action: Action, subject: Point, view: Position) -> "ForAction":
        units = [view.unit(pick.unit) for picks in _picks_in(action).values() for pick in picks]
        return cls(action, subject, {unit.id: likeness(unit, view) for unit in units if unit})

    def words(self, view: Position) -> str:
        return action_in_words(self.action, view)

    def needs_only_trust(self, view: Position) -> bool:
        return is_a_report(self.action.command, view) and self.action.command.name in LOSSES

    def line(self, seat: Seat) -> Line:
        view, action = seat.view, self.action
        if any(view.unit(id) is None for id in self.likenesses):
            raise Refusal("It names a unit that the side can no longer see.")
        subject = self.subject
        if is_a_report(action.command, view):
            stand_ins = self._stand_ins(view)
            action = _with_stand_ins(action, stand_ins)
            subject = Point(unit=stand_ins[subject.unit]) if subject.unit in stand_ins else subject
        if action.command.name not in [offer.command.name for offer in offered_for(subject.holder(view), view)]:
            raise Refusal(f"The game has moved on, and {action.label} is no longer possible there.")
        return action.line(seat.game.view())

    def _stand_ins(self, view: Position) -> dict[str, str]:
        """Two reports sent from one row of nameless counters name the same counter, and mean two."""
        stand_ins: dict[str, str] = {}
        for id, was_like in self.likenesses.items():
            unit = view.state.units[id]
            if unit.named or view.get(STRENGTH, unit) is not None or likeness(unit, view) == was_like:
                continue
            spoken_for = {*self.likenesses, *stand_ins.values()}
            if other := first_like(was_like, view.units(unit.side, status=None), spoken_for, view):
                stand_ins[id] = other.id
        return stand_ins


@dataclass(frozen=True)
class ForAnswer:
    question: Owed
    answer: Action

    def words(self, view: Position) -> str:
        return f"{self.question.title} {caption_of_answer(self.answer.label, view)}"

    def needs_only_trust(self, view: Position) -> bool:
        return True

    def line(self, seat: Seat) -> Line:
        is_open = self.question in seat.questions.values()
        if not is_open or self.answer.call not in [each.call for each in actions_settling(self.question, seat.view)]:
            raise Refusal("The question has been settled, or that is no longer one of its answers.")
        return self.answer.line(seat.game.view())


@dataclass(frozen=True)
class ForDice:
    """With nothing `thrown`, the aid is to throw."""

    title: str
    progress: object
    thrown: tuple[tuple[OwnDie, Face], ...]

    def words(self, view: Position) -> str:
        return f"{self.title}: {' '.join(str(face) for _, face in self.thrown) or 'the aid throws'}"

    def needs_only_trust(self, view: Position) -> bool:
        return True

    def line(self, seat: Seat) -> Line:
        throw = next((each for each in seat.throws.values() if each.progress == self.progress), None)
        if throw is None:
            raise Refusal("Those dice are no longer wanted.")
        line = line_of(throw.call, seat.game.view(), faces_in_turn(throw, self.thrown, seat.game))
        return line if self.thrown else line._replace(by_aid=True)


def _picks_in(action: Action) -> dict[str, list[Pick]]:
    names = [name for name in action.args if isinstance(action.command.args[name], Units)]
    return {name: msgspec.convert(action.args[name], list[Pick]) for name in names}


def _with_stand_ins(action: Action, stand_ins: Mapping[str, str]) -> Action:
    for name, picks in _picks_in(action).items():
        swapped = [replace(pick, unit=stand_ins.get(pick.unit or "", pick.unit)) for pick in picks]
        action = action.given(name, msgspec.to_builtins(swapped))
    return action


def action_in_words(action: Action, view: Position) -> str:
    """Such as: Fire: Guards, target Militia, range 12."""
    phrases: list[str] = []
    for name, kind in action.command.args.items():
        if name not in action.args:
            continue
        words = _value_in_words(kind, action.args[name], view)
        if isinstance(kind, Amount):
            words = f"by {words}"
        elif phrases or not isinstance(kind, Units | GroupName | SideName):
            # What follows a comma is advice on filling it in, as in: Squares, if not random.
            label = argument_label(name, kind).partition(", ")[0]
            words = f"{label[:1].lower()}{label[1:]} {words}"
        phrases.append(words)
    return f"{action.label}: {', '.join(phrases)}" if phrases else action.label


def _value_in_words(kind: Kind, value: Any, view: Position) -> str:
    if isinstance(kind, Units):
        return listing(_pick_in_words(pick, view) for pick in msgspec.convert(value, list[Pick]))
    if isinstance(kind, GroupName):
        return Group(*value).name
    if isinstance(kind, SideName):
        return view.label(value)
    if isinstance(kind, Modifier):
        return f"{value:+}"
    return caption_of(as_word(value), kind) or as_word(value)


def _pick_in_words(pick: Pick, view: Position) -> str:
    unit = view.unit(pick.unit)
    if unit:
        return unit_in_words(unit)
    return f"all of {pick.group}" if pick.group else "a unit that has gone"
