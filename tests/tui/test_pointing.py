"""The mouse alone, in as few clicks as the manual says."""

import pytest

from pilot import at, game_after
from refaid.files.house_games import STARTERS
from table import game_of, write

FOOT = game_after("basic", 'add red line name="28th Foot" strength=6 group=Kempt', "add blue line x2")
MORALE_OWED = game_after("hedgehog", "1 6", "2", "k gi x4", "nn", dice="table")
STALINGRAD = game_after("tractor-factory")


@at("hedgehog")
async def test_a_click_selects_a_unit_and_changes_nothing(referee):
    await referee.click("MG ", times=2)
    await referee.sees("▌MG")
    assert len(referee.app.game.history.entries) == 1


@at("hedgehog")
async def test_a_counter_is_destroyed_in_two_clicks_and_the_next_like_it_is_selected(referee):
    await referee.click("MG ")
    await referee.click("[Destroy]", times=2)
    assert [entry.call.command for entry in referee.app.game.history.entries[1:]] == ["kill"]
    await referee.sees("To do that by typing: k ")
    await referee.click("[Destroy]")
    assert referee.lost("german") == 2
    await referee.click("[Restore]")
    assert referee.lost("german") == 1


@at(FOOT)
async def test_a_hit_takes_two_clicks_and_each_further_one_a_click(referee):
    await referee.clicks("28th Foot", "[Hit]")
    await referee.sees("●●●●●○ 5")
    await referee.click("[Hit]", times=2)
    await referee.sees("●●●○○○ 3")
    await referee.press("up", "enter")
    await referee.sees("●●○○○○ 2")
    await referee.click("[Heal]")
    await referee.sees("●●●○○○ 3")


@at(FOOT)
async def test_a_line_that_names_no_unit_applies_to_the_selection(referee):
    await referee.click("28th Foot")
    await referee.press(*"l 2")
    await referee.sees("→ 28th Foot loses 2")
    await referee.press("enter")
    await referee.sees("●●●●○○ 4")


@at(FOOT)
async def test_a_marker_is_put_on_and_taken_off(referee):
    await referee.clicks("28th Foot", "[Mark…]", "[shaken]")
    await referee.sees("6 shaken")
    await referee.click("[Not shaken]")
    assert referee.last_entry().call.command == "unmark"


@at(game_after("border-war"))
async def test_a_unit_of_many_men_is_asked_how_many(referee):
    await referee.clicks("Guards", "[Hit…]", "[25]")
    assert referee.last_entry().call.args["men"] == 25


@at(MORALE_OWED)
async def test_an_owed_throw_takes_a_click_a_die_and_leaves_one_entry(referee):
    entries = len(referee.app.game.history.entries)
    await referee.sees("German to throw 2d6, +3")
    await referee.sees("Shaken 58%")
    await referee.click("[1]")
    await referee.sees("Shaken 17%")
    await referee.clicks("[Oops]", "[6]", "[5]")
    assert (referee.last_entry().dice[0].faces, referee.last_entry().outcome) == ((6, 5), "shaken")
    assert len(referee.app.game.history.entries) == entries + 1
    await referee.sees("SHAKEN")


@at(MORALE_OWED)
async def test_the_aid_throws_what_is_left_even_in_a_game_of_the_players_dice(referee):
    await referee.click("[5]")
    await referee.click("[Roll it]", times=2)
    (throw,) = referee.last_entry().dice
    assert (throw.faces[0], len(throw.faces), throw.total) == (5, 2, None)
    assert [owed.rule for owed in referee.app.game.view().due] == ["reinforcements"]
    await referee.click("[Roll it]")
    await referee.sees("To do that by typing: force r")


@at(MORALE_OWED)
async def test_what_is_owed_can_be_taken_in_any_order_and_typed_faces_follow_the_card(referee):
    await referee.click("German reinforcements")
    await referee.press("3")
    await referee.sees("│ 3 │")
    await referee.enter(" 4")
    assert [owed.rule for owed in referee.app.game.view().due] == ["morale"]


