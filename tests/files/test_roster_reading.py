"""The columns and rows of rosters as people keep them, each with the units that it means."""

import pytest

from imported_rosters import column, formations, imported, refused, workbook

# Columns


def test_other_columns_are_kept_as_notes_under_their_own_headings():
    game = imported("side,type,Cost,Morale,Notes,Mount\nred,foot,120,B,tired,mule\nred,guns,,-,,")
    assert column(game, "notes") == ["Cost: 120; Morale: B; tired; Mount: mule", None]
    assert "Kept as notes: Cost, Morale and Mount." in game.said


@pytest.mark.parametrize("heading", ["Size", "Models", "Men", "No. of figures", "Strength (men)", "Troops", "Bases"])
def test_headings_for_strength(heading):
    assert column(imported(f"side,type,{heading}\nred,pikes,24"), "type", "strength") == [("pikes", 24)]


@pytest.mark.parametrize(
    ("cell", "strength"),
    [('"1,250"', 1250), ("1.250", 1250), ("1 250", 1250), ("24.0", 24), ("c. 600", 600), ("6 guns", 6), ("n/a", None)],
)
def test_strengths_as_they_are_written(cell, strength):
    assert column(imported(f"side,type,strength\nred,foot,{cell}\nred,horse,80"), "strength") == [strength, 80]


def test_a_strength_that_may_be_a_decimal_is_refused():
    refused("side,type,strength\nred,foot,4.000\nred,horse,3.000", "4 or 4000")


@pytest.mark.parametrize(
    "text", ["side,type,Size\nred,foot,XX", "side,type,Strength\nred,foot,B2", "side,type,Strength,T\nred,foot,4,4"]
)
def test_a_size_or_strength_that_counts_nobody_is_a_note(text):
    assert column(imported(text), "strength") == [None]


def test_a_size_that_is_no_number_is_said_and_kept():
    game = imported("side,type,Size\nred,foot,24\nred,guns,3/4\nred,horse,6")
    assert column(game, "strength", "notes") == [(24, None), (None, "Size: 3/4"), (6, None)]
    assert "row 3" in game.said


@pytest.mark.parametrize(
    "text",
    [
        "Nation,Faction,Type\nTarn,North,foot\nFen,South,foot\nMoor,South,foot",
        "Player,Type,Army name\nAnn,foot,North\nBob,foot,South\nCy,foot,South",
        "Clan,Type\nNorth,foot\nNorth,foot\nSouth,foot\nSouth,foot",
    ],
)
def test_which_column_is_the_side(text):
    assert list(imported(text).show()["sides"]) == ["north", "south"]


def test_a_column_of_well_known_armies_is_the_side_under_any_heading():
    game = imported("Ship,Flag,Crew\nTarn,British,800\nFen,French,700")
    assert column(game, "side", "name") == [("british", "Tarn"), ("french", "Fen")]


def test_headings_that_are_all_unknown():
    game = imported("Yksikko,Miehet\nTarn,24\nFen,12")
    assert column(game, "name", "notes") == [("Tarn", "Miehet: 24"), ("Fen", "Miehet: 12")]


@pytest.mark.parametrize(
    "text",
    [
        "#,side,type\n1,red,a\n2,red,b\n3,red,c\n4,red,d",
        "No,side,name\n1,red,A\n2,red,B\n1,blue,C\n2,blue,D",
        "side,name,m,n\nred,A,3,7\nred,B,3,0\nblue,C,4,2\nblue,D,4,9",
        "side,type,cost,total\nred,a,5,5\nred,b,9,9\nblue,c,2,2\nblue,d,3,3",
    ],
)
def test_numbers_that_are_no_counts(text):
    assert len(imported(text).units()) == 4


def test_a_regiments_number_is_not_taken_for_a_count():
    refused("No.,Name,Side\n42,Tarn Foot,red\n79,Fen Foot,red", "'No.' may be a count")


def test_a_column_for_each_army():
    game = imported("Type,French,British\nLine,2,1\nGuns,1,-\nTotal,3,1")
    assert sorted(column(game, "side", "type")) == [("british", "line"), ("french", "guns"), *[("french", "line")] * 2]


