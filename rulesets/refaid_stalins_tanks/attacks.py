"""What each of an aircraft's weapons does (26.31 to 26.34)."""

from typing import NamedTuple

from refaid.api import MARKERS, Chapter, Choice, Holder, Position, Table, Unit, Units
from refaid_stalins_tanks.counters import ARMOR, ARMOR_CLASSES, OPEN
from refaid_stalins_tanks.morale import unit_is_shaken
from refaid_stalins_tanks.on_map import is_on_the_map, require_on_the_map
from refaid_stalins_tanks.sequence import MOBILE_FIRE
from refaid_stalins_tanks.settings import BOMB_DICE
from refaid_stalins_tanks.sorties import FLIGHT, WEAPONS, Flight, flight_overhead, scatter_modifier, to_hit_modifier
from refaid_stalins_tanks.wording import READING

chapter = Chapter()


class Effects(NamedTuple):
    rule: str
    unarmored: str
    armor: str


EFFECTS = {
    "mg": Effects("26.31", unarmored="AP 6", armor="AT 4 if open-topped"),
    "cannon": Effects("26.32", unarmored="AP 6", armor="AT 10, armor two classes worse, three if open-topped"),
    "bombs": Effects(
        "26.33",
        unarmored="a light barrage (+1 to survive if entrenched)",
        armor="disrupted, and destroyed on 4 or less: type blast and the armor hit",
    ),
    "rockets": Effects(
        "26.34",
        unarmored="a light barrage with no scatter (+1 to survive if entrenched)",
        armor="AT 25, armor two classes worse, three if open-topped",
    ),
}
ONCE_A_SORTIE = ("bombs", "rockets")


def _effect_on(position: Position, weapon: str, target: Unit) -> str:
    # A truck has an Armor Class for direct fire, but is unarmored to a barrage.
    if weapon == "mg" and position.is_a(target, "vehicle"):
        return _strafing(position, target)
    if weapon == "cannon" and position.is_a(target, "vehicle"):
        return _attack_on_top_armor(position, target, at_factor=10)
    if weapon == "rockets" and position.is_a(target, "armor"):
        return _attack_on_top_armor(position, target, at_factor=25)
    return EFFECTS[weapon].unarmored


def _strafing(position: Position, vehicle: Unit) -> str:
    """26.31: AT 4, against open-topped vehicles only."""
    if not position.get(OPEN, vehicle):
        return "no effect on closed armor"
    armor = position.get(ARMOR, vehicle)
    return f"AT 4 against class {armor}" if armor else "AT 4 against its class"


def _attack_on_top_armor(position: Position, vehicle: Unit, at_factor: int) -> str:
    """26.32 and 26.34: the Armor Class is lowered by two levels, or three if open-topped."""
    levels = 3 if position.get(OPEN, vehicle) else 2
    armor = position.get(ARMOR, vehicle)
    if armor is None:
        return f"AT {at_factor} against its Armor Class lowered by {levels}"
    working = f"{armor} lowered by {levels}"
    if lowered(armor, levels) == lowered(armor, levels - 1):
        working += f", stopping at the last class {READING}"
    return f"AT {at_factor} against class {lowered(armor, levels)} ({working})"


def lowered(armor: str, levels: int) -> str:
    """We stop at the last class."""
    last = len(ARMOR_CLASSES) - 1
    return ARMOR_CLASSES[min(ARMOR_CLASSES.index(armor) + levels, last)]


def _could_be_attacked(position: Position, holder: Holder) -> bool:
    flight = position.get(FLIGHT)
    if flight is None or flight["side"] != position.clock.side or not position.plays(flight["side"]):
        return False
    if isinstance(holder, Unit):
        return holder.side != flight["side"] and not position.is_a(holder, "marker") and is_on_the_map(position, holder)
    return True


def _weapons_aboard(position: Position) -> list[str]:
    flight = position.get(FLIGHT)
    if flight is None:
        return []
    if flight["load"] == "mg" or flight["spent"]:
        return ["mg"]
    return [flight["load"], "mg"]


