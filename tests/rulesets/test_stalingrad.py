from fractions import Fraction

import pytest

from table import Play, write


def brigades(*lines, **settings):
    forces = ["add german inf x2 group=g1", "add german tank x2 group=g1", "add soviet inf x4 group=s1"]
    return Play("stalingrad", *forces, *lines, **settings)


def percents(odds):
    return [Fraction(odds[outcome]) * 100 for outcome in ("no-effect", "damaged", "destroyed")]


def test_the_day():
    game, seen = Play("stalingrad"), []
    for _ in range(23):
        seen.append(tuple(game.show()["clock"].values()))
        game.play("n")
    assert [side for _, side, step, _ in seen[:20] if step == "move"] == ["german", "soviet", "german", "soviet"]
    assert seen[20:] == [
        (1, None, "repair", "night"),
        (1, None, "reinforce", "night"),
        (2, "german", "artillery", "morning-1"),
    ]
    game.play("set side=soviet", "n")
    assert (game.show()["clock"]["side"], game.show()["clock"]["period"]) == ("soviet", "morning-1")


@pytest.mark.parametrize(
    ("modifier", "chances"),
    [(-2, [85, 12, 3]), (0, [72, 18, 10]), (1, [64, 21, 15]), (4, [36, 28, 36]), (6, [21, 24, 55]), (10, [3, 12, 85])],
)
def test_the_fire_table(modifier, chances):
    assert percents(brigades().odds(f"fire s1 g1 mod={modifier}")) == chances


def test_fire_adds_combat_points_as_a_house_rule_unless_told_not_to():
    assert "+6 CP [house]" in brigades().text("f g1 s1 = 1 9")
    assert percents(brigades(fire_modifier="none").odds("f g1 s1")) == [72, 18, 10]


@pytest.mark.parametrize(("air", "chances"), [("0/2", [44, 36, 20]), ("0/0", [40, 36, 24]), ("4/0", [20, 25, 55])])
def test_close_assault_odds(air, chances):
    assert percents(brigades().odds(f"assault g1 s1 air={air}")) == chances


def test_the_owner_chooses_destroyed_then_damaged_from_what_is_left_by_then():
    game = brigades()
    assert game.outcome("f s1 g1 = 9 1") == "destroyed"
    game.play("kill g1 tank x2")
    game.refuses("answer tank", "inf")
    assert game.outcome("answer inf") == "destroyed"
    assert (game.side("german")["lost"], game.side("german")["in_repair"], game.due()) == (3, 1, [])


def test_no_loss_spills_over_from_a_last_stand():
    game = brigades("add soviet tank group=s2", "f g1 s2 = 9 1")
    assert (game.side("soviet")["lost"], game.side("soviet")["in_repair"]) == (1, 0)


def test_all_the_batteries_in_one_line():
    game = brigades()
    odds = game.play("odds artillery s1 inf x6")
    assert [each["damaged"] for each in odds["each"].values()] == ["21/100"] * 6
    assert Fraction(odds["odds"]["no-effect"]) == Fraction(79, 100) ** 6
    assert game.play("artillery s1 inf x2 g1 tank = 7 3 6 3 0 1")["values"]["hits"] == 2


def test_night_repair_goes_in_the_order_of_damage_and_finds_room():
    game = brigades("artillery g1 tank = 9 1", "artillery g1 inf = 9 1", "add german tank x3 group=g1", "next repair")
    assert game.play("odds r repair")["each"] == {
        name: {"returned": "7/10", "destroyed": "3/10"} for name in ("Tank 1", "Inf 1")
    }
    game.play("r repair 7 8")
    assert (game.unit("Tank 1")["group"], game.unit("Inf 1", side="german")["status"]) == ("reserve", "destroyed")


def test_twelve_stands_in_repair_have_exact_odds():
    odds = Play("stalingrad", "add soviet inf x12", "set soviet inf all status=repair", "next repair").play("odds r")
    assert (Fraction(odds["odds"]["returned"]), odds["exact"]) == (Fraction(7, 10) ** 12, True)


