"""The command as a process: its arguments, and standard streams that are closed or full."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from refaid.cli import main
from refaid.files import journal
from table import REFAID, process, shell, write

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, and closing a child's descriptor")


@pytest.fixture(autouse=True)
def game():
    shell("new", "basic", "g.refaid")


@pytest.mark.parametrize("words", ["$OS and 50%% and %OS%", "*", "~"])
def test_a_line_is_played_as_it_was_typed(words):
    assert process("run", "g.refaid", f"note {words}").stdout == f"Note: {words}\n"


def test_a_long_comment_is_skipped_whole():
    assert shell("run", "g.refaid", input=f"# {'x' * 2_000} note played\nnote next\n") == "Note: next\n"


def test_a_home_folder_that_does_not_exist_is_a_missing_file():
    assert "Cannot read" in shell("new", "~nosuch/x.toml", "new.refaid", status=1)


@on_linux
@pytest.mark.parametrize(("arguments", "cause"), [(["run", "g.refaid"], "no line to play"), ([], "needs a terminal")])
def test_a_closed_standard_input_is_refused(arguments, cause):
    done = process(*arguments, preexec_fn=lambda: os.close(0))
    assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (1, True, 1)


@on_linux
def test_a_full_standard_output_is_reported_and_the_line_is_kept(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*REFAID, "run", "g.refaid", "note kept"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "no space left" in done.stderr
    assert "Note: kept" in shell("log", "g.refaid")


def test_a_fault_of_our_own_is_told_in_words_unless_a_traceback_is_asked_for(monkeypatch):
    monkeypatch.setattr(journal.Reader, "sound", lambda _: 1 / 0)
    monkeypatch.setattr(sys, "argv", ["refaid", "show", "g.refaid"])
    with pytest.raises(SystemExit, match=r"a fault of its own.*ZeroDivisionError"):
        main()
    monkeypatch.setenv("REFAID_TRACEBACK", "1")
    with pytest.raises(ZeroDivisionError):
        main()


def test_a_script_is_told_when_its_game_moves_to_another_file():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*REFAID, "run", "g.refaid"], text=True, **pipes) as child:
        print("note one", file=child.stdin, flush=True)
        child.stdout.readline()
        write("g.refaid", "something else")
        printed, complaint = child.communicate("note two\n")
    assert (child.returncode, printed, "in g-continued.refaid" in complaint) == (0, "Note: two\n", True)
