"""Short ways for tests to drive the dashboard."""

import asyncio
from contextlib import suppress
from functools import wraps

from rich.cells import cell_len
from textual.errors import NoWidget
from textual.strip import Strip

from refaid.files.scenarios import find_scenario
from refaid.game import saved_games
from refaid.game.playing import in_memory
from refaid.tui.app import RefaidApp


class Referee:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.app.input_settled()
        await self.pilot.pause()

    async def enter(self, *lines):
        for line in lines:
            await self.press(*line, "enter")

    def rows(self):
        """The screen's text, with each widget painted over its parent."""
        screen = self.app.screen
        rows = [Strip.blank(screen.size.width)] * screen.size.height
        for widget in screen.walk_children(with_self=True):
            with suppress(NoWidget):
                place = screen.find_widget(widget)
                seen = place.visible_region
                strips = widget.render_lines(seen.translate(-place.region.offset)) if seen.area else []
                for y, strip in enumerate(strips, seen.y):
                    rows[y] = Strip.join([rows[y].crop(0, seen.x), strip, rows[y].crop(seen.right)])
        return [row.text for row in rows]

    async def sees(self, text):
        for _ in range(100):
            if any(text in row for row in self.rows()):
                return
            await self.pilot.pause(0.05)
        raise AssertionError(f"{text!r} is not on screen:\n" + self.on_screen())

    async def click(self, text, times=1, last=False):
        """Clicks where the text first shows, or last."""
        await self.sees(text)
        found = [(y, row) for y, row in enumerate(self.rows()) if text in row]
        y, row = found[-1 if last else 0]
        start = row.rindex(text) if last else row.index(text)
        await self.pilot.click(offset=(cell_len(row[:start]), y), times=times)
        await self.pilot.pause()

    async def clicks(self, *texts):
        for text in texts:
            await self.click(text)

    def on_screen(self):
        return "\n".join(self.rows())

    def last_entry(self):
        return self.app.game.history.entries[-1]

    def lost(self, side):
        return self.app.game.view().lost(side)


def game_after(scenario, *lines, **settings):
    def make():
        game = in_memory(find_scenario(scenario), settings, 1)
        for line in lines:
            game.play(line)
        return game

    return make


def at(scenario=None, size=(80, 24)):
    """Runs an async test against the app, on a new game of that scenario or on the start screen."""

    def decorate(test):
        @wraps(test, assigned=("__name__",))
        def run():
            async def session():
                game = (
                    scenario() if callable(scenario) else scenario and saved_games.start(find_scenario(scenario), {}, 1)
                )
                async with RefaidApp(game).run_test(size=size, notifications=True) as pilot:
                    await pilot.pause()
                    await test(Referee(pilot))

            asyncio.run(session())

        del run.__wrapped__
        return run

    return decorate
