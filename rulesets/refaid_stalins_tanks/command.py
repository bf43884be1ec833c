"""Discombobulation and barrages (31)."""

from refaid.api import Choice, Count, Flag, Position, Roll, SideName, Table, Unit, Units
from refaid_stalins_tanks.ruleset import COMMAND_CONTROL, OWN_QUALITY, QUALITIES, QUALITY, SOVIET, rules

PASSES_ON = {"poor": 2, "standard": 3, "elite": 4}
THIS_TURN = rules.fact("this_turn", "unit", False, Flag(), "A barrage that lapses unless fired", "all", passing=True)


def quality_of(position: Position, unit: Unit) -> str:
    return position.get(OWN_QUALITY, unit) or position.get(QUALITY, unit.side)


def discombobulation(table: Table, side: str, quality: str) -> tuple[Roll, bool]:
    roll = table.roll("d6", "discombobulation", side=side, good="low")
    return roll, roll.total <= PASSES_ON[quality]


@rules.command(
    "discomb",
    {
        "side": SideName(),
        "count": Count(),
        "units": Units(default=[]),
        "quality": Choice(*QUALITIES, default=None, keyed=True),
    },
    letter="d",
    cite="31.1",
    outcomes=("pass", "fail"),
)
def discomb(table: Table, side: str, count: int, units: list[Unit], quality: str | None) -> None:
    """Tests one unit, a number of them or those named, to move out of sight or to fire while Shaken."""
    own = quality or table.get(QUALITY, side)
    subjects: list[Unit | int] = [*units] or list(range(1, count + 1))
    table.announce(f"{table.label(side)} Discombobulation (31.1), {own.title()} passing on 1-{PASSES_ON[own]}:")

    def test(subject: Unit | int) -> None:
        theirs = quality or quality_of(table, subject) if isinstance(subject, Unit) else own
        roll, passed = discombobulation(table, side, theirs)
        outcome = table.decide("pass" if passed else "fail")
        who = subject if isinstance(subject, Unit) else f"#{subject}" if count > 1 else "a"
        table.announce(
            who,
            f" ({theirs.title()})" * (theirs != own),
            ": " if who != "a" else " ",
            roll,
            f": {outcome.upper()}.",
        )

    passed = table.each(subjects, test).count("pass")
    table.report(passed=passed, failed=len(subjects) - passed)
    if len(subjects) > 1 and not units:
        table.announce(f"{passed} of {len(subjects)} pass.")


@rules.command(
    "barrage",
    {"side": SideName(), "weight": Choice("light", "heavy")},
    cite="31.2",
    outcomes=("none", "light", "heavy"),
)
def barrage(table: Table, side: str, weight: str) -> None:
    """Fires a barrage from the roster. A Soviet one dices for arrival, for weight if light, and for scatter."""
    in_hand = sorted(table.units(side, tag=f"{weight}-barrage"), key=lambda unit: not table.get(THIS_TURN, unit))
    if not in_hand:
        table.breach(f"The {table.label(side)} side has no {weight} barrage left", "29.3")
    name = f"{table.label(side)} {weight} barrage"
    if side == SOVIET and table.get(COMMAND_CONTROL):
        outcome = _soviet_barrage(table, name, weight)
    else:
        outcome = table.decide(weight)
        table.announce(f"{name}: {outcome.upper()}. Scatter and effect are by the base game.")
    if outcome != "none" and in_hand:
        table.set_status(in_hand[0], "spent")


def _soviet_barrage(table: Table, name: str, weight: str) -> str:
    quality = table.get(QUALITY, SOVIET)
    arrival, arrives = discombobulation(table, SOVIET, quality)
    working = f"arrival {arrival} (needs 1-{PASSES_ON[quality]})"
    if arrives and weight == "light":
        upgrade = table.roll("d6", "upgrade", side=SOVIET, good="low")
        working += f", weight {upgrade} (heavy on 1-3)"
        weight = "heavy" if upgrade.total <= 3 else weight
    outcome = table.decide(weight if arrives else "none")
    if outcome == "none":
        table.announce(f"{name} (31.2): {working}: NONE arrives.")
        return outcome
    scatter = table.roll("d6", "scatter", side=SOVIET, good="high")
    table.report(scattered=scatter.total <= 3)
    aim = "SCATTERS" if scatter.total <= 3 else "on target"
    table.announce(f"{name} (31.2): {working}, scatter {scatter} (on 1-3): {outcome.upper()}, {aim}.")
    return outcome


@rules.at_period_end
def lapse_barrages(table: Table) -> None:
    for unit in table.units(table.clock.side, tag="barrage"):
        if table.get(THIS_TURN, unit):
            table.set_status(unit, "lapsed")
            table.announce([unit], " lapses unfired (28.3).")
