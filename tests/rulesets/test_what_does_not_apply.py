"""Rolls and scores that are left out where they have no place."""

from refaid.commands.actions import actions
from table import Play, game_of, write


def test_landships_has_no_pin_roll_while_pin_rolls_are_switched_off():
    game = Play("landships", "t allied h inf 4 3", "set h pinned=yes", pin_rolls="no")
    game.refuses("unpin h = 1")
    game.play("set pin_rolls=yes")
    assert game.outcome("unpin h = 1") == "unpinned"


def test_taylor_offers_a_morale_check_only_to_troops_in_the_field():
    troops = [f"add red foot name={name} strength=600 quality=4 physical=5 mental=4" for name in ("Guards", "Line")]
    view = game_of("taylor", "add red officer name=General", *troops, "kill Line").view()
    offered = [
        unit.name
        for unit in view.units(status=None)
        if any(action.command.name == "check" for action in actions(view, unit))
    ]
    assert offered == ["Guards"]


def test_stalins_tanks_gives_no_line_of_points_to_an_objective_that_is_worth_none():
    write(
        "bridge.toml",
        """
        title = "Bridge"
        ruleset = "stalins-tanks"
        turns = 1
        [victory]
        objectives = [{ name = "bridge", side = "soviet", wins = true }, { name = "mill", side = "soviet", points = 5 }]
        """,
    )
    game = Play("bridge.toml", "add soviet inf", "add german inf", "set winner=german")
    labels = [line.label for line in game.ending().score]
    assert [label for label in labels if label.startswith("Objective: ")] == ["Objective: mill"]
