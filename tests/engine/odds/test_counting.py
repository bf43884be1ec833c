from fractions import Fraction
from threading import Event

import pytest

from refaid.api import Period, Refusal, Ruleset, Side
from refaid.engine.entries import Call
from refaid.engine.odds.finding import odds_of
from table import Play, game_of, write


def small():
    return Ruleset("small", "Small", [Side("a", "A")], [Period(["play"])])


def with_shot(rule):
    rules = small()
    rules.command("shoot", outcomes=("miss", "hit"))(rule)
    return rules


def test_dice_after_a_final_decision_are_not_followed():
    def shoot(table):
        table.decide("hit" if table.roll("d6", "shot").total == 6 else "miss", final=True)
        while True:
            table.roll("d100", "scatter")

    result = Play(with_shot(shoot)).play("odds shoot")
    assert (result["odds"], result["exact"]) == ({"miss": "5/6", "hit": "1/6"}, True)


def test_a_draw_has_odds():
    rules = with_shot(lambda table: table.decide(table.draw({"hit": 2, "miss": 3}, "card")))
    assert Play(rules).odds("shoot") == {"miss": "3/5", "hit": "2/5"}


def test_the_odds_of_a_waiting_line_allow_for_the_dice_it_has():
    rules = with_shot(lambda table: table.decide("hit" if table.roll("3d6", "shot").total >= 17 else "miss"))
    assert Play(rules, "shoot = 6 6").odds("roll") == {"miss": "2/3", "hit": "1/3"}


def test_a_hook_that_changes_the_outcome_is_allowed_for():
    def shoot(table):
        table.decide("hit")
        table.add("a", "crater")

    rules = with_shot(shoot)
    rules.after_line(lambda table, before: table.decide("hit" if table.roll("d2", "dud").total == 1 else "miss"))
    result = Play(rules).play("odds shoot")
    hit, trials = map(int, result["odds"]["hit"].split("/"))
    assert not result["exact"]
    assert 0.4 < hit / trials < 0.6


def test_a_line_that_never_stops_rolling_is_refused():
    def shoot(table):
        while True:
            table.roll("d6", "shot")

    game = game_of(with_shot(shoot))
    with pytest.raises(Refusal, match="keeps on rolling"):
        odds_of(game.rulebook, game.state, Call("shoot"), seconds=0.1)


def test_the_work_ends_as_soon_as_it_is_stopped():
    stop, runs = Event(), []

    def shoot(table):
        runs.append(1)
        stop.set()
        table.roll("d100", "shot")

    game = game_of(with_shot(shoot))
    with pytest.raises(Refusal, match="no longer wanted"):
        odds_of(game.rulebook, game.state, Call("shoot"), stop)
    assert len(runs) == 1


def test_a_chart_that_leads_back_to_itself_has_approximate_odds():
    write("again.csv", "d6,result\n1,-> again\n2-6,done\n")
    result = Play("basic", "chart add again again.csv").play("odds chart again")
    assert (result["odds"], result["exact"]) == ({"done": "1"}, False)


def test_a_unit_that_the_rule_adds_displaces_none():
    def shoot(table):
        table.add("a", "horse")
        table.decide("hit" if table.roll("d6", "shot").total <= len(table.units()) else "miss")

    rules = with_shot(shoot)
    rules.at_start(lambda table: table.add("a", "foot", 2))
    assert Play(rules).odds("shoot")["hit"] == "1/2"


def damage(table):
    return sum(table.roll("d6", "damage").total for _ in range(8))


def test_a_decision_that_always_stood_keeps_its_fractions_though_they_are_not_proved():
    def shoot(table):
        if table.decide("hit" if table.roll("d6", "shot").total >= 5 else "miss") == "hit":
            table.report(damage=damage(table))

    result = Play(with_shot(shoot)).play("odds shoot")
    assert (result["odds"], result["exact"]) == ({"miss": "2/3", "hit": "1/3"}, False)


def test_one_that_did_not_is_estimated():
    def shoot(table):
        table.decide("hit")
        if damage(table) % 2:
            table.decide("miss")

    result = Play(with_shot(shoot)).play("odds shoot")
    assert result["trials"]
    assert 0.4 < Fraction(result["odds"]["hit"]) < 0.6


def test_so_does_a_batch_whose_subjects_look_at_everything_after_deciding():
    def shoot(table):
        def shot(unit):
            if table.decide("hit" if table.roll("d3", "shot").total == 3 else "miss") == "hit":
                table.destroy(unit)
                table.announce(f"{table.lost('a')} lost.")

        table.each(table.units(), shot)

    assert Play(with_shot(shoot), "add a foot x16").odds("shoot")["miss"] == str(Fraction(2, 3) ** 16)
