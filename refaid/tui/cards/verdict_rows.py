"""The rows of one ruling: its dice at the left, its verdict lit at the right, and what came of it."""

from collections.abc import Iterator, Sequence

from refaid.engine.position import Position
from refaid.reports.fitting import fitted
from refaid.reports.gist import clause_of, tally, whole
from refaid.reports.shown_throws import ShownThrow
from refaid.reports.spans import Span, Spans, apart, exactly, width, wrap
from refaid.reports.telling import Told
from refaid.reports.toned_words import CITATION, at_most, between, joined, text_in, trimmed, without
from refaid.tui.cards.dice_boxes import BOX_ROWS, full_boxes
from refaid.tui.cards.sums import with_total_strong, working_of
from refaid.tui.cards.thrown_dice import bracketed, dice_of, tallied

GAP = "  "
LEAST_FOR_WORDS = 12  # cells
LEAST_FOR_CONSEQUENCES = 32
LONGEST_CONCLUSION = 24


def verdict_rows(
    ruling: Told, batch: Sequence[Told], consequences: Sequence[Told], view: Position, cells: int, rows: int
) -> list[Spans]:
    """`batch` is of the rulings that this one led to."""
    verdict = [Span(f" {ruling.verdict} ", "lit")] if ruling.verdict else []
    said = [*_led_to(batch), *consequences]
    remark = without(CITATION, ruling.remark)
    if not (ruling.throws or ruling.working):
        lines = _wrapped(joined([verdict, trimmed(remark)]), cells, rows)
        return lines + consequence_rows(said, cells, rows - len(lines))
    if remark and width(verdict) + width(remark) <= cells // 2 - LEAST_FOR_WORDS // 2:
        verdict = joined([verdict, trimmed(remark)])
    elif remark:
        # A remark runs on from its verdict, so the verdict is said again.
        said.insert(0, Told([], is_ruling=True, verdict=ruling.verdict, remark=remark))

    if rows >= BOX_ROWS:
        for boxes, words in _ways_to_box(ruling, view, cells):
            if lines := _beside(boxes, words, verdict, said, cells, rows):
                return lines
    return _without_boxes(ruling, verdict, said, view, cells, rows)


def consequence_rows(said: Sequence[Told], cells: int, rows: int) -> list[Spans]:
    """Whole sentences while there is room, and on the last row the gist of the others."""
    if rows < 1 or not said:
        return []
    lines: list[Spans] = []
    for place, told in enumerate(said):
        sentence = without(CITATION, whole(told))
        if lines and width(lines[-1]) + 1 + width(sentence) <= cells:
            lines[-1] = joined([lines[-1], sentence])
            continue
        left = rows - len(lines)
        more_to_say = any(not later.is_running_total for later in said[place + 1 :])
        if left == 1 and (more_to_say or width(sentence) > cells):
            last = fitted([clause_of(each) for each in said[place:]], cells)
            return [*lines, last] if last else lines
        if left == 0:
            break
        label = [Span(told.label, "dim")] if told.label else []
        lines += _wrapped(sentence, cells, left - 1 if more_to_say else left, ending=label)
    return lines


def _led_to(batch: Sequence[Told]) -> list[Told]:
    if not batch:
        return []
    if len(batch) == 1:
        return list(batch)
    return [Told([*joined([[span] for span in tally(batch, "strong")], ", "), Span(".")])]


def _ways_to_box(ruling: Told, view: Position, cells: int) -> Iterator[tuple[list[Spans], Spans]]:
    """Three rows of boxes and the words to go beside them, from the fullest to the tightest."""
    if not ruling.throws:
        return
    for with_reasons, boxed in ((True, dice_of), (False, dice_of), (False, tallied)):
        working = working_of(ruling, with_reasons)
        lines: list[Spans] = [[], [], []]
        for throw, sum_words in zip(ruling.throws, working.sums, strict=True):
            boxes = full_boxes(boxed(throw, view), cells, BOX_ROWS)
            if not boxes:
                break
            beside = [Span(" "), *with_total_strong(sum_words), Span(" ")] if sum_words else []
            blank = [Span(" " * width(beside))]
            for line, box, words in zip(lines, boxes, (blank, beside, blank), strict=True):
                line += [*box, *words, Span(GAP)]
        else:
            yield lines, list(working.words)


