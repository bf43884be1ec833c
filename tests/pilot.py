"""Short ways for tests to drive the dashboard."""

import asyncio
from functools import wraps

from rich.cells import cell_len

from refaid.files.scenarios import find_scenario
from refaid.game import saved_games
from refaid.tui.app import RefaidApp


class Referee:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def enter(self, *lines):
        for line in lines:
            await self.press(*line, "enter")

    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    async def sees(self, text):
        for _ in range(200):
            if any(text in row for row in self.rows()):
                return
            await self.pilot.pause(0.05)
        raise AssertionError(f"{text!r} is not on screen:\n" + "\n".join(self.rows()))

    async def click(self, text, times=1):
        await self.sees(text)
        y, row = next((y, row) for y, row in enumerate(self.rows()) if text in row)
        await self.pilot.click(offset=(cell_len(row[: row.index(text)]), y), times=times)
        await self.pilot.pause()

    def lost(self, side):
        return self.app.game.view().lost(side)


def at(scenario=None, size=(80, 24)):
    """Runs an async test against the app, on a new game of that scenario or on the start screen."""

    def decorate(test):
        @wraps(test, assigned=("__name__",))
        def run():
            async def session():
                game = (
                    scenario() if callable(scenario) else scenario and saved_games.start(find_scenario(scenario), {}, 1)
                )
                async with RefaidApp(game).run_test(size=size) as pilot:
                    await pilot.pause()
                    await test(Referee(pilot))

            asyncio.run(session())

        del run.__wrapped__
        return run

    return decorate
