import io
import zipfile

import msgspec
import openpyxl
import pytest

from refaid.files.chart_adding import line_adding
from refaid.files.chart_files import (
    DiceNotNamed,
    chart_as_grid,
    chart_as_text,
    chart_from_grid,
    chart_from_source,
    chart_from_text,
    grids_in,
)
from refaid.files.scenarios import find_scenario
from refaid.files.sources import Source
from refaid.game.playing import Game, create
from refaid.refusal import Refusal
from table import Play, write

WEATHER = "d6,Result\n1-3,Mud\n4-6,Dry\n"
CRT = "d6,1-2,1-1,2-1\n1,AE,-,DR\n2-5,-,DR,DR\n6,DR,EX,DE\n"
SEASONS = "d6,Spring,Winter\n1-2,Mud,Mud\n3-4,Dry,Mud\n5-6,Dry,Dry\n"
FOUR = "d4,Result\n1,Fog\n2,Mud\n3,Ice\n4,Dry\n"

PRINTED = {
    "short rule": ("| d6 | Result |\n| :-: | :- |\n| 1-3 | Mud |\n| 4-6 | Dry |", WEATHER),
    "no outer bars": ("d6 | Result\n--|--\n1-3 | Mud\n4-6 | Dry", WEATHER),
    "org": ("* Weather\n| d6 | Result |\n|----+---|\n| 1-3 | Mud |\n| 4-6 | Dry |", WEATHER),
    "emphasis": ("|**d6**|_Result_|\n|-|-|\n|**1–3**|[Mud](#mud)|\n|`4-6`|<b>Dry</b><br>|", WEATHER),
    "quoted": ("> | d6 | Result |\n> |---|---|\n> | 1-3 | [[Ground\\|Mud]] |\n> | 4-6 | Dry[^1] |", WEATHER),
    "dice key": ("|dice:d6|Result|\n|---|---|\n|1-3|Mud|\n|4-6|Dry|", WEATHER),
    "empty headings": ("| | |\n|---|---|\n|d6|Result|\n|1-3|Mud|\n|4-6|Dry|", WEATHER),
    "prose round it": (
        'First, "look, up.\n\n1. Move, then fire\n2. Rally\n\n|d6|Result|\n|---|---|\n|1-3|Mud|\n|4-6|Dry|\n6 is best.',
        WEATHER,
    ),
    "beside other tables": (
        "|Level|Cost|\n|---|---|\n|1|5|\n|2|9|\n\nThen:\n\n|d6|Result|\n|---|---|\n|1-3|Mud|\n|4-6|Dry|",
        WEATHER,
    ),
    "rst grid": (
        "+---+------+\n|d6 |Result|\n+===+======+\n|1-6|Deep  |\n|   |mud   |\n+---+------+",
        "d6,Result\n1-6,Deep mud\n",
    ),
    "rst simple": ("===  ======\nd6   Result\n===  ======\n1-3  Mud\n4-6  Dry\n===  ======", WEATHER),
    "box drawing": ("┌──┬──┐\n│d6│Result│\n├──┼──┤\n│1-3│Mud│\n│4-6│Dry│\n└──┴──┘", WEATHER),
    "html": (
        "<table>\n<tr><th>d6<th>Result\n<tr><td>1&ndash;3</td><td><i>Mud</i></td></tr>\n<tr><td>4-6<td>Dry</table>",
        WEATHER,
    ),
    "footnote": (WEATHER + "Note: in mud, guns stay put\n", WEATHER),
    "key below": (CRT + "\nAE,Attacker eliminated\nDE,Defender eliminated", CRT),
    "no headings": ("1-3,Mud\n4-6,Dry", WEATHER),
    "headings again": ("d6,Result\n1-3,Mud\n\nPage two\nd6,Result\n4-6,Dry", WEATHER),
    "across the top": ("d6,1-3,4-6\nResult,Mud,Dry", WEATHER),
    "odds down the side": (
        "Odds/Die,1,2-5,6\n1-2,AE,-,DR\n1-1,-,DR,EX\n2-1,DR,DR,DE",
        CRT,
    ),
    "halves": ("d4|Result|d4|Result\n1|Fog|3|Ice\n2|Mud|4|Dry", FOUR),
    "halves read across": ("d4,Result,,d4,Result\n1,Fog,,2,Mud\n3,Ice,,4,Dry", FOUR),
    "uneven halves": ("d3,Result,d3,Result\n1,Fog,3,Ice\n2,Mud,,", "d3,Result\n1,Fog\n2,Mud\n3,Ice\n"),
    "rolls last": ("Result,d6\nMud,1-3\nDry,4-6", WEATHER),
    "rolls on both sides": ("Die,1-2,1-1,2-1,Die\n1,AE,-,DR,1\n2-5,-,DR,DR,2-5\n6,DR,EX,DE,6", CRT),
    "two rows of headings": ("d6,Odds,,\n" + CRT.removeprefix("d6"), CRT),
    "label beside the rolls": (",,1-2,1-1,2-1\nDie roll,1,AE,-,DR\n,2-5,-,DR,DR\n,6,DR,EX,DE", CRT),
    "rolls in the cells": ("Weather (d6),Spring,Winter\nMud,1-2,1-4\nDry,3-6,5-6", SEASONS),
    "scattered rolls": ('2d6,R\n"2, 12",Fog\n3-11,Dry', "2d6,R\n2,Fog\n3-11,Dry\n12,Fog\n"),
    "dice in the words above": ("Throw 2D6.\nRoll,R\n2-7,Fog\n8+,Dry", "2d6,R\n2-7,Fog\n8+,Dry\n"),
    "German dice": ("Wetter\n2W6;R\n2-7;Fog\n8+;Dry", "2d6,R\n2-7,Fog\n8+,Dry\n"),
    "a sum in the corner": ("Roll d4 + d6,R\n2-7,Fog\n8+,Dry", "d4 + d6,R\n2-7,Fog\n8+,Dry\n"),
    "lined up": ("Weather, by day\nd6    Result\n1-3   Mud\n4-6   Dry\n\nSee page 3.", WEATHER),
    "lined up and wrapped": (
        "d6   Result\n1-3  Mud, and\n     no guns\n4-6  Dry",
        'd6,Result\n1-3,"Mud, and no guns"\n4-6,Dry\n',
    ),
    "lined up with no corner": ("     1-2  1-1  2-1\n1    AE   -    DR\n2-5  -    DR   DR\n6    DR   EX   DE", CRT),
    "a PDF's CRT": ("COMBAT\nDie Roll 1-2 1-1 2-1\n1 AE - DR\n2-5 - DR DR\n6 DR EX DE\nAE = Attacker out", CRT),
    "a PDF's CRT with no corner": ("1-2 1-1 2-1\n1 AE - DR\n2-5 - DR DR\n6 DR EX DE", CRT),
    "a PDF's words": (SEASONS.replace(",", " "), SEASONS),
    "a PDF's sentences": (
        "D6 Random event\n1-3 The unit falls back\n6 inches.\n4+ It stands, and may\nFire at once.\nMORALE",
        'd6,Random event\n1-3,The unit falls back 6 inches.\n4+,"It stands, and may Fire at once."\n',
    ),
    "a PDF's halves": ("d4 Result d4 Result\n1 Fog 3 Ice\n2 Mud 4 Dry", FOUR),
    "a PDF's wrapped number": (
        "d6 Find\n1-5 A cart with\n3 Kegs\n6 A case of\nMaps",
        "d6,Find\n1-5,A cart with 3 Kegs\n6,A case of Maps\n",
    ),
    "no heading for the results": ("2d6,\n2-7,Fog\n8+,Dry", "2d6,\n2-7,Fog\n8+,Dry\n"),
    "a corner under the headings": (
        "Odds,1-2,1-1,2-1\nd8" + CRT.removeprefix("d6,1-2,1-1,2-1"),
        CRT.replace("d6", "d8"),
    ),
    "damage in the words above": ("It costs 2d6 men.\nRoll,R\n3-,Fog\n4+,Dry", "d6,R\n3-,Fog\n4+,Dry\n"),
    "a PDF's rolls across the top": ("D6 1-3 4-6\nResult Mud Dry", WEATHER),
    "strengths down the side": ("Fire/Die,1-3,4-6\n1,a,b\n4,c,d", "d6,1,4\n1-3,a,c\n4-6,b,d\n"),
    "a sentence below": (WEATHER + "It lasts all day, unless it freezes\n", WEATHER),
    "a PDF's wrapped dice": (
        "d6 Help\n1-2 None.\n3-5 Up come\n2d6 Guards and their\ncolonel.\n6 Guns.",
        "d6,Help\n1-2,None.\n3-5,Up come 2d6 Guards and their colonel.\n6,Guns.\n",
    ),
    "a list": ("## Weather\nRoll a d6:\n\n- **1-3**: Mud\n- **4-6**: Dry\n\nThen move.", WEATHER),
    "a cell to a line": ("Combat\n" + CRT.replace(",", "\n") + "See the key.", CRT),
    "not dates": ("d6,R\n1-3,2 Marines\n4-6,March 6\n", "d6,R\n1-3,2 Marines\n4-6,March 6\n"),
    "other marks in it": ("sep=,\nd6,a; b; c\n1-6,d; e; f\n", "sep=,\nd6,a; b; c\n1-6,d; e; f\n"),
}


