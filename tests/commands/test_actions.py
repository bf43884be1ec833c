import pytest

from refaid.api import Group, OneUnit, Period, Refusal, Ruleset, Side, Word
from refaid.commands.actions import action_for, actions
from refaid.game.preview import why_not
from table import game_of


def offered(game, subject=None):
    return {action.label: action for action in actions(game.view(), subject)}


def test_a_unit_is_offered_what_makes_sense_for_it():
    game = game_of("basic", "add red foot name=Guards strength=9", "add red gun name=Battery", "kill Battery")
    guards, battery = game.view().units(status=None)
    assert list(offered(game, guards)) == ["Destroy", "Leave the map", "Hit", "Mark", "Hide"]
    assert offered(game, battery) == {}


def test_an_action_says_what_it_still_wants_and_its_short_line():
    game = game_of("basic", 'add red foot name="Old Guard" strength=9')
    view = game.view()
    hit = offered(game, view.units()[0])["Hit"]
    assert (list(hit.wanted), hit.short_line(view)) == (["men"], 'lose red "Old Guard"')
    with pytest.raises(Refusal, match="needs MEN"):
        hit.line(view)
    assert game.submit(hit.given("men", 2).line(view)).text == "Old Guard loses 2: 7 left."
    assert game.history.entries[-1].line == 'lose red "Old Guard" 2'


def test_a_formation_stands_for_all_beneath_it():
    game = game_of("basic", "add red foot x2 group=First", "add red gun group=Second", "set Second parent=First")
    game.submit(offered(game, Group("red", "First"))["Destroy"].call)
    assert game.view().lost("red") == 3


def test_a_side_is_offered_its_own_owed_roll():
    game = game_of("hedgehog", "skip", "k gi x4", "nn")
    assert all(action.owed.side == "soviet" for action in actions(game.view(), "soviet") if action.owed)
    (roll, _skip) = (
        action for action in actions(game.view(), "german") if action.owed and action.owed.rule == "morale"
    )
    assert roll.short_line(game.view()) == "roll morale german"
    assert game.submit(roll.call, (2, 4)).outcome == "holds"


def skirmish():
    rules = Ruleset("skirmish", "Skirmish", [Side("a", "A")], [Period(["move", "fire"])])

    @rules.command("shoot", {"unit": OneUnit(), "target": OneUnit()}, steps=["fire"])
    def shoot(table, unit, target):
        if unit == target:
            table.breach("A unit cannot shoot itself", "3")
        table.destroy(target)

    class Backwards(Word):
        def read(self, word, position, name):
            return {"letters": word[::-1]}

    rules.command("shout", {"cry": Backwards()})(lambda table, cry: table.announce(cry["letters"]))
    rules.command("broken", offered=lambda position, holder: 1 / 0)(lambda table: None)
    return game_of(rules, "add a foot x2")


def test_a_target_is_pointed_at_and_a_refusal_is_known_beforehand():
    game = skirmish()
    view = game.view()
    first, second = view.units()
    shoot = offered(game, first)["Shoot"]
    assert "cannot shoot itself" in why_not(game, shoot.given_subject("target", first, view))
    assert why_not(game, shoot.given_subject("target", second, view)) is None
    with pytest.raises(Refusal, match="cannot be the target"):
        shoot.given_subject("target", "a", view)


def test_a_command_is_timely_only_at_its_steps():
    game = skirmish()
    assert not offered(game)["Shoot"].timely
    game.play("next")
    assert offered(game)["Shoot"].timely


def test_a_failing_offer_costs_only_its_own_action():
    assert {"Broken", "Shoot"} & set(offered(skirmish())) == {"Shoot"}


def test_a_kind_that_cannot_write_keeps_the_words_that_it_read():
    game = skirmish()
    view = game.view()
    shout = action_for(view.rulebook.commands["shout"], view).given_words("cry", "for ever", view)
    assert game.submit(shout.line(view)).text == "reve rof"
    assert game.history.entries[-1].line == 'shout "for ever"'
