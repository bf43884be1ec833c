from collections.abc import Sequence
from itertools import islice

import pytest

from recorded_games import stored
from refaid.reports.log_lines import log_lines
from refaid.reports.pointing import PointAtEntry
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import plain
from table import ROOT, game_of


def rows_of(game, cells=100, viewer="referee"):
    return list(log_lines(game.history.entries, game.view(viewer), cells))[::-1]


def log(game, cells=100, viewer="referee"):
    return plain(rows_of(game, cells, viewer)).splitlines()


def test_entries_stand_under_headings_and_step_changes_take_no_row():
    game = game_of("hedgehog", "k gi", "n", "nn", "r reinforcements 3 4", "nn")
    assert log(game) == [
        "Turn 1, Soviet",
        " 1  German Inf destroyed. German losses 1/10.",
        "Turn 1, German",
        " 4  German reinforcements: nothing.",
        "Turn 2, Soviet",
    ]


def test_no_heading_names_a_turn_past_the_last():
    game = game_of("hedgehog", "set turn=8 side=german", "nn")
    assert log(game)[-2] == "After turn 8"
    game.play("nn")
    assert log(game)[-1] == "Extra turn 1, German"


def test_a_row_is_the_gist_in_the_sides_colours_and_points_at_its_entry():
    game = game_of("tractor-factory", "f s2 g2 = 5 7")
    row, view = rows_of(game)[-1], game.view()
    assert plain([row]).endswith("s2 at g2: DAMAGED.")
    tones = {span.text: span.tone for span in row}
    assert (tones["s2"], tones["g2"]) == (side_tone(view, "soviet"), side_tone(view, "german"))
    assert tones["DAMAGED"] == "strong"
    assert {span.click for span in row} == {PointAtEntry(1)}


def test_a_batch_is_summed_up():
    game = game_of("tractor-factory", "artillery s1 inf x3 = 9 1 2 8 1 9")
    assert log(game)[-1].endswith(": 1 DAMAGED, 2 no effect. German batteries fired: 3 of 6.")


def test_a_cut_row_keeps_its_verdict_its_alarm_and_its_label():
    assert log(game_of("hedgehog", "k gi x2, gmg, g50"), 60)[-1].endswith("destroyed. German HESITATION POINT reached.")
    assert log(game_of("tractor-factory", "assault g2 s2 = 9 1"), 44)[-1].endswith("…: s2 STAND DESTROYED. [house]")


def test_a_house_sentence_after_a_printed_one_has_the_label_to_itself():
    game = game_of("tractor-factory", "m g1 orlovka")
    assert log(game)[-1].endswith("German side. [house]")
    assert log(game, 30)[-1] == " 1  g1 moves to Orlovka. …"


def test_what_was_corrected_or_dropped_is_not_repeated():
    game = game_of("basic", "2d6 = 1 1", "reroll = 6 6", "note oops", "drop 3")
    assert log(game)[1:] == [
        " 1  2d6: 12. (corrected)",
        " 2  Entry 1 thrown again.",
        " 3  Dropped: Note: oops",
    ]
    assert log(game, viewer="public")[1:] == [" 2d6: 12."]


def test_a_waiting_line_has_a_row_only_until_it_has_its_dice():
    game = game_of("basic", "set dice=table", "3d6")
    assert "waits for 3d6" in log(game)[-1]
    game.play("roll 1 2 3")
    assert log(game)[2:] == [" 3  3d6: 6."]
    game.play("undo")
    game.play("3d6")
    assert "waits for 3d6" in log(game)[-1]


def test_a_row_follows_a_change_of_a_sides_name():
    game = game_of("hedgehog", "k gi")
    assert "German Inf destroyed" in log(game)[1]
    game.play("set german.name=Axis")
    assert "Axis Inf destroyed" in log(game)[1]


