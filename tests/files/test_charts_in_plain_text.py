"""Charts whose cells are parted only by spaces."""

import pytest

from refaid.files.chart_files import chart_as_grid, chart_from_text, grids_in
from refaid.files.sources import Source


@pytest.mark.parametrize("corner", ["d6", "Die roll", "Modified die roll"])
def test_a_corner_may_have_up_to_three_words(corner):
    chart = chart_from_text("combat", f"{corner} 1-1 2-1 3-1\n1-3 AE DR DR\n4-6 DR DE DE")
    assert chart_as_grid(chart) == [["d6", "1-1", "2-1", "3-1"], ["1-3", "AE", "DR", "DR"], ["4-6", "DR", "DE", "DE"]]


def test_a_chart_with_no_headings_is_preferred_to_prose_with_commas():
    text = "Weather, first turn\n1, then throw\n2, and look, up\n\n1-3  Mud\n4-6  Dry"
    (grid,) = grids_in(Source.from_paste(text)).values()
    assert grid[1:] == [["1-3", "Mud"], ["4-6", "Dry"]]
