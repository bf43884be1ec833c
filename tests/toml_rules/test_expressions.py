from pathlib import Path

import pytest

from table import Play, shell, write

SIDES = 'sides = ["red", "blue"]\n'


@pytest.mark.parametrize(
    "sum",
    [
        "open('ran', 'w')",
        "().__class__",
        "side.__class__",
        "min.__self__",
        "9**9**9",
        "[1] * 9",
        "(lambda: 1)()",
        "f'{turn}'",
        "-" * 99 + "1",
    ],
)
def test_a_sum_cannot_run_code(sum):
    write("r.toml", SIDES + f'[rolls.t]\nfor="side"\ndice="d6"\nat_least="{sum}"')
    assert "rolls.t.at_least" in shell("check", "r.toml", status=1)
    assert not Path("ran").exists()


def test_a_modifier_may_share_its_counters_name_and_a_track_compares_by_place():
    rules = """
        counters.storm = { of = "game", track = ["clear", "haze", "dust"], start = 2 }
        [rolls.spot]
        dice = "d%"
        at_most = 50
        modifiers = { storm = "storm * 10", murk = { value = 1, when = "storm >= 'haze'" } }
        results.fail = { set = { storm = "clear" } }
    """
    game = Play(str(write("r.toml", SIDES + rules)))
    assert (game.play("spot = 45")["values"]["total"], game.fact("storm")) == (66, "clear")
