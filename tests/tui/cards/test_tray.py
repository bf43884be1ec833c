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


@at(game_after("basic", "3d{sword,sword,flag,blank} melee", dice="table"))
async def test_symbol_dice_are_clicked_or_typed(referee):
    await referee.sees("Expect 1.5 sword, 0.8 flag")
    await referee.click("[flag")
    await referee.sees("Expect 1.0 sword, 1.5 flag")
    assert "So far" not in referee.on_screen()
    await referee.enter("sword bl")
    await referee.sees("1 FLAG, 1 SWORD, 1 BLANK")
    assert "flag sword blank" not in referee.on_screen()


@at(game_after("basic", "action Battle 2d{hit,flag,blank}"))
async def test_a_named_roll_takes_typed_symbols_in_its_tray(referee):
    await referee.click("[Battle")
    await referee.enter("flag hit")
    await referee.sees("1 FLAG, 1 HIT")
