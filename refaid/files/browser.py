"""Opens a page in the user's web browser."""

import os
import subprocess
import sys
from contextlib import suppress


def has_desktop() -> bool:
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def open_in_browser(address: str) -> bool:
    """False if there is no desktop to open it on. A process of its own keeps the browser off the terminal."""
    if not has_desktop():
        return False
    with suppress(OSError):
        subprocess.Popen(
            # Without -P, a file called webbrowser.py beside the game would be run.
            [sys.executable, "-P", "-m", "webbrowser", "-t", address],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        return True
    return False
