"""Plain dice with symbols on their faces."""

from typing import Any

from refaid.commands.arguments import Text
from refaid.dice.symbols import BLANK, SymbolDice, read_symbol_dice, symbols_in_words, symbols_on
from refaid.engine.amounts import NAMED_BY_THE_RULE, Amount
from refaid.engine.entries import SYMBOL_DICE
from refaid.engine.handfuls import Handful, throw_handful
from refaid.engine.kinds import Word
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.words import shorten

chapter = Chapter()


def symbol_dice_alone(text: str) -> SymbolDice:
    dice, label = read_symbol_dice(text)
    if label:
        raise Refusal(f"'{shorten(label)}' is not part of the dice {dice.written}. Leave it out.")
    return dice


class SymbolNotation(Word):
    def read(self, word: str, position: Position, name: str) -> str:
        return symbol_dice_alone(word).written

    def write(self, stored: Any, position: Position) -> str:
        return str(stored)


@chapter.command(
    SYMBOL_DICE,
    {
        "dice": SymbolNotation(example="3d{sword,sword,flag,blank}"),
        "label": Text(default="", label="What for", example="melee"),
    },
    # A ruleset with a line called symbols takes this short form, and leaves the whole name.
    letter="symbols",
    label="Throw symbol dice",
)
def throw_written_dice(table: Table, dice: str, label: str) -> None:
    """Throws dice with words for faces, and counts each word. The dice alone will do: 3d{sword,sword,flag,blank}."""
    ruling = table.ruling(f"{label}, {dice}" if label else dice)
    faces, working = throw_symbols(table, symbol_dice_alone(dice))
    ruling.announce(symbols_in_words(faces).upper(), working, as_written=True)


def throw_symbols(table: Table, dice: SymbolDice) -> tuple[list[str], str]:
    """The faces and the working. Each symbol's count is given to scripts and to the odds."""
    fallen = throw_handful(table, Handful(dice.number, dice.die, "dice", meaning=str))
    faces = [str(face) for face in fallen.faces]
    shown = symbols_on(faces)
    for symbol in dice.die.symbols:
        table.draft.values[symbol] = shown[symbol]
        if symbol != BLANK:
            table.draft.reckoning.amounts[Amount(NAMED_BY_THE_RULE, symbol)] = shown[symbol]
    return faces, fallen.working
