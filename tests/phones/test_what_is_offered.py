"""Whom a phone is offered as a target, which rolls it is asked for, and which taps it may send."""

import pytest

from phone_table import PhoneTable, tappable
from refaid.api import Period, Ruleset, Side
from refaid.phones.accepting import is_trusted
from refaid.phones.inbox import Fate
from refaid.phones.sheets import NotOffered
from refaid.refusal import Breach
from table import write

RULES = """
sides = ["red", "blue"]
types.foot = {}
sequence = [{ side = "each", steps = ["move", "rally"] }]
rolls.shell = { against = "unit", dice = "d6", at_least = 4 }
rolls.charge = { for = "units", against = "unit", dice = "d6", at_least = 4 }
rolls.inspire = { for = "units", against = "unit", friendly = true, dice = "d6", at_least = 4 }
rolls.steady = { for = "unit", inputs = ["range"], dice = "d6", at_least = "range", owed = { step = "rally" } }
"""
QUESTION = "Which stand of g2 is damaged?"


def skirmish(*lines):
    forces = ["add red foot name=Guards", "add red foot name=Rifles", "add blue foot name=Mob"]
    return PhoneTable(str(write("skirmish.toml", RULES)), *forces, *lines)


def questioned():
    return PhoneTable("tractor-factory", 'move g2 "Tractor Factory"', "fire s2 g2 = 5 7")


def test_a_roll_that_names_only_a_target_can_be_aimed_at_the_enemy():
    assert skirmish().play("red", "Ask for…", "Shell", "Mob").call.command == "shell"


def test_a_stack_is_offered_its_own_side_as_a_target_only_in_a_friendly_roll():
    table = skirmish()
    assert table.buttons("red", "Guards", "Charge").count("Mob") == 1
    assert "Guards" not in table.buttons("red", "Guards", "Charge")
    assert table.play("red", "Guards", "Inspire", "Rifles").call.command == "inspire"


def test_an_owed_roll_that_needs_more_than_dice_is_asked_only_of_its_own_side():
    table = skirmish("next rally")
    assert (len(table.wanted("red")), table.wanted("blue")) == (2, [])
    table.play("red", table.wanted("red")[0], "type:3")
    assert len(table.wanted("red")) == 1


def test_an_answer_that_was_not_offered_is_refused():
    table = questioned()
    with pytest.raises(NotOffered):
        table.replies.sheet("german", [*table.taps("german", QUESTION), "choose:Aircraft"])


@pytest.mark.parametrize("answer", ["Tank", "Inf"])
def test_only_the_answer_that_was_tapped_is_shown_as_chosen(answer):
    buttons = questioned().sheet("german", QUESTION, answer).split("<button")
    pressed = "".join(f"<button{button}" for button in buttons if 'aria-pressed="true"' in button)
    assert [words for words, _ in tappable(pressed)] == [answer]


def test_a_face_must_be_chosen_or_typed():
    table = PhoneTable("hedgehog")
    with pytest.raises(NotOffered):
        table.replies.sheet("german", [*table.taps("german", "Air superiority"), "do:3"])


def test_trust_ends_for_a_request_once_it_is_found_to_break_a_rule():
    rules = Ruleset("small", "Small", [Side("a", "A"), Side("b", "B")], [Period(["play"])])

    @rules.after_line
    def truce(table, before):
        if table.clock.turn > 1 and table.lost("a") > before.lost("a"):
            table.breach("There is a truce", "Truce")

    table = PhoneTable(rules, "add a foot name=Guards")
    table.inbox.trust("a", True)
    request = table.send("a", "Guards", "Destroy")
    table.game.play("next")
    assert is_trusted(request, table.inbox, table.game)
    with pytest.raises(Breach):
        table.accept(request)
    assert (request.fate, is_trusted(request, table.inbox, table.game)) == (Fate.WAITING, False)
