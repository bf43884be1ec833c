"""Shell commands for dice alone, with no game."""

import re

import click

from refaid.cli.shared import json_option, say, say_json, seed_option
from refaid.refusal import Refusal

# A modifier such as -1 is part of the dice, not an option.
_EXPRESSION = {"ignore_unknown_options": True}
# What a shell makes of 3d{sword,flag}.
_UNBRACED = re.compile(r"([0-9]*d)(?!av)[^\W\d]\S* \1[^\W\d].*")


@click.command(context_settings=_EXPRESSION)
@click.argument("expr", nargs=-1, required=True)
@seed_option
@json_option
def roll(expr: tuple[str, ...], seed: int | None, as_json: bool) -> None:
    """Throw dice with no game."""
    _play_dice(expr, odds_only=False, seed=seed, as_json=as_json)


@click.command(context_settings=_EXPRESSION)
@click.argument("expr", nargs=-1, required=True)
@json_option
def odds(expr: tuple[str, ...], as_json: bool) -> None:
    """Give the exact odds of some dice."""
    _play_dice(expr, odds_only=True, seed=None, as_json=as_json)


def _play_dice(words: tuple[str, ...], odds_only: bool, seed: int | None, as_json: bool) -> None:
    from refaid.dice.notation import EXAMPLES, looks_like_dice
    from refaid.game.saved_games import scratch_game

    text = " ".join(words)
    if len(words) > 1 and _UNBRACED.fullmatch(text):
        raise Refusal('The shell has taken the braces away. Put the dice in quotes, as in "3d{sword,flag,blank}".')
    if not looks_like_dice(text):
        raise Refusal(f"'{text[:40]}' is not dice. {EXAMPLES}")
    game = scratch_game(seed)
    result = game.play(f"odds {text}" if odds_only else text)
    if game.state.due:
        dice = text.partition(" = ")[0]
        raise Refusal(f"Too few faces for {dice}. Give every face, or leave off the = and the aid will throw.")
    if as_json:
        say_json(result.as_json() | {"entry": None})
    else:
        say(result.text)
