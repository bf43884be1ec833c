"""Which units a line has changed."""

from refaid.engine.state import State


def changed_units(before: State, after: State) -> frozenset[str]:
    """The ids of those that are new or different. An undo rebuilds units, so a new object may be no change."""
    earlier = before.units
    if earlier is after.units:
        return frozenset()
    return frozenset(id for id, unit in after.units.items() if (was := earlier.get(id)) is not unit and was != unit)
