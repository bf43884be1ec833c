from pilot import at


@at()
async def test_a_printed_scenario_is_set_up_and_started(referee):
    await referee.press("f", "down", "down", "enter")
    await referee.sees("poor*")
    await referee.press("s")
    await referee.sees("Soviet · Poor")


@at()
async def test_an_improvised_game(referee):
    await referee.press("b")
    await referee.enter("Romans", "12", "Gauls", "lots")
    await referee.sees("whole number")
    await referee.press(*["backspace"] * 4, *"20", "enter")
    await referee.enter("k g x3")
    await referee.sees("Lost 3/20")


@at()
async def test_the_guided_game(referee):
    await referee.press("a")
    for number, line in enumerate(["k bf", "nn", "r", "2d6 = 5 3", "u"], 1):
        await referee.sees(f"{number} of 5.")
        await referee.enter(line)
    await referee.sees("That is all it takes")
