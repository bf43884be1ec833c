import pytest

from refaid.api import Period, Ruleset, Side
from table import Play


@pytest.fixture
def held():
    """The German has just held a check that one more loss would have failed."""
    game = Play("hedgehog", "k gi x2", "nn", "nn", "k gi x2", "nn")
    assert game.outcome("roll morale 4 4") == "holds"
    return game


def test_a_changed_ruling_is_shown_and_waits_for_an_answer(held):
    assert "holds, now SHAKEN" in held.text("late k gm")
    assert (held.side("german")["lost"], held.due("question")) == (4, ["question"])
    held.play("odds 2d6", "apply")
    assert (held.side("german")["lost"], held.side("german")["shaken"]) == (5, True)
    assert "[struck out] German morale (30.2): 4+4" in held.log()


@pytest.mark.parametrize("line", ["answer cancel", "undo", "note something else"])
def test_any_other_line_cancels_it(held, line):
    held.play("late k gm", line)
    assert (held.side("german")["lost"], held.due("question")) == (4, [])


def test_a_correction_is_one_undo_step(held):
    before = held.show(), held.log()
    held.play("late k gm", "answer apply")
    after = held.show(), held.log()
    held.play("undo")
    assert (held.show(), held.log()) == before
    held.play("redo")
    assert (held.show(), held.log()) == after


def test_a_ruling_that_stands_is_pinned_against_later_corrections(held):
    held.play("late k gm", "answer stand", "late k gm")
    assert (held.side("german")["lost"], held.side("german")["shaken"], held.due("question")) == (6, False, [])


def test_a_roll_that_has_become_necessary_is_owed():
    game = Play("hedgehog", "k gi x3", "nn")
    assert "Now owed: German morale check" in game.text("late k gm")
    assert game.odds("roll morale")["shaken"] == "7/12"


def test_a_line_that_no_longer_makes_sense_is_listed_and_can_come_back(held):
    assert "no longer makes sense" in held.text("drop 1")
    held.play("apply")
    assert "Struck out by a correction" in held.log()
    assert "counts again" in held.text("fix 1 k gi x2")
    held.play("apply")
    assert held.log().count("German morale (30.2): 4+4") >= 2
    assert held.due("morale") == []


def test_dice_follow_their_stand_and_a_new_stand_needs_its_own():
    game = Play("stalingrad", "add soviet inf x4 group=s", "note x", "artillery s inf = 9 1", "next repair", "r 9")
    game.play("fix 2 kill s inf")
    assert (game.side("soviet")["lost"], game.due()) == (2, [])
    assert "needs more dice" in game.text("fix 2 artillery s inf = 9 1")
    game.play("apply")
    assert game.due() == ["dice"]
    game.play("roll 1")
    assert (game.side("soviet")["lost"], game.side("soviet")["in_repair"]) == (1, 0)


def test_a_spare_die_is_shown_unused():
    game = Play("stalingrad", "add soviet inf x4 group=s", "artillery s inf = 9 1", "artillery s inf = 9 1")
    game.play("next repair", "r 9 2", "drop 2", "apply")
    assert "Unused dice: 9." in game.log()
    assert game.side("soviet")["lost"] == 0


def test_fix_keeps_the_dice_for_another_target():
    game = Play("stalingrad", "add soviet inf group=a", "add soviet tank group=b", "artillery a inf = 9 1")
    assert game.outcome("fix 3 artillery b tank") == "damaged"
    assert [unit["status"] for unit in game.units()] == ["active", "repair"]


def test_reroll_and_overrule_keep_both_in_the_log(held):
    assert held.outcome("reroll = 6 6") == "shaken"
    assert held.outcome("overrule hold") == "holds"
    assert not held.side("german")["shaken"]
    assert held.log().count("[struck out]") == 2
    held.refuses("overrule rout", "holds or shaken")


def test_overrule_reaches_one_of_a_batch():
    game = Play("stalingrad", "add soviet inf x2 group=s", "artillery s inf x2 = 9 1 9 1", "next repair", "r 9 9")
    game.play('overrule returned "Inf 1"')
    assert [unit["status"] for unit in game.units()] == ["active", "destroyed"]


def test_an_answer_goes_with_a_rerolled_shot():
    game = Play("stalingrad", "add german inf group=g", "add german tank group=g", "add soviet inf group=s")
    game.play("fire s g = 6 3", "answer tank", "reroll = 1 9")
    assert (game.side("german")["in_repair"], game.due()) == (0, [])


def test_a_winner_that_changes_is_asked_about():
    game = Play("hedgehog", "k gi x6 gm x2 g50", "k g75")
    assert "The winner: soviet, now NONE YET" in game.text("fix 1 k gi")
    game.play("stand")
    assert game.fact("winner") == "soviet"


def test_a_rule_mended_since_does_not_rewrite_the_ruling():
    rules, needs = Ruleset("shifting", "Shifting", [Side("a", "A")], [Period(["play"])]), [4]

    @rules.command("try", outcomes=("fail", "pass"))
    def attempt(table):
        table.announce(table.decide("pass" if table.roll("d6", "try").total >= needs[0] else "fail"))

    game = Play(rules, "note x", "try = 4")
    needs[0] = 6
    game.play("drop 1")
    assert game.due() == []
    assert "Ruled pass, though the dice give fail. pass [referee]" in game.log()


def test_what_cannot_be_corrected():
    game = Play("hedgehog", "k gi")
    game.refuses("late k gi", "no earlier")
    game.refuses("drop 0", "set-up")
    game.refuses("fix 9 k gi", "no entry 9")
    game.refuses("fix 1 undo", "cannot follow odds, fix or late")
    game.refuses("reroll", "nothing has been rolled")


def test_a_correction_far_back_in_a_long_game():
    game = Play("basic", "add red inf x5", "k red inf", *["nn", "2d6"] * 300, "k red inf")
    game.play("fix 2 k red inf x3")
    assert game.side("red")["lost"] == 4
    game.play("undo", "undo")
    assert game.side("red")["lost"] == 1


@pytest.mark.parametrize(
    ("lines", "lost"),
    [
        (["nn", "k gi", "late add german inf"], 1),
        (["nn", "k gi", "late mark gi disrupted"], 1),
        (["nn", "mark gi disrupted", "k german inf 1", "late k gi"], 2),
    ],
)
def test_a_correction_never_costs_a_later_casualty(lines, lost):
    game = Play("hedgehog", *lines)
    assert (game.side("german")["lost"], game.due("question")) == (lost, [])


def test_reroll_takes_the_roll_last_played_even_if_it_was_late():
    assert "second" in Play("basic", "nn", "2d6 first", "late 2d6 second").text("reroll")


def test_fix_shows_the_faces_that_it_has_no_use_for():
    assert "Unused dice: 4." in Play("basic", "2d6 = 3 4").text("fix 1 d6")


def test_fixing_a_line_whose_dice_came_in_two_goes_keeps_them_all():
    game = Play("sunken-road", "f 12 c1 = 3", "r 4 5 6")
    before = game.units()
    assert "corrected" in game.text("fix 1 f 13 c1")
    assert (game.units(), game.due("dice")) == (before, [])
