from refaid.reports.pointing import PointAtEntry
from refaid.reports.spans import plain
from refaid.tui.cards.working import working_card
from table import game_of


def working(game, n, viewer="referee"):
    return working_card(game.history.entries[n], game.view(viewer), 200)


def test_it_has_the_line_the_time_and_each_throw():
    card = working(game_of("tractor-factory", "assault g2 s2 = 8 4"), 1)
    lines = plain(card.rows).splitlines()
    assert plain([card.title, card.note]) == "Entry 1\nDay 1, Morning 1, Artillery"
    assert lines[0] == "> assault g2 s2 = 8 4"
    assert "• German d10 for attack: [8] +8 CP = 16 thrown at the table" in lines
    assert lines[1].endswith("[house]")


def test_it_has_what_the_log_leaves_out():
    game = game_of("hedgehog", "nn", "2d6 = 1 1", "reroll")
    assert "Owed: German reinforcements" in plain(working(game, 1).rows)
    rows = working(game, 2).rows
    assert "rolled by the aid" in plain(rows)
    assert "1+1" in "".join(span.text for row in rows for span in row if span.tone == "struck")


def test_dice_given_later_lead_back_to_their_line():
    card = working(game_of("basic", "set dice=table", "2d6", "roll 3 4"), 3)
    assert card.rows[0][-1].click == PointAtEntry(2)


def test_players_get_neither_the_line_nor_private_dice():
    game = game_of("hedgehog", "set fog=yes", "k gi x4", "nn", "r morale 1 1", "reroll = 6 5")
    assert plain(working(game, 4, "public").rows) == "German morale (30.2): SHAKEN."
