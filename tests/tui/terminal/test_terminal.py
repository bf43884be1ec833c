"""The real program in a real pty."""

import os
import signal
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from table import shell, shown, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")

PATIENCE = 60
CTRL_C, CTRL_P, CTRL_Q, ESC = "\x03", "\x10", "\x11", "\x1b"
LEAVES_ALTERNATE_SCREEN = b"\x1b[?1049l"
SCREENS = [([], "Hedgehog"), (["play", "g.refaid"], "Lost 0/10"), (["watch", "g.refaid"], "Lost 0/10")]


class Terminal:
    def __init__(self, arguments, env, before_start):
        import pexpect
        import pyte

        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        env = os.environ | {"TERM": "xterm-256color"} | env
        self.child = pexpect.spawn(sys.executable, arguments, dimensions=(24, 80), env=env, preexec_fn=before_start)
        self.send = self.child.send

    def wait_for(self, text):
        import pexpect

        try:
            while not any(text in row for row in self.screen.display):
                self.stream.feed(self.child.read_nonblocking(65_536, timeout=PATIENCE))
        except (pexpect.TIMEOUT, pexpect.EOF):
            pytest.fail(f"{text!r} is not on screen:\n" + "\n".join(self.screen.display))

    def last_output(self):
        import pexpect

        self.child.expect(pexpect.EOF, timeout=PATIENCE)
        return self.child.before

    def exit_status(self):
        give_up = time.monotonic() + PATIENCE
        while self.child.isalive():
            assert time.monotonic() < give_up, "It is still running."
            time.sleep(0.05)
        return self.child.exitstatus

    def close_window(self):
        """The descriptor stays open on nothing, for pexpect to close."""
        with Path(os.devnull).open("rb") as nothing:
            os.dup2(nothing.fileno(), self.child.child_fd)

    def close(self):
        with suppress(OSError):
            self.child.close(force=True)


@pytest.fixture
def start():
    shell("new", "hedgehog", "g.refaid")
    with ExitStack() as stack:

        def start(*arguments, env=None, before_start=None, program=("-m", "refaid")):
            terminal = Terminal([*program, *arguments], env or {}, before_start)
            stack.callback(terminal.close)
            return terminal

        yield start


@pytest.fixture
def dashboard(start):
    terminal = start("play", "g.refaid")
    terminal.wait_for("Lost 0/10")
    return terminal


def germans_lost():
    return shown("g.refaid")["sides"]["german"]["lost"]


@pytest.mark.parametrize("colour", [{}, {"NO_COLOR": "1"}])
def test_lines_typed_while_it_starts_are_played(start, colour):
    terminal = start("play", "g.refaid", env=colour)
    terminal.send("k gi\r\rk gi x3\rnn\rr morale 6 6\r")
    terminal.wait_for("SHAKEN")
    terminal.send(CTRL_Q)
    assert b"Saved in" in terminal.last_output()
    assert germans_lost() == 4


def test_keys_in_one_write_follow_the_dialogs_that_they_open_and_close(dashboard):
    dashboard.send(f"{CTRL_P}kill\rgi\r")
    dashboard.wait_for("Lost 1/10")
    dashboard.send(f"{CTRL_P}{ESC}k si\r")
    dashboard.wait_for("Lost 1/16")


def test_undos_key_does_not_suspend_it_on_its_way_out(dashboard):
    dashboard.child.delaybeforesend = None
    dashboard.send(CTRL_Q)
    dashboard.child.expect_exact(LEAVES_ALTERNATE_SCREEN, timeout=PATIENCE)
    dashboard.send("\x1a")
    dashboard.last_output()
    assert dashboard.exit_status() == 0


def test_a_line_is_played_before_the_quit_behind_it(dashboard):
    dashboard.send(f"k gi\r{CTRL_Q}")
    dashboard.last_output()
    assert germans_lost() == 1


def test_a_block_pasted_without_brackets_is_only_offered(dashboard):
    dashboard.send("k gi\r\nk gi x2\r\nk si\r\n")
    dashboard.wait_for("3 lines were pasted")
    assert germans_lost() == 0


@pytest.mark.parametrize(("arguments", "ready"), SCREENS)
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_restores_the_terminal(start, arguments, ready, name):
    terminal = start(*arguments)
    terminal.wait_for(ready)
    terminal.child.kill(signal.Signals[name])
    assert LEAVES_ALTERNATE_SCREEN in terminal.last_output()
    assert terminal.child.getecho()
    assert terminal.exit_status() == 128 + signal.Signals[name]
    shell("run", "g.refaid", "k gi")


@pytest.mark.parametrize(("arguments", "ready"), SCREENS)
def test_it_ends_with_its_terminal_even_if_hangups_are_ignored(start, arguments, ready):
    terminal = start(*arguments, before_start=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    terminal.wait_for(ready)
    terminal.close_window()
    terminal.exit_status()
    shell("run", "g.refaid", "k gi")


def test_watch_quits_on_ctrl_c(start):
    terminal = start("watch", "g.refaid")
    terminal.wait_for("Lost 0/10")
    terminal.send(CTRL_C)
    assert LEAVES_ALTERNATE_SCREEN in terminal.last_output()
    assert terminal.exit_status() == 0


STUCK_APP = """
import asyncio
from textual.widgets import Label
from refaid.cli.shared import show_screens
from refaid.tui.terminal import guard, ordered_app

ordered_app.QUIT_PATIENCE = guard.SECONDS_TO_LEAVE = 0.2

class Stuck(ordered_app.OrderedApp):
    def compose(self):
        yield Label("ready")

    async def on_key(self):
        self.query_one(Label).update("stuck")
        await asyncio.Event().wait()

show_screens(Stuck())
"""


def test_ctrl_q_quits_an_app_that_is_stuck(start):
    terminal = start(program=[str(write("stuck.py", STUCK_APP))])
    terminal.wait_for("ready")
    terminal.send("x")
    terminal.wait_for("stuck")
    terminal.send(CTRL_Q)
    assert LEAVES_ALTERNATE_SCREEN in terminal.last_output()
    assert terminal.child.getecho()
    assert terminal.exit_status() == 0
