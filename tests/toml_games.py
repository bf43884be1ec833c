"""Small TOML rulesets for tests, and those of the cookbook."""

import re
from fractions import Fraction

from table import ROOT, Play, shell, write

SIDES = 'sides = ["red", "blue"]\n'


def game_with(rules, *lines, **settings):
    text = rules if re.search(r"^\s*sides =", rules, re.M) else SIDES + rules
    return Play(str(write("r.toml", text)), *lines, **settings)


def faults_in(rules):
    return shell("check", write("r.toml", SIDES + rules), status=1)


def recipes():
    """The text of each, by the name that it is saved under."""
    page = (ROOT / "docs/toml-cookbook.md").read_text(encoding="utf-8")
    found = {}
    for name, body in re.findall(r'^```toml title="(.+?)\.toml"\n(.*?)^```', page, re.M | re.S):
        found[name] = found.get(name, "") + body
    return found


def recipe(name, *lines, **settings):
    return game_with(recipes()[name], *lines, **settings)


def amount(game, line, what="casualties"):
    """The exact chance of each size of it."""
    odds = game.play(f"odds {line}")
    assert odds["exact"]
    found = next(each for each in odds["amounts"] if each["what"] == what)
    return {int(size): Fraction(chance) for size, chance in found["odds"].items()}


def mean(chances):
    return sum(size * chance for size, chance in chances.items())
