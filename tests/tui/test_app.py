from textual import events

from pilot import at
from refaid.files.scenarios import find_scenario
from refaid.game import saved_games

HOW_TO_QUIT = "To quit, press Ctrl+Q."


def painted(app):
    """The screen as a terminal would get it, colours and all."""
    return app.export_screenshot(simplify=True).replace("&#160;", " ")


async def says_how_to_quit(referee):
    await referee.press("ctrl+c")
    assert referee.app.is_running
    assert painted(referee.app).count(HOW_TO_QUIT) == 1


@at()
async def test_ctrl_c_says_how_to_quit_on_the_start_screen(referee):
    await says_how_to_quit(referee)


@at("hedgehog")
async def test_ctrl_c_says_how_to_quit_over_selected_text_and_in_a_dialog(referee):
    await referee.press("k", "shift+left")
    await says_how_to_quit(referee)
    referee.app.clear_notifications()
    await referee.press("ctrl+p")
    await says_how_to_quit(referee)
    await says_how_to_quit(referee)


@at("hedgehog")
async def test_a_change_of_theme_repaints_everything(referee):
    for theme, key in [("light", "f2"), ("contrast", "escape")]:
        await referee.press(key)
        old_paper = f'fill="{referee.app.current_theme.background}"'
        assert old_paper in painted(referee.app)
        referee.app.theme = theme
        await referee.press()
        assert old_paper not in painted(referee.app)


@at("hedgehog")
async def test_a_line_typed_as_the_dashboard_opens_is_played(referee):
    referee.app.referee(saved_games.start(find_scenario("hedgehog"), {}, 1))
    for key in [events.Key("f9", None), *(events.Key(letter, letter) for letter in "k gi"), events.Key("enter", "\r")]:
        referee.app.post_message(key)
    await referee.app.input_settled()
    assert referee.lost("german") == 1
