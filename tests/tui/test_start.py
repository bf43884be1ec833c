import os
import shutil
import sys
from datetime import date, datetime

from pilot import at
from refaid.files import folders
from refaid.game import deleted_games, saved_games
from refaid.game.playing import Game
from refaid.tui.starting.saved_rows import when_played
from saved import saved


def two_games():
    saved("hedgehog", "k gi x3", "nn", "nn", hours_ago=1, title="Tuesday")
    saved("airfield", "set winner=german", hours_ago=50)


def many_games():
    oldest = saved(hours_ago=999, title="The very first")
    other = saved("airfield")
    for number in range(198):
        os.utime(shutil.copy(other, oldest.with_name(f"{number}.refaid")))


def row_with(referee, text):
    return " ".join(next(row for row in referee.rows() if text in row).split())


async def choose(referee, button):
    """By the arrow keys and Enter."""
    for _ in range(12):
        left, right = referee.app.screen.buttons()
        if any(button in span.text and span.click == referee.app.screen.pointed() for span in [*left, *right]):
            return await referee.press("enter")
        await referee.press("right")
    raise AssertionError(f"The arrows do not reach {button}")


@at(two_games)
async def test_saved_games_are_listed_and_one_is_resumed_by_its_number(referee):
    await referee.sees("German won")
    assert "1 Tuesday 2 of 8 G 3/10 S 0/16 In play" in row_with(referee, "1 Tuesday")
    await referee.sees("Lost 3/10")
    await referee.press("2")
    assert referee.app.game.header.setup.title == "Airfield Raid"


@at()
async def test_a_click_shows_a_scenario_and_a_second_sets_it_up(referee):
    await referee.click("Hedgehog Defense")
    await referee.sees("T-34b ●●●●")
    await referee.sees("A dug-in")
    await referee.click("g Hedgehog")
    await referee.sees("Who throws the dice")
    await referee.click("Back")
    await referee.click("Help")
    await referee.sees("Renames the saved game")


@at()
async def test_a_house_game_is_shown_and_started(referee):
    await referee.click("Heron Ford")
    await referee.sees("house scenario")
    await referee.sees("Guards ●")
    await referee.press("enter")
    await referee.sees("Who throws the dice")
    await referee.press("s")
    assert referee.app.game.header.setup.ruleset == "brigades"


@at()
async def test_a_house_ruleset_is_offered_with_empty_sides(referee):
    await referee.press("e")
    await referee.click("warbands  ")
    await referee.sees("Who throws the dice")
    await referee.press("s")
    assert referee.app.game.header.setup.ruleset == "warbands"


@at(two_games)
async def test_renaming_deleting_and_bringing_back_by_mouse(referee):
    await referee.sees("German won")
    await referee.click("Airfield Raid")
    await referee.click("[Rename")
    await referee.enter("[/] 漢字")
    await referee.sees("2 [/] 漢字")
    await referee.click("[Delete]", times=2)
    assert len(saved_games.recent()) == 1
    await referee.click("[Bin: 1]")
    await referee.sees("German won")
    await referee.click("[Bring it back]")
    await referee.sees("2 [/] 漢字")
    await referee.click("[Resume]")
    assert referee.app.game.header.setup.title == "[/] 漢字"


@at(two_games)
async def test_deleting_every_game_and_undoing_it_by_the_arrows(referee):
    await choose(referee, "Delete")
    await referee.sees("Tuesday is in the bin.")
    await choose(referee, "Delete")
    assert len(deleted_games.listed()) == 2
    await choose(referee, "Undo delete")
    await choose(referee, "Bin")
    await referee.press("escape", "ctrl+z")
    await referee.sees("Tuesday is back")
    assert len(saved_games.recent()) == 2


@at("hedgehog")
async def test_the_game_just_left_is_first_and_can_be_resumed(referee):
    await referee.enter("k gi")
    await referee.press("ctrl+o")
    await referee.sees("G 1/10")
    assert "Open elsewhere" not in referee.on_screen()
    await referee.press("enter")
    await referee.enter("k gi")
    assert referee.lost("german") == 2


