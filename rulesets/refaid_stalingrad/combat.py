"""Artillery, defensive fire and close assault: an attack die less a defence die."""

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
    Roll,
    Table,
    Unit,
    Units,
    Word,
)
from refaid_stalingrad.aircraft import PAIR, air_support, commit_aircraft, pair_in
from refaid_stalingrad.basics import FIRE_MODIFIER, REPAIR
from refaid_stalingrad.brigades import combat_points, is_brigade_in_the_field
from refaid_stalingrad.casualties import FATES, take_casualties

chapter = Chapter()

ARTILLERY_MODIFIER = -1
FIRE_OUTCOMES = ("no-effect", "damaged", "destroyed")


def artillery_result(difference: int) -> str:
    return "damaged" if difference > 2 else "no-effect"


def margin_in_words(difference: int) -> str:
    if difference == 0:
        return "level"
    return f"by {difference}" if difference > 0 else f"short by {-difference}"


def is_in_the_field(position: Position, holder: Holder) -> bool:
    return isinstance(holder, Unit) and holder.status == ACTIVE


@chapter.command(
    "artillery",
    {"targets": Units(repeat=True, label="Stands fired at")},
    cite="Artillery",
    outcomes=("no-effect", "damaged"),
    label="Artillery",
    label_for_target="Shell this",
    steps=["artillery"],
    offered=is_in_the_field,
)
def artillery(table: Table, targets: list[Unit]) -> None:
    """One battery fires at each stand named, so artillery s1 inf x4 s2 tank x2 is six batteries."""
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


def fire_table(difference: int) -> str:
    if difference >= 6:
        return "destroyed"
    if difference > 2:
        return "damaged"
    return "no-effect"


def fire_modifier(position: Position, firer: Group, given: int | None) -> Adjustment:
    """House: the article does not say what defensive fire adds."""
    if given is not None:
        return given, "by the referee"
    if position.get(FIRE_MODIFIER) == "cp":
        return position.get(combat_points, firer), "CP [house]"
    return 0, ""


def check_foes(table: Table, first: Group, second: Group, cite: str) -> None:
    for brigade in (first, second):
        if not table.units(brigade):
            raise Refusal(f"{brigade} has no stand left in the field. Name another brigade.")
    if first.side == second.side:
        table.breach(f"{first} and {second} are on the same side", cite)


@chapter.command(
    "fire",
    {
        "firer": GroupName(),
        "target": GroupName(),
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
    check_foes(table, firer, target, "Defensive fire")
    ruling = table.ruling("Defensive fire, ", firer, " at ", target)
    attack = table.roll("d10", "attack", fire_modifier(table, firer, mod), side=firer.side, good="high")
    defence = table.roll("d10", "defence", side=target.side, good="high")
    difference = attack.total - defence.total
    outcome = table.decide(fire_table(difference), final=True)
    table.report(difference=difference)
    ruling.announce(outcome, f"{attack} against {defence}, {margin_in_words(difference)}")
    take_casualties(table, target, FATES[outcome])


def assault_die(table: Table, purpose: str, brigade: Group, planes: int) -> Roll:
    """A die, plus the brigade's Combat Points, plus 1 for each aircraft."""
    commit_aircraft(table, brigade.side, planes)
    points = table.get(combat_points, brigade)
    return table.roll("d10", purpose, (points, "CP"), (planes, "for aircraft"), side=brigade.side, good="high")


@chapter.command(
    "assault",
    {
        "attacker": GroupName(),
        "defender": GroupName(),
        "air": Word(PAIR, "2/1", default="0/0", keyed=True, label="Planes, attacker/defender", suggest=air_support),
    },
    letter="a",
    cite="Close assault",
    outcomes=FIRE_OUTCOMES,
    provenance="house",
    label="Assault",
    steps=["assault"],
    offered=is_brigade_in_the_field,
)
def assault(table: Table, attacker: Group, defender: Group, air: str) -> None:
    """Each brigade throws a die and adds its CP, and air=A/B for its aircraft. The loser takes the fire table."""
    check_foes(table, attacker, defender, "Close assault")
    attacking_planes, defending_planes = pair_in(air)
    ruling = table.ruling("Close assault, ", attacker, " on ", defender)
    attack = assault_die(table, "attack", attacker, attacking_planes)
    defence = assault_die(table, "defence", defender, defending_planes)
    margin = attack.total - defence.total
    loser = defender if margin >= 0 else attacker
    outcome = table.decide(fire_table(abs(margin)), final=True)
    table.report(margin=margin)
    if outcome == "no-effect":
        ruling.announce(outcome, f"{attack} against {defence}, a stand-off")
    else:
        # The table destroys one stand, and not the brigade.
        verdict = f"{loser.name} DAMAGED" if outcome == "damaged" else f"{loser.name} STAND DESTROYED"
        ruling.announce(verdict, f"{attack} against {defence}, ", loser, f" loses by {abs(margin)}", as_written=True)
    take_casualties(table, loser, FATES[outcome])
