"""What the dashboard shows of morale, the score and the air."""

from refaid.api import DESTROYED, Alert, Chance, Chapter, Label, Panel, Pips, Position, Row, Standing
from refaid_stalins_tanks.anti_aircraft import HITS_TO_DESTROY, gunners
from refaid_stalins_tanks.contingents import (
    Contingent,
    contingents_of,
    has_reached_point,
    hesitating,
    morale_number,
    point_of,
)
from refaid_stalins_tanks.morale import SHAKEN, check_modifiers, check_morale, is_shaken, shaken_on_the_map
from refaid_stalins_tanks.objectives import HELD
from refaid_stalins_tanks.scenario_tables import VICTORY
from refaid_stalins_tanks.sequence import DEFENSIVE_FIRE
from refaid_stalins_tanks.settings import MORALE
from refaid_stalins_tanks.sorties import FLIGHT, MOST_PASSES, Flight, is_driven_off, to_hit_modifier
from refaid_stalins_tanks.superiority import SORTIES
from refaid_stalins_tanks.victory import at_start_units, victory_points
from refaid_stalins_tanks.wording import number_of

chapter = Chapter()

SHAKEN_EFFECTS = "Tests to fire; hit one column worse"


@chapter.standing
def standing(position: Position, side: str) -> Standing:
    subtitle = _subtitle(position, side)
    contingents = []
    if position.get(MORALE) and position.knows(side):
        contingents = contingents_of(position, side)
    mark = point_of(position, contingents[0]) if len(contingents) == 1 else None
    if position.get(SHAKEN, side):
        return Standing(subtitle, mark, Alert("SHAKEN"), [SHAKEN_EFFECTS])
    # Being Shaken is public, even under fog.
    shaken = " and ".join(each.quality.upper() for each in shaken_on_the_map(position, side))
    if not contingents:
        return Standing(subtitle, None, Alert(f"{shaken} SHAKEN"), [SHAKEN_EFFECTS]) if shaken else Standing(subtitle)
    state = Alert("HESITATING") if position.get(hesitating, side) else "Steady"
    if shaken:
        state = Alert(f"{shaken} SHAKEN")
    rows = [_outlook(position, each, one_of_several=len(contingents) > 1) for each in contingents if each.units]
    if len(contingents) == 1 and not has_reached_point(position, contingents[0]):
        # The dashboard's gauge already says how many losses there are to go.
        return Standing(subtitle, mark, state, rows, dashboard_rows=[])
    return Standing(subtitle, mark, state, rows)


def _subtitle(position: Position, side: str) -> str:
    parts = [" and ".join(each.quality.title() for each in contingents_of(position, side))]
    victory = position.section(VICTORY)
    if victory and victory.scored:
        parts.append(f"{position.get(victory_points, side):g} VP")
    if victory and victory.wipe_out == side and position.knows(side):
        garrison = at_start_units(position, side)
        # Until help arrives, the side's own gauge says as much.
        if 0 < len(garrison) < position.total(side):
            left = [unit for unit in garrison if unit.status != DESTROYED]
            parts.append(f"{len(left)} at-start left")
    for objective, holder in position.get(HELD).items():
        if holder == side:
            parts.append(f"holds {objective}")
    return " · ".join(parts)


def _outlook(position: Position, contingent: Contingent, one_of_several: bool) -> Row:
    lost = len(contingent.losses)
    lead = f"{contingent.quality.title()} {lost}/{len(contingent.units)}: " if one_of_several else ""
    if is_shaken(position, contingent.side, contingent.quality):
        return [lead, Alert("SHAKEN"), ", tests to fire"]
    if has_reached_point(position, contingent):
        return _next_check(position, contingent, lead)
    more = max(1, point_of(position, contingent) - lost)
    losses_start = "loss starts" if more == 1 else "losses start"
    checks = "checks" if one_of_several else "morale checks"
    return f"{lead}{more} more {losses_start} {checks}"


def _next_check(position: Position, contingent: Contingent, lead: str) -> Row:
    side = contingent.side
    owed = [each for each in position.due if each.rule == check_morale.name and each.side == side]
    if owed:
        tick = owed[0].clock.tick
        lead = lead or "Check at "
    else:
        player_turns_to_wait = 2 if position.clock.side == side else 1
        tick = position.clock.tick + player_turns_to_wait
        lead = lead or "Next at "
    modifier = sum(amount for amount, _ in check_modifiers(position, contingent, tick))
    shaken_on = morale_number(position, contingent) + 1 - modifier
    return [f"{lead}{modifier:+}: Shaken on {shaken_on}+", Chance("2d6", shaken_on)]


@chapter.panel
def air(position: Position) -> Panel | None:
    flight = position.get(FLIGHT)
    if flight is None:
        return _sorties_in_hand(position)
    rows = [_flight_row(position, flight)]
    its_turn = position.clock.side == flight["side"]
    if its_turn and position.clock.step == DEFENSIVE_FIRE:
        rows.append(_gunners_row(position, flight))
    return Panel("Air", rows)


def _sorties_in_hand(position: Position) -> Panel | None:
    row: list[str | Label] = []
    for side in position.sides:
        if count := position.get(SORTIES, side):
            if row:
                row.append(" · ")
            row += [Label(position.label(side), side), f": {number_of(count, 'sortie')} in hand"]
    return Panel("Air", [row]) if row else None


def _flight_row(position: Position, flight: Flight) -> Row:
    side = flight["side"]
    left = position.get(SORTIES, side)
    return [
        Label(position.label(side), side),
        f" sortie, {left} left" if left else " last sortie",
        f" · {_load(flight)} · ",
        Alert("LEAVING") if is_driven_off(flight) else f"pass {flight['passes']}/{MOST_PASSES}",
        " · ",
        Pips("AA hits", flight["hits"], HITS_TO_DESTROY),
        f" · attack +{to_hit_modifier(flight)}",
    ]


def _gunners_row(position: Position, flight: Flight) -> Row:
    row: list[str | Label] = []
    for gun in gunners(position, flight):
        row += [", " if row else "May shoot: ", Label(gun.name, gun)]
    return row or ["No unit on the map may shoot at it"]


def _load(flight: Flight) -> str:
    if flight["load"] == "mg":
        return "MG only"
    if flight["spent"]:
        return f"{flight['load']} gone"
    return flight["load"]
