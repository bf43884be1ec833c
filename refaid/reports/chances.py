"""Odds in words and as JSON."""

from collections.abc import Sequence
from fractions import Fraction
from threading import Event
from typing import Any

from refaid.commands.parsing import Line
from refaid.dice.notation import Dice, parse
from refaid.dice.part_thrown import spread_after
from refaid.dice.symbols import SymbolDice, read_symbol_dice
from refaid.engine.adjudication import dice_in_hand, line_fed_by
from refaid.engine.amounts import Amount
from refaid.engine.entries import SYMBOL_DICE, Call
from refaid.engine.odds.effort import SECONDS
from refaid.engine.odds.tally import Chances, Odds, percent
from refaid.engine.position import Position
from refaid.engine.state import State
from refaid.engine.waiting import waiting_line
from refaid.refusal import Refusal
from refaid.reports.symbol_odds import symbol_odds
from refaid.words import counted, listing

MOST_OUTCOMES_IN_WORDS = 40
MOST_ALIKE_AT_A_GLANCE = 20
MOST_SUBJECTS_IN_WORDS = 20
MOST_ESTIMATES_IN_WORDS = 6
MOST_AMOUNTS_IN_WORDS = 6
RARE = Fraction(1, 100)
LARGEST_DENOMINATOR_SHOWN = 10**7 - 1


def plain_dice_of(call: Call, state: State) -> Dice | None:
    """The dice of a line such as 2d6, or of the waiting one that the call feeds."""
    call = _call_at_work(call, state)
    return parse(call.args["dice"]) if call.command == "dice" else None


def plain_symbol_dice_of(call: Call, state: State) -> SymbolDice | None:
    call = _call_at_work(call, state)
    return read_symbol_dice(call.args["dice"])[0] if call.command == SYMBOL_DICE else None


def _call_at_work(call: Call, state: State) -> Call:
    fed = line_fed_by(call, state)
    return waiting_line(fed).call if fed else call


def dice_odds(dice: Dice, faces: Sequence[int] = ()) -> Odds:
    found = spread_after(dice, faces)
    if not dice.test:
        return Odds({str(total): chance for total, chance in found.chances.items()}, {}, found.exact, dice.text)
    yes = sum((chance for total, chance in found.chances.items() if dice.passes(total)), Fraction())
    return Odds({"yes": yes, "no": 1 - yes}, {}, found.exact, dice.text)


def line_odds(line: Line, position: Position, stop: Event | None = None, seconds: float = SECONDS) -> Odds:
    # Imported here to keep it out of start-up.
    from refaid.engine.odds.finding import odds_of

    if dice := plain_dice_of(line.call, position.state):
        return dice_odds(dice, [face for throw in dice_in_hand(line.call, position.state) for face in throw.faces])
    if symbol_dice := plain_symbol_dice_of(line.call, position.state):
        thrown = [throw.drawn for throw in dice_in_hand(line.call, position.state) if throw.drawn and not throw.unused]
        return symbol_odds(symbol_dice, thrown)
    return odds_of(position.rulebook, position.state, line.call, stop, seconds)


def odds_report(line: Line, position: Position, stop: Event | None = None) -> tuple[str, dict[str, Any]]:
    if line.faces:
        raise Refusal("Odds are for dice not yet thrown. Leave the faces off.")
    odds = line_odds(line, position, stop)
    if not odds.line and not odds.each and not odds.amounts:
        raise Refusal(
            f"'{line.text}' leaves nothing to chance, so it has no odds. Ask about a roll, as in odds 2d6>=7."
        )
    return in_full(line.text, odds), as_json(odds)


def as_json(odds: Odds) -> dict[str, Any]:
    written: dict[str, Any] = {"odds": _as_fractions(odds.line)}
    if odds.each:
        written["each"] = {subject: _as_fractions(chances) for subject, chances in odds.each.items()}
    if odds.amounts:
        written["amounts"] = [_amount_as_json(amount, chances) for amount, chances in odds.amounts.items()]
    written["exact"] = odds.exact
    if odds.trials:
        written["trials"] = odds.trials
    return written


def _amount_as_json(amount: Amount, chances: Chances) -> dict[str, Any]:
    return {"what": amount.what, "of": amount.whose, "odds": _as_fractions(chances), "mean": str(_mean(chances))}


def _as_fractions(chances: Chances) -> dict[str, str]:
    return {outcome: str(chance) for outcome, chance in chances.items()}


