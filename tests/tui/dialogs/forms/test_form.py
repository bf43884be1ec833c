from pathlib import Path

import pytest

from pilot import at
from refaid.commands.actions import action_for, actions
from refaid.refusal import Refusal
from refaid.tui.dialogs.forms.form import Form
from table import game_of


def club(*lines):
    foot = 'add red foot name="28th Foot" strength=6 group=Kempt'
    return lambda: game_of("basic", foot, "add red foot name=Guards strength=9", "add blue horse x3", *lines)


async def show(referee, form):
    """The dashboard plays whatever comes of it."""
    await referee.app.push_screen(form, referee.app.screen.carry_out)
    await referee.sees("Short form")


async def open_form(referee, name):
    game = referee.app.game
    await show(referee, Form(game, action_for(game.rulebook.commands[name], game.view())))


async def clicks(referee, *texts):
    for text in texts:
        await referee.click(text)


@at("hedgehog")
async def test_the_palette_opens_a_form_that_shows_the_short_line_and_what_it_would_do(referee):
    await referee.press("ctrl+p", *"kill", "enter")
    await referee.sees("╭ Destroy ─")
    await referee.click("[KV-1a]")
    await referee.sees("Short form: kill soviet kv1a")
    await referee.sees("→ Soviet KV-1a destroyed.")
    await referee.click("[Play]")
    assert referee.lost("soviet") == 1


@at("hedgehog")
async def test_quick_clicks_count_counters_in(referee):
    await open_form(referee, "kill")
    await referee.click("[Inf]", times=3)
    await clicks(referee, "[MG]", "[Play]")
    assert referee.last_entry().line == "kill german inf x3 and german mg"


@at("hedgehog")
async def test_a_setting_is_changed_by_clicks(referee):
    await open_form(referee, "set")
    await referee.sees("● The aid")
    await clicks(referee, "○ The players", "[Play]")
    assert referee.last_entry().line == "set dice=table"
    await open_form(referee, "set")
    await clicks(referee, "[Soviet]", "○ Poor", "[Play]")
    assert referee.last_entry().line == "set soviet quality=poor"


@at("hedgehog")
async def test_the_whole_of_a_set_line_can_still_be_typed(referee):
    await referee.press("ctrl+p", *"set", "enter")
    await referee.enter("soviet.quality=poor")
    assert referee.last_entry().line == "set soviet quality=poor"


@at(club(), size=(100, 40))
async def test_the_set_form_of_a_unit_shows_its_values_and_sets_only_what_changes(referee):
    game = referee.app.game
    guards = game.view().named("Guards", "red")
    change = next(action for action in actions(game.view(), guards) if action.command.name == "set")
    await show(referee, Form(game, change))
    await clicks(referee, "[−1]", "[Play]")
    assert referee.last_entry().line == "set red Guards strength=8"


@at("hedgehog", size=(100, 40))
async def test_units_are_added_by_arrow_keys_and_enter(referee):
    await open_form(referee, "add")
    await referee.press("right", "right", "enter", "down", "enter", "right", "right", "enter", "enter")
    await referee.sees("Short form: add soviet inf x3")
    await referee.press("left", "left", "enter")
    assert referee.app.game.view().total("soviet") == 19


@at("basic")
async def test_a_new_units_details_have_fields_of_their_own(referee):
    await open_form(referee, "add")
    await referee.press("b", "tab", *"foot", "tab", "tab", *"Old Guard", "tab", "tab", *"12", "enter")
    assert referee.last_entry().line == 'add blue foot name="Old Guard" strength=12'


@at("basic")
async def test_tab_opens_more_on_its_way_to_the_players_own_dice(referee):
    await open_form(referee, "dice")
    assert "[6]" not in referee.on_screen()
    await referee.press(*"3d6", "tab", *"scatter", "tab", *"5 3 1")
    await referee.sees("Short form: 3d6 scatter = 5 3 1")
    await referee.press("enter")
    assert referee.last_entry().values == {"total": 9}


@at("basic")
async def test_the_faces_on_offer_are_those_of_the_die(referee):
    await open_form(referee, "dice")
    await referee.click("[d10]")
    await referee.sees("→ Rolls d10: mean 5.5")
    await clicks(referee, "[► More]", "[9]", "[Play]")
    assert referee.last_entry().values == {"total": 9}


@at("hedgehog")
async def test_a_form_stays_open_on_a_field_that_cannot_be_read(referee):
    await open_form(referee, "kill")
    await referee.enter("zeppelin")
    await referee.sees("✗ Units")
    assert isinstance(referee.app.screen, Form)


