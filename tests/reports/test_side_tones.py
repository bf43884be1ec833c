import re

import pytest

from refaid.api import Period, Refusal, Ruleset, Side, Word
from refaid.engine.facts import COLOURS
from refaid.reports.pages import pages
from refaid.reports.pointing import Point
from refaid.reports.side_tones import side_tone
from refaid.reports.standings import tallies
from refaid.tui.themes import LOOKS
from table import ROOT, game_of, write


def tones(game, viewer="referee"):
    view = game.view(viewer)
    return [side_tone(view, side) for side in view.sides]


def ruleset_with(*labels):
    sides = [Side(f"s{place}", label) for place, label in enumerate(labels)]
    return Ruleset("outside", "Outside", sides, [Period(["play"])])


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["German", "Soviet"], ["blue", "red"]),
        (["Red Army", "Whites"], ["red", "white"]),
        (["Gray", "Fredonia", "Blue"], ["grey", "red", "blue"]),
        (["French", "Blue", "Light Blue", "Dutch"], ["red", "blue", "green", "purple"]),
    ],
)
def test_sides_take_the_colours_in_their_names_and_the_rest_are_distinct(labels, expected):
    assert tones(game_of(ruleset_with(*labels))) == expected


def test_a_scenario_or_the_referee_can_choose():
    game = game_of(str(write("s.toml", 'ruleset = "basic"\n[settings]\nblue.colour = "gray"')))
    assert tones(game) == ["red", "grey"]
    game.play("set red colour=green")
    assert tones(game, "public") == ["green", "grey"]
    with pytest.raises(Refusal, match="colour cannot be 'tartan'"):
        game.play("set red colour=tartan")


@pytest.mark.parametrize(("scope", "line"), [("side", "set s0 colour=green"), ("unit", "set foot colour=tartan")])
def test_a_rulesets_own_colour_keeps_its_meaning(scope, line):
    rules = ruleset_with("North", "South")
    rules.fact("colour", scope, None, Word(), "Its flag", "all")
    game = game_of(rules, "add s0 foot", line)
    assert tones(game) == ["blue", "red"]
    assert not any(key.endswith("colour") for key, _, _ in game.rulebook.settings())


def test_every_look_and_the_players_page_have_each_colour():
    assert all(tuple(look.colours) == COLOURS for look in LOOKS.values())
    templates = ROOT / "refaid/reports/web_pages/templates"
    page, report, parts = (
        (templates / f"{name}.css").read_text(encoding="utf-8") for name in ("page", "report", "parts")
    )
    on_page = dict(re.findall(r"--(\w+): (#\w+);", page))
    assert {colour: on_page[colour] for colour in COLOURS} == LOOKS["dark"].colours
    assert all(f"--{colour}: #" in report and f'"{colour}"' in parts for colour in COLOURS)


def test_a_click_on_a_pip_or_on_the_roster_only_points():
    view = game_of("hedgehog").view("referee")
    roster = next(page for page in pages(view, []) if page.name == "Roster")
    clicks = [span.click for line in (*tallies(view, "german"), *roster.draw()) for span in line if span.click]
    assert {type(click) for click in clicks} == {Point}
