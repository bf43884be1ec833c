import pytest

from phone_table import PhoneTable, text_of_html
from refaid.api import Period, Ruleset, Side
from refaid.commands.parsing import parse_line
from refaid.phones.inbox import Fate
from refaid.refusal import Refusal


def faces_of(entry):
    return [list(throw.as_called) for throw in entry.dice]


def hesitating():
    return PhoneTable("hedgehog", "skip", "skip", "k gi x4", "nn", "skip reinforcements")


def test_an_owed_roll_is_asked_of_its_own_side_and_takes_its_faces():
    table = hesitating()
    assert (table.wanted("german"), table.wanted("soviet")) == (["German morale check (30.2)"], [])
    entry = table.play("german", "German morale check", "6", "5")
    assert (faces_of(entry), entry.outcome, entry.dice[0].at_table) == ([[6, 5]], "shaken", True)


def test_the_aid_throws_for_a_phone_only_in_a_game_of_the_aids_dice():
    table = hesitating()
    assert table.play("german", "German morale check", "Let the aid throw").outcome in ("holds", "shaken")
    table.game.play("undo")
    table.game.play("set dice=table")
    assert table.buttons("german", "German morale check") == list("123456")


def test_each_side_throws_its_own_die_of_an_opposed_roll():
    table = PhoneTable("hedgehog")
    assert "Air superiority (26.1)" not in table.wanted("soviet")
    table.play("german", "Air superiority", "1")
    assert "Air superiority (26.1)" not in table.wanted("german")
    assert faces_of(table.play("soviet", "Air superiority", "6")) == [[1], [6]]


def test_dice_that_someone_else_has_given_meanwhile_are_not_given_twice():
    table = hesitating()
    request = table.send("german", "German morale check", "6", "5")
    table.game.play("r 1")
    with pytest.raises(Refusal, match="no longer wanted"):
        table.accept(request)
    assert faces_of(table.play("german", "German morale check", "2")) == [[1, 2]]


@pytest.mark.parametrize("second_shot", ["fire s6 g5 = 4", "fire s5 g4 = 4"])
def test_a_die_that_was_tapped_for_one_shot_is_not_sent_to_the_next(second_shot):
    table = PhoneTable("tractor-factory", "set dice=table", "fire s5 g4 = 5")
    assert table.wanted("german") == ["Dice for defence (Fire: s5, g4)"]
    taps = table.taps("german", "Dice for defence", "1")
    table.game.play("9")
    table.game.play(second_shot)
    with pytest.raises(Refusal, match="moved on"):
        table.send_taps("german", taps)


def test_a_die_being_tapped_outlasts_other_lines():
    table = PhoneTable("tractor-factory", "set dice=table", "fire s5 g4 = 5")
    taps = table.taps("german", "Dice for defence", "9")
    table.game.play("kill s1 inf")
    assert faces_of(table.accept(table.send_taps("german", taps))) == [[5], [9]]


def test_a_hidden_firer_is_not_named_with_the_dice():
    table = PhoneTable("tractor-factory", "set dice=table", "hide s5 all", "fire s5 g4 = 5")
    assert table.wanted("german") == ["Dice for defence (Fire: g4)"]


def test_dice_for_another_purpose_are_counted_apart():
    def rule(table):
        return table.roll("2d6", "charge").total + table.roll("d6", "hazard").total

    table = with_owed_roll(rule)
    assert "Die 1 of 2: your d6 for charge" in table.sheet("a", "Test")
    assert "Your d6 for hazard" in table.sheet("a", "Test", "1", "1")


def test_an_accepted_action_asks_the_phone_for_all_its_dice_at_once():
    table = PhoneTable("heron-ford", "set dice=table")
    table.play("crown", "Fusiliers", "Fire", "Weavers")
    assert "Accepted, with dice to follow" in table.page("crown")
    assert "Die 2 of 3" in text_of_html(table.sheet("crown", "Dice for fire", "6"))
    assert faces_of(table.play("crown", "Dice for fire", "6", "5", "1")) == [[6, 5, 1]]


