"""Artillery, defensive fire and close assault: an attack die less a defence die."""

from refaid.api import Group, GroupName, Number, Owed, Position, Refusal, Table, Unit, Units, Word
from refaid_stalingrad.aircraft import commit_aircraft
from refaid_stalingrad.brigades import combat_points
from refaid_stalingrad.ruleset import FIRE_MODIFIER, REPAIR, rules

OUTCOMES = ("no-effect", "damaged", "destroyed")
FATES = {"no-effect": [], "damaged": ["damaged"], "destroyed": ["destroyed", "damaged"]}


def _fire_table(difference: int) -> str:
    return "destroyed" if difference >= 6 else "damaged" if difference >= 3 else "no-effect"


def shout(outcome: str) -> str:
    return outcome.replace("-", " ").upper()


def _stands(position: Position, owed: Owed) -> list[Unit]:
    return position.units(owed.group)


@rules.question("casualty", _stands)
def casualty(table: Table, owed: Owed, unit: Unit) -> None:
    assert owed.group
    fate, *rest = owed.data["fates"]
    table.set_status(unit, "destroyed" if fate == "destroyed" else REPAIR)
    table.announce([unit], " destroyed." if fate == "destroyed" else " to the repair zone.")
    take_casualties(table, owed.group, rest)


def take_casualties(table: Table, group: Group, fates: list[str]) -> None:
    if fates:
        table.ask(casualty, f"Which stand of {group} is {fates[0]}?", group, fates=fates)


@rules.command("artillery", {"targets": Units(repeat=True)}, cite="Artillery", outcomes=OUTCOMES[:2])
def artillery(table: Table, targets: list[Unit]) -> None:
    """One battery fires at each stand named, so artillery s1 inf x4 s2 tank x2 is six batteries."""

    def shot(unit: Unit) -> None:
        attack = table.roll(
            "d10",
            "attack",
            (-1, "for artillery" * (len(targets) == 1)),
            side=table.enemy(unit.side),
            good="high",
        )
        defence = table.roll("d10", "defence", side=unit.side, good="high")
        difference = attack.total - defence.total
        outcome = table.decide("damaged" if difference > 2 else "no-effect")
        table.announce(
            "" if len(targets) > 1 else "Artillery at ",
            [unit],
            f": {attack} against {defence}, by {difference}: {shout(outcome)}.",
        )
        if outcome == "damaged":
            table.set_status(unit, REPAIR)

    if len(targets) > 1:
        table.announce(f"Artillery, {len(targets)} batteries, each at -1:")
    table.report(hits=table.each(targets, shot).count("damaged"))


def _check_foes(table: Table, first: Group, second: Group, rule: str) -> None:
    for group in (first, second):
        if not table.units(group):
            raise Refusal(f"{group} has no stand left in the field. Name another brigade.")
    if first.side == second.side:
        table.breach(f"{first} and {second} are on the same side", rule)


@rules.command(
    "fire",
    {"firer": GroupName(), "target": GroupName(), "mod": Number(default=None, keyed=True)},
    letter="f",
    cite="Defensive fire",
    outcomes=OUTCOMES,
)
def fire(table: Table, firer: Group, target: Group, mod: int | None) -> None:
    """One brigade fires at another: the firer's die, then the target's."""
    _check_foes(table, firer, target, "Defensive fire")
    by_points = mod is None and table.get(FIRE_MODIFIER) == "cp"
    modifier = (table.get(combat_points, firer), "CP [house]") if by_points else (mod or 0, "by the referee")
    attack = table.roll("d10", "attack", modifier, side=firer.side, good="high")
    defence = table.roll("d10", "defence", side=target.side, good="high")
    difference = attack.total - defence.total
    outcome = table.decide(_fire_table(difference))
    table.report(difference=difference)
    table.announce(
        "Defensive fire, ",
        firer,
        " at ",
        target,
        f": {attack} against {defence}, by {difference}: {shout(outcome)}.",
    )
    take_casualties(table, target, FATES[outcome])


@rules.command(
    "assault",
    {
        "attacker": GroupName(),
        "defender": GroupName(),
        "air": Word(r"[0-9]{1,2}/[0-9]{1,2}", "2/1", default="0/0", keyed=True),
    },
    cite="Close assault",
    outcomes=OUTCOMES,
    provenance="house",
)
def assault(table: Table, attacker: Group, defender: Group, air: str) -> None:
    """Each brigade throws a die and adds its CP, and air=A/B for its aircraft. The loser takes the fire table."""
    _check_foes(table, attacker, defender, "Close assault")
    rolls = []
    for role, group, planes in zip(("attack", "defence"), (attacker, defender), map(int, air.split("/")), strict=True):
        commit_aircraft(table, group.side, planes)
        points = (table.get(combat_points, group), "CP"), (planes, "for aircraft")
        rolls.append(table.roll("d10", role, *points, side=group.side, good="high"))
    margin = rolls[0].total - rolls[1].total
    loser = defender if margin >= 0 else attacker
    outcome = table.decide(_fire_table(abs(margin)))
    table.report(margin=margin)
    working: list[str | Group] = [
        "Close assault, ",
        attacker,
        f" with {rolls[0]} against ",
        defender,
        f" with {rolls[1]}: ",
    ]
    verdict: list[str | Group] = (
        ["a stand-off, NO EFFECT."]
        if outcome == "no-effect"
        else [loser, f" loses by {abs(margin)}: {shout(outcome)}."]
    )
    table.announce(*working, *verdict)
    take_casualties(table, loser, FATES[outcome])
