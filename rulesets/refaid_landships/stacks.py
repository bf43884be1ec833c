"""Making, splitting and merging stacks, and showing them."""

from refaid.api import (
    Alert,
    Choice,
    Group,
    GroupName,
    Panel,
    Position,
    Refusal,
    Row,
    SideName,
    Standing,
    Table,
    Unit,
    Units,
    Word,
)
from refaid_landships.ruleset import BROKEN_DOWN, MORALE, PINNED, rules
from refaid_landships.small_arms import MoraleValues, values_in

UNBROKEN = "\N{NO-BREAK SPACE}"


@rules.command(
    "troops",
    {
        "side": SideName(),
        "stack": Word(example="h1"),
        "type": Choice(*(kind.name for kind in rules.types)),
        "morale": MoraleValues(),
    },
    letter="t",
)
def troops(table: Table, side: str, stack: str, type: str, morale: list[str]) -> None:
    """Adds a unit to a stack for each morale value: t central h1 inf 4 4 3."""
    values: list[int | None] = [*values_in(morale)] or [None]
    table.announce(
        [unit for value in values for unit in table.add(side, type, group=stack, facts={MORALE: value})],
        " added.",
    )


@rules.command("stack", {"name": Word(example="h2"), "units": Units()})
def stack(table: Table, name: str, units: list[Unit]) -> None:
    """Moves units into a stack, new or old: stack h2 h1 mg splits the MG off from h1."""
    if len({unit.side for unit in units}) > 1:
        raise Refusal("A stack belongs to one side. Name units of one side.")
    for unit in units:
        table.regroup(unit, name)
    table.announce(units, f" now in stack {name}.")


@rules.command("merge", {"moving": GroupName(), "into": GroupName()})
def merge(table: Table, moving: Group, into: Group) -> None:
    """Moves all of one stack into another."""
    if moving == into or moving.side != into.side or not table.units(moving):
        raise Refusal(f"{moving} cannot join {into}. Name two stacks of one side, the first with units in it.")
    stack(table, into.name, table.units(moving))


@rules.standing
def standing(position: Position, side: str) -> Standing:
    pinned = sum(position.get(PINNED, unit) for unit in position.units(side))
    return Standing(state=Alert(f"{pinned} pinned") if pinned else "")


def _counter(position: Position, unit: Unit) -> str:
    morale = position.get(MORALE, unit)
    mark = "*" * position.get(PINNED, unit) + "(broken)" * position.get(BROKEN_DOWN, unit) + "(hidden)" * unit.hidden
    return f"{position.type(unit).label}{'' if morale is None else morale}{mark}"


@rules.panel
def stacks(position: Position) -> Panel | None:
    rows: list[Row] = []
    for side in position.sides:
        listed = [
            UNBROKEN.join([f"{group}:", *(_counter(position, unit) for unit in units)])
            for group in position.groups(side)
            if (units := position.units(group))
        ]
        rows += [f"{position.label(side)}  {' │ '.join(listed)}"] * bool(listed)
    return Panel("Stacks · with morale; * is pinned", rows) if rows else None
