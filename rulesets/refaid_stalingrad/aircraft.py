"""The aircraft step. The article gives the numbers of planes, and the rest is house."""

from itertools import product

from refaid.api import Chapter, Fact, Flag, Holder, Number, Owed, Position, Table, Word
from refaid_stalingrad.basics import GERMAN, REPAIR, SOVIET
from refaid_stalingrad.charts import AIRCRAFT_CHART, count_in

chapter = Chapter()

# None until the side has diced for its aircraft in this period.
ALOFT: Fact[int | None] = chapter.fact("aloft", "side", None, Number(0), "Aircraft free to join an assault", "all")
AIR_FOUGHT = chapter.fact("air_fought", "game", False, Flag(), "This period's air combat is over", "all")
PLANES_FLOWN = chapter.fact(
    "planes_flown",
    "side",
    0,
    Number(0),
    "Aircraft in this period's assaults",
    "all",
    passing=True,
    label="Planes flown",
)

MOST_LOSSES_OFFERED = 4
PAIR = r"[0-9]{1,2}/[0-9]{1,2}"  # a number of planes for each side, such as 2/1


def pair_in(word: str) -> tuple[int, int]:
    first, second = word.split("/")
    return int(first), int(second)


def pairs_up_to(first: int, second: int) -> list[str]:
    """For buttons, the fewest planes first."""
    pairs = sorted(product(range(first + 1), range(second + 1)), key=lambda pair: (sum(pair), pair[1]))
    return [f"{one}/{other}" for one, other in pairs]


def most_in_a_period(position: Position) -> int:
    """Four, unless the chart has been replaced."""
    return max(map(count_in, position.require_chart(AIRCRAFT_CHART).results))


def planes_free(position: Position, side: str) -> int:
    """A side that has not diced may have as many as the chart allows, if it has them."""
    aloft = position.get(ALOFT, side)
    if aloft is not None:
        return aloft
    most = most_in_a_period(position)
    # For a side with none on its roster, the referee's number is taken on trust.
    if position.units(side, status=None, tag="aircraft"):
        most = min(most, len(position.units(side, tag="aircraft")))
    return max(0, most - position.get(PLANES_FLOWN, side))


def air_support(position: Position) -> list[str]:
    """The active side is taken to be the attacker."""
    attacker = position.clock.side or GERMAN
    pairs = pairs_up_to(planes_free(position, attacker), planes_free(position, position.enemy(attacker)))
    return [pair for pair in pairs if pair != "0/0"]


def air_losses(position: Position) -> list[str]:
    most = min(MOST_LOSSES_OFFERED, *(planes_free(position, side) for side in position.sides))
    return pairs_up_to(most, most)


@chapter.at_step("aircraft")
def owe_aircraft(table: Table) -> None:
    active_side = table.clock.side or GERMAN
    for side in (active_side, table.enemy(active_side)):
        if table.units(side, tag="aircraft"):
            table.owe(bring_in_aircraft, f"{table.label(side)} aircraft", side)


def period_ended(position: Position, owed: Owed) -> str | None:
    if position.clock.tick != owed.clock.tick:
        return "the period has ended"
    return None


@chapter.owed("aircraft", provenance="house", lapses=period_ended, of="side")
def bring_in_aircraft(table: Table, owed: Owed) -> None:
    """Dices for 2, 3 or 4 aircraft, or as many as are left."""
    side = table.side_of(owed)
    left = len(table.units(side, tag="aircraft"))
    ruling = table.ruling(f"{table.label(side)} aircraft")
    roll = table.roll(table.require_chart(AIRCRAFT_CHART).dice, "aircraft", side=side, good="high")
    diced_for = count_in(table.read(AIRCRAFT_CHART, roll.total))
    flights = {f"{planes} planes": planes for planes in range(left + 1)}
    outcome = table.decide(f"{min(diced_for, left)} planes", list(flights), final=True)
    # Any that joined an assault before the roll was made are among them.
    table.set(ALOFT, side, max(0, flights[outcome] - table.get(PLANES_FLOWN, side)))
    ruling.announce(f"{flights[outcome]} fly", roll)
    if table.get(ALOFT, GERMAN) and table.get(ALOFT, SOVIET):
        table.owe(dogfight, "Air combat [house]")