def chart_of(text, name="c", **how):
    return chart_from_source(name, Source("chart.txt", text.encode()), **how)


@pytest.mark.parametrize("shape", PRINTED)
def test_a_chart_is_read_as_it_is_printed(shape):
    printed, plain = PRINTED[shape]
    chart = chart_of(printed)
    assert chart_as_text(chart) == plain
    assert chart_from_text("c", plain) == chart_from_grid("c", chart_as_grid(chart)) == chart


@pytest.mark.parametrize(
    ("rows", "total", "place"),
    [
        ("1~3|4~6", 4, 1),
        ("Up to 3|4 or better", 3, 0),
        ("less than 3|3 or 4|more than 4", 5, 2),
        ("1.|2*|3 – 6", 2, 1),
        ("1 (fumble)|2+", 1, 0),
        ("1-7|8-0", 10, 1),
    ],
)
def test_ways_to_write_a_roll(rows, total, place):
    chart = chart_of("d10;R\n" + "".join(f"{row};x\n" for row in rows.split("|")))
    assert chart.row_for(total) == place
    assert chart_from_text("c", chart_as_text(chart)) == chart


@pytest.mark.parametrize(
    ("corner", "rows", "likely"),
    [
        ("Roll", "2-4|5-9|10+", "2d6"),
        ("Roll", "1-9|10", "d10"),
        ("Die", "1-5|6-20", "d20"),
        ("", "01-50|51-00", "d100"),
        ("Roll", "11-36|41-66", "d66"),
        ("Score", "1-3|4-6", "d6"),
    ],
)
def test_a_corner_that_cannot_mean_a_d6_asks_for_the_dice(corner, rows, likely):
    text = f"{corner},R\n" + "".join(f"{row},x\n" for row in rows.split("|"))
    with pytest.raises(DiceNotNamed, match=f"dice={likely}") as refusal:
        chart_of(text)
    assert refusal.value.likely == likely
    assert chart_of(text, dice=likely).dice == likely