def in_full(asked: str, odds: Odds) -> str:
    heading = f"Odds of {asked}" if odds.exact else f"Approximate odds of {asked}"
    if odds.trials:
        heading += f", from {counted(odds.trials, 'trial')}"
    if odds.amounts:
        return _with_amounts(heading, odds)
    # The odds of a batch of one are those of its subject, and are said once.
    if odds.line and list(odds.each.values())[:1] != [odds.line]:
        sentences = [f"{heading}: {_in_words(told_outcomes(odds) or odds.line, odds.exact)}."]
    else:
        sentences = [f"{heading}."]
    if odds.trials and len(odds.each) > MOST_ESTIMATES_IN_WORDS:
        # One by one, they would differ mostly by the luck of the trials.
        average = _in_words(_average(list(odds.each.values())), exact=False)
        return " ".join([*sentences, f"Each of the {len(odds.each)}, on average: {average}."])
    alike = _alike(odds)
    for names, chances in alike[:MOST_SUBJECTS_IN_WORDS]:
        sentences.append(f"{_subjects_in_words(names, len(odds.each))}: {_in_words(chances, odds.exact)}.")
    if len(alike) > MOST_SUBJECTS_IN_WORDS:
        sentences.append("The rest are left out.")
    return " ".join(sentences)


def told_outcomes(odds: Odds) -> Chances:
    """The line's outcomes as they are put to the referee. There are none if any of them would mislead."""
    if "" in odds.told:
        return {}
    return dict(odds.told) or odds.line


def _with_amounts(heading: str, odds: Odds) -> str:
    sentences = [f"{heading}."]
    outcomes = told_outcomes(odds)
    if outcomes and 1 not in outcomes.values():
        sentences = [f"{heading}: {_in_words(outcomes, odds.exact)}."]
    for amount, chances in list(odds.amounts.items())[:MOST_AMOUNTS_IN_WORDS]:
        sentence = _amount_in_words(amount, chances, odds.exact)
        sentences.append(f"{sentence[:1].upper()}{sentence[1:]}.")
    return " ".join(sentences)


def _amount_in_words(amount: Amount, chances: Chances, exact: bool) -> str:
    if amount.is_yes_or_no:
        return f"{amount.whose} {_in_words({amount.what: chances['1']}, exact)}"
    mean = _mean(chances)
    sizes = [f"{size}: {_with_fraction(chance, exact)}" for size, chance in _with_short_tails(chances).items()]
    words = f"{amount.what}: {', '.join(sizes)}; mean {float(mean):.2f}"
    if exact and 1 < mean.denominator <= LARGEST_DENOMINATOR_SHOWN:
        words += f" ({mean})"
    return f"{amount.whose}, {words}" if amount.whose else words


def _with_short_tails(chances: Chances) -> Chances:
    """The unlikely sizes at each end are told together."""
    sizes = list(chances)
    likely = [place for place, size in enumerate(sizes) if chances[size] >= RARE] or [0, len(sizes) - 1]
    low, middle, high = sizes[: likely[0]], sizes[likely[0] : likely[-1] + 1], sizes[likely[-1] + 1 :]
    told = {}
    if low:
        told[f"{low[-1]} or fewer" if len(low) > 1 else low[0]] = sum((chances[size] for size in low), Fraction())
    told |= {size: chances[size] for size in middle}
    if high:
        told[f"{high[0]} or more" if len(high) > 1 else high[0]] = sum((chances[size] for size in high), Fraction())
    return told


def expected_amounts(odds: Odds, most: int = 2) -> str:
    """Such as: 2.2 casualties, none 8%."""
    parts = []
    for amount, chances in list(odds.amounts.items())[:most]:
        is_one_of_several = [each.what for each in odds.amounts].count(amount.what) > 1
        whose = f" ({amount.whose})" if is_one_of_several else ""
        if amount.is_yes_or_no:
            parts.append(f"{amount.what}{whose} {percent_of(chances['1'], odds.exact)}")
            continue
        parts.append(f"{mean_of(chances):.1f} {amount.what}{whose}")
        if len(odds.amounts) == 1 and "0" in chances:
            parts.append(f"none {percent_of(chances['0'], odds.exact)}")
    return ", ".join(parts)


