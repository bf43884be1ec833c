"""Charts and documents that are vast, or that would take far more time or room to read than their size suggests."""

import pytest

from refaid import limits
from refaid.files.chart_files import chart_as_grid, chart_from_source, chart_from_text, grids_in
from refaid.files.marked_up_tables import prose, without_markup
from refaid.files.sources import Source
from refaid.refusal import Refusal
from table import Play, write

CSV = "d6,Result\n1-3,Mud\n4-6,Dry\n"
GRID = [line.split(",") for line in CSV.splitlines()]
HTML = "<table>" + "".join(f"<tr><td>{roll}<td>{result}" for roll, result in GRID) + "</table>\n"


def read(text):
    return chart_as_grid(chart_from_source("c", Source.from_paste(text)))


def numbers(last):
    return ",".join(map(str, range(1, last + 1)))


REFUSED = {
    "a table of 501 columns": lambda: f"d6,{numbers(500)}\n1-6{',a' * 500}\n",
    "a table of 602 columns": lambda: "Odds/d6,1,2,3,4,5,6\n" + "Raid,a,a,a,a,a,a\n" * 601,
    "more than 500,000 cells": lambda: f"d6,{numbers(400)}\n" + "".join(f"{roll},a\n" for roll in range(1, 1_300)),
    "counting the empty ones": lambda: f'd6{",h" * 400}\n"{numbers(1_300)}"{",a" * 400}\n',
    "10,000,000 characters": lambda: f'd6,Result\n"{numbers(1_100)}",{"a" * 10_000}\n',
    "more than 500 tables": lambda: CSV * 501,
    "too many merged cells": lambda: f"<table><tr><td>1<td colspan=50>{'a' * 30_000}</table>",
    "breaks off at line 1": lambda: HTML.replace("4-6", "4-<!--6"),
    "too long to search": lambda: "\n" * 20_001 + "Roll a d6:\n- 1-3: Mud\n- 4-6: Dry\n",
}


@pytest.mark.parametrize("words", REFUSED)
def test_refusals(words):
    with pytest.raises(Refusal, match=words):
        read(REFUSED[words]())


def test_a_grid_in_a_scenario_has_the_same_limits():
    with pytest.raises(Refusal, match="501 columns"):
        chart_from_text("c", REFUSED["a table of 501 columns"]())


READ = {
    "empty rows below": lambda: CSV + ",\n" * 30_000,
    "tags that never end": lambda: HTML + "<a " * 3_000,
    "comments that never end": lambda: HTML + "<!--" * 3_000,
    "a vast character number": lambda: f"<p>&#{'9' * 5_000};</p>{HTML}",
    "a script": lambda: "<script>" + ("a||" * 600 + "\n") * 2 + f"</script>{HTML}",
    "a line of nothing but markup": lambda: "d6 Result\n1-3 Mud\n4-6 Dry\n<br>\n",
}


@pytest.mark.parametrize("awkwardness", READ)
def test_the_chart_is_still_read(awkwardness):
    assert read(READ[awkwardness]()) == GRID


def test_long_or_many_headings_are_not_all_told():
    write("wide.csv", f"d6,{'a' * 9_000}{''.join(f',h{number}' for number in range(99))}\n1-6{',x' * 100}\n")
    said = Play("basic").text("chart add c wide.csv")
    assert "h38 and 60 more" in said
    assert len(said) < 400


def test_a_long_title_is_cut_short():
    (title,) = grids_in(Source.from_paste(f"# {'a' * 9_000}\n{CSV}"))
    assert len(title) == limits.NAME_LENGTH


def test_text_that_is_thick_with_marks_is_left_as_it_is():
    assert without_markup("*a* " * 10).startswith("a a")
    assert without_markup("*a* " * 100).startswith("*a* *a*")


def test_a_heading_may_have_a_long_gap():
    assert prose(f"## a{' ' * 9_000}b ##").split() == ["#", "a", "b"]
