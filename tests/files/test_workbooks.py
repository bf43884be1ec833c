"""What is read from an xlsx file, and what is refused before it can fill the memory."""

import io
import struct
import zipfile
from datetime import datetime, time, timedelta

import openpyxl
import pytest

from refaid.files import sheet_limits, xml_walking
from refaid.files.sheets import sheets_in
from refaid.files.sources import Source
from refaid.refusal import Refusal
from workbook_xml import book, parts_of, row, zip_of

HEADINGS = row("Name", "Men")
SHARED = '<c t="s"><v>0</v></c>'


def cells_in(data):
    return [each.cells for rows in sheets_in(Source("a.xlsx", data)).values() for each in rows]


def merged(*ranges):
    return "<mergeCells>" + "".join(f'<mergeCell ref="{each}"/>' for each in ranges) + "</mergeCells>"


@pytest.mark.parametrize("epoch", [datetime(1899, 12, 30), datetime(1904, 1, 1)], ids=["windows", "mac"])
def test_each_kind_of_value_is_read_as_text(epoch):
    saved, workbook = io.BytesIO(), openpyxl.Workbook()
    workbook.epoch = epoch
    values = [3, 2.0, -2.5, True, 0.25, datetime(2026, 2, 4), time(3, 1), timedelta(hours=30), "#N/A", "a & b"]
    workbook.active.append(values)
    workbook.active["E1"].number_format = "0%"
    workbook.create_sheet("Secret").append(["unseen"])
    workbook["Secret"].sheet_state = "hidden"
    workbook.save(saved)
    dates = ["2026-02-04 00:00:00", "03:01:00", "1 day, 6:00:00"]
    assert cells_in(saved.getvalue()) == [["3", "2", "-2.5", "yes", "25%", *dates, "#N/A", "a & b"]]


def test_text_in_several_fonts_is_one_cell_without_its_guide_to_saying_it():
    strings = "<si><r><t>Tarn </t></r><r><rPr><b/></rPr><t>Pikes</t></r><rPh><t>tahn</t></rPh></si>"
    assert cells_in(book(row(SHARED), strings=strings)) == [["Tarn Pikes"]]


def test_a_formula_gives_its_saved_value():
    formulas = row("<c><f>1+1</f><v>2</v></c>", '<c t="str"><f>""</f><v></v></c>', '<c t="str"><f>A</f><v>x</v></c>')
    assert cells_in(book(formulas)) == [["2", "x"]]


def test_what_a_merged_cell_covers_is_not_read():
    assert cells_in(book(row("Title", "old") + HEADINGS, after=merged("A1:B1"))) == [["Title", ""], ["Name", "Men"]]


def test_a_far_away_cell_takes_no_room():
    far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    assert cells_in(book(HEADINGS + far)) == [["Name", "Men", ""], ["", "", "1"]]


def test_a_vast_link_is_passed_over():
    links = '<hyperlinks><hyperlink ref="A1:XFD1048576" location="A1"/></hyperlinks>'
    assert cells_in(book(HEADINGS, after=links)) == [["Name", "Men"]]


def test_a_vast_percentage_is_only_text():
    styles = '<cellXfs><xf/><xf numFmtId="9"/></cellXfs>'
    assert cells_in(book(row(f'<c s="1"><v>{"9" * 400}</v></c>'), styles=styles)) == [["inf%"]]


def test_titles_are_cleaned_and_told_apart():
    data = book(HEADINGS, titles=["A&#x9b;&#x202e;", "A"])
    assert list(sheets_in(Source("a.xlsx", data))) == ["A", "A (2)"]


def understating_its_size():
    data = bytearray(book(HEADINGS, after=" " * 100_000))
    entry = data.rfind(b"PK\x01\x02", 0, data.rfind(b"xl/worksheets/sheet1.xml"))
    struct.pack_into("<I", data, entry + 24, 100)
    return bytes(data)


def diagonal(length):
    return "".join(row(*["<c/>"] * (number % 400), "x") for number in range(length))


REFUSED = {
    "501 sheets, and the limit is 500": lambda: book(HEADINGS, titles=map(str, range(501))),
    "over the limit of 20 MB": lambda: book(HEADINGS, after="<a/>".rjust(900_000) * 3, titles="abcdefgh"),
    "10,000,000 characters": lambda: book(row(SHARED) * 400, strings=f"<si><t>{'a' * 30_000}</t></si>"),
    "characters in its cells": lambda: book(row("1", "a" * 30_000), after=merged("B1:ZZ1")),
    "200,000 merged cells": lambda: book(HEADINGS, after=merged(*["C1:C90000"] * 3)),
    "501 columns": lambda: book(row(*["x"] * 501)),
    "nested more than 100 deep": lambda: book(HEADINGS, after="<a>" * 200 + "</a>" * 200),
    "too long to read": lambda: book(HEADINGS, after=f'<a b="{"c" * 1_300_000}"/>'),
    "XML entities": lambda: zip_of(parts_of("") | {"xl/styles.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}),
    "not an xlsx workbook": understating_its_size,
    "Save it again as xlsx": lambda: book(row(SHARED)),
    "zip archive": lambda: zip_of(parts_of(HEADINGS), zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("words", REFUSED)
def test_refusals(words):
    with pytest.raises(Refusal, match=words):
        cells_in(REFUSED[words]())


def test_the_limits_are_for_all_the_sheets_together(monkeypatch):
    monkeypatch.setattr(sheet_limits, "AREA", 150)
    assert len(cells_in(book(diagonal(10)))) == 10
    with pytest.raises(Refusal, match="counting the empty ones"):
        cells_in(book(diagonal(10), titles="ab"))


def test_formatting_is_counted_as_it_is_read(monkeypatch):
    monkeypatch.setattr(xml_walking, "MOST_TAGS", 1_000)
    with pytest.raises(Refusal, match="more than 1,000 pieces of data and formatting"):
        cells_in(book(HEADINGS, styles=f"<cellXfs>{'<xf/>' * 1_000}</cellXfs>"))
