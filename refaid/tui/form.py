"""A form for any command, made from its declared arguments."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Label

from refaid.commands.argument_reader import usage
from refaid.commands.arguments import Units
from refaid.commands.assignments import values_of
from refaid.engine.declarations import Command
from refaid.engine.kinds import REQUIRED, Count, Kind, Modifier, Word
from refaid.engine.position import Position
from refaid.game.playing import Game
from refaid.game.preview import preview
from refaid.reports.spans import Span, flow
from refaid.tui.command_line import Field
from refaid.tui.dialogs import Dialog, buttons
from refaid.tui.lines import Lines, refused
from refaid.words import quote

MOST_CHOICES = 120


class Form(Dialog[str]):
    """Builds a line from fields and clicks, showing its short form as it grows."""

    def __init__(self, game: Game, command: Command) -> None:
        super().__init__()
        self._game, self._command = game, command
        self._kinds = list(command.args.items())

    def compose(self) -> ComposeResult:
        with self.frame(usage(self._command)):
            yield Label(Content(self._command.help), classes="about")
            with VerticalScroll(id="fields", can_focus=False):
                for at, (name, kind) in enumerate(self._kinds):
                    hint = "" if kind.default is REQUIRED else "optional"
                    yield Horizontal(Label(Content(name)), Field(placeholder=hint, id=f"field{at}"), classes="field")
                    yield Lines(f"choices{at}")
                if self._command.outcomes or self._command.name in ("roll", "dice", "chart", "reroll"):
                    own = Field(placeholder="the faces thrown, or leave it to the aid", id="faces")
                    yield Horizontal(Label("own dice"), own, classes="field")
            yield Lines("short")
            yield buttons("Play")

    def on_mount(self) -> None:
        self.on_input_changed()

    def _offer(self, at: int, kind: Kind) -> None:
        """A field that ends in key= is offered that key's values."""
        view, typed = self._game.view(), self.query_one(f"#field{at}", Field).value
        options = values_of(typed.split()[-1][:-1], view) if typed.endswith("=") else _choices(kind, view)
        lines = self.query_one(f"#choices{at}", Lines)
        lines.display = bool(options)
        choices = [[Span(option, "choice", f"{at} {option}")] for option in options]
        lines.show_wrapped(flow(choices, min(self.app.size.width, 100) - 12), most=5)

    def _line(self) -> str:
        words = [] if self._command.name == "dice" else [self._command.letter or self._command.name]
        for at, (name, kind) in enumerate(self._kinds):
            value = self.query_one(f"#field{at}", Field).value.strip()
            if value.isdecimal() and isinstance(kind, Count | Modifier):
                value = ("x" if isinstance(kind, Count) else "+") + value
            if value:
                words.append(f"{name}={quote(value)}" if kind.keyed else quote(value) if type(kind) is Word else value)
        faces = "".join(field.value.strip() for field in self.query("#faces").results(Field))
        return " ".join(words) + f" = {faces}" * bool(faces)

    def on_input_changed(self) -> None:
        for at, (_, kind) in enumerate(self._kinds):
            self._offer(at, kind)
        line = self._line()
        said = preview(self._game, line) if any(field.value for field in self.query(Field)) else None
        shown = [
            [Span("Short form: ", "dim"), Span(line, "accent")],
            [Span(said.text if said else "", "dim")],
        ]
        self.query_one("#short", Lines).show_wrapped(shown, most=3)

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        event.stop()
        at, _, option = event.line.partition(" ")
        kind, field = self._kinds[int(at)][1], self.query_one(f"#field{at}", Field)
        adds = kind.repeats or (isinstance(kind, Units) and not kind.single) or option.endswith("=")
        joint = "" if field.value.endswith("=") else " "
        field.value = f"{field.value}{joint}{option}".strip() if adds or not joint else option
        field.focus().cursor_position = len(field.value)

    def entered(self, field: Field) -> None:
        self._submit()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self._submit() if event.button.id == "go" else self.finish(None)

    def _submit(self) -> None:
        said = preview(self._game, self._line())
        if said.refused:
            self.query_one("#short", Lines).show_wrapped(refused(said.text), most=3)
        else:
            self.finish(self._line())


def _choices(kind: Kind, view: Position) -> Sequence[str]:
    if isinstance(kind, Count | Modifier):
        return ["x2", "x3", "x4", "x5", "x6"] if isinstance(kind, Count) else ["-2", "-1", "+1", "+2", "+3"]
    return kind.options(view)[:MOST_CHOICES]
