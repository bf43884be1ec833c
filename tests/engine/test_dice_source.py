import pytest

from refaid.api import Period, Ruleset, Side
from table import Play


def test_a_seed_repeats_the_dice_but_undo_rolls_afresh():
    one, other = Play("basic", seed=5), Play("basic", "secret x", seed=5)
    first = one.text("20d6")
    assert other.text("20d6") == first
    assert one.text("undo", "20d6") != first


@pytest.mark.parametrize(
    ("thrown", "corrected"),
    [("d6 = 5", "d10"), ("2d6 = 5 3", "2d10"), ("2d6 = 8", "2d10"), ("2d6 = 8", "3d6"), ("d6+d8 = 5 3", "d6+d10")],
)
def test_a_correction_never_puts_faces_to_another_kind_of_die(thrown, corrected):
    game = Play("basic", thrown, f"fix 1 {corrected}", dice="table")
    assert game.due() == ["dice"]


@pytest.mark.parametrize(
    ("thrown", "corrected", "total"),
    [("2d6 = 5 3", "2d6+1", 9), ("2d6 = 8", "2d6+1", 9), ("3d6 = 5 3 1", "2d6", 8), ("d6+d8 = 5 3", "d6+d8+2", 10)],
)
def test_a_corrected_modifier_or_count_keeps_its_faces(thrown, corrected, total):
    assert Play("basic", thrown, dice="table").play(f"fix 1 {corrected}")["values"]["total"] == total


def test_a_rule_that_would_roll_for_ever_is_refused(monkeypatch):
    def dig(table):
        while table.roll("d6", "dig").total < 7:
            pass

    monkeypatch.setattr("refaid.limits.ROLLS", 100)
    rules = Ruleset("small", "Small", [Side("a", "A")], [Period(["play"])])
    rules.command("dig")(dig)
    Play(rules).refuses("dig", "still rolling after 100")
