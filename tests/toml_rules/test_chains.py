from fractions import Fraction

import pytest

from table import write
from toml_games import SIDES, amount, game_with, mean

FOOT = "types.foot.strength = 5\n"
BOTH = ("add red foot", "add blue foot")


def test_every_then_is_followed_in_order_and_the_last_gives_the_outcome():
    game = game_with("""
        rolls.a = { dice = "d6", at_least = 1, results.pass = [{ then = "b" }, { then = "c" }] }
        rolls.b = { dice = "d6", bands = { "1-6" = "bee" }, do.then = "d" }
        rolls.c = { dice = "d6", bands = { "1-6" = "sea" } }
        rolls.d = { dice = "d6", bands = { "1-6" = "dee" } }
    """)
    result = game.play("a = 1 2 3 4")
    assert (result["outcome"], result["text"].index("DEE") < result["text"].index("SEA")) == ("sea", True)


def test_cells_that_differ_only_in_case_have_their_own_effects():
    rules = (
        FOOT
        + """
        charts.c.grid = "d6,r\\n1-2,d\\n3-4,D\\n5-6,Rout"
        [rolls.t]
        for = "unit"
        chart = "c"
        results = { d = { mark = "disrupted" }, rout = { mark = "routed" } }
    """
    )
    markers = [game_with(rules, "add red foot", f"t foot = {face}").unit("Foot 1").get("markers") for face in (1, 3, 5)]
    assert [each or [] for each in markers] == [["disrupted"], [], ["routed"]]


@pytest.mark.parametrize(
    "how",
    [
        'chart = "c"',
        'dice = "d6", bands = { "1-2" = "Dr", "3-4" = "dr", "5-6" = "Rout" }',
    ],
)
def test_results_that_differ_only_in_case_are_told_as_they_are_written(how):
    rules = f"""
        charts.c.grid = "d6,r\\n1-2,Dr\\n3-4,dr\\n5-6,Rout"
        rolls.t = {{ {how} }}
    """
    told = [game_with(rules).play(f"t = {face}")["text"].rpartition(": ")[2] for face in (1, 3, 5)]
    assert told == ["Dr.", "dr.", "ROUT."]


def test_a_result_that_is_really_called_always_keeps_its_meaning():
    game = game_with("""
        counters.x.of = "game"
        rolls.t = { dice = "d6", bands = { "1-3" = "never", "4-6" = "always" }, results.always.count.x = 1 }
    """)
    game.play("t = 1", "t = 4")
    assert game.fact("x") == 1


def test_a_follower_reads_the_scores_names_and_ticks_of_those_before_it():
    game = game_with("""
        counters.x = { of = "game" }
        [rolls.a]
        inputs = ["range"]
        dice = "d6"
        number = 2
        hits_on = 4
        let.twice = "2 * range"
        results.hit.then = "b"
        [rolls.b]
        dice = "d6"
        hits_on = 2
        modifiers.cover = -1
        results.hit.then = "c"
        [rules.c]
        do.set.x = "1000 * a.sixes + 100 * a.hits + 10 * hits + twice + cover"
    """)
    game.play("a 3 cover = 6 4 3")
    assert game.fact("x") == 1217


def test_an_owed_roll_reads_the_scores_of_the_roll_that_owed_it():
    rules = (
        FOOT
        + """
        rolls.fire = { for = "unit", dice = "d6", number = 3, hits_on = 4, results.hit.owe = "nerve" }
        rolls.nerve = { for = "unit", dice = "d6", at_least = "1 + hits" }
    """
    )
    assert game_with(rules, "add red foot", "fire foot = 4 5 1").odds("roll")["pass"] == "2/3"


def test_let_and_before_keep_the_figures_from_before_the_effects():
    game = game_with(
        FOOT
        + """
        counters = { x.of = "game", y.of = "game", z.of = "game" }
        [rules.t]
        for = "unit"
        let.men = "unit.strength"
        do = [{ lose = 2 }, { set = { x = "men", y = "before.unit.strength", z = "unit.strength" } }]
        """,
        "add red foot",
        "t foot",
    )
    assert [game.fact(name) for name in "xyz"] == [5, 5, 3]


