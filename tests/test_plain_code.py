"""Habits that no linter of ours catches."""

import ast

import pytest

from table import ROOT

SOURCES = sorted([*(ROOT / "refaid").rglob("*.py"), *(ROOT / "rulesets").rglob("*.py")])
NOT_FOR_RULESETS = {"state", "rulebook", "viewer", "draft", "declared"}


def is_plainly_a_bool(node):
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", "") in ("bool", "isinstance", "any", "all")
    return isinstance(node, ast.Compare) or (isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not))


def multiplies_by_a_bool(node):
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)):
        return False
    return any(is_plainly_a_bool(side) or isinstance(side, ast.JoinedStr) for side in (node.left, node.right))


def hides_an_if_statement(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.IfExp)


def places(paths, is_fault):
    return [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in paths
        for node in ast.walk(ast.parse(path.read_bytes()))
        if is_fault(node)
    ]


@pytest.mark.parametrize("is_fault", [multiplies_by_a_bool, hides_an_if_statement])
def test_the_source_is_plain(is_fault):
    assert places(SOURCES, is_fault) == []


def test_bundled_rulesets_keep_to_the_promised_members():
    rulesets = [path for path in SOURCES if ROOT / "rulesets" in path.parents]
    assert places(rulesets, lambda node: isinstance(node, ast.Attribute) and node.attr in NOT_FOR_RULESETS) == []
