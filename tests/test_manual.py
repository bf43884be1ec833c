"""The manual's examples run: a titled block is a file, and a console block is commands with part of their output."""

import inspect
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from refaid import api, limits, testing
from refaid.files import sheet_limits
from table import ROOT, shell

PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").glob("*.md")])


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in text_of(page)], ids=lambda page: page.stem)
def test_examples(page):
    for language, name, body in re.findall(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', text_of(page), re.M | re.S):
        if name:
            with Path(name).open("a", encoding="utf-8") as file:
                file.write(body)
        for line in body.splitlines() if language == "console" else ():
            if line.startswith("$ refaid"):
                output = shell(*shlex.split(line)[2:])
            elif line.startswith("$ python"):
                output = subprocess.check_output([sys.executable, *line.split()[2:]], encoding="utf-8")
            else:
                assert line in output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        linked = text_of(page.parent / (target or page.name))
        headings = [
            re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in re.findall(r"^#+ (.*)", linked, re.M)
        ]
        assert anchor in ("", *headings), target


def test_the_whole_api_is_in_the_manual():
    manual = text_of(ROOT / "docs/python-rulesets.md")
    members = [name for owner in (api.Ruleset, api.Table) for name in dir(owner) if not name.startswith("_")]
    assert [name for name in (*api.__all__, *members) if not re.search(rf"\b{name}\b", manual)] == []


def as_in_the_manual(name, function):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    plain = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    return f"{name}{plain}".replace("'", '"').replace('"active"', "ACTIVE")


def test_the_manual_gives_every_signature_as_it_is():
    manual = text_of(ROOT / "docs/python-rulesets.md")
    functions = [("Ruleset", api.Ruleset), ("Topic", api.Topic), ("check_conformance", testing.check_conformance)]
    for owner in (api.Ruleset, api.Table, api.Ruling, testing.Sandbox):
        functions += [pair for pair in inspect.getmembers(owner, inspect.isfunction) if not pair[0].startswith("_")]
    signatures = [as_in_the_manual(name, function) for name, function in functions]
    assert [signature for signature in signatures if signature not in manual] == []


@pytest.mark.parametrize(
    ("what", "limit"),
    [
        ("Units", limits.UNITS),
        ("Formations", limits.FORMATIONS),
        ("Markers on a unit", limits.MARKERS),
        ("Turns", limits.TURNS),
        ("Characters in a name", limits.NAME_LENGTH),
        ("Characters in a name", limits.LABEL_LENGTH),
        ("Characters in a briefing or other text", limits.PROSE_LENGTH),
        ("Rolls, or rules", limits.ROLLS_IN_A_RULESET),
        ("Types of unit", limits.TYPES),
        ("Entries in any other list or table", limits.ENTRIES_IN_A_LIST),
        ("Values, besides units and formations", limits.RULE_VALUES),
        ("Values in all", limits.TOML_VALUES),
        ("Filled cells, or merged cells", limits.SHEET_CELLS),
        ("Cells, counting the empty ones", sheet_limits.AREA),
        ("Columns, or sheets", sheet_limits.COLUMNS),
    ],
)
def test_the_limits_are_as_stated(what, limit):
    assert f"| {what} | {limit:,} |" in text_of(ROOT / "docs/saving.md")
