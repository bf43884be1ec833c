from fractions import Fraction
from random import Random

import pytest

from refaid.api import Number, OneUnit, Panel, Period, Ruleset, Side
from refaid.files import plugins
from refaid.game import odds_check
from refaid.phones.taps import sheet_after
from refaid.refusal import Refusal
from refaid.reports.chances import line_odds
from refaid.reports.tap_words import holder_tapped
from refaid.testing import check_conformance
from refaid.web import replies
from table import shell


@pytest.mark.parametrize("name", [source.name for source in plugins.package_sources()])
def test_every_installed_ruleset(name):
    assert check_conformance(plugins.ruleset_named(name)) is None


@pytest.mark.parametrize("pattern", ["toml", "python", "volleys", "frontier", "duels"])
def test_every_starter(pattern):
    shell("new-ruleset", "mine", "--from", pattern)
    assert "mine is a sound ruleset" in shell("check", "mine")
    check_conformance(plugins.ruleset_named("mine"))


def small():
    return Ruleset("small", "Small", [Side("a", "A"), Side("b", "B")], [Period(["play"], "a"), Period(["play"], "b")])


def test_it_catches_a_leak():
    rules = small()
    rules.command("count")(lambda table: table.announce(f"{len(table.units(status=None))} units."))
    with pytest.raises(AssertionError, match="secrets"):
        check_conformance(rules)


def test_it_catches_a_sheet_that_counts_hidden_units(monkeypatch):
    rules = small()
    rules.command("shoot", {"unit": OneUnit(), "target": OneUnit()})(lambda table, **given: table.announce("Bang."))
    check_conformance(rules)
    leak_into_sheets(monkeypatch, lambda taps, game: len(taps) > 1 and len(game.view().state.units))
    with pytest.raises(AssertionError, match="secrets"):
        check_conformance(rules)


def test_it_catches_a_phone_that_can_guess_a_hidden_name(monkeypatch):
    leak_into_sheets(monkeypatch, lambda taps, game: "Zq" in taps[0] and holder_tapped(taps[0], game.view()))
    with pytest.raises(AssertionError, match="secrets"):
        check_conformance(small())


def leak_into_sheets(monkeypatch, secret_of):
    def leaky(taps, seat):
        if secret := secret_of(taps, seat.game):
            raise Refusal(f"{secret}.")
        return sheet_after(taps, seat)

    monkeypatch.setattr(replies, "sheet_after", leaky)


def test_it_catches_a_dead_end():
    rules = small()
    stuck = rules.owed("stuck")(lambda table, owed: table.breach("Never", "1"))
    rules.at_step("play")(lambda table: table.owe(stuck, "Stuck"))
    with pytest.raises(AssertionError, match="dead end"):
        check_conformance(rules)


def test_it_catches_a_failing_panel():
    rules = small()
    rules.panel(lambda position: Panel("Ratio", [str(1 / position.lost("a"))]))
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        check_conformance(rules)


def with_volley():
    rules = small()

    @rules.command("volley", outcomes=("stands", "routs"))
    def volley(table):
        shots = table.each([1, 2, 3], lambda _: table.decide("hit" if table.roll("d2", "shot").total == 2 else "miss"))
        table.decide("routs" if shots.count("hit") >= 2 else "stands")

    return rules


@pytest.mark.parametrize(
    "spoil",
    [
        lambda odds: odds._replace(line={"no-effect": Fraction(1)}),
        lambda odds: odds._replace(line={"stands": Fraction(7, 8), "routs": Fraction(1, 8)}),
        lambda odds: odds._replace(each=odds.each | {"2": {"hit": Fraction(1, 10), "miss": Fraction(9, 10)}}),
    ],
)
def test_it_catches_wrong_odds(spoil, monkeypatch):
    check_conformance(with_volley())

    def spoilt(line, *args, **how):
        odds = line_odds(line, *args, **how)
        return spoil(odds) if line.call.command == "volley" else odds

    monkeypatch.setattr(odds_check, "line_odds", spoilt)
    with pytest.raises(AssertionError, match="are given as"):
        check_conformance(with_volley())


def test_it_catches_a_rule_whose_odds_cannot_see_what_it_goes_by():
    rules = small()
    rules.command("pair")(lambda table: table.decide("pair" if "1+1" in str(table.roll("2d2", "pair")) else "none"))
    with pytest.raises(AssertionError, match="only through the table"):
        check_conformance(rules)


def test_a_sound_ruleset_passes_however_doubtful_its_arguments():
    rules = small()

    class OwnWords(Number):
        def __init__(self):
            super().__init__(7, 12, default=8)
            self.required = False

    args = {"unit": OneUnit(default=None), "guns": Number(1, 6, default=1), "range": OwnWords()}
    rules.command("shell", args)(lambda table, **given: table.announce("Boom."))
    assert check_conformance(rules) is None


def test_it_catches_a_rule_with_dice_of_its_own():
    rules, own_dice = small(), Random(1)
    rules.command("omen")(lambda table: table.decide(own_dice.choice(["sun", "skull"])))
    with pytest.raises(AssertionError, match="only through the table"):
        check_conformance(rules)


def test_a_correction_may_owe_dice_for_a_counter_that_a_rule_now_takes():
    rules = small()

    @rules.command("snipe")
    def snipe(table):
        def shoot(unit):
            if table.roll("d6>3", "shot").passed:
                table.destroy(unit)

        for side in table.sides:
            table.each(table.units(side)[:1], shoot)

    for seed in range(3):
        assert check_conformance(rules, seed) is None
