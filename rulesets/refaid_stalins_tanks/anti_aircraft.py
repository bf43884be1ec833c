"""Anti-aircraft fire (26.4)."""

from refaid.api import Chapter, DiceTest, Holder, Number, Position, Refusal, Table, Unit, Units
from refaid_stalins_tanks.aboard import mounted
from refaid_stalins_tanks.command import passes_discombobulation, roll_discombobulation
from refaid_stalins_tanks.contingents import quality_of
from refaid_stalins_tanks.counters import ACCURACY
from refaid_stalins_tanks.morale import unit_is_shaken
from refaid_stalins_tanks.on_map import units_on_the_map
from refaid_stalins_tanks.sequence import DEFENSIVE_FIRE
from refaid_stalins_tanks.settings import AA_HITS, ACCURACY_MODIFIER
from refaid_stalins_tanks.sorties import (
    FLIGHT,
    Flight,
    flight_overhead,
    is_driven_off,
    scatter_modifier,
    to_hit_modifier,
)
from refaid_stalins_tanks.wording import READING, number_of

chapter = Chapter()

HITS_TO_DESTROY = 3
NOT_FROM_A_VEHICLE = f"in a vehicle fires no AA. {READING}"
OUTCOME_OF_HITS = {0: "miss", 1: "hit", 2: "two-hits"}
TO_HIT_TESTS = [f"2d6<={number}" for number in range(3, 11)]  # for buttons: the base game sets the number
SHOT_DOWN = chapter.fact("shot_down", "game", 0, Number(0), "Aircraft shot down", "all")


def gunners(position: Position, flight: Flight) -> list[Unit]:
    """MG sections, the light AA guns and the 88 Flak, which units.toml tags aa. None fires from a truck."""
    on_the_map = units_on_the_map(position, position.enemy(flight["side"]), "aa")
    return [unit for unit in on_the_map if not position.get(mounted, unit)]


def _guns_aboard(position: Position, flight: Flight) -> list[Unit]:
    on_the_map = units_on_the_map(position, position.enemy(flight["side"]), "aa")
    return [unit for unit in on_the_map if position.get(mounted, unit)]


def shots_of(position: Position, unit: Unit) -> int:
    """The 20mm Quad rolls to hit twice."""
    return 2 if position.is_a(unit, "20q") else 1


def _is_overhead(position: Position, holder: Holder) -> bool:
    """Hits can be tallied even where the roster has no gun that could have made them."""
    flight = position.get(FLIGHT)
    if flight is None or flight["side"] != position.clock.side:
        return False
    return position.plays(position.enemy(flight["side"]))


def _could_fire(position: Position, holder: Holder) -> bool:
    flight = position.get(FLIGHT)
    if flight is None or not _is_overhead(position, holder):
        return False
    if isinstance(holder, Unit):
        return position.is_a(holder, "aa") and holder in gunners(position, flight)
    return bool(gunners(position, flight))


@chapter.command(
    "aa",
    {"hits": Number(0, 20, default=None, suggest=range(1, HITS_TO_DESTROY + 1), asked=True)},
    letter="a",
    cite="26.4",
    label="AA hits",
    steps=(DEFENSIVE_FIRE,),
    offered=_is_overhead,
)
def anti_aircraft(table: Table, hits: int | None) -> None:
    """Tallies AA hits on the sortie. With no number, lists who may shoot."""
    flight = flight_overhead(table)
    defender = table.enemy(flight["side"])
    if hits is not None:
        _take_hits(table, flight, hits)
    elif able := gunners(table, flight):
        table.confide(defender, "May fire at the aircraft (26.4): ", able, ". Type aa HITS, or flak and a to-hit test.")
    else:
        table.confide(defender, "No unit may fire at the aircraft (26.4).")
    if hits is None and _guns_aboard(table, flight):
        table.confide(defender, f"A gun or MG {NOT_FROM_A_VEHICLE}", provenance="reading")


