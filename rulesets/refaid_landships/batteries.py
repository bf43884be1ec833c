"""The optional artillery rules: indirect fire needs a battery, and a battery fires one mission."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from refaid.api import Chapter, Fact, Holder, Label, Panel, Position, Refusal, Table, Unit, Units, Word
from refaid_landships.basics import BATTERIES, READING, units_in

chapter = Chapter()

FEWEST_GUNS = 3

BATTERY: Fact[str | None] = chapter.fact("battery", "unit", None, Word(), "The battery it belongs to", "all")
MISSIONS: Fact[dict[str, str]] = chapter.fact("missions", "side", {}, seen="side")  # each battery's orders


def check_battery(table: Table, guns: list[Unit]) -> None:
    if len(guns) < FEWEST_GUNS:
        table.breach(f"A battery needs at least {FEWEST_GUNS} Art, not {len(guns)}", "Batteries")
    stacks = {(gun.side, gun.group) for gun in guns}
    if len(stacks) > 1:
        table.breach("A battery's guns must all be in one stack", "Batteries")
    if table.clock.turn > 1:
        table.breach("Batteries must be declared before play", "Batteries")


def can_join_a_battery(position: Position, holder: Holder) -> bool:
    if not position.get(BATTERIES) or position.clock.turn > 1:
        return False
    return any(position.get(BATTERY, gun) is None for gun in units_in(position, holder, "art"))


def free_battery_names(position: Position) -> list[str]:
    taken = {position.get(BATTERY, gun) for gun in position.units(tag="art")}
    return [letter for letter in ascii_uppercase if letter not in taken][:3]


@chapter.command(
    "battery",
    {
        "name": Word(example="A", suggest=free_battery_names),
        "guns": Units(prefer=lambda unit, _: BATTERY.name not in unit.facts),
    },
    cite="Batteries",
    label="Form battery",
    offered=can_join_a_battery,
)
def declare_battery(table: Table, name: str, guns: list[Unit]) -> None:
    """Declares three or more Art in one stack a battery, before play."""
    guns = [unit for unit in guns if unit.type == "art"]
    if not guns:
        raise Refusal("None of those is Art. Name the guns, or their stack.")
    others = [unit for unit in table.units(guns[0].side) if unit not in guns]
    if any(table.get(BATTERY, unit) == name for unit in others):
        raise Refusal(f"There is a battery {name} already. Use another name.")
    check_battery(table, guns)
    for gun in guns:
        table.set(BATTERY, gun, name)
    table.announce(guns, f" declared battery {name}.")


def join_mission(table: Table, gun: Unit, orders: str) -> None:
    """The first of a battery's guns to fire sets the orders for the rest. An AT gun needs no battery."""
    battery = table.get(BATTERY, gun)
    if battery is None:
        if gun.type == "art":
            table.breach(f"{gun} is not in a battery, so it cannot fire indirectly", "Batteries")
        return
    missions = table.get(MISSIONS, gun.side)
    if battery in missions and missions[battery] != orders:
        table.breach(f"Battery {battery} is already firing at {missions[battery]}", "Batteries")
    table.set(MISSIONS, gun.side, missions | {battery: orders})


def has_indirect_fire(position: Position, holder: Holder) -> bool:
    guns = units_in(position, holder, "art")
    if position.get(BATTERIES):
        guns = [gun for gun in guns if position.get(BATTERY, gun)]
    return bool(guns or units_in(position, holder, "at"))


def enemy_stacks(position: Position) -> list[str]:
    """For buttons, since a stack stands for its hex. Players hear the target, so a hidden stack is left out."""
    enemy = position.enemy(position.clock.side) if position.clock.side else None
    in_sight = [unit.group for unit in position.units(enemy) if unit.group and not unit.hidden]
    return list(dict.fromkeys(in_sight))


class GunsOrBattery(Units):
    def units_called(self, word: str, position: Position) -> Sequence[Unit]:
        """If both sides have a battery of that name, it is the one whose Player Turn it is."""
        guns = [gun for gun in position.units(tag="art") if (position.get(BATTERY, gun) or "").lower() == word.lower()]
        sides = {gun.side for gun in guns}
        return guns if len(sides) < 2 else [gun for gun in guns if gun.side == position.clock.side]


@chapter.command(
    "mission",
    {
        "guns": GunsOrBattery(suggest_tags=["art", "at"]),
        "target": Word(example="1412", label="Target hex", suggest=enemy_stacks),
        "ammo": Word(default="", keyed=True, label="Ammunition"),
        "barrage": Word(default="", keyed=True, label="Barrage type"),
    },
    cite="Batteries",
    label="Fire mission",
    steps=["artillery"],
    offered=has_indirect_fire,
)
def mission(table: Table, guns: list[Unit], target: str, ammo: str, barrage: str) -> None:
    """Checks and logs indirect fire. A battery's guns that fire share one hex, ammunition and barrage type.
    Name the battery, its stack or some of its guns: mission A 1210."""
    guns = [unit for unit in guns if table.is_a(unit, "art", "at")]
    if not guns:
        raise Refusal("None of those is a gun. Name Art or AT units, or their stack.")
    given = [words for words in (f"hex {target}", ammo, barrage) if words]
    orders = ", ".join(given).lower()
    if table.get(BATTERIES):
        for gun in guns:
            join_mission(table, gun, orders)
    table.announce("Indirect fire by ", guns, f": {orders}.")
    for (side, name), count in guns_by_battery(table).items():
        is_firing = any(gun.side == side and table.get(BATTERY, gun) == name for gun in guns)
        if is_firing and count < FEWEST_GUNS and table.get(BATTERIES):
            table.confide(
                side, f"Battery {name} is down to {count}, and keeps its fire. {READING}", provenance="reading"
            )


def guns_by_battery(position: Position) -> Counter[tuple[str, str]]:
    """By side and name."""
    counts: Counter[tuple[str, str]] = Counter()
    for gun in position.units(tag="art"):
        if name := position.get(BATTERY, gun):
            counts[gun.side, name] += 1
    return counts


@chapter.at_period_end
def end_missions(table: Table) -> None:
    for side in table.sides:
        table.unset(MISSIONS, side)


@chapter.panel
def missions_panel(position: Position) -> Panel | None:
    row: list[str | Label] = []
    for side in position.sides:
        for name, orders in position.get(MISSIONS, side).items():
            if row:
                row.append(" · ")
            row += [Label(f"{position.label(side)} {name}", side), f" on {orders}"]
    return Panel("Batteries", [row]) if row else None


@chapter.page
def batteries_page(position: Position) -> Panel | None:
    batteries = []
    for (side, name), count in guns_by_battery(position).items():
        text = f"{position.label(side)} {name}: {count} guns"
        if orders := position.get(MISSIONS, side).get(name):
            text += f" on {orders}"
        batteries.append(text)
    return Panel("Batteries", [" · ".join(batteries)]) if batteries else None
