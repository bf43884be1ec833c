"""What the bundled rulesets put on the dashboard, and what they keep for view."""

import re

import pytest

from refaid.reports.panels import ruleset_boxes
from refaid.reports.pointing import Point
from refaid.reports.spans import plain, width
from table import Play, game_of


def boxes(game):
    return {box.name: box for box in ruleset_boxes(game.view())}


@pytest.mark.parametrize(
    ("scenario", "names", "page", "words"),
    [
        ("tractor-factory", ["City map"], "repair", "empty"),
        ("sunken-road", ["Held"], "stacks", "Allied a1: 3 Inf (morale 4), Tank"),
        ("sunken-road", ["Held"], "batteries", "3 guns"),
        ("border-war", [], "morale", "Guards"),
        ("border-war", [], "campaign", "Leadership"),
    ],
)
def test_a_panel_with_no_news_is_only_a_page(scenario, names, page, words):
    assert list(boxes(game_of(scenario))) == names
    assert words in Play(scenario).text(f"view {page}")


def test_view_opens_on_the_map():
    play = Play("tractor-factory")
    assert play.text("view") == play.text("view city")


def test_the_block_grid_shows_while_the_guns_fire():
    game = game_of("tractor-factory", "place s1")
    assert list(boxes(game)) == ["Block grid", "City map"]
    game.play("n")
    assert list(boxes(game)) == ["City map"]


def test_the_repair_zone_is_numbered_as_its_dice_are_taken():
    shots = [f"artillery {stand} = 10 1" for stand in ("g2 inf", "g1 tank", "g3 inf", "g1 inf")]
    game = game_of("tractor-factory", *shots, "next repair")
    (line,) = boxes(game)["Repair zone"].lines
    assert re.sub(r"\s+", " ", plain([line])) == "German #1 g2 Inf · #2 g1 Tank · #3 g3 Inf · #4 g1 Inf"
    stands = [span.click for span in line if span.click]
    game.play("roll repair 1 10 1 9")
    assert [stand.holder(game.view()).status for stand in stands] == ["active", "destroyed", "active", "destroyed"]


@pytest.mark.parametrize("load", ["mg", "bombs", "rockets"])
@pytest.mark.parametrize("then", [[], ["aa 2"], ["force attack rockets"]])
def test_the_air_strip_is_one_row_of_a_small_screen(load, then):
    (line,) = boxes(game_of("hedgehog", "r 1 6", f"force s {load}", *then))["Air"].lines
    assert len("Air  ") + width(line) <= 78
    assert line[0][:2] == ("Soviet", "red")


def test_those_who_may_shoot_can_be_pointed_at():
    game = game_of("hedgehog", "r 1 6", "s b", "next defensive")
    guns = [span.click for span in boxes(game)["Air"].lines[1] if span.click]
    assert guns == [Point.at(unit) for unit in game.view().units("german", tag="mg")]


def test_news_comes_before_careers():
    game = game_of("border-war", "debrief Colonel win good", "weather bad")
    assert list(boxes(game)) == ["Weather", "Campaign"]
    assert plain(boxes(game)["Campaign"].lines) == "Colonel won 1 of 1, Leadership rising"


def test_a_battery_shows_while_it_has_a_mission():
    game = game_of("sunken-road", "mission a4 1412")
    assert plain(boxes(game)["Batteries"].lines) == "Allied A on hex 1412"
