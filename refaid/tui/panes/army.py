"""One side's order of battle in its frame."""

from refaid.engine.position import Position
from refaid.reports.armies.sheet import ArmySheet
from refaid.reports.pointing import Point
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans
from refaid.tui.attention import Attention
from refaid.tui.panes.frames import FRAME_CELLS, FRAME_ROWS, Window, between_edges, bottom_edge, closed_edge, top_edge
from refaid.tui.panes.pane import Pane, Stop, stops_in, toned

MARGIN = 1  # the span of a framed row that holds the mark of the selection
LEAST_TO_PIN = 3  # rows
ALIKE_PIPS = ("●", "○")


class ArmyPane(Pane):
    def __init__(self, side: str) -> None:
        super().__init__()
        self.side = side
        self._sheet: ArmySheet | None = None
        self._window = Window()
        self._cells = 0
        self._room = 0
        self._edge_tone = "edge"
        self._losses = ""
        self._changed: frozenset[str] = frozenset()
        self._drawn_from: object = None

    def draw(self, view: Position, attention: Attention, cells: int, rows: int) -> None:
        # Much is redrawn that is nothing to do with the armies, such as each die on the card.
        position = (view.rulebook, view.state, view.viewer)
        drawn_from = (position, cells, rows, attention.selected, attention.is_fresh, dict(attention.folds))
        if (
            drawn_from == self._drawn_from
            and attention.changed is self._changed
            and attention.selected == self.selected
        ):
            return
        self._drawn_from = drawn_from
        self._cells = cells
        self._room = rows
        if not rows:
            self._sheet = None
            self.show([])
            return
        self._edge_tone = side_tone(view, self.side) if view.clock.side == self.side else "edge"
        if rows <= FRAME_ROWS:
            total = f"/{view.total(self.side)}" if view.knows(self.side) else ""
            self._losses = f"Lost {view.lost(self.side)}{total}"
        sheet = ArmySheet(
            view,
            self.side,
            max(1, cells - FRAME_CELLS),
            max(1, rows - FRAME_ROWS),
            changed=attention.changed,
            fresh=attention.is_fresh,
            folds=attention.folds,
            selected=attention.selected,
        )
        self._sheet = sheet
        self._window.fit(sheet.count, rows - FRAME_ROWS - len(sheet.head))
        # Only once for each change, so that the referee can scroll away from it.
        if attention.changed is not self._changed and sheet.first_changed is not None:
            self._bring_into_sight(sheet, sheet.first_changed)
        self._changed = attention.changed
        self.selected = attention.selected
        self._show_window(sheet)

    def _places_in_sight(self, sheet: ArmySheet) -> list[int]:
        """Once it has scrolled, the first row gives way to the heading of those beneath it."""
        places = list(self._window.in_sight)
        top = self._window.top
        if top and len(places) >= LEAST_TO_PIN:
            heading = sheet.heading_over(top + 1)
            if heading is None:
                heading = sheet.heading_over(top)
            if heading is not None:
                places[0] = heading
        return places

    def _bring_into_sight(self, sheet: ArmySheet, place: int) -> None:
        if sheet.is_second_row(place + 1):
            self._window.bring_into_sight(place + 1)
        self._window.bring_into_sight(place)
        if place not in self._places_in_sight(sheet):
            self._window.scroll(-1)

    def _show_window(self, sheet: ArmySheet) -> None:
        cells, tone = self._cells, self._edge_tone
        if self._room <= FRAME_ROWS:
            self.show([closed_edge([*sheet.title, Span(f"  {self._losses}")], sheet.state, cells, tone)])
            return
        inside = [*sheet.head, *map(sheet.row, self._places_in_sight(sheet))]
        inside += [[]] * (self._room - FRAME_ROWS - len(inside))
        self.show(
            [
                top_edge(sheet.title, sheet.state, cells, tone),
                *(between_edges(row, cells, tone) for row in inside[: self._room - FRAME_ROWS]),
                bottom_edge(sheet.foot, self._window.ways_to_the_rest(), cells, tone),
            ]
        )

    def picked_out(self, row: Spans) -> Spans:
        if self.cursor and self.cursor.click != self.selected:
            row = toned(row, self.cursor.click, "cursor")
        if self.selected is None or all(span.click != self.selected for span in row):
            return row
        others = (span.click for span in row if span.click != self.selected)
        shares_its_row = _is_unit(self.selected) and any(map(_is_unit, others))
        marked = []
        for span in toned(row, self.selected, "selected"):
            is_its_pip = shares_its_row and span.click == self.selected and len(span.text) == 1 and span.text != " "
            marked.append(span._replace(tone="cursor") if is_its_pip else span)
        marked[MARGIN] = Span("▌", "accent")
        return marked

    def scroll_rows(self, rows: int) -> None:
        if self._sheet:
            self._window.scroll(rows)
            self._show_window(self._sheet)

    def go_to(self, point: Point | None) -> bool:
        """Puts the cursor on it, if it is this side's."""
        if self._sheet and point and (place := self._sheet.place_of(point)) is not None:
            self._bring_into_sight(self._sheet, place)
            self._show_window(self._sheet)
        stop = self.stop_for(point) if point else None
        if stop:
            self.put_cursor(stop)
        return stop is not None

    def enter_near(self, x: int, y: int) -> None:
        """On a unit or formation rather than the side's name, if it has any."""
        stops = [stop for at, row in enumerate(self.rows) if (stop := _first_point(row, at))]
        self.put_cursor(min(stops, key=lambda stop: abs(stop.y - y), default=self.stop_near(x, y)))

    def move_across(self, step: int) -> bool:
        """A run of pips that are alike is one stop, since any of them will do."""
        while super().move_across(step):
            if self.cursor is None or not _repeats_last_pip(self.rows[self.cursor.y], self.cursor):
                return True
        return False

    def move_down(self, step: int) -> bool:
        sheet = self._sheet
        if sheet is None or self.cursor is None or self._room <= FRAME_ROWS:
            return False
        places = self._places_in_sight(sheet)
        row = self.cursor.y - 1 - len(sheet.head)
        here = places[row] if 0 <= row < len(places) else -1
        if row == 0 and step > 0:
            here = self._window.top
        for place in range(here + step, sheet.count if step > 0 else -1, step):
            if not sheet.is_second_row(place) and (stop := _first_point(sheet.row(place), 0)):
                top = self._window.top
                self._bring_into_sight(sheet, place)
                if top != self._window.top:
                    self._show_window(sheet)
                self.put_cursor(self.stop_for(stop.click) or self.cursor)
                return True
        title = self.stop_for(Point(side=self.side))
        if step < 0 and title and self.cursor.y:
            self.put_cursor(title)
            return True
        return False


def _repeats_last_pip(row: Spans, stop: Stop) -> bool:
    pips = [span for span in row if span.text in ALIKE_PIPS]
    place = next((place for place, pip in enumerate(pips) if pip.click == stop.click), 0)
    return place > 0 and stop.cells == 1 and row[row.index(pips[place]) - 1].text == pips[place].text


def _is_unit(click: object) -> bool:
    return isinstance(click, Point) and click.unit is not None


def _first_point(row: Spans, y: int) -> Stop | None:
    """A unit or a formation."""
    return next((stop for stop in stops_in(row, y) if isinstance(stop.click, Point) and not stop.click.side), None)
