from recorded_games import stored
from refaid.files.scenarios import find_scenario
from refaid.game import saved_games
from refaid.game.reading import FollowedGame
from refaid.reports.spans import plain
from refaid.tui.cards.correction import correction_card
from table import game_of

MORALE = ("k gi x4", "nn", "r morale 3 3")


def lines_of(game):
    return plain(correction_card(game.history.proposal, game.view(), 76).rows).splitlines()


def test_a_changed_verdict_takes_one_row_and_survives_reopening():
    with saved_games.start(find_scenario("hedgehog"), {}) as game:
        for line in (*MORALE, "late k gi x2"):
            game.play(line)
    late, changed = lines_of(FollowedGame(game.path))
    assert late.startswith("4  Late: German Inf x2 destroyed.")
    assert changed == "3  German morale: HOLDS → SHAKEN"


def test_an_entry_that_would_be_struck_out_says_why():
    was, now, *struck = lines_of(game_of("hedgehog", *MORALE, "fix 1 k gi"))
    assert was.startswith("1  Was: German Inf x4 destroyed.")
    assert now.startswith("   Now: German Inf destroyed.")
    assert struck == ["3  German morale: HOLDS → struck out", "   That roll or question is no longer owed."]


def test_a_change_of_winner_is_listed():
    game = game_of("hedgehog", "set turn=8 side=german", "claim 1719", "nn", "drop 2")
    assert lines_of(game)[-1] == "The winner: Soviet → German"


def test_a_format_1_proposal_shows_its_sentences():
    assert "holds, now SHAKEN" in " ".join(lines_of(stored("format-1-golden/corrections")))


def test_a_correction_of_a_referees_entry_is_marked_once():
    assert game_of("basic", "set fog=yes").play("fix 1 set dice=table").text.count("[referee]") == 1


def test_a_cause_that_several_entries_share_is_given_once():
    lines = lines_of(game_of("hedgehog", "r 1 6", "s b", "a 1", "a 1", "drop 2"))
    assert sum("struck out" in line for line in lines) == 2
    assert sum("No sortie is over the map" in line for line in lines) == 1


def test_an_answer_that_goes_with_the_corrected_roll_is_listed_with_the_rest():
    played = ("fire s1 g1 = 1 4", "answer tank", "n repair", "r repair 2")
    game = game_of("tractor-factory", *played, "fix 1 fire s1 g1 = 1 9")
    struck = [line.split()[0] for line in lines_of(game) if line.endswith("struck out")]
    assert struck == ["2", "4"]
    assert "would be" not in game.play("apply").text