def test_a_grid_that_a_game_has_stored_is_still_read():
    assert chart_from_text("c", "Roll,R\n2-4,a\n5+,b", as_stored=True).dice == "d6"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d6,R\n1-5,Mud\nsix,Dry", "'six' is no number"),
        ("d6,R\n1-2,Mud\nthree,Ice\n4-6,Dry", "'three' is no number"),
        ("d6,R\n1-5,Mud\nA natural six or any double,Dry", "is no number"),
        ("d6,R\nNatural 1,Mud\n2-6,Dry", "'Natural 1' is no number"),
        ("d6,R\n1-5,Mud\n6", "no results"),
        ("d6 Result\n1 Mud\n2 Ice\n4-6 Dry", "gap"),
        ("Die 1-1 2-1 3-1\n1-3 AE DR\n4-6 DR DR DE", "2 results .* for 3 columns"),
        ("Each attack roll has steps:\n1: Aim.\n2: Fire.\n3: Save.\nThat is all.", "no table of rolls"),
        ("d6 Result d6 Result\n1 Fog Ice\n2 Mud Dry", "1 result .* for 2 columns"),
        ("<![ odd </table>", "no table of rolls"),
        pytest.param("The steps of play\nare many\n" + "1 Move a\n" * 2_000, "no table of rolls", id="a long list"),
        ("The turn\n\nIt has steps.\n\n1. Move\n2. Fire\n\nThat is all.", "no table of rolls"),
    ],
)
def test_doubt_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        chart_of(text)


def test_dice_do_not_overrule_the_corner():
    assert chart_of(WEATHER, dice="1d6").dice == "1d6"
    with pytest.raises(Refusal, match="corner already says d6"):
        chart_of(WEATHER, dice="2d6")


def test_a_fault_in_many_rows_is_said_once():
    with pytest.raises(Refusal) as refusal:
        chart_of("d20,a,b\n" + "".join(f"{roll},x,\n" for roll in range(1, 21)))
    assert (
        str(refusal.value)
        == "Chart c: Row '1' is empty under 'b', and there are 19 more like it. Write - for no effect."
    )


RULEBOOK = (
    "# Rules\n## Winter weather\nThrow once a turn.\n\n|d6|Result|\n|---|---|\n|1-3|Mud|\n|4-6|Dry|\n\n"
    "**Combat Results Table**\n\n|d6|1:1|2:1|\n|---|---|---|\n|1-6|AR|DR|\n"
)


