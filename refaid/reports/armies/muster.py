"""A side's units sorted into formations and rows. Nothing here depends on the room, so it is kept with the state."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from rich.cells import cell_len

from refaid.engine.facts import CASUALTIES, STRENGTH
from refaid.engine.formations import OrderOfBattle, order_of_battle
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, DESTROYED, Group, Unit
from refaid.reports.armies.notes import marking_facts, marks_of
from refaid.words import clean

DEEPEST_INDENT = 6


class Tally(NamedTuple):
    """Nameless counters that share a row. Where the row is a bar, `whole` is all that it sums up."""

    label: str
    indent: int
    units: list[Unit]
    whole: list[Unit] | None = None
    names_statuses: bool = True  # if not, its pips alone show them


@dataclass(eq=False, slots=True)
class Branch:
    """A formation, or with no `group` the units outside any. Its figures include the formations beneath it."""

    group: Group | None
    parent: "Branch | None" = None
    depth: int = 0
    children: list["Branch"] = field(default_factory=list)
    rows: list[Unit | Tally] = field(default_factory=list)
    scenery: list[Tally] = field(default_factory=list)
    size: int = 0
    total: int = 0  # those that count
    lost: int = 0
    with_strength: int = 0  # of those that count
    strength: int = 0  # theirs, at its fullest
    strength_lost: int = 0
    touched: bool = False
    has_tallies: bool = False  # among its own rows or scenery

    @property
    def mostly_has_strengths(self) -> bool:
        return 2 * self.with_strength > self.total

    @property
    def losses(self) -> tuple[int, int]:
        """What is lost, and of how much: strength if its units have strengths, and otherwise units."""
        return (self.strength_lost, self.strength) if self.mostly_has_strengths else (self.lost, self.total)

    def add(self, other: "Branch") -> None:
        self.size += other.size
        self.total += other.total
        self.lost += other.lost
        self.with_strength += other.with_strength
        self.strength += other.strength
        self.strength_lost += other.strength_lost
        self.touched |= other.touched

    @property
    def indent(self) -> int:
        return min(self.depth, DEEPEST_INDENT)

    @property
    def units_indent(self) -> int:
        return self.indent + 2 if self.group else 0


class Muster:
    """Get it from `muster_of`. It must keep no position, since it outlasts them until its side changes."""

    def __init__(self, view: Position, side: str) -> None:
        types = view.rulebook.types
        self._marking = marking_facts(view.rulebook, "unit")
        self._type_strengths = {name: kind.values.get(STRENGTH.name) for name, kind in types.items()}
        self._scenery_types = {name for name, kind in types.items() if kind.counts is False}
        self._uncounted_types = {
            name
            for name, kind in types.items()
            if kind.counts is not True and not view.counts(Unit("", "", side, name))
        }

        self.marked: list[Unit] = []  # those with rows of their own that may have marks
        self.full_strengths: set[int] = set()
        self._names: dict[int, list[str]] = {}  # by their indents
        self.widest_label = 0
        self.longest_tally = 0

        self.formations = _branches(view, side)
        self.loose = Branch(None)
        self.by_name = {branch.group.name: branch for branch in self.formations if branch.group}
        self._commands = {
            formation.commander: self.by_name[formation.name]
            for formation in view.state.formations.values()
            if formation.commander and formation.side == side and formation.name in self.by_name
        }
        self.in_headings: dict[str, Branch] = {}  # the commanders who have no rows, by their ids
        members: dict[str | None, list[Unit]] = {None: []}
        for unit in view.state.units_of(side):
            members.setdefault(unit.group, []).append(unit)
        for name, branch in self.by_name.items():
            if name in members:
                self._fill(view, branch, members[name])
        self._fill(view, self.loose, members[None])

        self.widest_name = max((indent + _widest(names) for indent, names in self._names.items() if names), default=0)
        self.army = Branch(None)  # only its figures
        for branch in (*reversed(self.formations), self.loose):
            (branch.parent or self.army).add(branch)

    @cached_property
    def unit_names(self) -> list[str]:
        """Sorted, as are `formation_names`."""
        return sorted(clean(name) for names in self._names.values() for name in names)

    @cached_property
    def formation_names(self) -> list[str]:
        return sorted(map(clean, self.by_name))

    def branch_of(self, unit: Unit) -> Branch:
        return self.loose if unit.group is None else self.by_name[unit.group]

    def _fill(self, view: Position, branch: Branch, units: list[Unit]) -> None:
        tallies: dict[tuple[str, str | None], Tally] = {}
        names = self._names.setdefault(branch.units_indent, [])
        branch.size = len(units)
        for unit in units:
            facts = unit.facts
            counts = unit.type not in self._uncounted_types
            branch.total += counts
            marked = unit.status != ACTIVE or not self._marking.isdisjoint(facts)
            if marked:
                branch.touched = True
                branch.lost += counts and unit.status == DESTROYED
            strength: Any = facts.get(STRENGTH.name, self._type_strengths.get(unit.type))
            # A ruleset may have a fact of its own by that name, which is no number.
            has_strength = isinstance(strength, int)
            if has_strength:
                self._note_strength(branch, unit, strength, counts)
            elif unit.id in self._commands and _only_commands(view, unit, counts):
                self.in_headings[unit.id] = self._commands[unit.id]
                branch.size -= 1
                continue
            if unit.named or has_strength:
                branch.rows.append(unit)
                names.append(unit.name)
                if marked:
                    self.marked.append(unit)
            elif tally := tallies.get((unit.type, unit.batch)):
                tally.units.append(unit)
            else:
                tallies[unit.type, unit.batch] = self._new_tally(view, branch, unit)
        branch.has_tallies = bool(tallies)
        for row in branch.rows if tallies else ():
            if isinstance(row, Tally):
                self.widest_label = max(self.widest_label, row.indent + cell_len(row.label))
                self.longest_tally = max(self.longest_tally, len(row.units))

    def _note_strength(self, branch: Branch, unit: Unit, strength: int, counts: bool) -> None:
        fallen = fallen_of(unit)
        self.full_strengths.add(strength + fallen)
        if fallen:
            branch.touched = True
        if counts:
            branch.with_strength += 1
            branch.strength += strength + fallen
            branch.strength_lost += strength + fallen if unit.status == DESTROYED else fallen

    def _new_tally(self, view: Position, branch: Branch, first: Unit) -> Tally:
        tally = Tally(clean(first.batch or view.type(first).label), branch.units_indent, [first])
        if first.type in self._scenery_types:
            branch.scenery.append(tally)
        else:
            branch.rows.append(tally)
        return tally


def _only_commands(view: Position, commander: Unit, counts: bool) -> bool:
    """Whether a heading can say all there is to say. One that counts within a formation fights in it too."""
    fights = counts and commander.group is not None
    return commander.named and not fights and not marks_of(view, commander)


def _widest(names: list[str]) -> int:
    return max(map(len if "".join(names).isascii() else cell_len, names))


def fallen_of(unit: Unit) -> int:
    fallen = unit.facts.get(CASUALTIES.name)
    return fallen if isinstance(fallen, int) else 0


def muster_of(view: Position, side: str) -> Muster:
    return view.state.cached_for(side, "muster", lambda: Muster(view, side))


def _branches(view: Position, side: str) -> list[Branch]:
    branches: list[Branch] = []
    for group, parents_place in _outline(order_of_battle(view.state), side):
        if parents_place is None:
            branches.append(Branch(group))
        else:
            parent = branches[parents_place]
            branches.append(Branch(group, parent, parent.depth + 1))
            parent.children.append(branches[-1])
    return branches


@lru_cache(maxsize=12)
def _outline(order: OrderOfBattle, side: str) -> list[tuple[Group, int | None]]:
    """Each formation with its parent's place: straight after it, and otherwise in the order of their first units.

    It is kept, since an order of battle outlasts losses and markers.
    """
    groups = [group for group in order.formations if group.side == side]
    children: dict[Group | None, list[Group]] = {group: [] for group in (None, *groups)}
    placed = set()
    for group in groups:
        # Climbing from each in turn puts a division where its first brigade is.
        while group not in placed:
            placed.add(group)
            parent = order.parent(group)
            if parent is None or parent not in children:
                children[None].append(group)
                break
            children[parent].append(group)
            group = parent

    outline: list[tuple[Group, int | None]] = []
    waiting: list[tuple[Group, int | None]] = [(top, None) for top in reversed(children[None])]
    while waiting:
        group, parents_place = waiting.pop()
        waiting += [(child, len(outline)) for child in reversed(children[group])]
        outline.append((group, parents_place))
    return outline


def units_of(branch: Branch) -> list[Unit]:
    """All beneath it, in the order of their rows."""
    units: list[Unit] = []
    waiting = [branch]
    while waiting:
        each = waiting.pop()
        for row in (*each.rows, *each.scenery):
            units.extend(row.units if isinstance(row, Tally) else [row])
        waiting.extend(reversed(each.children))
    return units
