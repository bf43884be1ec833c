import asyncio
from pathlib import Path

from pilot import Referee
from refaid.game.reading import FollowedGame
from refaid.tui.watching import WatchApp
from table import shell


def test_watch_follows_the_file_as_the_public_sees_it():
    async def session():
        shell("new", "hedgehog", "g.refaid")
        async with WatchApp(FollowedGame(Path("g.refaid")), "public").run_test() as pilot:
            shell("run", "g.refaid", "secret tunnel", "k gi")
            await Referee(pilot).sees("Lost 1/10")
            assert "tunnel" not in "".join(Referee(pilot).rows())

    asyncio.run(session())