def test_the_block_grid():
    game = brigades()
    game.refuses("grid s1", "place s1")
    game.refuses("place s1 1,1 1,1 2,2 3,3", "one square")
    game.refuses("place s1 1,1", "4 stands")
    game.play("place s1 1,1 2,2 3,5 4,4")
    assert game.odds("grid s1")["destroyed"] == "1/9"
    assert game.play("grid s1 x3 = 3 5 3 5 5 3")["values"]["hits"] == 1
    assert "5  · · × · · ·" in game.text("view grid")
    game.play("place s1")
    assert game.odds("grid s1")["destroyed"] == "1/12"


def test_the_aircraft_step():
    game = Play("tractor-factory", "k german aircraft x2", "next aircraft", "r 6", "r 1")
    assert (game.side("german")["aloft"], game.side("soviet")["aloft"], game.due()) == (3, 2, ["dogfight"])
    game.play("r 9 1  1 1  1 1  4 1  3 1", "assault g1 s1 air=2/0 = 1 5")
    assert (game.side("german")["in_repair"], game.side("soviet")["aloft"]) == (1, 1)
    game.refuses("assault g2 s2 air=1/0", "0 aircraft free")


def test_aircraft_lapse_with_their_period():
    game = Play("tractor-factory", "next aircraft")
    assert "Lapsed" in game.text("nn")
    assert game.due() == []


def test_reinforcements_are_house_until_their_chart_is_replaced():
    game = Play("stalingrad", "next reinforce")
    assert game.text("r 3").endswith("[house]")
    write("mine.csv", "d6,tank\n1-6,3")
    assert "house" not in game.text("chart add reinforcements mine.csv", "r 1")
    assert (game.side("german")["total"], game.side("soviet")["total"]) == (4, 3)
    write("mine.csv", "d6,tank\n1-6,lots")
    game.refuses("chart add reinforcements mine.csv", "lots")


def test_brigade_size():
    brigades().refuses("add soviet tank x2 group=s1", "5 stands")
    game = Play("tractor-factory", brigade_size=4)
    assert (len(game.units(group="g1")), len(game.units(group="reserve"))) == (4, 12)


def test_the_city():
    game = Play("tractor-factory", "move g1 orlovka", "m g2 tractor factory")
    assert (game.side("german")["blocks"], game.side("soviet")["blocks"]) == (1, 14)
    game.refuses("m g3 orlovka", "holds at most 5")
    assert "Tractor Factory: German" in game.text("hold german tractor", "declare german")
    assert game.fact("winner") == "german"


def test_a_brigade_placed_under_another_is_no_part_of_its_size():
    game = brigades("add german inf x5 group=g2", "set g2 parent=g1")
    assert len(game.units(group="g2")) == 5
    game.refuses("add german tank x2 group=g1", "g1 would have 6")


def test_a_correction_that_leaves_a_repair_die_owed_gives_one_item_naming_its_side():
    game = brigades("artillery s1 inf = 9 1", "next repair", "r repair 3", "fix 4 artillery s1 inf x2 = 9 1 9 1")
    assert "Now owed: Soviet night repair waits for d10 (Soviet, Inf 2)." in game.text("apply")
    assert [owed["side"] for owed in game.show()["due"]] == ["soviet"]
    game.play("r 8")
    assert (game.side("soviet")["lost"], game.side("soviet")["in_repair"], game.due()) == (1, 0, [])


def test_each_shot_at_the_grid_is_a_ruling_on_the_firers_dice():
    rulings = brigades("place s1 1,1 2,2 3,5 4,4").play("grid s1 x2 = 3 5 3 5")["rulings"]
    assert [ruling["verdict"] for ruling in rulings] == ["DESTROYED", "NO EFFECT"]
    assert {throw["side"] for ruling in rulings for throw in ruling["throws"]} == {"german"}


def test_night_repair_says_which_brigade_a_stand_is_from():
    game = Play("tractor-factory", "artillery s1 inf = 9 1", "n repair")
    assert "Inf 1 of s1: 2 thrown at the table: RETURNED." in game.text("r repair 2")
