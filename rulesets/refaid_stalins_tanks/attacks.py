"""What each of an aircraft's weapons does (26.31 to 26.34)."""

from refaid.api import MARKERS, Choice, Position, Table, Unit, Units
from refaid_stalins_tanks.aircraft import FLIGHT, WEAPONS, in_the_air, modifier
from refaid_stalins_tanks.command import quality_of
from refaid_stalins_tanks.morale import is_shaken
from refaid_stalins_tanks.ruleset import ARMOR, ARMOR_CLASSES, BOMB_DICE, OPEN, rules

SECTIONS = {"mg": "26.31", "cannon": "26.32", "bombs": "26.33", "rockets": "26.34"}
AGAINST_FOOT = {
    "mg": "AP 6",
    "cannon": "AP 6",
    "bombs": "a light barrage (+1 to survive if entrenched)",
    "rockets": "a light barrage with no scatter (+1 to survive if entrenched)",
}
AGAINST_ARMOR = {
    "mg": "AT 4 if open-topped",
    "cannon": "AT 10, armor two classes worse, three if open-topped",
    "bombs": "disrupted, and destroyed on 4 or less: type blast and the armor hit",
    "rockets": "AT 25, armor two classes worse, three if open-topped",
}


@rules.command(
    "attack",
    {"weapon": Choice(*WEAPONS), "targets": Units(default=[])},
    cite="26.2",
    outcomes=("disrupted", "destroyed"),
)
def attack(table: Table, weapon: str, targets: list[Unit]) -> None:
    """The aircraft attacks: gives the weapon's modifier, and its factors against any targets named.
    For bombs, name those in the blast area after scatter."""
    flight, section = in_the_air(table), SECTIONS[weapon]
    if weapon not in ("mg", flight["load"]):
        table.breach(f"This sortie carries no {weapon}", section)
    elif weapon in ("bombs", "rockets"):
        if flight["spent"]:
            table.breach(f"The {weapon} are gone: they serve once a sortie", section)
        flight["spent"] = True
        table.set(FLIGHT, None, flight)
    if weapon != "bombs" and any(unit.hidden for unit in targets):
        table.breach("An aircraft cannot see a hidden unit", "26.2")
    table.report(modifier=modifier(flight), scatter=-flight["hits"])
    for_hits = f", +{flight['hits']} for AA hits" * bool(flight["hits"])
    aim = f"roll to hit at +{modifier(flight)} (+3 for moving{for_hits})"
    if weapon == "bombs":
        aim = "no roll to hit; scatter as artillery" + f" at {-flight['hits']} for AA hits" * bool(flight["hits"])
    table.announce(f"Air attack, {weapon} ({section}): {aim}.")
    if not targets:
        table.announce(f"Unarmored: {AGAINST_FOOT[weapon]}. Armor: {AGAINST_ARMOR[weapon]}.")
    bombed = [unit for unit in targets if weapon == "bombs" and table.is_a(unit, "armor")]
    for unit in targets:
        if unit not in bombed:
            shift = "; one column right, being Shaken (30.3)" * is_shaken(table, unit.side, quality_of(table, unit))
            table.announce(unit, f": {_factors(table, weapon, unit)}{shift}.")
    if bombed:
        blast(table, bombed)


def _factors(position: Position, weapon: str, unit: Unit) -> str:
    # A truck has an Armor Class for direct fire, but is unarmored to a barrage.
    if not position.is_a(unit, "vehicle" if weapon in ("mg", "cannon") else "armor"):
        return AGAINST_FOOT[weapon]
    armor, open_topped = position.get(ARMOR, unit), position.get(OPEN, unit)
    if weapon == "mg":
        return (
            f"AT 4 against {f'class {armor}' if armor else 'its class'}" if open_topped else "no effect on closed armor"
        )
    factor, steps = 10 if weapon == "cannon" else 25, 3 if open_topped else 2
    if armor is None:
        return f"AT {factor} against its Armor Class lowered by {steps}"
    lowered = ARMOR_CLASSES[min(ARMOR_CLASSES.index(armor) + steps, len(ARMOR_CLASSES) - 1)]
    return f"AT {factor} against class {lowered} ({armor} lowered by {steps})"


@rules.command("blast", {"units": Units()}, cite="26.33", outcomes=("disrupted", "destroyed"), provenance="reading")
def blast(table: Table, units: list[Unit]) -> None:
    """Armor caught by bombs: always disrupted, and destroyed on 4 or less."""
    for unit in units:
        if not table.is_a(unit, "armor"):
            table.breach(f"{unit} is unarmored, so bombs treat it as a light barrage does", "26.33")

    def bomb(unit: Unit) -> None:
        roll = table.roll(table.get(BOMB_DICE), "blast", side=table.enemy(unit.side), good="low")
        outcome = table.decide("destroyed" if roll.total <= 4 else "disrupted")
        table.announce(unit, " under the bombs (26.33): ", roll, f", wrecked on 4 or less: {outcome.upper()}.")
        if outcome == "destroyed":
            table.destroy(unit)
        else:
            table.set(MARKERS, unit, sorted({*table.get(MARKERS, unit), "disrupted"}))

    table.each(units, bomb)
