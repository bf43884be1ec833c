import pytest

from pilot import at, game_after
from refaid.tui.room import rows_for_armies

SIZES = [(80, 24), (120, 30), (140, 40), (200, 50), (60, 18), (20, 5), (1, 1)]


@pytest.mark.parametrize("scenario", ["hedgehog", "tractor-factory", "sunken-road", "border-war", "basic"])
def test_every_pane_has_just_the_rows_that_it_draws(scenario):
    def crowded():
        game = game_after(scenario)()
        side, kind = game.view().sides[0], next(iter(game.rulebook.types), "inf")
        game.play(f"add {side} {kind} x200")
        game.play(f'add {side} {kind} name="{"戦車é" * 30}"')
        game.play(f'set {side} name="{"長い" * 30}"')
        game.play("kill 戦")
        return game

    @at(crowded)
    async def play(referee):
        for cells, rows in SIZES:
            await referee.pilot.resize_terminal(cells, rows)
            await referee.pilot.pause()
            if rows >= 18:
                panes = referee.app.screen.board.panes
                assert [len(pane.rows) for pane in panes] == [pane.size.height for pane in panes]
                assert referee.on_screen().lower().count("lost ") == 2

    play()


@pytest.mark.parametrize(
    ("wanted", "room", "heights"),
    [([6, 30], 20, [6, 14]), ([6, 6], 20, [10, 10]), ([9, 9, 9], 12, [1, 10, 1]), ([4, 4, 4], 12, [4, 4, 4])],
)
def test_sides_in_a_column_share_its_rows(wanted, room, heights):
    assert rows_for_armies(wanted, room, in_view=1) == heights
