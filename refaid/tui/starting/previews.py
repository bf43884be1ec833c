"""What is shown of a scenario or a saved game as the cursor reaches it."""

from datetime import datetime

from refaid.engine.facts import FOG
from refaid.engine.panels import Gauge
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, UNTYPED, Unit
from refaid.files.scenarios import Scenario
from refaid.game.saved_games import Recent
from refaid.game.summaries import Summary
from refaid.refusal import Refusal
from refaid.reports.clock import moment, verdict
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, apart, fit, flow, width, wrap
from refaid.reports.standings import gauge, measure_of, standing_of
from refaid.tui.panes.text import prose
from refaid.tui.starting.sheet_pane import Sheet
from refaid.words import clean, counted

_MOST_PIPS = 10
_LONGEST_LABEL = 30
_ROOMY = 52  # from this width each type of unit has a row of its own
_PIPS = {ACTIVE: "●", EXITED: "»", DESTROYED: "○"}


def text_sheet(title: str, text: str, cells: int) -> Sheet:
    return Sheet(prose(text, cells), [Span(clean(title), "strong")], subject=title)


def fault_rows(faults: str, cells: int) -> list[Spans]:
    rows = []
    for line in faults.splitlines():
        rows += wrap([Span(f"✗ {clean(line)}", "loss")], cells, indent=2)
    return rows


def scenario_sheet(scenario: Scenario, view: Position | Refusal, cells: int, roomy: bool) -> Sheet:
    """With room, the briefing comes first and the forces are set out in full."""
    briefing = _briefing(scenario, cells)
    if isinstance(view, Refusal):
        parts = [fault_rows(f"It cannot be started. {view}", cells), briefing]
    elif roomy:
        parts = [prose(terms_of(view), cells, "dim"), briefing, _forces(view, cells, roomy)]
    else:
        parts = [prose(terms_of(view), cells, "dim") + _forces(view, cells, roomy), briefing]
    title = [Span(clean(scenario.title), "strong")]
    return Sheet(_apart_by_rows(parts), title, _house_note(scenario), subject=scenario.name)


def briefing_sheet(scenario: Scenario, view: Position, cells: int) -> Sheet:
    rows = _apart_by_rows([_briefing(scenario, cells), _forces(view, cells, roomy=True)])
    return Sheet(rows, [Span("Briefing", "strong")], _house_note(scenario))


def _briefing(scenario: Scenario, cells: int) -> list[Spans]:
    return prose(scenario.file.briefing or scenario.rules.credit, cells)


def _house_note(scenario: Scenario) -> Spans:
    return [Span("house scenario", "dim")] if scenario.file.house else []


def terms_of(view: Position) -> str:
    terms = [view.rulebook.rules.title]
    if view.turns:
        terms.append(counted(view.turns, view.rulebook.setup.turn_word.lower()))
    return clean(" · ".join(terms))


def saved_game_sheet(game: Recent, summary: Summary | None, cells: int, roomy: bool) -> Sheet:
    if summary is None:
        return Sheet([[Span("Reading the game…", "dim")]], [Span(clean(game.path.stem), "strong")])
    parts = []
    note = []
    if summary.trouble:
        parts.append(fault_rows(summary.trouble.text, cells))
    if view := summary.view:
        standing = prose(moment(view), cells, "strong") + prose(view.rulebook.rules.title, cells, "dim")
        parts += [standing, _forces(view, cells, roomy, in_play=True)]
        if view.get(FOG):
            parts.append(prose("Fog of war: this is only what every side knows.", cells, "dim"))
        if result := verdict(view):
            note = [Span(f" {clean(result)} ", "lit")]
        if roomy:
            parts.append(prose(view.rulebook.setup.briefing, cells))
    played = f"Last played {datetime.fromtimestamp(game.changed):%d %B %Y, %H:%M}"
    file = prose(game.path.name, cells, "dim")
    if roomy:
        file += prose(f"in {game.path.parent}", cells, "dim")
    parts.append(prose(played, cells, "dim") + file)
    return Sheet(_apart_by_rows(parts), [Span(clean(summary.title), "strong")], note, subject=game.path)


