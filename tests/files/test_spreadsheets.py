import datetime
import io

import openpyxl
import pytest

from refaid.files import folders
from table import Play, write

ROSTER = "side,type,count,name\ngerman,inf,6,\ngerman,marder,1,Jäger\nsoviet,t34b,4,\n"
CHART = "d6,1-2,1-1,3-2,2-1\n1-2,AE,AR,AR,EX\n3-4,AR,EX,DR,DR\n5+,EX,DR,DR,Rückzug\n"


def workbook(rows, above=0, merge=None):
    book = openpyxl.Workbook()
    for row in [*[[]] * above, *rows]:
        book.active.append([None] * above + list(row))
    if merge:
        book.active.merge_cells(merge)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def cells(text):
    return [[int(cell) if cell.isdecimal() else cell or None for cell in line.split(",")] for line in text.splitlines()]


SAVED = {
    "semicolons in cp1252": lambda text: text.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 with tabs": lambda text: text.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "a title and blank rows": lambda text: (
        "Club night, 12 March;;;\n;;;\n" + text.replace(",", ";").replace("\n", "\n\n")
    ),
    "notes above": lambda text: f"# Exported 2026\n# By the club\n{text}",
    "stray spaces": lambda text: text.replace(",", " ,\u00a0 "),
    "a declared separator": lambda text: "sep=|\n" + text.replace(",", "|"),
    "empty edge columns": lambda text: "".join(f",{line},,\n" for line in text.splitlines()),
    "xlsx": lambda text: workbook(cells(text)),
    "xlsx away from the corner": lambda text: workbook([["My table"], *cells(text)], above=2),
}


def imported(content):
    write("roster.csv", content)
    units = Play("stalins-tanks", "import roster.csv").units()
    return [{key: unit[key] for key in ("side", "type", "name", "group", "strength")} for unit in units]


def charted(content):
    write("chart.csv", content)
    return Play("basic", "chart add c chart.csv").text("view c chart")


@pytest.mark.parametrize("saved", SAVED)
def test_however_it_was_saved_it_reads_as_the_clean_file(saved):
    assert imported(SAVED[saved](ROSTER)) == imported(ROSTER)
    assert charted(SAVED[saved](CHART)) == charted(CHART)


@pytest.mark.parametrize(
    "roster",
    [
        "Qty;ARMY;Unit;Unit name;Notes\n6,0;Germans;Infantry;;x\n;GERMAN;Marder III;Jäger;\n"
        "x4;Russian;T-34b;;\n0;soviet;cav;;",
        "#,Player,Side,Type,No. of units,Name,Group\n1,a,german,inf,6,-,-\n"
        "2,a,german,marder,1,Jäger,\n3,b,soviet,t34b,4,,",
        "side,type,unit,#\ngerman,inf,,6\ngerman,marder,Jäger,1\nsoviet,T34B,,4",
        workbook(
            [
                ["side", "type", "count", "name"],
                ["german", "inf", 6.0],
                [None, "marder", 1, "Jäger"],
                ["soviet", "t34b", 4],
            ],
            merge="A2:A3",
        ),
    ],
)
def test_synonyms_and_printed_names(roster):
    assert imported(roster) == imported(ROSTER)


def test_another_alphabet():
    names = ["Гвардейский полк", "Стрелковая рота", "Танковый батальон"]
    text = "side;type;name\n" + "".join(f"soviet;inf;{name}\n" for name in names)
    assert [unit["name"] for unit in imported(text.encode("cp1251"))] == names


@pytest.mark.parametrize(
    ("roster", "causes"),
    [
        (
            "side,type,count\ngerman,inf,6\nsoviet,inf,several\nfinn,t34,2",
            ["row 3", "several", "row 4", "finn", "t34a, t34b or t34c"],
        ),
        ("side,type,count\ngerman,inf,2,5", ["row 2", "no heading"]),
        ("side;type;count\ngerman;inf;1,000", ["row 2", "1,000"]),
        ("side,type,count\n,inf,2", ["row 2", "no side"]),
        ("side,type,cuont\ngerman,inf,2", ["cuont"]),
        ("side,type,qty,count\ngerman,inf,2,3", ["both give the count"]),
        ("#,side,type\n1,german,inf\n2,german,mg\n3,soviet,inf", ["row numbers"]),
        ("just,words\nand,more", ["no row of headings"]),
        (workbook([["side", "type", "count"], ["german", "inf", "=1+1"]]), ["C2", "formula"]),
        (b"PK\x03\x04 broken", ["not an xlsx"]),
    ],
)
def test_a_doubtful_roster_names_its_rows_and_imports_nothing(roster, causes):
    write("roster.csv", roster)
    Play("stalins-tanks").refuses("import roster.csv", *causes)