def _subjects_in_words(names: Sequence[str], in_all: int) -> str:
    """Subjects that are only numbered, as in `shoot x4`, are not listed bare."""
    if not all(name.isdecimal() for name in names):
        return listing(names, most=6)
    if len(names) == 1:
        return f"Roll {names[0]}"
    return f"Each of the {in_all}" if len(names) == in_all else f"Each of rolls {listing(names, most=6)}"


def _average(subjects: Sequence[Chances]) -> Chances:
    average: Chances = {}
    for chances in subjects:
        for outcome, chance in chances.items():
            average[outcome] = average.get(outcome, Fraction()) + chance / len(subjects)
    return average


def _in_words(chances: Chances, exact: bool) -> str:
    of_totals = are_totals(chances)
    if exact and not of_totals:
        chances = with_many_alike_as_one(chances, MOST_OUTCOMES_IN_WORDS)
    likeliest = set(likeliest_first(chances)[:MOST_OUTCOMES_IN_WORDS])
    parts = []
    for outcome, chance in chances.items():
        if outcome not in likeliest or not chance:
            continue
        name = f"{outcome}:" if of_totals else outcome
        parts.append(f"{name} {_with_fraction(chance, exact)}")
    words = ", ".join(parts)
    if len(likeliest) < len(chances):
        words += " (the likeliest only)"
    if of_totals:
        words += f"; mean {mean_of(chances):.2f}"
    return words


def with_many_alike_as_one(chances: Chances, most_named: int) -> Chances:
    """Most cards of a deck are as likely as each other, and need not be named."""
    possible = [chance for chance in chances.values() if chance]
    least = min(possible, default=Fraction())
    likelier = {outcome: chance for outcome, chance in chances.items() if chance > least}
    alike = possible.count(least)
    if alike <= most_named:
        return chances
    return likelier | {f"each of the other {alike}:" if likelier else f"each of the {alike}:": least}


def _with_fraction(chance: Fraction, exact: bool) -> str:
    if exact and chance.denominator <= LARGEST_DENOMINATOR_SHOWN:
        return f"{percent_of(chance, exact)} ({chance})"
    return percent_of(chance, exact)


def percent_of(chance: Fraction, exact: bool) -> str:
    """An estimate cannot show that anything is certain."""
    return ">99%" if chance == 1 and not exact else percent(chance)


def likeliest_first(chances: Chances) -> list[str]:
    return sorted(chances, key=lambda outcome: chances[outcome], reverse=True)


def are_totals(chances: Chances) -> bool:
    return bool(chances) and all(outcome.removeprefix("-").isdecimal() for outcome in chances)


def mean_of(chances: Chances) -> float:
    return float(_mean(chances))


def _mean(chances: Chances) -> Fraction:
    return sum((int(total) * chance for total, chance in chances.items()), Fraction())


def _alike(odds: Odds) -> list[tuple[list[str], Chances]]:
    """Subjects that have the same chances, together."""
    groups: dict[frozenset[tuple[str, Fraction]], tuple[list[str], Chances]] = {}
    for subject, chances in odds.each.items():
        names, _ = groups.setdefault(frozenset(chances.items()), ([], chances))
        names.append(subject)
    return list(groups.values())


def has_outcomes_worth_a_glance(odds: Odds) -> bool:
    """Where there is no room for both them and the amounts. That some die will hit is hardly news."""
    outcomes = told_outcomes(odds)
    return not set(outcomes) <= {"hit", "miss"} and 1 not in outcomes.values()


def in_brief(odds: Odds) -> str:
    """For a strip of the dashboard: the first dice wanted, and each outcome that can happen."""
    dice, chances = odds.first, told_outcomes(odds) or odds.line
    alike = _alike(odds)
    if len(odds.each) > 1 and len(alike) == 1 and set(odds.line) >= set(alike[0][1]):
        dice, chances = f"{odds.first} each", alike[0][1]

    if odds.amounts and not has_outcomes_worth_a_glance(odds):
        words = expected_amounts(odds)
    elif are_totals(chances):
        words = f"mean {mean_of(chances):.1f}"
    else:
        chances = with_many_alike_as_one(chances, MOST_ALIKE_AT_A_GLANCE) if odds.exact else chances
        # A long list will be cut short, so its likeliest come first.
        outcomes = likeliest_first(chances) if len(chances) > 3 else list(chances)
        words = ", ".join(f"{each} {percent_of(chances[each], odds.exact)}" for each in outcomes if chances[each])
    if words and not odds.exact:
        words = f"about {words}"
    return ": ".join(part for part in (dice, words) if part)
