"""The referee's screen."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar, Protocol

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Label

from refaid.commands.completion import completions
from refaid.commands.parsing import Line, parse_line
from refaid.engine.entries import Call
from refaid.engine.position import PUBLIC, REFEREE, Position
from refaid.game.guide import Guide
from refaid.game.playing import Game
from refaid.game.preview import preview, recap
from refaid.game.results import Result
from refaid.refusal import Refusal
from refaid.reports.chances import in_brief, line_odds
from refaid.reports.spans import Span, Spans, exactly
from refaid.tui.actions import ACTIONS, InPublic
from refaid.tui.board import Board
from refaid.tui.command_line import CommandLine
from refaid.tui.lines import Lines, refused
from refaid.tui.sidebar import roster_rows, rule_in_hand

if TYPE_CHECKING:
    from refaid.tui.screen_commands import ScreenCommands

WIDE = 120
MOST_ODDS = 8


class Sharing(Protocol):
    def stop(self) -> None: ...


class Dashboard(Screen[None]):
    AUTO_FOCUS = "#line"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(action.key, f"play('{action.word}')", priority=True) for action in ACTIONS),
        Binding("pageup", "scroll_log(5)", priority=True),
        Binding("pagedown", "scroll_log(-5)", priority=True),
    ]

    def __init__(self, game: Game, guide: Guide | None = None) -> None:
        super().__init__()
        self.game, self.guide = game, guide
        self.viewer = REFEREE
        self.sharing: Sharing | None = None
        self._odds: dict[str, str] | None = None
        self._back = 0
        self._notice: list[Spans] = []
        self._refused_line = ""
        self._board, self._said, self._keys = Lines("board"), Lines("said"), Lines("keys")
        self._margin: tuple[Lines, Lines] | None = None
        past = [entry.line for entry in game.history.entries[-200:] if entry.line]
        self.line = CommandLine(self._complete, past, self.play)

    @cached_property
    def screen_commands(self) -> "ScreenCommands":
        # Dialogs and their widgets are imported after the first paint.
        from refaid.tui.screen_commands import ScreenCommands

        return ScreenCommands(self)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._board, id="top")
        yield self._said
        yield Horizontal(Label(" > "), self.line, id="prompt")
        yield self._keys

    def on_mount(self) -> None:
        self.show_keys()
        self.say(
            refused(f"Read only. {self.game.missing}")
            if self.game.missing
            else [[Span(f" {recap(self.game)}", "accent")]]
        )
        # The board is drawn once it knows its size, a refresh or two from now. Odds wait until after that.
        self.set_timer(0.15, self._work_out_odds)

    def show_keys(self) -> None:
        labels = {action: action.label for action in ACTIONS if action.label}
        if self.viewer == PUBLIC:
            labels = {action: "Back to the referee's view" for action in ACTIONS if action.word == "public"}
        keys: Spans = []
        for action, label in labels.items():
            keys += [Span(f" {action.cap}", "accent", action.word), Span(f" {label} ", "dim", action.word)]
        self._keys.show([keys])

    def on_unmount(self) -> None:
        if self.sharing:
            self.sharing.stop()
        self.game.close()

    def on_resize(self) -> None:
        wide = self.size.width >= WIDE
        if wide and not self._margin:
            self._margin = Lines("rosters", "Rosters"), Lines("rule", "The rule")
            self.query_one("#top").mount(Vertical(*self._margin, id="margin"))
        for margin in self.query("#margin"):
            margin.display = wide

    def on_lines_resized(self, event: Lines.Resized) -> None:
        if event.lines not in (self._said, self._keys):
            self.redraw()

    def redraw(self) -> None:
        view, entries, size = self.game.view(self.viewer), self.game.history.entries, self._board.size
        if size.width >= 20:
            guide = self.guide.advice() if self.guide else ""
            self._board.show(Board(view, entries, size.width, size.height, self._odds, self._back, guide).draw())
        if self._margin and self.size.width >= WIDE:
            rosters, rule = self._margin
            rosters.show_lazily(*roster_rows(view, max(10, rosters.size.width - 1)))
            rule.show_wrapped(rule_in_hand(view, entries[-1]))

    def say(self, notice: list[Spans]) -> None:
        """A notice stays until the next line is begun."""
        self._notice = notice
        self._said.show_wrapped(notice, most=max(3, self.app.size.height // 3))

    def _complete(self, line: str) -> list[str]:
        return completions(line, self.game.view(self.viewer))

    def play(self, line: str) -> bool:
        """Takes a line from the keyboard, a key, a click or a form. False if it was refused."""
        try:
            if not self.screen_commands.run(line):
                self._show(self.game.play(line))
        except Refusal as refusal:
            self._refused_line = line
            # A refusal may list hidden units.
            safe = self.viewer == REFEREE or isinstance(refusal, InPublic)
            self.say(refused(refusal if safe else "Refused. Press F4 and enter it again to see why."))
            return False
        return True

    def _show(self, result: Result) -> None:
        self._back, self._odds = 0, None if self._odds is None else {}
        in_log = result.entry is not None and result.command not in ("undo", "redo")
        told = [] if in_log or self.viewer == PUBLIC else result.text.split("\n")
        self.say([[Span(f" {part}", "accent")] for part in told])
        if self.guide:
            self.guide.saw(result)
        self.redraw()
        self.call_after_refresh(self._work_out_odds)

    def action_play(self, line: str) -> None:
        self.play(line)

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        self.play_chosen(event.line)

    def play_chosen(self, line: str | None) -> None:
        """A refused line is left on the command line for editing."""
        if line and not self.play(line):
            self.line.put(line)

    def on_command_line_pasted(self, event: CommandLine.Pasted) -> None:
        self.screen_commands.offer_block(event.lines)

    def action_scroll_log(self, rows: int) -> None:
        back, shown = self._back, self._board.rows
        self._back = max(0, back + rows)
        self.redraw()
        if rows > 0 and self._board.rows == shown:
            self._back = back

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if event.widget is self._board:
            self.action_scroll_log(2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if event.widget is self._board:
            self.action_scroll_log(-2)

    def on_input_changed(self, event: CommandLine.Changed) -> None:
        text = self.line.value.strip()
        if event.input is not self.line or event.value != self.line.value or text == self._refused_line != "":
            return
        if self._refused_line:
            self._refused_line, self._notice = "", []
        if not text or self.viewer == PUBLIC:
            self.say([] if text else self._notice)
            return
        # What a waiting correction would change must still be there if the typing is abandoned.
        self._notice = self._notice if self.game.history.proposal else []
        about = self.screen_commands.about(text)
        said = None if about else preview(self.game, text)
        self._show_preview(about or (said.text if said else ""), bool(said and said.refused))
        if said and said.rolls:
            self._in_background("preview", partial(self._preview_odds, text, said.rolls, self.game.view()))

    def _show_preview(self, text: str, doubtful: bool = False) -> None:
        # One row, so that the board does not jump about under the typing.
        words = Span(f"   {text}", "dim") if doubtful else Span(f"   → {text}", "accent")
        self._said.show_wrapped([exactly([words], self.size.width - 1)], most=1)

    def _in_background(self, group: str, work: Callable[[], Callable[[], None]]) -> None:
        """Odds are worked out off the keyboard's thread; `work` returns what to do with them."""

        def run() -> None:
            show = work()
            with suppress(RuntimeError):
                self.app.call_from_thread(show)

        if self.is_attached:
            self.run_worker(run, group=group, exclusive=True, thread=True)

    def _preview_odds(self, text: str, line: Line, view: Position) -> Callable[[], None]:
        words = _odds_words(line, view) if self.line.value.strip() == text else ""

        def show() -> None:
            if words and self.line.value.strip() == text != self._refused_line:
                self._show_preview(f"rolls {words}")

        return show

    def _work_out_odds(self) -> None:
        view = self.game.view()
        rolls = [owed for owed in view.due if owed.kind == "roll"][:MOST_ODDS]
        if not rolls and self._odds is not None:
            return
        state = self.game.history.state

        def work() -> Callable[[], None]:
            # The first odds import their library, which is why no panel asks for any until now.
            _odds_words(parse_line("2d6", view), view)
            odds = {owed.id: _odds_words(Line("", Call("roll", {"owed": owed.id})), view) for owed in rolls}

            def show() -> None:
                if self.is_attached and self.game.history.state is state:
                    self._odds = odds
                    self.redraw()

            return show

        self._in_background("owed", work)


def _odds_words(line: Line, view: Position) -> str:
    try:
        return in_brief(line_odds(line, view))
    except Refusal:
        return ""