def test_a_document_with_several_tables():
    assert list(grids_in(Source.from_paste(RULEBOOK))) == ["Winter weather", "Combat Results Table"]
    write("rules.md", RULEBOOK)
    game = Play("basic", "chart add weather rules.md", "chart add crt rules.md", "chart add c rules.md title=combat")
    assert [game.outcome(f"chart {line} = 1") for line in ("weather", "crt 1:1", "c 2:1")] == ["Mud", "AR", "DR"]
    game.refuses("chart add x rules.md", "'Winter weather' and 'Combat Results Table'", "title=")
    game.refuses("chart add weather rules.md title=supply", "no table called 'supply'")


def test_one_list_does_not_eat_into_the_next():
    grids = grids_in(Source.from_paste("d2 Sky\n1 Fog\n2 Sun\nd2 Sea\n1 Calm\n2 Rough"))
    assert grids["Sky"] == [["d2", "Sky"], ["1", "Fog"], ["2", "Sun"]]


def test_several_tables_on_one_sheet():
    grids = grids_in(Source.from_paste(f"Weather\n{WEATHER}Combat\n{CRT}\nd4,Wind,d4,Sea\n1-4,Calm,1-4,Flat"))
    assert list(grids) == ["Weather", "Combat", "Wind", "Sea"]
    assert grids["Sea"] == [["d4", "Sea"], ["1-4", "Flat"]]


def test_odds_and_shifts_keep_to_the_odds_columns():
    write("c.csv", "d6,Ambush,1:1,1½:1*,3:1,Raid\n1-6,a,b,c,d,e")
    game = Play("basic", "chart add c c.csv")
    lines = ("3:1 shift=1", "7:3", "1:4 shift=-1", "raid", "9:1")
    assert [game.outcome(f"chart c {line} = 1") for line in lines] == ["d", "c", "b", "e", "d"]
    game.refuses("chart c raid shift=1", "cannot be shifted from")


@pytest.mark.parametrize(
    ("columns", "wanted", "place"),
    [
        ("<1:2;1:2;6:1;>6:1", "1:3", 0),
        ("less than 1:2;1:2;6:1;over 6:1", "6:1", 2),
        ("<1:2;1:2;6:1;>6:1", "13:2", 3),
        ("0;+1;+2,3;+4,5", "2", 2),
        ("-3,-2;-1;0;+1/+2", "-2", 0),
        ("1;4,5;6;7", "4", 0),
    ],
)
def test_ways_to_write_a_column(columns, wanted, place):
    assert chart_of(f"d6;{columns}\n1-6;a;b;c;d").column_for(wanted) == place


def test_strengths_beside_a_column_of_words():
    chart = chart_of("d6,1,2,4,Mines\n1-6,a,b,c,d")
    assert [chart.column_for("3"), chart.column_for(9, 1), chart.column_for("mines")] == [1, 2, 3]


def test_columns_that_belong_together():
    write("c.csv", "d6,Result,Effect,Turns\n1-3,Mud,Half move.,2\n4-6,Dry")
    game = Play("basic", "chart add c c.csv")
    assert game.text("chart c +1 = 1").endswith(": Mud. Effect: Half move. Turns: 2.")
    assert game.text("chart c = 4").endswith(": Dry.")
    assert game.odds("chart c") == {"Mud": "1/2", "Dry": "1/2"}
    assert game.outcome("chart c effect = 1") == "Half move."
    assert "Half move." in game.text("view c chart")


def test_a_long_remark_is_shown_whole():
    effect = "Guns stay where they are, and all others move at half speed"
    write("c.csv", f"d6;Result;Effect;Turns\n1-6;Mud;{effect};2")
    assert effect in Play("basic", "chart add c c.csv").text("view c chart")


def test_remarks_beside_odds():
    write("c.csv", "d6,1:1,2:1,Remarks\n1,AE,AR,Leader hit\n2-6,AR,DR,")
    game = Play("basic", "chart add c c.csv")
    assert game.text("chart c 2:1 shift=1 = 1").endswith(": AR. Remarks: Leader hit.")


def test_columns_to_choose_between_stay_so():
    assert chart_of("d6,Infantry effect,Cavalry effect\n1-6,a,b").remarks == ()
    assert b"remarks" not in msgspec.json.encode(chart_of(SEASONS))


def test_rolls_with_no_row_are_pointed_out():
    write("c.csv", "d20,R\n1-5,a\n6-10,b")
    assert "no row for 20" in Play("basic").text("chart add c c.csv")


