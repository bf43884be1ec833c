"""Hidden forward observers, and what reveals them."""

from refaid.api import (
    DESTROYED,
    HIDDEN,
    Chapter,
    Choice,
    Fact,
    Group,
    Holder,
    OneUnit,
    Position,
    Refusal,
    SideName,
    Table,
    Unit,
    Word,
)
from refaid_landships.arguments import new_and_old_stacks
from refaid_landships.basics import HIDDEN_OBSERVERS, MOVES, READING, units_in

chapter = Chapter()

REASONS = {
    "moved": "he moved within spotting range",
    "entered": "an enemy entered his hex",
    "air": "seen from the air",
}

HEX: Fact[str | None] = chapter.fact("hex", "unit", None, Word(), "An observer's hex", "side", passing=True)


def observers_may_hide(position: Position, holder: Holder) -> bool:
    return position.get(HIDDEN_OBSERVERS) and position.clock.turn == 1


@chapter.command(
    "observer",
    {"side": SideName(), "hex": Word(example="1412", suggest=new_and_old_stacks)},
    cite="Observers",
    label="Hide observer",
    offered=observers_may_hide,
)
def hide_observer(table: Table, side: str, hex: str) -> None:
    """Adds a hidden forward observer, as a stack named for his hex."""
    if not table.get(HIDDEN_OBSERVERS):
        table.breach("Hidden observers are switched off in this game", "Observers")
    added = table.add(side, "fo", group=hex, facts={HIDDEN: True, HEX: hex})
    table.confide(side, added, " hidden.")


def hidden_observers(position: Position, stack: Holder) -> list[Unit]:
    return [observer for observer in units_in(position, stack, "fo") if observer.hidden]


def is_hidden_observer(position: Position, holder: Holder) -> bool:
    return bool(hidden_observers(position, holder))


@chapter.command(
    "spot",
    {
        "observer": OneUnit(prefer=lambda unit, _: unit.hidden),
        "how": Choice(*REASONS, default="moved", label="How he was seen", suggest=("moved", "entered")),
    },
    cite="Observers",
    label="Spot",
    steps=MOVES,
    offered=is_hidden_observer,
)
def spot(table: Table, observer: Unit, how: str) -> None:
    """Reveals an observer who moved within enemy spotting range, or whose hex an enemy entered."""
    if not observer.hidden:
        raise Refusal(f"{observer} is not hidden. Name an observer who is.")
    if how == "air":
        table.breach("Aircraft never reveal an observer", "Observers")
    table.reveal(observer)
    table.announce([observer], f" revealed: {REASONS[how]}.")


def reveal_observers(table: Table, stack: Group | None) -> list[Unit]:
    """For fire that has any effect on their hex. Returns those who were hidden."""
    observers = hidden_observers(table, stack)
    for observer in observers:
        table.reveal(observer)
    return observers


def after_air_attack(table: Table, observers: list[Unit]) -> None:
    """For those who were hidden in the hex. Aircraft never reveal an observer, though they may kill him."""
    for observer in observers:
        if table.status(observer) == DESTROYED:
            table.reveal(observer)
            table.announce([observer], f" is found dead. {READING}", provenance="reading")
        else:
            table.confide(observer.side, [observer], " stays hidden, as aircraft never reveal an observer.")