@at(MORALE_OWED)
async def test_a_roll_of_the_referees_own_is_not_pushed_off_the_card_by_what_is_owed(referee):
    await referee.enter("2d6>9 = 6 6")
    await referee.sees("│ 6 │ │ 6 │")
    await referee.sees("Owed: German morale")


@at(game_after("tractor-factory", "n defensive-fire"))
async def test_fire_takes_four_clicks_and_shows_its_odds_first(referee):
    await referee.clicks("s1", "[Fire…]", "g2")
    await referee.sees("Destroyed 55%")
    assert referee.last_entry().call.command == "next"
    await referee.click("[Roll it]")
    assert referee.last_entry().call.args == {"firer": ["soviet", "s1"], "target": ["german", "g2"]}


@at(game_after("tractor-factory", "f s1 g1 mod=0 = 9 4"))
async def test_a_question_is_asked_under_its_ruling_which_outlasts_a_step(referee):
    await referee.sees("DAMAGED")
    await referee.clicks("[1: ", "[Next step ►]")
    await referee.sees("[Move]")
    await referee.sees("│ 9 │")
    assert len(referee.app.game.view().units(status="repair")) == 1


@at(STALINGRAD)
async def test_further_clicks_add_to_a_batch_and_each_die_is_labelled(referee):
    await referee.clicks("[Artillery…]")
    await referee.click("●●●●●  5 CP", last=True)
    await referee.click("●●●●  6 CP", last=True)
    await referee.sees("Click another unit")
    await referee.sees("╰g6 Inf╯")
    for face in ["[9]", "[1]", "[2]", "[2]"]:
        await referee.click(face, last=True)
    await referee.sees("1 DAMAGED")


@at(game_after("hedgehog", "1 6", "2"))
async def test_a_sortie_and_an_aa_hit_take_two_clicks_each(referee):
    await referee.clicks("[Sortie…]", "[bombs]", "Defensive Fire", "[AA hits…]", "[1]")
    await referee.sees("AA hits ●○○")


@at(game_after("tractor-factory", "n move"))
async def test_the_map_comes_up_for_a_move_and_is_one_key_away(referee):
    await referee.clicks("g2", "[Move…]", "Orlovka")
    assert referee.last_entry().call.args["block"] == "Orlovka"
    await referee.sees("Elevator")
    await referee.press("ctrl+t")
    await referee.sees("Lost 0/41")


@at(game_after("tractor-factory", "n move", "m g1 orlovka"), size=(140, 40))
async def test_a_rule_that_is_broken_can_be_allowed(referee):
    await referee.clicks("g2", "[Move…]")
    await referee.click("Orlovka   ")
    await referee.sees("A block holds at most 5 stands")
    await referee.click("[Allow it]")
    assert referee.last_entry().call.force


@at(STALINGRAD, size=(140, 40))
async def test_a_block_is_selected_and_given_to_a_side(referee):
    await referee.clicks("Lazur", "[Hold block…]", "[German]")
    assert referee.last_entry().call.args == {"side": "german", "block": "Lazur"}


@at("hedgehog")
async def test_a_click_on_an_earlier_step_goes_back(referee):
    await referee.clicks("Mobile Fire", "Stationary Fire")
    assert referee.app.game.view().clock.step == "stationary-fire"
    assert referee.app.game.view().clock.tick == 0


@at(game_after("hedgehog", "1 6", "2", "k gi x4", "nn", "6 6"))
async def test_a_correction_shows_before_and_after_and_is_applied(referee):
    await referee.enter("drop 3")
    await referee.sees("[Stand]")
    await referee.click("[Apply]")
    assert referee.lost("german") == 0


@at(game_after("tractor-factory", "f s1 g1 = 1 9"))
async def test_a_ruling_is_overruled_from_its_working(referee):
    await referee.clicks("entry 1", "[Overrule…]", "[damaged]")
    await referee.sees("Which stand of g1")


