"""Changes the past, and runs everything since again on its recorded dice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from refaid.engine.adjudication import adjudicate
from refaid.engine.changes import SetFact, apply
from refaid.engine.draft import PickHints
from refaid.engine.entries import Amendment, Call, Corrected, Entry, Part, Proposed, Revision, Throw
from refaid.engine.facts import WINNER
from refaid.engine.history import History
from refaid.engine.position import Position
from refaid.engine.rulebook import Rulebook
from refaid.engine.state import State, holder_key
from refaid.engine.waiting import listed_due
from refaid.engine.wording import text_of, when
from refaid.refusal import Breach, Refusal
from refaid.words import shorten

# Refuses a call that names something, such as a step, which the position's rules do not have.
WordCheck = Callable[[Call, Position], None]


class Replay(NamedTuple):
    """`proposal` is what the referee should be asked first, if later rulings would change."""

    record: Corrected
    proposal: Proposed | None


def struck(entry: Entry, text: str, reason: str) -> Entry:
    """An entry that no longer counts. It keeps its call and dice in case it comes to make sense again."""
    was = entry.was if entry.struck else (*entry.was, text)
    parts = (Part((reason,)),)
    return Entry(
        entry.n, entry.line, entry.clock, entry.call, parts, dice=entry.dice, was=was, struck=True, sent=entry.sent
    )


def rekeyed(key: str, stand_ins: Mapping[str, str]) -> str:
    """A key of dice or of a decision, with its unit swapped for the one now in that place."""
    purpose, at, subject = key.rpartition("@")
    unit, mark, repeat = subject.partition("#")
    return f"{purpose}{at}{stand_ins.get(unit, unit)}{mark}{repeat}"


def moved(dice: Sequence[Throw], stand_ins: Mapping[str, str]) -> list[Throw]:
    return [replace(each, key=rekeyed(each.key, stand_ins)) for each in dice]


def named_outright(entries: Sequence[Entry]) -> set[str]:
    """The units that these lines named one by one, which a correction should leave for them."""
    named: set[str] = set()
    for entry in entries:
        if entry.call and entry.picks:
            named.update(_units_named_in(entry.call.args))
    return named


def _units_named_in(argument: object) -> Iterator[str]:
    if isinstance(argument, dict):
        if isinstance(argument.get("unit"), str):
            yield argument["unit"]
        yield from _units_named_in(list(argument.values()))
    elif isinstance(argument, list):
        for part in argument:
            yield from _units_named_in(part)


class _Replayer:
    """`old` is the position as the game was played, and `new` as it is being corrected."""

    def __init__(self, rulebook: Rulebook, state: State, stand: bool, named: set[str], check: WordCheck | None) -> None:
        self.rulebook, self.stand, self.named, self.check = rulebook, stand, named, check
        self.old, self.new = state.copy(), state.copy()
        self.differences: list[str] = []
        # `kill inf` may now fall on another identical counter; its later dice go with the role.
        self.stand_ins: dict[str, str] = {}

    def run(self, entry: Entry, state: State, pins: Mapping[str, str] | None, swap: bool) -> Entry | Refusal:
        if entry.call is None:
            return entry
        stand_ins = self.stand_ins if swap else {}
        pinned = {rekeyed(key, stand_ins): outcome for key, outcome in (pins or {}).items()}
        try:
            # It may have been typed under other rules.
            if self.check and (entry.struck or state.arrangement != self.old.arrangement):
                self.check(entry.call, Position(self.rulebook, state))
            again = adjudicate(
                self.rulebook,
                state,
                entry.n,
                entry.line,
                entry.call,
                recorded=moved(entry.dice, stand_ins),
                pins=pinned,
                hints=PickHints([stand_ins.get(id, id) for id in entry.picks], self.named),
            )
        except Refusal as refusal:
            return refusal
        return replace(again, was=entry.was, sent=entry.sent)

    def again(self, entry: Entry) -> Entry:
        result = self.run(entry, self.new, entry.pins, swap=True)
        if isinstance(result, Entry) and self._follow(entry, result):
            result = self.run(entry, self.new, entry.pins, swap=True)
        if entry.struck:
            if isinstance(result, Refusal) or self.stand:
                return entry
            self._note(entry, f"'{shorten(entry.line)}' counts again: {self._text(result)}")
            return result
        if isinstance(result, Entry) and self._same_ruling(entry, result, self.stand_ins):
            return result
        # A rule mended since then must not rewrite the ruling: only the correction may.
        unedited = self.run(entry, self.old, entry.pins, swap=False)
        mended = isinstance(unedited, Refusal) or not self._same_ruling(entry, unedited, {})
        if mended or (self.stand and entry.decisions):
            pinned = self.run(entry, self.new, (entry.chain or {}) | (entry.decisions or {}), swap=True)
            return pinned if isinstance(pinned, Entry) and not pinned.waiting else replace(entry, kept=True)
        before = self._text(entry, self.old)
        if isinstance(result, Refusal):
            cause = result.cause if isinstance(result, Breach) else str(result)
            self._note(entry, f"'{shorten(entry.line)}' no longer makes sense, so it is struck out. {cause}")
            return struck(entry, before, f"Struck out by a correction. {cause}")
        self._note(entry, self._change(entry, result))
        return replace(result, was=(*entry.was, before))

    def _follow(self, entry: Entry, result: Entry) -> bool:
        """Notes which counters now play the parts of those picked before; true if dice must follow."""
        swapped = False
        for old, new in zip(entry.picks, result.picks, strict=False):
            present = self.stand_ins.get(old, old)
            if present != new:
                holder = next((each for each, now in self.stand_ins.items() if now == new), new)
                self.stand_ins[old], self.stand_ins[holder] = new, present
                swapped = True
        return swapped and bool(entry.dice or entry.pins)

    @staticmethod
    def _same_ruling(entry: Entry, result: Entry, stand_ins: Mapping[str, str]) -> bool:
        decided = {rekeyed(key, stand_ins): outcome for key, outcome in (entry.decisions or {}).items()}
        return decided == (result.decisions or {}) and entry.waiting == result.waiting

    def _change(self, entry: Entry, result: Entry) -> str:
        if result.waiting:
            return f"'{shorten(entry.line)}' was {entry.outcome or 'settled'}, and now needs more dice."
        change = f"Was: {self._text(entry, self.old)} Now: {self._text(result)}"
        if result.outcome and result.outcome != entry.outcome:
            return f"{entry.outcome}, now {result.outcome.upper()}. {change}"
        return change

    def changed_winner(self) -> tuple[str | None, str | None] | None:
        was, now = (Position(self.rulebook, state).get(WINNER) for state in (self.old, self.new))
        return None if was == now else (was, now)

    def _text(self, entry: Entry, state: State | None = None) -> str:
        return text_of(entry, Position(self.rulebook, state or self.new))

    def _note(self, entry: Entry, words: str) -> None:
        self.differences.append(f"Entry {entry.n}, {when(entry.clock, Position(self.rulebook, self.new))}: {words}")


def replay(
    rulebook: Rulebook, history: History, amendment: Amendment, stand: bool = False, check: WordCheck | None = None
) -> Replay:
    """With `stand` the facts are corrected and every later ruling keeps its outcome."""
    edit = amendment.entry
    place = history.place_of(edit.n if amendment.before is None else amendment.before) or 0
    replayer = _Replayer(rulebook, history.state_before(place), stand, named_outright(history.entries[place:]), check)
    apply(replayer.new, edit.changes)
    revisions = [Revision(history.entries[place] if amendment.before is None else None, edit)]
    if amendment.before is None:
        apply(replayer.old, history.entries[place].changes)
        place += 1
    changed, own = [edit], {edit.n}
    for entry in history.entries[place:]:
        noted = len(replayer.differences)
        result = entry if entry.call is None or entry.kept else replayer.again(entry)
        if len(replayer.differences) > noted:
            revisions.append(Revision(entry, result))
        if entry.follows in own and not entry.dice and result.struck:
            # An answer goes with the roll that asked for it. That alone is no reason to stop and ask the referee.
            own.add(entry.n)
            del replayer.differences[noted:]
        if result != entry:
            changed.append(result)
        apply(replayer.old, entry.changes)
        apply(replayer.new, result.changes)

    note = _note_of(amendment, replayer, n=max(history.next_number, edit.n + 1))
    proposal = None
    if replayer.differences:
        proposal = Proposed(amendment, tuple(replayer.differences), tuple(revisions), replayer.changed_winner())
    return Replay(Corrected(note, tuple(changed), amendment.before), proposal)


def _note_of(amendment: Amendment, replayer: _Replayer, n: int) -> Entry:
    """The correction's own entry, which says what it came to."""
    new = Position(replayer.rulebook, replayer.new)
    changes = []
    if winners := replayer.changed_winner():
        winner_was, winner = winners
        replayer.differences.append(f"The winner: {winner_was or 'none yet'}, now {(winner or 'none yet').upper()}.")
        if replayer.stand:
            changes.append(SetFact(holder_key(None), WINNER.name, winner_was))

    sentences = [amendment.summary]
    if replayer.stand:
        sentences.append("The rulings since then stand.")
    else:
        sentences += replayer.differences
    raised = [owed.title.rstrip(".") for owed in listed_due(new) if owed.id not in replayer.old.due]
    if raised:
        sentences.append(f"Now owed: {'; '.join(raised)}.")
    # The note is marked as the referee's, and so may be the entry that it ends by quoting.
    parts = (Part((" ".join(sentences).removesuffix(" [referee]"),), provenance="referee"),)
    return Entry(n, amendment.line, replayer.new.clock, parts=parts, changes=tuple(changes), corrects=amendment.entry.n)
