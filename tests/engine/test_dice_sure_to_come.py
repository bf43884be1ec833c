import pytest

from refaid.api import Period, Ruleset, Side
from refaid.commands.parsing import parse_line
from refaid.game.dice_wanted import dice_wanted
from table import game_of


def dice_asked_for(misfire):
    rules = Ruleset("small", "Small", [Side("a", "A"), Side("b", "B")], [Period(["play"])])

    @rules.command("shoot")
    def shoot(table):
        if (table.roll("d6", "aim").total, table.roll("d6", "powder").total) != misfire:
            table.roll("d6", "damage")
        table.announce("Fired.")

    game = game_of(rules)
    return len(dice_wanted(game, parse_line("shoot", game.view()), ()).slots)


def test_dice_that_are_always_thrown_are_asked_for_together():
    assert dice_asked_for(misfire=None) == 3


@pytest.mark.parametrize("aim", range(1, 7))
def test_a_die_is_not_asked_for_early_if_one_fall_in_36_does_without_it(aim):
    assert [dice_asked_for(misfire=(aim, powder)) for powder in range(1, 7)] == [2] * 6
