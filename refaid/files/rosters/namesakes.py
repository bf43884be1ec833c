"""Gives each unit and formation of a roster a name that no other on its side has."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from refaid import limits
from refaid.engine.position import Position
from refaid.files.rosters.cells import is_figure
from refaid.files.rosters.listing import ListedRow
from refaid.words import bare, fold, shorten

LONGEST_TAG = 24

# A side, and the names of a formation's parents and of itself.
Lineage = tuple[str, ...]


@dataclass
class Recruit:
    """A row that is to be enlisted. Its side is a key, and its values are as the game stores them."""

    listed: ListedRow
    side: str
    type: str
    count: int
    name: str = ""
    group: str = ""
    facts: dict[str, Any] = field(default_factory=dict)

    @property
    def likeness(self) -> tuple[object, ...]:
        return self.type, self.group, self.facts, self.listed.notes, self.listed.officers


def lineages_of(side: str, formations: Sequence[str]) -> list[Lineage]:
    """Those of each formation that a row is in, the largest first."""
    lineage = (side, *map(bare, formations))
    return [lineage[:length] for length in range(2, len(lineage) + 1)]


def formation_names(rows: Iterable[tuple[str, Sequence[str]]]) -> dict[Lineage, str]:
    """Where two divisions each have a 1st Brigade, each is called after its division too."""
    spellings: dict[Lineage, str] = {}
    for side, formations in rows:
        for lineage, spelling in zip(lineages_of(side, formations), formations, strict=True):
            spellings.setdefault(lineage, spelling)
    sharing = Counter((lineage[0], lineage[-1]) for lineage in spellings)
    names: dict[Lineage, str] = {}
    for lineage, spelling in spellings.items():
        parent = names.get(lineage[:-1])
        if parent and sharing[lineage[0], lineage[-1]] > 1:
            names[lineage] = _tagged(spelling, parent.replace(" (", ", ").removesuffix(")"))
        else:
            names[lineage] = spelling
    return names


def _tagged(name: str, tag: str) -> str:
    return f"{shorten(name, limits.NAME_LENGTH - len(tag[:80]) - 3)} ({tag[:80]})"


def tell_apart(recruits: Sequence[Recruit], position: Position) -> tuple[list[Recruit], list[str]]:
    """The recruits under names of their own, and the names that were given in place of shared ones."""
    namesakes: dict[tuple[str, str], list[Recruit]] = {}
    for recruit in recruits:
        if recruit.name and recruit.count == 1:
            namesakes.setdefault((recruit.side, fold(recruit.name)), []).append(recruit)
    merged: set[int] = set()
    to_number: set[int] = set()
    given = []
    for group in namesakes.values():
        if len(group) == 1:
            continue
        if all(recruit.likeness == group[0].likeness for recruit in group):
            # As one row with a count they are numbered, and any of them answers to the name.
            group[0].count = len(group)
            merged.update(map(id, group[1:]))
            given += [f"{group[0].name} 1", f"{group[0].name} 2"]
        elif tags := _tags_for(group):
            for recruit, tag in zip(group, tags, strict=True):
                recruit.name = _tagged(recruit.name, tag)
                given.append(recruit.name)
        else:
            to_number.update(map(id, group))
    kept = [recruit for recruit in recruits if id(recruit) not in merged]
    return kept, [*given, *_number_the_rest(kept, to_number, position)]


def _tags_for(group: Sequence[Recruit]) -> list[str]:
    """The first thing that differs for every one of them, such as their formations."""

    notes = {id(recruit): dict(recruit.listed.notes) for recruit in group}

    def note_under(heading: str) -> Callable[[Recruit], str]:
        return lambda recruit: notes[id(recruit)].get(heading, "")

    traits: list[Callable[[Recruit], str]] = [
        lambda recruit: recruit.group.replace(" (", ", ").removesuffix(")"),
        lambda recruit: recruit.listed.army,
        lambda recruit: recruit.listed.type,
    ]
    for heading, text in group[0].listed.notes:
        if not is_figure(text) and len(text.split()) == 1 and len(text) <= LONGEST_TAG:
            traits.append(note_under(heading))
    for trait in traits:
        tags = [trait(recruit) for recruit in group]
        if all(tags) and len(set(map(bare, tags))) == len(group):
            return tags
    return []


def _number_the_rest(recruits: Sequence[Recruit], to_number: set[int], position: Position) -> list[str]:
    """Goes through them as enlisting will, which numbers a row of several after the names that are taken by then."""
    taken = {(unit.side, fold(unit.name)) for unit in position.units(status=None)}
    serials: dict[tuple[str, str], count[int]] = {}

    def next_free(side: str, stem: str) -> str:
        numbers = serials.setdefault((side, fold(stem)), count(1))
        return next(name for number in numbers if (side, fold(name := f"{stem} {number}")) not in taken)

    given = []
    for recruit in recruits:
        side = recruit.side
        if recruit.name and recruit.count == 1:
            if id(recruit) in to_number or (side, fold(recruit.name)) in taken:
                recruit.name = next_free(side, shorten(recruit.name, limits.NAME_LENGTH - 6))
                given.append(recruit.name)
            taken.add((side, fold(recruit.name)))
        else:
            for _ in range(recruit.count):
                taken.add((side, fold(next_free(side, recruit.name or position.type(recruit.type).label))))
    return given
