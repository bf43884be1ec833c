import re

import pytest

from pilot import at, game_after
from refaid.tui.room import cells_on_either_side, rows_for_armies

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
                assert len(re.findall(r"lost \d", referee.on_screen().lower())) == 2

    play()


@pytest.mark.parametrize(
    ("wanted", "room", "heights"),
    [
        ([6, 30], 20, [6, 14]),
        ([6, 6], 20, [10, 10]),
        ([9, 9, 9], 12, [1, 6, 5]),
        ([4, 4, 4], 12, [4, 4, 4]),
        ([9, 9, 9], 8, [1, 6, 1]),
    ],
)
def test_sides_in_a_column_share_its_rows(wanted, room, heights):
    assert rows_for_armies(wanted, room, by_need=[*range(1, len(wanted)), 0]) == heights


@pytest.mark.parametrize(
    ("wanted", "cells", "has_map", "widths"),
    [
        ([70, 60], 140, False, [42, 42]),
        ([70, 20], 140, False, [47, 37]),
        ([70, 60], 200, False, [70, 60]),
        ([70, 60], 140, True, [37, 37]),
    ],
)
def test_wide_armies_have_what_they_want_while_the_middle_has_enough(wanted, cells, has_map, widths):
    assert cells_on_either_side(wanted, cells, has_map) == widths


@at(game_after("hedgehog", "set turn=8 side=german", "nn"), size=(140, 40))
async def test_a_finished_game_has_no_reminders_until_it_is_carried_on(referee):
    await referee.sees("Resumed after turn 8.")
    assert "tests to move" not in referee.on_screen()
    await referee.click("[Carry on]")
    await referee.sees("tests to move")


@at(game_after("border-war", "lose Guards 5"))
async def test_a_turn_with_one_step_goes_by_its_own_word(referee):
    await referee.sees("Resumed at Battle 1 of 3.")
    await referee.sees("[Next battle ►]")


@at(game_after("tractor-factory", "place s4 = 1 2 3 4 5"), size=(140, 40))
async def test_the_map_shrinks_for_the_block_grid_while_that_is_in_use(referee):
    await referee.sees("s4 1 2 3 4 5 6")
    await referee.sees("Elevator")


@at(game_after("streets", "artillery s1 x6 = 9 1 1 1 1 1 1 1 1 1 1 1", "n", "m g1 settlement"))
async def test_a_small_screen_finds_a_row_for_what_is_still_to_be_done(referee):
    await referee.enter("n")
    for text in ("Still to fire: s2 at g1", "City map", "Repair zone", "Aircraft ●●●●●"):
        await referee.sees(text)


@at(game_after("streets", "n"))
async def test_a_warning_is_set_apart_from_the_log(referee):
    await referee.enter("m g1 rynok")
    await referee.sees("! Mind: that is more than one move from open ground.")


@at(game_after("hedgehog", "claim 1719 t34b", *["next turn"] * 15))
async def test_no_reminder_is_shown_once_the_last_turn_is_over(referee):
    await referee.enter("next turn")
    await referee.sees("Is a Soviet unit still in 1719?")
    assert not any("•" in row for row in referee.rows())
