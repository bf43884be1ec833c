import pytest
from rich.style import Style
from textual import events
from textual.widgets import OptionList

from pilot import at


@at("basic")
async def test_a_click_on_a_row_that_has_gone_does_nothing(referee):
    await referee.press("ctrl+p", *"quit")
    found = referee.app.screen.query_one(OptionList)
    found.post_message(events.Click(found, 0, 6, 0, 0, 1, False, False, False, style=Style(meta={"option": 3})))
    await referee.press("escape")
    await referee.sees("Type a line")


@pytest.mark.parametrize("size", [(1, 1), (3, 10), (40, 3)])
def test_paging_with_no_row_in_sight_does_nothing(size):
    @at(size=size)
    async def play(referee):
        await referee.press("pagedown", "pageup")
        assert referee.app.is_running

    play()