def test_a_line_can_be_left_to_the_phones_in_a_game_of_the_aids_dice():
    table = PhoneTable("heron-ford")
    table.game.submit(parse_line("fire Fusiliers Weavers", table.game.view())._replace(by_players=True))
    assert table.wanted("crown")[0] == "Dice for fire (Fusiliers, Weavers)"


def test_symbol_dice_are_tapped_by_their_symbols():
    table = PhoneTable("cattle-raid", "set dice=table", "shoot Fowlers Maddoc")
    assert faces_of(table.play("shore", "Dice for shoot", "axe", "blank", "howl")) == [["axe"], ["blank"], ["howl"]]


def with_owed_roll(rule, **data):
    rules = Ruleset("small", "Small", [Side("a", "A"), Side("b", "B")], [Period(["play"], "a"), Period(["play"], "b")])
    roll = rules.owed("test")(lambda table, owed: table.announce(f"{rule(table)}."))
    rules.at_start(lambda table: table.owe(roll, "Test", "a", **data))
    return PhoneTable(rules, "set dice=table")


@pytest.mark.parametrize(
    ("dice", "taps", "total"),
    [("d66", ["3", "4"], 34), ("d%", ["type:07"], 7), ("2dav", ["2", "5"], 7), ("d20+d4", ["17", "4"], 21)],
)
def test_dice_of_any_kind(dice, taps, total):
    table = with_owed_roll(lambda table: table.roll(dice, "luck").total)
    assert table.play("a", "Test", *taps).dice[0].value == total


def test_a_face_that_the_die_has_not_is_refused():
    table = with_owed_roll(lambda table: table.roll("d%", "luck").total)
    with pytest.raises(Refusal, match="no face '101'"):
        table.taps("a", "Test", "type:101")


def test_a_die_that_explodes_is_asked_for_again():
    table = with_owed_roll(lambda table: table.roll("d6!", "luck").total)
    assert table.play("a", "Test", "6").waiting
    assert table.play("a", "Test", "2").dice[0].value == 8


def test_a_face_is_never_given_to_a_die_that_it_was_not_thrown_for():
    def rule(table):
        if table.roll("d6", "first").total == 6:
            table.roll("d6", "heroism")
        return table.roll("d6", "second").total

    table = with_owed_roll(rule)
    request = table.send("a", "Test", "6", "2")
    table.accept(request)
    assert request.fate is Fate.PART_PLAYED
    assert "for heroism" in table.sheet("a", "Test")


def test_a_sheet_does_not_try_a_face_out():
    def rule(table):
        if table.roll("d6", "first").total == 6:
            table.roll("d6", "ambush")

    table = with_owed_roll(rule)
    assert table.sheet("a", "Test", "6").replace("6", "5") == table.sheet("a", "Test", "5")


def test_a_secret_roll_is_not_asked_for_even_once_it_is_begun():
    table = with_owed_roll(lambda table: table.roll("2d6", "mines", side="a").total, **{"seen by": None})
    assert table.wanted("a") == []
    table.game.play("r")
    assert (table.game.history.entries[-1].waiting, table.wanted("a")) == (True, [])


def test_a_die_for_a_hidden_enemy_is_not_asked_for():
    table = with_owed_roll(lambda table: table.each(table.units("b"), lambda _: table.roll("d6", "shot", side="a")))
    table.game.play("add b inf name=Seen")
    table.game.play("add b inf name=Lurker hidden=yes")
    assert "Your d6 for Seen" in table.sheet("a", "Test")
    table.play("a", "Test", "3")
    assert table.wanted("a") == []


def test_a_draw_stays_with_the_referee():
    assert with_owed_roll(lambda table: table.draw(["ambush", "nothing"], "event", side="a")).wanted("a") == []