@chapter.command(
    "flak",
    {
        "test": DiceTest(label="To-hit test", suggest=TO_HIT_TESTS),
        "units": Units(default=[], label="Guns, if not all", suggest_tags=["aa"]),
        "accuracy": Number(-9, 9, default=None, keyed=True, label="Weapon Accuracy modifier", suggest=(-2, -1, 1, 2)),
    },
    cite="26.4",
    outcomes=("no-fire", "miss", "hit", "two-hits"),
    label="Roll AA fire",
    steps=(DEFENSIVE_FIRE,),
    offered=_could_fire,
)
def flak(table: Table, test: str, units: list[Unit], accuracy: int | None) -> None:
    """Rolls your base game's to-hit test, such as 2d6<=7, for every AA unit or those named.
    accuracy=-1 gives its modifier for guns with Weapon Accuracy, and is remembered."""
    flight = flight_overhead(table)
    able, aboard = gunners(table, flight), _guns_aboard(table, flight)
    for unit in units:
        if unit not in able and unit not in aboard:
            table.breach(f"{unit} may not fire at this aircraft", "26.4")
    firing = units or able or aboard
    if not firing:
        raise Refusal("No unit may fire at the aircraft (26.4). Go on to its attack.")
    accurate = _accurate_guns(table, firing, is_vouched_for=bool(units) and accuracy is not None)
    if accuracy is not None:
        table.set(ACCURACY_MODIFIER, None, accuracy)
    modifier = table.get(ACCURACY_MODIFIER)

    def shoot(unit: Unit) -> None:
        _shoot(table, unit, test, (modifier or 0) if unit in accurate else 0)

    outcomes = table.each(firing, shoot, final=True)
    _take_hits(table, flight, outcomes.count("hit") + 2 * outcomes.count("two-hits"))
    if any(unit in aboard for unit in firing):
        table.warn(f"a gun or MG {NOT_FROM_A_VEHICLE} To take the shot back, undo.", provenance="reading")
    if accurate and modifier is None:
        table.warn(accurate, " has Weapon Accuracy. Give its modifier once, as in accuracy=-1.")
    elif accuracy and not accurate:
        table.confide(
            None, "No gun that fired is known to have Weapon Accuracy. Name the gun, or set its accuracy=yes."
        )


def _accurate_guns(position: Position, guns: list[Unit], is_vouched_for: bool) -> list[Unit]:
    """The article has lost its marks for accuracy, so a gun that is named with a modifier is taken to have it."""
    accurate = []
    for gun in guns:
        has_accuracy = position.get(ACCURACY, gun)
        if has_accuracy or (has_accuracy is None and is_vouched_for):
            accurate.append(gun)
    return accurate


def _shoot(table: Table, unit: Unit, test: str, accuracy: int) -> None:
    ruling = table.ruling(unit, f" ({test})")
    working = []
    if unit_is_shaken(table, unit):
        # AA is Defensive Fire, so 30.3 applies.
        nerve = roll_discombobulation(table, unit.side)
        working.append(f"Shaken (30.3), tests {nerve}")
        if not passes_discombobulation(nerve, quality_of(table, unit)):
            ruling.announce(table.decide("no-fire"), *working)
            return
    hits = 0
    for _ in range(shots_of(table, unit)):
        shot = table.roll(test, "to hit", (accuracy, "for accuracy"), side=unit.side)
        working.append(str(shot))
        if shot.passed:
            hits += 1
    ruling.announce(table.decide(OUTCOME_OF_HITS[hits]), "; ".join(working))


def _take_hits(table: Table, flight: Flight, hits: int) -> None:
    flight["hits"] += hits
    table.report(hits=flight["hits"])
    ruling = table.ruling(f"AA, {number_of(hits, 'hit')} (26.4)")
    tally = f"{flight['hits']} in all"
    if flight["passes"] > 1 and flight["hits"] > hits and table.get(AA_HITS) == "sortie":
        tally += f" over the sortie {READING}"
    if flight["hits"] >= HITS_TO_DESTROY:
        table.set(FLIGHT, None, None)
        table.set(SHOT_DOWN, None, table.get(SHOT_DOWN) + 1)
        ruling.announce("shot-down", tally, remark=" before it attacks")
        return
    table.set(FLIGHT, None, flight)
    scatter = ""
    if flight["load"] == "bombs" and flight["hits"]:
        scatter = f", {scatter_modifier(flight)} to bomb scatter"
    ruling.announce(f"+{to_hit_modifier(flight)} to hit", tally, remark=f" for the aircraft{scatter}", as_written=True)
    if is_driven_off(flight):
        table.announce("It attacks, then LEAVES.")
