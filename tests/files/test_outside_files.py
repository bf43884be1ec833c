"""A scenario or ruleset from a stranger takes no file from beyond its folder unannounced."""

import json
import sys
from pathlib import Path

import pytest

from links import link
from pilot import at
from refaid.api import Refusal
from refaid.files import folders
from refaid.game.saved_games import open_or_start
from table import shell, write

CHART = "d6,result\n1-3,secret\n4-6,other\n"
RULES = 'name = "club"\nsides = ["red", "blue"]\n'
WARNING = "from outside its own folder"
GREEDY = {
    "chart": ('ruleset = "basic"\ncharts = { x = "../private/chart.csv" }', "chart.csv"),
    "roster": ('ruleset = "basic"\nroster = "../private/roster.csv"', "roster.csv"),
    "ruleset": ('ruleset = "../private/club.toml"', "club.toml"),
    "its ruleset's chart": ('ruleset = "greedy.toml"', "chart.csv"),
    "a ruleset alone": (RULES + 'charts.x.file = "../private/chart.csv"', "chart.csv"),
}


def private_files():
    write("private/chart.csv", CHART)
    write("private/roster.csv", "side,name\nred,Guards\n")
    write("private/club.toml", RULES)
    write("sent/greedy.toml", RULES + 'charts.x.file = "../private/chart.csv"')


@pytest.mark.parametrize(("text", "taken"), GREEDY.values(), ids=GREEDY)
def test_what_is_read_from_outside_is_named(text, taken):
    private_files()
    scenario = write("sent/battle.toml", text)
    warning = f"{Path('private', taken).resolve()}, {WARNING}"
    assert warning in shell("new", scenario, "game.refaid")
    assert warning in shell("check", scenario)


def test_a_link_is_followed_to_where_it_leads():
    private_files()
    link(Path("sent/chart.csv"), Path("private/chart.csv"))
    assert WARNING in shell("new", write("sent/b.toml", 'ruleset = "basic"\ncharts.x = "chart.csv"'), "game.refaid")


def test_its_own_folder_and_the_referees_rulesets_need_no_warning():
    write("sent/charts/chart.csv", CHART)
    rules = write(folders.rulesets() / "club.toml", RULES)
    scenario = write("sent/b.toml", f'ruleset = {json.dumps(str(rules))}\ncharts.x = "charts/../charts/chart.csv"')
    assert shell("new", scenario, "game.refaid") == "b: made game.refaid.\n"


def test_reloading_names_a_chart_from_outside():
    private_files()
    shell("new", "private/club.toml", "game.refaid")
    assert WARNING in shell("run", "game.refaid", "reload sent/greedy.toml")


def test_play_saves_no_game_unless_the_referee_agrees():
    def decline(warning):
        raise Refusal(warning)

    private_files()
    with pytest.raises(Refusal, match=WARNING):
        open_or_start("sent/greedy.toml", {}, None, before_saving=lambda: None, agree=decline)
    assert not folders.games().exists()


def a_greedy_scenario_is_installed():
    chart = write("private/chart.csv", CHART).resolve()
    write(folders.scenarios() / "b.toml", f'ruleset = "basic"\ntitle = "Ambush"\ncharts.x = {json.dumps(str(chart))}')


@at(a_greedy_scenario_is_installed, size=(140, 40))
async def test_the_start_screen_asks_first_and_a_stray_enter_declines(referee):
    await referee.click("Ambush")
    await referee.press("enter")
    await referee.sees("Do not start it")
    await referee.press("enter")
    assert "Set-up" not in referee.on_screen()
    await referee.press("enter", "down", "enter")
    await referee.sees("Set-up")


@pytest.mark.parametrize("name", ["../../../private/values", "{folder}/private/values", "x" * 300], ids=range(3))
def test_a_rulesets_name_is_never_a_path(name, tmp_path):
    for folder in (folders.unit_values(), folders.charts()):
        folder.mkdir(parents=True)
    write("private/values.toml", '[inf]\nlabel = "secret"')
    write("private/values/chart.csv", CHART)
    name = json.dumps(name.format(folder=tmp_path.as_posix()))
    shell("new", write("sent/rules.toml", f'name = {name}\nsides = ["a", "b"]\n[types.inf]'), "game.refaid")
    assert b"secret" not in Path("game.refaid").read_bytes()


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has such paths")
def test_another_computer_is_never_called_on():
    scenario = write("b.toml", "ruleset = 'basic'\nroster = '//localhost/share/roster.csv'")
    assert "on another computer" in shell("new", scenario, "game.refaid", status=1)
