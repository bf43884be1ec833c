"""The entries of a game as they stand after every undo, redo and correction."""

from typing import NamedTuple

from refaid.engine.changes import apply
from refaid.engine.entries import Corrected, Entry, Played, Proposed, Record, Redone, Undone
from refaid.engine.state import State

# A state is kept every so many entries, so that undo never folds the whole game again.
STRIDE = 256
WORK_OF_UNDOING = 30  # an entry, against 1 for passing over it in a search


_ENTRY_MAKERS = (Played, Corrected)  # named once, since a union is built anew for each of a long game's lines


class _Done(NamedTuple):
    record: Played | Corrected
    replaced: tuple[Entry, ...]


class History:
    def __init__(self, opening: Entry) -> None:
        self.entries = [opening]
        self.next_number = opening.n + 1
        self.proposal: Proposed | None = None
        self.throws = 0  # records that threw dice, undone or not: it seeds the next throw
        self.work = 0  # entries searched or gone back over, which a file from a stranger could make endless
        self._numbers = {opening.n}
        self._done: list[list[_Done]] = []
        self._undone: list[list[Played | Corrected]] = []
        self._kept = [State(opening.clock)]
        self._latest = (0, self._kept[0])

    @property
    def state(self) -> State:
        self._latest = (len(self.entries), self.state_before(len(self.entries)))
        return self._latest[1]

    def state_before(self, place: int) -> State:
        start, state = self._nearest_known(place)
        if start < place:
            state = state.copy()
        for at in range(start, place):
            apply(state, self.entries[at].changes)
            if at + 1 == len(self._kept) * STRIDE:
                self._kept.append(state.copy())
        return state

    def _nearest_known(self, place: int) -> tuple[int, State]:
        """The last place, up to this one, whose state is to hand."""
        kept = min(place // STRIDE, len(self._kept) - 1)
        latest_place, _ = self._latest
        if kept * STRIDE <= latest_place <= place:
            return self._latest
        return kept * STRIDE, self._kept[kept]

    def place_of(self, n: int) -> int | None:
        return self._places_of({n}).get(n)

    def _places_of(self, numbers: set[int]) -> dict[int, int]:
        """Searched from the end, since most corrections are to recent entries."""
        wanted = numbers & self._numbers
        places: dict[int, int] = {}
        place = len(self.entries)
        while place and len(places) < len(wanted):
            place -= 1
            if self.entries[place].n in wanted:
                places.setdefault(self.entries[place].n, place)
        self.work += len(numbers) + len(self.entries) - place
        return places

    def to_undo(self) -> Entry | None:
        return _head(self._done[-1][0].record) if self._done else None

    def to_redo(self) -> list[Entry]:
        return [_head(record) for record in self._undone[-1]] if self._undone else []

    def take(self, record: Record) -> None:
        """Raises LookupError for a record that does not fit those before it."""
        if isinstance(record, Played) and record.entry.n != self.next_number:
            raise LookupError
        # Any record ends a correction's wait, and a Cancelled one does nothing else.
        self.proposal = None
        if isinstance(record, _ENTRY_MAKERS):
            self._undone.clear()
            self._do(record)
            self.next_number = max(self.next_number, _head(record).n + 1)
            if isinstance(record, Corrected) or record.entry.dice:
                self.throws += 1
        elif isinstance(record, Proposed):
            self.proposal = record
            self.throws += 1
        elif isinstance(record, Undone):
            step = self._done.pop()
            for done in reversed(step):
                self._take_back(done)
            self._undone.append([done.record for done in step])
        elif isinstance(record, Redone):
            for again in self._undone.pop():
                self._do(again)

    def _do(self, record: Played | Corrected) -> None:
        replaced: tuple[Entry, ...] = ()
        if isinstance(record, Corrected):
            places = self._places_of({entry.n for entry in record.entries})
            replaced = tuple(self.entries[places[entry.n]] for entry in record.entries if entry.n in places)
            self._put(record.entries, record.before)
        entry, done = _head(record), _Done(record, replaced)
        self.entries.append(entry)
        self._numbers.add(entry.n)
        # An answer is undone with its question, unless another line came between them.
        if entry.follows is not None and self._last_step_made(entry.follows):
            self._done[-1].append(done)
        else:
            self._done.append([done])

    def _last_step_made(self, n: int) -> bool:
        step = self._done[-1] if self._done else []
        self.work += len(step)
        return any(_made(each, n) for each in step)

    def _take_back(self, done: _Done) -> None:
        self.work += WORK_OF_UNDOING
        self._numbers.discard(self.entries.pop().n)
        self._forget_from(len(self.entries))
        if isinstance(done.record, Corrected):
            self._put(done.replaced, None)
            for n in {entry.n for entry in done.record.entries} - {entry.n for entry in done.replaced}:
                place = self.place_of(n) or 0
                del self.entries[place]
                self._numbers.discard(n)
                self._forget_from(place)

    def _put(self, entries: tuple[Entry, ...], before: int | None) -> None:
        places = self._places_of({entry.n for entry in entries} | ({before} if before is not None else set()))
        self.work += WORK_OF_UNDOING * len(entries)
        # A new entry goes in last, since it moves the others.
        for entry in sorted(entries, key=lambda each: each.n not in places):
            if entry.n in places:
                place = places[entry.n]
                self.entries[place] = entry
            elif before is None:
                raise LookupError
            else:
                place = places[before]
                self.entries.insert(place, entry)
                self._numbers.add(entry.n)
            self._forget_from(place)

    def _forget_from(self, place: int) -> None:
        del self._kept[place // STRIDE + 1 :]
        if self._latest[0] > place:
            self._latest = (0, self._kept[0])


def _head(record: Played | Corrected) -> Entry:
    return record.entry if isinstance(record, Played) else record.note


def _made(done: _Done, n: int) -> bool:
    """A correction makes its first entry; the rest it only runs again."""
    return n == (done.record.entry if isinstance(done.record, Played) else done.record.entries[0]).n
