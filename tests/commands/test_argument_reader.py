import pytest

from refaid.api import Count, GroupName, Modifier, Number, OneUnit, Period, Ruleset, Side, Text, Ticks, Units, Words
from refaid.commands.parsing import parse_line
from refaid.commands.writing import short_line
from table import Play, game_of


def echoing(**args):
    rules = Ruleset("echo", "Echo", [Side("a", "A")], [Period(["play"])])

    @rules.command("echo", args)
    def echo(table, **given):
        table.report(**{name: in_words(value) for name, value in given.items()})

    return rules


def in_words(value):
    return [str(each) for each in value] if isinstance(value, list) else str(value)


@pytest.mark.parametrize(
    ("kind", "typed", "received"),
    [
        (Modifier(default=2), "", "2"),
        (Modifier(keyed=True), "it=-1", "-1"),
        (Count(default=3), "", "3"),
        (Count(keyed=True), "it=4", "4"),
        (Ticks("flank", "rear", keyed=True), "it=fl,re", ["flank", "rear"]),
        (Ticks("flank", "rear", default=["rear"]), "", ["rear"]),
        (Words(keyed=True), 'it="one two"', ["one", "two"]),
        (Text(keyed=True), 'it="one, two"', "one, two"),
        (OneUnit(keyed=True), 'it="foot 2"', "Foot 2"),
        (Units(keyed=True), 'it="foot x2"', ["Foot 1", "Foot 2"]),
        (GroupName(keyed=True), 'it="Old Guard"', "Old Guard"),
    ],
)
def test_every_kind_can_have_a_default_or_a_key(kind, typed, received):
    game = game_of(echoing(it=kind), "add a foot x2 group='Old Guard'")
    assert game.play(f"echo {typed}").values == {"it": received}
    call = game.history.entries[-1].call
    assert parse_line(short_line(call, game.view()), game.view()).call == call


def test_a_key_may_come_before_free_text():
    game = Play(echoing(turn=Number(keyed=True), text=Text()))
    assert game.play("echo turn=3 a=b turn=4")["values"] == {"turn": "3", "text": "a=b turn=4"}
    game.refuses("echo hello", "turn= is missing")


@pytest.mark.parametrize("modifier", ["+2", "-2"])
def test_a_modifier_is_never_read_as_the_number_in_a_name(modifier):
    game = Play(echoing(unit=OneUnit(), modifier=Modifier()), "add a foot x2")
    assert game.play(f"echo foot {modifier}")["values"] == {"unit": "Foot 1", "modifier": str(int(modifier))}
