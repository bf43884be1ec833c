from random import Random

import pytest

from phone_table import PhoneTable, tappable, text_of_html
from recorded_games import PLAYTHROUGHS
from refaid import limits
from refaid.conformance.replaying import whole_log
from refaid.engine.entries import Sent
from refaid.phones.accepting import is_trusted
from refaid.phones.inbox import Fate, Inbox
from refaid.refusal import Breach, Refusal, RuleFailure
from refaid.web.replies import Replies


def skirmish(*lines):
    return PhoneTable("basic", "add red guards name=Guards strength=6", "add red inf x3", "add blue cav x2", *lines)


def test_a_request_changes_nothing_until_it_is_accepted_and_the_log_names_its_sender():
    table = skirmish()
    before = whole_log(table.game, "referee")
    request = table.send("red", "Guards", "Hit", "How many…", "2")
    assert whole_log(table.game, "referee") == before
    assert "Hit: Guards, by 2 Waiting for the referee" in table.page("red")
    assert "Hit: Guards" not in table.page("blue") + table.page("public")
    table.accept(request)
    assert "Guards loses 2: 4 left. [sent by Red]" in whole_log(table.game, "referee")
    assert "Hit: Guards, by 2 Played" in table.page("red")


@pytest.mark.parametrize("line", ["undo", "drop 4"])
def test_the_player_sees_that_it_was_taken_back(line):
    table = skirmish()
    table.play("red", "Guards", "Hit")
    table.game.play(line)
    assert "Hit: Guards Taken back by the referee" in table.page("red")


def test_the_sender_outlasts_a_correction_to_it_or_before_it():
    table = skirmish()
    table.play("red", "Guards", "Hit")
    table.game.play("fix 1 add red guards name=Guards strength=9")
    assert "8 left. [sent by Red]" in whole_log(table.game, "public")
    table.game.play("fix 4 lose Guards 3")
    assert "6 left. [sent by Red]" in whole_log(table.game, "public")


def test_under_fog_only_the_side_and_the_referee_read_who_sent_it():
    table = skirmish("set fog=yes")
    table.play("red", "Guards", "Hit")
    told = [viewer for viewer in ("referee", "red", "blue", "public") if "sent by" in whole_log(table.game, viewer)]
    assert told == ["referee", "red"]


def test_a_marker_can_be_picked_or_typed_and_stays_text():
    table = skirmish()
    table.play("red", "Guards", "Mark", "Pinned")
    table.play("red", "Guards", "Mark", "type:<b>low</b>")
    assert "&lt;b&gt;low&lt;/b&gt;, pinned" in table.replies.screen("red")
    assert "<b>low" not in table.replies.screen("red") + table.sheet("red", "Guards")


def test_two_losses_reported_from_one_row_of_counters_are_two():
    table = skirmish()
    requests = [table.send("red", "Inf", "Destroy") for _ in range(4)]
    for request in requests[:3]:
        table.accept(request)
    with pytest.raises(Refusal):
        table.accept(requests[3])
    assert (table.game.view().lost("red"), requests[3].fate) == (3, Fate.OVERTAKEN)


def test_several_like_counters_can_go_in_one_request():
    table = skirmish()
    table.play("red", "Inf", "Destroy", "One more like it")
    assert table.game.view().lost("red") == 2


def test_a_named_unit_has_no_stand_in():
    table = skirmish("add red guards name=Grenadiers strength=6")
    request = table.send("red", "Guards", "Destroy")
    table.game.play("kill Guards")
    with pytest.raises(Refusal):
        table.accept(request)
    assert table.game.view().lost("red") == 1


def test_a_formation_cannot_be_destroyed_at_a_tap():
    assert "Destroy" not in PhoneTable("streets").buttons("german", "g1")


