"""A sortie, its load and its passes (26.2, 26.3)."""

from typing import Any, TypedDict

from refaid.api import Chapter, Choice, Fact, Holder, Position, Refusal, Table
from refaid_stalins_tanks.sequence import FIRST_MOVEMENT, GERMAN, SOVIET
from refaid_stalins_tanks.settings import AA_HITS, AIRCRAFT, SOVIET_CANNON, YEAR
from refaid_stalins_tanks.superiority import SORTIES, SUPERIORITY
from refaid_stalins_tanks.wording import number_of

chapter = Chapter()

WEAPONS = ("mg", "cannon", "bombs", "rockets")
MOST_PASSES = 3


class Flight(TypedDict):
    """The sortie that is over the map."""

    side: str
    load: str  # the weapon that it has besides machine guns, or mg if none
    passes: int
    hits: int  # by AA fire
    spent: bool  # its bombs or rockets are gone


FLIGHT: Fact[Flight | None] = chapter.fact("flight", "game", None, seen="all")
LAST_PASS: Fact[int | None] = chapter.fact("last_pass", "side", None, seen="all")  # the tick on which it began


def to_hit_modifier(flight: Flight) -> int:
    """+3 for a moving firer (26.3), and +1 for each AA hit (26.4)."""
    return 3 + flight["hits"]


def scatter_modifier(flight: Flight) -> int:
    """26.4: -1 for each AA hit."""
    return -flight["hits"]


def is_driven_off(flight: Flight) -> bool:
    """26.4: two hits end the sortie, once it has attacked."""
    return flight["hits"] >= 2


def flight_overhead(position: Position) -> Flight:
    """A copy, for the caller to change."""
    flight = position.get(FLIGHT)
    if flight is None:
        raise Refusal("No sortie is over the map (26.2). Begin one with sortie and its load.")
    return flight.copy()


@chapter.derived("sortie", "game", seen="all")
def sortie_facts(position: Position, _: None) -> dict[str, Any] | None:
    flight = position.get(FLIGHT)
    if flight is None:
        return None
    return {
        "side": flight["side"],
        "load": flight["load"],
        "pass": flight["passes"],
        "hits": flight["hits"],
        "modifier": to_hit_modifier(flight),
        "scatter": scatter_modifier(flight),
        "leaving": is_driven_off(flight),
    }


def _air_holder(position: Position) -> str | None:
    """The side with superiority. If the referee has only given a side sorties, that serves."""
    if holder := position.get(SUPERIORITY):
        return holder
    for side in position.sides:
        if position.get(SORTIES, side):
            return side
    return None


def _could_begin_or_end(position: Position, holder: Holder) -> bool:
    if flight := position.get(FLIGHT):
        return flight["side"] == position.clock.side and position.plays(flight["side"])
    side = _air_holder(position)
    if side is None or side != position.clock.side or not position.plays(side):
        return False
    return position.get(AIRCRAFT) and position.get(SORTIES, side) > 0


def _loads_on_offer(position: Position) -> list[str]:
    if position.get(FLIGHT):
        return ["end"]
    side = _air_holder(position) or position.clock.side or GERMAN
    return [load for load in WEAPONS if _bar_to_load(position, side, load) is None]


@chapter.command(
    "sortie",
    {"load": Choice(*WEAPONS, "end", suggest=_loads_on_offer)},
    letter="s",
    cite="26.2",
    label="Sortie",
    steps=(FIRST_MOVEMENT,),
    offered=_could_begin_or_end,
)
def sortie(table: Table, load: str) -> None:
    """Spends a sortie and begins its first pass, with machine guns and one other load; or ends it."""
    if load == "end":
        _end(table, flight_overhead(table), "it is called off")
        return
    holder = _air_holder(table)
    side = holder or table.clock.side or GERMAN
    if not table.get(AIRCRAFT):
        table.breach("Aircraft are switched off in this game", "26.1")
    elif holder is None:
        table.breach("Neither side holds air superiority", "26.1")
    if bar := _bar_to_load(table, side, load):
        table.breach(*bar)
    _check_timing(table, side)
    if holder and table.get(SORTIES, side) == 0:
        table.breach(f"The {table.label(side)} side has no sortie left", "26.1")

    left = max(0, table.get(SORTIES, side) - 1)
    table.set(SORTIES, side, left)
    armed = "machine guns only" if load == "mg" else f"{load} and machine guns"
    in_hand = f"{number_of(left, 'more sortie')} in hand" if left else "it is the last"
    table.announce(f"{table.label(side)} sortie (26.2), {armed}; {in_hand}.")
    _begin_pass(table, Flight(side=side, load=load, passes=0, hits=0, spent=False))
    if table.clock.side != side:
        table.warn(
            f"this is not the {table.label(side)} Player Turn, so pass 2 begins when that does. To wait for it, undo."
        )


def _bar_to_load(position: Position, side: str, load: str) -> tuple[str, str] | None:
    """Why the side cannot carry it, and the rule that says so."""
    year = position.get(YEAR)
    if load == "cannon" and side == GERMAN and year < 1942:
        return "Cannon are not carried before 1942", "26.32"
    if load == "cannon" and side == SOVIET and not (position.get(SOVIET_CANNON) and year == 1945):
        return "Soviet aircraft carry cannon only in 1945, with soviet_cannon on", "26.32"
    if load == "rockets" and (side != SOVIET or year < 1943):
        return "Rockets are Soviet only, from 1943", "26.34"
    return None


def _check_timing(table: Table, side: str) -> None:
    """26.2: one sortie at a time, and one pass a turn."""
    now = table.clock.tick
    own_turn = now if table.clock.side == side else now - 1
    if table.get(FLIGHT):
        table.breach("One sortie is over the map already", "26.2")
    elif table.get(LAST_PASS, side) in (now, own_turn):
        table.breach("The next sortie waits for the side's next Player Turn", "26.2, as we read it")


def _begin_pass(table: Table, flight: Flight) -> None:
    flight["passes"] += 1
    if table.get(AA_HITS) == "pass":
        flight["hits"] = 0
    table.set(FLIGHT, None, flight)
    table.set(LAST_PASS, flight["side"], table.clock.tick)
    if flight["passes"] == 1:
        table.announce(f"Pass 1 of {MOST_PASSES}.")
    else:
        table.announce(f"The {table.label(flight['side'])} aircraft makes pass {flight['passes']} of {MOST_PASSES}.")


def _end(table: Table, flight: Flight, reason: str) -> None:
    table.set(FLIGHT, None, None)
    table.announce(f"The {table.label(flight['side'])} sortie ends: {reason}.")


@chapter.at_step(FIRST_MOVEMENT)
def next_pass(table: Table) -> None:
    flight = table.get(FLIGHT)
    if flight and flight["side"] == table.clock.side:
        _begin_pass(table, flight.copy())


@chapter.at_period_end
def fly_home(table: Table) -> None:
    flight = table.get(FLIGHT)
    if flight is None:
        return
    if is_driven_off(flight):
        _end(table, flight, "it has taken two hits (26.4)")
    elif flight["passes"] >= MOST_PASSES:
        _end(table, flight, "three passes are flown (26.2)")
