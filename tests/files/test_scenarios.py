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
