"""Making, splitting and merging stacks, and showing them."""

from collections import Counter

from refaid.api import (
    Chapter,
    Choice,
    Group,
    GroupName,
    Label,
    Panel,
    Position,
    Refusal,
    Row,
    SideName,
    Table,
    Unit,
    Units,
    Word,
)
from refaid_landships.arguments import MoraleValues, new_and_old_stacks, values_in
from refaid_landships.basics import BROKEN_DOWN, MORALE, MOVES, PINNED, TYPES, has_units, units_in

chapter = Chapter()


@chapter.command(
    "troops",
    {
        "side": SideName(),
        "stack": Word(example="h1", suggest=new_and_old_stacks),
        "type": Choice(*(kind.name for kind in TYPES)),
        "morale": MoraleValues(),
    },
    letter="t",
    label="Add troops",
)
def troops(table: Table, side: str, stack: str, type: str, morale: list[str]) -> None:
    """Adds a unit to a stack for each morale value: t central h1 inf 4 4 3."""
    added: list[Unit] = []
    for value in values_in(morale):
        added += table.add(side, type, group=stack, facts={MORALE: value})
    if not morale:
        added += table.add(side, type, group=stack)
    table.announce(added, " added.")


@chapter.command(
    "stack",
    {"name": Word(example="h2", label="Into stack", suggest=new_and_old_stacks), "units": Units()},
    label="Restack",
    steps=MOVES,
    offered=has_units,
)
def restack(table: Table, name: str, units: list[Unit]) -> None:
    """Moves units into a stack, new or old: stack h2 h1 mg splits the MG off from h1."""
    if len({unit.side for unit in units}) > 1:
        raise Refusal("A stack belongs to one side. Name units of one side.")
    for unit in units:
        table.regroup(unit, name)
    table.announce(units, f" now in stack {name}.")


@chapter.command(
    "merge",
    {"moving": GroupName(label="Stack that moves"), "into": GroupName(label="Into stack")},
    label="Merge",
    steps=MOVES,
    offered=has_units,
)
def merge(table: Table, moving: Group, into: Group) -> None:
    """Moves all of one stack into another."""
    units = units_in(table, moving)
    if moving == into or moving.side != into.side or not units:
        raise Refusal(f"{moving} cannot join {into}. Name two stacks of one side, the first with units in it.")
    restack(table, into.name, units)


def counter_in_words(position: Position, unit: Unit) -> str:
    """Such as: Inf (morale 4, pinned)."""
    notes = []
    morale = position.get(MORALE, unit)
    if morale is not None:
        notes.append(f"morale {morale}")
    if position.get(PINNED, unit):
        notes.append("pinned")
    if position.get(BROKEN_DOWN, unit):
        notes.append("broken down")
    if unit.hidden:
        notes.append("hidden")
    label = position.type(unit).label
    return f"{label} ({', '.join(notes)})" if notes else label


@chapter.page
def stacks_page(position: Position) -> Panel | None:
    rows: list[Row] = []
    for side in position.sides:
        for stack in position.groups(side):
            alike = Counter(counter_in_words(position, unit) for unit in units_in(position, stack))
            counters = [words if count == 1 else f"{count} {words}" for words, count in alike.items()]
            if counters:
                rows.append([Label(f"{position.label(side)} {stack}", side), f": {', '.join(counters)}"])
    return Panel("Stacks", rows) if rows else None
