"""How the house games are found and copied. tests/rulesets/test_house_rules.py has their rules."""

import pytest

from refaid.files import folders, plugins
from refaid.files.house_games import HOUSE_GAMES, STARTERS
from refaid.files.scenarios import all_scenarios, find_scenario
from refaid.testing import check_conformance
from table import Play, shell, shown, write

each_game = pytest.mark.parametrize("game", HOUSE_GAMES, ids=lambda game: game.name)
OWN_RULES = 'sides = ["ours", "theirs"]\n'


def listed(command, name):
    return [row for row in shell(command).splitlines() if row.startswith(f"{name} ")]


@each_game
def test_it_is_sound(game):
    assert f"{game.name} is a sound ruleset: 2 examples" in shell("check", game.name)
    assert f"is a sound scenario for {game.name}" in shell("check", game.scenario_name)


@each_game
def test_it_conforms_with_its_scenario(game):
    rules = plugins.ruleset_named(game.name)
    assert list(rules.scenarios.iterdir()) == [game.scenario_file]
    check_conformance(rules)


@each_game
def test_it_is_listed_as_house(game):
    for command, name in (("rulesets", game.name), ("scenarios", game.scenario_name)):
        (row,) = listed(command, name)
        assert row.endswith("[house]")


@each_game
def test_a_copy_comes_with_armies_and_plays_by_the_copied_rules(game):
    scenario = f"mine-{game.scenario_name}"
    assert f"refaid play {scenario}" in shell("new-ruleset", "mine", "--from", game.name)
    assert find_scenario(scenario).rules.declared.file == folders.rulesets() / "mine.toml"
    assert find_scenario(scenario).title == f"mine: {game.scenario_title()}"
    assert Play(scenario).units() == Play(game.scenario_name).units() != []


def test_a_copy_overwrites_no_scenario():
    kept = write(folders.scenarios() / "mine-pump-house.toml", 'ruleset = "basic"')
    assert "refaid play mine-pump-house-2" in shell("new-ruleset", "mine", "--from", "patrols")
    assert kept.read_text() == 'ruleset = "basic"'


def test_a_house_game_in_play_can_take_up_an_edited_copy():
    shell("new", "pump-house", "g.refaid")
    shell("new-ruleset", "mine", "--from", "patrols")
    copy = folders.rulesets() / "mine.toml"
    write(copy, copy.read_text().replace("range = 24", "range = 48"))
    assert "out of range" in shell("run", "g.refaid", "shoot abbot ivo rifle 40 open", status=1)
    assert "range 40" in shell("run", "g.refaid", "reload mine", "shoot abbot ivo rifle 40 open")


def test_a_users_scenario_can_name_a_house_ruleset():
    write("own.toml", 'ruleset = "patrols"\nunits = [{ side = "green", type = "scouts" }]')
    assert Play("own.toml").side("green")["total"] == 1


def test_a_misspelt_name_is_put_right():
    assert "pump-house" in shell("new", "pump-hose", "g.refaid", status=1)
    write("own.toml", 'ruleset = "patrol"')
    assert "patrols" in shell("new", "own.toml", "g.refaid", status=1)


@pytest.mark.parametrize(("file", "heading"), [("brigades.toml", ""), ("other.toml", 'name = "brigades"\n')])
def test_a_users_ruleset_keeps_its_name_and_the_house_scenario_keeps_its_rules(file, heading):
    write(folders.rulesets() / file, heading + OWN_RULES)
    write("own.toml", 'ruleset = "brigades"')
    assert list(Play("brigades").show()["sides"]) == list(Play("own.toml").show()["sides"]) == ["ours", "theirs"]
    assert list(Play("heron-ford").show()["sides"]) == ["crown", "league"]
    (row,) = listed("rulesets", "brigades")
    assert "house" not in row
    assert all_scenarios()[1] == []


@pytest.mark.parametrize("name", ["heron-ford", "brigades"])
def test_a_users_scenario_keeps_its_name(name):
    write(folders.scenarios() / f"{name}.toml", 'ruleset = "basic"\ntitle = "Ours"')
    assert find_scenario(name).title == "Ours"
    assert "Ours is a sound scenario" in shell("check", name)
    (row,) = listed("scenarios", name)
    assert "Ours" in row


def test_a_users_ruleset_may_have_a_house_scenarios_name():
    write(folders.rulesets() / "heron-ford.toml", OWN_RULES)
    assert list(Play("heron-ford").show()["sides"]) == ["ours", "theirs"]
    assert listed("scenarios", "heron-ford") == []


def test_a_new_ruleset_may_take_a_house_games_name():
    shell("new-ruleset", "patrols", "--from", "patrols")
    assert plugins.ruleset_named("patrols").declared.file == folders.rulesets() / "patrols.toml"


def test_a_game_whose_python_ruleset_has_gone_is_not_given_the_house_rules():
    text = (STARTERS / "starter.py.txt").read_text(encoding="utf-8").replace("NAME", "patrols")
    own = write(folders.rulesets() / "patrols.py", text)
    shell("new", "patrols", "g.refaid")
    own.unlink()
    assert "No ruleset 'patrols' is installed" in shell("run", "g.refaid", "next", status=1)
    assert shown("g.refaid")["ruleset"] == "patrols"
