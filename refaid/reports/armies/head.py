"""What stands above a side's units: its title, its state, its losses and its ruleset's rows."""

from refaid.engine.panels import Alert, Gauge, Standing
from refaid.reports.armies.pen import Pen
from refaid.reports.panels import row_spans
from refaid.reports.pointing import Point
from refaid.reports.spans import Span, Spans, apart, exactly, width, wrap
from refaid.reports.standings import gauge
from refaid.words import clean

_SHORTEST_GAUGE = 5


def title_of(pen: Pen, standing: Standing) -> Spans:
    title = [Span(clean(pen.view.label(pen.side)), f"{pen.tone} strong", Point(side=pen.side))]
    if standing.subtitle:
        title.append(Span(f" {clean(standing.subtitle)}", "dim"))
    return title


def state_of(standing: Standing) -> Spans:
    """An alert in capitals is an alarm. One such as 3 in repair is only picked out."""
    if isinstance(standing.state, Alert):
        text = clean(standing.state.text)
        return [Span(text, "alarm" if text.isupper() else "accent")]
    return [span for span in row_spans([standing.state]) if span.text]


def ruleset_rows(pen: Pen, standing: Standing) -> list[Spans]:
    rows = standing.rows if standing.dashboard_rows is None else standing.dashboard_rows
    return [exactly(line, pen.cells) for row in rows for line in wrap(row_spans(row), pen.cells, indent=2)]


def losses_row(pen: Pen, standing: Standing) -> Spans:
    muster = pen.muster
    measure = standing.gauge or Gauge("Lost", muster.lost, muster.total, standing.mark)
    label = Span(f"{clean(measure.label)} ")
    if not pen.view.knows(pen.side):
        return exactly([label, Span(str(measure.count), "strong")], pen.cells)

    score = [label, Span(f"{measure.count}/{measure.total}", "strong"), Span(" ")]
    if not standing.gauge and not measure.mark and muster.mostly_has_strengths:
        # With no ruleset to say what counts, a gauge of units would stay empty while the army melted away.
        measure = Gauge("", muster.strength_lost, muster.strength)
        aside = f"{_percent(measure.count, measure.total)} of strength" if measure.count else ""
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
    return f"{percent}%" if percent else "<1%"
