import pytest

from table import Play, write

TO_THE_LAST_TURN = "set turn=8 side=german"


def hedgehog(*lines):
    return Play("hedgehog", "skip", "skip", *lines)


@pytest.mark.parametrize("fate", ["kill", "exit"])
def test_a_claim_lapses_with_the_unit_that_made_it(fate):
    game = hedgehog("claim 1719 soviet t34b 1")
    assert "The claim on 1719 lapses" in game.text(f"{fate} soviet t34b 1")
    game.play(TO_THE_LAST_TURN, "nn")
    assert (game.fact("winner"), game.due("question")) == ("german", [])


@pytest.mark.parametrize(("answer", "winner"), [("yes", "soviet"), ("no", "german"), ("skip", "soviet")])
def test_an_old_claim_is_confirmed_before_it_wins(answer, winner):
    game = hedgehog("claim 1719 soviet t34b 1", TO_THE_LAST_TURN)
    assert "Is a Soviet unit still in 1719?" in game.text("nn")
    assert (game.fact("winner"), game.ending()) == (None, None)
    game.play(answer)
    assert game.fact("winner") == game.ending().winner == winner


@pytest.mark.parametrize(
    ("lines", "winner"),
    [(["claim 1719"], "soviet"), (["claim 1719 t34b 1", "kill kv1a"], "soviet"), (["claim 1719", "kill kv1a"], None)],
)
def test_a_claim_of_the_last_turn_stands_unless_its_unit_may_have_been_lost(lines, winner):
    game = hedgehog(TO_THE_LAST_TURN, *lines, "nn")
    assert game.fact("winner") == winner


def test_every_objective_that_must_be_held_is_confirmed_and_one_that_is_kept_is_not():
    write(
        "ford.toml",
        """ruleset = "stalins-tanks"
        turns = 2
        units = [{ side = "german", type = "inf", count = 3 }, { side = "soviet", type = "inf", arrives = 2 }]
        settings = { aircraft = false }
        victory.objectives = [
          { name = "ford", points = 4 }, { name = "mill", points = 2 }, { name = "depot", points = 1, kept = true },
        ]""",
    )
    game = Play("ford.toml", "claim ford", "claim mill", "claim depot")
    game.refuses("claim ford soviet inf", "not on the map")
    game.play("nn", "nn", "nn", "nn", "no")
    assert game.fact("winner") is None
    assert "GERMAN VICTORY: German 3, Soviet 0." in game.text("yes")


def test_the_verdict_waits_for_the_fate_of_passengers():
    game = Play("route-patrol", "mount german inf ht", "set turn=6 side=soviet", "kill german ht 1", "nn")
    assert game.fact("winner") is None
    assert "VICTORY" in game.text("destroyed")


def test_a_line_of_the_score_lists_its_kinds_of_unit_as_a_phrase():
    game = Play("airfield", "kill soviet cav", "set turn=6 side=german", "nn")
    assert "Enemy armored cars and infantry destroyed, 0.5 each" in [line.label for line in game.ending().score]


def test_an_objective_with_no_name_of_its_own_is_the_objective():
    write(
        "mine.toml",
        'ruleset = "stalins-tanks"\nturns = 2\nunits = [{ side = "soviet", type = "inf" }]\n'
        '[victory]\nobjectives = [{ name = "objective", points = 5 }]',
    )
    game = Play("mine.toml")
    assert "holds the objective for 5 points" in game.text("claim objective soviet inf")
    assert "Is a Soviet unit still in the objective?" in game.text(*["nn"] * 4)
    game.play("yes")
    assert game.ending().score[0].label == "The objective"
