"""Reads a sum. It has numbers, words, names and a few functions of ours, and can reach nothing else."""

import ast
import keyword
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from refaid import limits
from refaid.refusal import Refusal
from refaid.words import listing, nearest, plain_dashes, shorten

LONGEST_SUM = limits.LINE_LENGTH // 4
GATHER = "gather"  # what each of the GATHERINGS is turned into
ARITHMETIC = ("min", "max", "abs", "floor", "ceil", "round")
GATHERINGS = ("count", "sum", "highest", "lowest")
OF_THE_DICE = ("faces", "best", "between", "opposing_faces", "opposing_best", "opposing_between")
FUNCTIONS = (*ARITHMETIC, *GATHERINGS, *OF_THE_DICE, "lookup", "throw")

_SIGNS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.USub, ast.UAdd)
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_JOINTS = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Not, ast.Compare, ast.IfExp, ast.Load)
_ALLOWED = (*_JOINTS, *_SIGNS, *_ORDERINGS, ast.Eq, ast.NotEq)
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
_LONE_EQUALS = re.compile(r"(?<![<>=!])=(?!=)")
# Python cannot read 2d6 or unit.class as names, so they are disguised until it has parsed them.
_DISGUISE = "_refaid_"
_KEYWORD = "|".join(keyword.kwlist)
_UNREADABLE = re.compile(
    rf"""('[^']*'|"[^"]*")|\b([0-9]+[dD][0-9]+\b|(?<=[^\d]\.)(?:{_KEYWORD})\b|(?:{_KEYWORD})(?=\.[^\d]))"""
)


class Gathering(NamedTuple):
    """Such as count(group, each.shaken)."""

    function: str
    among: str
    of_each: str


class Use(NamedTuple):
    """A function, with those of its arguments that are bare names or constants. Any other is None."""

    function: str
    arguments: tuple[ast.Name | ast.Constant | None, ...]

    @property
    def constants(self) -> list[object]:
        return [argument.value for argument in self.arguments if isinstance(argument, ast.Constant)]


@dataclass
class Sum:
    text: str
    tree: ast.expr = field(init=False)
    names: list[str] = field(default_factory=list)
    names_as_numbers: list[str] = field(default_factory=list)
    comparisons: list[tuple[str, str]] = field(default_factory=list)  # a name, and the word that it is held against
    gatherings: list[Gathering] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)

    @property
    def lone_name(self) -> str | None:
        return self.tree.id if isinstance(self.tree, ast.Name) else None

    def all_names(self) -> set[str]:
        """With those inside its gatherings, and the names of its functions."""
        names = {*self.names, *(use.function for use in self.uses)}
        for gathering in self.gatherings:
            names |= {gathering.among, *names_in([gathering.of_each])}
        return names


