"""The gist of an entry, and how it is cut to one row without losing what matters most."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from refaid.engine.entries import Provenance
from refaid.engine.wording import LABELLED
from refaid.reports.fitting import Clause, fitted
from refaid.reports.spans import Span, Spans, width
from refaid.reports.telling import Told
from refaid.reports.toned_words import CITATION, at_most, between, joined, text_in, trimmed, without

NO_EFFECT = "NO EFFECT"
# Rules put in capitals what must not be missed. Shorter words are such as MG and AT.
SHOUT = re.compile(r"\b[A-Z]{4,}(?: [A-Z]{2,})*\b(?: reached| \d+)?")
COLUMN = re.compile(r"column .+?(?= \(|: )")
LONGEST_PREDICATE = 24


class Matter(NamedTuple):
    """An entry's chief ruling, or its batch of them, or both, with what was said before and after."""

    title: Spans
    chief: Told | None
    batch: list[Told]
    before: list[Told]
    after: list[Told]

    @property
    def rulings(self) -> list[Told]:
        return [self.chief, *self.batch] if self.chief else self.batch


def matter_of(telling: Sequence[Told]) -> Matter | None:
    first = next((place for place, told in enumerate(telling) if told.is_ruling), None)
    if first is None:
        return None
    before, head, later = list(telling[:first]), telling[first], telling[first + 1 :]
    batch = [told for told in later if told.is_ruling and told.words]
    introduction = _take_last(before, lambda told: text_in(told.words).endswith(":"))
    if _is_a_chain([head, *batch]) and not introduction:
        batch = []
    after = [told for told in later if not (batch and told.is_ruling and told.words)]
    if batch and head.words == batch[0].words:
        return Matter(introduction or head.words, None, [head, *batch], before, after)
    if batch and (head.in_batch or introduction):
        title = introduction or _take_last(before, _names_the_target)
        return Matter(title, None, [head, *batch], before, after)
    if introduction:
        return Matter(joined([introduction, head.words], ", "), head, batch, before, after)
    if head.words and not head.names_units and (title := _take_last(before, _names_the_target)):
        return Matter(title, head._replace(working=joined([head.working, head.words], "; ")), batch, before, after)
    return Matter(head.words, head, batch, before, after)


def _is_a_chain(rulings: Sequence[Told]) -> bool:
    """One roll has led to another, as against the same roll being made for several."""
    if len(rulings) > 2 and all(told.names_units and not told.throws for told in rulings[1:]):
        # They only tell what one roll did to each unit.
        return False
    names = {re.split("[,:]", text_in(told.words))[0] for told in rulings[1:]}
    return not any(told.in_batch for told in rulings) and (len(rulings) == 2 or len(names) > 1)


def _take_last(sentences: list[Told], is_wanted: Callable[[Told], bool]) -> Spans:
    """Takes one out of the list, to serve as a title."""
    for place in reversed(range(len(sentences))):
        if is_wanted(sentences[place]):
            return trimmed(sentences.pop(place).words)
    return []


def _names_the_target(sentence: Told) -> bool:
    """It ends with its units, as Fire at a1. does."""
    words = trimmed(sentence.words)
    return sentence.names_units and bool(words) and bool(words[-1].tone)


def tally(batch: Sequence[Told], tone: str) -> list[Span]:
    """How many had each verdict, with those that came to nothing last."""
    counts = Counter(told.verdict for told in batch if told.verdict)
    spared = counts.pop(NO_EFFECT, 0)
    spans = [Span(f"{count}{'×' if verdict[0].isdigit() else ''} {verdict}", tone) for verdict, count in counts.items()]
    if spared:
        spans.append(Span(f"{spared} no effect") if spans else Span(NO_EFFECT, tone))
    return spans


def gist(telling: Sequence[Told], cells: int, verdict_tone: str = "strong", marks: Sequence[str] = ()) -> Spans:
    """One row, which ends with [house] or [referee] if either applies, and then any other marks."""
    matter = matter_of(telling)
    if matter is None:
        labels = labels_of(telling[:1])
        clauses = [clause_of(told, leads=place == 0) for place, told in enumerate(with_own_labels(telling, labels))]
    else:
        labels = labels_of(matter.rulings)
        before = enumerate(with_own_labels(matter.before, labels))
        clauses = [clause_of(told, leads=told.names_units and place == 0) for place, told in before]
        clauses = [clause for clause in clauses if clause.needed or clause.is_loss]
        verdict = _verdict_clause(matter, verdict_tone)
        clauses.append(verdict._replace(is_title=bool(verdict.crux)))
        clauses += map(clause_of, with_own_labels(_without_middle_links(matter.after), labels))
    ending = [Span(f" {mark}", "dim") for mark in (*(f"[{label}]" for label in labels), *marks)]
    return at_most([*fitted(clauses, cells - width(ending)), *ending], cells)