@pytest.mark.parametrize(
    ("chart", "line", "cell"),
    [
        (CHART, "7:4 = 3", "DR"),
        (CHART, "1:9 -5 = 1", "AE"),
        (CHART, "1-1 shift=9 = 1", "EX"),
        ("Die,1-2,3-4,5+\n1-6,a,b,c", "4 = 1", "b"),
        ("Roll;1,5:1;2:1\n1-6;a;b", "7:4 = 1", "a"),
        ("2d6,1,2,4,8\n7-,a,b,c,d\n8+,e,f,g,h", "7 = 8", "g"),
        ("d6,-1,0,+1\n1-6,a,b,c", "+1 = 1", "c"),
        ("d6,Open,Woods\n1-6,a,b", "wood = 1", "b"),
        ("d10,R\n1-9,a\n0,b", "= 0", "b"),
        ("d10,R\n0,a\n1-9,b", "= 0", "a"),
        ('Die/Range;0-6";7-12"\n1,2;a;b\n3,4,5,6;c;d', "8 = 2", "b"),
        ("d66,event\n11-26,rain\n31-66,sun", "= 31", "sun"),
        ("d%,event\n01-70,rain\n71-00,sun", "= 0", "sun"),
    ],
)
def test_reading_a_chart(chart, line, cell):
    write("chart.csv", chart)
    assert Play("basic", "chart add c chart.csv").outcome(f"chart c {line}") == cell


@pytest.mark.parametrize(
    ("chart", "causes"),
    [
        ("d6,a\n1-2,x\n4-5,y\n5-6,z", ["gap between rows '1-2' and '4-5'", "'4-5' and '5-6' overlap"]),
        ("Die,04-Feb,08-May\n1-6,a,b", ["dates"]),
        (workbook([["d6", datetime.datetime(2026, 2, 4), datetime.time(3, 1)], ["1-6", "a", "b"]]), ["dates"]),
        ("d6,a,b\n1-3,x\n4-6,,y", ["1 result ('x') for 2", "empty under 'a'"]),
        ("Roll,a\n2-6,x\n7-12,y", ["2d6"]),
        ("strength,a\n1-6,x", ["names no dice"]),
    ],
)
def test_a_faulty_chart_is_refused(chart, causes):
    write("chart.csv", chart)
    Play("basic").refuses("chart add c chart.csv", *causes)


def test_a_result_leads_to_another_chart_and_the_last_cell_is_lit():
    write("hit.csv", "d6,result\n1-3,miss\n4-6,-> damage")
    write("damage.csv", "d6,result\n1-5,dent\n6,wreck")
    game = Play("basic", "chart add hit hit.csv", "chart add damage damage.csv")
    assert game.odds("chart hit") == {"miss": "1/2", "dent": "5/12", "wreck": "1/12"}
    assert game.outcome("chart hit = 4 6") == "wreck"
    assert "[wreck]" in game.text("view damage")


def test_the_game_keeps_what_it_read_even_through_a_correction():
    files = write("chart.csv", CHART), write("roster.csv", ROSTER)
    game = Play("stalins-tanks", "note x", "chart add c chart.csv", "import roster.csv")
    for file in files:
        file.unlink()
    assert game.outcome("drop 1", "chart c 2:1 = 1") == "EX"
    assert game.side("german")["total"] == 7


def test_a_bundled_chart_replaced_for_all_games():
    write(folders.charts() / "landships" / "sacrt.csv", "d6,2+\n1+,E")
    assert Play("landships").odds("f 2")["E"] == "1"
