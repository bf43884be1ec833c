import pytest

from table import Play, shell, write


def campaign(*lines, scores="quality=4 physical=5 mental=4", **settings):
    forces = ["add red officer name=General", f"add red foot name=Guards strength=600 officer=general {scores}"]
    return Play("taylor", *forces, *lines, **settings)


def working(game, line):
    return game.play(line)["rulings"][0]["working"]


@pytest.mark.parametrize(
    ("battles", "means"),
    [
        (["win good lost=48/600", "loss poor lost=300/600", "win average lost=40/400"], ["3", "7/4", "11/4"]),
        (["loss average lost=330/600", "win good lost=45/500", "loss poor lost=255/500"], ["5/4", "13/4", "3/2"]),
        (["win average lost=20/100"] * 5 + ["loss average lost=20/100"] * 2, ["4", "4", "4"]),
        (["win good lost=0/100"] * 12, ["27/4"]),
    ],
)
def test_leadership_after_each_battle(battles, means):
    game, found = campaign(), []
    for battle in battles:
        game.play(f"debrief General {battle}", "nn")
        found.append(game.unit("General")["leadership_exact"])
    assert found[-len(means) :] == means


@pytest.mark.parametrize(("lost", "score"), [(0, 5), (99, 5), (100, 3), (500, 3), (501, 1), (1000, 1)])
def test_casualty_score_boundaries(lost, score):
    assert f"Casualties {score}:" in working(campaign(), f"debrief General draw good lost={lost}/1000")


def test_a_debrief_reaches_the_units_in_the_next_battle():
    game = campaign("lose Guards 48", scores="quality=3 physical=4 mental=4")
    assert "48 of 600" in game.text("debrief General win good")
    game.refuses("debrief General win good", "has been debriefed")
    assert game.unit("Guards")["morale"] == 3
    game.play("nn")
    assert (game.unit("Guards")["morale"], game.unit("Guards")["strength"]) == (4, 552)
    assert game.play("lose Guards 138", "check Guards")["values"]["casualty_percent"] == 25
    assert "won 1; score 1.5 → 3, rising" in game.text("view campaign")


@pytest.mark.parametrize(
    ("situation", "settings", "rating"),
    [
        ("co cover", {}, 7),
        ("weather alone", {}, 2),
        ("co officer steady cover standard cover", {}, 10),
        ("co officer cover weather alone", {"modifiers": "once"}, 6),
        ("", {"rounding": "down"}, 3),
    ],
)
def test_ratings(situation, settings, rating):
    game = campaign("add red foot name=Friend morale=4", **settings)
    assert game.play(f"check Guards {situation}")["values"]["rating"] == rating


def test_halves_round_up():
    assert campaign(scores="quality=4 physical=2 mental=2").unit("Guards")["morale"] == 3


def test_weather_lasts_one_battle():
    game = campaign("weather bad")
    assert [game.play(*lines)["values"]["rating"] for lines in (["c Guards weather"], ["nn", "c Guards"])] == [3, 4]


def test_the_house_chart_says_so_until_it_is_replaced():
    game = campaign("debrief General win good", "nn")
    assert game.text("c Guards").endswith("[house]")
    write("book.csv", "Morale,0-49%,50-100%\n1-3,runs,runs\n4+,stands,runs")
    result = game.play("chart add behaviour book.csv", "c Guards")
    assert (result["outcome"], "house" in result["text"]) == ("stands", False)


def test_what_is_missing_is_named():
    game = campaign(scores="quality=4")
    game.refuses("check Guards", "physical= mental=")
    game.refuses("debrief General win good lost=7/5", "cannot read")
    assert "no officer called Nobody" in game.text("set Guards officer=Nobody")
    assert game.side("red")["total"] == 1


def test_any_share_of_losses_finds_its_column():
    assert campaign("lose Guards 50").play("check Guards")["values"]["casualty_percent"] == pytest.approx(100 / 12)


def test_a_renamed_officer_keeps_his_units():
    game = Play("border-war", 'set "Red General" name=Renamed', "add red officer name=General")
    assert game.play("check Guards")["values"]["rating"] == 4
    assert game.unit("Guards")["officer"] == "Renamed"
    assert "0 of 1300 lost" in game.text("debrief Renamed win good")


def test_a_renamed_officer_is_exported_by_name():
    shell("new", "border-war", "one.refaid")
    shell("run", "one.refaid", 'set "Red General" name=Renamed')
    shell("export", "one.refaid", "-o", "next.toml")
    guards = Play("next.toml").unit("Guards")
    assert (guards["officer"], guards["morale"]) == ("Renamed", 4)


def division(*lines):
    return campaign(
        "add red officer name=Colonel leadership=1",
        "set General leadership=5",
        "add red foot name=Line strength=700 quality=3 physical=3 mental=3 group=brigade",
        "set brigade parent=division",
        "set division commander=General",
        *lines,
    )


@pytest.mark.parametrize(
    ("lines", "confidence"),
    [
        ([], 5),
        (["set brigade commander=Colonel"], 1),
        (["set brigade commander=Line"], 5),
        (["set Line officer=Colonel"], 1),
        (["set Line officer=Colonel", "set Line officer=none"], 5),
    ],
)
def test_a_unit_that_names_no_officer_has_its_formations(lines, confidence):
    assert f"confidence {confidence}" in working(division(*lines), "check Line")


def test_a_misspelt_officer_is_not_passed_over_for_the_formations():
    division("set Line officer=Colonle").refuses("check Line", "officer=")


def test_a_commander_is_debriefed_on_his_formations_losses():
    assert "70 of 1300 lost" in division("lose Line 70").text("debrief General win good")
