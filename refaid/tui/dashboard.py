"""The referee's screen: it takes keys and clicks, hands them on, and draws what comes of them."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Label

from refaid.commands.arguments import Units
from refaid.commands.completion import completions
from refaid.commands.filling import Filling
from refaid.commands.parsing import Line
from refaid.engine.entries import Call
from refaid.engine.guard import guarded
from refaid.game import saved_games
from refaid.game.game_commands import GameCommand, asked_about
from refaid.game.guide import Guide
from refaid.game.playing import Game
from refaid.game.results import Result
from refaid.refusal import Refusal
from refaid.reports.ending import Ending
from refaid.reports.pointing import Point
from refaid.tui import hint_row
from refaid.tui.arrow_keys import ArrowKeys
from refaid.tui.attention import SECONDS_FRESH
from refaid.tui.background_odds import BackgroundOdds
from refaid.tui.board import Board, Scene
from refaid.tui.cards.referee import referees_card
from refaid.tui.cards.spectator import players_card
from refaid.tui.command_line import CommandLine
from refaid.tui.edited_rules import SECONDS_BETWEEN_LOOKS, EditedRules
from refaid.tui.hints import placeholder
from refaid.tui.keys import KEYS, footer
from refaid.tui.matter import Matter, Throwing
from refaid.tui.notices import told
from refaid.tui.odds_worker import Finished
from refaid.tui.panes.action_bar import action_bar, name_of
from refaid.tui.panes.footer import Footer
from refaid.tui.panes.pane import Pane
from refaid.tui.refereeing import Refereeing
from refaid.tui.requests import GiveFace, PhoneNews, Press, ScreenCommand, ScreenRequest

if TYPE_CHECKING:
    from refaid.tui.screen_commands import ScreenCommands
    from refaid.tui.sharing.sharing import Sharing

MOST_RECALLED = 200
ROWS_BELOW_BOARD = 3
SECONDS_BEFORE_FIRST_ODDS = 0.15


class Dashboard(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = "#line"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key.name, f"press('{key.word}')", priority=True) for key in KEYS.values()),
        Binding("ctrl+a", "decide('accept')", priority=True),
        Binding("ctrl+d", "decide('decline')", priority=True),
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
    ]

    @dataclass
    class NextGame(Message):
        game: Game

    def __init__(self, game: Game, guide: Guide | None = None) -> None:
        super().__init__()
        self.game = game
        self.refereeing = Refereeing(game, guide)
        self.refereeing.tell_file_news()
        self.attention = self.refereeing.attention
        self.edited_rules = EditedRules(self.refereeing)
        self.matter: Matter = None
        self.sharing: Sharing | None = None
        self.odds = BackgroundOdds(self.post_message)
        self._fading: Timer | None = None
        self._last_click: object = None
        self._drawn_at: Size | None = None

        self.board = Board(game.rulebook.sides)
        self.requests = Pane("requests")
        self.bar = Pane("bar")
        self.footer = Footer()
        past = [entry.line for entry in game.history.entries[-MOST_RECALLED:] if entry.line]
        self.line = CommandLine(self._complete, past, self.play)
        self.arrows = ArrowKeys(self)

    @cached_property
    def screen_commands(self) -> "ScreenCommands":
        # Dialogs and their widgets are imported after the first paint.
        from refaid.tui.screen_commands import ScreenCommands

        return ScreenCommands(self)

    def compose(self) -> ComposeResult:
        self._draw()
        yield from self.board.compose()
        yield self.requests
        yield self.bar
        yield Horizontal(Label(" > "), self.line, id="prompt")
        yield self.footer

    def on_mount(self) -> None:
        self.set_timer(SECONDS_BEFORE_FIRST_ODDS, self._work_out_tray_odds)
        self.set_interval(SECONDS_BETWEEN_LOOKS, self._look_at_files)

    def _look_at_files(self) -> None:
        self.game.look_at_file()
        has_rules_news = self.is_current and self.edited_rules.can_be_edited and self.edited_rules.look()
        # The news waits while a dialog would hide it, or the next key of a line would wipe it away.
        has_file_news = self.is_active and not self.line.value and self._tell_file_news()
        if has_rules_news or has_file_news:
            self.redraw()

    def _tell_file_news(self) -> bool:
        if not self.refereeing.tell_file_news():
            return False
        if self.game.path:
            saved_games.remember(self.game.path)
        if self.sharing:
            self.sharing.follow_game_file()
        return True

    def on_unmount(self) -> None:
        self.odds.forget_tray()
        self.odds.drop_those_of_lines()
        if self.sharing:
            self.sharing.stop()
        self.game.close()
        if self.game.path:
            saved_games.remember(self.game.path)

    # Drawing

    def on_resize(self) -> None:
        if self.app.size != self._drawn_at:
            self.redraw()

    def redraw(self) -> None:
        self._draw()
        self.show_hint()
        if self.odds.is_stale_for(self.matter):
            self.call_after_refresh(self._work_out_tray_odds)

    def _draw(self) -> None:
        refereeing = self.refereeing
        self._drawn_at = self.app.size
        self.matter = None if refereeing.is_public else refereeing.hand.matter
        if self.odds.is_stale_for(self.matter):
            self.odds.forget_tray()
        self._show_requests()
        self._draw_board()
        self.arrows.cursor.leave_any_pane_that_is_gone()
        has_map = self.board.map is not None and not self.board.is_wide
        self.footer.show_keys(footer(refereeing.is_public, self.app.size.width, has_map))
        self._draw_bar()

    def _draw_board(self) -> None:
        refereeing, size = self.refereeing, self.app.size
        view, entries = refereeing.view, self.game.history.entries
        if refereeing.is_public:
            card = partial(players_card, view, entries)
        else:
            card = partial(referees_card, self.matter, self.game, self.odds.for_tray, self.board.places)
        advice = refereeing.guide.advice() if refereeing.guide else ""
        scene = Scene(view, entries, self.attention, card, refereeing.notice, advice, isinstance(self.matter, Ending))
        self.board.draw(scene, Size(size.width, size.height - ROWS_BELOW_BOARD - len(self.requests.rows)))

    def _show_requests(self) -> None:
        rows = self.sharing.desk.rows(self.app.size.width) if self.sharing else []
        self.requests.set_height(len(rows))
        self.requests.show(rows)

    def draw_requests(self) -> None:
        """The rest is drawn again only if they take more or less of the room."""
        rows_before = len(self.requests.rows)
        self._show_requests()
        if len(self.requests.rows) != rows_before:
            self.redraw()

    def _draw_bar(self) -> None:
        refereeing, selected = self.refereeing, self.attention.selected
        if refereeing.is_public or self.game.missing:
            self.bar.show([])
            self.line.placeholder = "Type a line"
            return
        view = refereeing.view
        is_over = isinstance(self.matter, Ending)
        first = refereeing.anyway or self.edited_rules.offer
        self.bar.show([action_bar(view, selected, self.app.size.width, first, is_over)])
        name = name_of(selected, view) if selected and not selected.place else ""
        self.line.placeholder = placeholder(self.matter, name, refereeing.last_clicked)

    def select(self, point: Point) -> None:
        """As the cursor passes over it. Only what shows the selection is drawn again."""
        self.attention.selected = point
        self.refereeing.last_clicked = ""
        self.board.show_selection(self.attention)
        self._draw_bar()

    def _fade(self) -> None:
        self.attention.is_fresh = False
        self.redraw()

    def say(self, text: str) -> None:
        self.refereeing.notice = told(text)
        self.redraw()

    def switch_viewer(self) -> None:
        self.refereeing.switch_viewer()
        self.line.set_watched(self.refereeing.is_public)
        self.arrows.cursor.to_line()

    def action_page(self, step: int) -> None:
        if self.attention.entry is not None and self.arrows.cursor.pane is not self.board.log:
            self.board.card.scroll_rows(step * 3)
        else:
            self.board.log.page(step)

    # Lines, clicks and keys

    def play(self, text: str) -> bool:
        """Takes a typed line. False if it was refused."""
        self._begin_afresh()
        self.attention.typed_faces = ()
        line = None
        try:
            if command := self.screen_commands.typed(text):
                self.screen_commands.carry_out(command)
            else:
                meant = self.refereeing.hand.read(text)
                line = self.refereeing.hand.go_on(meant) if isinstance(meant, Filling) else meant
                self._submit(line, was_clicked=False)
        except Refusal as refusal:
            self.refereeing.note_refusal(refusal, line)
            return False
        finally:
            self._show_outcome()
        return True

    def carry_out(self, click: object) -> None:
        """Takes a click, a key or a dialog's answer, which may be nothing."""
        if click is None:
            return
        self._begin_afresh()
        line = None
        try:
            if isinstance(click, ScreenRequest):
                self.screen_commands.carry_out(click)
            else:
                had_typed_faces = bool(self.attention.typed_faces and isinstance(self.matter, Throwing))
                line = self.refereeing.hand.click(click)
                if had_typed_faces and not self.attention.typed_faces:
                    self.line.put("")
                self._submit(line, was_clicked=True)
        except Refusal as refusal:
            self.refereeing.note_refusal(refusal, line)
        self._show_outcome()

    def _begin_afresh(self) -> None:
        self.odds.drop_those_of_lines()
        self.refereeing.begin_afresh()
        self.line.drop_refused()

    def _submit(self, line: Line | None, was_clicked: bool) -> None:
        if line is None:
            return
        command = self.game.command_for(line)
        if isinstance(command, GameCommand) and command.name == "odds":
            self._work_out_odds_line(line)
            return
        result = self.refereeing.submit(line, was_clicked)
        if was_clicked and result.command not in ("undo", "redo"):
            self.line.remember(self.refereeing.last_clicked)
        else:
            self.refereeing.last_clicked = ""
        self.board.log.show_newest()
        self._after_line()

    def _after_line(self) -> None:
        self.odds.forget_tray()
        if self._fading:
            self._fading.stop()
        if self.attention.is_fresh:
            self._fading = self.set_timer(SECONDS_FRESH, self._fade)

    def _show_outcome(self) -> None:
        if self.sharing:
            self.sharing.desk.play_trusted()
        self._tell_file_news()
        filling = self.attention.filling
        if filling and set(filling.options(self.game.view())) & set(self.board.places):
            self.attention.enlarged = "map"
        elif filling and isinstance(filling.kind, Units):
            self.attention.enlarged = None
        self.redraw()

    def on_pane_clicked(self, event: Pane.Clicked) -> None:
        is_repeat = event.click == self._last_click
        self._last_click = event.click
        if event.is_double and not (is_repeat and self._bears_repeating(event.click)):
            return
        self.arrows.cursor.to_line()
        self.carry_out(event.click)

    def _bears_repeating(self, click: object) -> bool:
        """Two quick clicks may be two fives, two hits or two shots. Anything else is a double click."""
        if isinstance(click, Point):
            return bool(self.attention.filling and self.attention.filling.collecting)
        if isinstance(click, Filling):
            return click.action.command.name in ("lose", "heal") or "shift" in click.action.args
        return isinstance(click, GiveFace) or click in (Call("undo"), Call("redo"))

    def action_press(self, word: str) -> None:
        is_for_tray = word == "roll" and isinstance(self.matter, Throwing)
        self.carry_out(Press.ROLL_IT if is_for_tray else KEYS[word].request)
        self.arrows.keep_cursor_in_sight()

    def on_key(self, event: events.Key) -> None:
        self.arrows.take_key(event)

    def on_paste(self, event: events.Paste) -> None:
        if self.arrows.cursor.pane:
            self.arrows.cursor.to_line()
            self.line.post_message(events.Paste(event.text))

    def on_command_line_left(self, event: CommandLine.Left) -> None:
        self.arrows.leave_line(event.key)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget is self.line and self.focused is self.line:
            self.arrows.cursor.to_line()

    def on_command_line_pasted(self, event: CommandLine.Pasted) -> None:
        self.screen_commands.editing.take_paste(event.text)

    # Phones

    def on_phone_news(self, event: PhoneNews) -> None:
        event.stop()
        if self.sharing:
            self.sharing.take_news()

    def on_screen_resume(self) -> None:
        if self.sharing:
            self.sharing.take_news()

    def submit_for_phone(self, line: Line) -> Result:
        result = self.refereeing.submit_aside(line)
        self._after_line()
        return result

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # With no request in sight, these keys move and delete in the command line as usual.
        return action != "decide" or bool(self.sharing and self.sharing.desk.shown)

    def action_decide(self, word: str) -> None:
        if word == "accept" and self.sharing and self.sharing.desk.has_just_changed:
            return
        self.carry_out(ScreenCommand(word))
        self.arrows.keep_cursor_in_sight()

    # Hints

    def _complete(self, text: str) -> list[str]:
        with suppress(Refusal), guarded(self.game.rulebook):
            return completions(text, self.refereeing.view)
        return []

    def on_input_changed(self, event: CommandLine.Changed) -> None:
        # When keys come in a burst, only the last change is worth a preview.
        if event.input is not self.line or event.value != self.line.value:
            return
        typed_faces = (
            () if self.refereeing.is_public else self.refereeing.hand.faces_typed(self.line.value, self.matter)
        )
        is_notice_over = bool(self.refereeing.notice and self.line.value and not self.line.is_refused)
        if is_notice_over:
            self.refereeing.begin_afresh()
        if is_notice_over or typed_faces != self.attention.typed_faces:
            self.attention.typed_faces = typed_faces
            self.redraw()
        else:
            self.show_hint()

    def on_pane_hovered(self, event: Pane.Hovered) -> None:
        self.show_hint(hovered=event.click)

    def show_hint(self, hovered: object = None) -> None:
        hint_row.show_hint(self, hovered)

    # Odds

    def on_finished(self, event: Finished) -> None:
        event.stop()
        event.show()

    def _work_out_tray_odds(self) -> None:
        self.odds.work_out_tray(self.matter, self.game.view(), self._draw_board)

    def _work_out_odds_line(self, line: Line) -> None:
        view = self.game.view()
        asked = asked_about(line, view)

        def show_failure(refusal: Refusal) -> None:
            self.refereeing.note_refusal(refusal, None)
            if not self.line.value:
                self.line.put_refused(line.text)
            self.redraw()

        if not self.refereeing.is_public:
            self.refereeing.notice = told("Working out the odds…")
            self.odds.work_out_line(asked, view, self.say, show_failure)
