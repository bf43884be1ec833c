from random import Random

import pytest

from refaid.api import Group, Refusal
from refaid.commands.actions import actions
from refaid.commands.briefest import briefest_line
from refaid.commands.parsing import parse_line
from refaid.engine.changes import apply
from refaid.engine.entries import Call
from refaid.engine.links import likeness
from refaid.engine.position import Position
from refaid.game.random_play import RandomReferee
from table import game_of

CLUB = (
    "basic",
    "add red line name='28th Foot' strength=6 group=Kempt",
    "add red line name='Old Guard' strength=6",
    "add red line name='Old Buffs' strength=6",
    "add red line name=Militia",
    "add blue line name=Militia",
    "add blue gun x2 strength=3",
    "l bg2",
)
MORALE_OWED = ("hedgehog", "skip", "k gi x4", "nn")
SORTIE = ("hedgehog", "r 1 6")


@pytest.mark.parametrize(
    ("setup", "whole", "briefest"),
    [
        (CLUB, 'lose red "28th Foot" 1', "l 28th"),
        (CLUB, 'heal red "Old Guard" 2', "heal old guard 2"),
        (CLUB, "kill blue Militia", "k blue militia"),
        (CLUB, 'lose blue "Gun 2"', "l bg2"),
        (CLUB, "exit red Kempt", "exit kempt"),
        (CLUB, 'mark red "28th Foot" Shaken', "mark 28th Shaken"),
        (CLUB, 'set red "28th Foot" strength=4', "set 28th strength=4"),
        (CLUB, "note The Mill = ours", "note The Mill = ours"),
        (CLUB, "dice 2d6 = 5 4", "2d6 = 5 4"),
        (CLUB, "next", "n"),
        (("hedgehog",), 'kill german "Inf 3"', "k gi"),
        (("hedgehog",), "force kill german inf x2 soviet t34b", "force k gi x2 st34b"),
        (("hedgehog", "mark gi3 pinned"), 'kill german "Inf 3"', "k gi3"),
        (MORALE_OWED, "roll morale german", "r morale"),
        (("hedgehog",), "roll superiority", "r"),
        (("hedgehog",), "roll superiority 5 4", "5 4"),
        (MORALE_OWED, "roll morale german 5 4", "r morale 5 4"),
        (SORTIE, "sortie bombs", "s b"),
        (("tractor-factory",), "fire german g2 soviet s1 = 9 2", "f g2 s1 = 9 2"),
        (("tractor-factory",), "assault g2 s1 air=0/0", "a g2 s1"),
        (("tractor-factory", "f s1 g1 = 5 1"), "answer tank", "tank"),
    ],
)
def test_it_is_what_a_practised_referee_types(setup, whole, briefest):
    view = game_of(*setup).view()
    line = parse_line(whole, view)
    assert briefest_line(line.call, view, line.faces) == briefest


def test_what_is_still_wanted_is_a_gap():
    view = game_of("tractor-factory").view()
    (fire,) = (action for action in actions(view, Group("german", "g2")) if action.command.name == "fire")
    assert briefest_line(fire.call, view) == "f g2 …"
    view = game_of("hedgehog").view()
    (mark,) = (action for action in actions(view, view.named("Inf 2", "german")) if action.command.name == "mark")
    assert briefest_line(mark.call, view) == "mark gi …"


@pytest.mark.parametrize(
    "call", [Call("nonsense"), Call("kill", {"units": [{"side": "red", "unit": "gone"}]}), Call("kill", {"units": 7})]
)
def test_it_never_raises(call):
    assert briefest_line(call, game_of(*CLUB).view()) == call.command


@pytest.mark.parametrize(
    ("setup", "line", "most_keys"),
    [
        (("hedgehog",), "k gi", 5),
        (CLUB, "l 28th", 7),
        (CLUB, "n", 2),
        (MORALE_OWED, "r", 2),
        (("hedgehog",), "5 4", 4),
        (("tractor-factory",), "f s1 g1", 8),
        (("tractor-factory",), "a g1 s1", 8),
        (SORTIE, "s b", 4),
        ((*SORTIE, "s b"), "a 1", 4),
    ],
)
def test_everyday_jobs_take_few_keys_and_are_taught_so(setup, line, most_keys):
    game = game_of(*setup)
    parsed = parse_line(line, game.view())
    taught = briefest_line(parsed.call, game.view(), parsed.faces)
    assert len(f"{taught}\n") <= most_keys
    game.play(taught)
    played = game.history.entries[-1]
    assert (played.call.command, played.waiting) == (parsed.call.command, False)


def effect(game, line):
    """All that the line does, but for which of some identical counters it takes."""
    try:
        entry = game.trial(line, Random(1))
    except Refusal:
        return None
    state = game.state.copy()
    apply(state, entry.changes)
    view = Position(game.rulebook, state)
    units = sorted(likeness(unit, view) for unit in state.units.values())
    return entry.outcome, state.clock, len(state.due), units


@pytest.mark.parametrize("scenario", ["basic", "hedgehog", "tractor-factory", "sunken-road", "border-war"])
def test_typing_it_has_the_same_effect_throughout_a_game(scenario):
    def compare(game, line):
        taught = briefest_line(line.call, game.view())
        assert effect(game, parse_line(taught, game.view())) == effect(game, line), (taught, line.text)

    assert list(RandomReferee(game_of(scenario), 0, compare).play(80))
