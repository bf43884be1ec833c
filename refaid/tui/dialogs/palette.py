"""The palette: every command and key, or the actions of what is selected, narrowed as you type.

Textual's own searches in the background, so a quick Enter takes a stale match, and a doubled one
closes the screen beneath. This one narrows as each key arrives.
"""

import re
from typing import NamedTuple

from refaid.commands.actions import Action, action_for, actions
from refaid.commands.labels import holder_label, readable
from refaid.engine.position import Position
from refaid.engine.state import Holder
from refaid.reports.spans import Span, Spans, column_widths, exactly, fit
from refaid.tui.dialogs.contents import Drawing
from refaid.tui.dialogs.dialog import Dialog
from refaid.tui.dialogs.rows import Item, close_row, list_row, rule
from refaid.tui.dialogs.typed_text import TypedText
from refaid.tui.keys import KEYS
from refaid.tui.panes.pane import MARGIN
from refaid.tui.panes.text import paragraphs
from refaid.tui.requests import Request
from refaid.words import clean, fold

HELP_ROWS = 2


class Listed(NamedTuple):
    """`shortcut` is its letter or its key. One that is not `timely` is of no use just now."""

    word: str
    label: str
    shortcut: str
    help: str
    request: Request
    timely: bool = True

    @property
    def typed(self) -> str:
        return f"{self.word} ({self.shortcut})" if self.shortcut else self.word

    def closeness(self, wanted: str) -> tuple[bool, ...]:
        """The ways in which it matches, the best first."""
        label = fold(self.label)
        return (
            wanted in (self.word, self.shortcut or self.word),
            wanted == label,
            self.word.startswith(wanted),
            label.startswith(wanted),
            wanted in self.word or wanted in label,
            wanted in fold(self.help),
        )


def listed_action(action: Action, timely: bool = True) -> Listed:
    command = action.command
    shortcut = command.letter or (KEYS[command.name].cap if command.name in KEYS else "")
    about = action.owed.title if action.owed else " ".join(command.help.split())
    return Listed(command.name, action.label, shortcut, about, action, timely and action.timely)


def listed_keys(view: Position) -> list[Listed]:
    """Those that are no command of the game's."""
    keys = [key for key in KEYS.values() if key.word not in view.rulebook.commands]
    return [Listed(key.word, key.label or readable(key.word), key.cap, key.help, key.request) for key in keys]


def everything_listed(view: Position) -> list[Listed]:
    """What settles something owed, then what is on offer at this step, at other steps, and not at all."""
    on_offer = actions(view)
    offered = {action.command.name for action in on_offer}
    settling = {action.command.name for action in on_offer if action.owed}

    def place(action: Action) -> tuple[bool, ...]:
        name = action.command.name
        # Other things being equal, those with a letter are the commonest.
        return name in settling, name in offered, action.timely, action.command.letter != ""

    every_command = [action_for(command, view) for command in view.rulebook.commands.values()]
    in_order = sorted(every_command, key=place, reverse=True)
    return [*(listed_action(action, action.command.name in offered) for action in in_order), *listed_keys(view)]


def listed_for(view: Position, subject: Holder) -> list[Listed]:
    in_order = sorted(actions(view, subject), key=lambda action: not action.timely)
    return [listed_action(action) for action in in_order]


def closest_first(listed: list[Listed], typed: str) -> list[Listed]:
    wanted = fold(typed)
    if not wanted:
        return listed
    matches = [each for each in listed if any(each.closeness(wanted))]
    return sorted(matches, key=lambda each: each.closeness(wanted), reverse=True)


class Palette(Dialog[Request]):
    WIDEST = 110
    TALLEST = 36

    def __init__(self, view: Position, subject: Holder = None) -> None:
        super().__init__("Commands" if subject is None else holder_label(subject, view))
        self._everything = everything_listed(view) if subject is None else listed_for(view, subject)
        self._found = self._everything
        self._wanted = TypedText()

    def draw(self, cells: int) -> Drawing:
        head = [self._wanted.box(cells, has_caret=True, hint="Find a command: just type")]
        body = self._rows(cells) or paragraphs(f"No command matches '{self._wanted.text}'.", cells, "dim")
        chosen = (
            self._found[self.at_cursor.place : self.at_cursor.place + 1] if isinstance(self.at_cursor, Item) else []
        )
        about = [row for listed in chosen for row in paragraphs(listed.help, cells)]
        about = [*about, [], []][:HELP_ROWS]
        return Drawing(head, body, [rule(cells), *about, close_row("↑↓ move   Enter picks", cells)])

    def _rows(self, cells: int) -> list[Spans]:
        names = [[Span(clean(each.label)), Span(each.typed)] for each in self._everything]
        label_cells, word_cells = column_widths(names, cells // 4) or (0, 0)
        rows = []
        for place, listed in enumerate(self._found):
            row = [
                MARGIN,
                Span(fit(clean(listed.label), label_cells) + "  ", "strong" if listed.timely else "dim"),
                Span(fit(listed.typed, word_cells) + "  ", "accent" if listed.timely else "dim"),
                Span(clean(first_clause(listed.help)), "dim"),
            ]
            rows.append([span._replace(click=Item(place)) for span in exactly(row, cells)])
        return rows

    def under_cursor(self, span: Span) -> Span:
        return list_row(span)

    def begin(self) -> None:
        self.point_at(Item(0))
        self.redraw()

    def holds_typing(self) -> bool:
        return bool(self._wanted.text)

    def text_in_hand(self) -> TypedText:
        return self._wanted

    def text_changed(self) -> None:
        self._found = closest_first(self._everything, self._wanted.text)
        self.redraw()
        self.begin()

    def take_key(self, key: str) -> bool:
        is_taken = (key in ("left", "right") and self._wanted.edit(key)) or super().take_key(key)
        self.redraw()
        return is_taken

    def pressed(self, click: object) -> None:
        if isinstance(click, Item):
            self.finish(self._found[click.place].request)


def first_clause(help: str) -> str:
    """Its first sentence, without any example."""
    return re.split(r"[.:;](?: |$)", help)[0]
