"""The log as a story for players and club readers: what happened, turn by turn, without the referee's prompts."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from refaid.commands.labels import setting_label
from refaid.engine.entries import Entry, Part
from refaid.engine.position import Position
from refaid.engine.state import Clock
from refaid.reports.clock import has_just_run_out, turn_heading
from refaid.reports.gist import labels_of, whole
from refaid.reports.routine import is_prompt, opens_a_period
from refaid.reports.spans import Span, Spans
from refaid.reports.telling import Told, telling_of
from refaid.reports.toned_words import WHO_THREW, without
from refaid.words import clean

_KEY_THAT_WAS_SET = re.compile(r"^[\w-]+(?= is now )|(?<=: )[\w-]+(?= is now )")


class Event(NamedTuple):
    """What a viewer may read of an entry. One that ends a turn and begins the next is two events."""

    clock: Clock
    entry: Entry
    telling: list[Told]


def events_of(entry: Entry, clock_before: Clock, view: Position) -> list[Event]:
    # A correction's own entry only quotes the one that it changed.
    if entry.call is None and entry.n > 0:
        return []
    parts = [_without_keys(part, entry, view) for part in entry.parts if not is_prompt(part, entry)]
    halves = [(entry.clock, parts)]
    if entry.clock.tick > clock_before.tick:
        first_new = next((place for place, part in enumerate(parts) if opens_a_period(part, view)), len(parts))
        halves = [(clock_before, parts[:first_new]), (entry.clock, parts[first_new:])]
    events = [Event(clock, entry, telling_of(replace(entry, parts=tuple(own)), view)) for clock, own in halves]
    return [event for event in events if event.telling]


def _without_keys(part: Part, entry: Entry, view: Position) -> Part:
    """The set line answers in the word that was typed, such as halftrack_mg."""
    if entry.call is None or entry.call.command != "set":
        return part
    labels = {name: setting_label(fact) for (_, name), fact in view.rulebook.facts.items()}

    def label_for(found: re.Match[str]) -> str:
        return labels.get(found[0].lower(), found[0])

    words = [_KEY_THAT_WAS_SET.sub(label_for, word) if isinstance(word, str) else word for word in part.words]
    return replace(part, words=tuple(words))


def with_clocks_before(entries: Sequence[Entry]) -> Iterator[tuple[Entry, Clock]]:
    """Those that count, newest first, each with the clock as it found it."""
    later = None
    for entry in reversed(entries):
        if entry.struck:
            continue
        if later:
            yield later, entry.clock
        later = entry
    if later:
        yield later, later.clock


def story_of(entries: Sequence[Entry], view: Position) -> list[Event]:
    oldest_first = reversed(list(with_clocks_before(entries)))
    return [event for entry, before in oldest_first for event in events_of(entry, before, view)]


def by_turn(events: Sequence[Event], view: Position) -> list[tuple[str, list[Event]]]:
    headed = groupby(events, key=lambda event: heading_of(event.clock, view))
    return [(heading, list(its_events)) for heading, its_events in headed]


def heading_of(clock: Clock, view: Position) -> str:
    """What is settled just after the last turn belongs to that turn."""
    setup = view.rulebook.setup
    if has_just_run_out(view) and clock.tick == view.clock.tick:
        return f"The end of {setup.turn_word.lower()} {setup.turns}"
    return clean(turn_heading(clock, view))


def in_full(telling: Sequence[Told]) -> Spans:
    """Every sentence, with a line for each ruling. A run of house sentences is marked once, at its end."""
    spans: Spans = []
    for place, told in enumerate(telling):
        if spans:
            spans.append(Span("\n" if told.is_ruling else " "))
        spans += without(WHO_THREW, whole(told))
        labels = labels_of([told])
        if labels and labels != labels_of(telling[place + 1 : place + 2]):
            spans.append(Span(f" [{labels[0]}]", "dim"))
    return spans