@chapter.command(
    "attack",
    {"weapon": Choice(*WEAPONS, suggest=_weapons_aboard), "targets": Units(default=[])},
    cite="26.2",
    outcomes=("disrupted", "destroyed"),
    label="Air attack",
    label_for_target="Air attack on this",
    steps=(MOBILE_FIRE,),
    offered=_could_be_attacked,
)
def attack(table: Table, weapon: str, targets: list[Unit]) -> None:
    """The aircraft attacks: gives the weapon's modifier, and its factors against any targets named.
    For bombs, name those in the blast area after scatter."""
    flight = flight_overhead(table)
    effects = EFFECTS[weapon]
    _use_weapon(table, flight, weapon)
    require_on_the_map(table, targets, "26.2")
    if weapon != "bombs" and any(unit.hidden for unit in targets):
        table.breach("An aircraft cannot see a hidden unit", "26.2")

    table.report(modifier=to_hit_modifier(flight), scatter=scatter_modifier(flight))
    table.announce(f"Air attack, {weapon} ({effects.rule}): {_aim(flight, weapon)}.")
    if not targets:
        table.announce(f"Unarmored: {effects.unarmored}. Armor: {effects.armor}.")
    bombed_armor = []
    for unit in targets:
        if weapon == "bombs" and table.is_a(unit, "armor"):
            bombed_armor.append(unit)
        elif unit_is_shaken(table, unit):
            table.announce(unit, f": {_effect_on(table, weapon, unit)}; one column right, being Shaken (30.3).")
        else:
            table.announce(unit, f": {_effect_on(table, weapon, unit)}.")
    if bombed_armor:
        blast(table, bombed_armor)


def _use_weapon(table: Table, flight: Flight, weapon: str) -> None:
    rule = EFFECTS[weapon].rule
    if weapon not in ("mg", flight["load"]):
        table.breach(f"This sortie carries no {weapon}", rule)
    elif weapon in ONCE_A_SORTIE:
        if flight["spent"]:
            table.breach(f"This sortie has already used its {weapon}", rule)
        flight["spent"] = True
        table.set(FLIGHT, None, flight)


def _aim(flight: Flight, weapon: str) -> str:
    if weapon == "bombs":
        aim = "no roll to hit; scatter as artillery"
        if flight["hits"]:
            aim += f" at {scatter_modifier(flight)} for AA hits"
        return aim
    reasons = "+3 for moving"
    if flight["hits"]:
        reasons += f", +{flight['hits']} for AA hits"
    return f"roll to hit at +{to_hit_modifier(flight)} ({reasons})"


def _could_be_bombed(position: Position, unit: Holder) -> bool:
    """Bombs scatter, so either side's armor may be caught."""
    flight = position.get(FLIGHT)
    if flight is None or flight["load"] != "bombs" or flight["side"] != position.clock.side:
        return False
    return isinstance(unit, Unit) and position.is_a(unit, "armor") and is_on_the_map(position, unit)


@chapter.command(
    "blast",
    {"units": Units()},
    cite="26.33",
    outcomes=("disrupted", "destroyed"),
    provenance="reading",
    label="Bomb blast",
    steps=(MOBILE_FIRE,),
    offered=_could_be_bombed,
)
def blast(table: Table, units: list[Unit]) -> None:
    """Armor caught by bombs: always disrupted, and destroyed on 4 or less."""
    require_on_the_map(table, units, "26.33")
    for unit in units:
        if not table.is_a(unit, "armor"):
            table.breach(f"{unit} is unarmored, so bombs count as a light barrage against it", "26.33")
    table.each(units, lambda unit: _bomb(table, unit), final=True)


def _bomb(table: Table, unit: Unit) -> None:
    ruling = table.ruling(unit, " under the bombs (26.33)")
    roll = table.roll(table.get(BOMB_DICE), "blast", side=table.enemy(unit.side), good="low")
    outcome = table.decide("destroyed" if roll.total <= 4 else "disrupted")
    ruling.announce(outcome, roll, f", wrecked on 4 or less of {table.get(BOMB_DICE)} {READING}")
    if outcome == "destroyed":
        table.destroy(unit)
    else:
        table.set(MARKERS, unit, sorted({*table.get(MARKERS, unit), "disrupted"}))