@pytest.mark.parametrize(
    "taps",
    [
        ["unit:blue/Cav 1"],
        ["unit:blue/Cav 1", "do:kill"],
        ["side:blue"],
        ["unit:red/Inf 1", "do:kill", "unit:blue/Cav 1"],
        ["unit:red/Inf 1", "do:kill", "type:blue cav"],
        ["unit:red/Inf 1", "do:set"],
        ["unit:red/Inf 1", "do:hide"],
        ["side:red", "do:undo"],
        ["side:red", "do:import"],
        ["unit:blue/Lurker"],
        ["unit:blue/Nobody"],
        [],
    ],
)
def test_whatever_is_not_offered_gets_one_and_the_same_refusal(taps):
    table = skirmish("add blue cav name=Lurker hidden=yes")
    with pytest.raises(Refusal, match=r"^That cannot be asked for now"):
        table.replies.sheet("red", taps)


def test_a_side_acts_only_with_its_own_and_aims_only_at_what_it_sees():
    table = PhoneTable("heron-ford", "hide Weavers")
    firers = table.buttons("crown", "Ask for…", "Fire")
    targets = table.buttons("crown", "Ask for…", "Fire", "Fusiliers")
    assert ("Fusiliers" in firers, "Burghers" in firers) == (True, False)
    assert ("Burghers" in targets, "Weavers" in targets) == (True, False)


def test_a_request_is_checked_against_the_senders_view_again():
    table = PhoneTable("heron-ford")
    request = table.send("crown", "Fusiliers", "Fire", "Weavers")
    table.game.play("hide Weavers")
    with pytest.raises(Refusal, match="can no longer see"):
        table.accept(request)
    assert "Not played: it could no longer be done" in table.page("crown")


def test_taps_that_have_come_to_mean_something_else_are_refused():
    table = skirmish()
    with pytest.raises(Refusal):
        table.replies.take(Sent("red", "a"), table.taps("red", "Guards", "Destroy"), "Hit: Guards")
    assert table.inbox.waiting() == []


def test_a_request_that_breaks_a_rule_waits_for_the_referee_to_allow_it():
    table = PhoneTable("hedgehog", "mount soviet inf t34b")
    labels = ("Inf", "Mount", "T-34b 1")
    assert "may have to decline this. A vehicle can carry only one Inf" in table.sheet("soviet", *labels)
    request = table.send("soviet", *labels)
    with pytest.raises(Breach):
        table.accept(request)
    assert request.fate is Fate.WAITING
    assert table.accept(request, force=True).call.force


def test_the_units_that_the_rules_would_take_are_offered_first():
    table = PhoneTable("hedgehog", "mount soviet inf t34b")
    sheet = text_of_html(table.sheet("soviet", "Inf", "Mount"))
    assert "Soviet T-34b 2 T-34a 1 KV-1a 1 German, but the rules may not allow it Inf 1" in sheet


def test_only_the_side_that_has_the_aircraft_can_fly_them_and_only_the_other_can_fire_at_them():
    table = PhoneTable("hedgehog", "roll superiority 6 1", "nn")
    assert ["Sortie" in table.buttons(side, "Ask for…") for side in ("german", "soviet")] == [True, False]
    table.game.play("sortie cannon")
    german, soviet = (table.buttons(side, "Ask for…") for side in ("german", "soviet"))
    assert ("Air attack" in german, "AA hits" in german) == (True, False)
    assert ("Air attack" in soviet, "AA hits" in soviet) == (False, True)


@pytest.mark.parametrize("action", ["Artillery", "Shell block"])
def test_guns_are_offered_only_the_enemy_to_shell(action):
    table = PhoneTable("tractor-factory", "place s1", "place g1")
    targets = table.buttons("german", "Ask for…", action)
    assert any("s1" in target for target in targets)
    assert not any("g1" in target for target in targets)


def test_the_attacker_shells_a_block_from_his_own_brigades_sheet():
    table = PhoneTable("tractor-factory", "place s1", "next artillery")
    assert table.play("german", "g1", "Shell block", "s1").call.command == "grid"


def test_a_request_can_be_taken_back_until_it_is_played():
    table = skirmish()
    first, second = (table.send("red", "Guards", "Hit") for _ in range(2))
    table.accept(first)
    for request in (first, second):
        table.inbox.withdraw(request.sent)
    assert (first.fate, second.fate, table.inbox.waiting()) == (Fate.PLAYED, Fate.WITHDRAWN, [])