@at("hedgehog")
async def test_enter_goes_to_a_field_that_is_still_wanted(referee):
    await open_form(referee, "mark")
    await referee.enter("german mg", "pinned")
    assert referee.last_entry().line == "mark german mg pinned"


@at("basic")
async def test_typing_goes_to_the_field_wherever_the_cursor_is(referee):
    await open_form(referee, "note")
    await referee.press(*"a = ", "down", *"[/]b", "left", "backspace", "end", "enter")
    assert referee.last_entry().call.args == {"text": "a = [/b"}


@at("hedgehog")
async def test_a_line_that_breaks_a_rule_can_be_forced(referee):
    await open_form(referee, "sortie")
    await clicks(referee, "○ Bombs", "[Break the rule]")
    assert referee.last_entry().line == "force sortie bombs"


@at("basic")
async def test_a_roster_is_imported_by_clicks(referee):
    Path("lists").mkdir()
    Path("lists/my army.csv").write_text("side,type,count\nred,foot,4\n")
    await open_form(referee, "import")
    await clicks(referee, "[lists", "[my army.csv]", "[Play]")
    assert referee.app.game.view().total("red") == 4


@at("basic")
async def test_a_click_outside_closes_a_form_only_while_nothing_is_in_it(referee):
    await open_form(referee, "note")
    await referee.press("x")
    await referee.pilot.click(offset=(0, 0))
    assert isinstance(referee.app.screen, Form)
    await referee.press("backspace")
    await referee.pilot.click(offset=(0, 0))
    assert not isinstance(referee.app.screen, Form)


def strengths(referee):
    return [unit.facts["strength"] for unit in referee.app.game.view().units("red")]


@at(club("lose 28th 2"))
async def test_two_hits_are_fixed_to_three_by_mouse(referee):
    await show(referee, Form.fixing(referee.app.game, referee.last_entry()))
    await referee.click("[+1]")
    await referee.sees('Short form: fix 4 lose red "28th Foot" 3')
    await referee.sees("loses 3: 3 left.")
    await referee.click("[Fix it]")
    assert strengths(referee) == [3, 9]


@at(club("lose 28th 6"))
async def test_a_fix_is_read_in_the_position_before_its_entry(referee):
    await show(referee, Form.fixing(referee.app.game, referee.last_entry()))
    await referee.sees("[28th Foot]")
    await clicks(referee, "[Guards]", "[Fix it]")
    assert strengths(referee) == [6, 3]


@at(club("2d6 = 1 2"))
async def test_the_dice_are_fixed_by_mouse(referee):
    await show(referee, Form.fixing(referee.app.game, referee.last_entry()))
    await referee.sees("as thrown: 1 2")
    await referee.click("[6]", times=2)
    await referee.click("[Fix it]")
    assert referee.app.game.history.entries[4].values == {"total": 12}


@at(club("kill blue horse"), size=(100, 40))
async def test_a_fix_can_change_the_command_and_keep_the_units(referee):
    await show(referee, Form.fixing(referee.app.game, referee.last_entry()))
    await clicks(referee, "[► More]", "[Leave the map]", "[Fix it]")
    assert referee.app.game.history.entries[4].line == "exit blue horse"


@at(club("kill blue horse"))
async def test_the_entry_to_drop_is_picked_from_the_log(referee):
    await open_form(referee, "drop")
    await clicks(referee, "[4: Blue", "[Play]")
    assert referee.lost("blue") == 0


def test_the_set_up_and_a_correction_cannot_be_fixed():
    game = club("drop 3")()
    with pytest.raises(Refusal, match="set-up"):
        Form.fixing(game, game.history.entries[0])
    with pytest.raises(Refusal, match="is itself a correction"):
        Form.fixing(game, game.history.entries[-1])


@at("hedgehog")
async def test_the_rule_form_opens_the_rule(referee):
    await referee.press("ctrl+p", *"rule", "enter")
    await referee.enter("trucks")
    await referee.sees("27.3")


@at(lambda: game_of("hedgehog", "r superiority 1 6"))
async def test_fixing_an_owed_roll_begins_at_its_faces(referee):
    await show(referee, Form.fixing(referee.app.game, referee.last_entry()))
    await referee.press(*"6 1")
    await referee.sees("GERMAN, with")
    await referee.press("enter")
    assert referee.app.game.history.entries[1].dice[0].faces == (6,)


@at(lambda: game_of("streets", "a g1 g2 s2 = 6 1"))
async def test_a_long_preview_gives_its_verdict_and_shows_that_it_is_cut(referee):
    await show(referee, Form.fixing(referee.app.game, referee.last_entry()))
    await referee.sees("→ s2 STAND DESTROYED")
    assert any(row.rstrip(" │").endswith("…") for row in referee.rows())
