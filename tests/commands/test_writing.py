import pytest

from refaid.api import Count, Number, OneUnit, Period, Ruleset, Side, Units
from refaid.commands.parsing import parse_line
from refaid.commands.writing import line_of, short_line
from refaid.engine.entries import Call
from refaid.files.scenarios import find_scenario
from refaid.game.playing import in_memory
from refaid.game.random_play import RandomReferee
from refaid.refusal import Refusal
from table import ROOT, game_of, write

ARMIES = (
    "add red foot x3 group=First",
    'add red horse name="Old Guard" strength=5',
    "add blue foot x2 group=First",
    "add blue gun x2 name=Battery",
)


@pytest.mark.parametrize(
    ("typed", "short"),
    [
        ("k red foot x2, old", 'kill red foot x2 and red "Old Guard"'),
        ("kill blue first", "kill blue First"),
        ("kill battery all", "kill blue Battery all"),
        ("force n turn", "force next turn"),
        ("10d6 4+ musketry = 1 2", "10d6 4+ musketry = 1 2"),
        ("mark old 'in square'", 'mark red "Old Guard" "in square"'),
        ("add b foot x2 hidden=y group='Rear Guard'", 'add blue foot x2 hidden=yes group="Rear Guard"'),
        ("set fog=on red.name=French", "set fog=yes red.name=French"),
        ("set red first commander=old parent=none", 'set red First commander="red Old Guard" parent=none'),
        ("set blue first name=Van", "set group blue First name=Van"),
        ("set old strength=3 status=ex", 'set red "Old Guard" strength=3 status=exited'),
        ("remind turn 3 it's a=b", "remind turn 3 it's a=b"),
        ("import 'my army.csv'", 'import "my army.csv"'),
        ("fix 2 k old", "fix 2 k old"),
    ],
)
def test_a_call_is_written_back_as_a_line_that_means_the_same(typed, short):
    write("my army.csv", "side,type\nred,foot\n")
    view = game_of("basic", *ARMIES).view()
    line = parse_line(typed, view)
    assert short_line(line.call, view, line.faces) == short
    assert parse_line(short, view)[1:] == line[1:]
    assert line_of(line.call, view, line.faces).text == short


@pytest.mark.parametrize("path", sorted((ROOT / "tests/playthroughs").glob("*.txt")), ids=lambda path: path.stem)
def test_so_is_every_call_of_a_random_game(path):
    compared = []

    def compare(game, line):
        if line.call.command != "dice":
            compared.append((line.call, parse_line(line.text, game.view()).call))

    list(RandomReferee(in_memory(find_scenario(path.stem), seed=1), 1, compare).play(80))
    assert len(compared) > 40
    assert [pair for pair in compared if pair[0] != pair[1]] == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (Call("kil"), "Did you mean kill"),
        (Call("kill"), "not finished. Type kill UNITS"),
        (Call("kill", {"unit": []}), "Did you mean units"),
        (Call("kill", {"units": "foot"}), "units cannot be 'foot'"),
        (Call("kill", {"units": [{"side": "red", "type": "foot", "count": -1}]}), "units cannot be"),
        (Call("kill", {"units": [{"side": "red", "unit": "99.1"}]}), "not in the game"),
        (Call("lose", {"unit": [{"side": "red", "type": "horse"}], "men": -3}), "from 1 up"),
        (Call("add", {"side": "green", "type": "foot"}), "green"),
        (Call("set", {"assignments": [{"of": "game", "target": None, "values": {"fog": "thick"}}]}), "yes or no"),
        (Call("roll", {"owed": "nothing"}), "owed cannot be"),
        (Call("add", {"side": "red", "type": "foot", "details": {"name": "X\x1b[2J"}}), "details cannot be"),
        (Call("lose", {"unit": [{"side": "red", "type": "horse"}], "men": 2.0}), "men cannot be"),
        (Call("kill", {"units": [{"side": "blue", "unit": "1.1"}]}), "units cannot be"),
        (Call("kill", {"units": [{"side": "blue", "count": 0}]}), "units cannot be"),
        (Call("note", {"text": ""}), "not finished. Type note TEXT"),
        (Call("roll"), "No roll is owed"),
        (Call("answer", {"value": {"owed": "correction", "choice": "apply"}}), "no longer waiting"),
        (Call("note", {"text": "x" * 3000}), "limit is 2,000"),
    ],
)
def test_a_call_that_could_not_have_been_typed_is_refused(call, cause):
    game = game_of("basic", *ARMIES)
    with pytest.raises(Refusal, match=cause):
        game.submit(call)
    assert len(game.history.entries) == len(ARMIES) + 1


def test_a_correction_can_be_made_of_calls_alone():
    game = game_of("basic", "2d6 = 1 1")
    game.submit(Call("fix", {"entry": 1, "line": Call("dice", {"dice": "3d6"})}), (4, 5, 6))
    corrected, note = game.history.entries[1:]
    assert (corrected.line, corrected.values, note.line) == ("3d6 = 4 5 6", {"total": 15}, "fix 1 3d6 = 4 5 6")
    game.submit(Call("undo"))
    assert game.history.entries[1].values == {"total": 2}


def doubtful(**args):
    rules = Ruleset("small", "Small", [Side("a", "A")], [Period(["play"])])
    rules.command("go", args)(lambda table, **given: None)
    return game_of(rules, "add a foot x3")


FOOT = [{"side": "a", "type": "foot"}]
FIRST, SECOND = ([{"side": "a", "unit": id}] for id in ("1.1", "1.2"))


@pytest.mark.parametrize(
    ("kinds", "args", "short"),
    [
        ({"guns": Number(default=1), "cover": Number(default=0)}, {"cover": 3}, "go cover=3"),
        ({"unit": OneUnit(), "men": Number(default=1)}, {"unit": FOOT, "men": 2}, 'go unit="a foot" men=2'),
        ({"unit": OneUnit(), "shots": Count()}, {"unit": FIRST, "shots": 2}, 'go unit="a Foot 1" shots=x2'),
        ({"guns": Units(), "at": OneUnit()}, {"guns": FIRST, "at": SECOND}, 'go guns="a Foot 1" at="a Foot 2"'),
    ],
)
def test_arguments_are_named_where_their_order_would_mislead(kinds, args, short):
    game = doubtful(**kinds)
    game.submit(Call("go", args))
    assert game.history.entries[-1].line == short
    assert parse_line(short, game.view()).call.args == args


def test_the_second_of_two_like_questions_has_a_line_of_its_own():
    rules = Ruleset("small", "Small", [Side("a", "A")], [Period(["play"])])
    which = rules.question("which", lambda position, owed: ["left", "right"])(lambda table, owed, answer: None)
    rules.command("ask")(lambda table: table.ask(which, "Which?"))
    view = game_of(rules, "ask", "ask").view()
    call = Call("answer", {"value": {"owed": view.due[1].id, "choice": "left"}})
    assert short_line(call, view) == "answer left #2"
    assert parse_line("left #2", view).call == call


def test_faces_are_checked_too():
    with pytest.raises(Refusal, match="not a face"):
        game_of("basic").submit(Call("dice", {"dice": "d6"}), [None])
