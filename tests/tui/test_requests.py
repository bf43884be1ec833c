"""Clicks, keys and dialogs reach the game as calls."""

import pytest

from pilot import at
from refaid.engine.entries import Call
from refaid.tui import dashboard


@pytest.fixture
def no_parser(monkeypatch):
    monkeypatch.delattr(dashboard, "parse_line")


def test_clicks_keys_and_forms_need_no_parser(no_parser):
    @at("hedgehog")
    async def play(referee):
        await referee.press("ctrl+z", "ctrl+y", "ctrl+r")
        assert referee.last_entry().call.command == "roll"
        await referee.click("Mobile Fire")
        assert referee.last_entry().call == Call("next", {"step": "mobile-fire"})
        await referee.press("ctrl+p", *"note", "enter")
        await referee.enter("a = b")
        assert referee.last_entry().call == Call("note", {"text": "a = b"})
        await referee.click("Note: a = b")
        await referee.click("Drop it")
        await referee.sees("struck out: Note: a = b")

    play()


@at("hedgehog")
async def test_a_refused_click_leaves_its_short_line(referee):
    await referee.click("  0 ")
    await referee.click("Drop it")
    await referee.sees("Entry 0 is the set-up")
    await referee.sees("> drop 0")


@at("tractor-factory")
async def test_a_begun_roll_is_listed_once_and_goes_on_from_its_dice(referee):
    await referee.enter("artillery s1 inf x2 = 9 1 9 1", "next repair", "r repair 3")
    await referee.press("f3")
    await referee.click(" Owed ")
    await referee.sees("[Owed]")
    assert referee.on_screen().count("waits for") == 1
    assert "night repair" not in referee.on_screen()
    await referee.click("waits for")
    assert referee.last_entry().dice[0].faces[0] == 3


@at("tractor-factory", size=(80, 18))
async def test_a_shrunk_panel_opens_its_page_under_its_name(referee):
    await referee.click("City map · blocks")
    await referee.sees("[City map]")
    await referee.sees("City map · blocks")
    await referee.click("Roster")
    await referee.sees("[Roster]")
    await referee.click("[Close]")
    await referee.sees("Type a line")
