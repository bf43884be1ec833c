"""A game as a scenario: as it was set up, or with its survivors for the next battle."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import Any

import tomli_w

from refaid.engine.arranging import side_key
from refaid.engine.facts import CASUALTIES, FOG, HIDDEN, NOTES, STRENGTH
from refaid.engine.links import traits_of
from refaid.engine.position import Position
from refaid.engine.setup import UnitType, as_heading
from refaid.engine.state import ACTIVE, DESTROYED, Unit
from refaid.files.action_rows import KEY as ACTIONS
from refaid.files.action_rows import action_rows
from refaid.files.chart_files import chart_as_text
from refaid.files.deck_tables import KEY as DECKS
from refaid.files.deck_tables import deck_tables
from refaid.files.formation_rows import KEY as FORMATIONS
from refaid.files.formation_rows import formation_rows
from refaid.files.scenarios import FORMAT


def survivors(position: Position) -> str:
    """Units that left the map or wait for repair survive. Markers and other passing facts are dropped."""
    units = [unit for unit in position.units(status=None) if _carries_over(position, unit)]
    return _as_toml(_scenario_of(position, units, f"After {position.rulebook.setup.title}", is_afresh=False))


def set_up_afresh(position: Position, title: str) -> str:
    """The same battle from its start: every unit, with its casualties given back."""
    scenario = _scenario_of(position, position.units(status=None), title, is_afresh=True)
    if position.get(FOG):
        scenario["settings"][FOG.name] = True
    return _as_toml(scenario | {"briefing": position.rulebook.setup.briefing})


def _scenario_of(position: Position, units: Sequence[Unit], title: str, is_afresh: bool) -> dict[str, Any]:
    setup = position.rulebook.setup
    is_open = position.rulebook.rules.is_open
    scenario = {
        "format": FORMAT,
        "ruleset": setup.ruleset,
        "title": title,
        "turns": setup.turns if is_afresh else None,
        "first": _first_side(position) if is_open and is_afresh else None,
        "ruleset_text": setup.source,
        "settings": _sides_and_steps(position) | _changed_settings(position),
        "types": types_table(position, {unit.type for unit in units}),
        "units": _unit_rows(position, units, is_afresh),
        FORMATIONS: [] if FORMATIONS in position.rulebook.sections else formation_rows(position, units),
        "charts": _referees_charts(position),
        ACTIONS: [] if ACTIONS in position.rulebook.sections else action_rows(position),
        DECKS: {} if DECKS in position.rulebook.sections else deck_tables(position),
    }
    if is_open:
        _give_sides_fresh_keys(scenario, {side.name: side_key(side.label) for side in setup.sides})
    return scenario


def _give_sides_fresh_keys(scenario: dict[str, Any], keys: Mapping[str, str]) -> None:
    """A side that was renamed in play kept its key. In a new game it has that of its name."""
    for row in (*scenario["units"], *scenario[FORMATIONS]):
        row["side"] = keys[row["side"]]
    scenario["first"] = keys.get(scenario["first"])
    settings = {}
    for key, value in scenario["settings"].items():
        side, dot, name = key.rpartition(".")
        settings[f"{keys.get(side, side)}{dot}{name}"] = value
    scenario["settings"] = settings


def _as_toml(scenario: Mapping[str, Any]) -> str:
    return tomli_w.dumps({key: value for key, value in scenario.items() if value}, multiline_strings=True)


def _first_side(position: Position) -> str | None:
    """Only where it is not the first that is listed."""
    first = position.rulebook.setup.periods[0].side
    return None if first == position.sides[0] else first


def _sides_and_steps(position: Position) -> dict[str, Any]:
    """What the referee has chosen in place of the ruleset's own."""
    rules, setup = position.rulebook.rules, position.rulebook.setup
    if not rules.is_open:
        return {}
    settings: dict[str, Any] = {}
    if [(side.name, side.label) for side in setup.sides] != [(side.name, side.label) for side in rules.sides]:
        settings["sides"] = [side.label for side in setup.sides]
    if list(setup.periods[0].steps) != list(rules.periods[0].steps):
        settings["steps"] = [as_heading(step) for step in setup.periods[0].steps]
    if (setup.periods[0].side is None) != (rules.periods[0].side is None):
        settings["player_turns"] = setup.periods[0].side is not None
    return settings


