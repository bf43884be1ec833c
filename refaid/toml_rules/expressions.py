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

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),
}


def _on_numbers(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def checked(left: Any, right: Any) -> Any:
        if isinstance(left, str) or isinstance(right, str):
            raise TypeError("a word is not a number")
        return operation(left, right)

    return checked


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
_ALLOWED = (
    ast.BinOp,
    ast.UnaryOp,
    ast.BoolOp,
    ast.And,
    ast.Or,
    ast.Compare,
    ast.IfExp,
    ast.Load,
    *_OPERATORS,
)
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


class Sum(NamedTuple):
    text: str
    tree: ast.expr
    names: tuple[str, ...]

    def value(self, look_up: Callable[[str], Any]) -> Any:
        from simpleeval import InvalidExpression, SimpleEval

        evaluator = SimpleEval(_OPERATORS, _FUNCTIONS, lambda node: look_up(node.id))
        try:
            return evaluator.eval(self.text, previously_parsed=self.tree)
        except (ArithmeticError, TypeError, ValueError, InvalidExpression) as error:
            causes = {ZeroDivisionError: "it divides by 0", ValueError: "it names a word that is not on the track"}
            cause = causes.get(type(error), "it treats a word as a number")
            raise RuleFailure(
                f"The sum '{shorten(self.text)}' cannot be worked out: {cause}. Mend the ruleset."
            ) from error

    def number(self, look_up: Callable[[str], Any]) -> int:
        """Rounded down."""
        value = self.value(look_up)
        if isinstance(value, str) or not abs(value) < 10**limits.DIGITS:
            raise RuleFailure(
                f"The sum '{shorten(self.text)}' gives {shorten(repr(value))}. It needs a number, with no quotes."
            )
        return math.floor(float(value))


class _Reader(ast.NodeTransformer):
    """Turns unit.quality into one name, so that no attribute of any object is ever looked up."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.depth = 0

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            node = ast.Name(f"{node.value.id}.{node.attr}")
        if isinstance(node, ast.Name):
            if node.id.lower() in _TRUTHS:
                return ast.Constant(_TRUTHS[node.id.lower()])
            self.names.append(node.id.lower())
            return ast.Name(node.id.lower())
        if isinstance(node, ast.Constant) and isinstance(node.value, int | float | str):
            return node
        self.depth += 1
        limits.within(self.depth, limits.NESTING, "levels in one sum")
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _FUNCTIONS and not node.keywords:
            node.args = [self.visit(each) for each in node.args]
        elif isinstance(node, _ALLOWED):
            self.generic_visit(node)
        else:
            raise SyntaxError
        self.depth -= 1
        return node


@lru_cache(maxsize=1_024)
def read_sum(text: str) -> Sum:
    limits.within(len(text), limits.LINE_LENGTH // 4, "characters in one sum")
    reader = _Reader()
    written = re.sub(r"(?<![<>=!])=(?!=)", "==", " ".join(plain_dashes(text).split()))
    try:
        tree = reader.visit(ast.parse(written, mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Refusal(
            f"'{shorten(text)}' is not a sum. Use numbers, names, + - * /, comparisons, and, or, not, "
            f"and {', '.join(_FUNCTIONS)}."
        ) from error
    return Sum(text, tree, tuple(reader.names))
