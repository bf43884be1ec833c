import re

import pytest

from phone_table import text_of_html
from recorded_games import ALL, name_of, recorded
from refaid.reports.web_pages.log import LogWriter
from refaid.reports.web_pages.screen import MOST_LOG_LINES, screen_html, whole_log_html
from table import game_of


def html_of(game, viewer, writer=None):
    return screen_html(game.view(viewer), game.history.entries, writer or LogWriter())


def section(game, viewer, id):
    return text_of_html(re.search(f'<section id="{id}".*?</section>', html_of(game, viewer), flags=re.S)[0])


def test_a_side_sees_its_names_strengths_and_markers_and_which_units_are_hidden():
    game = game_of(
        "basic",
        "add red foot name=Guards strength=600 group=Van",
        "add red gun name=Battery strength=3 hidden=yes",
        "add red inf x4",
        "lose Guards 48",
        "lose Battery",
        "mark red inf pinned",
        "kill red inf 4",
    )
    own, enemys = section(game, "red", "army-1"), section(game, "blue", "army-2")
    assert "Van lost 48/600 Guards 552/600 Battery ●●○ 2 hidden Inf ●●○ Inf ◊ pinned" in own
    assert "● in play ◊ marked ○ lost" in own
    assert ("Guards 552/600" in enemys, "Battery" in enemys) == (True, False)


def test_the_losses_are_those_of_the_dashboard():
    army = section(game_of("heron-ford"), "crown", "army-1")
    assert "Lost 0/8 strength lost 0/42" in army and "lost 0/19" in army


def test_each_page_says_whose_it_is():
    game = game_of("hedgehog")
    assert text_of_html(html_of(game, "public")).startswith("Public page")
    assert text_of_html(html_of(game, "soviet")).startswith("Page of the Soviet side")


def test_the_latest_ruling_keeps_its_place_and_its_dice_when_the_clock_moves_on():
    game = game_of("tractor-factory", "artillery g1 tank = 7 3", "n", "move g1 Orlovka")
    assert section(game, "public", "latest").startswith("Artillery at German Tank of g1 7 -1 = 6 3 DAMAGED")
    assert re.findall(r'class="die (\w+)">(\d+)', html_of(game, "public")) == [("red", "7"), ("blue", "3")]


def test_an_old_ruling_says_when_it_was_and_the_latest_loss_stands_beside_it():
    game = game_of("hedgehog", "roll superiority 1 6", "kill german inf x4", "nn")
    latest = section(game, "public", "latest")
    assert "in Turn 1, Soviet" in latest
    assert "Latest loss: German Inf x4 destroyed." in latest and "HESITATION POINT" in latest
    game.play("2d6 = 3 4")
    assert re.search("Latest loss|in Turn", section(game, "public", "latest")) is None


def test_a_campaigns_last_page_counts_the_men_of_every_battle():
    game = recorded(next(path for path in ALL if name_of(path).endswith("border-war")))
    assert "Men lost in all 698/1600" in section(game, "public", "army-1")


def test_an_attacker_has_its_own_colour_in_the_defenders_block():
    html = html_of(game_of("tractor-factory", 'move g2 "Tractor Factory"'), "public")
    block = re.search(r'<td class="block on-red key">.*?</td>', html, flags=re.S)[0]
    assert re.findall(r'class="counter (\w+)"><span>(\w+)', block) == [("blue", "g2"), ("red", "s2")]


def test_the_log_goes_by_turn_and_a_long_one_has_a_page_of_its_own():
    game = game_of("basic", "note first", "nn", *(f"note {number}" for number in range(MOST_LOG_LINES)))
    assert ("Note: 0" in html_of(game, "blue"), "Note: first" in html_of(game, "blue")) == (True, False)
    assert "whole-log wanted" in html_of(game, "blue")
    whole = text_of_html(whole_log_html(game.view("blue"), game.history.entries, LogWriter()))
    assert whole.endswith("Note: 1 Note: 0 Turn 1, Red Note: first")


@pytest.mark.parametrize("line", ["hide Guards", "set red name=Rebels", "set fog=yes", "undo", "fix 2 note lost"])
def test_the_lines_that_are_kept_follow_whatever_changes_their_words(line):
    game, writer = game_of("basic", "add red foot name=Guards", "mark Guards shaken"), LogWriter()
    html_of(game, "blue", writer)
    game.play(line)
    assert html_of(game, "blue", writer) == html_of(game, "blue")


@pytest.mark.parametrize("path", ALL, ids=name_of)
def test_every_game_can_be_drawn_for_everyone_without_a_prompt(path):
    game = recorded(path)
    for viewer in ("public", *game.view().sides):
        words = text_of_html(html_of(game, viewer))
        assert not re.search(r"Answer: |Owed: |waits for|[a-z]_[a-z]|failed", words)
