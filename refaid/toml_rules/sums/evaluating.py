"""Works a sum out, given what its names stand for."""

import ast
import math
import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any, Self

from simpleeval import InvalidExpression, SimpleEval

from refaid import limits
from refaid.refusal import RuleFailure
from refaid.toml_rules.sums.expressions import GATHER, OF_THE_DICE, read_sum
from refaid.words import shorten

_DICE = re.compile(r"[0-9]{0,4}d([0-9]{1,4}|%|av)!?( ?[+-] ?[0-9]{1,4})?", re.I)
_FIGURE = re.compile(rf"([+-]?[0-9]{{1,{limits.DIGITS}}})\+?")


def _round_half_up(number: float) -> int:
    return math.floor(number + 0.5)


_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": _round_half_up,
}
_SIGNS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_ORDERINGS: dict[type, Callable[..., Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class Rung(int):
    """A place on a track, which a sum may treat as its number or compare with a word."""

    track: tuple[str, ...]

    @classmethod
    def at(cls, word: str, track: tuple[str, ...]) -> "Rung":
        rung = cls(track.index(word))
        rung.track = track
        return rung

    @property
    def word(self) -> str:
        return self.track[self]


class BareDice(str):
    """Such as the d6 of d6 > 3. Unlike a value that names dice, it is thrown even to be compared."""


def as_written(value: object) -> object:
    if isinstance(value, BareDice):
        return str(value)
    return value.word if isinstance(value, Rung) else value


def is_dice(value: object) -> bool:
    return isinstance(value, str) and _DICE.fullmatch(value) is not None


def figure_in(word: str) -> int | None:
    """The number in a word such as 4+."""
    found = _FIGURE.fullmatch(word)
    return int(found[1]) if found else None


class Evaluator(ABC):
    evaluator: Any = None  # made only once a sum needs it

    def twin(self) -> Self:
        """A copy whose names can be made to stand for other things."""
        twin = copy(self)
        twin.evaluator = None
        return twin

    @abstractmethod
    def look_up(self, name: str) -> Any: ...

    @abstractmethod
    def gather(self, function: str, among: str, of_each: str) -> Any: ...

    @abstractmethod
    def call(self, function: str, *arguments: Any) -> Any:
        """One of the functions that need the game or the dice."""

    def value(self, text: str) -> Any:
        tree = read_sum(text).tree
        if isinstance(tree, ast.Constant):
            return tree.value
        try:
            if isinstance(tree, ast.Name):
                return self.look_up(tree.id)
            self.evaluator = self.evaluator or self._evaluator()
            return self.evaluator.eval(text, previously_parsed=tree)
        except ZeroDivisionError as error:
            raise _failure(text, "it divides by 0") from error
        except ValueError as error:
            raise _failure(text, "it names a word that is not on the track") from error
        except (ArithmeticError, TypeError, InvalidExpression) as error:
            raise _failure(text, "it treats a word as a number") from error

    def number(self, text: str) -> int:
        """Rounded down."""
        value = self.value(text)
        try:
            number: float = self.as_number(value)
            if abs(number) < 10**limits.DIGITS:
                return math.floor(number)
        except TypeError:
            pass
        raise RuleFailure(f"The sum '{shorten(text)}' gives {shorten(repr(value))}. It needs a number, with no quotes.")

    def holds(self, condition: str) -> bool:
        """No condition at all always holds."""
        return not condition or bool(self.value(condition))

    def as_number(self, value: Any) -> Any:
        """A word such as 4+ is its number, and one such as d3 is thrown."""
        if not isinstance(value, str):
            if abs(value) > 10 ** (4 * limits.DIGITS):
                raise RuleFailure("A sum has grown too large to work out. Mend the ruleset.")
            return value
        if is_dice(value):
            return self.call("throw", 1, value)
        figure = figure_in(value)
        if figure is None:
            raise TypeError("a word is not a number")
        return figure

    def _on_numbers(self, operation: Callable[..., Any], *operands: Any) -> Any:
        return operation(*map(self.as_number, operands))

    def _compare(self, comparison: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
        if isinstance(left, Rung) and isinstance(right, str):
            return comparison(int(left), left.track.index(right))
        if isinstance(right, Rung) and isinstance(left, str):
            return comparison(right.track.index(left), int(right))
        if isinstance(left, BareDice) or isinstance(right, BareDice):
            return self._on_numbers(comparison, left, right)
        if isinstance(left, str) == isinstance(right, str) or comparison in (operator.eq, operator.ne):
            return comparison(left, right)
        return self._on_numbers(comparison, left, right)

    def _extreme(self, pick: Callable[..., Any], *values: Any) -> Any:
        if not all(isinstance(value, str) for value in values) or any(map(is_dice, values)):
            return pick(map(self.as_number, values))
        return pick(values, key=lambda word: (figure_in(word) or 0, word))

    def _evaluator(self) -> Any:
        comparisons = {**_ORDERINGS, ast.Eq: operator.eq, ast.NotEq: operator.ne}
        operators: dict[type, Callable[..., Any]] = {ast.Not: operator.not_}
        operators |= {sign: partial(self._on_numbers, operation) for sign, operation in _SIGNS.items()}
        operators |= {sign: partial(self._compare, comparison) for sign, comparison in comparisons.items()}
        functions: dict[str, Callable[..., Any]] = {GATHER: self.gather}
        functions |= {"min": partial(self._extreme, min), "max": partial(self._extreme, max)}
        functions |= {name: partial(self._on_numbers, function) for name, function in _ARITHMETIC.items()}
        functions |= {name: partial(self.call, name) for name in (*OF_THE_DICE, "lookup", "throw")}
        return SimpleEval(operators, functions, lambda node: self.look_up(node.id))


def _failure(text: str, cause: str) -> RuleFailure:
    return RuleFailure(f"The sum '{shorten(text)}' cannot be worked out: {cause}. Mend the ruleset.")
