import pytest

from refaid.reports.spans import plain, width
from refaid.tui.cards.dice_boxes import DieBox, dice_boxes


def dice(*faces):
    return [DieBox(str(face), "blue") for face in faces]


def test_each_die_has_a_box_with_its_label_in_the_edge():
    boxes = dice_boxes([DieBox("5", "blue"), DieBox("_", "accent", "Inf 2")], 76, 3)
    assert plain(boxes).splitlines() == ["╭───╮ ╭─────╮", "│ 5 │ │  _  │", "╰───╯ ╰Inf 2╯"]


def test_a_cut_label_keeps_its_number():
    boxes = dice_boxes([DieBox("5", "", f"Heavy infantry {number}") for number in (11, 12)], 20, 3)
    assert plain(boxes).splitlines()[-1] == "╰Heav…11╯ ╰Heav…12╯"


def test_brackets_stand_in_for_boxes_that_do_not_fit():
    assert plain(dice_boxes(dice(5, "_"), 76, 2)) == "[5] [_]"
    assert plain(dice_boxes(dice(1, 2, 3, 4), 8, 3)) == "[1] [2]\n[3] [4]"


def test_a_window_says_how_many_dice_lie_on_either_side():
    assert plain(dice_boxes(dice(*range(100)), 24, 1, keep_in_sight=50)) == "49… [49] [50] [51] …48"


@pytest.mark.parametrize("count", [1, 2, 13, 100])
def test_the_rows_are_even_and_within_the_room(count):
    handful = [DieBox(str(place), "red", "第一連隊 1" if place % 2 else "") for place in range(count)]
    for cells in (1, 2, 5, 12, 44, 90):
        for rows in (1, 3, 8):
            lines = dice_boxes(handful, cells, rows, keep_in_sight=count // 2)
            (used,) = set(map(width, lines))
            assert used <= cells
            assert len(lines) <= rows
            assert cells < 5 or str(count // 2) in plain(lines)
