"""What the last roll could be overruled to."""

from refaid.engine.chained_rolls import other_results
from refaid.engine.entries import Call
from refaid.engine.position import Position
from refaid.engine.waiting import waiting_line
from refaid.game.playing import Game


def last_outcomes(game: Game) -> list[str]:
    """Those that the last roll's rule declares, or the cards that could have been drawn."""
    rulebook, history = game.rulebook, game.history
    rolled = [(entry.n, place) for place, entry in enumerate(history.entries) if entry.decisions and not entry.struck]
    if not rolled:
        return []
    _, place = max(rolled)
    entry = history.entries[place]
    for throw in entry.dice:
        if throw.deck and throw.drawn == entry.outcome:
            return list(Position(rulebook, history.state_before(place)).cards_left(throw.deck))
    call = entry.call or Call("")
    owed = history.state_before(place).due.get(call.args.get("owed", ""))
    if owed and owed.kind == "dice":
        waiting = waiting_line(owed)
        call, owed = waiting.call, history.state_before(place).due.get(waiting.rolls or "")
    rule = rulebook.rolls.get(owed.rule) if owed else rulebook.commands.get(call.command)
    of_its_chain = [result for results in other_results(entry.chain or {}, rulebook).values() for result in results]
    return list(dict.fromkeys([*(rule.outcomes if rule else ()), *of_its_chain])) or ["yes", "no"]