def _beside(
    boxes: list[Spans], words: Spans, verdict: Spans, said: Sequence[Told], cells: int, rows: int
) -> list[Spans]:
    """Nothing if the boxes leave too little room."""
    room = cells - width(boxes[0])
    all_said = width(joined([whole(told) for told in said]))
    if room < width(verdict) or (rows == BOX_ROWS and room < min(all_said, LEAST_FOR_CONSEQUENCES)):
        return []
    column = _words_and_verdict(words, verdict, room, BOX_ROWS - 1 if said and rows == BOX_ROWS else BOX_ROWS)
    if not column and rows > BOX_ROWS:
        column, said = [[], apart([], verdict, room)], [Told([*words, Span(".")]), *said]
    elif not column and room >= LEAST_FOR_WORDS:
        column = [apart([], verdict, room), *_wrapped(words, room, 1 if said else 2)]
    elif not column:
        return []
    elif len(column) < BOX_ROWS and all_said <= room:
        column, said = [*column, *consequence_rows(said, room, 1)], []
    if len(column) < BOX_ROWS == rows:
        column += consequence_rows(said, room, 1)
    column += [[] for _ in range(BOX_ROWS - len(column))]
    lines = [[*box, *exactly(text, room)] for box, text in zip(boxes, column, strict=True)]
    return lines + consequence_rows(said, cells, rows - BOX_ROWS)


def _words_and_verdict(words: Spans, verdict: Spans, cells: int, rows: int) -> list[Spans]:
    """Two rows or three, with the verdict on the second, level with the faces. Nothing if they need more."""
    narrow = cells - len(GAP) - width(verdict)
    if not words or width(words) <= narrow:
        return [[], apart(words, verdict, cells)]
    wrapped = wrap(words, narrow) if narrow >= LEAST_FOR_WORDS else []
    if 2 <= len(wrapped) <= rows:
        return [wrapped[0], apart(wrapped[1], verdict, cells), *wrapped[2:]]
    if width(words) <= cells:
        return [words, apart([], verdict, cells)]
    return []


def _without_boxes(
    ruling: Told, verdict: Spans, said: Sequence[Told], view: Position, cells: int, rows: int
) -> list[Spans]:
    working = working_of(ruling, with_reasons=False)
    pieces = [
        joined([_faces_in_a_row(throw, view, cells), with_total_strong(sum_words)])
        for throw, sum_words in zip(ruling.throws, working.sums, strict=True)
    ]
    words = joined([*pieces, working.words], GAP)
    for_working = rows - 1 if said and rows > 1 else rows
    narrow = cells - len(GAP) - width(verdict)
    if narrow >= min(width(words), cells // 2) or for_working == 1:
        first, *others = _wrapped(words, narrow, for_working, _conclusion(words)) or [[]]
        lines = [apart(first, verdict, cells), *others]
    else:
        verdict_lines = _wrapped(verdict, cells, for_working)
        lines = [*_wrapped(words, cells, for_working - len(verdict_lines), _conclusion(words)), *verdict_lines]
    return lines + consequence_rows(said, cells, rows - len(lines))


def _faces_in_a_row(throw: ShownThrow, view: Position, cells: int) -> Spans:
    faces = bracketed(throw, view)
    if width(faces) <= cells:
        return faces
    counts = joined([[Span(f"[{die.face}]{die.label}", die.tone)] for die in tallied(throw, view)])
    return min(faces, counts, key=width)


def _wrapped(words: Spans, cells: int, rows: int, ending: Sequence[Span] = ()) -> list[Spans]:
    """If they need more rows the last is cut, and closed with the `ending`."""
    if not words or rows < 1 or cells < 1:
        return []
    lines = wrap(words, cells)
    if len(lines) <= rows:
        return lines
    left_over = joined([trimmed(line, " ") for line in lines[rows - 1 :]])
    return [*lines[: rows - 1], [*at_most(left_over, cells - width(ending)), *ending]]


def _conclusion(working: Spans) -> Spans:
    """What a long sum came to, such as = 7, with 8% lost."""
    start = text_in(working).rfind(" = ")
    conclusion = between(working, start) if start > 0 else []
    return conclusion if width(conclusion) <= LONGEST_CONCLUSION else []
