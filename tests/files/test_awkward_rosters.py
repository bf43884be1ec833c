"""Rosters that are vast, or that would take far more time or room to read than their size suggests."""

import pytest

from imported_rosters import column, imported, refused, workbook
from refaid import limits
from refaid.files.rosters.contents import contents_of
from refaid.files.sources import Source

HEADINGS = "Side,Name,Men\n"
WIDE = "Side,Name," + ",".join(f"h{number}" for number in range(400)) + "\n"

REFUSED = {
    "more than 1,048,576 lines": lambda: HEADINGS + "\n" * 1_100_000,
    "more than 200,000 filled cells": lambda: HEADINGS + ("a," * 400 + "\n") * 501,
    "21,001 rows, and the limit for a roster is 21,000": lambda: HEADINGS + "Red,A,5\n" * 21_000,
    "a table of 502 columns": lambda: "Side,Name" + ",h" * 500 + "\nRed,A\n",
    "more than 500,000 cells": lambda: WIDE + "Red,A\n" * 1_300,
    "a table of 501 columns": lambda: "".join(f"Side,Name,h{number}\nRed,A,x\n" for number in range(500)),
    "a cell at line 2 is too long": lambda: HEADINGS + "Red," + "a" * 140_000,
    "formations, and the limit is 20,000": lambda: (
        "Name,Parent\n" + "".join(f"U{at + 1},U{at}\n" for at in range(1_100))
    ),
    "would have 19,998 units": lambda: "Side,Name,Count\nRed,A,9999\nRed,B,9999\n",
}


@pytest.mark.parametrize("words", REFUSED)
def test_refusals(words):
    refused(REFUSED[words](), words)


@pytest.mark.parametrize("digits", [1_500, 5_000])
def test_a_count_of_thousands_of_digits_is_refused(digits):
    refused(f"Side,Name,Qty,Points\nRed,A,{'9' * digits},7\nRed,B,2,5\n", "row 2", "Qty must be a whole number")


def test_a_word_that_begins_the_names_of_two_sheets():
    book = workbook(Dawn="Name,Men\nA,5", Day="Name,Men\nB,5")
    refused(book, "'Da' could be the sheet Dawn or Day", words="sheet=Da")


def test_every_row_with_an_unknown_type_is_named():
    refused("Side,Type\n" + "german,zeppelin\n" * 900, "rows 2 to 901", "zeppelin", ruleset="stalins-tanks")


def test_a_heading_of_nothing_but_an_accent():
    refused("\u0301,\u0301\n1,3\n2,3\n", "not a roster")


def test_a_long_heading_is_not_copied_whole_into_every_note():
    game = imported(f"Side,Name,{'(' * 50_000}\nRed,A,keen\n")
    assert "keen" in str(game.unit("A"))
    assert len(game.said) < 500


def test_a_ditto_mark_repeats_no_more_than_a_note_can_hold():
    text = f"Name,Men,Notes\nA,5,{'word ' * 9_000}\nB,5,ditto\n"
    (sheet,) = contents_of(Source.from_paste(text)).sheets
    assert len(sheet.body[0].cells[2]) == limits.LINE_LENGTH


def test_a_long_run_of_headings_nests_no_deeper_than_the_limit():
    game = imported("Name,Men\n" + "".join(f"Van{number}:\n" for number in range(60)) + "A,5\nB,5\n")
    assert len(game.show()["groups"]) == limits.NESTING
    assert column(game, "group") == ["Van59", "Van59"]


def test_past_a_score_of_columns_of_formations_the_rest_are_notes():
    game = imported("Name" + ",Brigade" * 30 + "\nA" + "".join(f",B{number}" for number in range(30)))
    assert len(game.show()["groups"]) == limits.NESTING


def test_each_of_many_totals_is_found_by_its_sum():
    blocks = "".join(f"A{number},{number + 1}\nB{number},2\nAll arms,{number + 3}\n" for number in range(50))
    assert len(imported(f"Name,Men\n{blocks}").units()) == 100


def test_an_army_list_with_many_commas_is_no_table():
    text = "Reeve (60 pts)\n  • " + "a, " * 600 + "\nPikes (240 pts)\n"
    assert column(imported(text, name="list.txt"), "name") == ["Reeve", "Pikes"]
