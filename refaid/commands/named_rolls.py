"""Rolls that the referee names once, and that are then lines and buttons like any other."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from refaid import limits
from refaid.commands.arguments import OneUnit, Phrase
from refaid.commands.casualties import lose
from refaid.commands.parsing import command_named
from refaid.commands.symbol_dice import symbol_dice_alone, throw_symbols
from refaid.commands.tokens import Token
from refaid.dice.notation import Dice, looks_like_dice, parse
from refaid.dice.symbols import looks_like_symbol_dice, symbols_in_words, symbols_on
from refaid.engine.arrangement import NamedRoll
from refaid.engine.arranging import arrangement_of, rearrange
from refaid.engine.declarations import RuleCommand
from refaid.engine.facts import STRENGTH
from refaid.engine.kinds import Choice, Kind, Modifier, Number, Word
from refaid.engine.position import Position
from refaid.engine.roll import Roll
from refaid.engine.ruleset import Chapter
from refaid.engine.ruling import Ruling
from refaid.engine.state import Unit
from refaid.engine.table import Table
from refaid.engine.wording import Piece
from refaid.refusal import Refusal
from refaid.words import counted, shorten, words_in

chapter = Chapter()

NO_TARGET = "no-target"
HITS = "hits-on-the-target"
DESTROYS = "destroys-the-target"
HIT = "hit"  # the symbol that counts against a target
EFFECTS = {NO_TARGET: "Just the dice", HITS: "Hits on the target", DESTROYS: "Destroys the target"}
# The dashboard takes these words before the game sees them.
_SCREEN_WORDS = (
    "public", "commands", "log", "map", "entry", "theme", "share", "report", "menu", "quit", "setup",
    "accept", "decline",
)  # fmt: skip
_USUAL_DICE = ("d6", "2d6", "3d6 4+", "4d6 4+", "6d6 5+", "2d6>=7", "2d6<=7", "d10", "d20")
_FIRST_HANDFUL = re.compile(r"[0-9]*(?=d)")


def word_for(name: str) -> str:
    """What is typed for a roll: Long Range is long-range."""
    return "-".join(words_in(name))


def named_rolls(position: Position) -> dict[str, NamedRoll]:
    """By the word that is typed for each."""
    return {word_for(roll.name): roll for roll in arrangement_of(position).rolls}


class RollName(Word):
    def read(self, word: str, position: Position, name: str) -> str:
        label: str = super().read(word.strip().rstrip(":"), position, "The name")
        typed = word_for(label)
        if not typed[:1].isalpha() or looks_like_dice(typed):
            raise Refusal(f"'{shorten(label)}' would be taken for dice. Begin its name with a word, as in Volley.")
        is_taken = command_named(typed, position) or typed in ("force", *_SCREEN_WORDS, *position.charts())
        if is_taken and typed not in named_rolls(position):
            raise Refusal(f"This game already has a line or chart called {typed}. Give the roll another name.")
        return label[:1].upper() + label[1:]

    def options(self, position: Position) -> Sequence[str]:
        return [roll.name for roll in named_rolls(position).values()]


def dice_as_written(text: str) -> str:
    return symbol_dice_alone(text).written if looks_like_symbol_dice(text) else parse(text).text


def _is_within_braces(before: Sequence[Token]) -> bool:
    return sum(token.text.count("{") - token.text.count("}") for token in before) > 0


class DiceWords(Phrase):
    """Dice may be several words, as in 4d6 4+. They end where a word for their effect begins."""

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        taken = 1
        while taken < len(tokens) and (not tokens[taken].text.isalpha() or _is_within_braces(tokens[:taken])):
            taken += 1
        words = " ".join(token.text for token in tokens[:taken])
        return dice_as_written(words.rstrip(",")), taken

    def write(self, stored: Any, position: Position) -> str:
        return str(stored)


@chapter.command(
    "action",
    {
        "name": RollName(label="Call it", example="Volley"),
        "dice": DiceWords(label="Dice", example="4d6 4+", suggest=_USUAL_DICE),
        "effect": Choice(*EFFECTS, default=NO_TARGET, label="What it does", captions=EFFECTS, asked=True),
    },
    label="Name a roll",
)
def name_a_roll(table: Table, name: str, dice: str, effect: str) -> None:
    """Names a roll that you use often, and gives it a button: action Volley 4d6 4+ hits on the target."""
    roll = NamedRoll(name, dice, effect)
    add_named_roll(table, roll)
    table.announce(f"{in_words(roll)}.")


def add_named_roll(table: Table, roll: NamedRoll) -> None:
    """In place of any of that name."""
    _check_effect(roll)
    rolls = named_rolls(table) | {word_for(roll.name): roll}
    limits.within(len(rolls), limits.NAMED_ROLLS, "named rolls")
    rearrange(table, rolls=tuple(rolls.values()))


def _check_effect(roll: NamedRoll) -> None:
    if looks_like_symbol_dice(roll.dice):
        if roll.effect != NO_TARGET and HIT not in symbol_dice_alone(roll.dice).die.symbols:
            raise Refusal(
                "To affect a target, the roll needs a face called hit. Write its dice like 3d{hit,hit,flag,blank}."
            )
        return
    parsed = parse(roll.dice)
    if roll.effect == DESTROYS and not (parsed.test or parsed.hits):
        raise Refusal("To destroy a target, the roll needs a score to reach. Write its dice like 2d6>=9 or 3d6 5+.")


class ExistingRoll(Choice):
    def options(self, position: Position) -> Sequence[str]:
        return list(named_rolls(position))


@chapter.command(
    "unaction",
    {"name": ExistingRoll(label="Roll")},
    label="Remove a named roll",
    offered=lambda position, _: bool(named_rolls(position)),
)
def remove_a_roll(table: Table, name: str) -> None:
    """Takes a named roll out of the game."""
    rolls = named_rolls(table)
    if name not in rolls:
        raise Refusal(f"The game no longer has a roll called {name}.")
    removed = rolls.pop(name)
    rearrange(table, rolls=tuple(rolls.values()))
    table.announce(f"The roll {removed.name} is removed.")


def in_words(roll: NamedRoll) -> str:
    """Such as: Volley: 4d6 4+, hits on the target."""
    if roll.effect == NO_TARGET:
        return f"{roll.name}: {roll.dice}"
    return f"{roll.name}: {roll.dice}, {EFFECTS.get(roll.effect, roll.effect).lower()}"


def command_for(roll: NamedRoll) -> RuleCommand:
    args: dict[str, Kind] = {}
    if roll.effect != NO_TARGET:
        args["target"] = OneUnit(label="Target")
    if _FIRST_HANDFUL.match(roll.dice):
        args["dice"] = Number(1, limits.DICE, default=None, keyed=True, label="Number of dice")
    has_symbols = looks_like_symbol_dice(roll.dice)
    if not has_symbols:
        args["modifier"] = Modifier(label="Modifier")
    return RuleCommand(
        name=word_for(roll.name),
        args=args,
        help=f"{in_words(roll)}.",
        label=roll.name,
        label_for_target=f"{roll.name} at it",
        run=partial(_throw_symbols if has_symbols else _throw, roll),
    )


def _throw(roll: NamedRoll, table: Table, modifier: int, dice: int | None = None, target: Unit | None = None) -> None:
    handful = _FIRST_HANDFUL.sub(str(dice), roll.dice, count=1) if dice else roll.dice
    _throw_at(target, parse(handful), modifier, roll, table)


def _throw_symbols(roll: NamedRoll, table: Table, dice: int | None = None, target: Unit | None = None) -> None:
    ruling = _ruling(roll, target, table)
    handful = symbol_dice_alone(roll.dice)
    faces, working = throw_symbols(table, handful._replace(number=dice or handful.number))
    shown = symbols_in_words(faces)
    if target is None:
        ruling.announce(shown.upper(), working, as_written=True)
    elif roll.effect == DESTROYS:
        _destroy_if(symbols_on(faces)[HIT] > 0, target, table, ruling, f"{working} ({shown})")
    else:
        _hit(symbols_on(faces)[HIT], target, table, ruling, f"{working} ({shown})")


def _ruling(roll: NamedRoll, target: Unit | None, table: Table) -> Ruling:
    return table.ruling(f"{roll.name} at ", target) if target else table.ruling(roll.name)


def _destroy_if(is_met: bool, target: Unit, table: Table, ruling: Ruling, *working: Piece) -> None:
    outcome = table.decide("destroyed" if is_met else "no-effect", among=("no-effect", "destroyed"), final=True)
    ruling.announce(outcome, *working)
    if outcome == "destroyed":
        table.destroy(target)


def _hit(thrown: int, target: Unit | None, table: Table, ruling: Ruling, *working: Piece) -> None:
    hits = _decide_hits(table, thrown)
    ruling.announce(counted(hits, "hit") if hits else "no hits", *working)
    if target and hits:
        _take_hits(table, target, hits)


def _throw_at(target: Unit | None, dice: Dice, modifier: int, roll: NamedRoll, table: Table) -> None:
    ruling = _ruling(roll, target, table)
    if dice.hits:
        # In a handful that counts hits, a modifier is to each die and not to the number of hits.
        dice = parse(_with_modifier_to_each_die(dice.text, modifier))
        modifier = 0
    thrown = table.roll(dice.text, "dice", (modifier, "modifier"), good="high" if dice.hits else None)
    table.report(total=thrown.total)
    working = (f"{dice.text} ({dice.in_words()}): ", thrown)

    if roll.effect == DESTROYS and target:
        _destroy_if(thrown.passed if dice.test else thrown.total > 0, target, table, ruling, *working)
    elif target or (dice.hits and not dice.test):
        _hit(int(thrown.passed) if dice.test else max(0, thrown.total), target, table, ruling, *working)
    else:
        outcome = _decide_plainly(table, thrown, has_test=bool(dice.test))
        # The working ends in the total, so only one that the referee has changed is said again.
        ruling.announce("" if outcome == str(thrown.total) else outcome, *working)


def _with_modifier_to_each_die(dice: str, modifier: int) -> str:
    if not modifier:
        return dice
    handful, _, hits_on = dice.partition(" ")
    if present := re.search(r"[+-][0-9]+$", handful):
        handful, modifier = handful[: present.start()], modifier + int(present[0])
    return f"{handful}{modifier:+} {hits_on}" if modifier else f"{handful} {hits_on}"


def _decide_hits(table: Table, hits: int) -> int:
    """The outcome is a bare number, so that the referee can overrule it with any other."""
    ruled = table.decide(str(hits), final=True)
    if not ruled.isdecimal() or len(ruled) > limits.DIGITS:
        raise Refusal(f"The outcome cannot be '{shorten(ruled)}'. Give a number of hits, as in overrule 2.")
    return int(ruled)


def _decide_plainly(table: Table, thrown: Roll, has_test: bool) -> str:
    if has_test:
        return table.decide("yes" if thrown.passed else "no", among=("no", "yes"), final=True)
    return table.decide(str(thrown.total), final=True)


def _take_hits(table: Table, target: Unit, hits: int) -> None:
    if table.get(STRENGTH, target) is None:
        table.warn(target, " has no strength, so the hits are not taken off it. Give it a strength, or destroy it.")
        return
    lose(table, target, hits)
