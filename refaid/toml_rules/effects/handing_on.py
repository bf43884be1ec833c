"""Effects that lead to more: a roll at once, a roll that is owed, or a question."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING, Any, Literal

from refaid import limits
from refaid.commands.tokens import key_word
from refaid.engine.entries import EVERYONE
from refaid.engine.state import SEEN_BY, Unit
from refaid.engine.wording import Piece
from refaid.toml_rules.effects.base import Effect, EffectTable
from refaid.toml_rules.effects.words import check_words, filled_in
from refaid.toml_rules.occasion import MOST_ROLLS, Attempt
from refaid.toml_rules.owing import owe
from refaid.toml_rules.parties import Party, Stack, Subject, as_holder, as_stored, side_of, spread_over, units_of
from refaid.toml_rules.spelling import as_typed, name_for_referee
from refaid.toml_rules.sums.evaluating import as_written

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker
    from refaid.toml_rules.occasion import Occasion
    from refaid.toml_rules.rolls import DeclaredRoll

CHOICE = "choice"  # the name of the question that every `ask` puts


@dataclass
class OweRoll(Effect):
    NEEDS_SOMEONE = False

    owe: str = ""

    @property
    def name(self) -> str:
        return as_typed(self.owe)

    def check(self, checker: Checker, party: Party) -> None:
        if owed := _roll_called(self.name, checker):
            checker.can_be_owed(owed)
            _check_handed_on(checker, party, owed)

    def run(self, occasion: Occasion, subject: Subject) -> None:
        contents = occasion.contents
        owed = contents.rolls[self.name]
        read = contents.chains.read_by(owed)
        if self.name in contents.rolls_led_to:
            # In release 1.0.0 only `then` handed these on, so a roll that both can lead to read 0 when it was owed.
            read -= {"hits", "margin"}
        carried = occasion.known(read)
        for holder in spread_over(occasion.table, subject, owed.keys.for_):
            if holder is not None or owed.keys.for_ == "nobody":
                owe(occasion.table, owed, as_holder(holder), carried, occasion.audience)


@dataclass
class Then(Effect):
    """The next roll is made once all of this result's effects have run."""

    NEEDS_SOMEONE = False

    then: str = ""
    times: str = ""
    by: Literal["target"] | None = None
    with_: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return as_typed(self.then)

    def check(self, checker: Checker, party: Party) -> None:
        checker.number(self.times)
        for text in self.with_.values():
            checker.at("with").sum(text)
        if not self.then:
            checker.fault("times, by and with say how to make the roll that follows. Add then, with that roll's name.")
            return
        following = _roll_called(self.name, checker)
        if following is None:
            return
        own, against = (checker.against, checker.own) if self.by else (checker.own, checker.against)
        if following.keys.against == "nobody":
            _check_handed_on(checker, own if self.by else party, following)
        elif against == "nobody" or (own == "nobody" and following.keys.for_ != "nobody"):
            wanted = f"{_a(following.keys.for_)} against {_a(following.keys.against)}"
            checker.fault(f"{self.name} is for {wanted}, and this result has none to hand on.")

    def run(self, occasion: Occasion, subject: Subject) -> None:
        following = occasion.contents.rolls[self.name]
        times = occasion.names.number(self.times) if self.times else 1
        carried = occasion.known(occasion.contents.chains.read_by(following))
        carried |= {key_word(name): as_written(occasion.names.value(text)) for name, text in self.with_.items()}
        attempts: list[Attempt] = []
        for own, target in self._parties(occasion, subject, following):
            limits.within(len(attempts) + times, MOST_ROLLS, "rolls in one line")
            attempt = Attempt(following, own, target, carried, depth=occasion.attempt.depth + 1)
            attempts += [attempt._replace(is_repeat=number > 0) for number in range(times)]
        if attempts and occasion.deciding_then is self:
            attempts[-1] = attempts[-1]._replace(decides=True)
            occasion.deciding_then = None
        occasion.followers += attempts

    def _parties(self, occasion: Occasion, subject: Subject, following: DeclaredRoll) -> list[tuple[Subject, Subject]]:
        """A roll against someone keeps both parties. Any other is made by whoever the result fell on."""
        own, target = (occasion.target, occasion.own) if self.by else (occasion.own, occasion.target)
        keys = following.keys
        if keys.against != "nobody":
            table = occasion.table
            if isinstance(subject, Stack) and subject.side != side_of(own):
                # They have been picked out by `only`.
                target = subject
            elif isinstance(subject, Stack) and subject.side != side_of(target):
                own = subject
            return list(product(spread_over(table, own, keys.for_), spread_over(table, target, keys.against)))
        if subject is None and keys.for_ != "nobody" and occasion.roll.kind.KEY == "draw":
            # The card is no side's.
            return []
        return [(each, None) for each in spread_over(occasion.table, own if self.by else subject, keys.for_)]


