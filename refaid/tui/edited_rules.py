"""Offers to take up a ruleset that has been edited while its game is on the dashboard."""

from collections.abc import Sequence

from refaid.commands.briefest import briefest_line
from refaid.engine.entries import Call
from refaid.game.reloading import RELOAD
from refaid.game.ruleset_watch import RulesetWatch
from refaid.reports.spans import Spans
from refaid.tui.notices import told
from refaid.tui.offers import Offer
from refaid.tui.refereeing import Refereeing

SECONDS_BETWEEN_LOOKS = 1.0


class EditedRules:
    def __init__(self, refereeing: Refereeing) -> None:
        self._refereeing = refereeing
        self._watch = RulesetWatch(refereeing.game)
        self._notice: Sequence[Spans] | None = None
        self._has_news = False

    @property
    def can_be_edited(self) -> bool:
        game = self._refereeing.game
        return game.rulebook.setup.source is not None and not game.missing

    @property
    def offer(self) -> Offer | None:
        """Once its notice has gone, it leaves the bar to whatever is selected."""
        refereeing = self._refereeing
        has_room = refereeing.attention.selected is None or refereeing.notice is self._notice
        return Offer("Reload rules", Call(RELOAD), is_kept=True) if self._watch.has_changes and has_room else None

    def look(self) -> bool:
        """Whether the screen should be drawn again. News waits while the players are looking."""
        refereeing, had_changes = self._refereeing, self._watch.has_changes
        self._has_news = (self._watch.look() or self._has_news) and self._watch.has_changes
        if refereeing.is_public:
            return False
        if self._has_news and not refereeing.anyway:
            self._has_news = False
            to_type = briefest_line(Call(RELOAD), refereeing.view)
            self._notice = told(f"The ruleset has been edited. To play by it, click Reload rules or type {to_type}.")
            refereeing.notice = self._notice
            return True
        if refereeing.notice is self._notice and not self._watch.has_changes:
            refereeing.notice = ()
        return had_changes != self._watch.has_changes
