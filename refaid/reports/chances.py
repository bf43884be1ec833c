"""Odds in words and as JSON."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from refaid.commands.parsing import Line
from refaid.dice.notation import Dice, parse
from refaid.dice.spread import spread
from refaid.engine.odds import Chances, Odds, odds_of, percent
from refaid.engine.position import Position
from refaid.refusal import Refusal
from refaid.words import listing

MOST_TOTALS_IN_WORDS = 40


def dice_odds(dice: Dice) -> Odds:
    found = spread(dice)
    if not dice.test:
        return Odds({str(total): chance for total, chance in found.chances.items()}, {}, found.exact, dice.text)
    yes = sum((chance for total, chance in found.chances.items() if dice.passes(total)), Fraction())
    return Odds({"yes": yes, "no": 1 - yes}, {}, found.exact, dice.text)


def line_odds(line: Line, position: Position) -> Odds:
    if line.call.command == "dice":
        return dice_odds(parse(line.call.args["dice"]))
    return odds_of(position.rulebook, position.state, line.call)


def odds_report(line: Line, position: Position) -> tuple[str, dict[str, Any]]:
    if line.faces:
        raise Refusal("Odds are for dice not yet thrown. Leave the faces off.")
    odds = line_odds(line, position)
    if not odds.line and not odds.each:
        raise Refusal(f"'{line.text}' has no outcome left to chance, so it has no odds. Ask about a roll.")
    return in_full(line.text, odds), as_json(odds)


def as_json(odds: Odds) -> dict[str, Any]:
    def written(chances: Chances) -> dict[str, str]:
        return {outcome: str(chance) for outcome, chance in chances.items()}

    each = {"each": {subject: written(chances) for subject, chances in odds.each.items()}} if odds.each else {}
    return {"odds": written(odds.line), **each, "exact": odds.exact}


def in_full(asked: str, odds: Odds) -> str:
    def worded(chances: Mapping[str, Fraction]) -> str:
        likely = dict(sorted(chances.items(), key=lambda pair: -pair[1])[:MOST_TOTALS_IN_WORDS])
        sums = all(outcome.lstrip("-").isdecimal() for outcome in chances)
        words = [
            f"{outcome}{':' * sums} {percent(chance)}" + f" ({chance})" * (odds.exact and chance.denominator < 10**7)
            for outcome, chance in chances.items()
            if outcome in likely and chance
        ]
        mean = f"; mean {float(sum(int(total) * p for total, p in chances.items())):.2f}" if sums else ""
        return ", ".join(words) + " (the likeliest only)" * (len(likely) < len(chances)) + mean

    head = f"{'Odds' if odds.exact else 'Approximate odds'} of {asked}"
    batch = [f"{listing(names, most=6)}: {worded(chances)}." for names, chances in _alike(odds)]
    whole = not odds.each or odds.line != next(iter(odds.each.values()))
    return " ".join([f"{head}: {worded(odds.line)}." if odds.line and whole else f"{head}.", *batch])


def _alike(odds: Odds) -> list[tuple[list[str], Chances]]:
    groups: dict[str, tuple[list[str], Chances]] = {}
    for subject, chances in odds.each.items():
        groups.setdefault(repr(sorted(chances.items())), ([], chances))[0].append(subject)
    return list(groups.values())


def in_brief(odds: Odds) -> str:
    """For a strip of the dashboard: the first dice wanted, and each outcome that can happen."""
    alike = _alike(odds)
    batch = len(odds.each) > 1 and len(alike) == 1 and set(odds.line) >= set(alike[0][1])
    chances = alike[0][1] if batch else odds.line
    if chances and all(outcome.lstrip("-").isdecimal() for outcome in chances):
        words = f"mean {float(sum(int(total) * chance for total, chance in chances.items())):.1f}"
    else:
        # A long list will be cut short, so its likeliest come first.
        ordered = sorted(chances.items(), key=lambda pair: -pair[1] * (len(chances) > 3))
        words = ", ".join(f"{outcome} {percent(chance)}" for outcome, chance in ordered if chance)
    return ": ".join(filter(None, [odds.first + " each" * batch, "about " * (not odds.exact) + words if words else ""]))
