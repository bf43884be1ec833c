from pilot import at
from refaid.files.scenarios import find_scenario
from refaid.game.playing import in_memory
from refaid.tui.dialogs.palette import Palette, closest_first, everything_listed
from refaid.tui.dialogs.rows import Item
from refaid.tui.keys import KEYS
from refaid.tui.panes.pane import Pane
from table import game_of


def test_what_is_on_offer_comes_first_and_nothing_is_left_out():
    game = in_memory(find_scenario("hedgehog"))
    words = [listed.word for listed in everything_listed(game.view())]
    assert sorted(words) == sorted({*game.rulebook.commands, *KEYS})
    assert words[:2] == ["roll", "skip"]
    assert words.index("note") < words.index("answer")


def test_a_command_is_found_by_its_label_its_word_or_its_letter():
    listed = everything_listed(game_of("hedgehog").view())
    assert [closest_first(listed, typed)[0].word for typed in ("destroy", "kil", "k")] == ["kill"] * 3


@at("hedgehog")
async def test_with_a_subject_it_gives_that_subjects_action_filled_in(referee):
    view = referee.app.game.view()
    results = []
    await referee.app.push_screen(Palette(view, view.named("MG 2", "german")), results.append)
    await referee.sees("╭ German MG 2 ─")
    assert "Next step" not in referee.on_screen()
    await referee.click("Leave the map")
    assert results[0].short_line(view) == 'exit german "MG 2"'


@at("basic")
async def test_a_click_on_a_row_that_has_gone_does_nothing(referee):
    await referee.press("ctrl+p", *"zzz")
    referee.app.screen.post_message(Pane.Clicked(Item(3), is_double=False))
    await referee.press(*["backspace"] * 3, *"note", "enter")
    await referee.sees("Short form: note")
