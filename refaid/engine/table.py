"""The table: what a rule is given to throw dice, rule and change the position."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from refaid import limits
from refaid.dice.notation import parse
from refaid.engine.changes import Change, ClearFact, Owe, PutUnit, SetFact, SetStatus, Settle, apply
from refaid.engine.charts import final_results, leads_to
from refaid.engine.dice_source import DiceSource
from refaid.engine.entries import EVERYONE, Part, Provenance, Throw
from refaid.engine.facts import HIDDEN, Fact
from refaid.engine.kinds import choose
from refaid.engine.position import Position, Rulebook
from refaid.engine.ruleset import Options, OwedRoll, Question
from refaid.engine.state import DESTROYED, Group, Holder, Owed, State, Unit, holder_key, likeness
from refaid.engine.wording import Adjustment, Piece, Roll, stored_words, working
from refaid.refusal import Refusal
from refaid.words import bare

T = TypeVar("T")
S = TypeVar("S", bound=Unit | str | int)


class PickHints(NamedTuple):
    """In a correction: the units that a line took before, and those that later lines name outright."""

    taken_before: Collection[str] = ()
    named_later: Collection[str] = ()


NO_HINTS = PickHints()


class Table(Position):
    """A rule may be run many times, for odds and corrections, so it must act only through this."""

    def __init__(
        self, rulebook: Rulebook, state: State, n: int, cup: DiceSource, pins: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(rulebook, state)
        self._shared = state  # copied at the first change, since most runs for odds make none
        self._n, self._cup, self._pins = n, cup, pins or {}
        self._changes: list[Change] = []
        self._parts: list[Part] = []
        self._decisions: dict[str, str] = {}
        self._values: dict[str, Any] = {}
        self._picks: list[str] = []
        self._hints = NO_HINTS
        self._outcome: str | None = None
        self._outcomes: Sequence[str] = ()
        self._provenance: Provenance = "printed"
        self._force = self._at_table = False
        self._follows: int | None = None
        self._cell: tuple[str, int, int] | None = None
        self._subject = ""
        self._serial: Counter[str] = Counter()
        self._names: set[tuple[str, str]] | None = None

    def _change(self, change: Change) -> None:
        if self._state is self._shared:
            self._state = self._state.copy()
        self._changes.append(change)
        self._groups = None
        apply(self._state, [change])

    def _unique(self, key: str) -> str:
        self._serial[key] += 1
        return key if self._serial[key] == 1 else f"{key}#{self._serial[key]}"

    def roll(
        self,
        dice: str,
        purpose: str,
        *modifiers: Adjustment,
        side: str | None = None,
        good: Literal["high", "low"] | None = None,
    ) -> Roll:
        """Modifiers are (amount, reason). `side` and `good` say whose luck it is, for the report."""
        parsed = parse(dice)
        wanted = Throw(self._unique(f"{purpose}@{self._subject}"), parsed.text, side=side, good=good)
        thrown, at_table = self._cup.throw(wanted, parsed)
        total = thrown.value + sum(amount for amount, _ in modifiers)
        # Who threw is said when it changes, and not for each die of a batch.
        by = "" if at_table == self._at_table else " thrown at the table" if at_table else " rolled by the aid"
        self._at_table = at_table
        return Roll(total, parsed.passes(total), working(thrown.working + by, thrown.value, modifiers))

    def read(self, chart: str, total: float, column: str | float | None = None, shift: int = 0) -> str:
        """A chart's cell. What is said afterwards is marked house if the chart is."""
        found = self._chart(chart)
        row, place = found.row_for(total), found.column_for(column, shift)
        self._cell = (chart, row, place)
        if chart in self._rules._charts:
            self._provenance = found.provenance
        return found.cells[row][place]

    def consult(
        self, chart: str, column: str | float | None, *modifiers: Adjustment, shift: int = 0, title: str = ""
    ) -> str:
        """Rolls on a chart and any that it leads to, announces the working, and makes the cell the outcome."""
        cell, working, self._outcomes = self._follow(chart, column, modifiers, shift)
        cell = self.decide(cell)
        self.announce(f"{title or f'Chart {chart}'}{working}: {cell}.")
        return cell

    def _follow(
        self, chart: str, column: str | float | None, modifiers: Sequence[Adjustment], shift: int
    ) -> tuple[str, str, list[str]]:
        """The last cell, the working, and every cell that the first chart can end in."""
        working, results = "", final_results(self._chart(chart), self._state.charts)
        for _ in range(limits.NESTING):
            found = self._chart(chart)
            column = column if len(found.columns) > 1 else None
            label = found.columns[found.column_for(column, shift)].label
            if column is not None:
                written = column if isinstance(column, str) else f"{column:.3g}" if column < 100 else f"{column:.0f}"
                asked = f"{written}{f' shifted {shift:+}' * bool(shift)} reads "
                working += f", {asked * (written != label or bool(shift))}column {label}"
            roll = self.roll(found.dice, f"chart {chart}", *modifiers)
            cell = self.read(chart, roll.total, column, shift)
            working += f": {roll}"
            if (onward := leads_to(cell)) is None:
                return cell, working, results
            chart, modifiers, shift, working = onward, (), 0, f"{working}, on to {onward}"
        raise Refusal(f"Chart {chart} still leads on after {limits.NESTING} rolls. Mend it, or roll again.")

    def decide(self, outcome: str, among: Sequence[str] | None = None) -> str:
        """Names the outcome. Act on what comes back: the referee may have overruled it."""
        pinned = self._pins.get(self._subject)
        if pinned is not None and pinned != outcome:
            pinned = choose(pinned, among or self._outcomes or [pinned], "The outcome")
        if pinned is not None and pinned != outcome:
            unit = self.unit(self._subject.partition("#")[0])
            about: list[Piece] = [unit, ": "] if unit else []
            # The ruling may be about something hidden, so players learn only that it is the referee's.
            self._provenance = "referee"
            self.confide(None, *about, f"Ruled {pinned}, though the dice give {outcome}.")
            outcome = pinned
        self._decisions[self._subject] = outcome
        if not self._subject:
            self._outcome = outcome
        return outcome

    def each(self, subjects: Iterable[S], rule: Callable[[S], object]) -> list[str | None]:
        """Runs a rule for each subject with dice of its own, and returns what each one decided.

        Unless the line has named an outcome, it takes the last of its outcomes that any subject got.
        """
        outer, provenance, decided = self._subject, self._provenance, []
        for subject in subjects:
            self._subject = self._subject_key(subject)
            rule(subject)
            decided.append(self._decisions.get(self._subject))
            self._provenance = provenance
        self._subject = outer
        if "" not in self._decisions:
            self._outcome = next((each for each in reversed(self._outcomes) if each in decided), None)
        return decided

    def _subject_key(self, subject: Unit | str | int) -> str:
        return self._unique(subject.id if isinstance(subject, Unit) else f"~{subject}")

    def report(self, **values: Any) -> None:
        """Numbers for scripts, given as `values` in the line's JSON."""
        self._values |= values

    def announce(self, *words: Piece, provenance: Provenance | None = None) -> None:
        """Says one sentence to everyone. Pass units and groups themselves, so hidden ones stay hidden."""
        self.confide(EVERYONE, *words, provenance=provenance)

    def confide(self, side: str | None, *words: Piece, provenance: Provenance | None = None) -> None:
        """Says one sentence to a side, or with None to the referee alone."""
        self._parts.append(Part(stored_words(self, words), side, provenance or self._provenance))

    def breach(self, reason: str, cite: str) -> None:
        """Refuses a line that breaks a rule of the game, unless the referee has forced it."""
        if not self._force:
            raise Refusal(f"{reason} ({cite}). Put force in front to allow it.")
        self.confide(None, f"{reason} ({cite}), but the referee allows it.")

    def set(self, fact: Fact[T], holder: Holder, value: T) -> None:
        """Values must be plain JSON. Never change a list or dict that `get` returned; set a new one."""
        inherited = isinstance(holder, Unit) and fact.name in self.type(holder).values
        if value == fact.default and not (inherited or fact.derive or fact.setting):
            # A default is not stored, so that a unit put back as it was is like its fellows again.
            self.unset(fact, holder)
        elif self._stored(holder).get(fact.name, self) != value:
            self._change(SetFact(holder_key(holder), fact.name, value))

    def unset(self, fact: Fact[Any], holder: Holder) -> None:
        """Goes back to the default, or to working a derived fact out."""
        if fact.name in self._stored(holder):
            self._change(ClearFact(holder_key(holder), fact.name))

    def set_status(self, unit: Unit, status: str) -> None:
        if self._now(unit).status != status:
            self._change(SetStatus(unit.id, status))

    def destroy(self, unit: Unit) -> None:
        self.set_status(unit, DESTROYED)

    def reveal(self, unit: Unit) -> None:
        """A made-up name moves to the public series: h2 would tell of an h1."""
        self.unset(HIDDEN, unit)
        stem, _, number = unit.name.rpartition(" ")
        if not unit.named and number.startswith("h"):
            self._change(PutUnit(replace(self._now(unit), name=self._free_name(unit.side, stem, False))))

    def regroup(self, unit: Unit, group: str | None) -> None:
        self._change(PutUnit(replace(self._now(unit), group=self._group_name(unit.side, group))))

    def _now(self, unit: Unit) -> Unit:
        return self._state.units[unit.id]

    def _group_name(self, side: str, name: str | None) -> str | None:
        if name is None:
            return None
        return next((group.name for group in self.groups(side) if bare(group.name) == bare(name)), name)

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
        limits.within(len(self._state.units) + count, limits.UNITS, "units in one game")
        values = self.type(type).values
        stored = {
            fact.name: value
            for fact, value in (facts or {}).items()
            if fact.derive or value != values.get(fact.name, fact.default)
        }
        group, added = self._group_name(side, group), []
        groups = self._groups
        for _ in range(count):
            self._serial["unit"] += 1
            own = name is not None and count == 1
            stem = name or self.type(type).label
            called = name if name and own else self._free_name(side, stem, bool(stored.get("hidden")))
            id = f"{self._n}.{self._serial['unit']}"
            added.append(Unit(id, called, side, type, own, group, facts=stored, batch=None if own else name))
            self._change(PutUnit(added[-1]))
            if self._names is not None:
                self._names.add((side, called))
        # Keeping the index saves a long roster from rebuilding it for every row.
        if groups is not None and group is not None:
            groups.setdefault(Group(side, group), []).extend(added)
        self._groups = groups
        return added

    def _free_name(self, side: str, stem: str, hidden: bool) -> str:
        if self._names is None:
            self._names = {(unit.side, unit.name) for unit in self._state.units.values()}
        # Hidden units have a series of their own: a gap in the public one would give them away.
        stem += " h" if hidden else " "
        series = f"name:{side}:{stem}"
        while True:
            self._serial[series] += 1
            if (side, name := f"{stem}{self._serial[series]}") not in self._names:
                return name

    def owe(self, roll: OwedRoll, title: str, of: Holder = None, **data: Any) -> None:
        """Puts a roll on the owed list for a side, a group, a unit or the game."""
        # The id leaves the entry out, so that a roll still finds its item after a correction.
        id = f"{roll.name}:{holder_key(of)}@{self.clock.tick}"
        while id in self._state.due:
            id += "+"
        cited = f"{title} ({roll.cite})" if roll.cite else title
        self._change(Owe(self._owed(id, "roll", roll.name, cited, of, data)))

    def settle(self, owed: Owed) -> None:
        """Takes an item off the owed list, for a command that does its work."""
        self._change(Settle(owed.id))

    def ask(self, question: Question, title: str, of: Holder = None, **data: Any) -> None:
        """Owes a choice. If the options are all alike, the first is taken and nobody is asked."""
        owed = self._owed(self._unique(f"question:{self._n}"), "question", question.name, title, of, data)
        options = distinct(question.options(self, owed))
        if len(options) == 1:
            question.run(self, owed, options[0])
        elif options:
            self._change(Owe(replace(owed, outcome=self._outcome)))
            words = ", ".join(option_words(options))
            self.confide(None, f"{title} Answer: {words}.", provenance="printed")

    def _owed(self, id: str, kind: str, rule: str, title: str, of: Holder, data: dict[str, Any]) -> Owed:
        if isinstance(of, Unit):
            return Owed(id, kind, rule, title, self.clock, self._n, of.side, unit_id=of.id, data=data)
        side, group = of if isinstance(of, Group) else (of, None)
        return Owed(id, kind, rule, title, self.clock, self._n, side, group, data=data)


def distinct(options: Options) -> list[Any]:
    """The options, with interchangeable units standing once."""
    first: dict[str, Any] = {}
    for option in options:
        first.setdefault(likeness(option) if isinstance(option, Unit) else option, option)
    return list(first.values())


def option_words(options: Sequence[str | Unit]) -> list[str]:
    """What to type for each of some distinct options: a unit's type where that is enough."""
    types = Counter(option.type for option in options if isinstance(option, Unit))
    return [
        option if isinstance(option, str) else option.type if types[option.type] == 1 else option.name
        for option in options
    ]