def test_a_roll_that_falls_on_several_units_is_made_against_each():
    game = game_with(
        FOOT
        + """
        rules.blast = { for = "unit", against = "units", do = { only = "not each.dug_in", then = "splash" } }
        rolls.splash = { for = "unit", against = "unit", dice = "d6", do.lose = "total", results = {} }
        rules.dig = { for = "unit", do.mark = "dug-in" }
        """,
        "add red foot",
        "add blue foot x3",
        "dig blue foot 2",
        "blast red foot blue foot 1 foot 2 foot 3 = 1 2",
    )
    assert [unit["strength"] for unit in game.units(side="blue")] == [4, 5, 3]


def test_a_repeated_roll_stops_when_its_target_is_destroyed_and_has_exact_odds():
    rules = (
        FOOT
        + """
        rules.t = { for = "unit", against = "unit", do = { then = "blow", times = 12 } }
        rolls.blow = { for = "unit", against = "unit", dice = "d6", at_least = 4, results.pass.lose = 1 }
    """
    )
    game = game_with(rules, *BOTH)
    assert amount(game, "t red foot blue foot")[0] == Fraction(1, 2**12)
    game.play("t red foot blue foot = 4 4 4 4 4")
    assert (len(game.last_entry().dice), game.side("blue")["lost"]) == (5, 1)


def test_the_odds_of_a_chain_say_which_roll_passed():
    game = game_with("""
        rolls.shoot = { dice = "d6", at_least = 4, results.pass.then = "save" }
        rolls.save = { dice = "d6", at_least = 5 }
    """)
    text = game.text("odds shoot")
    assert all(part in text for part in ("shoot fail 50%", "save fail 33%", "save pass 17%"))
    assert game.odds("shoot") == {"pass": "1/6", "fail": "5/6"}


def test_the_odds_of_bare_buckets_are_those_of_the_last_ones_hits():
    game = game_with("""
        rolls.pool = { dice = "d6", number = 8, hits_on = 4, results.hit.then = "save" }
        rolls.save = { dice = "d6", number = "hits", hits_on = 4 }
    """)
    assert mean(amount(game, "pool", "save hits")) == 2
    assert "miss" not in game.text("odds pool")


def test_a_roll_that_leads_back_to_itself_has_exact_odds():
    game = game_with("""
        [rolls.t]
        dice = "d6"
        bands = { "1" = "low", "2-4" = "again", "5-6" = "high" }
        results.again.then = "t"
    """)
    assert (game.play("odds t")["exact"], game.odds("t")) == (True, {"low": "1/3", "high": "2/3"})


def test_rules_that_would_never_end_are_refused_and_change_nothing():
    game = game_with("""
        counters.x.of = "game"
        rules.loop = { do = { count.x = 1, then = "loop" } }
        rules.fan = { do = { then = "wide", times = 100 } }
        rules.wide = { do = { then = "leaf", times = 100 } }
        rules.leaf = { do.count.x = 1 }
    """)
    game.refuses("loop", "still calls for")
    game.refuses("fan", "rolls in one line")


def test_a_follower_whose_needs_are_not_met_is_passed_over():
    game = game_with(
        FOOT
        + """
        rolls.a = { for = "unit", dice = "d6", at_least = 2, results.pass.then = "b" }
        rolls.b = { for = "unit", needs = "unit.strength < 5", dice = "d6", do.kill = true }
        """,
        "add red foot",
    )
    assert (game.outcome("a foot = 2"), game.side("red")["lost"]) == ("pass", 0)
    game.refuses("b foot", "It needs unit.strength < 5, but unit.strength is 5")


def test_a_question_remembers_the_roll_and_its_answer_can_lead_on():
    rules = (
        FOOT
        + """
        [rolls.t]
        for = "unit"
        against = "unit"
        dice = "d6"
        let.half = "total / 2"
        do.ask = "Take {total}, or strike back?"
        do.options = { take = { lose = "half" }, "strike back" = { then = "blow", by = "target" } }
        [rolls.blow]
        for = "unit"
        against = "unit"
        dice = "d6"
        do.lose = "min(total, t.total)"
    """
    )
    game = game_with(rules, *BOTH)
    assert "Blue Foot 1: Take 4, or strike back?" in game.text("t red foot blue foot = 4")
    game.play("take", "t red foot blue foot = 2", "set dice=table", "strike-back", "roll 6")
    assert [unit["strength"] for unit in game.units()] == [3, 3]


