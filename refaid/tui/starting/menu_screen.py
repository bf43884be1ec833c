"""The screens before a game all work alike: Up and Down choose a row, Left and Right a button, and Enter presses it."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen

from refaid.refusal import Refusal
from refaid.reports.spans import Span, Spans, apart, flow, width, wrap
from refaid.tui import themes
from refaid.tui.keys import footer_key
from refaid.tui.panes.pane import Pane
from refaid.tui.requests import Scroll
from refaid.tui.starting.sheet_pane import Press, Select, Sheet, SheetPane, press
from refaid.words import clean

T = TypeVar("T")
_MOST_NOTICE_ROWS = 4
_KEYS_EVERYWHERE = (
    ("F2 or ?", "This help"),
    ("F8", "Changes between dark, light and high contrast"),
    ("^Q", "Leaves refaid. ^ is the Ctrl key"),
)


class MenuScreen(Screen[T | None], Generic[T]):
    CSS_PATH = Path(__file__).with_name("start.tcss")
    SCOPED_CSS = False
    HORIZONTAL_BREAKPOINTS = [(0, "-stacked"), (130, "-side-by-side")]  # noqa: RUF012
    HINT: ClassVar[str] = "↑↓ choose   ←→ buttons   Enter press"
    KEY_HELP: ClassVar[Sequence[tuple[str, str]]] = ()

    def __init__(self) -> None:
        super().__init__()
        self.selected: object = None
        self.reading: SheetPane | None = None  # the pane of text, whose buttons the arrows also reach
        self._button = 0
        self._notice: list[Spans] = []
        self._last_click: object = None

    # What each screen supplies.

    def panes(self) -> Iterable[SheetPane]:
        raise NotImplementedError

    def heading(self, cells: int) -> list[Spans]:
        raise NotImplementedError

    def rows(self) -> Sequence[object]:
        """What Up and Down step through."""
        return ()

    def buttons(self) -> tuple[Spans, Spans]:
        """Those at the left of the bar, and those at its right. The first is the selected row's own."""
        raise NotImplementedError

    def shortcuts(self) -> Mapping[str, Press]:
        """By Textual's name for the key."""
        return {}

    def remark(self) -> Spans:
        """Shown above the bar while there is no notice."""
        return []

    # Drawing.

    def compose(self) -> ComposeResult:
        yield SheetPane("menu-heading", lambda cells: Sheet(self.heading(cells)), framed=False)
        yield Container(*self.panes(), id="menu-body")
        yield SheetPane("menu-foot", self._foot, framed=False)

    def on_mount(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self._last_click = None
        self.redraw()

    def redraw(self, follow: bool = False) -> None:
        pointed = self.pointed()
        for pane in self.query(SheetPane):
            # Panes of one height have the same ways to the rest, but the arrows reach only one's.
            pane.pointed = None if isinstance(pointed, Scroll) and pane is not self.reading else pointed
            pane.redraw(follow)

    def _foot(self, cells: int) -> Sheet:
        notice: list[Spans] = []
        for line in self._notice or filter(None, [self.remark()]):
            notice += wrap([Span(" "), *line], cells - 1, indent=3)
        keys = [span for key in self._footer_keys() for span in footer_key(*key)]
        hint = [Span(f"{self.HINT} ", "dim")]
        if width(keys) + width(hint) < cells:
            keys = apart(keys, hint, cells)
        return Sheet([*notice[:_MOST_NOTICE_ROWS], *self._bar(cells), keys])

    def _bar(self, cells: int) -> list[Spans]:
        left, right = self.buttons()
        if width([*left, *right]) + len(left) + len(right) + 2 <= cells:
            return [apart(_spaced(left), [*_spaced(right), Span(" ")], cells)]
        rows = []
        for buttons in (left, right):
            rows += flow(([span] for span in buttons), cells - 1, gap=" ")
        return [[Span(" "), *row] for row in rows]

    def _footer_keys(self) -> list[tuple[str, str, Press]]:
        return [
            ("F2", "Help", press(self.show_help)),
            ("F8", "Theme", press(self._change_theme)),
            ("^Q", "Quit", press(self.app.exit)),
        ]

    def say(self, text: str) -> None:
        self._notice = [[Span(clean(text), "accent")]]

    def refuse(self, refusal: Refusal) -> None:
        self._notice = [[Span(f"✗ {clean(line)}", "alert")] for line in str(refusal).splitlines()]

    # Pointing.

    def _stops(self) -> list[Press | Scroll]:
        left, right = self.buttons()
        # The way down comes first, as it is wanted first.
        ways = self.reading.window.ways_to_the_rest()[::-1] if self.reading else []
        stops = [span.click for span in [*left, *right, *ways] if isinstance(span.click, Press | Scroll)]
        return [*stops, *(click for _, _, click in self._footer_keys())]

    def pointed(self) -> Press | Scroll:
        stops = self._stops()
        return stops[self._button] if self._button < len(stops) else stops[0]

    def select(self, row: object) -> None:
        self.selected = row
        self._button = 0

    def step(self, by: int) -> None:
        """One row goes round from the last to the first. A longer step stops at the end."""
        rows = self.rows()
        if not rows:
            return
        place = rows.index(self.selected) + by if self.selected in rows else 0
        if abs(by) == 1:
            place %= len(rows)
        self.select(rows[max(0, min(place, len(rows) - 1))])

    def step_across(self, by: int) -> None:
        self._button = (self._button + by) % len(self._stops())

    def enter(self) -> None:
        pointed = self.pointed()
        if isinstance(pointed, Press):
            pointed.action(*pointed.arguments)
        elif self.reading:
            self.reading.scroll_rows(pointed.rows)
            # The ways come and go. The cursor stays on this one while it lasts, and then takes the way back.
            stops = self._stops()
            way = pointed if pointed in stops else Scroll(-pointed.rows)
            self._button = stops.index(way)

    def open_row(self, row: object) -> None:
        self.select(row)
        self.enter()

    def attempt(self, click: Press | None) -> None:
        # Keys and clicks that were sent ahead may arrive after another screen has come up.
        if click is None or self.app.screen is not self:
            return
        self._notice = []
        try:
            click.action(*click.arguments)
        except Refusal as refusal:
            self.refuse(refusal)
        self.redraw(follow=click.action in (self.step, self.select))

    def on_key(self, event: events.Key) -> None:
        everywhere = {
            "up": press(self.step, -1),
            "down": press(self.step, 1),
            "pageup": press(self.step, -10),
            "pagedown": press(self.step, 10),
            "home": press(self.step, -len(self.rows()) - 1),
            "end": press(self.step, len(self.rows()) + 1),
            "left": press(self.step_across, -1),
            "right": press(self.step_across, 1),
            "enter": press(self.enter),
            "f2": press(self.show_help),
            "question_mark": press(self.show_help),
            "f8": press(self._change_theme),
        }
        # Hints show letters as capitals, so those work too.
        key = event.key.lower()
        if click := self.shortcuts().get(key) or everywhere.get(key):
            event.stop()
            self.attempt(click)

    def on_pane_clicked(self, event: Pane.Clicked) -> None:
        click = event.click
        repeated = click == self._last_click
        # The second click of a double must not land on whatever the first one brought up.
        if event.is_double and not repeated:
            return
        self._last_click = click
        if isinstance(click, Press):
            self.attempt(click)
        elif isinstance(click, Select):
            # The first click shows a row, and the next does what Enter would.
            opens = repeated and click.row == self.selected
            self.attempt(press(self.open_row if opens else self.select, click.row))

    def show_help(self) -> None:
        from refaid.tui.starting.key_help import KeyHelp

        self.app.push_screen(KeyHelp([*self.KEY_HELP, *_KEYS_EVERYWHERE]))

    def _change_theme(self) -> None:
        names = list(themes.LOOKS)
        self.app.theme = names[(names.index(self.app.theme) + 1) % len(names)]
        themes.prefer(self.app.theme)

    def go_back(self) -> None:
        self.dismiss(None)


def _spaced(spans: Spans) -> Spans:
    row = []
    for span in spans:
        row += [Span(" "), span]
    return row
