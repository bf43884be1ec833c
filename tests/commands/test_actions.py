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
    assert list(offered(game, guards)) == [
        "Hit", "Heal", "Destroy", "Leave the map", "Mark", "Hide", "Take off the roster", "Change",
    ]  # fmt: skip
    assert list(offered(game, battery)) == ["Restore", "Take off the roster", "Change"]


def test_an_action_says_what_it_still_wants_and_its_short_line():
    game = game_of("basic", 'add red foot name="Old Guard" strength=9')
    view = game.view()
    mark = offered(game, view.units()[0])["Mark"]
    assert (list(mark.wanted), mark.short_line(view)) == (["marker"], 'mark red "Old Guard"')
    with pytest.raises(Refusal, match="MARKER is missing"):
        mark.line(view)
    assert game.submit(mark.given("marker", "square").line(view)).text == "Red Old Guard now marked 'square'."
    assert game.history.entries[-1].line == 'mark red "Old Guard" square'


@pytest.mark.parametrize(
    ("subject", "words", "line"),
    [
        ("Guards", "strength=4", "set red Guards strength=4"),
        (Group("red", "First"), "name=Second", "set group First name=Second"),
        ("red", "name=Rebels", "set red name=Rebels"),
    ],
)
def test_change_wants_only_the_keys_and_values(subject, words, line):
    game = game_of("basic", "add red foot name=Guards group=First")
    view = game.view()
    change = offered(game, view.units()[0] if subject == "Guards" else subject)["Change"]
    assert f"{words.partition('=')[0]}=" in change.wanted["assignments"].options(view)
    game.submit(change.given_words("assignments", words, view).line(view))
    assert game.history.entries[-1].line == line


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
    with pytest.raises(Refusal, match="cannot be chosen for Shoot"):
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
