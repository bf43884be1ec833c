"""A form for any command, made from its declared arguments."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Label

from refaid.commands.actions import Action
from refaid.commands.argument_reader import read_faces, usage
from refaid.commands.arguments import Units
from refaid.commands.assignments import values_of
from refaid.commands.parsing import Line
from refaid.engine.guard import guarded
from refaid.engine.kinds import Count, Kind, Modifier, is_required
from refaid.engine.position import Position
from refaid.game.playing import Game
from refaid.game.preview import preview
from refaid.refusal import Refusal
from refaid.reports.spans import Span, flow
from refaid.tui.command_line import Field
from refaid.tui.dialogs import FieldsDialog, buttons
from refaid.tui.lines import Lines, refused

MOST_CHOICES = 120
# These throw dice, though they declare no outcomes.
_THROWING = ("roll", "dice", "chart", "reroll")


class Suggestion(NamedTuple):
    """Words that a click puts in an argument's field."""

    argument: str
    words: str


class Filling(NamedTuple):
    """How far the form has got. `line` is None until it can be played, and `said` is then why not."""

    short_line: str
    said: str
    line: Line | None = None


class Form(FieldsDialog[Line]):
    """Fills an action in from fields and clicks, showing its short line as it grows."""

    def __init__(self, game: Game, action: Action) -> None:
        super().__init__()
        self._game = game
        self._action = action
        self._kinds = {name: kind for name, kind in action.command.args.items() if name not in action.args}
        self._fields = {
            name: Field(placeholder="" if is_required(kind) else "optional") for name, kind in self._kinds.items()
        }
        self._suggestions = {name: Lines() for name in self._kinds}
        self._faces = Field(placeholder="the faces thrown, or leave it to the aid")
        self._short = Lines("short")

    def compose(self) -> ComposeResult:
        command = self._action.command
        with self.frame(usage(command)):
            yield Label(Content(command.help), classes="about")
            with VerticalScroll(id="fields", can_focus=False):
                for name, field in self._fields.items():
                    yield Horizontal(Label(Content(name)), field, classes="field")
                    yield self._suggestions[name]
                if command.outcomes or command.name in _THROWING:
                    yield Horizontal(Label("own dice"), self._faces, classes="field")
            yield self._short
            yield buttons("Play")

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        for name in self._fields:
            self._suggest(name)
        filling = self._fill_in()
        is_begun = any(field.value for field in (*self._fields.values(), self._faces))
        shown = [
            [Span("Short form: ", "dim"), Span(filling.short_line, "accent")],
            [Span(filling.said if is_begun else "", "dim")],
        ]
        self._short.show_wrapped(shown, most=3)

    def _suggest(self, name: str) -> None:
        options = _options(self._kinds[name], self._fields[name].value, self._game.view())
        spans = [[Span(option, "choice", Suggestion(name, option))] for option in options]
        self._suggestions[name].display = bool(options)
        self._suggestions[name].show_wrapped(flow(spans, min(self.app.size.width, 100) - 12), most=5)

    def _fill_in(self) -> Filling:
        view = self._game.view()
        action = self._action
        short_line = action.command.name
        try:
            for name, field in self._fields.items():
                if field.value.strip():
                    action = action.given_words(name, field.value, view)
                    short_line = action.short_line(view)
            faces = read_faces(self._faces.value) if self._faces.value.strip() else ()
            line = action.line(view, faces)
        except Refusal as refusal:
            return Filling(short_line, str(refusal))
        said = preview(self._game, line)
        return Filling(line.text, said.text, None if said.refused else line)

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        event.stop()
        if isinstance(event.click, Suggestion):
            name, words = event.click
            field = self._fields[name]
            field.put(_with_suggestion(field.value, words, self._kinds[name]))
            field.focus()

    def entered(self, field: Field) -> None:
        self.submit()

    def submit(self) -> None:
        filling = self._fill_in()
        if filling.line:
            self.finish(filling.line)
        else:
            self._short.show_wrapped(refused(filling.said), most=3)


def _options(kind: Kind, typed: str, view: Position) -> Sequence[str]:
    """A field that ends in key= is offered that key's values."""
    if isinstance(kind, Count):
        return ["x2", "x3", "x4", "x5", "x6"]
    if isinstance(kind, Modifier):
        return ["-2", "-1", "+1", "+2", "+3"]
    with suppress(Refusal), guarded(view.rulebook):
        if typed.endswith("="):
            return values_of(typed.split()[-1].removesuffix("="), view)
        return kind.options(view)[:MOST_CHOICES]
    return []


def _with_suggestion(typed: str, words: str, kind: Kind) -> str:
    """It finishes a key=, joins a list, or else takes the place of what was there."""
    if typed.endswith("="):
        return typed + words
    takes_several = kind.repeats or (isinstance(kind, Units) and not kind.single)
    if takes_several or words.endswith("="):
        return f"{typed} {words}".strip()
    return words
