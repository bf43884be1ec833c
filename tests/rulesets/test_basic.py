import pytest

from table import Play


def brigade(*lines, **settings):
    return Play("basic", "add red line x4 group=Kempt", "add red line x4 group=Pack", *lines, **settings)


def is_broken(game, name):
    return game.group(name)["broken"]


@pytest.mark.parametrize(("point", "losses"), [("3", 3), ("50%", 4), ("30%", 3), ("1/3", 3), ("12.5%", 1), ("100%", 8)])
def test_a_side_breaks_at_its_point_rounded_up(point, losses):
    game = Play("basic", "add red line x8", f"set red break_point={point}", *["kill red line"] * (losses - 1))
    assert not game.side("red")["broken"]
    assert f"Red BREAKS, having lost {losses} of its 8 units." in game.text("kill red line")
    assert game.side("red")["broken"]


@pytest.mark.parametrize("point", ["0", "0%", "101%", "3/2", "1/0", "half", "-1", "2.5"])
def test_a_break_point_that_means_nothing_is_refused(point):
    brigade().refuses(f"set red break_point={point}", "3, 50% or 1/3")


def test_a_share_of_no_units_breaks_nobody():
    assert not Play("basic", "set red break_point=50%").side("red")["broken"]


def test_a_break_is_announced_once_and_mended_with_the_loss():
    game = brigade("set Kempt break_point=2", "kill Kempt line x2")
    assert "BREAKS" not in game.text("kill Kempt line")
    assert "Kempt is no longer broken" in game.text("restore Kempt line x2")


def test_one_that_the_referee_rallies_breaks_again_at_its_next_loss():
    game = brigade("set Kempt break_point=1", "kill Kempt line", "set Kempt broken=no", "next", "kill Pack line")
    assert not is_broken(game, "Kempt")
    assert "Kempt BREAKS" in game.text("kill Kempt line")


def test_strength_counts_the_men_of_a_unit_destroyed_outright():
    game = Play("basic", "add red foot name=A strength=60", "add red foot name=B strength=40", "add red general")
    game.play("set red break_by=strength break_point=45%", "lose A 4", "exit A")
    assert "44 of" not in game.text("kill B")
    assert "Strength lost 44/100" in game.shown()
    assert "BREAKS, having lost 45 of its 100 strength" in game.text("restore A", "lose A")


def test_a_break_point_out_of_reach_is_warned_of():
    assert "cannot reach its break point of 5" in brigade().text("set Kempt break_point=5")
    assert "none of its units has a strength" in brigade().text("set Kempt break_point=2 break_by=strength")


def test_one_test_is_owed_at_a_time_until_it_fails():
    game = brigade('set Kempt break_point=1 break_test="2d6<=7" player=North', "kill Kempt line", "kill Kempt line")
    assert [owed["text"] for owed in game.show()["due"]] == ["Kempt break test for North"]
    assert game.outcome("3 4") == "holds"
    assert game.due() == []
    assert game.outcome("kill Kempt line", "4 4") == "breaks"
    assert is_broken(game, "Kempt")
    game.play("overrule holds")
    assert not is_broken(game, "Kempt")


def test_a_test_lapses_when_the_loss_is_taken_back():
    game = brigade('set Kempt break_point=1 break_test="d6>=4"', "kill Kempt line")
    assert "Lapsed" in game.text("restore Kempt line")


def test_a_formation_with_nobody_left_breaks_without_a_test():
    game = brigade('set Kempt break_point=2 break_test="d6>=4"', "kill Kempt line x2", "kill Kempt")
    assert (is_broken(game, "Kempt"), game.due()) == (True, [])


def test_a_brigade_its_division_and_its_side_each_test():
    game = brigade("set Kempt parent=Fifth", "set Pack parent=Fifth")
    for force in ("Kempt", "Fifth", "red"):
        game.play(f'set {force} break_point=2 break_test="d6>=4"')
    game.play("kill Kempt line", "kill Pack line")
    assert [owed["group"] for owed in game.show()["due"]] == ["Fifth", None]


def test_renaming_a_formation_that_has_held_owes_nothing():
    game = brigade('set Kempt break_point=1 break_test="d6>=4"', "kill Kempt line", "5", "set Kempt name=Eighth")
    assert game.due() == []


def test_a_break_point_set_in_mid_game_takes_effect_at_once():
    assert brigade("kill Kempt line x2", 'set Kempt break_point=50% break_test="d6>=4"').due() == ["break"]


