"""Air superiority, sorties and anti-aircraft fire (26.1, 26.2, 26.4)."""

from typing import Any, TypedDict

from refaid.api import Choice, DiceTest, Fact, Number, Owed, Position, Refusal, SideName, Table, Unit, Units
from refaid_stalins_tanks.command import discombobulation, quality_of
from refaid_stalins_tanks.morale import is_shaken
from refaid_stalins_tanks.ruleset import AA_HITS, AIRCRAFT, GERMAN, SOVIET, SOVIET_CANNON, YEAR, rules

GERMAN_EDGE = {1941: 3, 1942: 1, 1943: 0, 1944: -1, 1945: -3}
WEAPONS = ("mg", "cannon", "bombs", "rockets")
PASSES = 3


class Flight(TypedDict):
    side: str
    load: str
    passes: int
    hits: int
    spent: bool


SUPERIORITY: Fact[str | None] = rules.fact("superiority", "game", None, SideName(), "Who holds the air (26.1)", "all")
SORTIES = rules.fact("sorties", "side", 0, Number(0), "Sorties left", "all")
SHOT_DOWN = rules.fact("shot_down", "game", 0, Number(0), "Aircraft shot down", "all")
FLIGHT: Fact[Flight | None] = rules.fact("flight", "game", None, seen="all")
LAST_PASS: Fact[int | None] = rules.fact("last_pass", "side", None, seen="all")


def modifier(flight: Flight) -> int:
    return 3 + flight["hits"]


def leaving(flight: Flight) -> bool:
    return flight["hits"] >= 2


@rules.derived("sortie", "game", seen="all")
def sortie_facts(position: Position, _: None) -> dict[str, Any] | None:
    flight = position.get(FLIGHT)
    if flight is None:
        return None
    tally = {
        "hits": flight["hits"],
        "modifier": modifier(flight),
        "scatter": -flight["hits"],
        "leaving": leaving(flight),
    }
    return {"side": flight["side"], "load": flight["load"], "pass": flight["passes"], **tally}


def _settled(position: Position, owed: Owed) -> str | None:
    if not position.get(AIRCRAFT):
        return "aircraft are switched off"
    return "the referee has set it" if position.get(SUPERIORITY) else None


@rules.owed("superiority", cite="26.1", outcomes=(GERMAN, "tie", SOVIET), lapses=_settled)
def roll_superiority(table: Table, owed: Owed) -> None:
    """The German die, then the Soviet. The winner flies half the margin in sorties."""
    year = table.get(YEAR)
    german = table.roll("d6", GERMAN, (GERMAN_EDGE[year], f"for {year}"), side=GERMAN, good="high")
    soviet = table.roll("d6", SOVIET, side=SOVIET, good="high")
    margin = german.total - soviet.total
    holder = table.decide(GERMAN if margin > 0 else SOVIET if margin < 0 else "tie")
    verdict = "a TIE, so nobody flies"
    if holder != "tie":
        sorties = abs(margin) // 2
        table.set(SUPERIORITY, None, holder)
        table.set(SORTIES, holder, sorties)
        table.report(sorties=sorties)
        verdict = f"{table.label(holder).upper()}, with {sorties or 'no'} sortie{'s' * (sorties != 1)}"
    table.announce("Air superiority (26.1): German ", german, "; Soviet ", soviet, f": {verdict}.")


@rules.at_start
def owe_superiority(table: Table) -> None:
    if table.get(AIRCRAFT) and table.get(SUPERIORITY) is None:
        table.owe(roll_superiority, "Air superiority")


def in_the_air(position: Position) -> Flight:
    """A copy, for the caller to change."""
    flight = position.get(FLIGHT)
    if flight is None:
        raise Refusal("No sortie is over the map (26.2). Begin one with sortie and its load.")
    return flight.copy()


def _check_load(table: Table, side: str, load: str) -> None:
    year = table.get(YEAR)
    if load == "cannon" and side == GERMAN and year < 1942:
        table.breach("Cannon are not carried before 1942", "26.32")
    if load == "cannon" and side == SOVIET and not (table.get(SOVIET_CANNON) and year == 1945):
        table.breach("Soviet aircraft carry cannon only in 1945, with soviet_cannon on", "26.32")
    if load == "rockets" and (side != SOVIET or year < 1943):
        table.breach("Rockets are Soviet only, from 1943", "26.34")


