import pytest

from refaid.api import Period, Ruleset, Side
from table import Play


@pytest.mark.parametrize("line", ["shoot", "volley"])
@pytest.mark.parametrize(
    ("dice", "exact"), [(["d6", "d4"], True), (["d6!"], False), (["d6!", "d4"], False), (["d4", "d6!"], False)]
)
def test_a_rules_odds_are_exact_only_if_all_its_dice_are(dice, exact, line):
    rules = Ruleset("small", "Small", [Side("a", "A")], [Period(["play"])])

    @rules.command("shoot", outcomes=("miss", "hit"))
    def shoot(table):
        table.decide("hit" if sum(table.roll(each, "shot").total for each in dice) % 7 > 3 else "miss")

    @rules.command("volley", outcomes=("miss", "hit"))
    def volley(table):
        table.each([1, 2], lambda _: shoot(table))

    result = Play(rules).play(f"odds {line}")
    assert (result["exact"], "Approximate" in result["text"]) == (exact, not exact)


def test_odds_found_by_sampling_are_not_called_exact():
    rules = Ruleset("small", "Small", [Side("a", "A")], [Period(["play"])])

    @rules.command("duel", outcomes=("lost", "won"))
    def duel(table):
        total = 1
        while total == 1:
            total = table.roll("d3", "thrust").total
        table.decide("won" if total == 3 else "lost")

    result = Play(rules).play("odds duel")
    assert (result["exact"], "Approximate" in result["text"]) == (False, True)
