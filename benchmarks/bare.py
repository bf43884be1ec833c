"""The yardstick: a Textual app with one label and one input."""

from textual.app import App, ComposeResult
from textual.widgets import Input, Label


class Bare(App[None]):
    def compose(self) -> ComposeResult:
        yield Label("ready")
        yield Input()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.query_one(Label).update(f"took {event.value}")
        event.input.clear()


if __name__ == "__main__":
    Bare().run()