class _Reader(ast.NodeTransformer):
    """Notes what a sum is made of, and raises SyntaxError at any Python that a sum may not have."""

    def __init__(self, found: Sum) -> None:
        self.found = found
        self.depth = 0

    def visit(self, node: ast.AST) -> Any:
        if dotted := _dotted_name(node):
            # unit.quality becomes one name, so that no attribute of any object is ever looked up.
            return self._name(dotted)
        if isinstance(node, ast.Constant) and isinstance(node.value, int | float | str):
            return node

        self.depth += 1
        limits.within(self.depth, limits.NESTING, "levels in one sum")
        if isinstance(node, ast.Call):
            node = self._call(node)
        elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
            node = self._one_of(node)
        elif isinstance(node, _ALLOWED):
            self.generic_visit(node)
            self._note_operands(node)
        else:
            raise SyntaxError
        self.depth -= 1
        return node

    def _name(self, name: str) -> ast.expr:
        if name in _TRUTHS:
            return ast.Constant(_TRUTHS[name])
        self.found.names.append(name)
        return ast.Name(name)

    def _call(self, call: ast.Call) -> ast.Call:
        if not isinstance(call.func, ast.Name) or call.keywords or not call.args:
            raise SyntaxError
        function = call.func.id
        if function not in FUNCTIONS:
            if meant := nearest(function, FUNCTIONS):
                raise Refusal(f"A sum has no function called {shorten(function)}. Did you mean {meant}?")
            raise SyntaxError
        if function in GATHERINGS:
            return self._gathering(function, call.args)
        if function == "lookup" and isinstance(call.args[0], ast.Name):
            call.args[0] = ast.Constant(call.args[0].id)
        call.args = [self.visit(argument) for argument in call.args]
        if function in ARITHMETIC:
            self._note_as_numbers(call.args)
        else:
            plain = [each if isinstance(each, ast.Name | ast.Constant) else None for each in call.args]
            self.found.uses.append(Use(function, tuple(plain)))
        return call

    def _gathering(self, function: str, arguments: list[ast.expr]) -> ast.Call:
        among = _dotted_name(arguments[0])
        if among is None or len(arguments) > 2 or (len(arguments) == 1 and function != "count"):
            raise Refusal(
                f"{function} takes some units and then what to ask of each, as in {function}(group, each.strength). "
                "For the greater or lesser of two numbers, use max or min."
            )
        of_each = ast.unparse(arguments[1]).replace(_DISGUISE, "") if len(arguments) == 2 else "true"
        read_sum(of_each)
        gathering = Gathering(function, among, of_each)
        self.found.gatherings.append(gathering)
        return ast.Call(ast.Name(GATHER), [ast.Constant(part) for part in gathering], [])

    def _one_of(self, test: ast.Compare) -> ast.expr:
        """unit.type in ('foot', 'guns') is one comparison for each."""
        listed = test.comparators[0]
        options = listed.elts if isinstance(listed, ast.Tuple | ast.List) else [listed]
        if len(test.ops) > 1 or not options:
            raise SyntaxError
        subject = self.visit(test.left)
        comparisons: list[ast.expr] = []
        for option in options:
            comparisons.append(ast.Compare(subject, [ast.Eq()], [self.visit(option)]))
            self._note_operands(comparisons[-1])
        any_of_them = ast.BoolOp(ast.Or(), [*comparisons, ast.Constant(False)])
        return any_of_them if isinstance(test.ops[0], ast.In) else ast.UnaryOp(ast.Not(), any_of_them)

    def _note_operands(self, node: ast.AST) -> None:
        if isinstance(node, ast.BinOp):
            self._note_as_numbers([node.left, node.right])
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, _SIGNS):
            self._note_as_numbers([node.operand])
        elif isinstance(node, ast.Compare):
            for left, right in zip([node.left, *node.comparators], node.comparators, strict=False):
                self._note_comparison(left, right)
                self._note_comparison(right, left)

    def _note_comparison(self, one: ast.expr, other: ast.expr) -> None:
        if isinstance(one, ast.Name) and isinstance(other, ast.Constant):
            if isinstance(other.value, str):
                self.found.comparisons.append((one.id, other.value))
            elif not isinstance(other.value, bool):
                self.found.names_as_numbers.append(one.id)

    def _note_as_numbers(self, operands: Iterable[ast.expr]) -> None:
        self.found.names_as_numbers += [operand.id for operand in operands if isinstance(operand, ast.Name)]


def _dotted_name(node: ast.AST) -> str | None:
    words = []
    while isinstance(node, ast.Attribute):
        words.append(node.attr)
        node = node.value
    if not isinstance(node, ast.Name):
        return None
    return ".".join([node.id, *reversed(words)]).replace(_DISGUISE, "").lower()


@lru_cache(maxsize=1_024)
def read_sum(text: str) -> Sum:
    limits.within(len(text), LONGEST_SUM, "characters in one sum")
    one_line = " ".join(plain_dashes(text).split()).replace("≥", ">=").replace("≤", "<=").replace("×", "*")
    as_python = _UNREADABLE.sub(lambda found: found[1] or _DISGUISE + found[2], _LONE_EQUALS.sub("==", one_line))
    found = Sum(text)
    try:
        found.tree = _Reader(found).visit(ast.parse(as_python, mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Refusal(f"'{shorten(text)}' is not a sum. {_advice_on(one_line)}") from error
    return found


def _advice_on(text: str) -> str:
    if dice := re.fullmatch(r"([0-9]+) (?:die|dice)", text, re.I):
        return f"Say how many sides the dice have, as in {dice[1]}d6."
    if re.fullmatch(r"[0-9]+\+", text):
        return f"Write the number alone: {text[:-1]}."
    if text.count("(") != text.count(")"):
        return "Each ( needs its )."
    if re.search("[‘’“”]", text):
        return "Put words between straight quotes, as in unit.type == 'foot'."
    if re.search(r"\bif\b", text) and not re.search(r"\S \bif\b.*\belse\b", text):
        return "Write a choice as: 2 if unit.shaken else 1."
    return f"Use numbers, names, + - * /, comparisons, and, or, not, and {listing(FUNCTIONS, 'or')}."


def is_a_condition(text: str) -> bool:
    try:
        tree = read_sum(text).tree
    except Refusal:
        return False
    is_negation = isinstance(tree, ast.UnaryOp) and isinstance(tree.op, ast.Not)
    return is_negation or isinstance(tree, ast.Compare | ast.BoolOp)


def names_in(sums: Iterable[str]) -> set[str]:
    """A sum that cannot be read has none. That is reported elsewhere."""
    names: set[str] = set()
    for text in sums:
        try:
            names |= read_sum(text).all_names()
        except Refusal:
            continue
    return names
