"""Command control: Discombobulation, and barrages (31)."""

from refaid.api import Chapter, Choice, Count, Flag, Holder, Piece, Position, Roll, SideName, Table, Unit, Units
from refaid_stalins_tanks.aboard import mounted
from refaid_stalins_tanks.contingents import Contingent, contingents_on_the_map, quality_of, usual_quality
from refaid_stalins_tanks.counters import OWN_QUALITY
from refaid_stalins_tanks.morale import SHAKEN_SINCE, shaken_on_the_map
from refaid_stalins_tanks.on_map import require_on_the_map, units_on_the_map
from refaid_stalins_tanks.sequence import (
    DEFENSIVE_FIRE,
    FIRST_MOVEMENT,
    MOBILE_FIRE,
    MOVEMENT_PHASES,
    SECOND_MOVEMENT,
    SOVIET,
)
from refaid_stalins_tanks.settings import COMMAND_CONTROL, QUALITIES
from refaid_stalins_tanks.wording import READING

chapter = Chapter()

# The Discombobulation Table: the highest die that succeeds.
PASSES_UP_TO = {"poor": 2, "standard": 3, "elite": 4}

# What becomes of a barrage counter.
SPENT = "spent"
LAPSED = "lapsed"
THIS_TURN = chapter.fact(
    "this_turn",
    "unit",
    False,
    Flag(),
    "A barrage that lapses unless fired",
    "all",
    passing=True,
    label="For this turn only",
)


def roll_discombobulation(table: Table, side: str) -> Roll:
    return table.roll("d6", "discombobulation", side=side, good="low")


def passes_discombobulation(roll: Roll, quality: str) -> bool:
    return roll.total <= PASSES_UP_TO[quality]


def _under_command_control(position: Position, side: Holder) -> bool:
    return side == SOVIET and position.get(COMMAND_CONTROL)


def _has_to_test(position: Position, side: Holder) -> bool:
    """Soviet units test to move (31.1), and Shaken ones to fire in the enemy's Player Turn (30.3)."""
    if not isinstance(side, str):
        return False
    shaken = bool(position.get(SHAKEN_SINCE, side))
    if position.clock.step in MOVEMENT_PHASES:
        return position.clock.side == side and _under_command_control(position, side)
    if position.clock.step == DEFENSIVE_FIRE:
        return shaken and position.clock.side != side
    return shaken or _under_command_control(position, side)


def _rule_that_calls_for_a_test(position: Position, side: str) -> str:
    is_shaken = bool(position.get(SHAKEN_SINCE, side))
    tests_to_move = _under_command_control(position, side) and position.clock.step in MOVEMENT_PHASES
    return "30.3" if is_shaken and not tests_to_move else "31.1"


def _sides_that_test(position: Position) -> list[str]:
    return [side for side in position.sides if _has_to_test(position, side)]


@chapter.command(
    "discomb",
    {
        "side": SideName(suggest=_sides_that_test),
        "count": Count(label="How many", suggest=[f"x{count}" for count in range(2, 9)]),
        "units": Units(default=[]),
        "quality": Choice(*QUALITIES, default=None, keyed=True, label="Troop quality"),
    },
    letter="d",
    cite="31.1",
    outcomes=("pass", "fail"),
    label="Discombobulation",
    steps=(FIRST_MOVEMENT, DEFENSIVE_FIRE, SECOND_MOVEMENT),
    offered=_has_to_test,
)
def discomb(table: Table, side: str, count: int, units: list[Unit], quality: str | None) -> None:
    """Tests one unit, a number of them or those named, to move out of sight or to fire while Shaken."""
    rule = _rule_that_calls_for_a_test(table, side)
    require_on_the_map(table, units, rule)
    usual = quality or _quality_tested(table, side, units, rule)
    heading = f"{table.label(side)} Discombobulation ({rule}), {usual.title()} passing on 1-{PASSES_UP_TO[usual]}"

    def test_named(unit: Unit) -> None:
        own = quality or quality_of(table, unit)
        title: list[Piece] = [unit] if own == usual else [unit, f" ({own.title()})"]
        _test(table, side, own, title)

    def test_unnamed(number: int) -> None:
        _test(table, side, usual, [f"#{number}" if count > 1 else heading])

    if units or count > 1:
        table.announce(f"{heading}:")
    if units:
        outcomes = table.each(units, test_named, final=True)
    else:
        outcomes = table.each(range(1, count + 1), test_unnamed, final=True)
    passed = outcomes.count("pass")
    table.report(passed=passed, failed=len(outcomes) - passed)
    if count > 1 and not units:
        table.announce(f"{passed} of {count} pass.")
    if not (units or quality) and len(_contingents_that_test(table, side, rule)) > 1:
        table.confide(None, f"That was for {usual.title()} troops. {READING} For another quality, name the unit.")
    if rule == "31.1" and (aboard := [unit for unit in units if table.get(mounted, unit)]):
        table.warn("a unit aboard a vehicle needs no test of its own to move: ", aboard, f". {READING}")