def _carries_over(position: Position, unit: Unit) -> bool:
    if unit.status == ACTIVE:
        return True
    # What is no unit, such as a barrage, carries over only if it is still in hand.
    return unit.status != DESTROYED and bool(position.type(unit).counts)


def _changed_settings(position: Position) -> dict[str, Any]:
    settings = {}
    for key, fact, side in position.rulebook.settings():
        if fact is FOG:
            continue
        value = position.get(fact, side)
        if value not in (None, fact.default):
            settings[key] = value
    return settings


def _referees_charts(position: Position) -> dict[str, str]:
    charts = position.state.charts
    return {name: chart_as_text(chart) for name, chart in charts.items() if chart.provenance == "referee"}


def _unit_rows(position: Position, units: Sequence[Unit], is_afresh: bool) -> list[dict[str, Any]]:
    """A run of units that are alike shares one row, with a count."""
    rows = []
    referred_to = _referred_to(position)
    for row, alike in groupby(_unit_row(position, unit, unit.id in referred_to, is_afresh) for unit in units):
        count = len(list(alike))
        if count > 1:
            rows.append(row | {"count": count})
        else:
            rows.append(row)
    return rows


def _referred_to(position: Position) -> set[str]:
    """Commanders and linked units. They keep even a made-up name, since the scenario finds them by it."""
    units = [position.commander(formation.group) for formation in position.formations()]
    for link in position.rulebook.links:
        if link.kind and not link.passing:
            units += [position.linked(link, holder) for holder in position.holders(link.of)]
    return {unit.id for unit in units if unit}


def _unit_row(position: Position, unit: Unit, keeps_name: bool, is_afresh: bool) -> dict[str, Any]:
    row: dict[str, Any] = {"side": unit.side, "type": unit.type_label or unit.type}
    name = unit.name if unit.named or keeps_name else unit.batch
    if name:
        row["name"] = name
    if unit.group:
        row["group"] = unit.group
    for key, value in traits_of(unit, position).items():
        fact = position.rulebook.facts.get(("unit", key))
        if fact and fact.kind and not fact.passing and value is not None:
            row[key] = value
    if position.rulebook.has(NOTES) and (notes := position.get(NOTES, unit)):
        row[NOTES.name] = notes
    if is_afresh and STRENGTH.name in row:
        row[STRENGTH.name] += position.get(CASUALTIES, unit)
    if is_afresh and unit.hidden:
        row[HIDDEN.name] = True
    return row


def types_table(position: Position, used: Collection[str]) -> dict[str, dict[str, Any]]:
    """The owner's values for these types, so that the scenario plays the same on another machine."""
    bundled = {unit_type.name: unit_type for unit_type in position.rulebook.rules.types}
    tables = {}
    for name, unit_type in position.rulebook.types.items():
        pattern = bundled.get(name) or _plainest_with_same_tags(unit_type, bundled)
        if name not in used or not pattern:
            continue
        table = _differences(unit_type, pattern)
        if name not in bundled:
            table["like"] = pattern.name
        if table:
            tables[name] = table
    return tables


def _plainest_with_same_tags(unit_type: UnitType, bundled: Mapping[str, UnitType]) -> UnitType | None:
    """A game does not keep which type a new one was made `like`, so any that plays the same stands in."""
    candidates = [candidate for candidate in bundled.values() if list(candidate.tags) == list(unit_type.tags)]
    return min(candidates, key=lambda candidate: len(candidate.values), default=None)


def _differences(unit_type: UnitType, pattern: UnitType) -> dict[str, Any]:
    differences = {}
    for key, value in unit_type.values.items():
        if value not in (None, pattern.values.get(key)):
            differences[key] = value
    if unit_type.label != pattern.label:
        differences["label"] = unit_type.label
    return differences
