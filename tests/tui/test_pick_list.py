import pytest

from pilot import at


@pytest.mark.parametrize("size", [(1, 1), (3, 10), (40, 3)])
def test_paging_with_no_row_in_sight_does_nothing(size):
    @at(size=size)
    async def play(referee):
        await referee.press("pagedown", "pageup")
        assert referee.app.is_running

    play()
