"""The sums and conditions in a TOML ruleset. They have numbers, words and names, and nothing to call."""

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from refaid import limits
from refaid.refusal import Refusal, RuleFailure
from refaid.words import plain_dashes, shorten

LookUp = Callable[[str], Any]
LONGEST_SUM = limits.LINE_LENGTH // 4


def _round_half_up(number: float) -> int:
    return math.floor(number + 0.5)


def _on_numbers(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Python would join two words, or repeat one."""

    def checked(left: Any, right: Any) -> Any:
        if isinstance(left, str) or isinstance(right, str):
            raise TypeError("a word is not a number")
        return operation(left, right)

    return checked


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": _round_half_up,
}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: _on_numbers(operator.add),
    ast.Sub: _on_numbers(operator.sub),
    ast.Mult: _on_numbers(operator.mul),
    ast.Div: _on_numbers(operator.truediv),
    ast.FloorDiv: _on_numbers(operator.floordiv),
    ast.Mod: _on_numbers(operator.mod),
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Not: operator.not_,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_ALLOWED = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.IfExp, ast.Load, *_OPERATORS)
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
_LONE_EQUALS = re.compile(r"(?<![<>=!])=(?!=)")


class Sum(NamedTuple):
    text: str
    tree: ast.expr
    names: tuple[str, ...]

    def value(self, look_up: LookUp) -> Any:
        from simpleeval import InvalidExpression, SimpleEval

        evaluator = SimpleEval(_OPERATORS, _FUNCTIONS, lambda node: look_up(node.id))
        try:
            return evaluator.eval(self.text, previously_parsed=self.tree)
        except ZeroDivisionError as error:
            raise self._failure("it divides by 0") from error
        except ValueError as error:
            raise self._failure("it names a word that is not on the track") from error
        except (ArithmeticError, TypeError, InvalidExpression) as error:
            raise self._failure("it treats a word as a number") from error

    def number(self, look_up: LookUp) -> int:
        """Rounded down."""
        value = self.value(look_up)
        if not isinstance(value, str) and abs(value) < 10**limits.DIGITS:
            return math.floor(float(value))
        raise RuleFailure(
            f"The sum '{shorten(self.text)}' gives {shorten(repr(value))}. It needs a number, with no quotes."
        )

    def _failure(self, cause: str) -> RuleFailure:
        return RuleFailure(f"The sum '{shorten(self.text)}' cannot be worked out: {cause}. Mend the ruleset.")


class _Reader(ast.NodeTransformer):
    """Lists a sum's names, and raises SyntaxError at any Python that a sum may not have."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.depth = 0

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            # unit.quality becomes one name, so that no attribute of any object is ever looked up.
            return self._name(f"{node.value.id}.{node.attr}")
        if isinstance(node, ast.Name):
            return self._name(node.id)
        if isinstance(node, ast.Constant) and isinstance(node.value, int | float | str):
            return node

        self.depth += 1
        limits.within(self.depth, limits.NESTING, "levels in one sum")
        if isinstance(node, ast.Call) and _calls_our_function(node):
            node.args = [self.visit(argument) for argument in node.args]
        elif isinstance(node, _ALLOWED):
            self.generic_visit(node)
        else:
            raise SyntaxError
        self.depth -= 1
        return node

    def _name(self, written: str) -> ast.expr:
        name = written.lower()
        if name in _TRUTHS:
            return ast.Constant(_TRUTHS[name])
        self.names.append(name)
        return ast.Name(name)


def _calls_our_function(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Name) and call.func.id in _FUNCTIONS and not call.keywords


@lru_cache(maxsize=1_024)
def read_sum(text: str) -> Sum:
    limits.within(len(text), LONGEST_SUM, "characters in one sum")
    one_line = " ".join(plain_dashes(text).split())
    as_python = _LONE_EQUALS.sub("==", one_line)
    reader = _Reader()
    try:
        tree = reader.visit(ast.parse(as_python, mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Refusal(
            f"'{shorten(text)}' is not a sum. Use numbers, names, + - * /, comparisons, and, or, not, "
            f"and {', '.join(_FUNCTIONS)}."
        ) from error
    return Sum(text, tree, tuple(reader.names))
