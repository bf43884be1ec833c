"""An action that is being filled in by pointing, an argument at a time."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import msgspec

from refaid.commands.actions import Action
from refaid.commands.arguments import GroupName, NarrowedChoice, Units
from refaid.commands.decks import DeckName
from refaid.commands.examples import options_in
from refaid.commands.labels import argument_label
from refaid.commands.likely_words import likely_words
from refaid.commands.parsing import Line
from refaid.commands.picks import Pick
from refaid.engine.facts import STRENGTH
from refaid.engine.guard import guarded
from refaid.engine.kinds import Choice, Count, Kind, Modifier, Number, SideName, Ticks, is_required
from refaid.engine.links import first_like, likeness
from refaid.engine.position import Position
from refaid.engine.state import Group, Holder, Unit, side_holding
from refaid.refusal import Refusal
from refaid.words import quote

MOST_OPTIONS = 60
MOST_HIT_SINGLY = 50  # a stronger unit counts men, and loses several at a time
_ROUND_NUMBERS = (*range(13), 14, 16, 18, 20, 25, 30, 40, 50, 75, 100)


@dataclass(frozen=True)
class Filling:
    """It is ready to be played once it is `asking` for nothing."""

    action: Action
    asking: str | None = None
    gathered: tuple[str, ...] = ()  # so far, for an argument that takes several words
    question: str = ""  # in place of the argument's label
    suggested: Mapping[str, str] = field(default_factory=dict)  # in place of its options: words, and their captions
    left_out: tuple[str, ...] = ()
    is_forced: bool = False

    @classmethod
    def of(cls, action: Action) -> "Filling":
        return cls(action, asking=next(iter(action.wanted), None))

    @property
    def kind(self) -> Kind | None:
        return self.action.command.args[self.asking] if self.asking else None

    @property
    def asking_label(self) -> str:
        return self.question or (self.label_of(self.asking) if self.asking else "")

    def label_of(self, name: str) -> str:
        return argument_label(name, self.action.command.args[name])

    @property
    def extras(self) -> list[str]:
        """The arguments that it could do without."""
        return [name for name, kind in self.action.command.args.items() if not is_required(kind)]

    @property
    def extras_left(self) -> list[str]:
        return [name for name in self.extras if name not in self.action.args and name not in self.left_out]

    @property
    def takes_the_next_click(self) -> str | None:
        """The argument that a unit or formation would go to, if one were pointed at now."""
        if self.kind:
            return self.asking if isinstance(self.kind, Units | GroupName | SideName) else None
        pointed = [name for name, kind in self.action.command.args.items() if self._is_pointed_at(name, kind)]
        return pointed[-1] if pointed else None

    def _is_pointed_at(self, name: str, kind: Kind) -> bool:
        """An extra formation has to be asked for, or a change of target would add one."""
        if isinstance(kind, GroupName):
            return is_required(kind) or kind.asked or name in self.action.args
        return isinstance(kind, Units)

    @property
    def collecting(self) -> str | None:
        """The argument that further clicks add units to. Any other is replaced, as by a change of target."""
        name = None if self.asking else self.takes_the_next_click
        kind = self.action.command.args.get(name or "")
        return (
            name
            if isinstance(kind, Units) and not (kind.single or kind.one_phrase) and name in self.action.args
            else None
        )

    def without_last_unit(self) -> "Filling":
        name = self.collecting
        return replace(self, action=self.action.given(name, self.action.args[name][:-1])) if name else self

    def ask_for(self, name: str) -> "Filling":
        return replace(self, asking=name, gathered=(), question="", suggested={})

    def with_action(self, action: Action) -> "Filling":
        asking = next((name for name in action.wanted if name not in self.left_out), None)
        return Filling(action, asking, left_out=self.left_out, is_forced=self.is_forced)

    def pointed_at(self, subject: Holder, view: Position) -> "Filling":
        if stack := self._stack_for(subject):
            kind, picks = self.action.command.args[stack], self.action.args[stack]
            if isinstance(kind, Units):
                subject = _unit_meant(subject, kind, picks, view)
            more = self.action.given_subject(stack, subject, view).args[stack]
            return self.with_action(self.action.given(stack, [*picks, *more]))
        name = self.takes_the_next_click
        if name is None:
            return self
        kind = self.action.command.args[name]
        if isinstance(kind, SideName):
            subject = side_holding(subject)
        elif isinstance(kind, GroupName) and isinstance(subject, Unit) and subject.group:
            subject = Group(subject.side, subject.group)
        elif isinstance(kind, Units):
            subject = _unit_meant(subject, kind, self.action.args[name] if self.collecting else [], view)
        action = self.action.given_subject(name, subject, view)
        if self.collecting:
            action = action.given(name, [*self.action.args[name], *action.args[name]])
        return self.with_action(action).asking_how_many(subject, view)

    @property
    def stacks(self) -> list[str]:
        """The arguments, already begun, that take several units of one side."""
        kinds = self.action.command.args
        return [name for name in self.action.args if isinstance(kind := kinds[name], Units) and kind.one_side]

    def _stack_for(self, subject: Holder) -> str | None:
        """A click on a unit adds it to the stack of its own side, if there is one."""
        for name in self.stacks:
            if isinstance(subject, Unit | Group) and self.action.args[name][0].get("side") == subject.side:
                return None if isinstance(self.kind, Units) and self.kind.of_own_side else name
        return None

    def asking_how_many(self, subject: Holder, view: Position) -> "Filling":
        """For a hit or a recovery of a unit that counts men. Anything else is left as it is."""
        counts_men = isinstance(subject, Unit) and (view.get(STRENGTH, subject) or 0) > MOST_HIT_SINGLY
        if counts_men and self.action.command.name in ("lose", "heal") and self.extras_left and not self.asking:
            return self.ask_for(self.extras_left[0])
        return self

    def given_words(self, words: str, view: Position) -> "Filling":
        """Typed words, which are the whole of the argument."""
        return self.with_action(self.action.given_words(self.asking, words, view)) if self.asking else self

    def given_option(self, option: str, view: Position) -> "Filling":
        if self.kind is None or not self.kind.repeats:
            return self.given_words(option, view)
        if isinstance(self.kind, Ticks) and self.gathered.count(option) >= self.kind.most.get(option, 1):
            return replace(self, gathered=tuple(word for word in self.gathered if word != option))
        return replace(self, gathered=(*self.gathered, option))

    def done_asking(self, view: Position) -> "Filling":
        """With what has been gathered; with nothing, an argument that it can do without is left out."""
        if self.gathered:
            return self.given_words(" ".join(map(quote, self.gathered)), view)
        kept = {name: value for name, value in self.action.args.items() if name != self.asking}
        typed = {name: words for name, words in self.action.typed.items() if name != self.asking}
        if self.asking is None or (self.kind and is_required(self.kind)):
            return self
        leaving_out = replace(self, left_out=(*self.left_out, self.asking))
        return leaving_out.with_action(replace(self.action, args=kept, typed=typed))

    def past_what_is_settled(self, view: Position) -> "Filling":
        """There is no need to ask which chart, column or objective, where there is only one."""
        filling = self
        while filling.asking and filling.asking in filling.action.wanted and filling._offers_every_answer:
            options = filling.options(view)
            if len(options) != 1:
                break
            filling = filling.given_option(options[0], view)
        return filling

    @property
    def _offers_every_answer(self) -> bool:
        kind = self.kind
        is_closed_list = isinstance(kind, Choice) and is_required(kind) and kind.suggest is None and not kind.repeats
        return is_closed_list or isinstance(kind, NarrowedChoice | DeckName) or self.action.command.name == "chart"

    def likely_target(self, side: str | None, view: Position) -> Holder:
        """Where the cursor should start: on what the rules suggest, or on a unit of that side that they would take."""
        kind = self.kind
        with suppress(Refusal), guarded(view.rulebook):
            if isinstance(kind, GroupName):
                return kind.likeliest(view)
            if isinstance(kind, Units):
                units = view.units(side or view.sides[0])
                if not all(map(kind.among, units)):
                    return next(filter(kind.among, units), None)
        return None

    def options(self, view: Position) -> Sequence[str]:
        """What the card offers as buttons. Units and formations are pointed at instead."""
        kind = self.kind
        if kind is None or isinstance(kind, Units | GroupName):
            return ()
        likely = likely_words(self.action, self.asking or "", view)
        options = list(self.suggested) or likely or options_in(view, kind)
        if not options and isinstance(kind, Number):
            return _likely_numbers(kind)
        return options[:MOST_OPTIONS]

    def line(self, view: Position) -> Line:
        line = self.action.line(view)
        return line.forced() if self.is_forced else line


def _unit_meant(subject: Holder, kind: Units, picks: list[object], view: Position) -> Holder:
    taken = [pick.unit for pick in msgspec.convert(picks, list[Pick])]
    if isinstance(subject, Group) and kind.repeat:
        # Each click is one shot, so it goes to the formation's units in turn.
        units = filter(kind.among, view.units(subject, status=None))
        return min(units, key=lambda unit: taken.count(unit.id), default=subject)
    if isinstance(subject, Unit) and subject.id in taken and not kind.repeat:
        return _another_like(subject, taken, view)
    return subject


def _another_like(unit: Unit, taken: Sequence[str | None], view: Position) -> Unit:
    """A second click on a row of like counters means another of them."""
    other = first_like(likeness(unit, view), view.units(unit.side, status=unit.status), taken, view)
    if other is None or unit.named:
        raise Refusal(f"{unit} is chosen already. Click another unit, or go on.")
    return other


def _likely_numbers(kind: Number) -> list[str]:
    if isinstance(kind, Modifier):
        return [f"{number:+}" for number in range(-4, 5)]
    if kind.low is None:
        numbers = [*range(-3, 0), *_ROUND_NUMBERS]
    else:
        numbers = [number for number in _ROUND_NUMBERS if number >= kind.low] or list(range(kind.low, kind.low + 10))
    if kind.high is not None:
        numbers = [number for number in numbers if number <= kind.high]
    if isinstance(kind, Count):
        return [f"x{number}" for number in numbers[:12]]
    return [str(number) for number in numbers]