def test_under_fog_the_enemy_learns_nothing_of_a_break():
    game = brigade("set Kempt break_point=1", 'set red break_point=1 break_test="d6>=4"', fog="yes")
    game.play("kill Kempt line", "1")
    assert "BREAKS" in game.log("red")
    assert "BREAKS" not in game.log("blue")
    assert "broken" not in game.side("red", "blue")


def test_the_most_points_win_and_later_points_judge_again():
    game = Play("basic", "score red 2 the bridge", "score blue 1", "nn", turns=1)
    assert "RED VICTORY on points: Red 2, Blue 1." in game.text("nn")
    assert game.ending().score[-3:] == [
        ("VP for the bridge", ["2", "0"]),
        ("Other VP", ["0", "1"]),
        ("Victory points", ["2", "1"]),
    ]
    game.play("score blue 1")
    assert game.fact("winner") == "draw"
    game.play("set turns=2")
    assert game.fact("winner") is None


def test_points_never_overturn_the_referees_verdict():
    game = Play("basic", "score red 2", "nn", "nn", "set winner=blue", "score red 1", turns=1)
    assert game.fact("winner") == "blue"


def test_a_game_that_keeps_no_score_is_the_referees_to_judge():
    game = Play("basic", "nn", "nn", turns=1)
    assert game.fact("winner") is None
    game.refuses("finish", "Name the winner")
    assert game.text("finish blue") == "BLUE VICTORY. [referee]"


def test_a_game_can_be_ended_early_on_points():
    assert Play("basic", "score blue 3", "score blue -1", "finish").fact("winner") == "blue"


def test_losses_and_breaks_score_for_the_enemy():
    game = brigade("set Kempt break_point=2", "kill Kempt line x2", unit_points=1, formation_points=5)
    assert game.side("blue")["vp"] == 7
    game.play("restore Kempt line")
    assert game.side("blue")["vp"] == 1


def test_a_hidden_loss_scores_once_it_is_revealed():
    game = Play("basic", "add red gun hidden=yes", "kill red gun", unit_points=2)
    assert game.side("blue")["vp"] == 0
    game.play("reveal red gun")
    assert game.side("blue")["vp"] == 2


def test_with_three_sides_the_referee_says_who_scores():
    game = Play("basic", "add red line", "kill red line", sides="Red,Blue,Green", unit_points=2)
    assert game.show()["due"][0]["options"] == ["Blue", "Green"]
    game.play("Green")
    assert game.side("green")["vp"] == 2


def test_the_referee_is_reminded_when_one_side_is_left():
    game = brigade("add blue line", "set red break_point=1", "kill Kempt line")
    assert "Only Blue is unbroken" in game.reminders()


def test_a_new_formation_with_no_break_point_among_those_with_one_is_warned_of():
    game = brigade("set Kempt break_point=2")
    assert "Best has no break point" in game.text("add red line group=Best")
    assert "break point" not in game.text("add blue line group=Quiot")


def test_a_sides_name_picks_its_own_test_before_its_formations():
    game = brigade("set Kempt break_point=1 break_test=2d6<=7", "set red break_point=1 break_test=2d6<=9")
    game.play("kill Kempt line")
    assert game.odds("roll break red Kempt")["holds"] == "7/12"
    assert game.outcome("roll break red 4 4") == "holds"
    assert game.outcome("roll break red 4 4") == "breaks"


def test_under_fog_the_enemy_does_not_know_the_break_points():
    game = brigade("set Kempt break_point=37% break_test=2d6<=7", "set red break_point=41%", fog="yes")
    seen = f"{game.show('blue')} {game.log('blue')}"
    assert not any(secret in seen for secret in ("37%", "41%", "2d6<=7"))
    assert "41%" in str(game.show("red"))


def test_points_that_were_never_given_are_not_taken_back():
    assert brigade("kill Kempt line", "set unit_points=1", "restore Kempt line").side("blue")["vp"] == 0


def test_reinforcements_do_not_mend_a_broken_formation():
    game = brigade("set Kempt break_point=50%", "kill Kempt line x2", "add red line group=Kempt")
    assert is_broken(game, "Kempt")
    assert "BREAKS" not in game.text("kill Kempt line")


def test_a_verdict_on_points_follows_them_back_to_nothing():
    assert Play("basic", "set red vp=2", "nn", "nn", "set red vp=0", turns=1).fact("winner") == "draw"