def test_players_get_no_numbers_no_clicks_and_no_secrets():
    game = game_of("basic", "add red foot name=Lurker hidden=yes", "secret tunnel", "nn", "note rain")
    rows = rows_of(game, viewer="public")
    assert plain(rows).splitlines()[1:] == [" Note: rain"]
    assert {span.click for row in rows for span in row} == {None}


def test_format_1_has_only_sentences_and_reads_as_well():
    lines = log(stored("format-1/stalingrad"))
    assert " 1  Artillery, 6 batteries, each at -1: 3 DAMAGED, 3 no effect." in lines
    assert " 7  Defensive fire, s2 at g2: DAMAGED." in lines


def test_only_the_entries_that_are_asked_for_are_read():
    game = game_of("basic", "2d6")
    read = []

    class LongLog(Sequence):
        def __len__(self):
            return 10_000

        def __getitem__(self, place):
            read.append(place)
            return game.history.entries[-1]

    assert len(list(islice(log_lines(LongLog(), game.view(), 80), 30))) == len(read) == 30


def test_losses_are_the_last_to_go_and_what_is_left_out_leaves_a_mark():
    forces = "add north armour x2 group=n1", "add south infantry group=s1"
    game = game_of(str(ROOT / "refaid/files/starters/frontier.toml"), *forces, "attack n1 s1 river = 2")
    assert log(game, 78)[-1].count("destroyed.") == 2
    for cells in range(44, 110):
        row = log(game, cells)[-1]
        assert len(row) <= cells
        assert "EXCHANGE. North" in row
        assert row.count("destroyed.") == 2 or row.endswith("destroyed. … [house]")


def test_a_list_of_units_is_cut_between_names():
    names = "Grenadiers", "Fusiliers", "Voltigeurs", "Chasseurs"
    game = game_of("basic", *(f"add red foot name={name}" for name in names), f"k {' '.join(names)}")
    assert log(game, 44)[-1] == " 5  Red Grenadiers and others destroyed."


def test_advice_to_the_referee_is_not_news():
    game = game_of("basic", "add red foot", "k foot", "set winner=blue", "restore foot")
    assert log(game)[-2:] == [" 3  The Blue side wins. [referee]", " 4  Red Foot restored. Red losses 0/1."]


def test_a_dropped_entry_is_recalled_by_its_gist():
    game = game_of("tractor-factory", "f s2 g2 = 1 9", "drop 1")
    assert log(game)[-1] == " 1  Dropped: Defensive fire, s2 at g2: NO EFFECT."


def test_a_chart_row_has_its_column():
    game = game_of(str(ROOT / "refaid/files/starters/frontier.toml"), "chart combat 7:2 = 2")
    assert log(game)[-1] == " 1  Chart combat, column 3-1: retreat. [house]"


def test_units_are_called_what_the_roster_calls_them():
    game = game_of("basic", 'add red foot name="Red Lancers"', "add blue line group=a0 strength=6", "k line")
    assert log(game)[1] == " 1  Red Lancers added."
    assert log(game)[3].startswith(" 3  Blue Line 1 destroyed.")


def test_a_dropped_entry_stays_under_its_own_turn():
    game = game_of("hedgehog", "k gi", "k gm", "nn", "k si", "drop 2")
    rows = plain(reversed(list(log_lines(game.history.entries, game.view(), 78))))
    assert rows.index("Dropped: German MG") < rows.index("Turn 1, German")


@pytest.mark.parametrize(
    ("scenario", "line", "cells", "row"),
    [
        ("tractor-factory", "m g1 orlovka", 64, "g1 moves to Orlovka. Undefended, it falls to the… [house]"),
        ("border-war", "c Guards fired co cover", 53, "Guards under fire: OBEYS at morale 7… [house]"),
        ("hedgehog", "k gi x2 g50 gm", 66, "German Inf x2… destroyed. German HESITATION POINT reached."),
    ],
)
def test_a_long_row_is_cut_between_words(scenario, line, cells, row):
    assert log(game_of(scenario, line), cells)[-1] == f" 1  {row}"
