"""A roster as a whole game, as a scenario's forces, and under `refaid check`."""

from refaid.commands.parsing import Line
from refaid.engine.entries import Call
from refaid.files import folders
from refaid.files.scenarios import installed_scenarios
from table import game_of, shell, shown, write

ROSTER = "Tarn Ridge\nDate,12 March\nSide,Brigade,Unit,Men\nNorland,Van,1st Pikes,400\nSudmark,Rear,2nd Bows,300\n"
LIST = "Tarn Pikes (240 points)\n  • 12x Pikeman\n\nFen Bows (90 points)\n  • 5x Archer\n"


def totals(game):
    return {side: each["total"] for side, each in shown(game)["sides"].items()}


def test_a_roster_with_no_ruleset_is_an_open_game_with_its_own_sides():
    assert "Tarn Ridge: made" in shell("new", write("r.csv", ROSTER), "g.refaid", "--set", "norland.colour=green")
    assert totals("g.refaid") == {"norland": 1, "sudmark": 1}
    assert shown("g.refaid")["sides"]["norland"]["facts"]["colour"] == "green"


def test_so_is_an_army_list():
    shell("new", write("list.txt", LIST), "g.refaid")
    assert totals("g.refaid") == {"red": 2, "blue": 0}


def test_a_scenarios_roster_gives_it_sides_and_formations():
    write("r.csv", ROSTER)
    formations = '[[formations]]\nside = "norland"\nname = "Van"\nparent = "Host"'
    shell("new", write("s.toml", f'ruleset = "basic"\nroster = "r.csv"\nfirst = "sudmark"\n{formations}'), "g.refaid")
    assert totals("g.refaid") == {"norland": 1, "sudmark": 1}
    assert shown("g.refaid")["groups"][0]["parent"] == "Host"


def test_a_scenario_that_names_its_sides_keeps_them():
    write("r.csv", "side,type\nFrench,foot\nblue,foot")
    shell("new", write("s.toml", 'ruleset = "basic"\nroster = "r.csv"\n[settings]\nred.name = "French"'), "g.refaid")
    assert totals("g.refaid") == {"red": 1, "blue": 1}
    assert "no side called French" in shell("new", "r.csv", "h.refaid", "--set", "sides=Tarn,Blue", status=1)


def test_the_scenarios_folder_lists_rosters_and_ignores_notes():
    write(folders.scenarios() / "ridge.csv", ROSTER)
    write(folders.scenarios() / "README.md", "Our club's games.")
    scenarios, broken = installed_scenarios()
    assert (scenarios[-1].title, broken) == ("Tarn Ridge", [])


def test_check_knows_each_kind_of_file():
    assert "sound army list of 2 units" in shell("check", write("list.txt", LIST))
    assert "sound chart" in shell("check", write("c.md", "| d6 | Weather |\n|:-:|---|\n| 1-3 | Rain |\n| 4-6 | Sun |"))
    assert "sound roster of 1 unit" in shell("check", write("one.csv", "Unit,Models\nPikes,24"))
    assert "Its sides would be Norland and Sudmark" in shell("check", write("r.csv", ROSTER))
    assert "'lots'" in shell("check", write("bad.csv", "Unit,Qty\nPikes,lots"), status=1)


def test_an_import_as_release_1_stored_it_replays_in_a_correction():
    game = game_of("basic", "note x")
    rows = [{"side": "red", "type": "foot", "count": 2, "details": {"group": "Van"}}]
    game.submit(Line("import r.csv", Call("import", {"file": {"rows": rows, "notes": ["cost"], "path": "r.csv"}})))
    game.play("drop 1")
    assert [(unit.name, unit.group) for unit in game.view().units()] == [("Foot 1", "Van"), ("Foot 2", "Van")]
