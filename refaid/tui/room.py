"""Shares the screen out. The armies and the card get the room first, and the log what is left."""

from collections.abc import Sequence

WIDE = 120
LEAST_CARD = 5
LEAST_LOG = 2
PANELS_ALWAYS_SHOWN = 2
LEAST_ARMY = 5  # below this a side is closed to one row, unless it is the one in view
HALF_A_SMALL_SCREEN = 40
_LEAST_MIDDLE = 56
_LEAST_MIDDLE_WITH_MAP = 66
_LEAST_OF_THREE_ABREAST = 26  # cells
_TALL = 32  # rows


def cells_abreast(sides: int, cells: int, rows: int) -> list[int]:
    """The widths of the columns of armies across the top. There are three if that stacks fewer on a low screen."""
    is_three_better = sides == 3 or sides > 4
    columns = 3 if is_three_better and rows < _TALL and cells >= 3 * _LEAST_OF_THREE_ABREAST else 2
    return [(cells + place) // columns for place in reversed(range(columns))]


def cells_on_either_side(wanted: Sequence[int], cells: int, has_map: bool) -> list[int]:
    """The widths of the left and right armies on a wide screen: what they want, while the middle has enough."""
    least = max(34, min(56, cells * 27 // 100))
    room = max(2 * least, cells - (_LEAST_MIDDLE_WITH_MAP if has_map else _LEAST_MIDDLE))
    return _shared([max(least, each) for each in wanted], room)


def rows_for_armies(wanted: Sequence[int], room: int, by_need: Sequence[int]) -> list[int]:
    """The heights of the sides in one column, which come to `room`. Those placed last in `by_need` close first."""
    heights = [1] * len(wanted)
    opened = list(by_need)
    while len(opened) > 1 and room < sum(min(wanted[place], LEAST_ARMY) for place in opened):
        opened.pop()
        room -= 1
    shares = _shared([wanted[place] for place in opened], room)
    left = room - sum(shares)
    for served, place in enumerate(opened):
        more = left // (len(opened) - served)
        heights[place] = max(1, shares[served] + more)
        left -= more
    return heights


def usual_card_rows(rows: int, is_wide: bool) -> int:
    """What a card should try to fit in. One that needs more is given it."""
    return max(LEAST_CARD + 1, rows // 4) if is_wide else max(LEAST_CARD, rows // 3)


def rows_for_card(wanted: int, rows: int, is_over_map: bool) -> int:
    """Over a map it has rows in hand, so that it seldom grows and moves the map under the pointer."""
    least = LEAST_CARD + 2 if is_over_map and rows >= _TALL else LEAST_CARD
    most = rows * 3 // 5
    return min(rows, max(least, min(wanted, most)))


def rows_for_card_over_log(rows: int) -> int:
    """The same for every entry, so that the log keeps still as the cursor goes through it."""
    return min(rows, max(LEAST_CARD, rows * 2 // 5))


def least_rows_for_wide_log(notice_rows: int, rows: int) -> int:
    return max(notice_rows + 1, rows // 5)


def rows_for_panels(spare: int, least: int) -> int:
    """Of the spare rows, they have their least and one for a reminder. The log has the next two, and they the rest."""
    with_a_reminder = min(spare, least + 1)
    return max(with_a_reminder, spare - 2)


def _shared(wanted: Sequence[int], room: int) -> list[int]:
    """The smallest are served first, so that what they do not need goes to the others. The first gets any odd one."""
    shares = [0] * len(wanted)
    by_size = sorted(range(len(wanted)), key=lambda place: (wanted[place], -place))
    for served, place in enumerate(by_size):
        shares[place] = min(wanted[place], room // (len(wanted) - served))
        room -= shares[place]
    return shares
