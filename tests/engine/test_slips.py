from dataclasses import dataclass

import pytest

from refaid.api import ACTIVE, Chapter, Group, Period, Ruleset, Side
from table import Play


def small():
    return Ruleset("small", "Small", [Side("red", "Red"), Side("blue", "Blue")], [Period(["play"])])


def game_with(rule):
    rules = small()
    facts = {of: rules.fact(f"{of}_fact", of, 0) for of in ("game", "side", "unit")}
    roll = rules.owed("nerve", of="unit")(lambda table, owed: None)
    rules.command("go")(lambda table: rule(table, table.units()[0], facts | {"roll": roll}))
    return Play(rules, "add red foot group=first")


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (lambda table, unit, it: table.get(it["unit"], "red"), "unit_fact is for a unit: give a Unit, not a side"),
        (lambda table, unit, it: table.set(it["side"], unit, 1), "give a side's name, not a Unit"),
        (lambda table, unit, it: table.set(it["game"], Group("red", "first"), 1), "give None, not a Group"),
        (lambda table, unit, it: table.set(it["unit"], [unit], 1), "give a Unit, not list"),
        (lambda table, unit, it: table.set(it["side"], "Red", 1), "no side 'Red'; the sides are red and blue"),
        (lambda table, unit, it: table.add("green", "foot"), "no side 'green'"),
        (lambda table, unit, it: table.set_status(unit, "destoryed"), "write 'destroyed'"),
        (lambda table, unit, it: table.set_status(unit, "Active"), "write 'active'"),
        (lambda table, unit, it: table.units(status="exitted"), "write 'exited'"),
        (lambda table, unit, it: table.owe(it["roll"], "Nerve", "red"), "nerve is for a unit"),
        (lambda table, unit, it: [table.decide("a", final=True), table.decide("b")], "declared final"),
        (lambda table, unit, it: [table.each([1], str, final=True), table.decide("b")], "declared final"),
        (lambda table, unit, it: table.each([1], lambda _: list(map(table.decide, "ab")), final=True), "final"),
    ],
)
def test_an_authors_slip_is_named_and_costs_only_its_line(rule, cause):
    game_with(rule).refuses("go", cause, "test_slips.py line")


@pytest.mark.parametrize("status", ["routed", "inactive", "exiled", "active2"])
def test_a_status_of_the_authors_own_still_works_undeclared(status):
    game = game_with(lambda table, unit, it: table.set_status(unit, status))
    game.play("go")
    assert game.unit("Foot 1")["status"] == status


def test_a_word_that_is_no_side_still_holds_a_sides_fact():
    def rule(table, unit, it):
        table.set(it["side"], "neutral", 3)
        table.report(held=table.get(it["side"], "neutral"))

    assert game_with(rule).play("go")["values"] == {"held": 3}


def test_an_owed_roll_gives_its_holder_and_its_details_with_their_types():
    @dataclass
    class Cause:
        hits: int

    rules = small()

    @rules.owed("nerve", of="unit")
    def nerve(table, owed):
        unit = table.unit_of(owed)
        table.report(hits=owed.details(Cause).hits, side=table.side_of(owed), fit=table.status(unit) == ACTIVE)

    rules.command("go")(lambda table: table.owe(nerve, "Nerve", table.units()[0], hits=2))
    assert Play(rules, "add red foot", "go").play("roll")["values"] == {"hits": 2, "side": "red", "fit": True}


def test_chapters_count_in_the_order_included_and_are_checked_then():
    first, second, rules = Chapter(), Chapter(), small()
    second.at_step("play")(lambda table: table.announce("Second."))
    first.at_step("play")(lambda table: table.announce("First."))
    rules.include(first, second)
    assert "First. Second." in Play(rules).text("next")
    first.at_step("plya")(print)
    with pytest.raises(ValueError, match="no period has a step 'plya'"):
        small().include(first)
