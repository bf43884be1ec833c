"""What every chapter speaks of: the counters, their stacks, and a setting for each variant."""

from refaid.api import ACTIVE, Chapter, Fact, Flag, Group, Holder, Number, Position, Unit, UnitType

chapter = Chapter()

# "troops" are the article's FT and CT: foot and cavalry. "soft" is whatever small arms can hurt.
TYPES = [
    UnitType("inf", "Inf", ["Infantry"], tags=["troops", "soft"]),
    UnitType("mg", "MG", ["Machine gun"], tags=["troops", "soft"]),
    UnitType("cav", "Cav", ["Cavalry"], tags=["troops", "soft"]),
    UnitType("tank", "Tank"),
    UnitType("art", "Art", ["Artillery"], tags=["soft"]),
    UnitType("at", "AT", ["AT gun"], tags=["soft"]),
    UnitType("fo", "FO", ["Observer"], tags=["soft"]),
]

MOVES = ("vehicle-move", "first-infantry-move", "second-infantry-move")
READING = "[our reading]"  # follows whatever rests on our reading of an unclear passage

PIN_ROLLS = chapter.setting("pin_rolls", True, Flag(), "A die for each pinned stack", label="Pin removal rolls")
HEROISM = chapter.setting("heroism", True, Flag(), "A 6 on that die leads to heroism", label="Heroism")
BATTERIES = chapter.setting("batteries", True, Flag(), "Indirect fire needs a battery", label="Batteries")
HIDDEN_OBSERVERS = chapter.setting(
    "hidden_observers", True, Flag(), "Observers may start hidden", label="Hidden observers"
)
FEWER_BREAKDOWNS = chapter.setting(
    "fewer_breakdowns", True, Flag(), "A second die can cancel a breakdown", label="Fewer breakdowns"
)
TANK_COVER = chapter.setting(
    "tank_cover", True, Flag(), "A tank shelters its stack, and blocks no sight", label="Tanks as cover"
)
HIGHEST_MORALE = chapter.setting(
    "highest_morale", 6, Number(1, 20), "House: where Hardening stops", label="Highest morale", rare=True
)

MORALE: Fact[int | None] = chapter.fact("morale", "unit", None, Number(0, 20), "The counter's morale", "all")
PINNED = chapter.fact("pinned", "unit", False, Flag(), "Pinned", "all", passing=True)
BROKEN_DOWN = chapter.fact("broken_down", "unit", False, Flag(), "A tank that has broken down", "all", passing=True)


def units_in(position: Position, stack: Holder, tag: str | None = None) -> list[Unit]:
    """The units still in a stack, perhaps of one kind. A unit by itself is a stack of one."""
    if isinstance(stack, Group):
        # A stack that is placed under this one is in another hex.
        return [unit for unit in position.units(stack, tag=tag) if unit.group == stack.name]
    if isinstance(stack, Unit) and stack.status == ACTIVE and (tag is None or position.is_a(stack, tag)):
        return [stack]
    return []


def has_units(position: Position, holder: Holder) -> bool:
    return bool(units_in(position, holder))


def stack_of(unit: Unit) -> Group | Unit:
    return Group(unit.side, unit.group) if unit.group else unit


def side_that_fires(position: Position) -> str | None:
    """Anti-tank fire and small-arms fire answer the other side's move."""
    mover = position.clock.side
    is_defensive = position.clock.step in ("anti-tank-fire", "small-arms-fire")
    return position.enemy(mover) if mover and is_defensive else mover