@at(many_games)
async def test_the_last_of_200_games_is_reached(referee):
    await referee.sees("Saved games 200")
    await choose(referee, "New game")
    await referee.press("up")
    await referee.sees("The very first")
    await referee.press("enter")
    assert referee.app.game.header.setup.title == "The very first"


def troubled_games():
    damaged = saved("hedgehog", "k gi", "k gi", "k gi")
    lines = damaged.read_bytes().split(b"\n")
    damaged.write_bytes(b"\n".join([*lines[:2], b"oops", *lines[3:]]))
    os.utime(damaged, (2e9, 2e9))
    orphan = saved("airfield")
    orphan.write_bytes(orphan.read_bytes().replace(b'"ruleset":"stalins-tanks"', b'"ruleset":"lost"'))
    odd_name = "[red].refaid" if sys.platform == "win32" else "[red]\x1b[31m.refaid"
    (folders.games() / odd_name).write_text("A shopping list")
    saved(hours_ago=9).rename(folders.games() / "busy.refaid")


@at(troubled_games)
async def test_troubled_games_are_said_to_be_so(referee):
    for word in ("Damaged", "Rules missing", "Unreadable"):
        await referee.sees(word)
    assert "\x1b" not in referee.on_screen()
    busy = folders.games() / "busy.refaid"
    with Game.open(busy):
        await referee.sees("Open elsewhere")
        await referee.press("4", "ctrl+r")
        await referee.sees("cannot be renamed")
        await referee.press("delete")
        await referee.sees(f"✗ {busy.anchor}")
    busy.unlink()
    await referee.sees("File gone")
    await referee.press("enter", "delete")
    await referee.sees("Saved games 3")
    await referee.press("1")
    await referee.sees("Play a copy")
    await referee.press("enter")
    assert referee.lost("german") == 1


def odd_scenarios():
    folders.scenarios().mkdir(parents=True)
    title = "[/] 漢字 \\u001b[31m" + "x" * 200
    odd = f'ruleset = "basic"\ntitle = "{title}"\nbriefing = "[b]Hold\\u001b[2J on[/]"\n'
    (folders.scenarios() / "odd.toml").write_text(odd, encoding="utf-8")
    (folders.scenarios() / "broken.toml").write_text("ruleset = ")
    two_games()


@at(odd_scenarios)
async def test_odd_text_stays_text_on_every_screen_at_every_size(referee):
    await referee.click("i [/]")
    await referee.sees("[b]Hold[2J on[/]")
    await referee.press("end", "enter")
    await referee.sees("╭ 1 file with faults")
    for keys in (["home"], ["i", "m"], ["escape", "d"], ["f2"]):
        await referee.press(*keys)
        for size in ((1, 1), (5, 2), (22, 50), (200, 1), (200, 50), (80, 24)):
            await referee.pilot.resize_terminal(*size)
            await referee.press("pagedown", "up", "right")
            assert "\x1b" not in referee.on_screen()
    await referee.sees("Keys and clicks")


def test_when_a_game_was_played_is_said_as_briefly_as_it_can_be():
    today = date(2026, 3, 5)
    moments = [datetime(2026, 3, 5, 9, 30), datetime(2026, 3, 4, 9, 30), datetime(2025, 3, 5, 9, 30)]
    assert [when_played(moment.timestamp(), today, False) for moment in moments] == ["09:30", "4 Mar", "2025"]


@at()
async def test_the_arrows_reach_the_rest_of_a_long_briefing_and_come_back(referee):
    await referee.pilot.resize_terminal(80, 16)
    await referee.press(*["down"] * 6, "right", "enter")
    await referee.sees("▲ 10 above  ▼")
    await referee.press("enter")
    assert referee.rows()[-3].endswith(" above ╯")
    await referee.press("enter")
    await referee.sees("above  ▼ 10 below")


@at()
async def test_the_guided_game(referee):
    await referee.press("a")
    lines = ["k bf", "l guards", "nn", "5 3", "fire guards grenadiers", "u", "drop 2"]
    for number, line in enumerate(lines, 1):
        await referee.sees(f"{number} of 7.")
        await referee.enter(line)
    await referee.sees("That is all it takes")
