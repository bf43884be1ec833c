import pytest

from refaid.api import Refusal
from refaid.files.plugins import ruleset_named
from refaid.game.forces import BY_THE_REFEREE, Forces, Purchase
from refaid.game.playing import in_memory
from table import ending_of_game

TIGER = {"at": "24", "ap": "14", "armor": "B", "move": "5", "turret": "yes", "accuracy": "no", "sloped": "no"}


def builder(**settings):
    forces = Forces(ruleset_named("stalins-tanks"))
    forces.agree(settings)
    return forces


def for_sale(forces, side):
    return {name for name in forces.position.rulebook.types if not forces.why_not_for_sale(side, name)}


def played(forces, *lines):
    forces.set_count(Purchase("german", "marder"), 2)
    forces.set_count(Purchase("soviet", "ba32", hidden=True), 3)
    game = in_memory(forces.save("Clash", 1), seed=0)
    for line in lines:
        game.play(line)
    return game


def test_each_side_is_offered_its_own_counters():
    forces = builder()
    assert {"partisan", "t34c", "cav", "37", "afv"}.isdisjoint(for_sale(forces, "german"))
    assert {"pz3", "88flak", "ht", "20q"}.isdisjoint(for_sale(forces, "soviet"))
    assert {"inf", "mg", "truck", "et", "light-barrage"} <= for_sale(forces, "german") & for_sale(forces, "soviet")


@pytest.mark.parametrize(("year", "offered"), [(1941, {"50"}), (1942, {"50", "marder"}), (1944, {"marder", "nashorn"})])
def test_counters_go_by_the_year(year, offered):
    assert for_sale(builder(year=str(year)), "german") & {"50", "marder", "nashorn"} == offered


def test_a_counter_out_of_its_time_is_pointed_out_with_its_source():
    forces = builder(year="1941")
    forces.set_count(Purchase("german", "marder"), 1)
    assert "The German Marder III is in service from 1942 (27.2)." in forces.faults()
    assert forces.why_not_for_sale("soviet", "su76") == "in service from 1943 [house]"


def test_an_own_vehicle_is_priced_by_the_formula_and_kept_for_its_side():
    assert builder().invent("Tiger I", "pz3", "german", TIGER) == "tigeri"
    later = builder()
    assert later.price(Purchase("german", "tigeri")).points == 24 + 14 + 50 + 20 + 5
    assert ("tigeri" in for_sale(later, "german"), "tigeri" in for_sale(later, "soviet")) == (True, False)
    later.set_count(Purchase("german", "tigeri"), 2)
    assert "German Tiger I destroyed" in played(later).play("kill tiger").text


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [("Puma", TIGER, "234/2 already"), ("", TIGER, "name is empty"), ("Tiger", TIGER | {"ap": ""}, "needs its AP")],
)
def test_an_own_vehicle_that_will_not_do_is_refused_with_the_cause(name, typed, cause):
    with pytest.raises(Refusal, match=cause):
        builder().invent(name, "pz3", "german", typed)


def test_an_own_price_replaces_the_formula_for_that_counter_alone_until_it_is_emptied():
    forces = builder()
    forces.learn("ba32", {"agreed_cost": "99"})
    forces.invent("BA-64", "ba32", "soviet", TIGER | {"agreed_cost": ""})
    assert [forces.price(Purchase("soviet", name)).points for name in ("ba32", "ba64")] == [99, 113]
    forces.learn("ba32", {"agreed_cost": ""})
    assert forces.price(Purchase("soviet", "ba32")).points == 70


def test_a_meeting_engagement_is_won_on_the_cost_of_losses():
    ending = ending_of_game(played(builder(), "kill marder", "kill ba32 x2", "nn", "nn"))
    assert ending.winner == "german"
    assert ending.score == [("Enemy units destroyed, at cost", ["140", "79"]), ("Victory points", ["140", "79"])]


@pytest.mark.parametrize(("lines", "winner"), [([], "german"), (["claim objective ba32"], "soviet")])
def test_an_attack_is_won_on_its_objective(lines, winner):
    forces = builder()
    forces.situation = "Soviet attack, 2 to 1"
    assert ending_of_game(played(forces, *lines, "nn", "nn")).winner == winner


def test_every_victory_on_offer_ends_with_a_result_and_a_score():
    for situation in builder().pricing.situations:
        for name in builder().pricing.endings(situation):
            forces = builder()
            forces.situation = situation
            forces.choose_ending(name)
            ending = ending_of_game(played(forces, "exit marder", "nn", "nn"))
            assert ending.winner, (situation, name)
            assert ending.score, (situation, name)


def test_the_referee_may_keep_the_verdict():
    forces = builder()
    forces.choose_ending(BY_THE_REFEREE)
    assert ending_of_game(played(forces, "nn", "nn")).winner is None
