import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from refaid.files import folders
from refaid.files.starting import STARTERS
from table import ROOT, Play, process, shell, shown, write

SIDES = 'sides = ["red", "blue"]\n'


def example(name, *lines):
    return Play(str(STARTERS / f"{name}.toml"), *lines)


def test_buckets_tracks_and_rolls_owed_by_a_result_and_at_a_step():
    game = example("volleys", "add crown line x3", "add rebels militia x4")
    assert game.odds("v line militia close")["miss"] == "1/64"
    game.play("v line militia = 5 5 5 5 1 1")
    assert (game.unit("Militia 1")["strength"], game.due()) == (12, ["nerve"])
    assert "+1 losses = 6" in game.text("r 2 3")
    game.play("nerve militia 1 = 12", "nn", "next morale")
    assert (game.unit("Militia 1")["order"], game.due()) == ("broken", ["rout"])
    game.play("r 1", "kill militia")
    assert (game.side("rebels")["broken"], game.fact("winner")) == (True, "crown")


def test_a_nested_sequence_charts_shifts_and_the_owners_choice():
    game = example(
        "frontier", "r 6", "add north armour group=n", "add north infantry group=n", "add south armour group=s"
    )
    assert game.show()["clock"]["period"] == "weather"
    game.play("next impulse-2-combat")
    assert game.outcome("attack n s river = 3") == "repulsed"
    game.play("answer infantry")
    assert game.side("north")["lost"] == 1


def test_opposed_rolls_chain_and_a_condition_owes_a_roll():
    game = example("duels", "add watch hero", "add thieves minion x2", "set thieves resolve=1")
    assert game.odds("f hero minion") == {"riposte": "3/20", "locked": "2/5", "pass": "3/40", "fail": "3/8"}
    game.play("f hero minion = 9 1 1")
    assert game.due() == ["bottle"]
    game.play("overrule locked")
    assert (game.due(), game.side("thieves")["lost"]) == ([], 0)


def test_check_reports_every_fault_by_its_place():
    faulty = '''
        titel = "x"
        [charts.crt]
        grid = """
        d6   a    b
        1-2  hit  hit
        4-6  hit  miss
        """
        [charts.ok]
        grid = "d6,a\\n1-6,-> nowhere"
        [rolls.shoot]
        for = "unit"
        dice = "2x6"
        at_least = "unit.strenth"
        modifers = {}
        owed = { step = "tea" }
        results.win = { then = "limbo", count = { gold = 1 } }
    '''
    faults = shell("check", write("r.toml", SIDES + faulty), status=1)
    for fault in (
        "r.toml: There is no key 'titel'. Did you mean title?",
        "charts.crt: There is a gap",
        "charts.ok: There is no chart 'nowhere'",
        "rolls.shoot: There is no key 'modifers'. Did you mean modifiers?",
        "rolls.shoot.dice",
        "Did you mean unit.strength?",
        "no step 'tea'",
        "never gives 'win'",
        "no roll 'limbo'",
        "no counter 'gold'",
    ):
        assert fault in faults


def test_check_runs_the_authors_examples():
    write("r.toml", SIDES + '[rolls.t]\ndice="d6"\nat_least=4\n[[examples]]\nlines=["t = 3"]\noutcome="pass"')
    assert "should give pass, but gives fail" in shell("check", "r.toml", status=1)


@pytest.mark.parametrize(
    "sum",
    [
        "open('ran', 'w')",
        "().__class__",
        "side.__class__",
        "min.__self__",
        "9**9**9",
        "[1] * 9",
        "(lambda: 1)()",
        "f'{turn}'",
        "-" * 99 + "1",
    ],
)
def test_a_sum_cannot_run_code(sum):
    write("r.toml", SIDES + f'[rolls.t]\nfor="side"\ndice="d6"\nat_least="{sum}"')
    assert "rolls.t.at_least" in shell("check", "r.toml", status=1)
    assert not Path("ran").exists()


def test_a_game_and_its_export_keep_their_own_copy_of_the_rules():
    files = write("r.toml", SIDES + '[charts.c]\nfile="c.csv"\n[rolls.t]\nchart="c"'), write("c.csv", "d6,a\n1-6,boom")
    shell("new", "r.toml", "g.refaid")
    for file in files:
        file.unlink()
    assert "BOOM" in shell("run", "g.refaid", "add red inf", "t")
    shell("export", "g.refaid", "-o", "next.toml")
    assert Play("next.toml").outcome("t") == "boom"


def test_a_broken_ruleset_is_named_and_the_others_keep_working():
    write(folders.rulesets() / "bad.py", "raise SystemExit('no')")
    write(folders.rulesets() / "worse.toml", "sides = [")
    listed = shell("rulesets")
    assert all(words in listed for words in ("stalingrad", "Ruleset bad", "bad.py line 1", "Ruleset worse"))
    assert "broken" in shell("new", "bad", "g.refaid", status=1)
    shell("new", "hedgehog", "g.refaid")


def install(source, target):
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True, capture_output=True)
    return os.environ | {"PYTHONPATH": str(Path(target).resolve())}


def test_a_python_ruleset_installed_as_a_package_of_its_own():
    write("outside/outsider.py", (STARTERS / "starter.py.txt").read_text(encoding="utf-8").replace("NAME", "outsider"))
    write(
        "outside/pyproject.toml",
        '[build-system]\nrequires=["hatchling"]\nbuild-backend="hatchling.build"\n'
        '[project]\nname="outsider"\nversion="1"\n[project.entry-points."refaid.rulesets"]\noutsider="outsider:rules"',
    )
    env = install("./outside", "site")
    assert process("new", "outsider", "g.refaid", env=env).returncode == 0
    assert "HIT" in process("run", "g.refaid", "add red inf", "shoot red inf = 6", env=env).stdout
    assert shown("g.refaid")["sides"]["red"]["total"] == 1


def test_the_wheel_holds_everything_that_the_checkout_does():
    for name in ("refaid", "rulesets"):
        shutil.copytree(ROOT / name, f"source/{name}", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, "source")
    env = install("./source", "site")
    files = [path.relative_to("source").as_posix() for path in Path("source").glob("r*/**/*.*")]
    assert [name for name in files if not Path("site", name.removeprefix("rulesets/")).exists()] == []
    assert not Path("site/rulesets").exists()
    assert "Hedgehog" in process("new", "hedgehog", "g.refaid", env=env).stdout


def test_a_modifier_may_share_its_counters_name_and_a_track_compares_by_place():
    rules = """
        counters.storm = { of = "game", track = ["clear", "haze", "dust"], start = 2 }
        [rolls.spot]
        dice = "d%"
        at_most = 50
        modifiers = { storm = "storm * 10", murk = { value = 1, when = "storm >= 'haze'" } }
        results.fail = { set = { storm = "clear" } }
    """
    game = Play(str(write("r.toml", SIDES + rules)))
    assert (game.play("spot = 45")["values"]["total"], game.fact("storm")) == (66, "clear")
