from pilot import at
from refaid.files import folders
from table import shell, shown


@at()
async def test_the_force_builder_asks_for_unknown_factors_once(referee):
    await referee.press("c", "q")
    await referee.sees("0 of 1200")
    await referee.press("enter")
    await referee.enter("1", "2", "3", "no")
    await referee.press("enter", "h", "enter", "o")
    await referee.sees("32 of 1200")
    await referee.press("h", "down", "down", "down", "enter", "s")
    await referee.enter("Skirmish", "4")
    await referee.sees("Start the game")
    await referee.press("enter")
    await referee.sees("Turn 1 of 4")
    assert shown(referee.app.game.path)["sides"]["german"]["facts"]["points"] == 32
    assert "defense = 3" in (folders.unit_values() / "stalins-tanks.toml").read_text()
    assert "skirmish" in shell("scenarios")


@at()
async def test_forces_are_bought_and_sold_by_mouse(referee):
    await referee.click("Build two forces")
    await referee.click("[Build")
    await referee.click("Cav ")
    await referee.sees("0 of 1000")
    await referee.click("[Buy]", times=3)
    await referee.click("[-]")
    await referee.sees("Cav x2")
    await referee.click("[Points")
    await referee.click("2000")
    await referee.click("[Buy for it]")
    await referee.sees("Buy for Soviet")
    await referee.sees("40 of 2000")
    await referee.click("Back")
    await referee.click("Discard them")
    await referee.sees("New game")
