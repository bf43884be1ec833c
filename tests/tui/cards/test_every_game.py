"""Every card and the log, for whole games, at any size and for any viewer."""

import pytest

from recorded_games import ALL, name_of, recorded
from refaid.reports.latest_ruling import followers_of, has_ruling, latest_ruling
from refaid.reports.log_lines import log_lines
from refaid.reports.spans import plain, width
from refaid.tui.cards.ruling import ruling_card, ruling_row
from refaid.tui.cards.working import working_card
from table import game_of

ROOMS = [(1, 1), (7, 2), (20, 4), (44, 5), (76, 3), (90, 12)]


@pytest.mark.parametrize("path", ALL, ids=name_of)
def test_everything_stays_within_its_room(path):
    game = recorded(path)
    entries = game.history.entries
    for view in (game.view(), game.view("public")):
        for cells, rows in ROOMS:
            lines = list(log_lines(entries, view, cells))
            for entry in entries:
                lines += working_card(entry, view, cells).rows
                if has_ruling(entry, view):
                    card = ruling_card(entry, view, cells, rows, followers_of(entry, entries))
                    assert 1 <= len(card.rows) <= rows
                    lines += [*card.rows, ruling_row(entry, view, cells)]
            assert max(map(width, lines)) <= cells
            assert cells < 44 or "\n\n" not in plain(lines)


def test_a_sides_secrets_change_nothing_that_the_public_sees():
    def seen(*secrets):
        game = game_of("tractor-factory", "set fog=yes", *secrets, "nn", "f s2 g2 = 5 7", *secrets[1:])
        view, entries = game.view("public"), game.history.entries
        entry = latest_ruling(entries, view)
        return list(log_lines(entries, view, 76)), ruling_card(entry, view, 76, 6), working_card(entry, view, 76)

    assert seen("add soviet inf name=Zq hidden=yes", "secret tunnel", "artillery Zq = 1 9") == seen()
