"""The latest ruling for a web page: its dice, its verdict, and what came of it."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from refaid.engine.entries import Entry
from refaid.engine.position import Position
from refaid.reports.gist import gist, labels_of, matter_of, tally, whole, with_own_labels
from refaid.reports.latest_ruling import LOOK_BACK, consequences_of, followers_of, latest_ruling
from refaid.reports.shown_throws import ShownFace
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans
from refaid.reports.story import heading_of
from refaid.reports.telling import Told, sides_hurt, telling_of
from refaid.reports.toned_words import joined, text_in, trimmed

LONGEST_LOSS = 120  # letters
_PROVENANCE_WORDS = {"house": "house rule", "referee": "the referee's ruling"}


class Handful(NamedTuple):
    tone: str
    faces: Sequence[ShownFace]
    sum: str


class Rolled(NamedTuple):
    """The chief roll of a ruling, or one of its batch."""

    subject: Spans
    dice: list[Handful]
    working: Sequence[Span]
    verdict: str
    remark: Spans


class PageRuling(NamedTuple):
    title: Spans
    consequences: list[Spans]
    provenance: str = ""
    chief: Rolled | None = None
    batch: Sequence[Rolled] = ()
    tally: Sequence[Span] = ()  # of the batch's verdicts


class Age(NamedTuple):
    when: str
    latest_loss: Spans


def latest_for_page(entries: Sequence[Entry], view: Position) -> tuple[PageRuling | None, Age]:
    entry = latest_ruling(entries, view)
    followers = followers_of(entry, entries) if entry else []
    return _ruling(entry, followers, view) if entry else None, _age(entry, followers, entries, view)


def _ruling(entry: Entry, followers: Sequence[Entry], view: Position) -> PageRuling:
    telling = telling_of(entry, view)
    answers = [told for follower in followers for told in telling_of(follower, view)]
    matter = matter_of(telling)
    if matter is None:
        return PageRuling([Span("Losses")], [whole(told) for told in with_own_labels([*telling, *answers], [])])
    return PageRuling(
        title=matter.title or [Span("Ruling")],
        consequences=[whole(told) for told in consequences_of(matter, answers)],
        provenance=", ".join(_PROVENANCE_WORDS[label] for label in labels_of(matter.rulings)),
        chief=_rolled(matter.chief, view) if matter.chief else None,
        batch=[_rolled(told, view) for told in matter.batch],
        tally=joined([[span] for span in tally(matter.batch, "")], ", "),
    )


def _age(ruling: Entry | None, followers: Sequence[Entry], entries: Sequence[Entry], view: Position) -> Age:
    """A ruling stays up until the next, so the page says if it is from an earlier turn, and gives any later loss."""
    when = heading_of(ruling.clock, view) if ruling and ruling.clock.tick != view.clock.tick else ""
    answers = {follower.n for follower in followers}
    for entry in islice(reversed(entries), LOOK_BACK):
        if entry is ruling:
            break
        if entry.n not in answers and any(sides_hurt(part, entry, view) for part in entry.parts):
            return Age(when, gist(telling_of(entry, view), LONGEST_LOSS))
    return Age(when, [])


def _rolled(told: Told, view: Position) -> Rolled:
    dice = [
        Handful(side_tone(view, throw.stored.side), throw.faces, throw.sum_words(with_reasons=False))
        for throw in told.throws
    ]
    only_repeats_dice = text_in(told.working) in [throw.as_told for throw in told.throws if not throw.stored.modifiers]
    return Rolled(told.words, dice, [] if only_repeats_dice else told.working, told.verdict, trimmed(told.remark))
