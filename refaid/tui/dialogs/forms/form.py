"""A form for any command, made from its declared arguments. Typing, clicks or arrow keys fill it in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from refaid.commands.actions import Action, action_for
from refaid.commands.parsing import Line
from refaid.engine.entries import Entry
from refaid.engine.wording import text_of
from refaid.game.playing import Game
from refaid.game.preview import if_forced, preview
from refaid.game.results import Preview
from refaid.reports.spans import Span, Spans, button, exactly, wrap
from refaid.reports.toned_words import in_whole_words, joined
from refaid.tui.dialogs.contents import Drawing
from refaid.tui.dialogs.dialog import Dialog
from refaid.tui.dialogs.forms.corrections import filler_for, place_to_fix
from refaid.tui.dialogs.forms.fields import FieldRefusal, FormField, next_option, stepped, with_option
from refaid.tui.dialogs.forms.filling import CommandFiller, Filler, OnlyKeys
from refaid.tui.dialogs.forms.layout import (
    Choose,
    Clear,
    Edit,
    FieldClick,
    FieldState,
    ShowAll,
    Step,
    field_rows,
    label_width,
)
from refaid.tui.dialogs.forms.sheet import Sheet
from refaid.tui.dialogs.rows import Close, button_row, rule
from refaid.tui.dialogs.typed_text import TypedText
from refaid.tui.odds import brief_odds
from refaid.tui.odds_worker import Finished, Job, OddsWorker
from refaid.tui.panes.text import paragraphs
from refaid.words import clean, shorten

PREVIEW_ROWS = 2
# The help of these is about how to type them, which their forms do without.
_ABOUT = {
    "set": "Choose the game, a side, a formation or a unit, then change whatever you need.",
    "action": "A roll that you use often gets a button of its own, and its name becomes a line to type.",
    "deck add": "List what is in it, with a count after any that there are several of. standard is 52 playing cards.",
    "add": "Adds units to a side. Only the side and the type are needed.",
}


@dataclass(frozen=True)
class More:
    """A click that shows the rare fields, or puts them away."""


@dataclass(frozen=True)
class Submit:
    is_forced: bool = False


class Form(Dialog[Line]):
    """Shows the action's short line as it grows, and what it would do."""

    WIDEST = 92

    def __init__(self, game: Game, action: Action, filler: Filler | None = None, is_for_set_up: bool = False) -> None:
        """In a form that `is_for_set_up`, Enter goes from field to field, and closes it if nothing is changed."""
        super().__init__(action.label)
        self._game = game
        self._about = " ".join(action.command.help.split())
        if action.command.name not in game.rulebook.own_commands:
            self._about = _ABOUT.get(action.command.name, self._about)
        self._verb = "Done" if is_for_set_up else "Play"
        self._sheet = Sheet(filler or filler_for(game, action))
        self._is_for_set_up = is_for_set_up
        self._was_submitted = False
        self._odds_worker = OddsWorker[str](self.post_message)
        self._said = Preview("")
        self._forced: Line | None = None
        self._key = self._sheet.first_key()  # of the field that typing goes to

    @classmethod
    def fixing(cls, game: Game, entry: Entry) -> Self:
        """The entry's own command, filled in as it was played. The result is a fix line.

        Raises Refusal for the set-up, and for a correction.
        """
        place_to_fix(game, entry.n)
        view = game.view()
        form = cls(game, action_for(game.rulebook.commands["fix"], view).given("entry", entry.n))
        form.heading = f"Fix entry {entry.n}"
        form._about = f"It says: {shorten(text_of(entry, view), 240)}"
        form._verb = "Fix it"
        return form

    @classmethod
    def of_settings(cls, game: Game, title: str, about: str, keys: Sequence[str]) -> Self:
        """A set line for just these keys of the game."""
        view = game.view()
        action = replace(action_for(view.rulebook.commands["set"], view), label=title)
        form = cls(game, action, OnlyKeys(CommandFiller(action, view), keys), is_for_set_up=True)
        form._about = about
        form._key = form._sheet.shown_keys()[0]
        return form

    # The line, and what it would do

    def _fill_in(self) -> None:
        self._sheet.fill_in()
        self._was_submitted = False
        self._odds_worker.cancel()
        line = self._sheet.filling.line
        self._said = preview(self._game, line) if line else Preview(str(self._sheet.filling.refusal), refused=True)
        self._forced = if_forced(self._game, line) if line and self._said.refused else None
        if self._said.rolls:
            self._odds_worker.start(Job(partial(brief_odds, self._said.rolls, self._game.view()), self._show_odds))
        self.redraw()

    def _show_odds(self, odds: str) -> None:
        if odds:
            self._said = Preview(f"Rolls {odds}")
            self.redraw()

    def on_finished(self, event: Finished) -> None:
        event.stop()
        event.show()

    def on_unmount(self) -> None:
        self._odds_worker.cancel()

    # Drawing

    def draw(self, cells: int) -> Drawing:
        sheet = self._sheet
        label_cells = label_width(sheet.filling.fields, cells)

        def rows_of(fields: list[FormField]) -> list[Spans]:
            return [row for f in fields for row in ([], *field_rows(f, self._state_of(f), label_cells, cells))]

        body = [*paragraphs(self._about, cells, "dim"), *rows_of(sheet.common())]
        if sheet.rare() and sheet.shows_rare:
            body += [[], [Span("  "), button("▼ More", More())], *rows_of(sheet.rare())]
        elif sheet.rare():
            names = clean(" · ".join(field.label for field in sheet.rare()))
            body += [[], exactly([Span("  "), button("► More", More()), Span(f" {names}", "dim")], cells)]
        return Drawing([], body, self._foot_rows(cells))

    def _state_of(self, field: FormField) -> FieldState:
        refusal = self._sheet.filling.refusal
        is_at_fault = isinstance(refusal, FieldRefusal) and refusal.key == field.key
        return FieldState(
            self._sheet.text_of(field),
            has_caret=self.at_cursor == Edit(field.key),
            is_typed=field.key in self._sheet.typed,
            is_refused=is_at_fault and self._was_submitted,
            shows_all=field.key in self._sheet.showing_all,
            is_brief=bool(field.start) and len(self._sheet.filling.fields) > 1,
        )

    def _foot_rows(self, cells: int) -> list[Spans]:
        short_line = exactly(
            [Span("Short form: ", "dim"), Span(clean(self._sheet.filling.short_line), "accent")], cells
        )
        if not self._said.refused:
            said = self._outcome_rows(cells)
        elif self._was_submitted:
            said = paragraphs(f"✗ {self._said.text}", cells, "alert")
        else:
            said = paragraphs(self._said.text, cells, "dim")
        most = PREVIEW_ROWS + 2 if self._was_submitted else PREVIEW_ROWS
        if len(said) > most:
            said[most - 1] = in_whole_words(joined(said[most - 1 :]), cells)
        said = [*said, *[[]] * (PREVIEW_ROWS - len(said))][:most]
        buttons = [button(self._verb, Submit()), button("Cancel", Close())]
        if self._forced:
            buttons.insert(0, button("Break the rule", Submit(is_forced=True)))
        return [rule(cells), short_line, *said, button_row("Tab or ↑↓←→ move   Enter presses", buttons, cells)]

    def _outcome_rows(self, cells: int) -> list[Spans]:
        rows = paragraphs(f"→ {self._said.text or 'Dice will decide it.'}", cells)
        if len(rows) <= PREVIEW_ROWS or not self._said.verdict:
            return rows
        # The verdict ends the working, and would be cut off with it.
        verdict = Span(f"→ {clean(self._said.verdict)} ", "accent")
        return wrap([verdict, Span(f" {clean(self._said.text)}", "dim")], cells)

    def under_cursor(self, span: Span) -> Span:
        return span if isinstance(span.click, Edit) else super().under_cursor(span)

    # Keys and clicks

    def begin(self) -> None:
        self._fill_in()
        self._go_to(self._key)

    def _go_to(self, key: str) -> None:
        field = self._sheet.field(key)
        if field and key not in self._sheet.shown_keys():
            self._sheet.shows_rare = True
        self._key = key
        self.redraw()
        self.point_at(Edit(key) if field else Submit())
        self.redraw()

    def holds_typing(self) -> bool:
        return self._sheet.is_changed()

    def text_in_hand(self) -> TypedText | None:
        field = self._sheet.field(self._key) or self._sheet.field(self._sheet.first_key())
        if field is None:
            return None
        self._key = field.key
        return self._sheet.text_of(field)

    def text_changed(self) -> None:
        self._sheet.typed.add(self._key)
        self._fill_in()
        if self.at_cursor != Edit(self._key):
            self._go_to(self._key)

    def take_key(self, key: str) -> bool:
        is_in_box = self.at_cursor == Edit(self._key)
        if key in ("tab", "shift+tab"):
            self._tab(1 if key == "tab" else -1)
            return True
        if self._is_for_set_up and self._take_set_up_key(key, is_in_box):
            return True
        if key == "enter" and is_in_box:
            self._submit()
            return True
        click = self.at_cursor
        if key == "enter" and isinstance(click, Choose):
            self.pressed(click)
            self._go_on_from(click)
            return True
        is_taken = (key in ("left", "right") and is_in_box and self._moves_caret(key)) or super().take_key(key)
        if isinstance(self.at_cursor, FieldClick):
            self._key = self.at_cursor.key
        self.redraw()
        return is_taken

    def _take_set_up_key(self, key: str, is_in_box: bool) -> bool:
        """The keys that the set-up's grids and its screen have."""
        field = self._sheet.field(self._key)
        if key == "ctrl+s":
            self._submit()
        elif key == "enter" and is_in_box and self._key in self._sheet.shown_keys()[:-1]:
            self._tab(1)
        elif key in ("left", "right") and is_in_box and field and field.is_closed:
            self._put(field, next_option(field, self._sheet.text_of(field).text, 1 if key == "right" else -1))
        else:
            return False
        return True

    def _go_on_from(self, click: Choose) -> None:
        """Once a field's one option is chosen, the cursor need not be led through all the others."""
        field = self._sheet.field(click.key)
        if field and field.picking == "one" and not click.option.is_folder:
            keys = self._sheet.shown_keys()
            if field.key in keys[:-1]:
                self._go_to(keys[keys.index(field.key) + 1])
            else:
                self.point_at(Submit())

    def _moves_caret(self, key: str) -> bool:
        field = self._sheet.field(self._key)
        has_box = field is not None and (not field.is_closed or field.key in self._sheet.typed)
        return field is not None and has_box and self._sheet.text_of(field).edit(key)

    def _tab(self, step: int) -> None:
        """From field to field, opening More on the way, and then to the button."""
        keys = [*(field.key for field in (*self._sheet.common(), *self._sheet.rare())), ""]
        here = self._key if isinstance(self.at_cursor, FieldClick) and self._key in keys else ""
        key = keys[(keys.index(here) + step) % len(keys)]
        if key:
            self._go_to(key)
        else:
            self.point_at(Submit())
            self.redraw()

    def pressed(self, click: object) -> None:
        if isinstance(click, Submit):
            self._submit(click.is_forced)
        elif isinstance(click, More):
            self._sheet.shows_rare = not self._sheet.shows_rare
            self.redraw()
            self.point_at(Edit(self._sheet.rare()[0].key) if self._sheet.shows_rare else More())
            self.point_at(More())
        elif isinstance(click, FieldClick) and (field := self._sheet.field(click.key)):
            self._key = field.key
            self._pressed_in(field, click)

    def bears_repeating(self, click: object) -> bool:
        """Quick clicks count where they add up: on + and −, on a counter, on a face."""
        if isinstance(click, Choose) and (field := self._sheet.field(click.key)):
            return field.picking == "series" or click.option.is_counted
        return isinstance(click, Step)

    def _pressed_in(self, field: FormField, click: FieldClick) -> None:
        words = self._sheet.text_of(field).text.strip()
        if isinstance(click, Edit):
            self.redraw()
        elif isinstance(click, ShowAll):
            self._sheet.showing_all.add(field.key)
            self.redraw()
        elif isinstance(click, Step):
            self._put(field, stepped(field, words, click.by))
        elif isinstance(click, Clear):
            self._put(field, "")
            self._go_to(field.key)
        else:
            if field.picking == "one" and not click.option.is_folder:
                self._sheet.showing_all.discard(field.key)
            self._put(field, with_option(field, words, click.option))

    def _put(self, field: FormField, words: str) -> None:
        self._sheet.put(field, words)
        self._fill_in()

    def _submit(self, is_forced: bool = False) -> None:
        if self._is_for_set_up and not self._sheet.is_changed():
            self.finish(None)
            return
        line = self._forced if is_forced else self._sheet.filling.line
        if line and (is_forced or not self._said.refused):
            self.finish(line)
            return
        refusal = self._sheet.filling.refusal
        if isinstance(refusal, FieldRefusal) and refusal.is_unfinished and refusal.key != self._key:
            self._go_to(refusal.key)
            return
        self._was_submitted = True
        self._go_to(refusal.key if isinstance(refusal, FieldRefusal) else self._key)
