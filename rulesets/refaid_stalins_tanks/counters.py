"""The counters of units.toml, and the factors printed on them (27)."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from refaid.api import Chapter, Choice, Fact, Flag, Number, UnitType
from refaid_stalins_tanks.settings import QUALITIES

chapter = Chapter()

ARMOR_CLASSES = "ABCDEFGHIJK"  # from the thickest to the thinnest


class Service(NamedTuple):
    """Who had a counter, and when. `source` is the rule that says when; without one the years are house."""

    side: str = ""
    since: int = 1941
    until: int = 1945
    source: str = ""


def _read_catalogue() -> tuple[list[UnitType], dict[str, int], dict[str, Service]]:
    """The unit types, how many counters the article supplies of each new one, and their service."""
    catalogue = tomllib.loads(Path(__file__).with_name("units.toml").read_text(encoding="utf-8"))
    types = []
    counter_mix = {}
    service = {}
    for name, row in catalogue.items():
        if "counters" in row:
            counter_mix[name] = row.pop("counters")
        service[name] = Service(**row.pop("service", {}))
        types.append(UnitType(name, **row))
    return types, counter_mix, service


TYPES, COUNTER_MIX, SERVICE = _read_catalogue()

AT: Fact[int | None] = chapter.fact(
    "at", "unit", None, Number(0, 99), "Anti-tank factor", "all", label="Anti-tank factor"
)
AP: Fact[int | None] = chapter.fact(
    "ap", "unit", None, Number(0, 99), "Anti-personnel factor", "all", label="Anti-personnel factor"
)
ARMOR: Fact[str | None] = chapter.fact(
    "armor", "unit", None, Choice(*ARMOR_CLASSES), "Armor Class", "all", label="Armor Class"
)
DEFENSE: Fact[int | None] = chapter.fact(
    "defense", "unit", None, Number(0, 99), "Defense Factor", "all", label="Defense Factor"
)
MOVE: Fact[int | None] = chapter.fact(
    "move", "unit", None, Number(0, 99), "Movement Factor", "all", label="Movement Factor"
)
SLOPED: Fact[bool | None] = chapter.fact(
    "sloped", "unit", None, Flag(), "Circled Armor Class", "all", label="Sloped armor"
)
TURRET = chapter.fact("turret", "unit", False, Flag(), "Has a turret", "all", label="Turret")
OPEN = chapter.fact("open", "unit", False, Flag(), "Open-topped", "all", label="Open-topped")
ACCURACY: Fact[bool | None] = chapter.fact(
    "accuracy", "unit", None, Flag(), "Circled AT factor", "all", label="Weapon Accuracy"
)
OWN_QUALITY: Fact[str | None] = chapter.fact(
    "quality", "unit", None, Choice(*QUALITIES), "If not its side's", "all", label="Troop quality"
)
ARRIVES: Fact[int | None] = chapter.fact("arrives", "unit", None, Number(1), "The turn it enters", "all", passing=True)
SHOWN_ON_ENTRY = chapter.fact(
    "shown_on_entry", "unit", False, Flag(), "Hidden only until it enters", "side", passing=True, label="Shown on entry"
)
AGREED_COST: Fact[int | None] = chapter.fact(
    "agreed_cost", "unit", None, Number(0, 9999), "In place of the formula's (29.3)", "all", label="Your own price"
)
