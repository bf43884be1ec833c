"""Army lists that are vast, or that would take far more time or room to read than their size suggests."""

import pytest

from refaid.files.army_lists import army_list_in, roster_files
from refaid.files.sources import Source
from refaid.refusal import Refusal


def read(text):
    return army_list_in(Source.from_paste(text))


def xml(selections):
    return f"<roster><forces><force><selections>{selections}</selections></force></forces></roster>"


MANY = {
    "xml": xml("<selection/>" * 101),
    "costs": xml(f"<selection><costs>{'<cost/>' * 101}</costs></selection>"),
    "json": '{"roster": {"forces": [{"selections": [' + ",".join(['{"name": "a"}'] * 101) + "]}]}}",
}


@pytest.mark.parametrize("form", MANY)
def test_entries_are_counted_as_they_are_read(form, monkeypatch):
    monkeypatch.setattr(roster_files, "MOST_ENTRIES", 100)
    with pytest.raises(Refusal, match="more than 100 entries"):
        read(MANY[form])


REFUSED = {
    "nested more than 100 deep": lambda: xml("<a>" * 200 + "</a>" * 200),
    "too long to read": lambda: xml(f'<selection name="{"a" * 1_300_000}"/>'),
    "XML entities": lambda: '<!DOCTYPE roster [<!ATTLIST selection name CDATA "a">]>' + xml("<selection/>"),
    "characters, and the limit": lambda: "Reeve (60 pts)\nPikes (240 pts)\n" + " " * 1_000_000,
}


@pytest.mark.parametrize("words", REFUSED)
def test_refusals(words):
    with pytest.raises(Refusal, match=words):
        read(REFUSED[words]())


def test_a_unit_with_thousands_of_lines_beneath_it():
    army = read("Reeve (60 pts)\nPikes (240 pts)\n" + "  • 2x Pike\n  • 1x Sergeant\n" * 1_000)
    assert army.units[1].models == 3_000


def test_a_role_over_thousands_of_units_is_their_heading():
    army = read("Reeve (60 pts)\nInfantry (5000 pts)\n" + "Tarn Company (5 pts)\n" * 1_000)
    assert "Infantry" not in {unit.name for unit in army.units}
