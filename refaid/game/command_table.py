"""Puts a ruleset's commands together with those of every game."""

from dataclasses import replace

from refaid.commands import (
    answers,
    casualties,
    decks,
    forces_edit,
    named_rolls,
    overrides,
    owed,
    plain,
    roster,
    sequence,
    symbol_dice,
)
from refaid.engine.rulebook import Rulebook
from refaid.engine.ruleset import Chapter, Ruleset
from refaid.engine.setup import Setup
from refaid.files import chart_adding, importing
from refaid.game import game_commands, reloading
from refaid.game.editions import rules_and_setup

EVERY_GAME = Chapter()
EVERY_GAME.include(
    casualties.chapter,
    roster.chapter,
    forces_edit.chapter,
    sequence.chapter,
    owed.chapter,
    answers.chapter,
    plain.chapter,
    symbol_dice.chapter,
    decks.chapter,
    named_rolls.chapter,
    overrides.chapter,
    game_commands.chapter,
    importing.chapter,
    chart_adding.chapter,
    reloading.chapter,
)


def rulebook_of(rules: Ruleset, setup: Setup) -> Rulebook:
    return Rulebook.of(rules, setup, EVERY_GAME.declared.commands, named_rolls.command_for, _rewritten)


def _rewritten(first: Rulebook, source: str) -> Rulebook:
    rules, setup, unreadable = rules_and_setup(first, source)
    return replace(rulebook_of(rules, setup), unreadable=unreadable)
