"""What the dashboard does with a line or a click, apart from drawing the result."""

from collections.abc import Sequence
from copy import copy

from refaid.commands.briefest import briefest_line
from refaid.commands.parsing import Line
from refaid.engine.facts import DICE, NOTES
from refaid.engine.position import PUBLIC, REFEREE, Position
from refaid.engine.state import ACTIVE, DESTROYED, State, Unit
from refaid.game.guide import Guide
from refaid.game.playing import Game
from refaid.game.preview import recap
from refaid.game.results import Result
from refaid.refusal import Breach, Refusal
from refaid.reports.ending import ending_of
from refaid.reports.pointing import Point
from refaid.reports.routine import left_behind, warnings_in
from refaid.reports.spans import Spans
from refaid.tui.attention import Attention
from refaid.tui.hand import Hand
from refaid.tui.notices import refused, told, warned
from refaid.tui.offers import Offer
from refaid.tui.requests import InPublic, NotWanted

HIDE_KEY = "Ctrl+G"
MOST_WARNINGS = 3
# These change the log somewhere that may be out of sight.
_SAID_ALOUD = ("undo", "redo", "fix", "drop", "late", "reload rules")


def _role_of(unit: Unit) -> object:
    return unit.type, unit.group, {name: value for name, value in unit.facts.items() if name != NOTES.name}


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

    def refuse_in_public(self) -> None:
        if self.is_public:
            raise InPublic(f"That would show the referee's secrets. Press {HIDE_KEY} first.")

    def switch_viewer(self) -> None:
        self.viewer = REFEREE if self.is_public else PUBLIC
        self.attention.close_log()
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
        seen_before = self.view.state
        verdict_before = self._verdict()
        to_type = self._line_to_type(line) if was_clicked else ""
        result = game.submit(line)

        attention.note_change(seen_before, self.view.state)
        attention.selected = self._selection_after(seen_before)
        if verdict_before is None or self._verdict() != verdict_before:
            attention.is_carrying_on = False
        elif result.dice:
            # A roll made after the end needs the card.
            attention.is_carrying_on = True
        self.last_clicked = to_type
        if not self.is_public:
            self._tell_what_is_out_of_sight(result)
        if self.guide:
            self.guide.saw(result)
        return result

    def tell_file_news(self) -> bool:
        """Whether there was any. It stays above the buttons until the next line or click."""
        news = self.game.take_file_news()
        if news:
            self.notice = [*warned([news]), *self.notice]
        return bool(news)

    def submit_aside(self, line: Line) -> Result:
        """For a line from a phone, which must not take away what the referee has in hand."""
        attention, before = self.attention, copy(self.attention)
        result = self.submit(line, was_clicked=False)
        attention.filling, attention.entry, attention.enlarged = before.filling, before.entry, before.enlarged
        has_same_roll = before.owed in self.game.state.due and line.call.args.get("owed") != before.owed
        if before.filling or has_same_roll:
            attention.owed, attention.faces = before.owed, before.faces
        return result

    def _tell_what_is_out_of_sight(self, result: Result) -> None:
        history = self.game.history
        if history.proposal:
            return
        if result.entry is None or result.command in _SAID_ALOUD:
            self.notice = told(result.text)
        elif lapsed := left_behind(history.entries[-1]):
            self.notice = told(" ".join([*lapsed, "Undo goes back."]))
        elif warnings := warnings_in(history.entries[-1], self.game.view()):
            self.notice = warned(warnings[:MOST_WARNINGS])

    def _line_to_type(self, line: Line) -> str:
        view = self.game.view()
        if not line.by_aid:
            return briefest_line(line.call, view, line.faces)
        # In a game of the players' dice, it takes force to have the aid throw.
        call = line.forced().call if view.get(DICE) == "table" else line.call
        return briefest_line(call, view)

    def _verdict(self) -> str | None:
        ending = ending_of(self.game.view(), self.game.history.entries)
        return ending.verdict if ending else None

    def _selection_after(self, before: State) -> Point | None:
        """When one of several like counters is destroyed, the next is selected, ready for another loss."""
        selected, view = self.attention.selected, self.view
        subject = selected.holder(view) if selected else None
        if subject is None:
            return selected if selected and selected.place else None
        was = before.units.get(subject.id) if isinstance(subject, Unit) else None
        if isinstance(subject, Unit) and was and not was.named and (was.status, subject.status) == (ACTIVE, DESTROYED):
            for other in view.units(was.side):
                if not other.named and _role_of(other) == _role_of(was):
                    return Point.at(other)
        return selected

    def note_refusal(self, refusal: Refusal, line: Line | None) -> None:
        if self.is_public and not isinstance(refusal, InPublic):
            # A refusal may list hidden units.
            self.notice = refused(f"That was refused. To see why, press {HIDE_KEY} and enter it again.")
        elif isinstance(refusal, Breach):
            self._offer_to_allow(refusal, line)
        else:
            self.notice = refused(refusal)
            filling = self.attention.filling
            is_finished = filling is not None and not filling.asking and not filling.extras_left
            if is_finished and not isinstance(refusal, NotWanted) and not self.attention.faces:
                self.attention.put_down()

    def _offer_to_allow(self, breach: Breach, line: Line | None) -> None:
        forced = line.forced() if line else self.hand.forcing()
        if forced is None:
            self.notice = refused(breach)
            return
        self.notice = refused(f"{breach.cause} To allow it, click Allow it or put force in front.")
        self.anyway = Offer("Allow it", forced, is_kept=True)
        self.attention.put_down()
