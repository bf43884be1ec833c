"""A game's survivors, as the scenario of the next battle."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import Any

import tomli_w

from refaid.engine.facts import FOG
from refaid.engine.links import traits_of
from refaid.engine.position import Position
from refaid.engine.setup import UnitType
from refaid.engine.state import ACTIVE, DESTROYED, Unit
from refaid.files.chart_files import chart_as_text
from refaid.files.formation_rows import KEY as FORMATIONS
from refaid.files.formation_rows import formation_rows
from refaid.files.scenarios import FORMAT


def survivors(position: Position) -> str:
    """Units that left the map or wait for repair survive. Markers and other passing facts are dropped."""
    setup = position.rulebook.setup
    units = [unit for unit in position.units(status=None) if _carries_over(position, unit)]
    scenario = {
        "format": FORMAT,
        "ruleset": setup.ruleset,
        "title": f"After {setup.title}",
        "ruleset_text": setup.source,
        "settings": _changed_settings(position),
        "types": types_table(position, {unit.type for unit in units}),
        "units": _unit_rows(position, units),
        FORMATIONS: [] if FORMATIONS in position.rulebook.sections else formation_rows(position, units),
        "charts": _referees_charts(position),
    }
    filled = {key: value for key, value in scenario.items() if value}
    return tomli_w.dumps(filled, multiline_strings=True)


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


def _unit_rows(position: Position, units: Sequence[Unit]) -> list[dict[str, Any]]:
    """A run of units that are alike shares one row, with a count."""
    rows = []
    referred_to = _referred_to(position)
    for row, alike in groupby(_unit_row(position, unit, unit.id in referred_to) for unit in units):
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


def _unit_row(position: Position, unit: Unit, keeps_name: bool) -> dict[str, Any]:
    row: dict[str, Any] = {"side": unit.side, "type": unit.type}
    name = unit.name if unit.named or keeps_name else unit.batch
    if name:
        row["name"] = name
    if unit.group:
        row["group"] = unit.group
    for key, value in traits_of(unit, position).items():
        fact = position.rulebook.facts.get(("unit", key))
        if fact and fact.kind and not fact.passing and value is not None:
            row[key] = value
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
