"""The odds of plain symbol dice. Each symbol is counted by itself, as dice whose faces are numbers."""

from collections.abc import Sequence

from refaid.dice.notation import parse
from refaid.dice.part_thrown import spread_after
from refaid.dice.symbols import BLANK, SymbolDice, symbols_on
from refaid.engine.amounts import NAMED_BY_THE_RULE, Amount
from refaid.engine.odds.tally import Odds


def symbol_odds(dice: SymbolDice, thrown: Sequence[str]) -> Odds:
    amounts = {}
    exact = True
    for symbol in dice.die.symbols:
        on_each_face = {face: symbols_on([face])[symbol] for face in dice.die.faces}
        as_numbers = ",".join(str(on_each_face[face]) for face in dice.die.faces)
        found = spread_after(parse(f"{dice.number}d{{{as_numbers}}}"), [on_each_face[face] for face in thrown])
        if symbol != BLANK and len(found.chances) > 1:
            amounts[Amount(NAMED_BY_THE_RULE, symbol)] = {str(total): each for total, each in found.chances.items()}
            exact = exact and found.exact
    return Odds({}, {}, exact, f"{dice.number} symbol {'die' if dice.number == 1 else 'dice'}", amounts=amounts)
