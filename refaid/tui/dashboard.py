"""The referee's screen."""

from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Label

from refaid.commands.actions import Action
from refaid.commands.completion import completions
from refaid.commands.parsing import Line, parse_line
from refaid.commands.writing import line_of, short_line
from refaid.engine.entries import Call
from refaid.engine.guard import guarded
from refaid.engine.position import PUBLIC, REFEREE
from refaid.game.game_commands import GameCommand, asked_about
from refaid.game.guide import Guide
from refaid.game.playing import Game
from refaid.game.preview import preview, recap
from refaid.game.results import Result
from refaid.refusal import Refusal
from refaid.reports.spans import Span, Spans, exactly
from refaid.tui.board import NARROWEST, Board
from refaid.tui.command_line import CommandLine
from refaid.tui.keys import KEYS, footer
from refaid.tui.lines import Lines, refused, told
from refaid.tui.odds import brief_odds, full_odds, owed_odds, owed_rolls
from refaid.tui.odds_worker import Finished, Job, OddsWorker
from refaid.tui.requests import InPublic, Request, ScreenCommand
from refaid.tui.sidebar import roster_rows, rule_in_hand

if TYPE_CHECKING:
    from refaid.tui.screen_commands import ScreenCommands
    from refaid.web.server import Share

WIDE = 120
MOST_RECALLED = 200


