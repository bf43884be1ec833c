"""Picks the few events that tell a game's story.

No ruleset says which of its rulings matter, so they are weighed by the losses that they caused and by their wording.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from math import ceil
from statistics import median_low
from typing import NamedTuple

from msgspec.structs import replace

from refaid.engine.entries import Entry
from refaid.engine.position import Position
from refaid.engine.state import Clock
from refaid.reports.course import Blow, Course
from refaid.reports.ending import deciding_entry
from refaid.reports.gist import SHOUT, gist
from refaid.reports.losses import has_strength, men_left
from refaid.reports.spans import Spans
from refaid.reports.story import Event, heading_of
from refaid.reports.telling import Told
from refaid.reports.toned_words import text_in

MOST_TOLD = 10
MOST_OF_ONE_SORT = 3
MOST_LOSSES_TOLD = 4
# Weights. A loss gains one more for each tenth of its side.
ALWAYS, NOTED, REVERSE, NEWS, LOSS = 100.0, 20.0, 3.0, 2.0, 1.0
HEAVY = 1.5  # times the game's usual loss
ALWAYS_HEAVY = 150  # thousandths of an army
LONGEST_TOLD = 400  # letters

_REVERSES = re.compile(
    r"\b(break point|hesitation point|breaks|broken(?! down)|routs|routed|shaken|surrenders?|panic|shot down|overrun"
    r"|falls to|goes to|side holds|nobody holds|entering|arrives? at|withdraws)\b",
    re.IGNORECASE,
)
_SETTING_UP = re.compile(r" point (is now|is no longer|now counts) |, from now on\.| switched (on|off)\.")
_MARKER_OR_COUNT = re.compile(
    r" is now | marked | no longer | now (counts|throws?) |, from now on\.| switched (on|off)\."
)


class TurningPoint(NamedTuple):
    when: str
    label: str  # such as First blood
    words: Spans


class _Candidate(NamedTuple):
    weight: float
    sort: str
    place: int  # in the story
    label: str = ""


def turning_points(
    story: Sequence[Event], course: Course, view: Position, entries: Sequence[Entry]
) -> list[TurningPoint]:
    places = _places_of_entries(story)
    candidates = [*_losses(places, course, view), *_officers(places, course), *_news(story), *_notes(story)]
    candidates += _decision(story, entries)
    chosen: dict[int, str] = {}
    sorts: Counter[str] = Counter()
    # The last of a sort is likeliest to have lasted, so among equals the later comes first.
    for candidate in sorted(candidates, key=lambda each: (each.weight, each.place), reverse=True):
        most = MOST_LOSSES_TOLD if candidate.sort == "loss" else MOST_OF_ONE_SORT
        if len(chosen) < MOST_TOLD and candidate.place not in chosen and sorts[candidate.sort] < most:
            chosen[candidate.place] = candidate.label
            sorts[candidate.sort] += 1
    return [
        TurningPoint(_when(story[place].clock, view), label, _in_brief(story, place))
        for place, label in sorted(chosen.items())
    ]


def _when(clock: Clock, view: Position) -> str:
    """Without whose turn it was, which would read as whom the event befell."""
    return heading_of(replace(clock, side=None), view)


def _places_of_entries(story: Sequence[Event]) -> dict[int, int]:
    """A loss that took an answer to settle goes with the ruling that asked for it."""
    places: dict[int, int] = {}
    for place, event in enumerate(story):
        if event.entry.n > 0:
            places[event.entry.n] = places.get(event.entry.follows or 0, place)
    return places


def _officers(places: Mapping[int, int], course: Course) -> list[_Candidate]:
    fallen = [blow for blow in course.officers if blow.destroyed > 0 and blow.entry in places]
    return [_Candidate(REVERSE, "officer", places[blow.entry]) for blow in fallen]


def _losses(places: Mapping[int, int], course: Course, view: Position) -> list[_Candidate]:
    armies = {side: _size_of(side, course, view) for side in view.sides}
    shares: Counter[int] = Counter()
    for blow in course.blows:
        if blow.entry in places:
            shares[places[blow.entry]] += _share(blow, armies[blow.unit.side], view)
    hurt = {place: share for place, share in shares.items() if share > 0}
    if not hurt:
        return []
    found = [_Candidate(ALWAYS, "first blood", min(hurt), "First blood")]
    usual = median_low(hurt.values())
    least_heavy = min(usual * HEAVY, ALWAYS_HEAVY)
    heavy = [place for place, share in hurt.items() if share >= least_heavy or len(hurt) <= MOST_LOSSES_TOLD]
    worst = max(hurt.values())
    heaviest = [place for place in heavy if hurt[place] == worst and worst >= least_heavy]
    if len(heaviest) == 1:
        found.append(_Candidate(ALWAYS - 1, "loss", heaviest[0], "The heaviest blow"))
    return found + [_Candidate(LOSS + hurt[place] / 100, "loss", place) for place in heavy]


def _size_of(side: str, course: Course, view: Position) -> tuple[int, int]:
    """Its units and its men, as they were fielded."""
    units = view.counted(side)
    return len(units), men_left(view, units) + sum(blow.men for blow in course.blows if blow.unit.side == side)


def _share(blow: Blow, army: tuple[int, int], view: Position) -> int:
    """In thousandths of the army."""
    units, men = army
    if has_strength(view, blow.unit) and men:
        return ceil(1000 * blow.men / men)
    return ceil(1000 * blow.destroyed / units)


def _news(story: Sequence[Event]) -> list[_Candidate]:
    """The same words a second time are no news."""
    found = []
    heard = set()
    for place, event in enumerate(story):
        for told in event.telling:
            # A side's or a unit's name has a tone, and may be any word at all.
            words = " ".join(span.text for span in told.words if not span.tone)
            if _SETTING_UP.search(words):
                continue
            reverse = _REVERSES.search(told.verdict if told.is_ruling else words)
            shout = None if told.is_ruling else SHOUT.search(words)
            news = text_in(told.words), told.verdict
            if (match := reverse or shout) and news not in heard:
                heard.add(news)
                found.append(_Candidate(REVERSE if reverse else NEWS, match[0].lower(), place))
    return found


def _notes(story: Sequence[Event]) -> list[_Candidate]:
    """The referee thought them worth writing down."""
    places = [place for place, event in enumerate(story) if event.entry.call and event.entry.call.command == "note"]
    return [_Candidate(NOTED, "note", place) for place in places]


def _decision(story: Sequence[Event], entries: Sequence[Entry]) -> list[_Candidate]:
    deciding = deciding_entry(entries)
    places = [place for place, event in enumerate(story) if event.entry is deciding]
    return [_Candidate(ALWAYS + 1, "decision", places[-1], "The decision")] if places else []


def _in_brief(story: Sequence[Event], place: int) -> Spans:
    """Without its working, and with the answers that it called for."""
    telling = list(story[place].telling)
    numbers = {story[place].entry.n}
    for later in islice(story, place + 1, None):
        if later.entry.follows not in numbers:
            break
        numbers.add(later.entry.n)
        telling += later.telling
    return gist([told for told in telling if not _is_bookkeeping(told)] or telling, LONGEST_TOLD)


def _is_bookkeeping(told: Told) -> bool:
    words = text_in(told.words)
    is_a_marker = not told.is_ruling and bool(_MARKER_OR_COUNT.search(words)) and not _REVERSES.search(words)
    return is_a_marker or told.is_running_total
