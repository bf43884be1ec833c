from pilot import at
from refaid.tui.form import Form


@at("hedgehog")
async def test_the_palette_opens_a_form_that_shows_the_short_line(referee):
    await referee.press("ctrl+p", *"kill")
    await referee.sees("kill UNITS   (short: k)")
    await referee.press("enter")
    await referee.sees("Short form")
    await referee.press("enter")
    await referee.click("soviet kv1a")
    await referee.sees("Short form: k soviet kv1a")
    await referee.click("Play")
    await referee.sees("Lost 1/16")


@at("hedgehog")
async def test_a_setting_is_changed_by_clicks_or_by_tab(referee):
    await referee.press("ctrl+p", *"set", "enter")
    for text in ("dice=", "table", "Play"):
        await referee.click(text)
    await referee.sees("dice is now table")
    await referee.press(*"set soviet.quality=p", "tab", "enter")
    await referee.sees("Soviet · Poor")


@at("hedgehog")
async def test_every_command_has_a_form(referee):
    game = referee.app.game
    for command in game.rulebook.commands.values():
        await referee.app.push_screen(Form(game, command))
        await referee.sees("Short form")
        await referee.app.pop_screen()
