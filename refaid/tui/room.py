"""Shares the screen out. The armies and the card get the room first, and the log what is left."""

from collections.abc import Sequence
from math import ceil

WIDE = 120
LEAST_CARD = 5
LEAST_LOG = 2
LEAST_ARMY = 5  # below this a side is closed to one row, unless it is the one in view


def army_cells(cells: int) -> tuple[int, int]:
    """The widths of the left and right columns of armies."""
    if cells < WIDE:
        return ceil(cells / 2), cells // 2
    each = max(34, min(56, cells * 27 // 100))
    return each, each


def rows_for_armies(wanted: Sequence[int], room: int, in_view: int) -> list[int]:
    """The heights of the sides in one column, which come to `room`. `in_view` is the place of the last to close."""
    if not wanted:
        return []
    if room < sum(min(rows, LEAST_ARMY) for rows in wanted):
        heights = [1] * len(wanted)
        heights[in_view] = max(1, room - len(wanted) + 1)
        return heights
    heights = [0] * len(wanted)
    left = room
    # The smallest are served first, so that what they do not need goes to the others.
    by_size = sorted(range(len(wanted)), key=lambda place: wanted[place])
    for served, place in enumerate(by_size):
        heights[place] = min(wanted[place], left // (len(wanted) - served))
        left -= heights[place]
    for place in range(len(wanted)):
        share = left // (len(wanted) - place)
        heights[place] += share
        left -= share
    return heights
