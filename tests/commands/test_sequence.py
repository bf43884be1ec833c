from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refaid.api import Period, Refusal, Ruleset, Side
from table import Play, shell, shown, write


def test_steps_passed_over_still_raise_what_they_owe():
    game = Play("hedgehog", "next second movement", "next defensive-fire")
    assert game.due("reinforcements") == ["reinforcements"]
    game.play("skip reinforcements german")
    assert game.due("reinforcements") == []


def test_a_reminder_comes_up_on_its_turn():
    game = Play("basic", "remind turn 2 the bridge goes up", "nn")
    assert game.show()["reminders"] == []
    assert "the bridge goes up" in game.text("nn")
    assert game.show()["reminders"] == ["the bridge goes up"]


@pytest.mark.parametrize(
    ("when", "moments"),
    [
        ("", "1ra 1rb 1ba 1bb 2ra 2rb 2ba 2bb"),
        ('side = "blue"', "1ba 1bb 2ba 2bb"),
        ("turn = 2", "2ra 2rb 2ba 2bb"),
        ('step = "bombard"', "1rb 1bb 2rb 2bb"),
        ('turn = 2\nside = "red"\nstep = "advance"', "2ra"),
    ],
)
def test_a_scenarios_reminder_shows_only_at_its_turn_side_and_step(when, moments):
    write("r.toml", 'sides = ["red", "blue"]\n[[sequence]]\nside = "each"\nsteps = ["advance", "bombard"]')
    write("s.toml", f'ruleset = "r.toml"\n[[reminders]]\ntext = "the tide"\n{when}')
    game, seen = Play("s.toml"), []
    for _ in range(8):
        clock = game.show()["clock"]
        if "the tide" in game.show()["reminders"]:
            seen.append(f"{clock['turn']}{clock['side'][0]}{clock['step'][0]}")
        assert game.show("red")["reminders"] == []
        game.play("n")
    assert seen == moments.split()


def counting():
    """Each hook writes down when it ran."""
    rules = Ruleset("counting", "Counting", [Side("a", "A"), Side("b", "B")], [Period(["x", "y"], s) for s in "ab"])
    ran = rules.fact("ran", "game", [])
    rules.derived("hooks", "game")(lambda position, _: position.get(ran))
    for declare, name in ((rules.at_step("x"), "x"), (rules.at_step("y"), "y"), (rules.at_period_end, "end")):
        declare(lambda table, name=name: table.append(ran, None, f"{name}{table.clock.tick}"))
    return rules


@given(st.lists(st.sampled_from(["n", "n", "nn", "back", "back", "back x", "next y", "u", "redo", "drop"])))
def test_however_the_referee_goes_to_and_fro_each_hook_runs_once(lines):
    game = Play(counting())
    for line in lines:
        with suppress(Refusal):
            game.play(f"drop {game.last_entry().n // 2}" if line == "drop" else line)
            game.play("apply")
    game.play(*["nn"] * (len(lines) + 1))
    hooks = game.fact("hooks")
    in_order = [f"{name}{tick}" for tick in range(len(hooks)) for name in ("x", "y", "end")]
    assert hooks == in_order[: len(hooks)]
    assert hooks[-1] == f"x{game.last_entry().clock.tick}"


def test_back_goes_to_the_latest_step_of_that_name():
    game = Play(counting())
    game.refuses("back", "first step")
    game.play("n")
    game.refuses("back y", "no earlier Y")
    game.play("nn", "nn", "n")
    assert game.text("back x") == "Back to X."
    assert game.text("back x") == "Back to Turn 1, B Player Turn: X."


def test_a_reopened_game_remembers_how_far_it_had_gone():
    shell("new", "hedgehog", "g.refaid")
    shell("run", "g.refaid", "k gi x4", "nn", "roll morale 1 1", "back")
    shell("run", "g.refaid", "n")
    assert "morale" not in [owed["rule"] for owed in shown("g.refaid")["due"]]


def test_going_back_costs_neither_a_periods_rolls_nor_its_chosen_side():
    game = Play("tractor-factory", "nn", "next aircraft", "set side=soviet")
    before = game.show()
    assert "aircraft" in game.due()
    game.play("back aircraft", "note a stand was missed", "k g1 tank", "u", "nn", "next aircraft")
    assert game.show() == before


def test_a_late_line_is_booked_where_the_period_first_ended():
    game = Play("hedgehog", "k gi x3", "nn", "back", "n", "late k gi")
    assert game.due("morale") == ["morale"]
