"""The files that the benchmarks read are sound, and as large as they are asked to be."""

import runpy

import pytest

from refaid.files.chart_files import chart_from_file
from table import ROOT, Play

SAMPLES = runpy.run_path(str(ROOT / "benchmarks/sample_sheets.py"))


@pytest.mark.parametrize("sample", ["csv_roster", "xlsx_roster", "text_army_list", "rosz_army_list"])
def test_units(sample, tmp_path):
    game = Play("basic", f"import {SAMPLES[sample](tmp_path, 30).name}")
    assert [unit["strength"] for unit in game.units()] == [10 + number % 7 for number in range(30)]


def test_a_chart(tmp_path):
    assert len(chart_from_file("c", SAMPLES["csv_chart"](tmp_path, 30)).rows) == 30
