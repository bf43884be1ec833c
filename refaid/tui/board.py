"""Lays the dashboard out as rows of spans: the sequence, the sides, the panels, what is owed and the log."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from refaid.commands.answers import answers_to
from refaid.commands.owed import words_for
from refaid.commands.sequence import reminders
from refaid.engine.entries import Entry
from refaid.engine.position import REFEREE, Position
from refaid.engine.setup import as_heading
from refaid.engine.state import Owed
from refaid.engine.waiting import listed_due
from refaid.engine.wording import Sentence, sentences_of, when
from refaid.reports.panels import Box, clock_words, ruleset_boxes, side_box, side_tone, verdict
from refaid.reports.spans import Span, Spans, exactly, fit, framed, width, wrap
from refaid.words import quote, shorten

LEAST_LOG = 3
TALL = 30


def _verdict_picked_out(sentence: Sentence, tone: str, line: str) -> Spans:
    return [Span(sentence.before, "", line), Span(sentence.verdict, tone, line), Span(f"{sentence.after} ", "", line)]


class Board(NamedTuple):
    """`odds` has words for owed rolls by id; it is None until odds have been worked out once."""

    view: Position
    entries: Sequence[Entry]
    cells: int
    rows: int
    odds: Mapping[str, str] | None = None
    back: int = 0  # log rows scrolled past
    guide: str = ""

    def draw(self) -> list[Spans]:
        top = [*self._heading(), *self._sides()]
        guide = (
            framed(Span("Guide", "accent"), wrap([Span(self.guide)], self.cells - 4), self.cells, "accent")
            if self.guide
            else []
        )
        owed = [*self._owed(), *guide]
        room = self.rows - len(top) - len(owed)
        latest = next(self._log(), [])
        room_for_panels = room - max(LEAST_LOG, min(len(latest), room * 2 // 3))
        notes = reminders(self.view)
        panels = self._panels(room_for_panels - bool(notes))
        panels += self._reminders(notes, min(self.rows // 7, room_for_panels - len(panels)))
        above = [*top, *panels, *owed][: max(0, self.rows - 1)]
        return above + self._log_rows(self.rows - len(above))

    def _heading(self) -> list[Spans]:
        view, clock = self.view, self.view.clock
        where = [Span(clock_words(view), "strong")]
        where += [Span(f" {as_heading(clock.period)}", "strong")] if clock.period else []
        where += (
            [
                Span(
                    f"  {shorten(view.label(clock.side), 20).upper()}",
                    side_tone(view, clock.side),
                    "next turn",
                )
            ]
            if clock.side
            else []
        )
        where += [Span("  "), Span(f" {verdict(view)} ", "lit")] if verdict(view) else []
        where += [Span("  "), Span(" PUBLIC VIEW ", "lit")] if view.viewer == "public" else []
        title = Span(f" {view.rulebook.setup.title}", "accent", "view briefing")
        steps = view.rulebook.setup.steps_at(clock)
        strip = self._strip(steps) if len(steps) > 1 else []
        if width([title, *where, *strip]) + 5 <= self.cells:
            left = [title, Span("   "), *where]
            return [[*exactly(left, self.cells - width(strip)), *strip]]
        title = title._replace(text=fit(title.text, max(8, self.cells - width(where) - 2)))
        return [[title, Span(" "), *where], *([self._fitting_strip(steps)] if strip else [])]

    def _strip(self, steps: Sequence[str]) -> Spans:
        now = self.view.clock.step
        return [
            Span(f"[{as_heading(step)}]", "lit", "next")
            if step == now
            else Span(f" {as_heading(step)} ", "dim", f"next {step}")
            for step in steps
        ]

    def _fitting_strip(self, steps: Sequence[str]) -> Spans:
        """A long sequence shows the step before this one, and as many after it as there is room for."""
        now = steps.index(self.view.clock.step) if self.view.clock.step in steps else 0
        first = 0
        while first < now - 1 and width(self._strip(steps[first:])) + 2 * bool(first) > self.cells:
            first += 1
        return exactly([Span("… " * bool(first), "dim"), *self._strip(steps[first:])], self.cells)

    def _sides(self) -> list[Spans]:
        view, sides = self.view, self.view.sides
        across = min(len(sides), max(1, self.cells // 36))
        cells, drawn = self.cells // across, list[Spans]()
        most = max(1, (self.rows // 4) // -(-len(sides) // across))
        for start in range(0, len(sides), across):
            boxes = {
                side: side_box(view, side, cells - 4, self.odds is not None) for side in sides[start : start + across]
            }
            bodies = {side: [row for line in box.lines for row in wrap(line, cells - 4)] for side, box in boxes.items()}
            height = min(most, max(map(len, bodies.values())))
            frames = []
            for side, body in bodies.items():
                if len(body) > height > 1:
                    body[height - 1] = [
                        *exactly(body[height - 1], cells - 11),
                        Span(" +more", "choice", "view roster"),
                    ]
                tone = side_tone(view, side)
                frames.append(
                    framed(
                        Span(boxes[side].title, tone),
                        (body + [[]] * height)[:height],
                        cells,
                        tone if side == view.clock.side else "dim",
                    )
                )
            drawn += [[span for part in parts for span in part] for parts in zip(*frames, strict=True)]
        return drawn

    def _panels(self, room: int) -> list[Spans]:
        """Each gets a row at least; those that do not fit whole become a way to their page."""
        boxes = ruleset_boxes(self.view, self.odds is not None)
        drawn: list[Spans] = []
        for place, box in enumerate(boxes):
            rows = self._panel(box)
            if len(drawn) + len(rows) + len(boxes) - place - 1 > room:
                page = f"view {box.title.partition(' · ')[0]}"
                brief = [span for line in box.lines for span in (*line, Span("  "))] * (not box.wide)
                title = box.title if box.wide else box.title.partition(" · ")[0]
                rows = [
                    [
                        *exactly([Span(f" {title}  ", "strong", page), *brief], self.cells - 6),
                        Span(" F3 ▸", "choice", page),
                    ]
                ]
            drawn += rows
        return drawn

    def _panel(self, box: Box) -> list[Spans]:
        if len(box.lines) == 1 and width(box.lines[0]) + len(box.title) + 3 <= self.cells:
            return [[Span(f" {box.title}  ", "strong"), *box.lines[0]]]
        lines = box.lines if box.wide else [row for line in box.lines for row in wrap(line, self.cells - 4, 2)]
        return framed(Span(box.title, "strong"), lines, self.cells)

    def _reminders(self, notes: Sequence[str], room: int) -> list[Spans]:
        """Whole reminders while they fit, then the start of the next and a way to the rest."""
        rows: list[Spans] = []
        for place, note in enumerate(notes if room > 0 else ()):
            line, later = [Span(f" ※ {note}", "dim", "view reminders")], len(notes) - place - 1
            wrapped = wrap(line, self.cells - 1, 3)
            if len(rows) + len(wrapped) + bool(later) > room:
                more = Span(f" {f'+{later} ' * bool(later)}F3 ▸", "choice", "view reminders")
                return [*rows, [*exactly(line, self.cells - width([more]) - 1), more]]
            rows += wrapped
        return rows

    def _owed(self) -> list[Spans]:
        due = listed_due(self.view)
        if not due:
            return []
        # Bare r takes a waiting line first, and a bare number the oldest question: those are listed first.
        due.sort(key=lambda owed: ("dice", "question", "roll").index(owed.kind))
        shown = due[: max(2, self.rows // 7)]
        first = next((owed for owed in due if owed.kind != "question"), None)
        asked = next((owed for owed in due if owed.kind == "question"), None)
        rows = [row for owed in shown for row in self._owed_rows(owed, owed in (first, asked))]
        more = f" · {len(due) - len(shown)} more" * (len(due) > len(shown))
        return framed(Span(f"Owed{more}", "accent", "view owed"), rows, self.cells, "accent")

    def _owed_rows(self, owed: Owed, is_next: bool) -> list[Spans]:
        cells, lead = self.cells - 4, Span("? " if owed.kind == "question" else "▸ " if is_next else "  ", "accent")
        if self.view.viewer != REFEREE:
            return [[lead, Span(owed.title)]]
        if owed.kind == "question":
            row = [lead, Span(owed.title, "strong")]
            for number, word in enumerate(answers_to(owed, self.view), 1):
                row += [
                    Span("  "),
                    Span(f"{number}\u00a0" * is_next + word, "choice", f"answer {quote(word)}"),
                ]
            return wrap(row, cells, 2)
        line, odds = f"roll {words_for(owed, self.view)}", (self.odds or {}).get(owed.id)
        row = [
            lead,
            Span(owed.title, "strong" if is_next else "", line),
            Span(
                f" from {when(owed.clock, self.view)}" * (owed.clock.tick != self.view.clock.tick),
                "alert",
                line,
            ),
            Span(f"  {odds}" if odds else "", "dim", line),
        ]
        if self.rows >= TALL and width(row) + len(" r rolls") > cells:
            return wrap([*row, Span("  r rolls" * is_next, "accent", line)], cells, 4)
        hints = ["r FACES"] if owed.kind == "dice" else ["r rolls · r FACES own dice", "r rolls"]
        hint = next((hint for hint in hints if width(row) + len(hint) + 2 <= cells), hints[-1]) * is_next
        return [[*exactly(row, cells - len(hint) - 1), Span(f" {hint}", "accent", line)]]

    def _log(self) -> Iterator[list[Spans]]:
        """Newest first, so that only what is on screen is ever worked out."""
        referee, newest = self.view.viewer == REFEREE, True
        for entry in reversed(self.entries):
            if not (sentences := sentences_of(entry, self.view)):
                continue
            pick = f"entry {entry.n}" * referee
            number = f"{entry.n:>3} " if referee else ""
            lead = [
                Span(f" {number}", "dim", pick),
                Span(f"{shorten(when(entry.clock, self.view), 20)}  ", "dim", pick),
            ]
            lines = [[*lead, Span("struck out: ", "dim"), Span(old, "struck", pick)] for old in entry.was if referee]
            lines.append(lead)
            for place, sentence in enumerate(sentences):
                # A sentence that would be broken starts a row, so that a batch reads as a list.
                words = _verdict_picked_out(sentence, "accent" if newest else "strong", pick)
                if place and width(lines[-1]) + width(words) > self.cells:
                    lines.append([Span(" " * 5)])
                lines[-1] += words
            yield [row for line in lines for row in wrap(line, self.cells, 5)]
            newest = False

    def _log_rows(self, count: int) -> list[Spans]:
        rows: list[Spans] = []
        for entry_rows in self._log():
            rows[:0] = entry_rows
            if len(rows) >= count + self.back:
                break
        shown = rows[max(0, len(rows) - count - self.back) :][:count]
        if self.back and len(rows) > count:
            shown[-1] = [Span(" ▾ newer entries below: PageDown", "accent")]
        return [[]] * (count - len(shown)) + shown
