import os
import shutil
import subprocess
import sys
from pathlib import Path

from refaid.files import folders
from refaid.files.house_games import STARTERS
from table import ROOT, process, shell, shown, write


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
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(Path(target).resolve()), str(ROOT)])}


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
