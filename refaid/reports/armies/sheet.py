"""One side's live order of battle, to go inside a frame. Only the rows that are asked for are drawn."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType

from refaid.engine.position import Position
from refaid.engine.state import Group, Unit
from refaid.reports.armies.counter_rows import Abreast, Scenery, abreast_row, scenery_row, tally_row
from refaid.reports.armies.formation_rows import Heading, heading_row
from refaid.reports.armies.head import edges_of, head_rows
from refaid.reports.armies.layout import Layout, Line, holding, units_on
from refaid.reports.armies.muster import Branch, Tally
from refaid.reports.armies.pen import Pen
from refaid.reports.armies.unit_rows import MarksBeneath, marks_row, unit_row
from refaid.reports.pointing import Point
from refaid.reports.spans import Span, Spans
from refaid.reports.standings import standing_of

_NO_FOLDS: Mapping[Group, bool] = MappingProxyType({})
_MOST_SECOND_ROWS = 40


class ArmySheet:
    """`head` never scrolls, and `count` rows follow it. A sheet of one row has no head, so that it can scroll.

    `changed` and `selected` are kept in sight, and while `fresh` the changed are picked out. `folds` holds the
    formations that the referee has folded or opened, and wins.
    """

    def __init__(
        self,
        view: Position,
        side: str,
        cells: int,
        rows: int,
        *,
        changed: frozenset[str] = frozenset(),
        fresh: bool = False,
        folds: Mapping[Group, bool] = _NO_FOLDS,
        selected: Point | None = None,
    ) -> None:
        self._cells, self._changed = max(cells, 0), changed
        self._pen = pen = Pen(view, side, max(cells, 1), changed if fresh else frozenset(), selected)
        standing = standing_of(view, side)
        edges = edges_of(pen, standing)
        self.title, self.state, self.foot = edges.title, edges.state, edges.foot

        above = head_rows(pen, standing, edges)
        # A ruleset's rows stay put only while they leave most of the room to the units.
        fixed = len(above) if 3 * len(above) <= rows else 1
        if rows <= 1:
            fixed = 0
        self.head: list[Spans] = above[:fixed]
        self._above = above[fixed:]
        self._lines = Layout(pen, folds).lines(rows - len(above), changed, selected)
        self.count = len(self._above) + len(self._lines)

    def row(self, at: int) -> Spans:
        """Blank beyond the last."""
        if not 0 <= at < self.count or not self._cells:
            return [Span(" " * self._cells)]
        if at < len(self._above):
            return self._above[at]
        line = self._lines[at - len(self._above)]
        if isinstance(line, Unit):
            return unit_row(self._pen, line, with_marks=not self.is_second_row(at + 1))
        if isinstance(line, MarksBeneath):
            return marks_row(self._pen, line.unit)
        if isinstance(line, Heading):
            return heading_row(self._pen, line)
        if isinstance(line, Tally):
            return tally_row(self._pen, line)
        if isinstance(line, Abreast):
            return abreast_row(self._pen, line)
        if isinstance(line, Scenery):
            return scenery_row(self._pen, line)
        return [Span(" " * self._cells)]

    def _line(self, at: int) -> Line:
        return self._lines[at - len(self._above)] if len(self._above) <= at < self.count else None

    def is_second_row(self, at: int) -> bool:
        return isinstance(self._line(at), MarksBeneath)

    def heading_over(self, at: int) -> int | None:
        """The row of the formation that this row is directly beneath."""
        line = self._line(at)
        if isinstance(line, Heading):
            return self._headings.get(line.branch.parent)
        units = [line.unit] if isinstance(line, MarksBeneath) else units_on(line)
        if isinstance(line, Tally) and line.whole:
            units = line.whole
        return self._headings.get(self._pen.muster.branch_of(units[0])) if units else None

    @cached_property
    def _headings(self) -> dict[Branch | None, int]:
        return {line.branch: at for at, line in enumerate(self._lines, len(self._above)) if isinstance(line, Heading)}

    def place_of(self, point: Point) -> int | None:
        """The row that shows a unit or a formation, or the folded heading that it is beneath."""
        if point.unit:
            return self._first_row_with(frozenset([point.unit]))
        if point.group is None or point.group.side != self._pen.side:
            return None
        return self._nearest_heading(self._pen.muster.by_name.get(point.group.name))

    def _nearest_heading(self, branch: Branch | None) -> int | None:
        while branch and branch not in self._headings:
            branch = branch.parent
        return self._headings.get(branch)

    @cached_property
    def first_changed(self) -> int | None:
        """None in a sheet of one row, where the losses say more than any one unit."""
        return self._first_row_with(self._changed) if self.head else None

    def _first_row_with(self, ids: frozenset[str]) -> int | None:
        branches = holding(self._pen, ids)
        commanded = {branch for id, branch in self._pen.muster.in_headings.items() if id in ids}
        if not branches and not commanded:
            return None
        for at, line in enumerate(self._lines, len(self._above)):
            if isinstance(line, Unit):
                found = line.id in ids
            elif isinstance(line, Heading):
                found = line.branch in commanded or (line.folded and line.branch in branches)
            else:
                found = any(unit.id in ids for unit in units_on(line))
            if found:
                return at
        return None


def rows_wanted(view: Position, side: str, cells: int = 36) -> int:
    """The head and everything unfolded, with no blank rows."""
    pen = Pen(view, side, max(cells, 1))
    standing, layout = standing_of(view, side), Layout(pen, _NO_FOLDS)
    head = head_rows(pen, standing, edges_of(pen, standing))
    return len(head) + layout.height() + len(layout.wanting_second_rows(_MOST_SECOND_ROWS))


def cells_wanted(view: Position, side: str) -> int:
    """It does not change with losses or markers."""
    return Pen(view, side, 1).cells_wanted


def cuts_names(view: Position, side: str, cells: int) -> bool:
    pen = Pen(view, side, cells)
    return pen.name_column < pen.muster.widest_name
