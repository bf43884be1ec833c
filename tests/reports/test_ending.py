import pytest

from refaid.api import WINNER, Period, Ruleset, Side
from refaid.reports.ending import ending_of
from table import ROOT, game_of, write


def ending(game, viewer="referee"):
    return ending_of(game.view(viewer), game.history.entries)


def played_through(scenario):
    recorded = (ROOT / f"tests/playthroughs/{scenario}.txt").read_text(encoding="utf-8")
    return game_of(scenario, *(line[2:] for line in recorded.splitlines() if line.startswith("> ")))


def test_there_is_none_until_the_last_turn_is_over():
    game = game_of(str(write("short.toml", 'ruleset = "landships"\nturns = 6')), *["nn"] * 11)
    assert ending(game) is None
    game.play("nn")
    assert ending(game)[:2] == (None, "THE LAST TURN IS OVER")
    game.play("set winner=draw")
    assert ending(game)[:3] == ("draw", "A DRAW", "The referee gave the verdict.")


@pytest.mark.parametrize(
    ("scenario", "verdict", "why"),
    [
        ("airfield", "SOVIET VICTORY", "The Soviet side has more victory points, 10 to 3.5 (28.1)."),
        ("route-patrol", "GERMAN VICTORY", "The German side has more victory points, 7 to 3 (28.2)."),
        ("hedgehog", "GERMAN VICTORY", "Nobody holds 1719 at the end (28.3)."),
        ("tractor-factory", "GERMAN VICTORY", "The referee gave the verdict, with Tractor Factory in German hands."),
    ],
)
def test_who_won_and_why(scenario, verdict, why):
    assert ending(played_through(scenario))[1:3] == (verdict, why)


def test_the_items_add_up_to_the_total_even_if_the_referee_sets_it():
    game = played_through("airfield")
    game.play("set german vp=6")
    found = ending(game)
    *items, total = found.score
    assert found.has_total
    assert dict(zip(found.sides, total.figures, strict=True)) == {"german": "6", "soviet": "10"}
    for column, figure in enumerate(total.figures):
        assert sum(float(item.figures[column]) for item in items if item.figures[column] != "-") == float(figure)


def test_a_garrison_wiped_out():
    found = ending(game_of("hedgehog", "k gi x6", "k g mg x2", "k g 50", "k g 75"))
    assert found.why == "Every German at-start unit is destroyed (28.3)."
    assert found.score[1].label == "At-start units left"
    assert "0 of 10" in found.score[1].figures


def test_without_a_score_it_gives_losses_and_keeps_totals_under_fog():
    lines = ["add red foot name=Guards strength=600", "add red foot name=Militia strength=400", "add blue gun x2"]
    game = game_of("basic", *lines, "lose Guards 50", "kill Militia", "set fog=yes", "set winner=blue")
    assert ending(game).score == [("Units lost", ["1 of 2", "0 of 2"]), ("Strength lost", ["450 of 1000", "-"])]
    assert ending(game, "blue").score == [("Units lost", ["1", "0 of 2"]), ("Strength lost", ["450", "-"])]


def test_the_reason_comes_from_the_entry_and_a_failing_score_says_so():
    rules = Ruleset("small", "Small", [Side("a", "A")], [Period(["play"])])

    @rules.command("storm")
    def storm(table):
        table.set(WINNER, None, "a")
        table.announce("The gate falls, and A wins.")
        table.announce("It rains.")
        table.confide(None, "The traitor won it.")

    rules.score(lambda position: 1 / 0)
    found = ending(game_of(rules, "storm", "nn"), "public")
    assert found.why == "The gate falls, and A wins."
    assert "ZeroDivisionError" in found.score[0].label


def test_a_toml_ending_has_its_reason_the_losses_and_the_sides_counters():
    rules = """
        sides = ["red", "blue"]
        types.foot = {}
        counters.vp = { of = "side" }
        army = { break_point = "1", defeat = true }
    """
    found = ending(game_of(str(write("r.toml", rules)), "add red foot x2", "add blue foot", "set blue vp=3", "k red"))
    assert found.why == "BLUE VICTORY: the Red side has reached its break point."
    assert found.score == [("Units lost", ["1 of 2", "0 of 1"]), ("VP", ["0", "3"])]
