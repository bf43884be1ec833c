import csv
import io
from pathlib import Path

import pytest

from table import shell


def report(suffix, *options):
    shell("report", "g.refaid", "-o", f"r.{suffix}", *options)
    return Path(f"r.{suffix}").read_text(encoding="utf-8-sig")


def test_the_report_tells_the_story_and_the_luck(battle):
    markdown = report("md")
    assert "| low is good | 1 | 2 | 7 | very lucky" in markdown
    assert all(
        words in markdown for words in ("## The butcher's bill", "| 1 | Inf x4 |", "bomb\\_dice=1d6", "### Turn 1")
    )


def test_users_text_stays_text_in_every_report(battle):
    assert "<script>" not in report("html") + report("md")
    assert "\\[a\\](http\\://b) \\*c\\* \\| d" in report("md")
    cells = [cell for row in csv.reader(io.StringIO(report("csv"))) for cell in row]
    assert "'=HYPERLINK(1) 1" in cells
    assert not any(cell.startswith("=") for cell in cells)


@pytest.mark.parametrize("suffix", ["html", "md", "csv"])
def test_reports_go_through_the_filter(battle, suffix):
    assert "tunnel" in report(suffix)
    assert "tunnel" not in report(suffix, "--as", "public")
