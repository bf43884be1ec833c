import pytest

from table import Play


def war(*lines):
    return Play("border-war", *lines)


def battle(red, blue):
    return [f"debrief General {red} average", f"debrief Marshal {blue} average", "nn"]


@pytest.mark.parametrize("morale", range(-1, 12))
def test_every_rating_can_fail_and_more_losses_never_help(morale):
    order = ["obeys", "halts", "falls back", "routs"]
    game = war(f"set Line morale={morale}")
    results = [game.outcome("check Line")] + [game.outcome("lose Line 69", "check Line") for _ in range(10)]
    assert results == sorted(results, key=order.index)
    assert results[-1] != "obeys"


def test_a_unit_of_one_man_does_not_obey_just_because_its_commander_is_near():
    assert war("lose Line 699").outcome("check Line co") == "routs"


def test_a_ruling_is_one_plain_sentence_with_its_working_beside_it():
    result = war("lose Militia 300").play("check Militia")
    assert result["text"] == "Militia FALLS BACK at morale 2, with 37% lost. [house]"
    assert result["rulings"][0]["working"] == (
        "quality 2, confidence 2 in a new officer [house], physical 3, mental 2: average 2.25, rounded to 2"
    )


@pytest.mark.parametrize(
    ("lost", "words", "outcome"), [(999, "49%", "falls back"), (1000, "50%", "routs"), (1, "under 1%", "obeys")]
)
def test_the_percentage_read_out_is_in_the_column_used(lost, words, outcome):
    result = war("set Militia strength=2000", f"lose Militia {lost}").play("check Militia")
    assert (f"with {words} lost" in result["text"], result["outcome"]) == (True, outcome)


@pytest.mark.parametrize("fate", ["kill", "exit"])
def test_a_commander_who_is_gone_gives_neither_his_two_nor_his_confidence(fate):
    game = war("set General leadership=5", "set Colonel leadership=3")
    assert game.unit("Guards")["morale"] == 5
    assert "Who takes over from General? Answer: Colonel, nobody." in game.text(f"{fate} General")
    game.refuses("check Guards co", "no commander")
    assert game.play("check Guards")["values"]["rating"] == 3
    game.play("answer Colonel")
    assert game.play("check Guards co")["values"]["rating"] == 6
    game.refuses("check Guards officer", "no other officer")


def test_a_fallen_officers_units_pass_up_the_chain_of_command_unasked():
    game = war("set Hussars group=Horse", "set Horse commander=General", "set General leadership=5", "kill Colonel")
    assert (game.due(), game.unit("Hussars")["morale"]) == ([], 4)


def test_restoring_the_officer_takes_the_question_away():
    assert war("kill General", "restore General").due() == []


def test_steady_needs_a_steady_friend():
    game = war("set Battery morale=3")
    game.refuses("check Fusiliers steady", "no friend")
    assert game.play("check Militia steady")["values"]["rating"] == 3
    game.play("kill Fusiliers")
    game.refuses("check Militia steady", "no friend")


def test_officers_still_to_debrief_are_named_before_the_battle_is_closed():
    assert (
        war("debrief General win good").reminders()
        == "Still to debrief before the next battle: Colonel, Marshal, Major"
    )


def test_the_war_goes_to_whoever_wins_more_battles_and_counts_the_men_of_all_three():
    game = war("lose Guards 100", *battle("win", "loss"), "lose Guards 50", *battle("loss", "win"), "kill Battery")
    game.play(*battle("win", "loss"))
    ending = game.ending()
    assert (ending.winner, "Red won more battles, 2 to 1" in ending.why) == ("red", True)
    assert ending.score == [
        ("Battle 1", ["won", "lost"]),
        ("Battle 2", ["lost", "won"]),
        ("Battle 3", ["won", "lost"]),
        ("Men lost in all", ["150", "100"]),
        ("Battles won", ["2", "1"]),
    ]


@pytest.mark.parametrize(
    ("lines", "winner"),
    [
        (["lose Line 5", *battle("win", "loss"), *battle("loss", "win"), *battle("draw", "draw")], "blue"),
        (["lose Militia 5", "nn", "nn", "nn"], "red"),
        (["nn", "nn", "nn"], "draw"),
    ],
)
def test_a_close_war_or_one_with_no_debriefs_still_has_a_result(lines, winner):
    assert war(*lines).fact("winner") == winner


def test_a_fallen_officer_earns_no_rating_and_has_no_say_in_the_result():
    game = war("kill General", "nobody")
    text = game.text("debrief General win good")
    assert "has fallen" in text and "next battle" not in text
    game.play("debrief Colonel loss poor", "debrief Marshal draw average")
    assert "Battle 1 goes to Blue" in game.text("nn")


def test_no_reminder_outlives_the_last_battle():
    assert war("nn", "nn").reminders()
    assert not war("nn", "nn", "nn").reminders()


@pytest.mark.parametrize(("result", "is_odd"), [("win", True), ("loss", False)])
def test_a_win_for_both_sides_is_taken_with_a_warning(result, is_odd):
    text = Play("border-war", "debrief General win good").text(f"debrief Marshal {result} good")
    assert ("General, on the other side, was given a win too" in text) == is_odd
