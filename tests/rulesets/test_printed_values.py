"""Tables from the articles, with every row."""

import pytest

from table import Play


@pytest.mark.parametrize(
    ("armor", "points"), list(zip("JIHGFEDCBA", [10, 15, 20, 25, 30, 35, 40, 45, 50, 55], strict=True))
)
def test_the_price_of_each_armor_class_in_stalins_tanks(armor, points):
    game = Play("stalins-tanks", f"add german afv at=20 ap=16 armor={armor} move=7 sloped=no turret=no")
    assert game.side("german")["points"] == 20 + 16 + points + 4 * 7


@pytest.mark.parametrize(("stand", "points"), [("inf", 1), ("tank", 2), ("aircraft", 1)])
def test_the_combat_points_of_each_stand_in_stalingrad(stand, points):
    assert Play("stalingrad", f"add german {stand} group=g1").group("g1")["cp"] == points
