from refaid.reports.ending import Ending, ScoreLine
from refaid.reports.spans import plain, width
from refaid.tui.cards.ending import ending_card
from table import game_of

SCORE = [ScoreLine("Hangars held", ["0", "5"]), ScoreLine("Total", ["3.5", "10"])]
ENDING = Ending("soviet", "SOVIET VICTORY", "SOVIET VICTORY (28.1): more points.", ["german", "soviet"], SCORE, True)


def rows(cells):
    return ending_card(ENDING, game_of("hedgehog").view(), cells).rows


def test_the_verdict_is_lit_and_said_once_over_the_score():
    assert plain(rows(44)).splitlines() == [
        " SOVIET VICTORY   More points.",
        "              German  Soviet",
        "Hangars held       0       5",
        "Total            3.5      10",
    ]
    assert rows(44)[0][0].tone == "lit"


def test_the_score_stands_beside_the_verdict_where_there_is_room():
    assert len(rows(76)) == 3


def test_with_no_room_for_columns_every_figure_is_still_given():
    assert "Total: German 3.5, Soviet 10" in " ".join(plain(rows(20)).split())
    assert all(width(row) <= cells for cells in (1, 2, 9, 20) for row in rows(cells))
