"""Draws docs/dashboard.svg by playing the real dashboard."""

import asyncio
import os
import re
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

from refaid.files.scenarios import find_scenario
from refaid.game.playing import in_memory
from refaid.tui.app import RefaidApp

LINES = ("r 1 6", "r 2", "k gi", "nn", "r 3 4", "k st34b x2 si x2", "nn", "s b", "a 1", "k gi g50 gm", "nn")


def wait_for_odds() -> None:
    for thread in threading.enumerate():
        if thread.name == "odds":
            thread.join()


async def picture() -> str:
    game = in_memory(find_scenario("hedgehog"), {"soviet.quality": "poor"})
    for line in LINES:
        game.play(line)
    app = RefaidApp(game)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*"k si")
        await pilot.pause(0.5)
        wait_for_odds()
        await pilot.pause()
        return app.export_screenshot(title="refaid", simplify=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        os.environ.pop("NO_COLOR", None)
        # The picture loads no font from the web, and uses the reader's own monospace.
        svg = re.sub(r"@font-face \{.*?\}", "", asyncio.run(picture()), flags=re.S)
    (Path(__file__).parent.parent / "docs" / "dashboard.svg").write_text(svg, encoding="utf-8")
