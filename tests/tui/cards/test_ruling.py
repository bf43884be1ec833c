import pytest

from recorded_games import stored
from refaid.api import Period, Ruleset, Side
from refaid.reports.latest_ruling import followers_of, has_ruling, latest_ruling
from refaid.reports.pointing import PointAtEntry
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import plain
from refaid.tui.cards.ruling import ruling_card, ruling_row
from table import ROOT, game_of


def card_of(game, cells=76, rows=3, viewer="referee"):
    view, entries = game.view(viewer), game.history.entries
    entry = latest_ruling(entries, view)
    return ruling_card(entry, view, cells, rows, followers_of(entry, entries))


def words(card):
    return [" ".join(line.split()) for line in plain(card.rows).splitlines()]


def toned(card, tone):
    return [span.text.strip() for row in card.rows for span in row if span.tone == tone and span.text.strip("│╭╮╰╯─")]


def test_faces_sum_and_verdict():
    game = game_of("hedgehog", "k gi x4", "nn", "r morale 6 5")
    card = card_of(game)
    assert plain([card.title, card.note]) == "German morale 30.2\nentry 3"
    assert card.note[0].click == PointAtEntry(3)
    assert words(card)[1] == "│ 6 │ │ 5 │ +3 for 4 lost last turn = 14, over 9 SHAKEN"
    assert toned(card, "lit") == ["SHAKEN"]
    assert toned(card, f"{side_tone(game.view(), 'german')} strong") == ["6", "5"]


def test_an_opposed_roll_has_a_sum_for_each_side_and_its_answer_follows():
    game = game_of("tractor-factory", "assault g2 s2 = 8 4", "tank")
    card = card_of(game, 90, 12)
    assert words(card)[1].startswith("│ 8 │ +8 CP = 16 │ 4 │ +7 CP = 11")
    assert "Tank of s2 to the repair zone." in plain(card.rows)
    assert "Answer" not in plain(card.rows)
    assert plain([card.title]).endswith("house rule")


def test_a_long_title_gives_way_to_the_words_house_rule():
    title = plain([card_of(game_of("tractor-factory", "assault g2 s2 = 8 4"), 30).title])
    assert title.endswith("… house rule")


@pytest.mark.parametrize(
    ("line", "dim", "verdict"),
    [
        ("4d6 4+ = 6 5 4 2", ["2"], "3 HITS"),
        ("4d6kh3 = 3 1 6 4", ["1"], "13"),
        ("2d6r1 = 1 4 5", ["1"], "9"),
        ("2d6>9 = 3 4", [], "NO"),
        ("d66 = 3 4", [], "34"),
    ],
)
def test_plain_dice_show_which_faces_count(line, dim, verdict):
    card = card_of(game_of("basic", line))
    assert (toned(card, "dim"), toned(card, "lit")) == (dim, [verdict])


def test_a_called_total_is_not_passed_off_as_a_face():
    assert words(card_of(game_of("basic", "2d6+1 = 7")))[1:] == ["│ 7 │ +1 = 8 8", "╰total╯"]


def test_a_hundred_dice_are_counted_by_face():
    card = card_of(game_of("basic", "100d6 5+ = " + "6 " * 30 + "1 " * 70))
    assert words(card)[1:] == ["│ 6 │ │ 1 │ hitting on 5 or more 30 HITS", "╰×30╯ ╰×70╯"]


def test_a_draw_has_a_box_and_a_long_verdict_is_shown_whole():
    rules = Ruleset("small", "Small", [Side("a", "A")], [Period(["play"])])
    verdict = "The bridge is blown, and the rearguard is cut off on the far bank"

    @rules.command("event")
    def event(table):
        ruling = table.ruling("Event")
        table.draw(["Ace"], "event")
        ruling.announce(verdict, as_written=True)

    game = game_of(rules, "event")
    assert "│ Ace │" in plain(card_of(game).rows)
    assert " ".join(toned(card_of(game, 44, 5), "lit")) == verdict


