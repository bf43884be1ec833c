from pilot import at
from refaid.commands.actions import action_for
from refaid.tui.form import Form


@at("hedgehog")
async def test_the_palette_opens_a_form_that_shows_the_short_line(referee):
    await referee.press("ctrl+p", *"kill")
    await referee.sees("kill (k)")
    await referee.press("enter")
    await referee.sees("Short form")
    await referee.press("enter")
    await referee.click("[KV-1a]")
    await referee.sees("Short form: kill soviet kv1a")
    await referee.click("[Play]")
    await referee.sees("Lost 1/16")


@at("hedgehog")
async def test_a_setting_is_changed_by_clicks_or_by_tab(referee):
    await referee.press("ctrl+p", *"set", "enter")
    for text in ("Table", "[Play]"):
        await referee.click(text)
    await referee.sees("dice is now table")
    await referee.press(*"set soviet.quality=p", "tab", "enter")
    await referee.sees("Soviet · Poor")


@at("hedgehog")
async def test_every_command_has_a_form(referee):
    game = referee.app.game
    for command in game.rulebook.commands.values():
        await referee.app.push_screen(Form(game, action_for(command, game.view())))
        await referee.sees("Short form")
        await referee.app.pop_screen()


@at("basic")
async def test_a_form_takes_the_players_own_dice(referee):
    await referee.press("ctrl+p", *"dice", "enter", *"2d6", "tab", *"scatter", "tab", *"5 3")
    await referee.sees("Short form: 2d6 scatter = 5 3")
    await referee.press("enter")
    assert referee.last_entry().values == {"total": 8}


@at("hedgehog")
async def test_a_form_stays_open_on_a_field_that_cannot_be_read(referee):
    await referee.press("ctrl+p", *"kill", "enter")
    await referee.enter("zeppelin")
    await referee.sees("✗")
    assert isinstance(referee.app.screen, Form)


@at("hedgehog")
async def test_the_rule_form_opens_a_page(referee):
    await referee.press("ctrl+p", *"rule", "enter")
    await referee.enter("trucks")
    await referee.sees("[Rules]")
