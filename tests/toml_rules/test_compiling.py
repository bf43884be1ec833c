import pytest

from refaid.api import Refusal
from refaid.files import toml_rulesets
from refaid.files.house_games import STARTERS
from refaid.files.toml_rulesets import stored_ruleset
from table import Play, shell, write

SIDES = 'sides = ["red", "blue"]\n'


def test_a_stored_game_plays_on_under_a_stricter_lint_but_a_new_one_is_refused(monkeypatch):
    rules = write("duels.toml", (STARTERS / "duels.toml").read_bytes())
    shell("new", rules, "old.refaid")
    monkeypatch.setattr(toml_rulesets, "lint", lambda contents, faults, slips: faults.add("rolls", "Too dull."))
    assert "PASS" in shell("run", "old.refaid", "bottle watch = 6 6")
    assert "Too dull" in shell("new", rules, "new.refaid", status=1)
    assert "Too dull" in shell("check", rules, status=1)


def test_a_mistake_that_only_linting_finds_still_compiles():
    text = SIDES + 'rolls.t = { dice = "d6", at_least = 4, results.never = { say = "Oh." } }'
    assert Play(stored_ruleset(text, "r")).outcome("t = 4") == "pass"


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ('rolls.undo = { dice = "d6" }', "cannot be called 'undo'"),
        ('rolls.t = { dice = "d6", owed.step = "tea" }', "no step 'tea'"),
        ('rolls.t = { dice = "d6", bands = { 1 = "a", 3 = "b" } }', "rolls.t.bands"),
        ('sequence = [{ name = "a", repeat = 0 }]', "repeats 0 times"),
    ],
)
def test_a_damaged_copy_is_refused_by_its_place(damage, fault):
    with pytest.raises(Refusal, match=fault):
        stored_ruleset(SIDES + damage, "r")
