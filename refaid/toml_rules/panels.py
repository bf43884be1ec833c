"""What the dashboard shows of a TOML ruleset: counters, markers and the break point."""

from msgspec.structs import replace

from refaid import api
from refaid.engine.state import scope_of
from refaid.toml_rules.names import Names
from refaid.toml_rules.schema import CounterTable, RulesetFile
from refaid.toml_rules.spelling import as_title

GAP = "   "


def standing(file: RulesetFile, position: api.Position, side: str) -> api.Standing:
    rows: list[api.Row] = []
    if counters := _counters_of(file, position, side):
        rows.append(counters)
    standing = api.Standing(rows=rows, dashboard_rows=[], figure=_figure(file, position, side))
    if file.army is None or not position.knows(side):
        return standing

    names = Names(position, side)
    break_point = names.number("side.break_point")
    state = api.Alert("BROKEN") if names.holds("side.broken") else ""
    if file.army.measure == "side.lost":
        return replace(standing, mark=break_point, state=state)
    measure = names.number(file.army.measure)
    gauge = api.Gauge("Towards breaking", measure, break_point, break_point)
    in_words = f"{measure} towards its break point of {break_point}"
    return replace(standing, state=state, rows=[*rows, in_words], gauge=gauge)


def _figure(file: RulesetFile, position: api.Position, side: str) -> api.Row:
    """A side's counters, for the edge of its frame. A name of two letters is taken for initials, as in 2 VP."""
    pieces: list[str | api.Pips] = []
    for name, counter in file.counters.items():
        if counter.of != "side":
            continue
        shown = _shown(name, counter, position, side)
        if len(name) <= 2 and isinstance(shown, str) and not counter.track:
            shown = f"{position.get(position.rulebook.facts['side', name], side)} {name.upper()}"
        pieces += [" · ", shown]
    return pieces[1:]


def score(file: RulesetFile, position: api.Position) -> api.Score:
    """The sides' counters. The file does not say which of them count towards victory, so nothing is added up."""
    items = []
    for name, counter in file.counters.items():
        if counter.of == "side":
            fact = position.rulebook.facts["side", name]
            items.append(api.ScoreItem(as_title(name), {side: position.get(fact, side) for side in position.sides}))
    return api.Score(items, with_losses=True)


def tracks_panel(file: RulesetFile, position: api.Position) -> api.Panel | None:
    """The game's own counters. The order of battle shows everyone else's."""
    counters = _counters_of(file, position, None)
    return api.Panel("Tracks", [counters]) if counters else None


def tracks_page(file: RulesetFile, position: api.Position) -> api.Panel | None:
    """The game's counters, then each group and unit that something has happened to."""
    rows: list[api.Row] = []
    if counters := _counters_of(file, position, None):
        rows.append(counters)
    for group in position.groups():
        if _has_changed(file, position, group) and position.units(group):
            rows.append(_row_of(file, position, group))
    for unit in position.units():
        if position.counts(unit) and (position.get(api.MARKERS, unit) or _has_changed(file, position, unit)):
            rows.append(_row_of(file, position, unit))
    return api.Panel("Tracks", rows) if rows else None


def _has_changed(file: RulesetFile, position: api.Position, holder: api.Holder) -> bool:
    return any(name in file.counters or name == api.CASUALTIES.name for name in position.state.stored(holder))


def _row_of(file: RulesetFile, position: api.Position, holder: api.Unit | api.Group) -> api.Row:
    lead = f"{position.label(holder.side)} {holder}{GAP}"
    markers: list[str] = []
    if isinstance(holder, api.Unit):
        markers = position.get(api.MARKERS, holder)
        strength = position.get(api.STRENGTH, holder)
        if strength is not None:
            lead += f"{strength} left{GAP}"
    return [lead, *_counters_of(file, position, holder), " ", api.Alert(" ".join(markers))]


def _counters_of(file: RulesetFile, position: api.Position, holder: api.Holder) -> list[str | api.Pips]:
    pieces: list[str | api.Pips] = []
    for name, counter in file.counters.items():
        if counter.of != scope_of(holder):
            continue
        if pieces:
            pieces.append(GAP)
        pieces.append(_shown(name, counter, position, holder))
    return pieces


def _shown(name: str, counter: CounterTable, position: api.Position, holder: api.Holder) -> str | api.Pips:
    value = position.get(position.rulebook.facts[counter.of, name], holder)
    if counter.max and counter.min == 0 and not counter.track:
        return api.Pips(as_title(name), value, counter.max)
    return f"{as_title(name)} {value}"
