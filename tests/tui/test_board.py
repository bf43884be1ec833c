import pytest

from refaid.files.scenarios import find_scenario
from refaid.game.playing import in_memory
from refaid.reports.spans import width
from refaid.tui.board import Board


@pytest.mark.parametrize("size", [(80, 21), (88, 37)])
@pytest.mark.parametrize("scenario", ["hedgehog", "tractor-factory", "sunken-road", "border-war", "basic"])
def test_the_board_fits_long_wide_names_and_200_units(scenario, size):
    game = in_memory(find_scenario(scenario))
    side, kind = game.view().sides[0], next(iter(game.rulebook.types), "inf")
    for line in (
        f"add {side} {kind} x200",
        f'add {side} {kind} name="{"戦車é" * 30}"',
        f'set {side} name="{"長い" * 30}"',
        "kill 戦",
    ):
        game.play(line)
    rows = Board(game.view(), game.history.entries, *size).draw()
    assert (len(rows), max(map(width, rows))) == (size[1], size[0])
