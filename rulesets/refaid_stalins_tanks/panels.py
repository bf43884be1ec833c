"""What the dashboard shows of morale, the score and the air."""

from refaid.api import Alert, Chance, Panel, Pips, Position, Row, Standing
from refaid_stalins_tanks.aircraft import FLIGHT, PASSES, SORTIES, gunners, leaving, modifier
from refaid_stalins_tanks.morale import (
    SHAKEN,
    Formation,
    formations,
    has_reached,
    hesitating,
    is_shaken,
    modifiers,
    morale_number,
    point_of,
)
from refaid_stalins_tanks.ruleset import MORALE, QUALITY, rules
from refaid_stalins_tanks.victory import HELD, VICTORY, originals, victory_points


@rules.standing
def standing(position: Position, side: str) -> Standing:
    victory = position.section(VICTORY)
    subtitle = position.get(QUALITY, side).title()
    if victory and victory.scored:
        subtitle += f" · {position.get(victory_points, side):g} VP"
    garrison = originals(position, side) if victory and victory.wipe_out == side else []
    if position.knows(side) and 0 < len(garrison) < position.total(side):
        subtitle += f" · {sum(unit.status != 'destroyed' for unit in garrison)} at-start left"
    subtitle += "".join(f" · holds {name}" for name, holder in position.get(HELD).items() if holder == side)
    own = formations(position, side) if position.get(MORALE) and position.knows(side) else []
    mark = point_of(position, own[0]) if len(own) == 1 else None
    if position.get(SHAKEN, side):
        return Standing(subtitle, mark, Alert("SHAKEN"), ["Tests to fire; hit one column worse"])
    if not own:
        return Standing(subtitle)
    state = Alert("HESITATING") if position.get(hesitating, side) else "Steady"
    rows = [_outlook(position, each, len(own) > 1) for each in own if each.units]
    return Standing(subtitle, mark, state, rows)


def _outlook(position: Position, formation: Formation, mixed: bool) -> Row:
    lost = len(formation.losses)
    lead = f"{formation.quality.title()} {lost}/{len(formation.units)}: " * mixed
    if is_shaken(position, formation.side, formation.quality):
        return [lead, Alert("SHAKEN")]
    if not has_reached(position, formation):
        more = max(1, point_of(position, formation) - lost)
        return f"{lead}{more} more {'loss starts' if more == 1 else 'losses start'} {'morale ' * (not mixed)}checks"
    owed = [each.clock.tick for each in position.due if each.rule == "morale" and each.side == formation.side]
    tick = owed[0] if owed else position.clock.tick + (2 if position.clock.side == formation.side else 1)
    plus = sum(amount for amount, _ in modifiers(position, formation, tick))
    needs = morale_number(position, formation) + 1 - plus
    return [
        f"{lead or ('Check at ' if owed else 'Next at ')}{plus:+}: Shaken on {needs}+",
        Chance("2d6", needs),
    ]


@rules.panel
def air(position: Position) -> Panel | None:
    flight = position.get(FLIGHT)
    if flight is None:
        held = {position.label(side): count for side in position.sides if (count := position.get(SORTIES, side))}
        waiting = [f"{side}: {count} sortie{'s' * (count != 1)} in hand" for side, count in held.items()]
        return Panel("Air", [" · ".join(waiting)]) if waiting else None
    load = "guns only" if flight["load"] == "mg" else f"{flight['load']} {'gone' if flight['spent'] else 'aboard'}"
    left = position.get(SORTIES, flight["side"])
    row: list[str | Pips | Alert] = [
        f"{position.label(flight['side'])}, {left} more · {load} · pass {flight['passes']}/{PASSES} · ",
        Pips("AA hits", flight["hits"], 3),
        f" · attack +{modifier(flight)}",
    ]
    row += [" ", Alert("LEAVING")] if leaving(flight) else []
    able = ", ".join(dict.fromkeys(position.type(unit).label for unit in gunners(position, flight)))
    shooting = position.clock.step == "defensive-fire" and position.clock.side == flight["side"] and able
    return Panel(
        "Air",
        [row, f"May shoot: {able}. a HITS tallies them; flak TEST rolls for each."] if shooting else [row],
    )
