"""A club's own game, from nothing, with no line typed."""

from pathlib import Path

import pytest
from textual.events import Paste

from pilot import at, game_after
from refaid.api import Period, Refusal, Ruleset, Side
from refaid.game.reading import FollowedGame
from refaid.reports.position import position_json
from table import game_of, write

CRT = "Combat Results Table\nDie\t1-1\t2-1\t3-1\n1-2\tAR\tAR\tEX\n3-4\tAR\tEX\tDR\n5-6\tEX\tDR\tDE\n"
BRIGADES = (
    "1/45e Ligne\tQuiot\tNey\t6\n2/45e Ligne\n1/13e Leger\n1/17e Ligne\tDonzelot\tReille\n1/19e Ligne\n1/51e Ligne\n\n"
    "28th Foot\tKempt\tPicton\t6\n79th Foot\n1/95th Rifles\n42nd Foot\tPack\tPack\n44th Foot\n92nd Foot\n"
)


def keys_for(text):
    return [{"\t": "tab", "\n": "enter"}.get(letter, letter) for letter in text]


async def paste(referee, text):
    """As a terminal sends it."""
    referee.app.post_message(Paste(text.replace("\n", "\r")))
    await referee.press()


def shown(referee):
    return position_json(referee.app.game.view())


@at()
async def test_every_part_can_be_skipped(referee):
    await referee.press("b", "s")
    await referee.sees("[Forces…] [Import…]")
    assert (shown(referee)["title"], shown(referee)["units"]) == ("Red against Blue", [])


@at()
async def test_a_brigade_game_is_set_up_saved_and_played(referee):
    await referee.press("b", "enter", *keys_for("French\nBritish"), "ctrl+s")
    await referee.press("enter", *keys_for("Move,Fire\n1\n"), "enter")
    typed = ["enter", *keys_for(BRIGADES), "ctrl+s"]
    assert len(typed) < 250
    await referee.press(*typed)
    await referee.press("enter", "down", *keys_for("1\t\t2d6<=7"), "ctrl+d", "ctrl+s")
    await referee.press("enter", *keys_for("2\n\n"))
    await referee.clicks("Named rolls", "[Name a roll…]")
    await referee.press(*"Volley")
    await referee.press(*keys_for("\n4d6 4+\n"), "right", "ctrl+s")
    await referee.click("[Save as a scenario…]")
    await referee.enter("Quatre Bras")
    await referee.clicks("[Start the game", "28th Foot", "[Volley at it]", "[6]", "[5]", "[4]", "[1]", "[Destroy]")
    await referee.sees("Kempt break test")
    await referee.clicks("[6]", "[5]")
    await referee.sees("Kempt BROKEN")
    await referee.clicks("×", "[Next step", "[Next turn", "[Next step", "[Next turn")
    await referee.sees("FRENCH VICTORY")
    assert [group["total"] for group in shown(referee)["groups"]] == [3, 3, 3, 3]
    await referee.press("ctrl+o", "end")
    await referee.sees("Quatre Bras")
    assert len(list(Path("data/refaid/scenarios").glob("quatre-bras.toml"))) == 1


@at(game_after("basic", "add red foot x3"))
async def test_a_pasted_chart_is_shown_named_and_rolled_from_the_bar(referee):
    await paste(referee, CRT)
    await referee.sees("Understood: d6, with 3 rows and 3 columns of odds.")
    assert referee.app.game.state.charts == {}
    await referee.press("ctrl+s", "enter")
    await referee.click("[CRT…]")
    await referee.enter("14:4")
    await referee.click("[◄ Shift]")
    await referee.sees("1-2 AR  3-4 EX  5-6 DR")
    await referee.sees("AR 33% · EX 33% · DR 33%")
    await referee.click("[5]")
    assert referee.last_entry().outcome == "DR"


@at(game_after("basic"))
async def test_a_chart_is_typed_into_the_grid_and_asked_for_its_dice(referee):
    await referee.press("ctrl+n")
    await referee.clicks("Charts", "[New chart…]")
    await referee.press(*keys_for("Roll\tMorale\n2-6\tRout\n\tWaver\n8-12\tHold"), "ctrl+s")
    await referee.sees("Its rows look like 2d6")
    await referee.clicks("[2d6]", "[Done")
    await referee.press("enter")
    await referee.press("escape")
    await referee.enter("morale = 3 4")
    assert referee.last_entry().outcome == "Waver"


@at(game_after("basic", "add red foot name=Buffs"))
async def test_nothing_typed_in_a_grid_is_lost_to_escape_or_a_refusal(referee):
    await referee.enter("forces")
    await referee.press(*keys_for("Buffs\n"), "ctrl+s")
    await referee.sees("Two units are called Buffs")
    await referee.press(*keys_for("Guards\n"), "escape", "escape", "escape")
    await referee.sees("not kept yet")
    await referee.press("enter")
    assert [unit["name"] for unit in shown(referee)["units"]] == ["Buffs", "Guards"]


