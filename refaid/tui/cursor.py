"""The arrow keys' way round the dashboard. The cursor is in one pane, or else on the command line."""

from collections.abc import Sequence

from textual.geometry import Offset, Region
from textual.screen import Screen
from textual.widget import Widget

from refaid.reports.pointing import Point
from refaid.tui.board import Board
from refaid.tui.panes.pane import Pane, Stop, stops_in

STEPS = {"left": Offset(-1, 0), "right": Offset(1, 0), "up": Offset(0, -1), "down": Offset(0, 1)}


class Cursor:
    def __init__(
        self, screen: Screen[None], line: Widget, board: Board, requests: Pane, bar: Pane, footer: Pane
    ) -> None:
        self._screen = screen
        self._line = line
        self._board = board
        self._requests = requests
        self._bar = bar
        self._footer = footer
        self.pane: Pane | None = None

    @property
    def _panes(self) -> list[Pane]:
        return [*self._board.panes, self._requests, self._bar, self._footer]

    def leave_any_pane_that_is_gone(self) -> None:
        """An army's pane goes when the game's sides change."""
        if self.pane and self.pane not in self._panes:
            self.to_line()

    @property
    def click(self) -> object:
        """What Enter would press."""
        return self.pane.cursor.click if self.pane and self.pane.cursor else None

    def _focus(self, pane: Pane | None) -> None:
        if self.pane and self.pane is not pane:
            self.pane.put_cursor(None)
        self.pane = pane
        self._screen.set_focus(pane or self._line, scroll_visible=False)

    def put(self, pane: Pane, stop: Stop | None) -> None:
        pane.put_cursor(stop)
        self._focus(pane)

    def to_line(self) -> None:
        self._focus(None)

    def to_bar(self, last: bool = False) -> None:
        """On its first button, or its last."""
        buttons = self._bar.buttons()
        if buttons:
            self.put(self._bar, self._bar.stop_for(buttons[-1 if last else 0].click))
        else:
            self.to_line()

    def to_card(self, preferred: object = None) -> bool:
        """On that button if it is there, and otherwise the first. False if it has none."""
        card = self._board.card
        stop = (card.stop_for(preferred) if preferred else None) or card.first_button()
        if stop:
            self.put(card, stop)
        return stop is not None

    def to_log(self) -> None:
        if self._board.log.go_to_newest():
            self._focus(self._board.log)

    def to_armies(self, selected: Point | None, side: str | None) -> None:
        """To the selection, or else the top of that side's army. With the map in their place, to the map."""
        armies = [army for army in self._board.armies if army.can_be_entered()]
        for army in armies:
            if army.go_to(selected):
                self._focus(army)
                return
        if armies and not (selected and selected.place):
            self._enter(next((army for army in armies if army.side == side), armies[0]), Offset(0, 0))
        else:
            self.to_map(selected.place if selected else None)

    def to_map(self, place: str | None) -> None:
        """To that place, or else the first."""
        panels = self._board.panels
        places = [stop for stop in panels.stops() if isinstance(stop.click, Point) and stop.click.place]
        if places:
            self.put(panels, next((stop for stop in places if stop.click == Point(place=place)), places[0]))

    def _enter(self, pane: Pane, at: Offset) -> None:
        pane.enter_near(at.x, at.y)
        self._focus(pane)

    def move(self, key: str, selected: Point | None = None) -> None:
        pane, step, board = self.pane, STEPS[key], self._board
        if pane is None or pane.cursor is None:
            self.to_line()
            return
        if pane.move_down(step.y) if step.y else pane.move_across(step.x):
            return
        if step.x and pane in (board.card, self._bar):
            # A row of buttons goes round.
            pane.put_cursor(stops_in(pane.rows[pane.cursor.y], pane.cursor.y)[0 if step.x > 0 else -1])
            return
        if key == "up" and pane in (self._bar, self._requests):
            self._go_up_from_buttons(selected)
            return
        if key == "up" and pane is board.card and board.is_wide:
            self.to_armies(selected, None)
            return
        here = pane.region.offset + Offset(pane.cursor.x, pane.cursor.y)
        # Going up, the log would scroll for ever and hide what is above it. It is entered from the card.
        others = [other for other in self._panes if not (other is self._board.log and key == "up")]
        if beyond := _nearest_beyond(pane.region, here, step, others):
            self._enter(beyond, self._way_into(beyond, here))

    def _go_up_from_buttons(self, selected: Point | None) -> None:
        if self.pane is self._bar and (buttons := self._requests.buttons()):
            self.put(self._requests, self._requests.stop_for(buttons[0].click))
        elif selected or not self.to_card():
            self.to_armies(selected, None)

    def _way_into(self, pane: Pane, here: Offset) -> Offset:
        """The heading is entered at its title, since the rest of it moves the clock. The log is at its newest."""
        if pane is self._board.heading:
            return Offset(0, 0)
        if pane is self._board.log:
            return Offset(0, len(pane.rows))
        return here - pane.region.offset

    def to_next_pane(self, step: int) -> None:
        panes = [pane for pane in self._panes if pane is self.pane or (pane.region.area and pane.can_be_entered())]
        if self.pane:
            self._enter(panes[(panes.index(self.pane) + step) % len(panes)], Offset(0, 0))


def _nearest_beyond(start: Region, here: Offset, step: Offset, panes: Sequence[Pane]) -> Pane | None:
    """Of the panes that lie that way and are in line with the one that is being left."""
    found = []
    for pane in panes:
        region = pane.region
        if step.y:
            gap = region.y - start.bottom if step.y > 0 else start.y - region.bottom
            is_in_line = region.x < start.right and start.x < region.right
            aside = max(region.x - here.x, here.x - region.right + 1, 0)
        else:
            gap = region.x - start.right if step.x > 0 else start.x - region.right
            is_in_line = region.y < start.bottom and start.y < region.bottom
            aside = max(region.y - here.y, here.y - region.bottom + 1, 0)
        if gap >= 0 and is_in_line and region.area and pane.can_be_entered():
            found.append((gap, aside, pane))
    return min(found, key=lambda each: each[:2])[2] if found else None