def test_a_guessed_encoding_is_said_and_can_be_changed():
    write("c.csv", "d6,R\n1-6,Победа".encode("cp1251"))
    game = Play("basic")
    assert "Cyrillic (Windows), which is a guess" in game.text("chart add c c.csv")
    assert game.outcome("chart c = 1") == "Победа"
    assert "guess" not in game.text("chart add c c.csv encoding=western")
    assert game.outcome("chart c = 1") == "Ïîáåäà"


def test_a_chart_with_no_file_lasts(tmp_path):
    path = tmp_path / "game.refaid"
    create(path, find_scenario("basic", ""), {})
    chart = chart_from_grid(
        "Sky", [["Roll", "Result", "Effect", ""], ["2-12", " Mud ", "Slow", ""], [""] * 4], dice="2d6"
    )
    with Game.open(path) as game:
        game.play("note one")
        game.play("note two")
        game.submit(line_adding(chart, game.view()))
        for line in ("undo", "redo", "fix 1 note three", "drop 2"):
            game.play(line)
    with Game.open(path) as game:
        assert game.play("chart sky = 7").text.endswith("Mud. Effect: Slow.")


def test_a_vast_merge_is_refused_before_it_fills_the_memory():
    book = openpyxl.Workbook()
    book.active.append(["d6", "Result"])
    book.active.merge_cells("D5:E6")
    saved, widened = io.BytesIO(), io.BytesIO()
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(widened, "w") as new:
        for member in old.namelist():
            new.writestr(member, old.read(member).replace(b'"D5:E6"', b'"D5:XFD1048576"'))
    with pytest.raises(Refusal, match="merged cells, counting those at D5:XFD1048576"):
        chart_from_source("c", Source("c.xlsx", widened.getvalue()))


CROWDED = {
    "odds": "d6  1-1 2-1\n1-3  AE  DR\n4-6  DR  DE",
    "with the corner": "d6 1-1 2-1\n1-3  AE  DR\n4-6  DR  DE",
    "commas": "d6,1-1 2-1\n1-3,AE,DR\n4-6,DR,DE",
    "tabs": "d6\t1-1 2-1\n1-3\tAE\tDR\n4-6\tDR\tDE",
}


@pytest.mark.parametrize("text", CROWDED.values(), ids=CROWDED)
def test_headings_of_figures_may_be_one_space_apart(text):
    meant = [["d6", "1-1", "2-1"], ["1-3", "AE", "DR"], ["4-6", "DR", "DE"]]
    assert chart_as_grid(chart_from_text("c", text)) == meant
    assert chart_as_grid(chart_from_source("c", Source.from_file(write("crt.txt", text)))) == meant
    assert list(grids_in(Source.from_paste(text)).values()) == [meant]


def test_a_ruleset_may_have_headings_one_space_apart():
    game = Play(str(write("mine.toml", f'sides = ["a", "b"]\n[charts.crt]\ngrid = """\n{CROWDED["odds"]}\n"""')))
    assert "DE" in game.text("chart crt 2-1 = 6")


@pytest.mark.parametrize(
    ("text", "fault", "remedy"),
    [
        (
            "d6  Open Woods\n1-3  Hit  Miss\n4-6  Kill  Hit",
            "Row '1-3' has 2 results ('Hit' and 'Miss') for 1 column ('Open Woods'), and there is one more like it.",
            "One space does not separate two cells. If 'Open Woods' is more than one heading, put commas",
        ),
        (
            "d6  1-1  2-1\n1-3  AE DR\n4-6  DR  DE",
            "Row '1-3' has 1 result ('AE DR') for 2 columns ('1-1' and '2-1').",
            "If 'AE DR' is more than one result",
        ),
        ("d6 Open Woods\n1-3  Hit  Miss\n4-6  Kill  Hit", "Column 2 has no heading.", "If 'd6 Open Woods' is more"),
        ("d6,Result\n1-3,Falls back, shaken\n4-6,Holds", "2 results ('Falls back' and 'shaken')", "put quotes round"),
        ("d6,Open,Woods\n1-3,Hit\n4-6,Kill,Hit", "1 result ('Hit') for 2 columns", "with - for no effect"),
    ],
)
def test_an_uneven_row_is_shown_as_it_was_read(text, fault, remedy):
    for read in (lambda: chart_from_text("c", text), lambda: chart_of(text)):
        with pytest.raises(Refusal) as refusal:
            read()
        assert fault in str(refusal.value)
        assert remedy in str(refusal.value)
