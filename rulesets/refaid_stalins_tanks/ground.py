"""MG fire, Defense in cover, and an owner's combat tables with the Shaken shift (27, 30.3)."""

from refaid.api import Choice, Modifier, Number, OneUnit, Refusal, SideName, Table, Ticks, Unit, Word
from refaid_stalins_tanks.morale import is_shaken
from refaid_stalins_tanks.ruleset import DEFENSE, GULLY_COVER, QUALITIES, rules
from refaid_stalins_tanks.transport import is_rider

DUG_IN = {"clear": 2, "woods": 3, "hill": 3}
TERRAIN = ("clear", "woods", "hill", "gully", "swamp", "building")


@rules.command("mg", {"range": Number(0, 99), "second": Number(0, 99, default=None)}, cite="27.4")
def machine_gun(table: Table, range: int, second: int | None) -> None:
    """An MG section's AP at one range, or split between two adjacent hexes at two."""
    ranges = [range] if second is None else [range, second]
    factors = [6 // len(ranges) * (2 if each <= 5 else 1) for each in ranges]
    table.report(ap=factors)
    shots = " and ".join(f"AP {factor} at range {each}" for factor, each in zip(factors, ranges, strict=True))
    table.announce(f"MG fire (27.4), doubled within 5: {shots}.")


@rules.command("defense", {"unit": OneUnit(), "cover": Ticks(*TERRAIN, "entrenched")}, cite="27.6")
def defense(table: Table, unit: Unit, cover: list[str]) -> None:
    """A foot unit's or gun's Defense where it stands. The base game's own terrain effects are yours to add."""
    if table.is_a(unit, "vehicle", "marker"):
        raise Refusal(f"{unit} has no Defense Factor. Name a foot unit or a gun.")
    if is_rider(table, unit):
        table.report(defense=2)
        table.announce(unit, " rides a tank: Defense 2, against Inf and MG fire at the riders alone.")
        return
    ground = [each for each in cover if each in TERRAIN] or ["clear"]
    options = [(1, "no cover from these rules")]
    if "gully" in ground and table.get(GULLY_COVER):
        options.append((2, "in a gully"))
    if "entrenched" in cover:
        if "building" in ground:
            table.breach("No entrenchment may be in a building", "27.6")
        if table.is_a(unit, "cav"):
            table.breach("Entrenchments shelter only Inf, MG sections and guns", "27.6")
        options += [(DUG_IN[each], f"entrenched, {each}") for each in ground if each in DUG_IN]
    (times, reason), base = max(options), table.get(DEFENSE, unit)
    table.report(multiplier=times, defense=None if base is None else base * times)
    value = f"its Defense x{times}" if base is None else f"Defense {base} x{times} = {base * times}"
    table.announce(unit, f", {reason} (27.6): {value}.")


@rules.command(
    "combat",
    {
        "chart": Word(example="ap"),
        "against": SideName(),
        "column": Word(example="2:1"),
        "modifier": Modifier(),
        "shift": Number(default=0, keyed=True),
        "quality": Choice(*QUALITIES, default=None, keyed=True),
    },
    cite="30.3",
)
def combat(table: Table, chart: str, against: str, column: str, modifier: int, shift: int, quality: str | None) -> None:
    """Rolls on your own Anti-Personnel or Hit Effects table, one column right against a Shaken side.
    Load it first with chart add."""
    shaken = is_shaken(table, against, quality)
    title = f"Chart {chart} against the {table.label(against)} side" + " (Shaken, 30.3)" * shaken
    table.consult(chart.lower(), column, (modifier, "modifier"), shift=shift + shaken, title=title)
