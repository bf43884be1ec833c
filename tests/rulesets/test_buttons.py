"""The bundled rulesets' commands, filled in from their buttons alone."""

import pytest

from refaid.commands.actions import action_for, actions
from refaid.commands.arguments import Phrase
from refaid.files.scenarios import all_scenarios
from refaid.files.toml_rulesets import ruleset_from_text
from table import ROOT, game_of

STARTERS = [ROOT / f"refaid/files/starters/{name}.toml" for name in ("duels", "frontier", "starter", "volleys")]


def buttons(game, command, argument):
    view = game.view()
    return list(view.rulebook.commands[command].args[argument].options(view))


def click(game, label, word):
    view = game.view()
    (action,) = [action for action in actions(view) if action.label == label and action.timely]
    ((name, kind),) = action.wanted.items()
    assert word in kind.options(view)
    game.submit(action.given_words(name, word, view).line(view))


def test_a_sortie_and_an_aa_hit_take_two_clicks_each():
    game = game_of("hedgehog", "r 1 6")
    click(game, "Sortie", "bombs")
    game.play("next defensive")
    click(game, "AA hits", "1")
    flight = game.view().get(game.view().rulebook.facts["game", "flight"])
    assert (flight["load"], flight["hits"]) == ("bombs", 1)


def test_an_argument_that_buttons_ask_for_may_still_be_left_out():
    view = game_of("hedgehog", "r 1 6", "s b").view()
    assert action_for(view.rulebook.commands["aa"], view).line(view).call.args == {}


def test_only_lawful_loads_have_buttons_but_any_can_be_forced():
    game = game_of("hedgehog", "r 1 6")
    assert buttons(game, "sortie", "load") == ["mg", "bombs"]
    game.play("force s cannon")
    assert buttons(game, "sortie", "load") == ["end"]
    assert buttons(game, "attack", "weapon") == ["cannon", "mg"]


def test_air_support_goes_by_the_planes_that_are_free():
    game = game_of("tractor-factory", "set german aloft=2", "set soviet aloft=1")
    assert buttons(game, "assault", "air") == ["1/0", "0/1", "2/0", "1/1", "2/1"]


def test_firepower_has_a_button_for_each_number_up_to_the_last_column():
    assert buttons(game_of("sunken-road"), "fire", "strength") == [str(number) for number in range(2, 31)]


def games():
    for scenario in all_scenarios()[0]:
        yield pytest.param(scenario.name, id=scenario.name)
    for path in STARTERS:
        yield pytest.param(ruleset_from_text(path.read_text(encoding="utf-8"), path.stem), id=path.stem)


@pytest.mark.parametrize("rules", list(games()))
def test_every_word_that_is_wanted_has_buttons_and_each_can_be_read(rules):
    game = game_of(rules)
    if not game.view().units():
        for side in game.view().sides:
            game.play(f"add {side} {next(iter(game.rulebook.types), 'foot')}")
    view = game.view()
    offered = [action for action in actions(view) if action.command.name in view.rulebook.own_commands]
    assert offered
    for action in offered:
        for name, kind in action.command.args.items():
            if isinstance(kind, Phrase):
                continue
            assert kind.options(view) or name not in action.wanted, (action.label, name)
            for word in kind.options(view):
                assert name in action.given_words(name, word, view).args
