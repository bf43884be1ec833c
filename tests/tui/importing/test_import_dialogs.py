import io
import os
from pathlib import Path

import openpyxl
import pytest
from textual.events import Paste

from pilot import at, game_after
from refaid.files.sources import Source
from refaid.tui.importing import FileChooser, RosterImport
from table import write

ROSTER = "Faction,Unit,Size,Cost\nNorland,1st Pikes,24,120\nSudmark,2nd Bows,12,90\nOstmark,3rd Guns,2,60\n"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")


async def opened(referee, dialog):
    results = []
    referee.app.push_screen(dialog, results.append)
    await referee.pilot.pause()
    return results


async def reviewing(referee, content, name="roster.csv"):
    return await opened(referee, RosterImport(referee.app.game, Source.from_file(write(name, content))))


async def paste(referee, text):
    referee.app.post_message(Paste(text))
    await referee.press()


def played(referee, results):
    """With the file gone, since the line holds the rows."""
    for path in Path().glob("roster.*"):
        path.unlink()
    (line,) = results
    game = referee.app.game
    game.submit(line)
    view = game.view()
    return [(view.label(unit.side), unit.name, unit.facts.get("strength")) for unit in view.units()]


@at("basic")
async def test_a_file_is_chosen_by_clicks_and_its_folder_is_remembered(referee):
    write("home/Downloads/lists/[b]army.csv", ROSTER)
    write("home/Downloads/lists/holiday.jpg", "")
    results = await opened(referee, FileChooser())
    await referee.sees("drag a file")
    await referee.clicks("[Downloads]", f"lists{os.sep}", "[Up]", f"lists{os.sep}")
    assert "holiday" not in referee.on_screen()
    await referee.click("[b]army.csv")
    assert results[0].data == ROSTER.encode()
    await opened(referee, FileChooser())
    await referee.sees("[b]army.csv")


@at("basic")
async def test_a_file_is_chosen_by_keys(referee):
    write("lists/north.csv", "a")
    write("lists/south.csv", "b")
    write("lists/odd.dat", "c")
    for keys, data in [
        ([*"lis", "enter", *"sou", "enter"], b"b"),
        (["down", "up", "enter"], b"a"),
        (["backspace", *"lists/odd.dat", "enter"], b"c"),
        ([*"../lists/", "enter", "down", "enter"], b"b"),
    ]:
        results = await opened(referee, FileChooser())
        await referee.press(*keys)
        assert results[0].data == data


@at("basic")
async def test_a_dragged_file_or_pasted_cells(referee):
    path = write("My Games/army.csv", ROSTER).absolute()
    results = await opened(referee, FileChooser())
    await paste(referee, str(path).replace(" ", "\\ ") + " ")
    assert results[0].path == path
    results = await opened(referee, FileChooser())
    await paste(referee, "/no/such/army.csv")
    await referee.sees("There is no folder")
    await paste(referee, "Pikes\t24\rBows\t12")
    assert (results[0].path, results[0].data) == (None, b"Pikes\t24\nBows\t12")


@at("basic")
async def test_a_roster_is_shown_and_nothing_is_added_until_import(referee):
    results = await reviewing(referee, ROSTER)
    for text in ("[Side ▾]", "[Strength ▾]", "1st Pikes", "[New side: Ostmark ▾]", "[Import 3 units]"):
        await referee.sees(text)
    assert not referee.app.game.view().units()
    await referee.press("enter")
    assert played(referee, results) == [
        ("Norland", "1st Pikes", 24),
        ("Sudmark", "2nd Bows", 12),
        ("Ostmark", "3rd Guns", 2),
    ]


@at("basic")
async def test_columns_and_sides_are_changed_by_clicks(referee):
    results = await reviewing(referee, ROSTER)
    await referee.clicks("[Notes ▾]", "Strength: its men")
    await referee.clicks("[New side: Ostmark ▾]", "Leave it out", "[New side: Sudmark ▾]", "Blue")
    await referee.click("[Import 2 units]")
    assert played(referee, results) == [("Norland", "1st Pikes", 120), ("Blue", "2nd Bows", 90)]


@at("basic")
async def test_many_nations_are_put_on_two_sides_by_keys(referee):
    results = await reviewing(referee, "nation,name\n" + "".join(f"{nation}x,{nation}\n" for nation in "ACDEFGH"))
    await referee.sees("Choose a side for Ax")
    await referee.press("enter", "end", "up", "enter", *"Axis", "enter")
    await referee.press("enter", "down", "down", "enter")
    for _ in range(5):
        await referee.press("enter", "down", "enter")
    await referee.press("end", "enter")
    assert [side for side, _, _ in played(referee, results)] == ["Axis"] * 2 + ["Blue"] * 5