@rules.command("sortie", {"load": Choice(*WEAPONS, "end")}, letter="s", cite="26.2")
def sortie(table: Table, load: str) -> None:
    """Spends a sortie and begins its first pass, with machine guns and one other load; or ends it."""
    if load == "end":
        _end(table, in_the_air(table), "it is called off")
        return
    holder = table.get(SUPERIORITY) or next((side for side in table.sides if table.get(SORTIES, side)), None)
    side = holder or table.clock.side or GERMAN
    if not table.get(AIRCRAFT):
        table.breach("Aircraft are switched off in this game", "26.1")
    elif holder is None:
        table.breach("Neither side holds air superiority", "26.1")
    _check_load(table, side, load)
    if table.get(FLIGHT):
        table.breach("One sortie is over the map already", "26.2")
    elif table.get(LAST_PASS, side) in (table.clock.tick, table.clock.tick - (table.clock.side != side)):
        table.breach("The next sortie waits for the side's next Player Turn", "26.2")
    left = table.get(SORTIES, side)
    if holder and not left:
        table.breach(f"The {table.label(side)} side has no sortie left", "26.1")
    table.set(SORTIES, side, max(0, left - 1))
    armed = "machine guns only" if load == "mg" else f"{load} and machine guns"
    table.announce(f"{table.label(side)} sortie (26.2), {armed}; {max(0, left - 1)} more in hand.")
    _begin_pass(table, Flight(side=side, load=load, passes=0, hits=0, spent=False))
    if table.clock.side != side:
        table.confide(None, f"Mind: the {table.label(side)} Player Turn will begin pass 2. To wait for it, undo.")


def _begin_pass(table: Table, flight: Flight) -> None:
    flight["passes"] += 1
    flight["hits"] *= table.get(AA_HITS) == "sortie"
    table.set(FLIGHT, None, flight)
    table.set(LAST_PASS, flight["side"], table.clock.tick)
    table.announce(f"Pass {flight['passes']} of {PASSES}.")


def _end(table: Table, flight: Flight, reason: str) -> None:
    table.set(FLIGHT, None, None)
    table.announce(f"The {table.label(flight['side'])} sortie ends: {reason}.")


@rules.at_step("first-movement")
def next_pass(table: Table) -> None:
    flight = table.get(FLIGHT)
    if flight and flight["side"] == table.clock.side:
        _begin_pass(table, flight.copy())


@rules.at_period_end
def fly_home(table: Table) -> None:
    flight = table.get(FLIGHT)
    if flight and (leaving(flight) or flight["passes"] >= PASSES):
        _end(
            table,
            flight,
            "it has taken two hits (26.4)" if leaving(flight) else "three passes are flown (26.2)",
        )


def gunners(position: Position, flight: Flight) -> list[Unit]:
    return position.units(position.enemy(flight["side"]), tag="aa")


@rules.command("aa", {"hits": Number(0, 20, default=None)}, letter="a", cite="26.4")
def anti_aircraft(table: Table, hits: int | None) -> None:
    """Tallies AA hits on the sortie. With no number, lists who may shoot."""
    flight = in_the_air(table)
    if hits is not None:
        _take_hits(table, flight, hits)
    elif able := gunners(table, flight):
        table.confide(
            able[0].side,
            "May fire at the aircraft (26.4): ",
            able,
            ". Type aa HITS, or flak and a to-hit test.",
        )
    else:
        table.confide(table.enemy(flight["side"]), "No unit may fire at the aircraft (26.4).")


def _take_hits(table: Table, flight: Flight, hits: int) -> None:
    flight["hits"] += hits
    table.report(hits=flight["hits"])
    tally = f"AA (26.4): {hits} hit{'s' * (hits != 1)}, {flight['hits']} in all"
    if flight["hits"] >= 3:
        table.set(FLIGHT, None, None)
        table.set(SHOT_DOWN, None, table.get(SHOT_DOWN) + 1)
        table.announce(f"{tally}: SHOT DOWN before it attacks.")
        return
    table.set(FLIGHT, None, flight)
    scatter = f", {-flight['hits']} to bomb scatter" if flight["hits"] and flight["load"] == "bombs" else ""
    table.announce(f"{tally}: +{modifier(flight)} to hit{scatter}." + " It attacks, then LEAVES." * leaving(flight))


@rules.command(
    "flak",
    {"test": DiceTest(), "units": Units(default=[])},
    cite="26.4",
    outcomes=("no-fire", "miss", "hit", "two-hits"),
)
def flak(table: Table, test: str, units: list[Unit]) -> None:
    """Rolls your base game's to-hit test, such as 2d6<=7, for every AA unit or those named."""
    flight = in_the_air(table)
    able = gunners(table, flight)
    for unit in units:
        if unit not in able:
            table.breach(f"{unit} may not fire at this aircraft", "26.4")
    if not units and not able:
        raise Refusal("No unit may fire at the aircraft (26.4). Go on to its attack.")

    def shoot(unit: Unit) -> None:
        working, fires = [], True
        if is_shaken(table, unit.side, quality_of(table, unit)):
            nerve, fires = discombobulation(table, unit.side, quality_of(table, unit))
            working.append(f"Shaken, tests {nerve}")
        shots = [table.roll(test, "to hit", side=unit.side) for _ in range(fires * (1 + table.is_a(unit, "20q")))]
        outcome = table.decide(("miss", "hit", "two-hits")[sum(shot.passed for shot in shots)] if fires else "no-fire")
        table.announce(unit, f" ({test}): {'; '.join([*working, *map(str, shots)])}: {outcome.upper()}.")

    outcomes = table.each(units or able, shoot)
    _take_hits(table, flight, outcomes.count("hit") + 2 * outcomes.count("two-hits"))
