"""Plays one of a TOML ruleset's worked examples, and refuses if it does not come out as it says."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from refaid.engine.ruleset import Ruleset
from refaid.files.scenarios import empty_scenario
from refaid.game.playing import in_memory
from refaid.game.results import Result
from refaid.refusal import Refusal, RuleFailure
from refaid.toml_rules.examples import WorkedExample
from refaid.toml_rules.schema import Example
from refaid.words import fold


def play_example(rules: Ruleset, worked: WorkedExample, before_line: Callable[[], None]) -> None:
    example = worked.written
    if not example.lines:
        raise Refusal("It has no lines. Give it some to play.")
    game = in_memory(empty_scenario(rules), seed=0)
    text = ""
    for number, line in enumerate(example.lines, 1):
        before_line()
        is_last = number == len(example.lines)
        try:
            result = game.play(line)
        except Refusal as refusal:
            text = str(refusal)
            if not (is_last and example.refused) or isinstance(refusal, RuleFailure):
                raise Refusal(f"'{line}' is refused. {refusal}") from refusal
            if fold(example.refused) not in fold(text):
                raise Refusal(f"'{line}' should be refused with '{example.refused}', but is told: {text}") from refusal
        else:
            text = result.text
            if is_last:
                _check_result(example, result)
    if not worked.is_as_expected(game.view()):
        raise Refusal(f"'{example.expect}' is not so after its last line: {text}")


def _check_result(example: Example, result: Result) -> None:
    if example.refused:
        raise Refusal(f"Its last line should be refused, but gives: {result.text}")
    if example.outcome and fold(example.outcome) != fold(result.outcome or ""):
        raise Refusal(f"It should give {example.outcome}, but gives {result.outcome or 'no outcome'}: {result.text}")
    found = result.odds or {}
    amount: Mapping[str, Any] = next(iter(found.get("amounts", ())), {})
    for outcome, chance in example.odds.items():
        chances: Mapping[str, Any] = found.get("odds", {})
        if outcome not in chances and outcome.removeprefix("-").isdecimal():
            chances = amount.get("odds", {})
        if _fraction(chance) != Fraction(chances.get(outcome, 0)):
            raise Refusal(f"The odds of {outcome} should be {chance}, but are {chances.get(outcome, 0)}.")
    if example.mean and not amount:
        raise Refusal("It has a mean, so its last line should ask the odds of a roll that leads to casualties.")
    if example.mean and _fraction(example.mean) != Fraction(amount["mean"]):
        raise Refusal(f"The mean of {amount['what']} should be {example.mean}, but is {amount['mean']}.")


def _fraction(written: str) -> Fraction | None:
    try:
        # An exponent could ask for a number of any size.
        return Fraction(written[:80].lower().replace("e", ""))
    except (ValueError, ZeroDivisionError):
        return None
