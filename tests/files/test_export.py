from table import Play, shell, shown, write

SIDES = 'sides = ["red", "blue"]\n'


def test_a_game_and_its_export_keep_their_own_copy_of_the_rules():
    files = write("r.toml", SIDES + '[charts.c]\nfile="c.csv"\n[rolls.t]\nchart="c"'), write("c.csv", "d6,a\n1-6,boom")
    shell("new", "r.toml", "g.refaid")
    for file in files:
        file.unlink()
    assert "BOOM" in shell("run", "g.refaid", "add red inf", "t")
    shell("export", "g.refaid", "-o", "next.toml")
    assert Play("next.toml").outcome("t") == "boom"


def test_export_carries_the_survivors_and_their_records_on():
    shell("new", "border-war", "first.refaid", "--set", "rounding=down")
    shell("run", "first.refaid", "lose Guards 60", "kill Militia", "mark Line tired", "debrief General win good")
    shell("export", "first.refaid", "-o", "next.toml")
    shell("new", "next.toml", "second.refaid")
    second = shown("second.refaid")
    units = {unit["name"]: unit["facts"] for unit in second["units"]}
    assert ("Militia" in units, units["Line"]["markers"], second["facts"]["rounding"]) == (False, [], "down")
    assert (units["Guards"]["strength"], units["Guards"]["casualties"], units["General"]["leadership"]) == (540, 0, 3)
    assert "already exists" in shell("export", "first.refaid", "-o", "next.toml", status=1)
