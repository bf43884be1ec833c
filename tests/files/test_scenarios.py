import pytest

from table import shell, write


def test_a_scenario_reports_every_fault_at_once():
    write(
        "s.toml",
        'ruleset="stalins-tanks"\ntitel="x"\nturns="six"\nunits=[{side="german",type="tigr"}]\n[settings]\nyeer=1\n[victory]\npoint=1',
    )
    faults = shell("check", "s.toml", status=1)
    assert all(
        cause in faults
        for cause in ("Did you mean title?", "whole number", "units #1", "Did you mean year?", "Did you mean points?")
    )


def test_a_scenario_cannot_name_python():
    write("evil.py", "open('ran', 'w')")
    write("s.toml", 'ruleset = "evil.py"')
    assert "No ruleset 'evil.py'" in shell("new", "s.toml", "g.refaid", status=1)
    assert not write("x", "").with_name("ran").exists()


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('ruleset = "basic"\ncharts.crt = "C:\\Users\\crt.csv"', "write / instead"),
        ('ruleset = "basic"\nroster = "missing.csv"', "sent.toml, roster: Cannot read"),
        ('ruleset = "basic"\n[settings]\nunits = [{ side = "red", type = "inf" }]', "above [settings]"),
        ('name = "club"\nsides = ["a"]\nrolls.test.dice = "2 dice"', "as in 2d6"),
    ],
    ids=["backslashes", "missing roster", "under a heading", "dice in words"],
)
def test_a_newcomers_slips_are_told_with_their_remedy(text, advice):
    assert advice in shell("new", write("sent.toml", text), "game.refaid", status=1)
