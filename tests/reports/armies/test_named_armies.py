import pytest

from club import RULES, club_game
from refaid.api import Group, Period, Ruleset, Side, Standing
from refaid.reports.armies.sheet import ArmySheet, cells_wanted, rows_wanted
from refaid.reports.pointing import Point
from refaid.reports.spans import plain, width
from table import game_of

MAULED = ["lose 28th 3", "mark 28th shaken", "mark 28th disordered", "mark 28th square", "set 32nd fatigue=1"]


def sheet_of(game, cells=36, rows=30, side="allied", **how):
    return ArmySheet(game.view(), side, cells, rows, **how)


def lines_of(sheet):
    return [line for line in plain(map(sheet.row, range(sheet.count))).splitlines() if line]


def point(game, name):
    return Point.at(game.view().named(name, "allied"))


def test_markers_go_beneath_where_there_is_a_row_and_are_otherwise_abbreviated():
    game = club_game(*MAULED)
    assert lines_of(sheet_of(game))[2:6] == [
        "   28th Foot       ●●●○○○ 3",
        "   └ disordered, shaken, square",
        "   32nd Foot       ●●●●●● 6",
        "   └ fatigue 1",
    ]
    assert lines_of(sheet_of(game, rows=9))[2:4] == [
        "   28th Foot       ●●●○○○ 3 di sh sq",
        "   32nd Foot       ●●●●●● 6 fatigue1",
    ]
    assert rows_wanted(game.view(), "allied") == rows_wanted(club_game().view(), "allied") + 2


def test_markers_move_no_name_or_strength_at_any_width():
    marked, unmarked = club_game(*MAULED), club_game(MAULED[0])
    assert cells_wanted(marked.view(), "allied") == cells_wanted(unmarked.view(), "allied")
    for cells in range(16, 70):
        before, after = sheet_of(unmarked, cells), sheet_of(marked, cells)
        for name in ("28th Foot", "32nd Foot", "79th Cameron Highlanders"):
            unit = point(marked, name)
            was = plain([before.row(before.place_of(unit))])
            assert was[-1] in "36"
            assert plain([after.row(after.place_of(unit))]).startswith(was)


def test_rows_are_as_wide_as_the_room():
    game = club_game(*MAULED, "k Picton", "mark Best wavering", "exit 44th")
    for cells in range(1, 50):
        for folds in ({}, {Group("allied", "5th Division"): True}):
            sheet = sheet_of(game, cells, folds=folds)
            assert {width(sheet.row(at)) for at in range(sheet.count)} == {cells}


def test_names_that_begin_alike_are_told_apart():
    names = [line.split()[0] for line in lines_of(sheet_of(club_game())) if "Landw" in line]
    assert names == ["Landwe…Lüneburg", "Landwe…Münden", "Landwe…Osterode"]


def test_a_commander_is_in_his_heading_with_his_fate_and_has_a_row_only_for_a_marker():
    game = club_game("k Picton", 'mark "Oberst Best" wounded')
    picton = point(game, "Picton")
    sheet = sheet_of(game, 50, changed=frozenset([picton.unit]))
    heading = sheet.row(sheet.place_of(picton))
    assert [span.text for span in heading if span.click == picton] == ["Picton destroyed"]
    assert sheet.first_changed == sheet.place_of(Point(group=Group("allied", "5th Division")))
    assert [line.split() for line in lines_of(sheet) if not line.startswith((" ", "▼"))] == [
        ["Oberst", "Best", "◊", "wounded"]
    ]
    for cells in range(20, 50):
        sheet = sheet_of(game, cells)
        assert picton in [span.click for span in sheet.row(sheet.place_of(picton))]


@pytest.mark.parametrize(("rows", "units"), [(9, 4), (11, 4), (13, 8), (18, 11), (20, 13)])
def test_folding_leaves_as_many_units_in_sight_as_fit(rows, units):
    sheet = sheet_of(club_game(), rows=rows)
    assert len(sheet.head) + sheet.count <= rows
    assert sum("●" in line for line in lines_of(sheet)) == units


def test_a_division_opened_by_hand_shows_its_units():
    lines = lines_of(sheet_of(club_game(), rows=10, folds={Group("allied", "Reserve"): False}))
    assert sum("●" in line for line in lines) == 5


def test_a_folded_formation_shows_its_name_and_the_strength_that_it_has_lost():
    sheet = sheet_of(club_game(*MAULED, "lose 42nd 5"), folds={Group("allied", "5th Division"): True})
    assert lines_of(sheet)[0] == "► 5th Division Picton ◊    8/48 ▰▱▱▱"


def test_a_sides_counters_are_on_its_edge_or_else_on_a_row_that_selects_it():
    sheet = sheet_of(club_game("set allied vp=2"))
    assert (plain([sheet.state]), len(sheet.head)) == ("2 VP", 1)
    sheet = sheet_of(club_game(rules=RULES + "[counters.ammunition-wagons]\n[counters.supply]\n"))
    assert plain(sheet.head[1:]).split() == ["0", "VP", "·", "Ammunition", "wagons", "0", "·", "Supply", "0"]
    assert {span.click for row in sheet.head for span in row} == {Point(side="allied")}


def test_what_the_top_edge_cannot_hold_of_a_subtitle_goes_to_the_bottom_edge():
    rules = Ruleset("outside", "Outside", [Side("a", "German"), Side("b", "B")], [Period(["play"])])
    rules.standing(lambda position, side: Standing("Standard · 6 VP · holds the hill", state="Steady"))
    sheet = sheet_of(game_of(rules), side="a")
    assert plain([sheet.title, sheet.foot]) == "German Standard · 6 VP\nholds the hill"


def test_a_gauge_of_strength_always_says_so():
    game = game_of("basic", "add red foot strength=10")
    assert plain(sheet_of(game, side="red").head) == "Lost 0/1 ░░░░░░░░░░   0% of strength"
    assert plain(sheet_of(game, 22, side="red").head) == "Lost 0/1 ░"
