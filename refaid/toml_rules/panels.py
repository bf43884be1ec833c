"""What the dashboard shows of a TOML ruleset: counters, markers, damage records and the break point."""

from msgspec.structs import replace

from refaid import api
from refaid.engine.kinds import as_word
from refaid.engine.state import scope_of
from refaid.engine.views import may_know
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.counters import start_of, top_of
from refaid.toml_rules.parties import is_defeated
from refaid.toml_rules.schema import CounterTable
from refaid.toml_rules.spelling import as_title, in_words, short_mention, spaced
from refaid.toml_rules.sums.names import Lacking, Names
from refaid.toml_rules.sums.values import value_of
from refaid.toml_rules.victory import points_of

GAP = "   "
Shown = str | api.Pips


def standing(contents: Contents, position: api.Position, side: str) -> api.Standing:
    rows: list[api.Row] = []
    if counters := _counters_of(contents, position, side):
        rows.append(counters)
    state = api.Alert("OUT") if is_defeated(position, side) else ""
    standing = api.Standing(state=state, rows=rows, dashboard_rows=[], figure=_figure(contents, position, side))
    army = contents.file.army
    if army is None or not position.knows(side):
        return standing

    names = Names(contents, position, side)
    break_point = names.number("side.break_point")
    if names.holds("side.broken"):
        state = api.Alert("BROKEN")
    if army.measure == "side.lost":
        return replace(standing, mark=break_point, state=state)
    measure = names.number(army.measure)
    gauge = api.Gauge("Towards breaking", measure, break_point, break_point)
    in_a_sentence = f"{measure} towards its break point of {break_point}"
    return replace(standing, state=state, rows=[*rows, in_a_sentence], gauge=gauge)


def _seen_counters(contents: Contents, position: api.Position, holder: api.Holder) -> dict[str, CounterTable]:
    """A view has no figure for the others, and would show their starting values."""
    facts, scope = position.rulebook.facts, scope_of(holder)
    return {
        name: counter
        for name, counter in contents.file.counters.items()
        if counter.of == scope and may_know(position, facts[scope, name], holder)
    }


def _figure(contents: Contents, position: api.Position, side: str) -> api.Row:
    """A side's counters, for the edge of its frame. A name of two letters is taken for initials, as in 2 VP."""
    pieces: list[Shown] = []
    for name, counter in _seen_counters(contents, position, side).items():
        shown = _shown(contents, name, position, side)
        if len(name) <= 2 and isinstance(shown, str) and not (counter.track or counter.is_yes_or_no):
            shown = f"{position.get(position.rulebook.facts['side', name], side)} {name.upper()}"
        if shown:
            pieces += [" · ", shown]
    return pieces[1:]


def score(contents: Contents, position: api.Position) -> api.Score:
    """The sides' counters. They are added up only if the file says how."""
    items = []
    seen = {side: _seen_counters(contents, position, side) for side in position.sides}
    for name, counter in contents.file.counters.items():
        sides = [side for side in position.sides if name in seen[side]]
        if sides:
            fact = position.rulebook.facts["side", name]
            figures = {side: position.get(fact, side) for side in sides}
            if counter.is_yes_or_no:
                figures = {side: as_word(figure) for side, figure in figures.items()}
            items.append(api.ScoreItem(as_title(name), figures))
    points = points_of(position, contents) if all(map(position.knows, position.sides)) else {}
    return api.Score(items, api.ScoreItem("Points", points) if points else None, with_losses=True)


def tracks_panel(contents: Contents, position: api.Position) -> api.Panel | None:
    """The game's own counters. The order of battle shows everyone else's."""
    counters = _counters_of(contents, position, None)
    return api.Panel("Tracks", [counters]) if counters else None


