"""Clicks, keys and dialogs reach the game as calls."""

import pytest

from pilot import at
from refaid.engine.entries import Call
from refaid.tui import hand


@pytest.fixture
def no_parser(monkeypatch):
    monkeypatch.delattr(hand, "parse_line")


def test_clicks_keys_and_forms_need_no_parser(no_parser):
    @at("hedgehog")
    async def play(referee):
        await referee.clicks("MG ", "[Destroy]")
        assert referee.last_entry().line == 'kill german "MG 1"'
        await referee.press("ctrl+z", "ctrl+y", "ctrl+r")
        assert referee.last_entry().call.command == "roll"
        await referee.click("Mobile Fire")
        assert referee.last_entry().call == Call("next", {"step": "mobile-fire"})
        await referee.press("ctrl+p", *"note", "enter")
        await referee.enter("a = b")
        assert referee.last_entry().call == Call("note", {"text": "a = b"})
        await referee.click("Note: a = b")
        await referee.click("[Drop]")
        assert referee.last_entry().line == "drop 4"

    play()


@at("tractor-factory")
async def test_a_begun_roll_is_listed_once_and_goes_on_from_its_dice(referee):
    await referee.enter("artillery s1 inf x2 = 9 1 9 1", "next repair", "r repair 3")
    await referee.press("f3")
    await referee.click(" Owed ")
    await referee.sees("[Owed]")
    assert referee.on_screen().count("waits for") == 1
    assert referee.on_screen().count("night repair") == 1
    await referee.click("waits for")
    await referee.click("[Roll it]")
    assert referee.last_entry().dice[0].faces[0] == 3
