"""The numbers in made-up names, as they are seen by someone from whom some of the units are hidden."""

from collections.abc import Collection, Iterable

from refaid.engine.state import Unit


def stem_and_number(name: str) -> tuple[str, int] | None:
    stem, _, number = name.rpartition(" ")
    return (stem, int(number)) if stem and number.isascii() and number.isdecimal() else None


def closed_up_names(units: Iterable[Unit], unseen: Collection[str]) -> dict[str, str]:
    """By id, for those whose names change. With Inf 1 out of sight, Inf 2 and Inf 3 would give it away."""
    series: dict[tuple[str, str], list[tuple[int, str]]] = {}
    for unit in units if unseen else ():
        if not unit.named and (numbered := stem_and_number(unit.name)):
            stem, number = numbered
            series.setdefault((unit.side, stem), []).append((number, unit.id))

    names = {}
    for (_, stem), members in series.items():
        members.sort()
        in_sight = [(number, id) for number, id in members if id not in unseen]
        for (lowest_free, _), (number, id) in zip(members, in_sight, strict=False):
            if lowest_free != number:
                names[id] = f"{stem} {lowest_free}"
    return names
