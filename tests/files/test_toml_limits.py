"""A scenario or ruleset is held to the limits before anything costly is done with it."""

import pytest

from refaid.files.toml_text import parse_toml
from refaid.toml_rules import deadline
from table import shell, write

RULES = 'name = "club"\nsides = ["red", "blue"]\n'
SCENARIO = 'ruleset = "basic"\n'


def repeated(count, line):
    return "".join(line.format(n=n) + "\n" for n in range(count))


CHAIN = "".join(f'[[formations]]\nside = "red"\nname = "{n}"\nparent = "{n + 1}"\n' for n in range(1_000))
TOO_MUCH = {
    "dotted key": (RULES + "a" + ".a" * 30_000 + " = 1", "nested too deeply"),
    "quoted dotted key": (RULES + '"a"' + " . 'a'" * 30_000 + " = 1", "nested too deeply"),
    "dotted key after a text": (RULES + 'b = """ "" \\""" """"\n' + "a" + ".a" * 30_000 + " = 1", "nested too deeply"),
    "dotted heading": (RULES + "[a" + ".a" * 30_000 + "]", "nested too deeply"),
    "lists in lists": (RULES + "a = " + "[" * 5_000 + "]" * 5_000, "nested too deeply"),
    "hexadecimal": (RULES + "format = 0x" + "f" * 5_000, "format: A number has more than 9 digits"),
    "decimal": (RULES + "format = " + "9" * 5_000, "A number has more than 9 digits"),
    "label": (RULES + f'[types.a]\nlabel = "{"x" * 200_000}"', "label: This is 200,000 characters long"),
    "step": (RULES + f'[[sequence]]\nsteps = ["{"x" * 200_000}"]', "steps: This is 200,000 characters long"),
    "key": (RULES + f"[types.{'x' * 200_000}]", "the limit is 2,000"),
    "briefing": (SCENARIO + f'briefing = "{"x" * 50_001}"', "the limit is 50,000"),
    "rolls": (RULES + repeated(3_000, '[rolls.r{n}]\ndice = "d6"'), "rolls: There are 3,000 of these"),
    "counters": (RULES + repeated(1_001, "[counters.c{n}]"), "counters: There are 1,001 of these"),
    "values": (RULES + repeated(40, f"[types.t{{n}}]\nv = {list(range(900))}"), "more than 30,000 values"),
    "values to parse": (SCENARIO + f"units = [{'1,' * 400_000}]", "more than 400,000 keys and values"),
    "formations": (SCENARIO + 'units = [{ side = "red", type = "inf", group = "0" }]\n' + CHAIN, "too many levels"),
    "faults": (RULES + repeated(900, "zork{n} = 1"), "and many more"),
}


@pytest.mark.parametrize(("text", "cause"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_too_much_is_refused_by_name(text, cause):
    refusal = shell("new", write("sent.toml", text), "game.refaid", status=1)
    assert cause in refusal
    assert len(refusal) < 10_000


def test_dots_in_texts_and_comments_are_no_key():
    dots = "a." * 50
    data = parse_toml(f"# {dots}\none = '{dots}'\ntwo = \"\\\"{dots}\"\nthree = '''\n'{dots}'''", "file")
    assert data == {"one": dots, "two": f'"{dots}', "three": f"'{dots}"}


def test_a_chart_may_be_longer_than_any_other_text():
    rows = repeated(100, "{n}," + "x" * 100 + ",y" * 300)
    grid = f'"""\nd100-1,{",".join(map(str, range(301)))}\n{rows}"""'
    assert parse_toml(f"{SCENARIO}[charts]\nwind = {grid}", "file")["charts"]["wind"].count("\n") == 101


@pytest.mark.parametrize("start", [SCENARIO + "[charts]\n", RULES + "[charts]\n"], ids=["scenario", "ruleset"])
def test_one_chart_named_many_times_is_counted_each_time(start):
    write(
        "big.csv",
        f"d100,{','.join(map(str, range(499)))}\n" + repeated(100, "{n}" + ",a" * 499).replace("0,", "100,", 1),
    )
    line = 'c{n} = "big.csv"' if start.startswith(SCENARIO) else 'c{n}.file = "big.csv"'
    refusal = shell("new", write("sent.toml", start + repeated(900, line)), "game.refaid", status=1)
    assert "charts.c4: The charts together pass the limit" in refusal


def test_a_ruleset_that_is_too_slow_to_read_is_given_up(monkeypatch):
    monkeypatch.setattr(deadline, "SECONDS", -1)
    assert "takes too long to read" in shell("new", write("slow.toml", RULES), "game.refaid", status=1)
