"""scripts/play and scripts/play.cmd, with the installing left out, since that needs the internet."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from refaid import __version__
from table import ROOT, write

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="it is a Windows script")


@pytest.fixture
def folder():
    """Named as a second download would be."""
    folder = Path("My Downloads/refaid (1)").absolute()
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    write(folder / "scripts/prepare.py", "")
    venv.create(folder / ".venv")
    return folder


def play(folder, *arguments, python_folder=Path(sys.executable).parent):
    environment = os.environ | {
        "PATH": os.pathsep.join([str(python_folder), os.defpath]),
        "PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "rulesets"), *filter(None, sys.path)]),
    }
    script = folder / "scripts/play"
    command = ["cmd", "/c", "call", f"{script}.cmd"] if sys.platform == "win32" else ["sh", script]
    return subprocess.run([*command, *arguments], env=environment, input="\n", capture_output=True, text=True)


def test_a_command_and_its_arguments_are_passed_on(folder):
    assert play(folder, "--version").stdout.strip() == f"refaid {__version__}"
    done = play(folder, "new", "hedgehog", "my game.refaid")
    assert (done.returncode, Path("my game.refaid").exists()) == (0, True)


@pytest.mark.parametrize(("arguments", "cause"), [([], "needs a terminal"), (["hedgehoge"], "Did you mean hedgehog?")])
def test_nothing_opens_the_start_screen_and_a_name_alone_is_played(folder, arguments, cause):
    done = play(folder, *arguments)
    assert (done.returncode, cause in done.stderr) == (1, True)


def test_a_python_file_beside_the_scenario_is_never_run(folder):
    write("click.py", "raise SystemExit('it was run')")
    assert play(folder, "--version").stdout.strip() == f"refaid {__version__}"


def test_a_failed_installation_starts_nothing(folder):
    write(folder / "scripts/prepare.py", "raise SystemExit('offline')")
    done = play(folder, "--version")
    assert (done.returncode, done.stderr.strip(), __version__ in done.stdout) == (1, "offline", False)


@on_windows
def test_it_says_where_to_get_python(folder):
    assert "python.org" in play(folder, python_folder=folder).stdout


@on_windows
def test_it_says_when_it_was_started_from_inside_a_zip_file(folder):
    (folder / "scripts/prepare.py").unlink()
    assert "Extract All" in play(folder).stdout
