import pytest

from table import Play, write
from toml_games import SIDES, game_with

TURN = """
    types.foot.strength = 4
    sequence = [{ side = "each", steps = ["move", "fight"] }]
    counters = { x = { of = "game" }, vp = { of = "side" } }
"""


def where(game):
    clock = game.show()["clock"]
    return clock["turn"], clock["side"], clock["step"]


def test_rules_apply_once_at_the_start_and_end_of_the_game_and_each_turn():
    game = game_with(
        TURN
        + """
        rules.a = { at = "start of game", do.count.x = 100 }
        rules.b = { at = "start of turn", do.count.x = 10 }
        rules.c = { at = "end of turn", do.count.x = 1 }
        """
    )
    counts = [game.fact("x")]
    for line in ("nn", "nn", "back", "nn"):
        game.play(line)
        counts.append(game.fact("x"))
    assert counts == [110, 110, 121, 121, 121]


def test_a_rule_at_a_step_is_for_the_side_on_turn_and_signs_what_it_does():
    game = game_with(TURN + 'rules.income = { for = "side", at = "fight", do.count.vp = 2 }')
    assert game.text("next") == "Fight. Red: VP is now 2 (income)."
    assert (game.side("red")["vp"], game.side("blue")["vp"]) == (2, 0)


def test_a_rule_that_changes_nothing_says_nothing():
    game = game_with(TURN + 'rules.calm = { for = "unit", when = "unit.strength < 4", do.unmark = "shaken" }')
    assert "Calm" not in game.text("add red foot", "lose foot")


def test_rules_that_set_each_other_off_stop():
    game = game_with(
        TURN
        + """
        rules.up = { when = "x == 1", do.set.x = 2 }
        rules.down = { when = "x == 2", do.set.x = 1 }
        rules.onward = { at = "fight", do.go_to = "fight" }
        """,
        "set x=1",
        "next",
    )
    assert (game.fact("x"), where(game)[2]) == (1, "fight")


def test_a_rule_can_watch_for_any_change():
    rule = 'rules.blood = { for = "unit", when = "unit.strength < before.unit.strength", do.count.x = 1 }'
    assert game_with(TURN + rule, "add red foot", "lose foot", "next", "lose foot 3").fact("x") == 2


def test_an_empty_side_or_a_unit_without_the_value_sets_nothing_off():
    game = game_with(
        TURN
        + """
        types.general = { counts = false }
        rules.wiped = { for = "side", when = "side.left == 0", do.defeat = true }
        rules.weak = { for = "unit", when = "unit.strength < 2", do.count.x = 1 }
        """,
        "add red general",
        "add blue foot",
    )
    assert (game.fact("winner"), game.fact("x")) == (None, 0)
    game.play("kill foot")
    assert game.fact("winner") == "red"


def test_go_to_moves_the_clock_after_the_other_effects():
    moves = {"a": "next step", "b": "next side", "c": "next turn", "d": "fight"}
    game = game_with(TURN + "".join(f'rules.go-{name}.do.go_to = "{to}"\n' for name, to in moves.items()))
    places = [game.play(f"go-{name}") and where(game) for name in "abcd"]
    assert places == [(1, "red", "fight"), (1, "blue", "move"), (2, "red", "move"), (2, "red", "fight")]


def test_a_part_of_the_turn_is_passed_by_for_a_side_of_which_it_is_not_so():
    game = game_with("""
        sequence = [{ steps = "plan" }, { side = "each", steps = "air", when = "side.left > 0" }]
    """)
    game.play("add blue plane", "next")
    assert where(game) == (1, "blue", "air")
    game.play("kill plane", "next")
    game.refuses("next air", "skip that step")


def test_points_decide_when_the_scenarios_turns_run_out():
    write("r.toml", f'sides = ["red", "blue"]\n{TURN}victory.points = "side.vp"')
    game = Play(str(write("s.toml", 'ruleset = "r.toml"\ntitle = "T"\nturns = 1')), "set blue vp=2", "nn", "nn")
    assert (game.fact("winner"), "BLUE VICTORY on points: Red 0 and Blue 2" in game.log()) == ("blue", True)


def test_with_three_sides_enemy_is_all_the_others_and_a_beaten_side_can_come_back():
    game = game_with("""
        sides = ["a", "b", "c"]
        counters.x.of = "game"
        rules.foes = { for = "side", do.set.x = "enemy.left" }
        rules.give-up = { for = "side", do.defeat = true }
    """)
    game.play("add b men x3", "add c men x5", "foes a")
    assert game.fact("x") == 8
    game.play("give-up b", "foes a")
    assert (game.fact("x"), game.fact("winner")) == (5, None)
    game.play("set b defeated=no", "nn")
    assert where(game)[1] == "b"


