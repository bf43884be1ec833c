import csv
import io
import re
from pathlib import Path

import pytest

from phone_table import text_of_html
from recorded_games import ALL, PLAYTHROUGHS, name_of, recorded
from refaid.api import WINNER, Period, Ruleset, Side
from refaid.reports.after_action import render_report
from refaid.reports.after_action.contents import report_of
from refaid.reports.toned_words import text_in
from table import ROOT, game_of, shell


def report(suffix, *options):
    shell("report", "g.refaid", "-o", f"r.{suffix}", *options)
    return Path(f"r.{suffix}").read_text(encoding="utf-8-sig")


def test_the_report_tells_the_story_and_the_luck(battle):
    markdown = report("md")
    assert "| low is good | 1 | 2 | 7 | very lucky" in markdown
    assert all(
        words in markdown
        for words in ("## The butcher's bill", "| Inf x4 destroyed. |", "Bomb dice: 1d6", "### Turn 1")
    )


def test_users_text_stays_text_in_every_report(battle):
    assert "<script>" not in report("html") + report("md")
    assert "\\[a\\](http\\://b) \\*c\\* \\| d" in report("md")
    cells = [cell for row in csv.reader(io.StringIO(report("csv"))) for cell in row]
    assert "'=HYPERLINK(1) 1" in cells
    assert not any(cell.startswith("=") for cell in cells)


@pytest.mark.parametrize("suffix", ["html", "md", "csv"])
def test_reports_go_through_the_filter(battle, suffix):
    assert "tunnel" in report(suffix)
    assert "tunnel" not in report(suffix, "--as", "public")


def contents(game, viewer="referee"):
    return report_of(game.view(viewer), game.history.entries)


def playthrough(name):
    return recorded(ROOT / f"tests/playthroughs/{name}.txt")


def written(game, suffix, viewer="referee"):
    text = render_report(suffix, game.view(viewer), game.history.entries).decode()
    return text_of_html(text) if suffix == ".html" else text.replace("\\", "")


def table_titled(game, title):
    return next(table for table in contents(game).tables if table.title == title)


def test_the_referees_copy_says_so_and_the_shell_warns_of_it(battle):
    assert "--as public" in shell("report", "g.refaid", "-o", "r.html")
    assert shell("report", "g.refaid", "-o", "r.html", "--as", "public") == "Wrote r.html.\n"
    for suffix in ("html", "md"):
        assert "the referee's copy" in text_of_html(report(suffix))
        assert "the Soviet side's copy" in text_of_html(report(suffix, "--as", "soviet"))
        assert " copy." not in report(suffix, "--as", "public")


@pytest.mark.parametrize("viewer", ["referee", "public"])
def test_men_are_counted_over_a_whole_campaign(viewer):
    found = contents(playthrough("border-war"), viewer)
    assert ["Men lost", "698 of 1600", "700 of 1550"] in found.score.rows
    assert [losses.by_turn for losses in found.losses if losses.of == "men"] == [[48, 698, 698], [300, 300, 700]]


def test_what_is_healed_restored_or_corrected_is_no_loss():
    game = game_of("border-war", "lose Guards 100", "kill Hussars", "heal Guards 30", "nn", "restore Hussars")
    for line in ("lose Militia 500", "fix 6 lose Militia 50", "kill Battery", "unadd Battery"):
        game.play(line)
    assert contents(game).score.rows[:2] == [
        ["Units lost", "0 of 3", "0 of 2"],
        ["Men lost", "70 of 1600", "50 of 1450"],
    ]
    assert table_titled(game, "The butcher's bill").rows == [
        ["Battle 1", "Red", "Hussars destroyed. Men lost: 70 from Guards and 300 from Hussars."],
        ["Battle 2", "Red", "Hussars back in play. Men recovered: 300 to Hussars."],
        ["Battle 2", "Blue", "Men lost: 50 from Militia."],
    ]


def test_steps_are_not_called_men():
    assert ["Strength lost", "9 of 22", "8 of 16"] in contents(playthrough("three-towns")).score.rows


def test_the_hesitation_line_steps_up_with_reinforcements():
    game = playthrough("hedgehog")
    assert contents(game).losses[0].marks == [4, 4, 5, 8, 8, 8, 8, 8]
    assert "break point: 4, then 5, then 8" in written(game, ".html")
    assert "| Turn 1 | 1 (4) |" in written(game, ".md")


def test_the_forces_have_a_column_for_stands_in_repair():
    forces = table_titled(game_of("tractor-factory", "artillery g1 tank = 7 3"), "The forces: German")
    assert dict(zip(forces.headings, forces.rows[-1], strict=True))["In repair"] == 1


@pytest.mark.parametrize("path", ALL, ids=name_of)
def test_every_report_agrees_with_its_game_and_adds_up(path):
    game = recorded(path)
    for viewer in ("referee", "public"):
        found, view = contents(game, viewer), game.view(viewer)
        assert [losses.in_all for losses in found.losses if losses.of == "units"] == list(map(view.lost, view.sides))
        for table in found.tables:
            if table.title.startswith("The forces"):
                statuses = [
                    place for place, words in enumerate(table.headings) if not words.endswith((" lost", " left"))
                ]
                assert all(row[1] == sum(row[place] for place in statuses[2:]) for row in table.rows)


@pytest.mark.parametrize("path", ALL, ids=name_of)
def test_no_report_has_the_referees_prompts_or_our_keys(path):
    game = recorded(path)
    for suffix in (".html", ".md"):
        found = re.findall(
            r".{20}(?:Answer: |Owed: |Mind: |Lapsed|Reminder|waits for|\btype [a-z]|[a-z]_[a-z]|\w=\w).{9}",
            written(game, suffix),
        )
        assert found == []


