"""Which rows a side has in the room that there is: spaced out, close, folded, and at last two abreast."""

from collections.abc import Iterable, Mapping
from itertools import islice

from refaid.engine.state import Group, Unit
from refaid.reports.armies.counter_rows import Abreast, Scenery, abreast, broken_up, scenery_lines
from refaid.reports.armies.formation_rows import Heading, folded_pips
from refaid.reports.armies.muster import Branch, Tally
from refaid.reports.armies.pen import MOST_COUNTER_PIPS, Pen
from refaid.reports.armies.unit_rows import MarksBeneath, wants_second_row
from refaid.reports.pointing import Point

# None is a blank row.
Line = Heading | Unit | MarksBeneath | Tally | Abreast | Scenery | None
_MOST_TO_TRY = 24
_ROOMY = 12  # rows


class Layout:
    def __init__(self, pen: Pen, folds: Mapping[Group, bool]) -> None:
        self._pen, self._folds = pen, folds
        self._formations = pen.muster.formations
        self._own = {branch: self._own_lines(branch) for branch in (*self._formations, pen.muster.loose)}
        self._folded = {branch for branch in self._formations if branch.group and folds.get(branch.group)}

    def _own_lines(self, branch: Branch) -> list[Line]:
        pen = self._pen
        if not branch.has_tallies:
            return list(branch.rows)
        sure_to_fit = 0 if branch.touched else min(MOST_COUNTER_PIPS, pen.cells - pen.label_column - 1)
        lines: list[Line] = []
        for row in branch.rows:
            if isinstance(row, Tally) and len(row.units) > sure_to_fit:
                lines.extend(broken_up(pen, row))
            else:
                lines.append(row)
        if branch.scenery:
            lines.extend(scenery_lines(pen, branch.scenery))
        return lines

    def height(self) -> int:
        height = len(self._own[self._pen.muster.loose])
        for branch in self._in_sight():
            height += 1 if branch in self._folded else 1 + len(self._own[branch])
        return height

    def _in_sight(self) -> list[Branch]:
        in_sight = []
        shut = set(self._folded)
        for branch in self._formations:
            if branch.parent in shut:
                shut.add(branch)
            else:
                in_sight.append(branch)
        return in_sight

    def lines(self, rows: int, changed: frozenset[str], selected: Point | None) -> list[Line]:
        """There may still be more than `rows`."""
        excess = self.height() - rows
        if excess > 0:
            excess = self._fold(excess, changed, selected)
        lines: list[Line] = []
        for branch in self._in_sight():
            assert branch.group
            lines.append(Heading(branch, branch.group, branch in self._folded))
            if branch not in self._folded:
                lines.extend(self._own[branch])
        loose = self._own[self._pen.muster.loose]
        if excess < 0:
            wanting = self.wanting_second_rows(-excess, changed)
            lines, loose = _with_second_rows(lines, wanting), _with_second_rows(loose, wanting)
            excess += len(wanting)
        if excess <= -2 and rows >= _ROOMY:
            gap: list[Line] = [None] if lines and loose else []
            return [None, *lines, *gap, *loose] if lines or loose else []
        lines.extend(loose)
        # Pairing cannot do more than halve them, and a list that scrolls anyway reads better unpaired.
        if 0 < excess <= rows:
            lines = self._paired(lines, rows, keep_remarks=True)
            lines = self._paired(lines, rows, keep_remarks=False)
            lines = self._paired(lines, rows, keep_remarks=False, keep_statuses=False)
        return lines

    def wanting_second_rows(self, most: int, changed: frozenset[str] = frozenset()) -> set[str]:
        """The ids of units in sight whose marks do not fit beside them. What has just changed comes first."""
        muster = self._pen.muster
        opened = {muster.loose, *self._in_sight()} - self._folded
        marked = sorted(muster.marked, key=lambda unit: unit.id not in changed)
        wanting = (unit for unit in marked if muster.branch_of(unit) in opened and wants_second_row(self._pen, unit))
        return {unit.id for unit in islice(wanting, most)}

    def _fold(self, excess: int, changed: frozenset[str], selected: Point | None) -> int:
        """Folds the untouched, from the bottom up, then those that lose nothing by it. Gives the excess left."""
        wanted = self._wanted_open(changed, selected)
        candidates = [branch for branch in reversed(self._in_sight()) if branch.group not in self._folds]
        # A division that the referee has opened keeps its brigades open longest.
        candidates.sort(key=lambda branch: branch.parent is not None and branch.parent.group in self._folds)
        rest = []
        for branch in candidates:
            if excess <= 0:
                break
            # Selecting one of its pips must not make the rows jump.
            if branch.touched or (branch in wanted and not self._loses_nothing(branch)):
                rest.append(branch)
            else:
                excess -= self._rows_beneath(branch)
                self._folded.add(branch)
        # Trying each is slow, and is no use in an army that must scroll in any case.
        if len(candidates) <= _MOST_TO_TRY:
            for branch in rest:
                if excess > 0 and self._loses_nothing(branch):
                    excess -= self._rows_beneath(branch)
                    self._folded.add(branch)
        # The last to fold may have made room for some that folded before it.
        for branch in reversed(candidates):
            if excess >= 0:
                break
            is_shut = branch in self._folded and branch.parent not in self._folded
            if is_shut and self._rows_beneath(branch) <= -excess:
                excess += self._rows_beneath(branch)
                self._folded.remove(branch)
        return excess

    def _rows_beneath(self, branch: Branch) -> int:
        """While the formations beneath it are folded."""
        return len(self._own[branch]) + len(branch.children)

    def _loses_nothing(self, branch: Branch) -> bool:
        """Whether its heading, folded, still shows each of its units."""
        return bool(branch.group and folded_pips(self._pen, branch, branch.group))

    def _wanted_open(self, changed: frozenset[str], selected: Point | None) -> set[Branch]:
        """Those that hold a change, the selection, or a formation that the referee has opened."""
        ids = [*changed, selected.unit] if selected and selected.unit else changed
        wanted = holding(self._pen, ids)
        groups = [group for group, folded in self._folds.items() if not folded]
        if selected and selected.group:
            groups.append(selected.group)
        for group in groups:
            if group.side == self._pen.side and (branch := self._pen.muster.by_name.get(group.name)):
                _add_with_parents(wanted, branch.parent)
        return wanted

    def _paired(self, lines: list[Line], rows: int, keep_remarks: bool, keep_statuses: bool = True) -> list[Line]:
        """Puts as few as will do two abreast, from the bottom up."""
        lines = list(lines)
        at = len(lines) - 2
        while at >= 0 and len(lines) > rows:
            left, right = lines[at : at + 2]
            pair = None
            if isinstance(left, Tally) and isinstance(right, Tally):
                left, right = (tally._replace(names_statuses=keep_statuses) for tally in (left, right))
                pair = abreast(self._pen, left, right, keep_remarks)
            if pair:
                lines[at : at + 2] = [pair]
            at -= 1
        return lines


def _with_second_rows(lines: list[Line], ids: set[str]) -> list[Line]:
    longer: list[Line] = []
    for line in lines:
        longer.append(line)
        if isinstance(line, Unit) and line.id in ids:
            longer.append(MarksBeneath(line))
    return longer


def holding(pen: Pen, ids: Iterable[str]) -> set[Branch]:
    """The formations with any of these units beneath them."""
    branches: set[Branch] = set()
    for id in ids:
        unit = pen.view.unit(id)
        if id in pen.muster.in_headings:
            _add_with_parents(branches, pen.muster.in_headings[id].parent)
        elif unit and unit.side == pen.side:
            _add_with_parents(branches, pen.muster.branch_of(unit))
    return branches


def _add_with_parents(branches: set[Branch], branch: Branch | None) -> None:
    while branch and branch not in branches:
        branches.add(branch)
        branch = branch.parent


def units_on(line: Line) -> list[Unit]:
    """Those that a line shows, apart from any in a folded formation."""
    if isinstance(line, Unit):
        return [line]
    if isinstance(line, Tally):
        return line.units
    if isinstance(line, Abreast):
        return line.left.units + line.right.units
    if isinstance(line, Scenery):
        return [unit for kind in line.kinds for unit in kind.units]
    return []
