from refaid.game import trying_out
from table import shell, write

RULESET = """
from refaid.api import OneUnit, Period, Ruleset, Side
rules = Ruleset("mine", "Mine", [Side("a", "A")], [Period(["play"])])
rules.command("unlimber", letter="u")(lambda table: None)
rules.command("rout", {"unit": OneUnit()}, letter="x")(lambda table, unit: table.set_status(unit, "routed"))
rules.command("rally", letter="x", outcomes=["good"])(lambda table: table.decide("god"))
"""


def test_check_warns_of_what_is_allowed_but_likely_a_slip():
    said = shell("check", write("mine.py", RULESET))
    assert "mine is a sound ruleset" in said
    assert "Warning: unlimber takes the letter u from undo." in said
    assert "Warning: rally and rout both have the letter x." in said
    assert "Warning: rally decides 'god', which is not among its outcomes. Is it good?" in said
    assert "Warning: A rule gives a unit the status 'routed'." in said


def test_check_shows_its_progress():
    assert "Playing random game 3 of 3" in shell("check", "basic")


def test_check_says_what_it_had_no_time_for(monkeypatch):
    monkeypatch.setattr(trying_out, "SECONDS", -1)
    shell("new-ruleset", "mine")
    said = shell("check", "mine")
    assert "0 examples and 0 random games played" in said
    assert "Time ran out at example 1" in said
    assert "random play was cut short" in said