@pytest.mark.parametrize(
    ("keys", "faces", "outcome"),
    [
        ('dice = "d6", number = "hits", hits_on = 4, reroll = "miss"', "1 1  1 6", "hit"),
        (
            'dice = "d6", hits_on = 6, opposed_by = "d6", opposing_number = "hits", opposing_hits_on = 2',
            "1  1 2",
            "lose",
        ),
        ('dice = "d6", hits_on = 2, at_least = "hits"', "6", "fail"),
    ],
)
def test_a_rolls_own_dice_do_not_hide_what_it_needs_of_the_roll_before(keys, faces, outcome):
    game = game_with(f'rolls.a = {{ dice = "d6", number = 2, hits_on = 4, do.then = "b" }}\nrolls.b = {{ {keys} }}')
    assert (game.outcome(f"a = 4 4 {faces}"), "Unused" in game.log()) == (outcome, False)


def test_with_gives_the_next_roll_a_figure():
    game = game_with("""
        rolls.fire = { dice = "d6", do = { then = "check", with.worse = "total - 1" } }
        rolls.check = { dice = "d6", modifiers.fire = "-worse", at_least = 3 }
    """)
    assert [game.outcome(line) for line in ("fire = 3 4", "fire = 2 4", "check = 3")] == ["fail", "pass", "pass"]


def test_two_rolls_may_have_choices_of_one_name():
    game = game_with("""
        counters.x.of = "game"
        rules.a = { choices.pace = ["walk", "run"], do.set.x = "pace + 10 * (pace == 'walk')" }
        rules.b = { choices.pace = ["crawl", "walk"], do.set.x = "pace" }
    """)
    assert [game.play(line) and game.fact("x") for line in ("a walk", "b walk")] == [10, 1]


def test_odds_count_what_rules_then_do_and_never_more_units_than_there_are():
    rules = (
        FOOT
        + """
        types.horse = {}
        rolls.t = { for = "unit", dice = "d2", do.lose = "total" }
        rules.panic = { for = "unit", when = "unit.strength == 3", do.lose = 3 }
        rolls.shell = { for = "side", dice = "d2", at_least = 2, results.pass.kill = 1 }
        rules.barrage = { for = "side", do = { then = "shell", times = 3 } }
    """
    )
    game = game_with(rules, "add red foot", "add red horse")
    assert amount(game, "t foot") == {1: Fraction(1, 2), 5: Fraction(1, 2)}
    assert amount(game, "barrage red", "units lost") == {0: Fraction(1, 8), 1: Fraction(3, 8), 2: Fraction(1, 2)}


def test_a_repeat_that_will_not_be_made_is_not_merged_with_a_roll_that_will():
    rules = (
        FOOT
        + """
        counters.vp.of = "side"
        rolls.b = { for = "unit", dice = "d2", at_least = 2, results.pass.count.vp = 1 }
        [rolls.a]
        for = "unit"
        dice = "d2"
        do = [{ kill = true, then = "b", times = "3 - total" }, { when = "total == 2", then = "b" }]
    """
    )
    assert mean(amount(game_with(rules, "add red foot"), "a foot", "vp gained")) == Fraction(3, 4)


def test_a_web_of_rules_loads():
    web = "".join(f'rules.r{n}.do = [{{ then = "r{n + 1}" }}, {{ then = "r{n + 1}" }}]\n' for n in range(60))
    game_with(f'{web}rules.r60.do.say = "End."').refuses("r0", "still calls for")


def test_a_waiting_question_is_not_swapped_for_another_by_an_edit():
    roll = 'rolls.t = {{ for = "unit", dice = "d6", do = [{}] }}'
    advance = '{ ask = "Advance?", options = { yes.mark = "forward", no = {} } }'
    surrender = '{ ask = "Surrender?", options = { yes.kill = true, no = {} } }'
    game = game_with(roll.format(advance), "add red foot", "t foot")
    write("r.toml", SIDES + roll.format(f"{surrender}, {advance}"))
    game.play("reload r.toml", "yes")
    assert (game.side("red")["lost"], game.unit("Foot 1")["markers"]) == (0, ["forward"])
