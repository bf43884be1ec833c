"""What is left in another side's view of a hidden unit, and of what happened to it."""

from refaid.api import Group, OneUnit, Period, Ruleset, Side
from table import Play, game_of


def test_a_formation_in_sight_does_not_hold_the_id_of_its_hidden_commander():
    game = game_of("basic", "add red line group=Van", "add red spy name=Grant hidden=yes", "set Van commander=Grant")
    grant = game.view().commander(Group("red", "Van"))
    held = {
        viewer: [formation.commander for formation in game.view(viewer).state.formations.values()]
        for viewer in ("red", "blue", "public")
    }
    assert held == {"red": [grant.id], "blue": [None], "public": [None]}


def test_what_follows_from_an_unseen_ruling_is_not_put_down_to_the_one_before():
    rules = Ruleset("duel", "Duel", [Side("red", "Red"), Side("blue", "Blue")], [Period(["play"])])

    @rules.command("shoot", {"first": OneUnit(), "second": OneUnit()})
    def shoot(table, first, second):
        for target, consequence in ((first, "Dust rises."), (second, "Smoke rises.")):
            table.ruling("A shot at ", target).announce("hit")
            table.announce(consequence)

    game = Play(rules, "add blue foot", "add blue scout hidden=yes", "shoot foot scout")
    told = {
        viewer: [ruling["consequences"] for ruling in game.log_json(viewer)[-1]["rulings"]]
        for viewer in ("blue", "red")
    }
    assert told == {"blue": [["Dust rises."], ["Smoke rises."]], "red": [["Dust rises."]]}