def test_names_with_no_type():
    assert column(imported("side,name\nred,Tarn Guard"), "name", "type") == [("Tarn Guard", "unit")]
    assert column(imported("side,name\ngerman,Marder III", ruleset="stalins-tanks"), "type") == ["marder"]
    refused("side,name\ngerman,Fritz\ngerman,Hans", "rows 2 and 3", "need each unit's type", ruleset="stalins-tanks")


@pytest.mark.parametrize("text", ["ID,Unit,Men\nA1,Tarn Foot,400", "id,Yksikko,Men\n7,Tarn Foot,400"])
def test_a_serial_number_is_not_the_name(text):
    assert column(imported(text), "name") == ["Tarn Foot"]


def test_a_unit_column_of_names():
    assert column(imported("Unit,Men\n1st Tarn,400\nFen Levy,300"), "name") == ["1st Tarn", "Fen Levy"]
    assert column(imported("side,unit\nred,foot"), "name") == ["Foot 1"]


# Rows


@pytest.mark.parametrize("total", ["Total,,7", ",Grand total,7", ",**Total**,7", "Red total,,7", ",,7"])
def test_a_row_of_totals_is_passed_over_and_said(total):
    game = imported(f"side,type,count\nred,pikes,4\nred,bows,3\n{total}")
    assert len(game.units()) == 7
    assert "totals: row 4" in game.said


@pytest.mark.parametrize("row", ["red,,7,", "red,,3,First"])
def test_a_row_that_has_lost_its_type_is_no_total(row):
    refused(f"side,type,count,group\nred,pikes,4,First\nred,bows,3,First\n{row}", "row 4", "no type")


def test_a_note_about_a_total_makes_no_row_one():
    assert column(imported("team,type,notes\nblue,foot,total loss"), "side") == ["blue"]


def test_what_release_1_took_for_counts_and_types_still_are():
    assert len(imported("side,type,strength,Total\nred,foot,600,2").units()) == 2
    assert len(imported("No,side,name\n1,red,A\n2,red,B").units()) == 3
    assert column(imported("side,unit\nred,line infantry"), "name") == ["Line infantry 1"]


def test_a_fence_round_the_rows_is_no_unit():
    assert column(imported("```csv\nUnit,Men\nPikes,24\n```"), "name") == ["Pikes"]


def test_a_footnote_is_passed_over_and_a_bare_name_is_a_unit():
    game = imported("Unit,Models\nPikes,24\nBanner\nTotal,24\n\nDrawn up by Ann")
    assert column(game, "name") == ["Pikes", "Banner"]
    assert "Drawn up by Ann" in game.said


def test_a_side_and_formations_written_once_for_each_block():
    game = imported("Side,Division,Brigade,Unit\nNorth,Ash,Elm,A\n,,,B\n,,Oak,C\n,Yew,,D\nSouth,,,E\n,,Fir,F\n,,-,G")
    assert column(game, "side") == ["north"] * 4 + ["south"] * 3
    assert column(game, "group") == ["Elm", "Elm", "Oak", "Yew", None, "Fir", None]
    assert formations(game, "parent") == {"Elm": "Ash", "Oak": "Ash", "Ash": None, "Yew": None, "Fir": None}


@pytest.mark.parametrize(
    ("cells", "groups"),
    [
        (["A", "", ""], ["A", None, None]),
        (["A", "A", "", "B", ""], ["A", "A", None, "B", None]),
        (["A", "", "B", ""], ["A", "A", "B", "B"]),
    ],
)
def test_an_empty_group_is_none_unless_the_rows_are_in_blocks(cells, groups):
    text = "side,type,group\n" + "".join(f"red,foot,{cell}\n" for cell in cells)
    assert column(imported(text), "group") == groups


def test_a_forgotten_side_is_not_filled_in():
    refused("side,type\nred,foot\nred,horse\n,guns", "row 4", "no side")


def test_a_side_written_once_beside_one_other_column():
    game = imported("side,type\nred,foot\n,horse\nblue,foot\n,guns")
    assert column(game, "side") == ["red", "red", "blue", "blue"]