def _contingents_that_test(position: Position, side: str, rule: str) -> list[Contingent]:
    shaken = shaken_on_the_map(position, side) if rule == "30.3" else []
    return shaken or contingents_on_the_map(position, side)


def _quality_tested(position: Position, side: str, units: list[Unit], rule: str) -> str:
    if units:
        return quality_of(position, units[0])
    qualities = [contingent.quality for contingent in _contingents_that_test(position, side, rule)]
    usual = usual_quality(position, side)
    return usual if usual in qualities else qualities[0]


def _test(table: Table, side: str, quality: str, title: list[Piece]) -> None:
    ruling = table.ruling(*title)
    roll = roll_discombobulation(table, side)
    outcome = table.decide("pass" if passes_discombobulation(roll, quality) else "fail")
    ruling.announce(outcome, roll)


def _has_a_barrage(position: Position, side: Holder) -> bool:
    return isinstance(side, str) and position.has(side, "barrage") and bool(units_on_the_map(position, side, "barrage"))


def _sides_with_a_barrage(position: Position) -> list[str]:
    return [side for side in position.sides if _has_a_barrage(position, side)]


def _weights_in_hand(position: Position) -> list[str]:
    return [weight for weight in ("light", "heavy") if position.units(tag=f"{weight}-barrage")]


@chapter.command(
    "barrage",
    {"side": SideName(suggest=_sides_with_a_barrage), "weight": Choice("light", "heavy", suggest=_weights_in_hand)},
    cite="31.2",
    outcomes=("none", "light", "heavy"),
    label="Barrage",
    steps=(MOBILE_FIRE,),
    offered=_has_a_barrage,
)
def barrage(table: Table, side: str, weight: str) -> None:
    """Fires a barrage from the roster. A Soviet one dices for arrival, for weight if light, and for scatter."""
    counter = _next_barrage(table, side, weight)
    if counter is None:
        table.breach(f"The {table.label(side)} side has no {weight} barrage in hand", "29.3")
    name = f"{table.label(side)} {weight} barrage"
    if _under_command_control(table, side):
        own_quality = table.get(OWN_QUALITY, counter) if counter else None
        quality = own_quality or usual_quality(table, side)
        outcome = _soviet_barrage(table, name, weight, quality)
        if not own_quality and len(contingents_on_the_map(table, side)) > 1:
            table.confide(None, f"It tested as {quality.title()}, the side's usual quality. {READING}")
    else:
        ruling = table.ruling(name)
        outcome = table.decide(weight, final=True)
        ruling.announce(outcome)
        table.announce("Scatter and effect are by the base game.")
    if counter and outcome != "none":
        table.set_status(counter, SPENT)
    elif counter and not table.get(THIS_TURN, counter):
        table.announce(f"It may try again next turn. {READING}", provenance="reading")


def _next_barrage(position: Position, side: str, weight: str) -> Unit | None:
    """One that would lapse is fired before one that keeps."""
    in_hand = units_on_the_map(position, side, f"{weight}-barrage")
    for counter in in_hand:
        if position.get(THIS_TURN, counter):
            return counter
    return in_hand[0] if in_hand else None


def _soviet_barrage(table: Table, name: str, weight: str, quality: str) -> str:
    """31.2: it arrives on a Discombobulation pass. Then a light one turns heavy on 1-3, and any scatters on 1-3."""
    ruling = table.ruling(f"{name} (31.2)")
    arrival = roll_discombobulation(table, SOVIET)
    working = f"arrival {arrival} (needs 1-{PASSES_UP_TO[quality]})"
    falls = weight if passes_discombobulation(arrival, quality) else "none"
    if falls == "light":
        upgrade = table.roll("d6", "upgrade", side=SOVIET, good="low")
        working += f", weight {upgrade} (heavy on 1-3)"
        if upgrade.total <= 3:
            falls = "heavy"

    outcome = table.decide(falls, final=True)
    if outcome == "none":
        ruling.announce(outcome, working, remark=" arrives")
        return outcome

    scatter = table.roll("d6", "scatter", side=SOVIET, good="high")
    scatters = scatter.total <= 3
    table.report(scattered=scatters)
    working += f", scatter {scatter} (on 1-3)"
    ruling.announce(outcome, working, remark=", SCATTERS" if scatters else ", on target")
    return outcome


@chapter.at_period_end
def lapse_barrages(table: Table) -> None:
    for counter in table.units(table.clock.side, tag="barrage"):
        if table.get(THIS_TURN, counter):
            table.set_status(counter, LAPSED)
            table.announce([counter], " lapses unfired (28.3).")
