from random import Random

import pytest
from textual import events

from pilot import at
from refaid.commands.actions import action_for
from refaid.refusal import Refusal
from refaid.reports.pages import Page, pages
from refaid.reports.spans import Span, button
from refaid.tui.dialogs.ask import Ask
from refaid.tui.dialogs.forms.form import Form
from refaid.tui.dialogs.help import HelpScreen
from refaid.tui.dialogs.pages import Pages
from refaid.tui.dialogs.palette import Palette
from refaid.tui.dialogs.pick import PickDialog
from refaid.tui.requests import FixEntry


async def opened(referee, dialog):
    results = []
    await referee.app.push_screen(dialog, results.append)
    await referee.pilot.pause()
    return results


def long_page():
    lines = [[Span(f"line {number}.")] for number in range(60)]
    return [*lines, [button("One", FixEntry(1)), Span(" "), button("Two", FixEntry(2))]]


@at("basic")
async def test_the_arrow_keys_scroll_through_text_to_what_can_be_clicked(referee):
    results = await opened(referee, Pages("Long", [Page("Long", long_page)]))
    await referee.press("down")
    assert "line 0." not in referee.on_screen()
    await referee.press("pagedown", "pagedown", "down", "right", "enter")
    assert results == [FixEntry(2)]


@at("basic")
async def test_the_wheel_scrolls_from_anywhere_in_a_dialog(referee):
    await opened(referee, Pages("Long", [Page("Long", long_page)]))
    for y in (5, 22):
        referee.app.post_message(events.MouseScrollDown(None, 5, y, 0, 0, 0, False, False, False))
    await referee.press()
    assert "line 4." in referee.rows()[1]


@at("basic")
async def test_a_dialog_says_how_much_is_out_of_sight_and_a_click_goes_there(referee):
    await opened(referee, Pages("Long", [Page("Long", long_page)]))
    await referee.click("▼ 40 below")
    await referee.sees("▲ 20 above  ▼ 20 below")
    assert "line 20." in referee.rows()[1]


@at("basic")
async def test_a_list_opens_at_its_start_and_can_be_cancelled(referee):
    options = [(f"[b]option {number}.", number) for number in range(50)]
    results = await opened(referee, PickDialog("Pick", options, start=-1))
    await referee.sees("▌ [b]option 49.")
    await referee.press("up", "enter")
    cancelled = await opened(referee, PickDialog("Pick", options, start=-1))
    await referee.press("down", "enter")
    assert (results, cancelled) == ([48], [None])


@at("basic")
async def test_a_click_outside_closes_a_list(referee):
    results = await opened(referee, PickDialog("Pick", [("One", 1)]))
    await referee.pilot.click(offset=(0, 0))
    await referee.pilot.pause()
    assert results == [None]


@at("basic")
async def test_what_is_typed_is_kept_through_a_refusal_a_stray_click_and_a_resize(referee):
    def accept(typed):
        if not typed["Turns"]:
            raise Refusal("Say how many turns.")
        return typed

    results = await opened(referee, Ask("Set up", {"Title": "Quatre", "Turns": ""}, accept))
    referee.app.post_message(events.Paste(" Bras\x1b"))
    await referee.press("enter", "enter")
    await referee.sees("✗ Say how many turns.")
    await referee.pilot.click(offset=(0, 0))
    await referee.pilot.resize_terminal(40, 12)
    await referee.press("8")
    await referee.click("[OK]")
    assert results == [{"Title": "Quatre Bras", "Turns": "8"}]


def form(name):
    return lambda game: Form(game, action_for(game.rulebook.commands[name], game.view()))


DIALOGS = {
    "set": form("set"),
    "late": form("late"),
    "help": lambda game: HelpScreen(game.view(), game.view().units()[0]),
    "palette": lambda game: Palette(game.view()),
    "pages": lambda game: Pages("View", pages(game.view(), game.history.entries)),
    "pick": lambda game: PickDialog("Pick", [("戦車" * 40, 1), ("", 2)], "About"),
    "ask": lambda game: Ask("Ask", {"戦車": "戦車" * 40}, dict),
}
KEYS = ["up", "down", "down", "left", "right", "enter", "tab", "pagedown", "pageup", "backspace", "end", "g", "2", "="]
SIZES = [(1, 1), (3, 10), (40, 3), (17, 9), (80, 24), (250, 60)]


@pytest.mark.parametrize("name", DIALOGS)
def test_no_key_click_paste_or_size_breaks_a_dialog(name):
    @at("hedgehog")
    async def play(referee):
        app, random = referee.app, Random(name)
        for width, height in SIZES:
            await referee.pilot.resize_terminal(width, height)
            for _ in range(2):
                if len(app.screen_stack) == 2:
                    await opened(referee, DIALOGS[name](app.game))
                await referee.pilot.click(offset=(random.randrange(width), random.randrange(height)))
                if len(app.screen_stack) == 2:
                    await opened(referee, DIALOGS[name](app.game))
                app.post_message(events.Paste(random.choice(['"', "[/]", "戦 "])))
                await referee.press(random.choice(KEYS))
        assert app.is_running

    play()