def test_ditto_marks():
    assert column(imported("side,type\nblue,foot\n〃,ditto"), "side", "type") == [("blue", "foot")] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Unit,Men\nNorland\nPikes,24\nBows,12\nSudmark\nLevy,30",
        "Norland\nUnit,Men\nPikes,24\nBows,12\n\nSudmark\nUnit,Men\nLevy,30",
        "Norland\nUnit,Men\nPikes,24\nBows,12\n\nSudmark\nFigures,Unit\n30,Levy",
        "Side,Unit,Men\nNorland,,\n,Pikes,24\n,Bows,12\nSudmark,,\n,Levy,30",
        "Norland,,,Sudmark,\nUnit,Men,,Unit,Men\nPikes,24,,Levy,30\nBows,12,,,",
        "Norland,Type,Men\nA,Pikes,24\nB,Bows,12\nSudmark,Type,Men\nC,Levy,30",
        workbook(Norland="Unit,Men\nPikes,24\nBows,12", Sudmark="Unit,Men\nLevy,30", Prices="Type,Cost\nPikes,5"),
    ],
)
def test_two_armies_with_no_side_on_their_rows(text):
    units = [("norland", "pikes", 24), ("norland", "bows", 12), ("sudmark", "levy", 30)]
    assert column(imported(text), "side", "type", "strength") == units


def test_headings_of_formations():
    game = imported(
        "French Army\nUnit,Type,Men,Commander\n1st Division,,,Ney\n1st Brigade,,900,Foy\n1/45e,Line,500,\n"
        "2/45e,Line,400,\nReserve\nBattery,Guns,90,\n2nd Division\n1st Brigade\n1/9e,Light,300,"
    )
    first, second = "1st Brigade (1st Division)", "1st Brigade (2nd Division)"
    assert column(game, "side", "group") == [("french", group) for group in (first, first, "Reserve", second)]
    assert formations(game, "parent")["Reserve"] == "1st Division"
    assert formations(game, "commander_name")[first] == "Foy"
    assert formations(game, "commander_name")["1st Division"] == "Ney"


def test_headings_of_troops_are_no_sides():
    game = imported("Unit,Men\nInfantry\nPikes,24\nBows,12\nCavalry\nLancers,6")
    assert column(game, "side", "group") == [("red", "Infantry"), ("red", "Infantry"), ("red", "Cavalry")]


def test_where_brigades_are_units_one_with_an_empty_cell_is_still_a_unit():
    game = imported("side,name,men\nred,1st Brigade,900\nred,2nd Brigade,\nred,Guns,80\nred,3rd Brigade,700")
    assert len(game.units()) == 4
    assert len(imported("side,type,men\nred,Guard brigade,\nred,foot,80\nred,guns,70").units()) == 3


def test_a_formations_own_row_with_its_total_is_no_unit():
    game = imported("Unit,Men\n1st Brigade,1200\n1/45e,600\n2/45e,600\n2nd Brigade,900\n1/9e,500\n2/9e,400")
    assert column(game, "group") == ["1st Brigade"] * 2 + ["2nd Brigade"] * 2


def test_an_order_of_battle_in_one_column():
    game = imported(
        "Unit,Commander,Men,Type\nArmy of the Tarn,Ash,,\nI Corps,Elm,2000,\n1st Division,Oak,2000,\n"
        "1st Brigade,Yew,1200,Foot\n2nd Brigade,Fir,800,Foot\nArmy of the Fen,Box,,\nReed's Division,Reed,900,\n"
        "Sedge's Brigade,Sedge,900,Foot"
    )
    assert column(game, "side", "group", "strength") == [
        ("army of the tarn", "1st Division", 1200),
        ("army of the tarn", "1st Division", 800),
        ("army of the fen", "Reed's Division", 900),
    ]
    assert formations(game, "commander_name")["I Corps"] == "Elm"


def test_rows_that_name_their_parent():
    game = imported("Name,Parent\nI Corps,\n1 Div,I Corps\n1 Bde,1 Div")
    assert column(game, "group") == ["I Corps", "1 Div", "1 Div"]
    assert formations(game, "parent") == {"I Corps": None, "1 Div": "I Corps"}


def test_a_number_beside_points_is_of_models():
    assert column(imported("Unit,Number,Points\nPikes,24,120\nKnights,6,150"), "strength") == [24, 6]


def test_a_misspelt_side_does_not_become_a_third():
    refused("side,type\nFrench,a\nFrench,b\nFrnech,c\nBritish,d", "row 4", "misspelling of French")
    assert len(imported("side,type\nRussian,a\nPrussian,b\nFrench,c").show()["sides"]) == 3