class Dashboard(Screen[None]):
    AUTO_FOCUS = "#line"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key.name, f"press('{key.word}')", priority=True) for key in KEYS.values()),
        Binding("pageup", "scroll_log(5)", priority=True),
        Binding("pagedown", "scroll_log(-5)", priority=True),
    ]

    def __init__(self, game: Game, guide: Guide | None = None) -> None:
        super().__init__()
        self.game = game
        self.guide = guide
        self.viewer = REFEREE
        self.sharing: Share | None = None
        self._odds: dict[str, str] = {}
        self._back = 0
        self._notice: list[Spans] = []
        self._refused_line = ""

        self._owed_worker = OddsWorker[dict[str, str]](self.post_message)
        self._preview_worker = OddsWorker[str](self.post_message)
        self._odds_line_worker = OddsWorker[str](self.post_message)

        self._board = Lines("board")
        self._said = Lines("said")
        self._footer = Lines("keys")
        self._sidebar: tuple[Lines, Lines] | None = None
        past = [entry.line for entry in game.history.entries[-MOST_RECALLED:] if entry.line]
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
        yield self._footer

    def on_mount(self) -> None:
        self._footer.show([footer(in_public=False)])
        if self.game.missing:
            self.say(refused(f"Read only. {self.game.missing}"))
        else:
            self.say(told(recap(self.game)))
        # The board is drawn once it knows its size, a refresh or two from now. Odds wait until after that.
        self.set_timer(0.15, self._work_out_owed_odds)

    def on_unmount(self) -> None:
        for worker in (self._owed_worker, self._preview_worker, self._odds_line_worker):
            worker.cancel()
        if self.sharing:
            self.sharing.stop()
        self.game.close()

    # Drawing

    def on_resize(self) -> None:
        is_wide = self.size.width >= WIDE
        if is_wide and not self._sidebar:
            self._sidebar = Lines("rosters", "Rosters"), Lines("rule", "The rule")
            self.query_one("#top").mount(Vertical(*self._sidebar, id="sidebar"))
        for sidebar in self.query("#sidebar"):
            sidebar.display = is_wide

    def on_lines_resized(self, event: Lines.Resized) -> None:
        if event.lines not in (self._said, self._footer):
            self.redraw()

    def redraw(self) -> None:
        view = self.game.view(self.viewer)
        entries = self.game.history.entries
        cells, rows = self._board.size
        if cells >= NARROWEST:
            advice = self.guide.advice() if self.guide else ""
            self._board.show(Board(view, entries, cells, rows, self._odds, self._back, advice).draw())
        if self._sidebar and self.size.width >= WIDE:
            rosters, rule = self._sidebar
            count, draw_row = roster_rows(view, max(10, rosters.size.width - 1))
            rosters.show_lazily(count, draw_row)
            rule.show_wrapped(rule_in_hand(view, entries[-1]))

    def say(self, notice: list[Spans]) -> None:
        """A notice stays until the next line is begun."""
        self._notice = notice
        self._said.show_wrapped(notice, most=max(3, self.app.size.height // 3))

    def switch_viewer(self) -> None:
        self.viewer = PUBLIC if self.viewer == REFEREE else REFEREE
        self.line.watched = self.viewer == PUBLIC
        self.line.put("")
        self._footer.show([footer(in_public=self.viewer == PUBLIC)])
        self.redraw()

    def action_scroll_log(self, rows: int) -> None:
        back_before = self._back
        shown_before = self._board.rows
        self._back = max(0, back_before + rows)
        self.redraw()
        if rows > 0 and self._board.rows == shown_before:
            # The log was at its start already.
            self._back = back_before

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if event.widget is self._board:
            self.action_scroll_log(2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if event.widget is self._board:
            self.action_scroll_log(-2)

    # Lines, clicks and keys

    def play(self, text: str) -> bool:
        """Takes a typed line. False if it was refused."""
        self._drop_odds_of_lines()
        try:
            if command := self.screen_commands.typed(text):
                self.screen_commands.carry_out(command)
            else:
                self._submit(parse_line(text, self.game.view()))
        except Refusal as refusal:
            self._show_refusal(refusal, text)
            return False
        return True

    def carry_out(self, request: Request) -> bool:
        """Takes a click, a key or a dialog's answer. False if it was refused."""
        self._drop_odds_of_lines()
        try:
            if isinstance(request, Action):
                self._submit(request.line(self.game.view()))
            elif isinstance(request, Call):
                self._submit(line_of(request, self.game.view()))
            elif isinstance(request, Line):
                self._submit(request)
            else:
                self.screen_commands.carry_out(request)
        except Refusal as refusal:
            self._show_refusal(refusal, self._short_line(request))
            return False
        return True

    def chosen(self, request: object) -> None:
        """Takes a click or a dialog's answer, which may be nothing. If it is refused, its line is left for editing."""
        if isinstance(request, Request) and not self.carry_out(request) and self._refused_line:
            self.line.put(self._refused_line)

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        self.chosen(event.click)

    def action_press(self, word: str) -> None:
        self.carry_out(KEYS[word].request)

    def on_command_line_pasted(self, event: CommandLine.Pasted) -> None:
        self.screen_commands.offer_block(event.lines)

    def _short_line(self, request: Request) -> str:
        """Empty if it has none, as when what it names has gone."""
        view = self.game.view(self.viewer)
        with suppress(Refusal):
            if isinstance(request, Action):
                return request.short_line(view)
            if isinstance(request, Call):
                return short_line(request, view)
            if isinstance(request, Line):
                return request.text
            if isinstance(request, ScreenCommand):
                return request.short_line
        return ""

    def _submit(self, line: Line) -> None:
        command = self.game.command_for(line)
        if isinstance(command, GameCommand) and command.name == "odds":
            self._work_out_odds_line(line)
        else:
            self._show_result(self.game.submit(line))

    def _show_result(self, result: Result) -> None:
        self._owed_worker.cancel()
        self._odds = {}
        self._back = 0
        is_in_log = result.entry is not None and result.command not in ("undo", "redo")
        if is_in_log or self.viewer == PUBLIC:
            self.say([])
        else:
            self.say(told(result.text))
        if self.guide:
            self.guide.saw(result)
        self.redraw()
        self.call_after_refresh(self._work_out_owed_odds)

    def _show_refusal(self, refusal: Refusal, text: str) -> None:
        self._refused_line = text
        # A refusal may list hidden units.
        if self.viewer == REFEREE or isinstance(refusal, InPublic):
            self.say(refused(refusal))
        else:
            self.say(refused("Refused. Press F4 and enter it again to see why."))

    # While a line is being typed

    def _complete(self, text: str) -> list[str]:
        with suppress(Refusal), guarded(self.game.rulebook):
            return completions(text, self.game.view(self.viewer))
        return []

    def on_input_changed(self, event: CommandLine.Changed) -> None:
        # When keys come in a burst, only the last change is worth a preview.
        if event.input is not self.line or event.value != self.line.value:
            return
        self._preview_worker.cancel()
        text = self.line.value.strip()
        if text and text == self._refused_line:
            return
        if self._refused_line:
            self._refused_line = ""
            self._notice = []
        if not text:
            self.say(self._notice)
        elif self.viewer == PUBLIC:
            self.say([])
        else:
            self._preview(text)

    def _preview(self, text: str) -> None:
        # What a waiting correction would change must still be there if the typing is abandoned.
        if not self.game.history.proposal:
            self._notice = []
        if about := self.screen_commands.about(text):
            self._show_preview(Span(f"   → {about}", "accent"))
            return
        said = preview(self.game, text)
        if said.refused:
            self._show_preview(Span(f"   {said.text}", "dim"))
        else:
            self._show_preview(Span(f"   → {said.text}", "accent"))
        if said.rolls:
            self._preview_worker.start(Job(partial(brief_odds, said.rolls, self.game.view()), self._show_preview_odds))

    def _show_preview(self, words: Span) -> None:
        # One row, so that the board does not jump about under the typing.
        self._said.show_wrapped([exactly([words], self.size.width - 1)], most=1)

    # Odds

    def on_finished(self, event: Finished) -> None:
        event.stop()
        event.show()

    def _drop_odds_of_lines(self) -> None:
        """Whatever comes next may change the game, or who is looking at it."""
        self._preview_worker.cancel()
        self._odds_line_worker.cancel()

    def _show_preview_odds(self, odds: str) -> None:
        if odds:
            self._show_preview(Span(f"   → rolls {odds}", "accent"))

    def _work_out_odds_line(self, line: Line) -> None:
        view = self.game.view()
        asked = asked_about(line, view)
        if self.viewer == PUBLIC:
            self.say([])
            return

        def show_odds(odds: str) -> None:
            self.say(told(odds))

        def show_failure(refusal: Refusal) -> None:
            self._show_refusal(refusal, line.text)
            if not self.line.value:
                self.line.put(line.text)

        self._refused_line = ""
        self.say(told("Working out the odds…"))
        self._odds_line_worker.start(Job(partial(full_odds, asked, view), show_odds, show_failure))

    def _work_out_owed_odds(self) -> None:
        view = self.game.view()
        if rolls := owed_rolls(view):
            self._owed_worker.start(Job(partial(owed_odds, rolls, view), self._show_owed_odds))

    def _show_owed_odds(self, odds: dict[str, str]) -> None:
        self._odds = odds
        self.redraw()