def tracks_page(contents: Contents, position: api.Position) -> api.Panel | None:
    """The game's counters, then each group and unit that something has happened to."""
    rows: list[api.Row] = []
    if counters := _counters_of(contents, position, None):
        rows.append(counters)
    for group in position.groups():
        if _has_changed(contents, position, group) and position.units(group):
            rows.append(_row_of(contents, position, group))
    for unit in position.units():
        if position.counts(unit) and (position.get(api.MARKERS, unit) or _has_changed(contents, position, unit)):
            rows.append(_row_of(contents, position, unit))
    return api.Panel("Tracks", rows) if rows else None


def _has_changed(contents: Contents, position: api.Position, holder: api.Holder) -> bool:
    counters = contents.file.counters
    stored = position.state.stored(holder)
    return any(name == api.CASUALTIES.name or (name in counters and not counters[name].boxes) for name in stored)


def _row_of(contents: Contents, position: api.Position, holder: api.Unit | api.Group) -> api.Row:
    lead = f"{position.label(holder.side)} {holder}{GAP}"
    markers: list[str] = []
    if isinstance(holder, api.Unit):
        markers = position.get(api.MARKERS, holder)
        strength = position.get(api.STRENGTH, holder)
        if strength is not None:
            lead += f"{strength} left{GAP}"
    return [lead, *_counters_of(contents, position, holder), " ", api.Alert(" ".join(markers))]


def _counters_of(contents: Contents, position: api.Position, holder: api.Holder) -> list[Shown]:
    pieces: list[Shown] = []
    for name, counter in _seen_counters(contents, position, holder).items():
        is_in_the_record = counter.boxes and counter.of in ("unit", "group")
        if not is_in_the_record and (shown := _shown(contents, name, position, holder)):
            pieces += [GAP, shown]
    return pieces[1:]


def _shown(contents: Contents, name: str, position: api.Position, holder: api.Holder) -> Shown:
    """Empty for a yes-or-no counter at no."""
    counter, names = contents.file.counters[name], Names(contents, position, holder)
    value = value_of(names, holder, name)
    if counter.is_yes_or_no:
        return as_title(name) if value else ""
    total = _boxes_of(names, name)
    if total and isinstance(value, int) and counter.min == 0 and not counter.track:
        return api.Pips(as_title(name), value, max(total, value))
    return f"{as_title(name)} {in_words(value)}"


def _boxes_of(names: Names, name: str) -> int | None:
    try:
        top = top_of(names, name)
    except Lacking:
        top = None
    return start_of(names, name) if top is None and names.contents.file.counters[name].boxes else top


def record_panel(contents: Contents, position: api.Position) -> api.Panel | None:
    """A row for each group and unit that has boxes, with those that are marked off first."""
    holders: list[api.Group | api.Unit] = [*position.groups(), *position.units()]
    rows: list[tuple[bool, api.Row]] = []
    titles = ["".join(map(str, short_mention(position, holder))) for holder in holders]
    width = max(map(len, titles), default=0)
    for holder, title in zip(holders, titles, strict=True):
        names = Names(contents, position, holder)
        counters = _seen_counters(contents, position, holder)
        boxed = [name for name, counter in counters.items() if counter.boxes and _boxes_of(names, name)]
        if boxed:
            row: list[Shown | api.Label] = [api.Label(title, holder), " " * (width - len(title))]
            for name in boxed:
                row += ["  ", _shown(contents, name, position, holder)]
            rows.append((not any(name in position.state.stored(holder) for name in boxed), row))
    rows.sort(key=lambda row: row[0])
    return api.Panel("Records", [row for _, row in rows]) if rows else None


def present_values(
    contents: Contents, position: api.Position, subject: api.Group | list[api.Unit]
) -> api.Remark | None:
    """The face of a counter as it now lies: those of its values that change by step."""
    if isinstance(subject, api.Group) or not subject:
        return None
    names = Names(contents, position, subject[0])
    values = {name: value_of(names, subject[0], name) for name in contents.profiles.stepped}
    words = {name: in_words(value) for name, value in values.items() if value is not None}
    if len(words) == 1:
        name, word = words.popitem()
        return api.Remark(f"{spaced(name)} {word}", with_details=True)
    # As they are printed on a counter: 12-8.
    return api.Remark("-".join(words.values()), with_details=True) if words else None
