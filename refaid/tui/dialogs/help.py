"""Help: it opens on what applies here and now, and is searched by just typing."""

from dataclasses import dataclass

from refaid.commands.actions import Action, action_for
from refaid.commands.parsing import command_named
from refaid.engine.position import REFEREE, Position
from refaid.engine.state import Holder
from refaid.reports.spans import Span, Spans, apart, button, width
from refaid.tui.dialogs.contents import Drawing
from refaid.tui.dialogs.dialog import Dialog
from refaid.tui.dialogs.help_pages import Explain, HelpPages
from refaid.tui.dialogs.rows import Close, TurnTo, button_row, list_row, rule, tab_rows
from refaid.tui.dialogs.typed_text import TypedText
from refaid.tui.requests import Request
from refaid.words import clean, fold

TABS = ("Now", "Commands", "Keys", "Rules")
SEARCH_CELLS = 36


@dataclass(frozen=True)
class Back:
    """A click that leaves one command's or rule's page for the list."""


class HelpScreen(Dialog[Request]):
    """With a `word` it opens on that command, or on a search. On the Rules tab the word finds rules in full."""

    WIDEST = 130
    TALLEST = 60
    IS_ALWAYS_TALL = True

    def __init__(self, view: Position, selected: Holder = None, word: str = "", tab: str = "Now") -> None:
        super().__init__("Help")
        self._view = view
        self._selected = selected
        self._tab = TABS.index(tab)
        self._explaining = _named_by(word, view) if tab != "Rules" else None
        self._came_from_list = False
        self._wanted = TypedText("" if self._explaining else word)
        self._is_searching_rules = tab == "Rules"
        self._has_been_typed_in = False

    def draw(self, cells: int) -> Drawing:
        buttons = [button("Close", Close())]
        if self._explaining:
            buttons.insert(0, button("Back", Back()))
            subject = self._explaining.subject
            if isinstance(subject, Action) and self._view.viewer == REFEREE:
                buttons.insert(0, button(clean(subject.label) + ("…" if subject.wanted else ""), subject))
        hint = "←→ tabs   ↑↓ move   Enter opens" if self._explaining is None else "↑↓ scroll"
        foot = [rule(cells), button_row(hint, buttons, cells)]
        return Drawing([*self._tabs(cells), rule(cells)], self._page(cells), foot)

    def _tabs(self, cells: int) -> list[Spans]:
        shows_a_tab = not self._explaining and (self._is_searching_rules or not self._wanted.text.strip())
        tabs = tab_rows(TABS, self._tab if shows_a_tab else None, cells)
        room = min(SEARCH_CELLS, cells - width(tabs[-1]) - 2)
        if room < SEARCH_CELLS // 2:
            return [*tabs, self._wanted.box(cells, has_caret=True, hint="Type to search")]
        return [apart(tabs[0], self._wanted.box(room, has_caret=True, hint="Type to search"), cells)]

    def _page(self, cells: int) -> list[Spans]:
        pages = HelpPages(self._view, self._selected, cells)
        wanted = self._wanted.text.strip()
        if self._explaining:
            return pages.explaining(self._explaining.subject)
        if wanted:
            return pages.rules(wanted) if self._is_searching_rules else pages.found(wanted)
        return (pages.now, pages.commands, pages.keys, pages.rules)[self._tab]()

    def under_cursor(self, span: Span) -> Span:
        if isinstance(span.click, TurnTo) and span.tone != "lit":
            return span._replace(tone="cursor")
        return list_row(span)

    def begin(self) -> None:
        self.contents.window.top = 0
        if self._explaining or self._wanted.text.strip():
            self.point_at(self.contents.first_click(Explain))
        else:
            self.point_at(TurnTo(self._tab))

    def _show_afresh(self) -> None:
        self.redraw()
        self.begin()

    def holds_typing(self) -> bool:
        return self._has_been_typed_in and bool(self._wanted.text)

    def text_in_hand(self) -> TypedText:
        return self._wanted

    def text_changed(self) -> None:
        self._has_been_typed_in = True
        self._explaining = None
        self._is_searching_rules = self._is_searching_rules and bool(self._wanted.text)
        self._show_afresh()

    def take_key(self, key: str) -> bool:
        is_among_buttons = self.contents.shares_its_row() or (self._explaining and self.at_cursor is not None)
        if key in ("left", "right", "tab", "shift+tab") and not is_among_buttons:
            self.pressed(TurnTo((self._tab + (1 if key in ("right", "tab") else -1)) % len(TABS)))
        elif key == "escape" and self._explaining and self._came_from_list:
            self.pressed(Back())
        elif key == "f2" or (key == "enter" and self.at_cursor in (None, TurnTo(self._tab))):
            self.finish(None)
        else:
            return super().take_key(key)
        return True

    def pressed(self, click: object) -> None:
        if isinstance(click, TurnTo):
            self._tab = click.place
            self._explaining = None
            self._is_searching_rules = False
            self._wanted.put("")
            self._show_afresh()
        elif isinstance(click, Explain):
            self._explaining = click
            self._came_from_list = True
            self._show_afresh()
        elif isinstance(click, Back):
            left, self._explaining = self._explaining, None
            self._show_afresh()
            self.point_at(left)
        elif isinstance(click, Action):
            self.finish(click)


def _named_by(word: str, view: Position) -> Explain | None:
    if not word:
        return None
    word = fold(word).removeprefix("roll ")
    if roll := view.rulebook.rolls.get(word):
        return Explain(roll)
    command = command_named(word, view) or command_named(f"{word} turn", view)
    return Explain(action_for(command, view)) if command else None