def air_combat_over(position: Position, owed: Owed) -> str | None:
    if reason := period_ended(position, owed):
        return reason
    if position.get(AIR_FOUGHT):
        return "the losses have been given"
    return None


def planes_aloft(position: Position) -> dict[str, str]:
    """A name for each plane, such as German 1, with its side."""
    planes = {}
    for side in position.sides:
        aloft = position.get(ALOFT, side) or 0
        for number in range(1, aloft + 1):
            planes[f"{position.label(side)} {number}"] = side
    return planes


@chapter.owed("dogfight", outcomes=("miss", "hit"), provenance="house", lapses=air_combat_over, of="game")
def dogfight(table: Table, owed: Owed) -> None:
    """Each plane fires once, Germans first: an attack die, then a defence die. Above 2 sends an enemy to repair."""
    side_of_plane = planes_aloft(table)
    table.announce("Air combat:")

    def shoot(plane: str) -> None:
        side = side_of_plane[plane]
        ruling = table.ruling(plane)
        attack = table.roll("d10", "attack", side=side, good="high")
        defence = table.roll("d10", "defence", side=table.enemy(side), good="high")
        outcome = table.decide("hit" if attack.total - defence.total > 2 else "miss")
        ruling.announce(outcome, f"{attack} against {defence}")

    outcomes = table.each(side_of_plane, shoot, final=True)
    hits_taken = {GERMAN: 0, SOVIET: 0}
    for side, outcome in zip(side_of_plane.values(), outcomes, strict=True):
        if outcome == "hit":
            hits_taken[table.enemy(side)] += 1
    end_air_combat(table, hits_taken[GERMAN], hits_taken[SOVIET])


def air_combat_is_to_come(position: Position, holder: Holder) -> bool:
    return not position.get(AIR_FOUGHT)


@chapter.command(
    "dogfight",
    {"losses": Word(PAIR, "1/0", label="Planes hit, German/Soviet", suggest=air_losses)},
    cite="Air combat",
    provenance="referee",
    label="Air losses",
    steps=["aircraft"],
    offered=air_combat_is_to_come,
)
def give_air_losses(table: Table, losses: str) -> None:
    """Gives the German/Soviet planes sent to repair, in place of the house roll."""
    german_losses, soviet_losses = pair_in(losses)
    end_air_combat(table, german_losses, soviet_losses)


def end_air_combat(table: Table, german_losses: int, soviet_losses: int) -> None:
    table.set(AIR_FOUGHT, None, True)
    table.announce(f"Hits taken in the air: German {german_losses}, Soviet {soviet_losses}.")
    damage_planes(table, GERMAN, german_losses)
    damage_planes(table, SOVIET, soviet_losses)


def damage_planes(table: Table, side: str, hits: int) -> None:
    aloft = table.get(ALOFT, side)
    if aloft is not None:
        hits = min(hits, aloft)
    # Hidden planes are hit last, so that the losses do not give them away.
    planes = sorted(table.units(side, tag="aircraft"), key=lambda plane: plane.hidden)
    damaged = planes[:hits]
    for plane in damaged:
        table.set_status(plane, REPAIR)
    if aloft is not None:
        table.set(ALOFT, side, aloft - len(damaged))
    table.announce(damaged, " to the repair zone.")


def commit_aircraft(table: Table, side: str, planes: int) -> None:
    """Uses up planes in an assault."""
    if not planes:
        return
    free = planes_free(table, side)
    if planes > free:
        table.breach(
            f"The {table.label(side)} side has {free} aircraft free in this period, not {planes}", "Air combat"
        )
    table.set(PLANES_FLOWN, side, table.get(PLANES_FLOWN, side) + planes)
    if table.get(ALOFT, side) is not None:
        table.set(ALOFT, side, max(0, free - planes))


def tell_of_planes_flown(table: Table, side: str) -> None:
    flown = table.get(PLANES_FLOWN, side)
    tally = f"{table.label(side)} planes flown: {flown} of {flown + planes_free(table, side)}."
    table.confide(None, tally, provenance="printed")


@chapter.at_period_end
def land(table: Table) -> None:
    table.set(AIR_FOUGHT, None, False)
    for side in table.sides:
        table.set(ALOFT, side, None)
        table.unset(PLANES_FLOWN, side)
