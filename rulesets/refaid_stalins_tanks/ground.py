"""MG fire, Defense in cover, and an owner's combat tables with the Shaken shift (27.4, 27.6, 30.3)."""

from typing import NamedTuple

from refaid.api import (
    Chapter,
    Choice,
    Holder,
    Modifier,
    Number,
    OneUnit,
    Position,
    Refusal,
    SideName,
    Table,
    Ticks,
    Unit,
    Word,
)
from refaid_stalins_tanks.aboard import vehicle_of
from refaid_stalins_tanks.contingents import contingents_on_the_map, usual_quality
from refaid_stalins_tanks.counters import DEFENSE
from refaid_stalins_tanks.morale import is_shaken, shaken_on_the_map
from refaid_stalins_tanks.on_map import kinds_on_the_map, require_on_the_map
from refaid_stalins_tanks.sequence import FIRE_PHASES, firing_side
from refaid_stalins_tanks.settings import GULLY_COVER, QUALITIES
from refaid_stalins_tanks.transport import is_rider
from refaid_stalins_tanks.wording import READING

chapter = Chapter()

TERRAIN = ("clear", "woods", "hill", "gully", "swamp", "building")
ENTRENCHED_MULTIPLIER = {"clear": 2, "woods": 3, "hill": 3}
GULLY_MULTIPLIER = 2
RIDERS_DEFENSE = 2

# For buttons. Any other number can be typed.
RANGES = range(1, 11)
ADJUSTMENTS = ("-2", "-1", "+1", "+2")


def machine_gun_ap(hexes_fired_at: int, distance: int) -> int:
    """27.4: 6 at one hex or 3 at each of two, doubled at five hexes or less."""
    factor = 6 if hexes_fired_at == 1 else 3
    return 2 * factor if distance <= 5 else factor


def _has_machine_guns(position: Position, holder: Holder) -> bool:
    return "mg" in kinds_on_the_map(position, firing_side(position))


@chapter.command(
    "mg",
    {
        "range": Number(0, 99, label="Range in hexes", suggest=RANGES),
        "second": Number(0, 99, default=None, label="Range of a second hex", suggest=RANGES),
    },
    cite="27.4",
    label="MG fire",
    steps=FIRE_PHASES,
    offered=_has_machine_guns,
)
def machine_gun(table: Table, range: int, second: int | None) -> None:
    """An MG section's AP at one range, or split between two adjacent hexes at two."""
    distances = [range] if second is None else [range, second]
    factors = []
    shots = []
    for distance in distances:
        factor = machine_gun_ap(len(distances), distance)
        factors.append(factor)
        shots.append(f"AP {factor} at range {distance}")
    table.report(ap=factors)
    table.announce(f"MG fire (27.4), doubled within 5: {' and '.join(shots)}.")


class Cover(NamedTuple):
    multiplier: int
    reason: str  # with the number of its rule, if the article gives it one


def best_cover(position: Position, terrain: list[str], entrenched: bool) -> Cover:
    """The article does not say that two kinds of cover multiply, so we take the best."""
    covers = [Cover(1, "no cover from these rules")]
    for kind in terrain:
        if kind == "gully" and position.get(GULLY_COVER):
            covers.append(Cover(GULLY_MULTIPLIER, "in a gully"))
        if entrenched and kind in ENTRENCHED_MULTIPLIER:
            covers.append(Cover(ENTRENCHED_MULTIPLIER[kind], f"entrenched, {kind} (27.6)"))
    best = max(covers)
    if len(covers) > 2:
        return Cover(best.multiplier, f"{best.reason}, its best cover {READING}")
    return best


def _has_a_defense_factor(position: Position, unit: Holder) -> bool:
    return isinstance(unit, Unit) and not position.is_a(unit, "vehicle", "marker")


@chapter.command(
    "defense",
    {"unit": OneUnit(), "cover": Ticks(*TERRAIN, "entrenched")},
    label="Defense",
    steps=FIRE_PHASES,
    offered=_has_a_defense_factor,
)
def defense(table: Table, unit: Unit, cover: list[str]) -> None:
    """A foot unit's or gun's Defense where it stands. The base game's own terrain effects are yours to add."""
    if not _has_a_defense_factor(table, unit):
        raise Refusal(f"{unit} has no Defense Factor. Name a foot unit or a gun.")
    require_on_the_map(table, [unit], "28")
    if is_rider(table, unit):
        table.report(defense=RIDERS_DEFENSE)
        table.announce(unit, f" rides a tank: Defense {RIDERS_DEFENSE}, against Inf and MG fire at the riders alone.")
        return
    if vehicle := vehicle_of(table, unit):
        table.warn(unit, " is aboard ", vehicle, ". This is its Defense once it has got down.")
    terrain = [word for word in cover if word in TERRAIN] or ["clear"]
    entrenched = "entrenched" in cover
    if entrenched and "building" in terrain:
        table.breach("No entrenchment may be in a building", "27.6")
    if entrenched and table.is_a(unit, "cav"):
        table.breach("Entrenchments shelter only Inf, MG sections and guns", "27.6")

    multiplier, reason = best_cover(table, terrain, entrenched)
    printed = table.get(DEFENSE, unit)
    if printed is None:
        table.report(multiplier=multiplier, defense=None)
        table.announce(unit, f", {reason}: its Defense x{multiplier}.")
    else:
        in_cover = printed * multiplier
        table.report(multiplier=multiplier, defense=in_cover)
        table.announce(unit, f", {reason}: Defense {printed} x{multiplier} = {in_cover}.")


def _has_a_chart(position: Position, holder: Holder) -> bool:
    return bool(position.charts())


def _chart_names(position: Position) -> list[str]:
    return list(position.charts())


def _column_headings(position: Position) -> list[str]:
    headings = [column.label for chart in position.charts().values() for column in chart.columns]
    return list(dict.fromkeys(headings))


@chapter.command(
    "combat",
    {
        "chart": Word(example="ap", suggest=_chart_names),
        "against": SideName(label="Side fired at"),
        "column": Word(example="2:1", suggest=_column_headings),
        "modifier": Modifier(suggest=ADJUSTMENTS),
        "shift": Number(default=0, keyed=True, label="Column shift", suggest=ADJUSTMENTS),
        "quality": Choice(*QUALITIES, default=None, keyed=True, label="Target's quality"),
    },
    cite="30.3",
    label="Combat table",
    steps=FIRE_PHASES,
    offered=_has_a_chart,
)
def combat(table: Table, chart: str, against: str, column: str, modifier: int, shift: int, quality: str | None) -> None:
    """Rolls on your own Anti-Personnel or Hit Effects table, one column right against a Shaken side.
    Load it first with chart add."""
    title = f"Chart {chart} against the {table.label(against)} side"
    if is_shaken(table, against, quality or usual_quality(table, against)):
        shift += 1
        title += " (Shaken, 30.3)"
    table.consult(chart.lower(), column, (modifier, "modifier"), shift=shift, title=title, side=table.enemy(against))
    shaken = shaken_on_the_map(table, against)
    if quality is None and shaken and len(shaken) < len(contingents_on_the_map(table, against)):
        names = " and ".join(contingent.quality.title() for contingent in shaken)
        usual = usual_quality(table, against).title()
        advice = f"Only the {names} are Shaken: for another target, add quality=."
        table.confide(None, f"That was against {usual} troops. {READING} {advice}", provenance="reading")
