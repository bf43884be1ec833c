"""The game as the dashboard and `refaid watch` both show it: heading, armies, panels, card and log."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Region, Size
from textual.widget import Widget

from refaid.commands.sequence import reminders
from refaid.engine.entries import Entry
from refaid.engine.position import Position
from refaid.engine.state import side_holding
from refaid.reports.armies.sheet import cells_wanted, cuts_names, rows_wanted
from refaid.reports.ending import ending_of
from refaid.reports.panels import Box, ruleset_boxes
from refaid.reports.pointing import PointAtEntry
from refaid.reports.spans import Spans, wrap
from refaid.tui.attention import Attention
from refaid.tui.card import Card
from refaid.tui.panes.army import ArmyPane
from refaid.tui.panes.card import CardPane
from refaid.tui.panes.decks import deck_rows
from refaid.tui.panes.frames import FRAME_CELLS, FRAME_ROWS
from refaid.tui.panes.heading import heading_rows
from refaid.tui.panes.log import LogPane
from refaid.tui.panes.pane import Pane
from refaid.tui.panes.panels import guide_rows, map_in_place_of_armies, panel_rows, reminder_rows
from refaid.tui.room import (
    HALF_A_SMALL_SCREEN,
    LEAST_ARMY,
    LEAST_CARD,
    LEAST_LOG,
    PANELS_ALWAYS_SHOWN,
    WIDE,
    cells_abreast,
    cells_on_either_side,
    least_rows_for_wide_log,
    rows_for_armies,
    rows_for_card,
    rows_for_card_over_log,
    rows_for_panels,
    usual_card_rows,
)
from refaid.words import clean

NARROWEST_DRAWN = 24  # a narrower screen shows the left of this


class Scene(NamedTuple):
    """`card` draws the card for the cells and rows inside its frame."""

    view: Position
    entries: Sequence[Entry]
    attention: Attention
    card: Callable[[int, int], Card]
    notice: Sequence[Spans] = ()
    advice: str = ""
    is_over: bool = False  # the card is showing how the game ended


class Board:
    def __init__(self, sides: Sequence[str]) -> None:
        self.heading = Pane("heading")
        self.armies = [ArmyPane(side) for side in sides]
        self.panels = Pane("panels")
        self.card = CardPane()
        self.log = LogPane()
        self.boxes: list[Box] = []
        self._middle = Container(self.panels, self.card, self.log, id="middle")
        self._table = Container(*self.armies, self._middle, id="table")
        self._regions: dict[Widget, Region] = {}
        self.is_wide = False

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self._table

    def _keep_a_pane_for(self, sides: Sequence[str]) -> None:
        if [army.side for army in self.armies] == list(sides):
            return
        for army in self.armies:
            army.remove()
            self._regions.pop(army, None)
        self.armies = [ArmyPane(side) for side in sides]
        self._table.mount(*self.armies, before=self._middle)

    @property
    def panes(self) -> list[Pane]:
        return [self.heading, *self.armies, self.panels, self.card, self.log]

    @property
    def map(self) -> Box | None:
        return next((box for box in self.boxes if box.map), None)

    @property
    def places(self) -> list[str]:
        return [place.name for box in self.boxes if box.map for place in box.map.places]

    def draw(self, scene: Scene, size: Size) -> None:
        """Every size is worked out here, so that nothing has to be drawn again once it has been laid out."""
        cells = max(NARROWEST_DRAWN, size.width)
        self._keep_a_pane_for(scene.view.rulebook.sides)
        heading = [*heading_rows(scene.view, cells), *deck_rows(scene.view, cells)]
        self.heading.set_height(len(heading))
        self.heading.show(heading)
        self.boxes = ruleset_boxes(scene.view)
        self.panels.selected = scene.attention.selected
        self.log.selected = None if scene.attention.entry is None else PointAtEntry(scene.attention.entry)
        rows = max(0, size.height - len(heading))
        widths = self._widths_on_either_side(scene.view, cells)
        self.is_wide = bool(widths)
        self._table.set_class(self.is_wide, "wide")
        if self.is_wide:
            self._draw_wide(scene, widths, cells, rows)
        else:
            self._draw_narrow(scene, cells, rows)

    def show_selection(self, attention: Attention) -> None:
        """Quicker than `draw`, when nothing else has changed."""
        for pane in (*self.armies, self.panels):
            pane.select(attention.selected)

    def _columns(self, count: int) -> list[list[ArmyPane]]:
        return [self.armies[first::count] for first in range(count)]

    def _widths_on_either_side(self, view: Position, cells: int) -> list[int]:
        """None at all if the armies are better abreast, as they are when a small screen would show more of a name."""
        if cells < WIDE:
            return []
        columns = self._columns(2)
        wanted = [max((cells_wanted(view, army.side) for army in column), default=0) for column in columns]
        widths = cells_on_either_side([each + FRAME_CELLS for each in wanted], cells, self.map is not None)
        for column, width in zip(columns, widths, strict=True):
            is_cramped = width < HALF_A_SMALL_SCREEN and not self.map
            if is_cramped and any(cuts_names(view, army.side, width - FRAME_CELLS) for army in column):
                return []
        return widths

    def _draw_wide(self, scene: Scene, widths: Sequence[int], cells: int, rows: int) -> None:
        """The armies stand at full height on either side of the card, the panels and the log."""
        left, right = widths
        middle = cells - left - right
        self._draw_armies(scene, [Region(0, 0, left, rows), Region(cells - right, 0, right, rows)])
        self._place(self._middle, Region(left, 0, middle, rows))
        notice = _wrapped_notice(scene, middle, rows)
        card = scene.card(middle - FRAME_CELLS, usual_card_rows(rows, is_wide=True) - FRAME_ROWS)
        card_rows = rows_for_card(len(card.rows) + FRAME_ROWS, rows, is_over_map=self.map is not None)
        panel_room = rows - card_rows - least_rows_for_wide_log(len(notice), rows)
        if scene.attention.enlarged == "log":
            panel_room = 0
        panels = self._panels(scene, _reminders(scene), middle, panel_room, map_is_up=True)
        self._draw_middle(scene, panels, card, card_rows, notice, Size(middle, rows))

    def _draw_narrow(self, scene: Scene, cells: int, rows: int) -> None:
        """The armies stand abreast at the top, unless the map or the log has been given their place."""
        notice = _wrapped_notice(scene, cells, rows)
        card = scene.card(cells - FRAME_CELLS, usual_card_rows(rows, is_wide=False) - FRAME_ROWS)
        card_rows = rows_for_card(len(card.rows) + FRAME_ROWS, rows, is_over_map=False)
        least_panels = min(PANELS_ALWAYS_SHOWN, len(self.boxes)) + len(guide_rows(scene.advice, cells))
        # A taller card or a notice takes the log's rows first, so that the armies seldom move under the pointer.
        below = max(LEAST_CARD + LEAST_LOG, card_rows + len(notice))
        top_room = max(0, rows - below - least_panels)
        army_rows = 0
        widths = cells_abreast(len(self.armies), cells, rows)
        if scene.attention.enlarged == "map" and self.map:
            others = [box for box in self.boxes if box is not self.map]
            panels = guide_rows(scene.advice, cells)
            panels += map_in_place_of_armies(scene.view, self.map, cells, rows - below - len(panels))
            panels += panel_rows(scene.view, others, cells, rows - below - len(panels), map_is_up=False)
        elif scene.attention.enlarged == "log":
            panels = []
            card_rows = rows_for_card_over_log(rows)
        else:
            notes = _reminders(scene)
            army_rows = min(top_room, self._rows_wanted_by_armies(scene.view, widths))
            panel_room = rows_for_panels(rows - army_rows - below, least_panels)
            if notes and panel_room <= least_panels:
                # What is still to be done matters more than an old ruling's detail, or the log's last row but one.
                if not scene.entries[-1].dice:
                    card = scene.card(cells - FRAME_CELLS, LEAST_CARD - FRAME_ROWS)
                    card_rows = rows_for_card(len(card.rows) + FRAME_ROWS, rows, is_over_map=False)
                if rows - army_rows - panel_room - card_rows - len(notice) >= LEAST_LOG:
                    panel_room += 1
            panels = self._panels(scene, notes, cells, panel_room, map_is_up=False)
        self._draw_armies(scene, [Region(sum(widths[:at]), 0, width, army_rows) for at, width in enumerate(widths)])
        self._place(self._middle, Region(0, army_rows, cells, rows - army_rows))
        self._draw_middle(scene, panels, card, card_rows, notice, Size(cells, rows - army_rows))

    def _rows_wanted_by_armies(self, view: Position, widths: Sequence[int]) -> int:
        columns = zip(self._columns(len(widths)), widths, strict=True)
        return max(sum(_rows_wanted(view, army, width) for army in column) for column, width in columns)

    def _place(self, widget: Widget, region: Region) -> None:
        # Setting a style lays the whole screen out again, even if it has not changed.
        if self._regions.get(widget) != region:
            self._regions[widget] = region
            widget.styles.offset = region.offset
            widget.styles.width, widget.styles.height = region.size

    def _draw_armies(self, scene: Scene, regions: Sequence[Region]) -> None:
        """Each region holds a column of them."""
        for column, (x, y, cells, rows) in zip(self._columns(len(regions)), regions, strict=True):
            heights = [rows] * len(column)
            if rows and len(column) > 1:
                wanted = [_rows_wanted(scene.view, army, cells) for army in column]
                heights = rows_for_armies(wanted, rows, _by_need(scene, [army.side for army in column]))
            for army, height in zip(column, heights, strict=True):
                self._place(army, Region(x, y, cells, height))
                y += height
                army.draw(scene.view, scene.attention, cells, height)

    def _panels(self, scene: Scene, notes: Sequence[str], cells: int, room: int, map_is_up: bool) -> list[Spans]:
        rows = guide_rows(scene.advice, cells)
        most_for_reminders = max(1, room // 6)
        kept_for_reminders = min(
            len(reminder_rows(notes, cells, most_for_reminders)), max(0, room - len(rows) - len(self.boxes))
        )
        rows += panel_rows(scene.view, self.boxes, cells, room - len(rows) - kept_for_reminders, map_is_up)
        return rows + reminder_rows(notes, cells, min(room - len(rows), max(1, room // 2)))

    def _draw_middle(
        self, scene: Scene, panels: list[Spans], card: Card, card_rows: int, notice: list[Spans], size: Size
    ) -> None:
        self.panels.set_height(len(panels))
        self.panels.show(panels)
        self.card.draw(card, size.width, card_rows)
        self.log.draw(scene.view, scene.entries, notice, size.width, size.height - len(panels) - card_rows)


def _reminders(scene: Scene) -> list[str]:
    if scene.is_over:
        return []
    is_carried_on = ending_of(scene.view, scene.entries) is not None
    return [clean(note) for note in reminders(scene.view, is_carried_on)]


def _rows_wanted(view: Position, army: ArmyPane, cells: int) -> int:
    return max(LEAST_ARMY - 1, rows_wanted(view, army.side, cells - FRAME_CELLS) + FRAME_ROWS)


def _by_need(scene: Scene, sides: Sequence[str]) -> list[int]:
    """The places of a column's sides: the one selected, the one last changed, the one whose turn it is, the rest."""
    view, attention = scene.view, scene.attention
    selected = side_holding(attention.selected.holder(view)) if attention.selected else None
    changed = side_holding(view.unit(min(attention.changed, default=None)))
    in_order = dict.fromkeys([selected, changed, view.clock.side, *sides])
    return [sides.index(side) for side in in_order if side in sides]


def _wrapped_notice(scene: Scene, cells: int, rows: int) -> list[Spans]:
    wrapped = [row for paragraph in scene.notice for row in wrap(paragraph, cells - 1, indent=3)]
    return wrapped[: max(3, rows // 2)]
