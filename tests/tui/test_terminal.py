import os
import sys

import pytest

from table import shell, shown


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
@pytest.mark.parametrize("colour", [{}, {"NO_COLOR": "1"}])
def test_in_a_real_terminal(colour):
    import pexpect
    import pyte

    shell("new", "hedgehog", "g.refaid")
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    env = os.environ | {"TERM": "xterm-256color"} | colour
    child = pexpect.spawn(sys.executable, ["-m", "refaid", "play", "g.refaid"], dimensions=(24, 80), env=env)

    def wait_for(text):
        while not any(text in row for row in screen.display):
            stream.feed(child.read_nonblocking(65_536, timeout=60))

    try:
        wait_for("Lost 0/10")
        # Typed ahead in one burst, with an Enter doubled.
        child.send("k gi\r\rk gi x3\rnn\rr morale 6 6\r")
        wait_for("SHAKEN")
        child.sendcontrol("p")
        wait_for("Find a command")
        child.send("kill\r\r\r")
        wait_for("Short form")
        child.send("si\r\r")
        wait_for("Lost 1/16")
        child.sendcontrol("q")
        child.expect(pexpect.EOF)
    finally:
        child.close(force=True)
    assert shown("g.refaid")["sides"]["german"]["lost"] == 4