def _roll_called(name: str, checker: Checker) -> DeclaredRoll | None:
    return checker.contents.rolls[name] if checker.exists("roll", name, checker.contents.rolls) else None


def _check_handed_on(checker: Checker, party: Party, following: DeclaredRoll) -> None:
    """A roll for a unit that falls on several is made by each of them, and one for a side by every side."""
    if party == "nobody" and following.keys.for_ not in ("nobody", "side"):
        checker.fault(f"{following.name} is for {_a(following.keys.for_)}, and this result has none to hand on.")


def _a(party: Party) -> str:
    return {"nobody": "nobody", "units": "some units"}.get(party, f"a {party}")


@dataclass
class Ask(Effect):
    """The effects of the answer fall on whoever was asked, unless they say otherwise."""

    NEEDS_SOMEONE = False

    ask: str = ""
    options: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.tables: dict[str, list[EffectTable]] = {}  # the options, once they have been read

    def tables_within(self) -> list[EffectTable]:
        return [table for tables in self.tables.values() for table in tables]

    def check(self, checker: Checker, party: Party) -> None:
        if not self.ask or len(self.tables) < 2:
            checker.fault("A question needs ask, with its words, and at least two options.")
        check_words(self.ask, checker)
        for option, tables in self.tables.items():
            for table in tables:
                table.check(checker.at(f"options.{option}"), party)

    def run(self, occasion: Occasion, subject: Subject) -> None:
        table, roll, side = occasion.table, occasion.roll, side_of(subject)
        words = "".join(_as_asked_of(side, piece) for piece in filled_in(self.ask, occasion))
        title = ": ".join(filter(None, [name_for_referee(table, subject), words]))
        parties = (occasion.own, occasion.target, subject)
        data: dict[str, Any] = {
            "roll": roll.name,
            "words": self.ask,
            "number": [each is self for each in asks_of(roll, self.ask)].index(True),
            "parties": [as_stored(each) for each in parties],
            "known": occasion.known({*occasion.wanted, *occasion.course.particulars.given}),
        }
        if occasion.audience != EVERYONE:
            data[SEEN_BY] = occasion.audience
        elif any(unit.hidden for each in parties if not isinstance(each, str) for unit in units_of(table, each)):
            data[SEEN_BY] = side
        title = title if title.endswith((".", "?", "!")) else f"{title}?"
        table.ask(table.rulebook.questions[CHOICE], title, as_holder(subject), **data)


def asks_of(roll: DeclaredRoll, words: str) -> list[Ask]:
    """A waiting question is known by its words, since the rules may be edited before it is answered."""
    return [effect for effect in roll.effects() if isinstance(effect, Ask) and effect.ask == words]


def _as_asked_of(side: str | None, piece: Piece) -> str:
    """A question's title is plain text, so it cannot name what is hidden from whoever answers it."""
    if isinstance(piece, Unit):
        return "hidden unit" if piece.hidden and piece.side != side else piece.name
    if isinstance(piece, list):
        return ", ".join(_as_asked_of(side, unit) for unit in piece)
    return str(piece)
