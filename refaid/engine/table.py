"""The table: what a rule is given to throw dice, rule and change the position."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from refaid.dice.notation import parse
from refaid.engine import drawing, enlisting, formations
from refaid.engine.batches import run_batch
from refaid.engine.changes import ClearFact, Owe, SetFact, SetStatus, Settle
from refaid.engine.chart_rolls import roll_on_chart
from refaid.engine.declarations import OwedRoll, Question
from refaid.engine.draft import LINE, Draft
from refaid.engine.entries import DRAW, EVERYONE, WARNING, Part, Provenance, Throw
from refaid.engine.facts import HIDDEN, Fact
from refaid.engine.kinds import choose
from refaid.engine.links import link_to, links_to
from refaid.engine.owing import distinct, new_owed, option_words
from refaid.engine.position import Position
from refaid.engine.roll import Adjustment, Roll, working_of
from refaid.engine.rulebook import Rulebook
from refaid.engine.ruling import Ruling
from refaid.engine.slips import check_holder, check_side, check_status
from refaid.engine.state import DESTROYED, Group, Holder, Owed, Unit, holder_key, scope_of
from refaid.engine.wording import Piece, stored_words
from refaid.refusal import Breach, Refusal
from refaid.words import clean

T = TypeVar("T")
S = TypeVar("S", bound=Unit | str | int)


class Table(Position):
    """A rule may be run many times, for odds and corrections, so it must act only through this.

    `draft` is for refaid itself: a ruleset uses the methods.
    """

    def __init__(self, rulebook: Rulebook, draft: Draft) -> None:
        super().__init__(rulebook, draft.state)
        self.draft = draft
        self._notes_reads = draft.silent

    def _note_read(self, what: Hashable) -> None:
        self.draft.dice.note_read(what)

    def roll(
        self,
        dice: str,
        purpose: str,
        *modifiers: Adjustment,
        side: str | None = None,
        good: Literal["high", "low"] | None = None,
    ) -> Roll:
        """Modifiers are (amount, reason). `side` and `good` say whose luck it is, for the report."""
        draft, parsed = self.draft, parse(dice)
        applied = tuple((int(amount), clean(str(reason))) for amount, reason in modifiers if amount)
        key = draft.unique(f"{purpose}@{draft.subject}")
        fall = draft.dice.throw(Throw(key, parsed.text, side=side, good=good, modifiers=applied), parsed)
        total = fall.value + sum(amount for amount, _ in modifiers)
        if draft.silent:
            return Roll(total, parsed.passes(total), str(total), fall.faces)
        faces = fall.working + draft.note_who_threw(fall.at_table)
        return Roll(total, parsed.passes(total), working_of(faces, fall.value, modifiers), fall.faces)

    def draw(self, options: Sequence[str] | Mapping[str, int], purpose: str, *, side: str | None = None) -> str:
        """One of some words, such as a card or a die's symbol. Repeat a word, or give counts, to make it likelier."""
        if isinstance(options, str):
            raise TypeError("draw takes a list of words, not one word")
        ways = {option: count for option, count in Counter(options).items() if count > 0}
        if not ways:
            raise Refusal(f"There is nothing left to draw for {purpose}.")
        key = self.draft.unique(f"{purpose}@{self.draft.subject}")
        return self.draft.dice.draw(Throw(key, DRAW, side=side), ways)

    def draw_card(self, deck: str, *, side: str | None = None, secret: bool = False) -> str:
        """Takes a card out of a deck, and does not say which. To players, a `secret` one seems still to be in it."""
        return drawing.draw_card(self, deck, side, secret)

    def shuffle(self, deck: str) -> None:
        """Puts every card back, and says nothing."""
        drawing.shuffle(self, deck)

    def put_back(self, deck: str, card: str) -> None:
        """Puts one card back if it is out, and says nothing."""
        drawing.put_back(self, deck, card)

    def read(self, chart: str, total: float, column: str | float | None = None, shift: int = 0) -> str:
        """A chart's cell. What is said afterwards is marked house if the chart is."""
        found = self.require_chart(chart)
        row, place = found.row_for(total), found.column_for(column, shift)
        self.draft.cell = (chart, row, place)
        if chart in self.rulebook.charts:
            self.draft.provenance = found.provenance
        return found.cells[row][place]

    def consult(
        self,
        chart: str,
        column: str | float | None,
        *modifiers: Adjustment,
        shift: int = 0,
        title: str = "",
        side: str | None = None,
    ) -> str:
        """Rolls on a chart and any that it leads to, announces the working, and makes the cell the outcome."""
        ruling = self.ruling(title or f"Chart {chart}")
        rolled = roll_on_chart(self, chart, column, modifiers, shift, side)
        self.draft.outcomes = rolled.results
        cell = self.decide(rolled.cell)
        # The remark is about the cell that was rolled, which the referee may have overruled.
        remark = rolled.remark if cell == rolled.cell else ""
        ruling.announce(cell, rolled.working, remark=remark, as_written=True)
        return cell

    def decide(self, outcome: str, among: Sequence[str] | None = None, *, final: bool = False) -> str:
        """Names the outcome. Act on what comes back: the referee may have overruled it.

        `final` promises that nothing more is decided, so that odds need not follow the dice that come after.
        """
        draft = self.draft
        draft.check_open()
        ruled = draft.pins.get(draft.subject, outcome)
        if ruled != outcome:
            card = drawing.exchange(self, outcome, ruled)
            ruled = card or choose(ruled, among or draft.outcomes or [ruled], "The outcome")
        if ruled != outcome:
            unit = self.unit(draft.subject.partition("#")[0])
            about: list[Piece] = [unit, ": "] if unit else []
            # The ruling may be about something hidden, so players learn only that it is the referee's.
            draft.provenance = "referee"
            self.confide(None, *about, f"Ruled {ruled}, though the dice give {outcome}.")
        draft.decisions[draft.subject] = ruled
        if draft.subject == LINE:
            draft.outcome = ruled
        if final or draft.decides_once:
            draft.close()
        return ruled

    def each(self, subjects: Iterable[S], rule: Callable[[S], object], *, final: bool = False) -> list[str | None]:
        """Runs a rule for each subject with dice of its own, and returns what each one decided.

        Unless the line has named an outcome, it takes the last of its outcomes that any subject got.
        `final` promises that each subject decides once, and that the line decides nothing afterwards.
        """
        return run_batch(self.draft, subjects, rule, final)

    def report(self, **values: Any) -> None:
        """Numbers for scripts, given as `values` in the line's JSON."""
        self.draft.values |= values

    def ruling(self, *title: Piece) -> Ruling:
        """Opens a ruling. Throw its dice, `decide`, and then `announce` or `confide` it with its verdict."""
        return Ruling(self, title)

    def announce(self, *words: Piece, provenance: Provenance | None = None) -> None:
        """Says one sentence to everyone. Pass units and groups themselves, so hidden ones stay hidden."""
        self.confide(EVERYONE, *words, provenance=provenance)

    def confide(self, side: str | None, *words: Piece, provenance: Provenance | None = None) -> None:
        """Says one sentence to a side, or with None to the referee alone."""
        if not self.draft.silent:
            self.draft.parts.append(Part(stored_words(self, words), side, provenance or self.draft.provenance))

    def warn(self, *words: Piece, provenance: Provenance = "printed") -> None:
        """Lets the line through, and tells the referee what looks wrong. The dashboard sets it apart."""
        self.confide(None, WARNING, *words, provenance=provenance)

    def breach(self, reason: str, cite: str) -> None:
        """Refuses a line that breaks a rule of the game, unless the referee has forced it."""
        if not self.draft.forced:
            raise Breach(f"{reason} ({cite}).")
        self.confide(None, f"{reason} ({cite}), but the referee allows it.")

    def set(self, fact: Fact[T], holder: Holder, value: T) -> None:
        """Values must be plain JSON. Never change a list or dict that `get` returned; set a new one."""
        check_holder(fact.name, fact.of, holder, self.rulebook)
        if fact.link and isinstance(value, Unit):
            raise TypeError(f"{fact.name} is a link: use link, not set")
        stored = self._state.stored(holder)
        inherited = isinstance(holder, Unit) and fact.name in self.type(holder).values
        if value == fact.default and not (inherited or fact.derive or fact.setting):
            # A default is not stored, so that a unit put back as it was is like its fellows again.
            self.unset(fact, holder)
        elif fact.name not in stored or stored[fact.name] != value:
            self.draft.change(SetFact(holder_key(holder), fact.name, value))

    def append(self, fact: Fact[list[T]], holder: Holder, item: T) -> None:
        """Adds to a list. Unlike `get` and `set` it does not look at the list, which keeps a batch's odds quick."""
        self.set(fact, holder, [*self._state.stored(holder).get(fact.name, fact.default), item])

    def unset(self, fact: Fact[Any], holder: Holder) -> None:
        """Goes back to the default, or to working a derived fact out."""
        check_holder(fact.name, fact.of, holder, self.rulebook)
        if fact.name in self._state.stored(holder):
            self.draft.change(ClearFact(holder_key(holder), fact.name))

    def set_status(self, unit: Unit, status: str) -> None:
        check_status(status, self.rulebook)
        if self._state.units[unit.id].status != status:
            self.draft.change(SetStatus(unit.id, status))

    def destroy(self, unit: Unit) -> None:
        self.set_status(unit, DESTROYED)

    def reveal(self, unit: Unit) -> None:
        """Shows a hidden unit to everyone."""
        self.unset(HIDDEN, unit)
        self._tie_links(unit)
        enlisting.give_public_name(self.draft, unit)

    def regroup(self, unit: Unit, group: str | None) -> None:
        enlisting.edit_unit(self.draft, unit, group=enlisting.group_spelling(self.draft, unit.side, group))

    def rename(self, subject: Unit | Group, name: str) -> None:
        """Gives a unit or a formation a new name. Whatever refers to it still does."""
        if isinstance(subject, Group):
            formations.rename(self.draft, subject, name)
            return
        namesake = self.named(name, subject.side)
        if namesake and namesake.id != subject.id:
            raise Refusal(f"{self.label(subject.side)} already has a unit called {name}. Use another name.")
        self._tie_links(subject)
        enlisting.edit_unit(self.draft, subject, name=name, named=True)

    def _tie_links(self, unit: Unit) -> None:
        """A link that was given as a name would lose its unit when the name changes."""
        for link, holder in links_to(unit, self):
            self.link(link, holder, unit)

    def link(self, link: Fact[Any], holder: Holder, unit: Unit | None) -> None:
        """Makes a link refer to a unit, or with None to nothing."""
        self.set(link, holder, link_to(unit) if unit else None)

    def set_parent(self, group: Group, parent: str | None) -> None:
        """Puts a formation under the one of that name on its side, which is made if need be."""
        formations.set_parent(self.draft, group, parent)

    def set_commander(self, group: Group, commander: Unit | None) -> None:
        """A commander need not be a member."""
        formations.set_commander(self.draft, group, commander)

    def add(
        self,
        side: str,
        type: str,
        count: int = 1,
        *,
        name: str | None = None,
        group: str | None = None,
        facts: Mapping[Fact[Any], Any] | None = None,
    ) -> list[Unit]:
        """Adds units to a side. Several with one name are numbered."""
        check_side(side, self.rulebook)
        return enlisting.add_units(self.draft, side, self.type(type), count, name, group, facts or {})

    def owe(self, roll: OwedRoll, title: str, of: Holder = None, **data: Any) -> None:
        """Puts a roll on the owed list for a side, a group, a unit or the game."""
        check_holder(roll.name, roll.of or scope_of(of), of, self.rulebook)
        # The id leaves the entry out, so that a roll still finds its item after a correction.
        id = f"{roll.name}:{holder_key(of)}@{self.clock.tick}"
        while id in self._state.due:
            id += "+"
        cited = f"{title} ({roll.cite})" if roll.cite else title
        self.draft.change(Owe(new_owed(self.draft, id, "roll", roll.name, cited, of, data)))

    def settle(self, owed: Owed) -> None:
        """Takes an item off the owed list, for a command that does its work."""
        self.draft.change(Settle(owed.id))

    def ask(self, question: Question, title: str, of: Holder = None, **data: Any) -> None:
        """Owes a choice. If the options are all alike, the first is taken and nobody is asked."""
        check_holder(question.name, question.of or scope_of(of), of, self.rulebook)
        draft = self.draft
        owed = new_owed(draft, draft.next_question_id(), "question", question.name, title, of, data)
        options = distinct(question.options(self, owed), self)
        if len(options) == 1:
            question.run(self, owed, options[0])
        elif options:
            draft.change(Owe(replace(owed, outcome=draft.outcome)))
            self.confide(None, f"{title} Answer: {', '.join(option_words(options))}.", provenance="printed")
