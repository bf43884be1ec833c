"""What stands above a side's units: its title, its state, its losses and its ruleset's rows."""

from typing import NamedTuple

from rich.cells import cell_len

from refaid.engine.panels import Alert, Gauge, Standing
from refaid.reports.armies.pen import Pen, finished
from refaid.reports.panels import row_spans
from refaid.reports.pointing import Point
from refaid.reports.spans import Span, Spans, apart, exactly, width, wrap
from refaid.reports.standings import gauge
from refaid.words import clean

_SHORTEST_GAUGE = 4
_DOT = " · "


class Edges(NamedTuple):
    """The words for the frame: top left, top right and bottom left. `rows` holds what fits in none of them."""

    title: Spans
    state: Spans
    foot: Spans
    rows: list[Spans]


def edges_of(pen: Pen, standing: Standing) -> Edges:
    point = Point(side=pen.side)
    title = [Span(clean(pen.view.label(pen.side)), f"{pen.tone} strong", point)]
    state = state_of(standing)
    rows = []

    def room() -> int:
        return pen.cells - width(title) - (width(state) + 2 if state else 0)

    if figure := [span._replace(click=span.click or point) for span in row_spans(standing.figure) if span.text]:
        if width(figure) + 2 <= room():
            state = [*figure, Span("  "), *state] if state else figure
        else:
            rows.append(figure)

    phrases = clean(standing.subtitle).split(_DOT) if standing.subtitle else []
    at_top = len(phrases)
    while at_top and cell_len(_DOT.join(phrases[:at_top])) >= room():
        at_top -= 1
    if at_top:
        title.append(Span(f" {_DOT.join(phrases[:at_top])}", "dim"))
    foot = [Span(_DOT.join(phrases[at_top:]), "dim")] if phrases[at_top:] else []
    if width(foot) > pen.cells:
        return Edges(title, state, [], [*rows, foot])
    return Edges(title, state, foot, rows)


def state_of(standing: Standing) -> Spans:
    """An alert in capitals is an alarm. One such as 3 in repair is only picked out."""
    if isinstance(standing.state, Alert):
        text = clean(standing.state.text)
        return [Span(text, "alarm" if text.isupper() else "accent")]
    return [span for span in row_spans([standing.state]) if span.text]


def rulesets_rows(standing: Standing) -> list[Spans]:
    return [row_spans(row) for row in (standing.rows if standing.dashboard_rows is None else standing.dashboard_rows)]


def goes_by_strength(pen: Pen, standing: Standing) -> bool:
    """With no ruleset to say what counts, a gauge of units would stay empty while the army melted away."""
    return not standing.gauge and not standing.mark and pen.muster.army.mostly_has_strengths


def head_rows(pen: Pen, standing: Standing, edges: Edges) -> list[Spans]:
    """The losses, and then the ruleset's rows. A click on any selects the side."""
    rows = [_losses_row(pen, standing)]
    for row in (*edges.rows, *rulesets_rows(standing)):
        rows += wrap(row, pen.cells, indent=2)
    return [finished(row, pen.cells, Point(side=pen.side)) for row in rows]


def _losses_row(pen: Pen, standing: Standing) -> Spans:
    army = pen.muster.army
    measure = standing.gauge or Gauge("Lost", army.lost, army.total, standing.mark)
    label = Span(f"{clean(measure.label)} ")
    if not pen.view.knows(pen.side):
        return exactly([label, Span(str(measure.count), "strong")], pen.cells)

    score = [label, Span(f"{measure.count}/{measure.total}", "strong"), Span(" ")]
    of_strength = f"{_percent(army.strength_lost, army.strength)} of strength"
    can_say_so = width(score) + _SHORTEST_GAUGE + len(of_strength) < pen.cells
    if goes_by_strength(pen, standing) and can_say_so:
        measure = Gauge("", army.strength_lost, army.strength)
        aside = of_strength
    elif measure.mark:
        aside = f"{measure.mark - measure.count} to go" if measure.count < measure.mark else ""
    else:
        aside = _percent(measure.count, measure.total) if standing.gauge and measure.count else ""

    room = pen.cells - width(score) - (1 if measure.mark else 0)
    if room - len(aside) - 1 < min(_SHORTEST_GAUGE, measure.total):
        aside = ""
    elif aside:
        room -= len(aside) + 1
    bar = gauge(measure.count, measure.total, measure.mark, room) if room > 1 else []
    if not bar:
        score.pop()
    return apart([*score, *bar], [Span(aside, "dim")] if aside else [], pen.cells)


def _percent(part: int, whole: int) -> str:
    """Rounded down, so that 50% is never shown before it is reached."""
    percent = 100 * part // max(whole, 1)
    return f"{percent}%" if percent or not part else "<1%"
