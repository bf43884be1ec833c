"""Artillery and defensive fire: an attack die less a defence die."""

from refaid.api import (
    ACTIVE,
    Adjustment,
    Chapter,
    Group,
    GroupName,
    Holder,
    Number,
    Position,
    Refusal,
    Table,
    Unit,
    Units,
)
from refaid_stalingrad.basics import FIRE_MODIFIER, REPAIR
from refaid_stalingrad.batteries import tally_batteries
from refaid_stalingrad.brigades import combat_points, is_brigade_in_the_field
from refaid_stalingrad.casualties import FATES, less_for_hits, take_casualties
from refaid_stalingrad.contact import Fight, fights, warn_if_out_of_contact

chapter = Chapter()

ARTILLERY_MODIFIER = -1
FIRE_OUTCOMES = ("no-effect", "damaged", "destroyed")
TWO_STANDS = ": one stand, and another to repair"  # follows the verdict DESTROYED

HAS_FIRED = chapter.fact("has_fired", "group", False, passing=True)  # in this period


def artillery_result(difference: int) -> str:
    return "damaged" if difference > 2 else "no-effect"


def margin_in_words(difference: int) -> str:
    if difference == 0:
        return "level"
    return f"over by {difference}" if difference > 0 else f"short by {-difference}"


def can_be_shelled(position: Position, holder: Holder) -> bool:
    return isinstance(holder, Unit) and holder.status == ACTIVE and position.plays(position.enemy(holder.side))


@chapter.command(
    "artillery",
    {"targets": Units(repeat=True, dice_each=2, label="Stands fired at")},
    cite="Artillery",
    outcomes=("no-effect", "damaged"),
    label="Artillery",
    label_for_target="Shell this",
    steps=["artillery"],
    offered=can_be_shelled,
)
def artillery(table: Table, targets: list[Unit]) -> None:
    """One battery fires at each stand named, so artillery s1 inf x4 s2 tank x2 is six batteries.
    artillery s1 is one battery, and artillery s1 x3 is three, at the brigade's stands in turn."""
    if len(targets) == 1:
        heading = "Artillery at "
        modifier = (ARTILLERY_MODIFIER, "for artillery")
    else:
        # Said once, so that each shot's sentence is short.
        table.announce(f"Artillery, {len(targets)} batteries, each at {ARTILLERY_MODIFIER}:")
        heading = ""
        modifier = (ARTILLERY_MODIFIER, "")

    def shoot(target: Unit) -> None:
        ruling = table.ruling(heading, [target])
        attack = table.roll("d10", "attack", modifier, side=table.enemy(target.side), good="high")
        defence = table.roll("d10", "defence", side=target.side, good="high")
        difference = attack.total - defence.total
        outcome = table.decide(artillery_result(difference))
        ruling.announce(outcome, f"{attack} against {defence}, {margin_in_words(difference)}")
        if outcome == "damaged":
            table.set_status(target, REPAIR)

    outcomes = table.each(targets, shoot, final=True)
    table.report(hits=outcomes.count("damaged"))
    for side in table.sides:
        tally_batteries(table, side, len([target for target in targets if target.side != side]))


def fire_table(difference: int) -> str:
    if difference >= 6:
        return "destroyed"
    if difference > 2:
        return "damaged"
    return "no-effect"


def fire_modifiers(table: Table, firer: Group, given: int | None) -> list[Adjustment]:
    """House: the article does not say what defensive fire adds."""
    if given is not None:
        return [(given, "by the referee")]
    if table.get(FIRE_MODIFIER) == "cp":
        return [(table.get(combat_points, firer), "CP [house]"), less_for_hits(table, [firer])]
    return []


def check_foes(table: Table, brigades: list[Group], cite: str) -> None:
    for brigade in brigades:
        if not table.units(brigade):
            raise Refusal(f"{brigade} has no stand left in the field. Name another brigade.")
    if len({brigade.side for brigade in brigades}) == 1:
        table.breach(f"{' and '.join(brigade.name for brigade in brigades)} are on the same side", cite)


def shots_to_fire(position: Position) -> list[Fight]:
    """Each fight, with only those of the inactive side that have yet to fire."""
    found = []
    for fight in fights(position):
        if waiting := [firer for firer in fight.others if not position.get(HAS_FIRED, firer)]:
            found.append(fight._replace(others=waiting))
    return found


def likely_firers(position: Position) -> list[str]:
    return [brigade.name for fight in shots_to_fire(position) for brigade in fight.others]


def likely_targets(position: Position) -> list[str]:
    return [brigade.name for fight in shots_to_fire(position) for brigade in fight.active]


@chapter.command(
    "fire",
    {
        "firer": GroupName(suggest=likely_firers),
        "target": GroupName(suggest=likely_targets),
        "mod": Number(default=None, keyed=True, label="Modifier, in place of CP", suggest=range(6)),
    },
    letter="f",
    cite="Defensive fire",
    outcomes=FIRE_OUTCOMES,
    label="Fire",
    steps=["defensive-fire"],
    offered=is_brigade_in_the_field,
)
def fire(table: Table, firer: Group, target: Group, mod: int | None) -> None:
    """One brigade fires at another: the firer's die, then the target's."""
    check_foes(table, [firer, target], "Defensive fire")
    ruling = table.ruling("Defensive fire, ", firer, " at ", target)
    attack = table.roll("d10", "attack", *fire_modifiers(table, firer, mod), side=firer.side, good="high")
    defence = table.roll("d10", "defence", side=target.side, good="high")
    difference = attack.total - defence.total
    outcome = table.decide(fire_table(difference), final=True)
    table.report(difference=difference)
    remark = TWO_STANDS if outcome == "destroyed" and len(table.units(target)) > 1 else ""
    ruling.announce(outcome, f"{attack} against {defence}, {margin_in_words(difference)}", remark=remark)
    warn_if_out_of_contact(table, [firer], [target])
    if table.get(HAS_FIRED, firer):
        table.warn(firer, " has fired once already in this period.")
    table.set(HAS_FIRED, firer, True)
    take_casualties(table, [target], FATES[outcome])


@chapter.at_period_end
def cease_fire(table: Table) -> None:
    for brigade in table.groups():
        table.unset(HAS_FIRED, brigade)