def test_a_setting_changed_in_play_is_told_by_its_label():
    assert "Halftrack MGs switched on." in written(game_of("hedgehog", "set halftrack_mg=yes"), ".md")


def test_a_note_or_a_secret_that_reads_like_a_prompt_is_kept():
    text = written(game_of("basic", "note Reminder: type up, use dice", "secret Use the tunnel, type b"), ".md")
    assert ("Note: Reminder: type up" in text, "Secret: Use the tunnel" in text) == (True, True)


@pytest.mark.parametrize("path", PLAYTHROUGHS, ids=name_of)
def test_a_finished_game_ends_with_its_last_turn_and_its_story_with_the_decision(path):
    game = recorded(path)
    found, setup = contents(game), game.rulebook.setup
    turns = len(found.losses[0].by_turn)
    assert turns <= (setup.turns or turns)
    assert found.log[-1][0].startswith(setup.turn_name(turns))
    assert found.turning_points[-1].label == "The decision"
    assert 4 <= len(found.turning_points) <= 10


def test_a_game_that_is_won_as_a_turn_ends_was_not_played_into_the_next():
    rules = Ruleset("small", "Small", [Side("a", "A"), Side("b", "B")], [Period(["play"])])

    @rules.at_period_end
    def judge(table):
        if table.clock.turn == 2:
            table.set(WINNER, None, "a")
            table.announce("A VICTORY.")

    found = contents(game_of(rules, "nn", "nn"))
    assert (found.summary, found.log[-1][0]) == ("Small. The game lasted 2 turns.", "Turn 2")


def test_the_turning_points_come_before_the_log_and_tell_what_mattered():
    game = playthrough("hedgehog")
    told = " ".join(text_in(point.words) for point in contents(game).turning_points)
    assert all(words in told for words in ("HESITATION POINT", "SHAKEN", "SHOT DOWN", "holds 1719", "VICTORY"))
    for suffix in (".html", ".md"):
        assert 0 < written(game, suffix).index("Turning points") < written(game, suffix).index("The full log")


def test_the_referees_note_is_a_turning_point():
    (point,) = contents(game_of("basic", "note The bridge went up")).turning_points
    assert "The bridge went up" in text_in(point.words)


def test_sides_with_one_initial_can_be_told_apart_on_the_map():
    game = game_of("tractor-factory", "set german name=Saxon", "move g1 Orlovka")
    assert "Sa held by Saxon So held by Soviet" in written(game, ".html")
    assert "Held by Saxon: Orlovka (Saxon g1)" in written(game, ".md")


def told(game):
    return [(point.label, text_in(point.words)) for point in contents(game).turning_points]


def test_setting_a_break_point_is_no_turning_point():
    assert told(game_of("basic", "add red inf x4", "set red break_point=50%")) == []


def test_heavy_losses_are_told_even_where_most_losses_are_heavy():
    points = told(playthrough("border-war"))
    assert ("The heaviest blow", "Fusiliers loses 400: 250 left.") in points
    assert any("Hussars destroyed" in words for _, words in points)


def test_an_officers_death_is_in_the_story_and_the_bill():
    game = game_of("border-war", "kill Colonel")
    assert told(game) == [("", "Red Colonel destroyed.")]
    assert table_titled(game, "The butcher's bill").rows == [["Battle 1", "Red", "Colonel destroyed."]]


def test_one_roll_that_kills_three_is_told_as_three():
    assert ("The heaviest blow", "Fire at c2: E; 3 ELIMINATED.") in told(playthrough("sunken-road"))


def test_a_break_point_in_men_is_drawn_on_the_graph_of_men():
    game = game_of("basic", "add red foot strength=600", "set red break_point=50% break_by=strength", "lose red foot 9")
    assert [losses.marks for losses in contents(game).losses if losses.side == "red"] == [[None], [300]]


def test_a_side_that_lost_nothing_has_a_sentence_for_a_graph():
    assert "The Blue side lost no units." in written(playthrough("border-war"), ".html")


def test_markdown_says_whose_unit_it_was_where_both_sides_have_one_of_that_name():
    game = game_of("basic", "add red line strength=6", "add blue line strength=6", "lose blue line 2")
    assert "**Turn 1: first blood.** Blue Line 1 loses 2" in written(game, ".md")
    assert contents(game).title == "Red against Blue"


def test_an_answer_comes_with_its_question():
    assert re.search(r"\? The answer is nobody", written(playthrough("pump-house"), ".md"))


def test_the_reason_for_a_verdict_explains_it_and_does_not_repeat_it():
    reason = contents(playthrough("three-towns")).ending.reason
    assert reason == "On points: North 14 and South 12, counting VP and 2 for each enemy unit destroyed. [house]"
    assert contents(playthrough("cattle-raid")).ending.reason == "Decided by renown. [house]"
    assert contents(game_of("basic", "finish red")).ending.reason == "The referee gave the verdict."


def test_the_decks_are_given_without_their_instructions():
    game = playthrough("pump-house")
    assert "### Bag · 4 of 8 left" in written(game, ".md")
    assert "take out a die" not in written(game, ".md") + written(game, ".html")


def test_a_plain_total_is_told_once():
    report = written(game_of("hedgehog", "2d6 weather = 1 4"), ".md")
    assert "weather, 2d6: 1+4 = 5.\n" in report
