"""Plain dice with symbols on their faces."""

from typing import Any

from refaid.commands.arguments import Text
from refaid.dice.symbols import BLANK, SymbolDice, read_symbol_dice, symbols_in_words, symbols_on
from refaid.engine.amounts import NAMED_BY_THE_RULE, Amount
from refaid.engine.handfuls import Handful, throw_handful
from refaid.engine.kinds import Word
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter
from refaid.engine.table import Table

chapter = Chapter()


class SymbolNotation(Word):
    def read(self, word: str, position: Position, name: str) -> str:
        dice, _ = read_symbol_dice(word)
        return dice.written

    def write(self, stored: Any, position: Position) -> str:
        return str(stored)


@chapter.command(
    "symbols",
    {
        "dice": SymbolNotation(example="3d{sword,sword,flag,blank}"),
        "label": Text(default="", label="What for", example="melee"),
    },
    label="Throw symbol dice",
)
def throw_written_dice(table: Table, dice: str, label: str) -> None:
    """Throws dice with words for faces, and counts each word. The dice alone will do: 3d{sword,sword,flag,blank}."""
    throw_symbols(table, read_symbol_dice(dice)[0], f"{label}, {dice}" if label else dice)


def throw_symbols(table: Table, dice: SymbolDice, title: str) -> None:
    ruling = table.ruling(title)
    fallen = throw_handful(table, Handful(dice.number, dice.die, "dice", meaning=str))
    faces = [str(face) for face in fallen.faces]
    shown = symbols_on(faces)
    table.report(**{symbol: shown[symbol] for symbol in dice.die.symbols})
    for symbol in dice.die.symbols:
        if symbol != BLANK:
            table.draft.reckoning.amounts[Amount(NAMED_BY_THE_RULE, symbol)] = shown[symbol]
    ruling.announce(symbols_in_words(faces).upper(), fallen.working, as_written=True)
    table.draft.close()