def test_a_request_counts_once_even_after_a_restart():
    table = skirmish()
    sent, taps = Sent("red", "a"), table.taps("red", "Guards", "Hit")
    for _ in range(2):
        table.replies.take(sent, taps, "Hit: Guards")
    (request,) = table.inbox.waiting()
    table.accept(request)
    table.replies.take(sent, taps, "Hit: Guards")
    fresh = Inbox()
    fresh.switch(is_open=True)
    Replies(table.game, fresh).take(sent, taps, "Hit: Guards")
    assert table.inbox.waiting() == fresh.waiting() == []


def test_one_side_cannot_use_up_anothers_ids_or_its_room():
    table = skirmish()
    for _ in range(limits.REQUESTS_WAITING):
        table.send("red", "Guards", "Hit")
    with pytest.raises(Refusal, match="20 of your requests"):
        table.send("red", "Guards", "Hit")
    table.replies.take(Sent("blue", "0"), table.taps("blue", "Cav", "Destroy"), "Destroy: Cav 1")
    assert len(table.inbox.waiting("blue")) == 1


def test_nothing_is_taken_while_requests_are_off_and_turning_them_off_declines_the_rest():
    table = skirmish()
    taps, request = table.taps("red", "Guards", "Hit"), table.send("red", "Guards", "Hit")
    table.inbox.trust("red", True)
    table.inbox.switch(is_open=False)
    with pytest.raises(Refusal, match="not taking requests"):
        table.replies.take(Sent("red", "z"), taps, "Hit: Guards")
    assert (request.fate, table.inbox.trusted) == (Fate.DECLINED, frozenset())


def test_trust_covers_a_sides_own_losses_dice_and_answers_and_no_more():
    table = PhoneTable("heron-ford", "lose Marines")
    table.inbox.trust("crown", True)
    asked = {
        ("crown", "Marines", "Hit"): True,
        ("crown", "Marines", "Destroy"): True,
        ("crown", "Order, Vanguard", "1", "2"): True,
        ("crown", "Marines", "Heal"): False,
        ("crown", "Marines", "Mark", "type:shaken"): False,
        ("crown", "Marines", "Fire", "Weavers"): False,
        ("league", "Weavers", "Hit"): False,
    }
    assert {labels: is_trusted(table.send(*labels), table.inbox, table.game) for labels in asked} == asked


def test_a_side_answers_its_own_question_once():
    table = PhoneTable("tractor-factory", 'move g2 "Tractor Factory"', "fire s2 g2 = 5 7")
    question = "Which stand of g2 is damaged?"
    assert (table.wanted("german"), table.wanted("soviet")) == ([question], [])
    tank, infantry = (table.taps("german", question, answer) for answer in ("Tank", "Inf"))
    with pytest.raises(Refusal):
        table.replies.sheet("soviet", tank)
    first, second = table.send_taps("german", tank), table.send_taps("german", infantry)
    assert (table.wanted("german"), first.wish.needs_only_trust(table.game.view())) == ([], True)
    table.accept(first)
    with pytest.raises(Refusal, match="no longer"):
        table.accept(second)
    assert [unit.type for unit in table.game.view().units("german", status="repair")] == ["tank"]


@pytest.mark.parametrize("path", PLAYTHROUGHS, ids=lambda path: path.stem)
def test_tapping_at_random_through_a_whole_game_is_played_or_refused(path):
    random, played = Random(1), 0
    lines = [line[2:] for line in path.read_text(encoding="utf-8").splitlines() if line.startswith("> ")]
    for moment in range(0, min(30, len(lines)), 2):
        table = PhoneTable(path.stem, *lines[:moment], "set dice=table")
        for side in table.game.view().sides * 2:
            if taps := random_request(table, side, random):
                try:
                    table.accept(table.send_taps(side, taps))
                    played += 1
                except Refusal as refusal:
                    assert not isinstance(refusal, RuleFailure)
    assert played > 10


def random_request(table, side, random):
    html, taps, words = table.replies.screen(side), [], None
    if random.random() < 0.6:
        html = html.partition('id="dock"')[2]
    while tappable(html) and len(taps) < 50 and not (words and random.random() < 0.7):
        taps.append(random.choice(tappable(html))[1])
        html, words = table.replies.sheet(side, taps).values()
    return taps if words else None
