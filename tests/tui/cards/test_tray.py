import pytest

from pilot import at, game_after
from refaid.files.new_ruleset import STARTERS

VOLLEYS = game_after(str(STARTERS / "volleys.toml"), "add crown line x2", "add rebels militia x2", "n")


@pytest.mark.parametrize("size", [(80, 24), (140, 40), (200, 50)])
def test_long_odds_are_shown_whole(size):
    @at(VOLLEYS, size=size)
    async def aim(referee):
        await referee.clicks("Line 1", "[Volley", "Militia 1")
        await referee.sees("Expect 2.0 hits · Miss 9% · Hit 59% · Carnage 32%")
        await referee.sees("Each die hits on 5 or more.")

    aim()
