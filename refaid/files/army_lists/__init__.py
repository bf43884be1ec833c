"""Army lists, as army builders save them and as people paste them."""

from refaid import limits
from refaid.files.army_lists.listed import ArmyList, ListedUnit
from refaid.files.army_lists.roster_files import roster_in
from refaid.files.army_lists.roster_units import list_from_roster
from refaid.files.army_lists.text_lists import list_from_text
from refaid.files.sources import Source
from refaid.refusal import Refusal
from refaid.words import shorten

__all__ = ["SUFFIXES", "ArmyList", "ListedUnit", "army_list_in"]

SUFFIXES = (".ros", ".rosz", ".json")


def army_list_in(source: Source) -> ArmyList | None:
    """The army list in a file or a paste, or None if it holds something else."""
    army = _read(source)
    if army is None:
        return None
    if not army.units:
        raise Refusal(f"{source.name} is an army list with no units in it. Add some in the app, and export it again.")
    units = sum(unit.count for unit in army.units)
    if units > limits.UNITS:
        raise Refusal(f"{source.name} lists {units:,} units, and a game can have {limits.UNITS:,}. Use a shorter list.")
    for unit in army.units:
        unit.name = shorten(unit.name, limits.NAME_LENGTH)
        unit.group = shorten(unit.group, limits.NAME_LENGTH)
    army.title = shorten(army.title, limits.NAME_LENGTH)
    army.faction = shorten(army.faction, limits.NAME_LENGTH)
    return army


def _read(source: Source) -> ArmyList | None:
    if roster := roster_in(source):
        return list_from_roster(roster)
    if source.is_zip:
        return None
    try:
        text = source.decoded().text
    except Refusal:
        # Nothing shows that it is an army list, so the fault is left for the reader that is tried next.
        return None
    return list_from_text(text, source.name)
