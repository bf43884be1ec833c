"""Whatever is typed or stored, the only outcomes are a result or a refusal."""

import json
from contextlib import suppress
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from refaid.commands.completion import completions
from refaid.dice.notation import parse_with_label
from refaid.dice.throwing import throw
from refaid.engine.views import log_of
from refaid.files.chart_files import chart_from_text
from refaid.files.house_games import STARTERS
from refaid.files.scenarios import find_scenario
from refaid.files.toml_rulesets import ruleset_from_text
from refaid.game.playing import in_memory
from refaid.game.preview import preview
from refaid.game.reading import FollowedGame
from refaid.refusal import Refusal, RuleFailure
from refaid.reports.position import log_text, position_json, position_text
from table import ROOT, Play, write

ODD = [
    "",
    "=",
    "0",
    "-1",
    "x0",
    "x2",
    "99999999999",
    "²",
    "٣",
    '"',
    "'",
    "[/]",
    "a=",
    "=b",
    "1,1",
    "2/1",
    "\x1b",
    "é",
    "~x",
]


@given(st.text("0123456789dDkhlrx!%av{},+-−<>= ", max_size=14) | st.text(max_size=8))
def test_dice(text):
    try:
        dice, _ = parse_with_label(text)
        value = throw(dice, lambda die: min(die.faces)).value
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert dice.bounds()[0] <= value <= dice.bounds()[1]


@cache
def scenario(name):
    return find_scenario(name)


@given(st.sampled_from(["hedgehog", "tractor-factory", "sunken-road", "border-war"]), st.data())
def test_lines(name, data):
    game = in_memory(scenario(name), seed=0)
    commands = game.rulebook.commands
    for _ in range(8):
        command = commands[data.draw(st.sampled_from(list(commands)))]
        options = [option for kind in command.args.values() for option in kind.options(game.view())[:6]]
        words = data.draw(
            st.lists(st.sampled_from([*options, *options, *ODD, "1", "2d6"]) | st.text(max_size=3), max_size=4)
        )
        line, before = " ".join([command.name, *words]), game.state
        completions(line, game.view())
        preview(game, line)
        try:
            assert isinstance(game.play(line).text, str)
        except Refusal as refusal:
            assert not isinstance(refusal, RuleFailure), line
            assert game.state == before


def places(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield from places(value[key], (*path, key))


@given(st.sampled_from(sorted((ROOT / "tests/stored").glob("*/*.refaid"))), st.data())
def test_journals(stored, data):
    records = [json.loads(line) for line in stored.read_bytes().splitlines()]
    at = data.draw(st.integers(0, len(records) - 1))
    *path, last = data.draw(st.sampled_from(list(places(records[at], (at,)))))
    holder = records
    for key in path:
        holder = holder[key]
    holder[last] = data.draw(st.sampled_from([None, -1, 10**30, "x", "\x1b", [], {}, True, [[]]]))
    with suppress(Refusal):
        game = FollowedGame(write("game.refaid", "".join(json.dumps(record) + "\n" for record in records)))
        for view in (game.view(), game.view("public")):
            assert position_json(view)["title"] in position_text(view)
            log_text(log_of(game.history.entries, view), view)


@given(st.lists(st.lists(st.sampled_from([*ODD, "d6", "1", "2-4", "3:1", "5+", "hit"]), max_size=4), max_size=4))
def test_charts(rows):
    with suppress(Refusal):
        chart = chart_from_text("x", "\n".join(map(",".join, rows)))
        assert chart.cells[chart.row_for(3)][chart.column_for(chart.columns[0].label)]


@given(st.sampled_from(["volleys", "frontier", "duels"]), st.data())
def test_toml_rulesets(name, data):
    lines = (STARTERS / f"{name}.toml").read_text(encoding="utf-8").splitlines()
    at = data.draw(st.sampled_from([at for at, line in enumerate(lines) if " = " in line]))
    value = data.draw(st.sampled_from(['""', "0", "-1", "[]", "{}", "true", '"x"', "[{}]", "1.5", '"unit"', None]))
    lines[at] = "" if value is None else f"{lines[at].partition(' = ')[0]} = {value}"
    with suppress(Refusal):
        assert Play(ruleset_from_text("\n".join(lines), name), "nn", "view").show()["sides"]
