import pytest

from refaid.api import Group, Map, Panel, Period, Place, Ruleset, Side
from refaid.reports.maps import map_rows
from refaid.reports.panels import ruleset_boxes
from refaid.reports.pointing import Point
from refaid.reports.spans import plain, width
from table import Play, game_of

FIGHTING = ("move g1 Orlovka", "move g2 Spartakovka", "move g5 Tractor Factory")


def city(*lines, viewer="referee"):
    view = game_of("tractor-factory", *lines).view(viewer)
    (box,) = [box for box in ruleset_boxes(view) if box.map]
    return view, box


@pytest.mark.parametrize(("cells", "rows"), [(76, 11), (62, 13), (44, 12), (90, 20)])
def test_the_city_is_whole(cells, rows):
    view, box = city(*FIGHTING)
    lines = map_rows(view, box.map, cells, rows)
    assert len(lines) <= rows
    assert {width(line) for line in lines} == {cells}
    for words in [*(place.name for place in box.map.places), "g2 × s1", "g5 × s2", "★S", "≈≈"]:
        assert words in plain(lines)


def test_it_keeps_to_any_width():
    view, box = city(*FIGHTING)
    for cells in range(1, 120):
        for rows in (0, 6, 11, 12, 60):
            assert {width(line) for line in map_rows(view, box.map, cells, rows)} == {cells}


def test_blocks_are_tinted_by_holder_and_brigades_keep_their_own_colour():
    view, box = city(*FIGHTING)
    spans = {span.text.strip(): span for line in map_rows(view, box.map, 62, 13) for span in line}
    assert spans["Orlovka"][1:] == ("blue on-blue", Point(place="Orlovka"))
    assert spans["g2"][1:] == ("blue strong on-red", Point(group=Group("german", "g2")))
    assert [(span.text, span.tone) for span in box.note] == [("German 1", "blue"), (" · ", ""), ("Soviet 14", "red")]


def test_a_hidden_brigade_is_not_on_the_players_map():
    for viewer, shown in [("soviet", True), ("german", False), ("public", False)]:
        view, box = city("hide s4", viewer=viewer)
        assert ("s4" in plain(map_rows(view, box.map, 62, 13))) == shown
        assert ("s4" in plain(box.lines)) == shown


def test_the_shell_draws_it_as_a_grid():
    shown = Play("tractor-factory", *FIGHTING).text("view city")
    assert "[G] Orlovka g1" in shown
    assert "[S] Spartakovka g2 s1" in shown


def test_holders_with_one_initial_are_told_apart_and_gaps_are_kept():
    rules = Ruleset("small", "Small", [Side("british", "British"), Side("boer", "Boer")], [Period(["play"])])
    places = [Place("Kop", 1, 1, "boer"), Place("Drift", 900, 1, "british"), Place("Farm", 1, 2)]
    rules.panel(lambda position: Panel("Veld", [Map(places, west="^")]))
    view = game_of(rules).view()
    lines = plain(map_rows(view, ruleset_boxes(view)[0].map, 40, 3)).splitlines()
    assert [line.replace("│", " ").replace("^", "^ ").split() for line in lines] == [
        ["^", "Kop", "Bo", "Farm"],
        ["^"],
        ["^", "Drift", "Br"],
    ]
