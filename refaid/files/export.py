"""A game's survivors, as the scenario of the next battle."""

from collections.abc import Collection
from itertools import groupby
from typing import Any

import tomli_w

from refaid.engine.facts import FOG
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, DESTROYED, Unit
from refaid.files.chart_files import chart_as_text
from refaid.files.scenarios import FORMAT


def types_table(position: Position, used: Collection[str]) -> dict[str, dict[str, Any]]:
    """The owner's values for these types, so that the scenario plays the same on another machine."""
    bundled = {kind.name: kind for kind in position.rulebook.rules.types}
    tables = {}
    for name, kind in position.rulebook.types.items():
        pattern = bundled.get(name) or min(
            (each for each in bundled.values() if list(each.tags) == list(kind.tags)),
            key=lambda each: len(each.values),
            default=None,
        )
        if name in used and pattern:
            table = {key: value for key, value in kind.values.items() if value not in (None, pattern.values.get(key))}
            table |= {"label": kind.label} if kind.label != pattern.label else {}
            table |= {} if name in bundled else {"like": pattern.name}
            tables[name] = table
    return {name: table for name, table in tables.items() if table}


def _row(position: Position, unit: Unit) -> dict[str, Any]:
    declared = position.rulebook.facts
    facts = {
        name: value
        for name, value in unit.facts.items()
        if (fact := declared.get(("unit", name))) and fact.kind and not fact.passing and value is not None
    }
    names = ({"name": name} if (name := unit.name if unit.named else unit.batch) else {}) | (
        {"group": unit.group} if unit.group else {}
    )
    return {"side": unit.side, "type": unit.type, **names, **facts}


def survivors(position: Position) -> str:
    """Units that left the map or wait for repair survive. Markers and other passing facts are dropped."""
    setup = position.rulebook.setup
    # What is no unit, such as a barrage, carries over only if it is still in hand.
    units = [
        unit
        for unit in position.units(status=None)
        if unit.status == ACTIVE or (unit.status != DESTROYED and position.type(unit).counts)
    ]
    rows = [(row, len(list(alike))) for row, alike in groupby(_row(position, unit) for unit in units)]
    settings = {
        key: value
        for key, fact, side in position.rulebook.settings()
        if fact is not FOG and (value := position.get(fact, side)) not in (None, fact.default)
    }
    charts = {
        name: chart_as_text(chart) for name, chart in position.state.charts.items() if chart.provenance == "referee"
    }
    data = {
        "format": FORMAT,
        "ruleset": setup.ruleset,
        "title": f"After {setup.title}",
        "ruleset_text": setup.source,
        "settings": settings,
        "types": types_table(position, {unit.type for unit in units}),
        "units": [row | ({"count": count} if count > 1 else {}) for row, count in rows],
        "charts": charts,
    }
    return tomli_w.dumps({key: value for key, value in data.items() if value}, multiline_strings=True)
