"""Whatever is typed, the only outcomes are a result or a refusal."""

from contextlib import suppress
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from refaid.commands.completion import completions
from refaid.dice.notation import parse_with_label
from refaid.dice.throwing import throw
from refaid.files.chart_files import chart_from_text
from refaid.files.scenarios import find_scenario
from refaid.game.playing import in_memory
from refaid.game.preview import preview
from refaid.refusal import Refusal, RuleFailure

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


@given(st.lists(st.lists(st.sampled_from([*ODD, "d6", "1", "2-4", "3:1", "5+", "hit"]), max_size=4), max_size=4))
def test_charts(rows):
    with suppress(Refusal):
        chart = chart_from_text("x", "\n".join(map(",".join, rows)))
        assert chart.cells[chart.row_for(3)][chart.column_for(chart.columns[0].label)]
