"""The aircraft step. The article gives the numbers of planes, and the rest is house."""

from refaid.api import Fact, Flag, Number, Owed, Panel, Position, Table, Word
from refaid_stalingrad.night import count_in, whole_numbers
from refaid_stalingrad.ruleset import REPAIR, rules

ALOFT: Fact[int | None] = rules.fact("aloft", "side", None, Number(0), "Aircraft free to join an assault", "all")
FOUGHT = rules.fact("air_fought", "game", False, Flag(), "This period's air combat is over", "all")
PLANES = rules.chart(
    "aircraft",
    """
    d6,  planes
    1-2, 2
    3-4, 3
    5-6, 4
    """,
    provenance="house",
    check=lambda chart: whole_numbers(chart) + ["It needs one column of results."] * (len(chart.columns) != 1),
)


def _landed(position: Position, owed: Owed) -> str | None:
    if position.clock.tick != owed.clock.tick:
        return "the period has ended"
    return "the losses have been given" if owed.rule == "dogfight" and position.get(FOUGHT) else None


@rules.owed("aircraft", provenance="house", lapses=_landed)
def scramble(table: Table, owed: Owed) -> None:
    """Dices for 2, 3 or 4 aircraft, or as many as are left."""
    chart = table.chart(PLANES)
    assert chart and owed.side
    roll = table.roll(chart.dice, "aircraft", side=owed.side, good="high")
    left = len(table.units(owed.side, tag="aircraft"))
    flown = min(left, count_in(table.read(PLANES, roll.total)))
    flown = int(table.decide(f"{flown} planes", [f"{count} planes" for count in range(left + 1)]).split()[0])
    table.set(ALOFT, owed.side, flown)
    table.announce(f"{table.label(owed.side)} aircraft: ", roll, f": {flown} fly.")
    if all(table.get(ALOFT, side) for side in table.sides):
        table.owe(dogfight, "Air combat [house]")


@rules.at_step("aircraft")
def owe_aircraft(table: Table) -> None:
    for side in sorted(table.sides, key=lambda side: side != table.clock.side):
        if table.units(side, tag="aircraft"):
            table.owe(scramble, f"{table.label(side)} aircraft", side)


@rules.owed("dogfight", outcomes=("miss", "hit"), provenance="house", lapses=_landed)
def dogfight(table: Table, owed: Owed) -> None:
    """Each plane fires once, Germans first: an attack die, then a defence die. Above 2 sends an enemy to repair."""
    planes = {f"{table.label(side)} {n + 1}": side for side in table.sides for n in range(table.get(ALOFT, side) or 0)}
    table.announce("Air combat:")

    def shoot(plane: str) -> None:
        attack = table.roll("d10", "attack", side=planes[plane], good="high")
        defence = table.roll("d10", "defence", side=table.enemy(planes[plane]), good="high")
        outcome = table.decide("hit" if attack.total - defence.total > 2 else "miss")
        table.announce(f"{plane}: {attack} against {defence}, {'HIT' if outcome == 'hit' else 'miss'}.")

    scorers = [
        side for side, outcome in zip(planes.values(), table.each(planes, shoot), strict=True) if outcome == "hit"
    ]
    _lose_planes(table, [scorers.count(table.enemy(side)) for side in table.sides])


@rules.command("dogfight", {"losses": Word(r"[0-9]{1,2}/[0-9]{1,2}", "1/0")}, cite="Air combat", provenance="referee")
def give_air_losses(table: Table, losses: str) -> None:
    """Gives the German/Soviet planes sent to repair, in place of the house roll."""
    _lose_planes(table, [int(count) for count in losses.split("/")])


def _lose_planes(table: Table, losses: list[int]) -> None:
    table.set(FOUGHT, None, True)
    table.announce(f"Hits taken in the air: German {losses[0]}, Soviet {losses[1]}.")
    for side, hits in zip(table.sides, losses, strict=True):
        aloft = table.get(ALOFT, side)
        planes = sorted(table.units(side, tag="aircraft"), key=lambda unit: unit.hidden)
        damaged = planes[: hits if aloft is None else min(hits, aloft)]
        for unit in damaged:
            table.set_status(unit, REPAIR)
        if aloft is not None:
            table.set(ALOFT, side, aloft - len(damaged))
        table.announce(damaged, " to the repair zone.")


def commit_aircraft(table: Table, side: str, planes: int) -> None:
    """For a side with no aircraft on its roster, the referee's number is taken on trust."""
    aloft = table.get(ALOFT, side)
    free = len(table.units(side, tag="aircraft")) if aloft is None else aloft
    if planes > free and table.units(side, status=None, tag="aircraft"):
        table.breach(f"The {table.label(side)} side has {free} aircraft free, not {planes}", "Air combat")
    if aloft is not None:
        table.set(ALOFT, side, max(0, aloft - planes))


@rules.at_period_end
def land(table: Table) -> None:
    table.set(FOUGHT, None, False)
    for side in table.sides:
        table.set(ALOFT, side, None)


@rules.panel
def air(position: Position) -> Panel | None:
    aloft = [f"{position.label(side)} {count}" for side in position.sides if (count := position.get(ALOFT, side))]
    return Panel("Air", [f"{', '.join(aloft)} aloft · each joins one assault: air=A/B"]) if aloft else None