def test_a_batch_is_summed_up_with_its_working_a_click_away():
    card = card_of(game_of("tractor-factory", "artillery s1 inf x3 = 9 1 2 8 1 9"))
    assert words(card)[0] == "3 rolls [Working] 1 DAMAGED 2 no effect"
    assert [span.click for span in card.rows[0] if span.click] == [PointAtEntry(1)]


def test_an_overruled_ruling_says_so_to_the_referee_alone():
    game = game_of("hedgehog", "d soviet = 6", "overrule pass")
    assert "Discombobulation" in plain([card_of(game).title])
    assert plain([card_of(game).title]).endswith("referee")
    assert "though the dice give fail" in plain(card_of(game).rows)
    public = card_of(game, viewer="public")
    assert ("dice give" in plain(public.rows), public.note) == (False, [])


def test_dice_that_are_a_sides_own_business_stay_out_of_the_public_card():
    game = game_of("hedgehog", "set fog=yes", "k gi x4", "nn", "r morale 6 5")
    assert words(card_of(game, viewer="public")) == ["SHAKEN"]
    assert "│ 6 │" in plain(card_of(game, viewer="german").rows)


def test_steps_kills_and_waiting_lines_do_not_displace_a_ruling():
    game = game_of("hedgehog", "2d6", "n", "k gi", "set dice=table", "d6")
    entries = game.history.entries
    assert [entry.n for entry in entries if has_ruling(entry, game.view())] == [1]
    assert latest_ruling(entries, game.view()).n == 1


def test_a_corrected_ruling_becomes_the_latest_and_a_dropped_one_goes():
    game = game_of("basic", "d6 = 1", "d8 = 2", "fix 1 d6 = 5")
    assert latest_ruling(game.history.entries, game.view()).n == 1
    game.play("drop 1")
    assert latest_ruling(game.history.entries, game.view()).n == 2


def test_one_row_has_the_verdict_lit():
    game = game_of("tractor-factory", "f s2 g2 = 5 7")
    row = ruling_row(game.history.entries[-1], game.view(), 24)
    assert [span.text for span in row if span.tone == "lit"] == ["DAMAGED"]


def test_a_format_1_sentence_is_taken_apart():
    game = stored("format-1/stalins-tanks")
    card = ruling_card(game.history.entries[10], game.view(), 76, 3)
    assert plain([card.title]) == "German reinforcements 28.3"
    assert words(card)[1] == "│ 3 │ │ 4 │ = 7 nothing"


def volleys(*lines):
    forces = "add crown line name=Buffs", "add rebels militia name=Minutemen"
    return game_of(str(ROOT / "refaid/files/starters/volleys.toml"), *forces, *lines)


@pytest.mark.parametrize(
    ("faces", "verdict"), [("1 1 1 1", "0 HITS"), ("5 1 1 1", "1 HIT"), ("5 6 6 1", "3 HITS, CARNAGE")]
)
def test_a_roll_that_counts_hits_has_the_count_as_its_verdict(faces, verdict):
    assert toned(card_of(volleys(f"v minutemen buffs = {faces}")), "lit") == [verdict]


def test_a_bucket_says_what_it_hit_on_and_what_is_left():
    rows = words(card_of(volleys("v minutemen buffs = 6 5 4 2")))
    assert rows[1] == "│ 6 │ │ 5 │ │ 4 │ │ 2 │ 4d6, hitting on 5 or more 2 HITS"
    assert rows[2].endswith("Buffs has 22 left.")


def test_a_side_hit_by_a_hidden_unit_reads_of_its_loss_as_if_the_referee_had_typed_it():
    opening = "2d6", "set minutemen hidden=yes"
    fired = card_of(volleys(*opening, "v minutemen buffs = 6 5 4 2"), viewer="crown")
    typed = card_of(volleys(*opening, "l buffs 2"), viewer="crown")
    assert words(typed) == ["Buffs loses 2: 22 left."]
    assert (fired.title, words(fired)) == (typed.title, ["Buffs loses 2: 22 left. [house]"])


def test_an_assaults_verdict_says_who():
    assert toned(card_of(game_of("tractor-factory", "assault g2 s2 = 8 4")), "lit") == ["s2 DAMAGED"]