@at("basic")
async def test_pasted_cells_with_no_headings(referee):
    results = await opened(referee, RosterImport(referee.app.game, Source.from_paste("Pikes\t24\nBows\t12")))
    await referee.sees("no row of headings")
    await referee.clicks("[Notes ▾]", "Strength: its men", "[Import 2 units]")
    assert played(referee, results) == [("Red", "Pikes", 24), ("Red", "Bows", 12)]


@at("basic")
async def test_the_row_of_headings_is_chosen(referee):
    results = await reviewing(referee, "Wer,Was\nTarn,Pikes\nFen,Bows")
    await referee.clicks("[No headings ▾]", "Row 1: Wer, Was", "[Import 2 units]")
    assert [name for _, name, _ in played(referee, results)] == ["Tarn", "Fen"]


@at("basic")
async def test_headings_are_turned_from_sides_into_formations(referee):
    results = await reviewing(referee, "Unit,Men\nAsh\nPikes,24\nBows,12\nElm\nLevy,30")
    await referee.clicks("[Rows of one cell are sides]", "[Import 3 units]")
    assert {side for side, _, _ in played(referee, results)} == {"Red"}


@at("basic")
async def test_a_sheet_is_chosen(referee):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for title in ("Dawn", "Dusk"):
        sheet = book.create_sheet(title)
        for row in (["side", "name"], ["red", f"{title} Foot"], ["blue", f"{title} Horse"]):
            sheet.append(row)
    book.save(data)
    results = await reviewing(referee, data.getvalue(), "roster.xlsx")
    await referee.clicks("[✓] Dawn", "[ ] Dusk", "[Import 2 units]")
    assert [name for _, name, _ in played(referee, results)] == ["Dusk Foot", "Dusk Horse"]


@at("basic")
async def test_a_guessed_encoding_is_changed(referee):
    results = await reviewing(referee, "side,name\nred,Победа".encode("cp1251"))
    await referee.clicks("[Cyrillic (Windows) ▾]", "Western European (Windows)", "[Import 1 unit]")
    assert played(referee, results) == [("Red", "Ïîáåäà", None)]


@at(game_after("stalins-tanks"))
async def test_faults_hold_the_import_back_until_they_are_mended(referee):
    results = await reviewing(referee, "side,type,qty\nFinns,inf,lots\nsoviet,inf,2")
    await referee.sees("2 faults")
    await referee.clicks("[Import]", "[Choose a side ▾]")
    assert "new side" not in referee.on_screen().lower()
    await referee.press("enter")
    await referee.sees("Row 2: qty must be")
    await referee.clicks("[How many units ▾]", "Notes: kept", "[Import 2 units]")
    assert [side for side, _, _ in played(referee, results)] == ["German", "Soviet"]


@at("basic")
async def test_faulty_rows_can_be_left_out(referee):
    results = await reviewing(referee, "side,type,count\nred,foot,1\nred,guns,some\nblue,foot,1")
    await referee.click("[Leave out 1 faulty row]")
    await referee.sees("Left out for their faults: row 3.")
    await referee.press("enter")
    assert played(referee, results) == [("Red", "Foot 1", None), ("Blue", "Foot 1", None)]


@at("basic")
async def test_an_army_list_is_given_a_side(referee):
    text = "Tarn Pikes (240 points)\n  • 12x Pikeman\n\nFen Bows (90 points)\n  • 5x Archer\n"
    results = await opened(referee, RosterImport(referee.app.game, Source.from_paste(text)))
    await referee.sees("Points: 240")
    await referee.clicks("[Red ▾]", "Blue", "[Import 2 units]")
    assert played(referee, results) == [("Blue", "Tarn Pikes", 12), ("Blue", "Fen Bows", 5)]


@at("basic")
async def test_what_cannot_be_read_says_why(referee):
    for content, cause in [(b"\xd0\xcf\x11\xe0 old", "old or locked Excel"), (b"", "no units")]:
        results = await reviewing(referee, content)
        await referee.sees(cause)
        await referee.press("enter")
        assert results == [None]


@at("basic")
async def test_new_sides_are_shown_as_they_will_be_called(referee):
    results = await reviewing(referee, "side,name\ncp,Ash\nap,Elm")
    await referee.sees("The sides will be Cp and Ap.")
    await referee.sees("New side: Cp")
    await referee.click("[Import 2 units]")
    assert [side for side, _, _ in played(referee, results)] == ["Cp", "Ap"]