def _apart_by_rows(parts: list[list[Spans]]) -> list[Spans]:
    rows: list[Spans] = []
    for part in filter(None, parts):
        rows += [[], *part]
    return rows[1:]


def _forces(view: Position, cells: int, roomy: bool, in_play: bool = False) -> list[Spans]:
    sides = []
    by_side = {side: _tallies(view, side) for side in view.sides}
    name_cells = max((width([name]) for tallies in by_side.values() for name, _ in tallies), default=0)
    for side, tallies in by_side.items():
        if roomy and cells >= _ROOMY:
            rows = _in_columns(tallies, name_cells, cells - 2)
        else:
            rows = flow(([name, Span(" "), *pips] for name, pips in tallies), cells - 2)
        sides.append([_side_heading(view, side, cells, in_play), *([Span("  "), *row] for row in rows)])
    if roomy:
        return _apart_by_rows(sides)
    return [row for rows in sides for row in rows]


def _in_columns(tallies: list[tuple[Span, Spans]], name_cells: int, cells: int) -> list[Spans]:
    pieces = []
    for name, pips in tallies:
        padding = Span(" " * (_MOST_PIPS - width(pips)))
        pieces.append([name._replace(text=fit(name.text, name_cells + 1)), *pips, padding])
    return flow(pieces, cells)


def _side_heading(view: Position, side: str, cells: int, in_play: bool) -> Spans:
    standing = standing_of(view, side)
    name = [
        Span(clean(view.label(side)), f"{side_tone(view, side)} strong"),
        Span(f" {clean(standing.subtitle)}", "dim"),
    ]
    if not in_play:
        total = view.total(side)
        return apart(name, [Span(counted(total, "unit") if total else "no units yet", "dim")], cells)
    losses = losses_of_side(view, side)
    label = Span(f"{clean(losses.label)} ")
    if not view.knows(side):
        return apart(name, [label, Span(str(losses.count), "strong")], cells)
    score = [label, Span(f"{losses.count}/{losses.total}", "strong"), Span(" ")]
    spare = cells - width(name) - width(score) - 2
    return apart(name, [*score, *gauge(losses.count, losses.total, losses.mark, max(4, min(12, spare)))], cells)


def losses_of_side(view: Position, side: str) -> Gauge:
    """In what its ruleset counts: units, or men."""
    return measure_of(view, side, standing_of(view, side))


def _tallies(view: Position, side: str) -> list[tuple[Span, Spans]]:
    """Each type's label and its pips. Units that were given no type go by their formations."""
    by_type: dict[str, list[Unit]] = {}
    for unit in view.units(side, status=None):
        name = unit.group if unit.group and unit.type == UNTYPED else view.type(unit).label
        by_type.setdefault(name, []).append(unit)
    tallies = []
    for name, units in by_type.items():
        label = fit(clean(name), _LONGEST_LABEL).rstrip()
        if view.counts(units[0]):
            tallies.append((Span(label), _pips(units, side_tone(view, side))))
        else:
            tallies.append((Span(label, "dim"), [Span(_number_left(units), "dim")]))
    return tallies


def _pips(units: list[Unit], tone: str) -> Spans:
    if len(units) > _MOST_PIPS:
        return [Span(_number_left(units), tone)]
    units = sorted(units, key=lambda unit: (unit.status != ACTIVE, unit.status == DESTROYED))
    return [Span(_PIPS.get(unit.status, "+"), tone if unit.status == ACTIVE else "dim") for unit in units]


def _number_left(units: list[Unit]) -> str:
    left = sum(unit.status == ACTIVE for unit in units)
    return str(left) if left == len(units) else f"{left} of {len(units)}"
