"""Decks on the dashboard, at 80x24 unless a test says otherwise."""

import pytest

from pilot import at, game_after
from refaid.api import standard_cards
from refaid.engine.playing_cards import card_label
from refaid.reports.spans import plain, width
from refaid.tui.cards.card_buttons import card_button_rows
from refaid.tui.panes.decks import deck_rows

BAG = "deck add bag red x4 blue x5"
CARDS = "deck add cards standard jokers=2"


@at(game_after("hedgehog", BAG, CARDS, "draw bag = red", "draw cards = qh", "draw cards to=referee = as"))
async def test_each_deck_shows_what_is_left_and_the_last_card_that_the_viewer_may_know(referee):
    await referee.sees("Bag 8 left (red ×3, blue ×5), last red   Cards 52 left, last A♠")
    await referee.press("ctrl+g")
    await referee.sees("Cards 53 left, last Q♥")
    await referee.click("Cards 53")
    await referee.sees("♠ A 2 3")


@at(game_after("basic", "add red foot x30", CARDS, "draw = as"))
async def test_the_tray_has_a_button_for_every_card_left(referee):
    await referee.click("[Draw]")
    missing = [card for card in standard_cards(2) if f"[{card_label(card)}]" not in referee.on_screen()]
    assert missing == ["as"]
    await referee.click("[K♣]")
    assert referee.last_entry().outcome == "kc"


@pytest.mark.parametrize("lines", [["draw", "QH"], ["draw", "= queen of hearts"]])
def test_the_players_card_is_typed_alone(lines):
    @at(game_after("basic", CARDS, dice="table"))
    async def play(referee):
        await referee.enter(*lines)
        assert referee.last_entry().outcome == "qh"

    play()


@at(game_after("basic", "deck add bag red next"))
async def test_a_bag_is_emptied_shuffled_and_put_back_into_by_pointing(referee):
    await referee.click("[Draw]")
    await referee.enter("red")
    await referee.clicks("[Draw]", "[Draw it]")
    await referee.sees("Bag empty, last next")
    await referee.click("[Shuffle]")
    await referee.sees("Bag 2 left")
    await referee.click("[Draw]")
    await referee.enter("= next")
    await referee.press("ctrl+p")
    await referee.enter("put a card back")
    await referee.clicks("[bag]", "[next]", "[Play]")
    assert referee.last_entry().call.command == "deck return"


@at(game_after("basic"))
async def test_a_deck_is_added_on_a_form(referee):
    await referee.press("ctrl+p")
    await referee.enter("add a deck")
    await referee.press(*"events", "tab")
    await referee.enter("Fog of war x2, Rain")
    await referee.sees("Events 3 left (Fog of war ×2, Rain ×1)")


@at(game_after("basic", CARDS, "draw to=referee = as"))
async def test_the_public_view_does_not_say_that_a_secret_card_has_gone(referee):
    await referee.press("ctrl+g")
    await referee.enter("draw = as")
    await referee.sees("That was refused.")
    assert "A♠" not in referee.on_screen()


def test_many_decks_with_long_names_all_keep_their_place():
    lines = [f'deck add "{number} {"long " * 20}" "{"card " * 20}" x3' for number in range(12)]
    view = game_after("basic", *lines, *(f'draw "{number} long"' for number in range(12)))().view()
    rows = deck_rows(view, 80)
    assert (plain(rows).count("2 left, last card"), len(rows)) == (12, 6)


@pytest.mark.parametrize("cells", [76, 52, 30])
def test_every_card_has_a_button_however_narrow_the_tray(cells):
    rows = card_button_rows([], list(standard_cards(1)), cells)
    assert sorted(span.click.face for row in rows for span in row if span.click) == sorted(standard_cards(1))
    assert max(map(width, rows)) <= cells
