"""Which columns of a roster count its units, and which rows are no units."""

import pytest

from imported_rosters import column, formations, imported


def test_a_column_headed_n_is_the_count_when_no_other_heading_is_a_letter():
    game = imported("side,type,N\nred,foot,2\nred,horse,3\n")
    assert column(game, "type") == ["foot"] * 2 + ["horse"] * 3


@pytest.mark.parametrize(("points", "units"), [(1, 10), (2, 2)])
def test_a_total_is_the_count_unless_it_is_a_multiple_of_a_cost_above_one(points, units):
    game = imported(f"side,type,Points,Total\nred,foot,{points},4\nred,horse,{points},6\n")
    assert len(game.units()) == units


def test_a_row_that_speaks_of_the_whole_and_adds_up_is_a_total_wherever_it_is():
    rows = ["red,Ash,4", "red,Elm,5", "red,All arms,9", "blue,Oak,7", "blue,Yew,4", "blue,All arms,11"]
    game = imported("\n".join(["side,name,men", *rows]))
    assert column(game, "name") == ["Ash", "Elm", "Oak", "Yew"]


def test_a_heading_straight_under_another_is_part_of_it_whatever_its_name_suggests():
    game = imported("name,men\nI Corps\n1st Brigade\nLeft Wing\nAsh,4\nElm,5\n")
    assert formations(game, "parent") == {"I Corps": None, "1st Brigade": "I Corps", "Left Wing": "1st Brigade"}