def test_a_contest_has_ticks_and_modifiers_for_each_side():
    game = game_with(
        TURN + 'rolls.t = { contest = "lowest", dice = "d6", modifiers = { late = 2, vp = "side.vp" }, do.win = true }'
    )
    game.play("set blue vp=1", "t red-late = 1 1")
    assert game.fact("winner") == "blue"


def test_an_owed_roll_lapses_once_its_needs_are_not_met():
    roll = 'rolls.t = { for = "unit", dice = "d6", needs = "unit.strength > 2", owed.step = "fight" }'
    game = game_with(TURN + roll, "add red foot", "next")
    assert game.due() == ["t"]
    game.play("lose foot 2")
    assert game.due() == []


def test_a_rule_can_bring_on_units_and_take_them_off():
    game = game_with(
        TURN
        + """
        rules.arrive = { for = "group", do.add.foot = 2 }
        rules.leave = { for = "group", do = { only = "each.strength < 4", exit = true } }
        """,
        "add red foot group=Van",
        "lose foot",
        "arrive Van",
        "leave Van",
    )
    assert [(unit["group"], unit["status"]) for unit in game.units()] == [("Van", "exited"), *[("Van", "active")] * 2]


def test_a_unit_that_arrives_with_the_condition_true_sets_no_rule_off():
    rules = 'rules.wreck = { for = "unit", when = "unit.strength == 4", do.kill = true }'
    assert game_with(TURN + rules, "add red foot").side("red")["lost"] == 0


def test_words_for_every_side_are_said_once_and_a_sum_knows_who_has_won():
    game = game_with(
        TURN
        + """
        rules.lull = { do = { on = "sides", say = "A lull.", count.vp = 1 } }
        rules.give-up = { for = "side", do.defeat = true }
        values.game.over = "winner == 'blue' and red.defeated and not blue.defeated"
        """
    )
    assert (game.text("lull"), game.fact("over")) == ("Lull. A lull. Red: VP is now 1. Blue: VP is now 1.", False)
    game.play("give-up red")
    assert game.fact("over")


def test_a_late_line_is_booked_in_the_last_period_whichever_side_played_it():
    game = game_with(TURN + 'rules.seize = { for = "side", do.first = true }', "add red foot", "seize blue", "nn")
    assert "Booked late in Blue 1" in game.text("late kill foot")


def test_a_quiet_rule_acts_and_says_nothing():
    game = game_with(TURN + 'rules.tidy = { at = "fight", quiet = true, do.count.x = 1 }')
    assert (game.text("next"), game.fact("x")) == ("Fight.", 1)


def test_a_side_can_keep_the_turn_which_does_not_begin_anew():
    game = game_with(
        TURN
        + """
        rules.dawn = { at = "start of turn", do.count.x = 1 }
        rolls.command = { for = "side", dice = "d6", owed.step = "move" }
        rules.again.do.go_to = "same side"
        """,
        "skip",
        "next",
        "again",
    )
    assert (where(game), game.due(), game.fact("x")) == ((1, "red", "move"), ["command"], 1)


def test_going_first_waits_until_both_sides_have_played():
    game = game_with(TURN + 'rules.seize = { for = "side", do.first = true }', "next", "seize blue")
    assert [game.play("nn") and where(game)[:2] for _ in range(3)] == [(1, "blue"), (2, "blue"), (2, "red")]


def test_a_game_that_ends_with_the_turn_owes_nothing_more_and_its_points_can_be_overruled():
    rules = """
        victory.points = "side.vp"
        rules.dusk = { at = "end of turn", do.finish = true }
        rolls.t = { for = "side", dice = "d6", owed.step = "move" }
    """
    game = game_with(TURN + rules, "skip", "set red victory_total=3", "nn", "skip", "nn")
    assert (game.fact("winner"), game.due()) == ("red", [])


def test_a_part_of_the_turn_with_no_name_is_announced_by_its_step():
    game = game_with('sequence = [{ side = "red", steps = "move" }, { steps = "damage" }]')
    assert [game.text("next") for _ in range(2)] == ["Damage.", "Turn 2, Red Player Turn begins."]


def test_a_rule_can_bring_back_the_latest_losses():
    rule = 'rules.rebuild = { for = "side", do.restore = 1 }'
    game = game_with(TURN + rule, "add red foot x3", "kill foot 2", "kill foot 1", "rebuild red")
    assert [unit["status"] for unit in game.units()] == ["active", "destroyed", "active"]


@pytest.mark.parametrize(("rules", "effect"), [('sequence = [{ steps = "play" }]', "active"), (TURN, "first")])
def test_the_side_that_the_rules_made_active_stays_so_when_they_are_edited(rules, effect):
    rules += f'\nrules.seize = {{ for = "side", do.{effect} = true }}\n'
    game = game_with(rules, "seize blue")
    write("r.toml", f'{SIDES}{rules}rules.rest.do.say = "Rest."')
    game.play("reload r.toml")
    assert where(game)[1] == "blue"
