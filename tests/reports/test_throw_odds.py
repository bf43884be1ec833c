from collections import Counter
from fractions import Fraction
from itertools import product
from threading import Event

import pytest

from refaid.api import Period, Refusal, Ruleset, Side
from refaid.commands.parsing import parse_line
from refaid.engine.odds.tally import percent
from refaid.reports.throw_odds import WIDTH, throw_odds
from table import game_of

D6, D10 = range(1, 7), range(1, 11)
MORALE = ("hedgehog", "k gi x4", "nn", "nn")


def odds(game, text, *faces):
    return throw_odds(parse_line(text, game.view()), game.view(), faces, Event())


def outcome_of(game, text, faces):
    return game.trial(parse_line(text, game.view())._replace(faces=faces)).outcome


def game_with(rule, outcomes=()):
    rules = Ruleset("trial", "Trial", [Side("red", "Red"), Side("blue", "Blue")], [Period(["play"])])
    rules.command("go", outcomes=outcomes)(rule)
    return game_of(rules)


@pytest.mark.parametrize(
    ("opening", "line", "dice"),
    [
        (MORALE, "roll morale", [D6, D6]),
        (("tractor-factory",), "fire g1 s1 mod=1", [D10, D10]),
        (("tractor-factory",), "3d6kh2>8", [D6, D6, D6]),
        (("tractor-factory",), "d10-2d6>0", [D10, D6, D6]),
        (("tractor-factory",), "d66>34", [D6, D6]),
    ],
)
def test_the_chances_after_any_faces_are_those_of_playing_every_way(opening, line, dice):
    game = game_of(*opening)
    played = {faces: outcome_of(game, line, faces) for faces in product(*dice)}
    for first in {faces[:thrown] for faces in played for thrown in range(len(dice))}:
        ways = Counter(outcome for faces, outcome in played.items() if faces[: len(first)] == first)
        expected = {
            f"{outcome.replace('-', ' ').capitalize()} {percent(Fraction(number, ways.total()))}"
            for outcome, number in ways.items()
        }
        assert set(odds(game, line, *first).chances.split(" · ")) == expected


def test_what_the_dice_need_is_what_play_finds():
    game = game_of(*MORALE)
    shaken = [sum(faces) for faces in product(D6, D6) if outcome_of(game, "roll morale", faces) == "shaken"]
    assert odds(game, "roll morale", 5).needs == f"Shaken on {min(shaken)} or more, before modifiers."


@pytest.mark.parametrize(
    ("scenario", "line", "faces", "chances", "needs"),
    [
        ("hedgehog", "2d6", [], "Mean 7.0", ""),
        ("hedgehog", "2d6", [5], "Mean 8.5", ""),
        ("hedgehog", "2d6", [5, 1], "", ""),
        ("hedgehog", "d6!", [], "Mean about 4.2", ""),
        ("hedgehog", "40d6 4+", [6], "Mean 20.5 hits", ""),
        ("hedgehog", "2d6+1>9", [], "Yes 28% · No 72%", "Yes on 9 or more, before modifiers."),
        ("hedgehog", "roll superiority", [], "German 58% · Tie 14% · Soviet 28%", ""),
        (
            "hedgehog",
            "roll superiority",
            [2],
            "German 33% · Tie 17% · Soviet 50%",
            "German on 2 or less, tie on 3, Soviet on 4 or more.",
        ),
        ("tractor-factory", "artillery s1 inf x3", [], "Each: no effect 79% · damaged 21%", ""),
        (
            "tractor-factory",
            "artillery s1 inf x3",
            [9],
            "This one: no effect 50% · damaged 50%",
            "Damaged on 5 or less.",
        ),
        (
            "sunken-road",
            "f 12 c2 +1",
            [2],
            "Each: eliminated 50% · retreats 50%",
            "Eliminated on 3 or less, retreats on 4 or more.",
        ),
    ],
)
def test_the_words(scenario, line, faces, chances, needs):
    assert odds(game_of(scenario), line, *faces) == (chances, needs)


def test_a_waiting_line_has_odds_that_allow_for_its_dice():
    game = game_of("tractor-factory", "3d6 = 6 6")
    assert odds(game, "roll").chances == "Mean 15.5"
    assert "mean 15.50" in game.play("odds roll").text
    game = game_of("tractor-factory", "fire g1 s1 mod=0 = 4")
    assert odds(game, "roll") == ("No effect 90% · Damaged 10%", "Damaged on 1.")


def test_a_part_thrown_bucket_is_still_counted_exactly():
    def go(table):
        table.decide("rout" if table.roll("21d6 4+", "volley").total > 11 else "stand")

    assert odds(game_with(go, ("stand", "rout")), "go", 6) == (
        "Expect 11.0 hits · Stand 59% · Rout 41%",
        "Each die hits on 4 or more. Rout on 12 or more hits.",
    )


def test_a_bucket_that_only_hits_or_misses_says_what_each_die_needs():
    def go(table):
        table.decide("hit" if table.roll("6d6 5+", "volley").total else "miss")

    game = game_with(go, ("miss", "hit"))
    assert odds(game, "go") == ("Expect 2.0 hits", "Each die hits on 5 or more.")
    assert odds(game, "go", 6, 6, 6) == ("Expect 4.0 hits", "Each die hits on 5 or more.")


def test_nothing_is_needed_of_a_die_whose_decision_a_later_one_may_overturn():
    def go(table):
        if table.decide("hit" if table.roll("d6", "aim").total > 3 else "miss") == "hit":
            table.decide("miss" if table.roll("d6", "save").total == 6 else "hit")

    assert odds(game_with(go, ("miss", "hit")), "go") == ("Miss 58% · Hit 42%", "")


def test_dice_thrown_once_the_outcome_is_settled_have_no_odds():
    def go(table):
        table.decide("hit" if table.roll("d6", "aim").total > 3 else "miss")
        table.roll("d6", "scatter")

    game = game_with(go, ("miss", "hit"))
    assert odds(game, "go").needs == "Hit on 4 or more."
    assert odds(game, "go", 4) == ("", "")


def test_many_outcomes_are_cut_to_the_likeliest():
    def go(table):
        table.decide(f"result-of-{table.roll('2d6', 'event').total}")

    chances = odds(game_with(go), "go").chances
    assert len(chances) <= WIDTH
    assert chances.startswith("Result-of-7 17% · ")
    assert chances.endswith(" …")


def test_odds_that_are_no_longer_wanted_stop():
    game, stop = game_of(*MORALE), Event()
    stop.set()
    with pytest.raises(Refusal, match="no longer wanted"):
        throw_odds(parse_line("roll morale", game.view()), game.view(), (), stop)


def test_an_outcome_that_lists_counters_uses_their_labels():
    game = game_of("hedgehog", "next turn")
    assert "StuG-B or Marder III 8%" in str(odds(game, "roll reinforcements"))
