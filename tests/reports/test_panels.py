from refaid.api import Chance, Panel, Period, Ruleset, Side
from refaid.reports.panels import row_spans
from refaid.reports.spans import plain
from table import Play


def test_a_chance_that_cannot_be_worked_out_says_so():
    assert plain([row_spans(["Holds", Chance("2d6", 10)])]) == "Holds (17%)"
    assert plain([row_spans(["Holds", Chance("two dice", 10)])]).startswith("Holds (no odds")


def test_a_chance_that_is_not_exact_says_so():
    rules = Ruleset("small", "Small", [Side("a", "A")], [Period(["play"])])
    rules.panel(lambda position: Panel("Fire", [["plain", Chance("d6", 4)], ["exploding", Chance("d6!", 4)]]))
    shown = Play(rules).text("view fire")
    assert "plain (50%)" in shown
    assert "exploding (about 50%)" in shown