@pytest.mark.parametrize("button", ["[Carry on]", "[Next battle]", "[Report]"])
def test_the_ending_and_its_three_ways_on(button):
    @at("tractor-factory")
    async def play(referee):
        await referee.enter("declare german")
        await referee.click(button)
        await referee.sees({"[Carry on]": "[Next step", "[Next battle]": "part 2", "[Report]": "copy is in"}[button])
        assert ("[Carry on]" in referee.on_screen()) == (button == "[Report]")

    play()


@at(FOOT)
async def test_a_button_under_the_pointer_shows_its_short_line(referee):
    await referee.click("28th Foot")
    y, row = next((y, row) for y, row in enumerate(referee.rows()) if "[Hit]" in row)
    await referee.pilot.hover(offset=(row.index("[Hit]"), y))
    await referee.sees("Or type l 28th")


@at()
async def test_the_guided_game_by_mouse(referee):
    await referee.press("a")
    await referee.sees("1 of 7.")
    await referee.click("Foot   ●●●●")
    for text in ["[Destroy]", "Guards ●", "[Hit]", "[Next step ►]", "[Next step ►]", "[Next turn ►]", "[6]", "[5]"]:
        await referee.click(text, last=True)
    await referee.sees("5 of 7.")
    for text in ["Guards ●", "[Fire…]", "Horse", "[Roll it]", "Undo", "^L Log", "Guards loses", "[Drop]"]:
        await referee.click(text, last=True)
    await referee.sees("That is all it takes")


@at(game_after(str(STARTERS / "frontier.toml")))
async def test_a_chart_offers_its_columns(referee):
    await referee.clicks("[Roll on a chart…]", "[combat]", "[2-1]", "[4]")
    assert referee.last_entry().line == "chart combat 2-1 = 4"


@at(lambda: game_of(str(write("short.toml", 'ruleset = "landships"\nturns = 6')), *["nn"] * 12))
async def test_a_game_that_runs_out_with_no_result_asks_the_referee(referee):
    await referee.sees("After turn 6")
    await referee.click("[Central victory]")
    await referee.sees("CENTRAL VICTORY")


@at(FOOT)
async def test_a_marker_is_asked_for_under_the_units_name(referee):
    await referee.clicks("28th Foot", "[Mark…]")
    await referee.sees("Units: 28th Foot")


@at("hedgehog")
async def test_a_double_click_goes_on_one_step(referee):
    await referee.click("[Next step ►]", times=2)
    assert referee.app.game.view().clock.step == "stationary-fire"


@at(game_after("tractor-factory", "declare german"))
async def test_the_ending_is_not_clicked_away_by_one_more_step(referee):
    await referee.sees("[Carry on]")
    assert "[Next step" not in referee.on_screen()


@at(STALINGRAD)
async def test_each_click_on_a_brigade_is_one_shot_and_can_be_taken_out(referee):
    await referee.clicks("[Artillery…]", "s3", "s3", "s2", "[Take the last out]", "[Roll it]")
    assert len(referee.last_entry().dice) == 4


@at(game_after("tractor-factory", "n defensive-fire"), size=(140, 40))
async def test_a_stray_click_keeps_the_action_and_another_brigade_changes_the_target(referee):
    await referee.clicks("s1 Sp", "[Fire…]", "Lazur")
    await referee.sees("That does not fit Fire")
    await referee.clicks("g2 open", "g4 open", "[Roll it]")
    assert referee.last_entry().call.args["target"] == ["german", "g4"]


@at(game_after("basic", "add red line name=Guards group=Pack", "add red line group=Kempt"))
async def test_a_unit_is_transferred(referee):
    await referee.clicks("Guards", "[Transfer…]", "[Kempt]")
    assert referee.app.game.view().named("Guards", "red").group == "Kempt"


@at(game_after("tractor-factory", "n assault"))
async def test_rolls_that_lapse_as_the_clock_moves_on_are_named(referee):
    await referee.click("[Next period")
    await referee.sees("Lapsed, as the period has ended: German aircraft; Soviet aircraft.")


@at("streets", size=(140, 40))
async def test_help_that_outruns_the_card_stops_at_a_full_stop(referee):
    await referee.click("[Artillery…]")
    await referee.sees("s2 tank x2 is six batteries.  ")
