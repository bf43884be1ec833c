"""What the dashboard does with a line or a click, apart from drawing the result."""

from collections.abc import Sequence

from refaid.commands.briefest import briefest_line
from refaid.commands.parsing import Line
from refaid.engine.position import PUBLIC, REFEREE, Position
from refaid.game.guide import Guide
from refaid.game.playing import Game
from refaid.game.preview import recap
from refaid.game.results import Result
from refaid.refusal import Breach, Refusal
from refaid.reports.ending import ending_of
from refaid.reports.spans import Spans
from refaid.tui.attention import Attention
from refaid.tui.filling import forced
from refaid.tui.hand import Hand
from refaid.tui.notices import refused, told
from refaid.tui.offers import Offer
from refaid.tui.requests import InPublic

HIDE_KEY = "Ctrl+G"


class Refereeing:
    def __init__(self, game: Game, guide: Guide | None) -> None:
        self.game = game
        self.guide = guide
        self.viewer = REFEREE
        self.attention = Attention()
        self.hand = Hand(game, self.attention)
        self.notice: Sequence[Spans] = refused(f"Read only. {game.missing}") if game.missing else told(recap(game))
        self.anyway: Offer | None = None  # after a line that broke a rule, the way to allow it
        self.last_clicked = ""

    @property
    def view(self) -> Position:
        return self.game.view(self.viewer)

    @property
    def is_public(self) -> bool:
        return self.viewer == PUBLIC

    def switch_viewer(self) -> None:
        self.viewer = REFEREE if self.is_public else PUBLIC
        self.attention.put_down()
        self.attention.selected = None
        # Rows that are picked out would show where a hidden unit has changed.
        self.attention.changed = frozenset()
        self.begin_afresh()

    def begin_afresh(self) -> None:
        self.notice = ()
        self.anyway = None
        self.last_clicked = ""

    def submit(self, line: Line, was_clicked: bool) -> Result:
        game, attention = self.game, self.attention
        before = game.history.state
        had_ended = ending_of(game.view(), game.history.entries)
        to_type = briefest_line(line.call, game.view(), line.faces) if was_clicked else ""
        result = game.submit(line)

        attention.note_change(before, game.history.state)
        if attention.selected and not attention.selected.place and attention.selected.holder(self.view) is None:
            attention.selected = None
        ending = ending_of(game.view(), game.history.entries)
        # A line played after the end is the referee carrying on, unless it has changed the result.
        attention.is_carrying_on = bool(had_ended and ending and had_ended.verdict == ending.verdict)
        self.last_clicked = to_type
        is_on_screen = game.history.proposal or (result.entry is not None and result.command not in ("undo", "redo"))
        if not is_on_screen and not self.is_public:
            self.notice = told(result.text)
        if self.guide:
            self.guide.saw(result)
        return result

    def note_refusal(self, refusal: Refusal, line: Line | None) -> None:
        # A refusal may list hidden units.
        if self.is_public and not isinstance(refusal, InPublic):
            self.notice = refused(f"Refused. Press {HIDE_KEY} and enter it again to see why.")
            return
        self.notice = refused(refusal)
        if isinstance(refusal, Breach) and (way := self.hand.forcing() or (line and forced(line))):
            self.notice = refused(f"{refusal.cause} To allow it, click Allow it or put force in front.")
            self.anyway = Offer("Allow it", way, is_kept=True)
        filling = self.attention.filling
        if filling and not filling.asking and (self.anyway or not filling.extras_left):
            self.attention.put_down()
