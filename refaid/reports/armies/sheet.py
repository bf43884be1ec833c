"""One side's live order of battle, to go inside a frame. Only the rows that are asked for are drawn."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType

from refaid.engine.position import Position
from refaid.engine.state import Group, Unit
from refaid.reports.armies.counter_rows import Abreast, Scenery, abreast_row, scenery_row, tally_row
from refaid.reports.armies.formation_rows import Heading, heading_row
from refaid.reports.armies.head import losses_row, ruleset_rows, state_of, title_of
from refaid.reports.armies.layout import Layout, holding, units_on
from refaid.reports.armies.muster import Tally
from refaid.reports.armies.pen import Pen
from refaid.reports.armies.unit_rows import unit_row
from refaid.reports.pointing import Point
from refaid.reports.spans import Span, Spans
from refaid.reports.standings import standing_of

_NO_FOLDS: Mapping[Group, bool] = MappingProxyType({})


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
        self.title = title_of(pen, standing)
        self.state = state_of(standing)

        above = [losses_row(pen, standing), *ruleset_rows(pen, standing)]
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
            return unit_row(self._pen, line)
        if isinstance(line, Heading):
            return heading_row(self._pen, line)
        if isinstance(line, Tally):
            return tally_row(self._pen, line)
        if isinstance(line, Abreast):
            return abreast_row(self._pen, line)
        if isinstance(line, Scenery):
            return scenery_row(self._pen, line)
        return [Span(" " * self._cells)]

    def place_of(self, point: Point) -> int | None:
        """The row that shows a unit or a formation, or the folded heading that it is beneath."""
        if point.unit:
            return self._first_row_with(frozenset([point.unit]))
        if point.group is None or point.group.side != self._pen.side:
            return None
        headings = {line.branch: at for at, line in enumerate(self._lines) if isinstance(line, Heading)}
        branch = self._pen.muster.by_name.get(point.group.name)
        while branch and branch not in headings:
            branch = branch.parent
        return len(self._above) + headings[branch] if branch else None

    @cached_property
    def first_changed(self) -> int | None:
        """None in a sheet of one row, where the losses say more than any one unit."""
        return self._first_row_with(self._changed) if self.head else None

    def _first_row_with(self, ids: frozenset[str]) -> int | None:
        branches = holding(self._pen, ids)
        if not branches:
            return None
        for at, line in enumerate(self._lines, len(self._above)):
            if isinstance(line, Unit):
                found = line.id in ids
            elif isinstance(line, Heading):
                found = line.folded and line.branch in branches
            else:
                found = any(unit.id in ids for unit in units_on(line))
            if found:
                return at
        return None


def rows_wanted(view: Position, side: str, cells: int = 36) -> int:
    """The head and everything unfolded, with no blank rows."""
    pen = Pen(view, side, max(cells, 1))
    return 1 + len(ruleset_rows(pen, standing_of(view, side))) + Layout(pen, _NO_FOLDS).height()