@at(game_after("basic", "add red foot x3"))
async def test_a_side_that_joins_in_play_gets_its_army_and_loses_it_on_undo(referee):
    await referee.press("ctrl+n", "enter", "down", "down", *"Prussian", "ctrl+s", "escape")
    await referee.sees("╭ Prussian")
    await referee.click("Prussian")
    await referee.press("down", "ctrl+z", "down", "right")
    assert "╭ Prussian" not in referee.on_screen()


@at(game_after("basic", "add red foot name=Ambush hidden=yes"))
async def test_no_editor_opens_in_front_of_the_players(referee):
    await referee.press("ctrl+g", "ctrl+n")
    await referee.enter("forces", "import")
    await paste(referee, CRT)
    assert len(referee.app.screen_stack) == 2
    assert "Ambush" not in referee.on_screen()


@at()
async def test_a_file_dragged_onto_the_start_screen_is_shown_and_becomes_a_game(referee):
    path = write("My Games/forces.csv", "Army,Unit,Models\nNorland,Pikes,24\nSudmark,Bows,12\n").resolve()
    await paste(referee, str(path).replace(" ", "\\ ") + " ")
    await referee.sees("Pikes")
    await referee.click("[Import 2 units]")
    await referee.sees("Norland against Sudmark")
    await referee.press("s")
    assert list(shown(referee)["sides"]) == ["norland", "sudmark"]


@at()
async def test_a_set_up_that_is_left_is_offered_again(referee):
    await referee.press("b", "enter", *"French", "ctrl+s", "escape", "b")
    await referee.sees("Go on with French against Blue")
    await referee.press("enter", "s", "ctrl+o", "b")
    await referee.sees("Sides           Red, Blue")


@at("basic")
async def test_quitting_keeps_what_is_in_the_roster_editor(referee):
    await referee.enter("forces")
    await referee.press(*"Guards")
    referee.app.exit()
    assert [unit.name for unit in FollowedGame(referee.app.game.path).view().units()] == ["Guards"]


@at(game_after("basic", "add red foot name=Buffs group=Iron"))
async def test_a_roster_with_headings_pasted_into_the_editor_goes_to_the_import(referee):
    await referee.enter("forces")
    await paste(referee, "Unit\tBrigade\tStrength\n19th Indiana\tIron\t308\n6th Wisconsin\tIron\t344\n")
    await referee.sees("[Import 2 units]")
    assert len(shown(referee)["units"]) == 1


@at(game_after("basic", "add red foot name='79th Cameron Highlanders' strength=6", "action Volley 4d6 4+ hits"))
async def test_a_named_roll_stays_on_the_bar_and_asks_for_spaces_between_faces(referee):
    await referee.clicks("79th", "[Volley at it]")
    await referee.enter("6612")
    await referee.sees("as in 6 6 1 2")


@at(game_after("basic"))
async def test_a_pasted_chart_says_what_was_assumed_and_can_be_renamed(referee):
    await paste(referee, "Roll\t1:1\t2:1\tRaid\n1-4\tAR\tEX\tAE\n5-8\tEX\tDR\tDE\n")
    await referee.sees("2 columns of odds and 1 of words")
    await referee.sees("a d6 is assumed")
    await referee.press("ctrl+s", "enter", "ctrl+n")
    await referee.clicks("Charts", "[crt]", "[Rename")
    await referee.enter("land")
    assert list(referee.app.game.state.charts) == ["land"]
    await referee.press("ctrl+z")
    assert list(referee.app.game.state.charts) == ["crt"]


@at(game_after("basic", "add red foot"))
async def test_points_are_scored_as_soon_as_they_are_clicked(referee):
    await referee.clicks("[Score…]", "[Blue]", "[2]")
    assert shown(referee)["sides"]["blue"]["facts"]["vp"] == 2


def with_its_own_forces_line():
    rules = Ruleset("own", "Own", [Side("red", "Red")], [Period(["play"])])
    rules.command("forces")(lambda table: table.announce("Its own."))
    return game_of(rules)


@at(with_its_own_forces_line)
async def test_no_editor_ends_in_a_line_that_the_ruleset_has_taken(referee):
    await referee.press("ctrl+n", "enter")
    await referee.sees("the rules use the word forces")


@at("basic")
async def test_no_roll_can_be_named_for_a_word_of_the_screens(referee):
    for word in referee.app.screen.screen_commands.words:
        with pytest.raises(Refusal, match="already has"):
            referee.app.game.play(f"action {word} d6")


@at(game_after("basic", 'add red "SS Panzergrenadier Battalion A" x3', 'add red "SS Panzergrenadier Battalion B" x2'))
async def test_long_types_that_begin_alike_are_told_apart(referee):
    await referee.sees("…A ●●●")
    await referee.sees("…B ●●")


@at(game_after("basic", "add red foot", "add blue foot"))
async def test_a_list_is_shown_before_its_side_is_chosen(referee):
    await paste(referee, "Tarn Host (300 points)\n\nReeve (60 points)\n\nTarn Pikes (240 points)\n  • 12x Pikeman\n")
    await referee.sees("Choose a side for the army.")
    await referee.sees("Tarn Pikes")