def _without_middle_links(after: Sequence[Told]) -> list[Told]:
    """Of a long chain of rolls, one row has room for how it began and what it came to."""
    rulings = [told for told in after if told.is_ruling]
    if len(rulings) < 2:
        return list(after)
    kept = None if any(told.is_loss for told in after) else rulings[-1]
    return [told for told in after if not told.is_ruling or told is kept]


def labels_of(telling: Sequence[Told]) -> list[Provenance]:
    return list(dict.fromkeys(told.provenance for told in telling if told.provenance in LABELLED))


def with_own_labels(telling: Sequence[Told], given: Sequence[Provenance]) -> list[Told]:
    """A house sentence after a printed ruling must say so itself."""
    return [
        told._replace(label=f" [{told.provenance}]") if labels_of([told]) and told.provenance not in given else told
        for told in telling
    ]


def _verdict_clause(matter: Matter, tone: str) -> Clause:
    chief, title = matter.chief, without(CITATION, matter.title)
    counts = joined([[span] for span in tally(matter.batch, tone)], ", ")
    if chief and not chief.verdict:
        return _closed(joined([title, chief.working, counts], ": "), [], chief.remark)
    if chief and title and not chief.names_units and (column := COLUMN.match(text_in(chief.working))):
        title = [*title, Span(f", {column[0]}")]
    colon = [Span(": ")] if title else []
    if chief is None:
        return _closed(title, [*colon, *counts] if counts else [], [])
    remark = [Span("; "), *counts] if counts else without(CITATION, chief.remark)
    return _closed(title, [*colon, Span(chief.verdict, tone)], remark)


def _closed(words: Spans, crux: Spans, rest: Sequence[Span]) -> Clause:
    """A needed clause, with its full stop."""
    if rest or not crux:
        return Clause(words, crux, [*rest, Span(".")], needed=True)
    return Clause(words, [*crux, Span(".")], needed=True)


def clause_of(told: Told, leads: bool = False) -> Clause:
    """A sentence that leads its entry is needed, and so is any that the rules shout."""
    clause = _clause_of_words(told, leads)
    if told.label:
        # It may be cut anywhere but in its label.
        clause = Clause([*clause.words, *clause.crux, *clause.rest], [Span(told.label, "dim")], needed=clause.needed)
    return clause._replace(is_loss=told.is_loss, is_news=not (told.is_running_total or told.is_advice))


def _clause_of_words(told: Told, leads: bool) -> Clause:
    words = without(CITATION, told.words)
    text = text_in(words)
    if told.is_ruling:
        if text and re.fullmatch(rf"[0-9]+ {re.escape(text.partition(',')[0].upper())}S?", told.verdict):
            # Wound: 2 WOUNDS says it twice.
            words = []
        colon = [Span(": ")] if words and told.verdict else []
        return _closed(words, [*colon, Span(told.verdict, "strong")], without(CITATION, told.remark))
    if told.is_running_total:
        return Clause([], [Span(text, "dim")])
    if shout := _shout_in(words):
        start, end = shout
        lead_in = len(text[:start].rstrip())
        crux = [Span(text[lead_in:start]), Span(text[start:end], "strong" if leads else "alert")]
        # What follows a colon only explains the news.
        if text[end:] == "." or (text[end:].startswith(":") and not leads):
            return _closed(between(words, 0, lead_in), crux, [])
        return Clause(between(words, 0, lead_in), crux, between(words, end), needed=True)
    keeps_predicate = told.is_loss or (leads and told.names_units)
    if keeps_predicate and not words[-1].tone and 1 < len(words[-1].text) <= LONGEST_PREDICATE:
        return Clause(words[:-1], words[-1:], needed=leads)
    return Clause(words, needed=leads)


def _shout_in(words: Spans) -> tuple[int, int] | None:
    """Where it starts and ends. A unit's name may be in capitals too, and has a tone."""
    passed = 0
    for span in words:
        if not span.tone and (found := SHOUT.search(span.text)):
            return passed + found.start(), passed + found.end()
        passed += len(span.text)
    return None


def whole(told: Told) -> Spans:
    """The sentence with nothing left out, and what it shouts picked out."""
    return [*_whole_words(told), Span(told.label, "dim")] if told.label else _whole_words(told)


def _whole_words(told: Told) -> Spans:
    if told.is_ruling:
        verdict = [Span(told.verdict, "strong")] if told.verdict else []
        working = text_in(told.working)
        if verdict and working.split()[-1:] == [told.verdict] and told.verdict.lstrip("-").isdecimal():
            # Plain dice have their total for a verdict, and the working ends in that already.
            before_total = between(told.working, 0, len(working) - len(told.verdict))
            return [*joined([told.words, [*before_total, *verdict]], ": "), *told.remark, Span(".")]
        return [*joined([told.words, told.working, verdict], ": "), *told.remark, Span(".")]
    if told.is_running_total:
        return [Span(text_in(told.words), "dim")]
    if shout := _shout_in(told.words):
        start, end = shout
        shouted = Span(text_in(told.words)[start:end], "alert")
        return [*between(told.words, 0, start), shouted, *between(told.words, end)]
    return told.words
