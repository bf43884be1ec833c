import pytest

from pilot import at
from recorded_games import ALL, name_of, recorded
from refaid.commands.actions import action_for
from refaid.engine.position import PUBLIC
from refaid.reports.spans import plain, width
from refaid.tui.dialogs.help import HelpScreen
from refaid.tui.dialogs.help_pages import HelpPages
from table import game_of


@at("hedgehog", size=(100, 44))
async def test_help_opens_on_what_applies_now(referee):
    await referee.press("f2")
    for text in (
        "[Now]",
        "Air superiority (26.1) [Roll] [Skip]",
        "Entrenchments are placed only at set-up",
        "kill german inf",
    ):
        await referee.sees(text)
    await referee.press("down", "enter")
    assert referee.last_entry().line == "roll superiority"


@at("hedgehog")
async def test_typing_searches_and_escape_backs_out_a_page_at_a_time(referee):
    await referee.press("f2", *"discom")
    await referee.sees("discomb (d)")
    await referee.press("enter")
    await referee.sees("Outcomes")
    await referee.press("escape")
    await referee.sees("discomb (d)")
    await referee.press("escape")
    assert not isinstance(referee.app.screen, HelpScreen)


@at("hedgehog")
async def test_a_commands_page_leads_to_its_form(referee):
    await referee.enter("help kill")
    await referee.sees("kill UNITS")
    await referee.click("[Destroy…]")
    await referee.sees("Short form: kill")


@at("hedgehog")
async def test_the_tabs_turn_by_key_and_by_click(referee):
    await referee.press("f2", "right", "right")
    await referee.sees("Completes a word.")
    await referee.click("Rules")
    await referee.sees("Brian Train")


@at("hedgehog")
async def test_a_word_that_finds_nothing_says_so(referee):
    await referee.enter("help zeppelin")
    await referee.sees("Nothing matches 'zeppelin'.")
    await referee.press("escape")
    await referee.enter("rule zeppelin")
    await referee.sees("No rule mentions 'zeppelin'.")


def test_the_selections_actions_come_with_their_lines():
    view = game_of("basic", "add red foot name=Guards strength=9").view()
    said = plain(HelpPages(view, view.units()[0], 75).now())
    assert "Red Guards" in said
    assert "lose red Guards" in said


def test_the_players_are_shown_no_hidden_unit_and_no_button():
    view = game_of("basic", "add red foot name=Ambush hidden=yes", "add blue horse", "set dice=table", "2d6").view(
        PUBLIC
    )
    said = plain(HelpPages(view, None, 75).now())
    assert "kill blue horse" in said
    assert "Ambush" not in said and "[Roll]" not in said


@pytest.mark.parametrize("path", ALL, ids=name_of)
def test_every_page_fits_its_width(path):
    view = recorded(path).view()
    rulebook = view.rulebook
    commands = [action_for(command, view) for command in rulebook.commands.values()]
    for cells in (40, 125):
        pages = HelpPages(view, next(iter(view.units()), None), cells)
        drawn = [pages.now(), pages.commands(), pages.keys(), pages.rules(), pages.found("e")]
        drawn += map(pages.explaining, [*commands, *rulebook.rolls.values(), *rulebook.rules.topics])
        assert [row for page in drawn for row in page if width(row) > cells] == []


def test_a_small_screen_still_says_what_each_command_does():
    said = plain(HelpPages(game_of("basic", "add red tank").view(), None, 75).now())
    assert "Destroys units" in said
    assert "Throw dice" in said and "Add units" in said
    assert "german" not in said


def test_the_rules_for_this_step_are_given_whole():
    said = plain(HelpPages(game_of("border-war").view(), None, 75).now())
    assert "Rules for this step" in said
    assert "…" not in said


def test_help_names_the_dashboards_key_for_an_owed_roll():
    said = " ".join(plain(HelpPages(game_of("hedgehog", "set dice=table").view(), None, 75).now()).split())
    assert "press Ctrl+R to have the aid throw" in said
