"""Where a dialog's cursor can stand, and which stop an arrow key leads to."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from refaid.reports.spans import Spans


class Stop(NamedTuple):
    """Neighbouring spans with an equal click. It may run on over several rows."""

    click: object
    top: int
    bottom: int
    left: int


def stops_in(rows: Sequence[Spans]) -> list[Stop]:
    """In reading order."""
    stops: list[Stop] = []
    for y, row in enumerate(rows):
        x = 0
        for span in row:
            if span.click is not None:
                if stops and stops[-1].bottom >= y - 1 and is_same_click(stops[-1].click, span.click):
                    stops[-1] = stops[-1]._replace(bottom=y)
                else:
                    stops.append(Stop(span.click, y, y, x))
            x += cell_len(span.text)
    return stops


def is_same_click(one: object, other: object) -> bool:
    # Named tuples of different classes are equal if their values are.
    return type(one) is type(other) and one == other


def same_or_nearest(stops: Sequence[Stop], old: Stop) -> Stop | None:
    """Where the cursor goes once the rows have been drawn afresh."""
    same = [stop for stop in stops if is_same_click(stop.click, old.click)]
    return min(same or stops, key=lambda stop: (abs(stop.top - old.top), abs(stop.left - old.left)), default=None)


def in_next_row(stops: Sequence[Stop], row: int, left: int, step: int) -> Stop | None:
    """The stop nearest to that column, in the first row below (1) or above (-1) that has any."""
    beyond = [stop for stop in stops if (stop.top - row) * step > 0]
    return min(beyond, key=lambda stop: (abs(stop.top - row), abs(stop.left - left)), default=None)
