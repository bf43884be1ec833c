"""The bookkeeping of a Stalingrad day, and The Streets."""

import subprocess
import sys

import pytest

from refaid.api import Refusal
from refaid.files.scenarios import all_scenarios
from table import ROOT, Play, write


def factory(*lines):
    return Play("tractor-factory", *lines)


@pytest.mark.parametrize(
    ("line", "batteries"),
    [
        ("artillery g1", 1),
        ("artillery g1 g2", 2),
        ("artillery g1 x3", 3),
        ("artillery g1 all", 5),
        ("artillery g1 = 1 1  1 1", 2),
        ("artillery g1 = 1 1  1 1  1 1  1 1  1 1", 5),
    ],
)
def test_a_brigade_named_alone_draws_one_battery_or_as_many_as_there_are_dice_for(line, batteries):
    assert factory(line).side("soviet")["batteries_fired"] == batteries


def test_batteries_are_tallied_and_one_too_many_still_fires():
    game = factory("place s1", "artillery german battery = 9 1")
    assert "German batteries fired: 4 of 6." in game.text("artillery s2 inf x3 = 1 1 1 1 1 1", "grid s1 = 1 1")
    assert "German 2, Soviet 5" in game.reminders()
    result = game.play("artillery s3 inf x3 = 9 1 1 1 1 1")
    assert (result["values"]["hits"], "7 German batteries fired in this period" in result["text"]) == (1, True)
    assert "German batteries fired: 1 of 5." in game.text("nn", "artillery s3 inf = 1 1")


def test_no_more_than_four_planes_join_a_periods_assaults():
    game = factory()
    game.refuses("assault g1 s1 air=5/0", "4 aircraft free")
    assert "German planes flown: 3 of 4." in game.text("assault g1 s1 air=3/0 = 1 5")
    game.refuses("assault g2 s2 air=2/0", "1 aircraft free")
    game.play("nn", "assault g2 s2 air=4/0 = 1 5")


@pytest.mark.parametrize("line", ["assault g1 g6 s3", "assault g1 s3 g6"])
def test_two_brigades_add_their_points_and_share_their_losses(line):
    game = factory()
    assert game.play(f"{line} = 1 10")["values"]["margin"] == 1 + 8 + 5 - (10 + 5)
    game.play("set g1 cp=0", "set g6 cp=0")
    assert "Which stand of g1 or g6 is destroyed?" in game.text(f"{line} = 1 10")
    game.play("answer g6 inf", "answer tank")
    assert (len(game.units(group="g6", status="destroyed")), len(game.units(group="g1", status="repair"))) == (1, 1)


def test_a_brigade_cannot_be_counted_twice():
    factory().refuses("assault g1 g1 s1", "named twice")


def test_a_stand_that_is_hit_but_not_yet_chosen_adds_nothing():
    game = factory("fire s1 g1 = 9 1")
    result = game.play("assault g1 s1 = 5 5")
    assert (result["values"]["margin"], "g1 has a loss still to choose" in result["text"]) == (8 - 2 - 6, True)
    assert game.play("fire g1 s3 = 1 10")["values"]["difference"] == 1 + 8 - 2 - 10


@pytest.mark.parametrize("line", ["assault g1 s3 = 9 1", "artillery s3 inf = 9 1", "kill s3 inf", "move s3 silikat"])
def test_a_block_falls_when_its_last_defender_is_gone(line):
    game = factory("move g1 settlement", "kill s3 inf x4")
    assert game.side("german")["blocks"] == 0
    assert "With no defender left, Settlement FALLS to the German side. [house]" in game.text(line)
    assert game.side("german")["blocks"] == 1


def test_a_block_cleared_from_outside_is_pointed_out():
    game = factory("kill s3 inf x4", "next assault", "assault g1 s3 = 9 1")
    assert (game.side("german")["blocks"], "Settlement has no defender left" in game.reminders()) == (0, True)


def test_a_wiped_out_brigade_does_not_come_back_among_the_enemy():
    game = factory("move g1 settlement", "kill s3 inf x4", "artillery s3 inf = 9 1", "next repair")
    assert "s3 cannot return to Settlement, and re-forms in Orlovka. [house]" in game.text("roll repair 1")
    assert (game.group("s3")["block"], game.side("german")["blocks"]) == ("Orlovka", 1)


def test_a_stand_does_not_come_back_to_a_block_that_is_full():
    game = factory("kill s1 inf x4", "artillery s3 inf = 9 1", "move s1 settlement", "next repair")
    assert "RETURNED to the reserve" in game.text("roll repair 1")


def test_repair_dice_land_on_the_stands_in_the_order_that_the_zone_shows():
    game = factory("artillery s5 inf = 9 1", "artillery s1 tank = 9 1", "artillery s3 inf = 9 1", "next repair")
    assert "#1 s5 Inf · #2 s1 Tank · #3 s3 Inf" in game.text("view repair").replace("\N{NO-BREAK SPACE}", " ")
    game.play("roll repair 1 9 1")
    assert [(unit["group"], unit["type"]) for unit in game.units(status="destroyed")] == [("s1", "tank")]


def test_the_reserve_refills_the_weakest_brigades_in_one_line():
    game = factory("kill g1 tank x3", "kill g2 inf", "kill g6 all", "kill s3 inf", "next reinforce", "r 6", "r 1")
    assert "Stands in reserve: German 6, Soviet 3" in game.reminders()
    game.play("refill")
    sizes = {name: len(game.units(group=name, status="active")) for name in ("g1", "g2", "g6", "s3", "reserve")}
    assert sizes == {"g1": 5, "g2": 5, "g6": 2, "s3": 5, "reserve": 2}
    assert game.group("g1")["cp"] == 7
    game.refuses("refill", "no brigade can be refilled")


def test_one_brigade_can_be_refilled_and_a_stand_in_repair_keeps_its_place():
    game = factory(
        "add german inf x4 group=reserve", "kill g1 inf", "kill g2 inf", "artillery g2 tank = 9 1", "refill g2"
    )
    assert [len(game.units(group=name, status="active")) for name in ("g1", "g2")] == [4, 4]


def test_the_fights_still_to_come_are_listed_until_they_are_fought():
    game = Play("streets", "n", "move g1 settlement", "n")
    assert game.reminders() == "Still to fire: s2 at g1"
    game.play("fire s2 g1 = 1 1")
    assert game.reminders() == ""
    assert "fired once already" in game.text("fire s2 g1 = 1 1")
    game.play("next assault")
    assert game.reminders() == "Still to fight: g1 on s2 in Settlement"
    game.play("assault g1 s2 = 1 1")
    assert game.reminders() == ""


def test_the_streets_come_first_and_their_defensive_fire_is_modest():
    names = [scenario.name for scenario in all_scenarios()[0] if scenario.rules.name == "stalingrad"]
    assert names == ["streets", "tractor-factory"]
    assert Play("streets").odds("fire s3 g1")["destroyed"] == "1/10"
    assert factory().odds("fire s2 g1")["destroyed"] == "16/25"


@pytest.mark.parametrize(
    ("lines", "is_too_far"),
    [
        (["move g1 spartakovka"], False),
        (["move g1 rynok"], True),
        (["move g1 brickworks"], True),
        (["move g1 settlement", "nn", "nn", "move g1 open"], False),
        (["move g1 settlement", "nn", "nn", "move g1 brickworks"], True),
    ],
)
def test_a_move_beyond_reach_is_made_with_a_warning(lines, is_too_far):
    assert ("more than one move" in Play("streets").text(*lines)) == is_too_far


@pytest.mark.parametrize(("blocks", "winner"), [(4, "soviet"), (5, "german")])
def test_the_streets_are_won_on_the_factory_and_the_blocks_at_dusk_on_day_3(blocks, winner):
    taken = ["tractor", "orlovka", "rynok", "silikat", "lazur", "ferry"][: blocks + 1]
    game = Play("streets", *(f"hold german {block}" for block in taken), *["nn"] * 13)
    assert game.fact("winner") is None
    owed = game.due("reinforcements")
    game.play("nn", "n")
    assert (game.fact("winner"), game.due("reinforcements")) == (winner, owed)
    assert game.ending().score[1:] == [
        ("Tractor Factory, worth 5", ["5", "0"]),
        ("Other blocks, 1 each", [str(blocks), str(14 - blocks)]),
        ("Victory points", [str(5 + blocks), str(14 - blocks)]),
    ]


def test_a_victory_table_needs_a_city_and_a_length():
    write("mine.toml", 'ruleset = "stalingrad"\n[victory]\nkey = 3')
    with pytest.raises(Refusal, match=r"(?s)\[city\].*turns = 3"):
        Play("mine.toml")


def test_the_simulated_players_can_play_the_streets_to_the_end():
    done = subprocess.run(
        [sys.executable, ROOT / "benchmarks/streets.py", "--games", "1"],
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    wins = [row.split(" | ")[2:4] for row in done.stdout.splitlines()[2:]]
    assert [sorted(pair) for pair in wins] == [["0%", "100%"]] * 4


def test_the_verdict_at_dusk_waits_for_a_loss_that_is_still_to_be_chosen():
    held = [f"hold german {block}" for block in ("orlovka", "silikat", "rynok", "kurgan", "lazur")]
    last_assault = ["set turn=3 period=afternoon-2", "next assault", "a s3 g6 = 1 10"]
    game = Play("streets", *held, "m g6 tractor", "kill s3 tank x1 inf x2", *last_assault)
    assert "The verdict waits" in game.text("n")
    assert game.fact("winner") is None
    assert "GERMAN VICTORY at dusk on day 3: German 10, Soviet 9" in game.text("tank")


def test_a_brigade_that_re_forms_elsewhere_keeps_all_its_repaired_stands():
    game = Play("streets", "artillery s2 x5 = 10 1 10 1 10 1 10 1 10 1", "m s1 settlement", "next repair")
    assert "s2 cannot return to Settlement, and re-forms in Orlovka" in game.text("r 1 1 1 1 1")
    assert len(game.units(group="s2", status="active")) == 5


@pytest.mark.parametrize(
    ("moves", "warning"),
    [
        (["m g2 elevator", "m g2 ferry"], None),
        (["m g2 elevator", "m g2 ferry", "m g2 lazur"], "more than one move"),
        (["m g2 settlement", "m g2 silikat"], "more than one move"),
        (["m g2 ferry", "nn", "nn", "n", "m g2 red october"], None),
        (["m s6 ferry"], "the German side's move"),
    ],
)
def test_a_move_made_in_several_lines_is_counted_as_one(moves, warning):
    text = Play("streets", "n", *moves[:-1]).text(moves[-1])
    assert warning in text if warning else "Mind" not in text


def test_the_warning_of_a_loss_not_yet_chosen_names_only_the_brigade_that_was_hit():
    text = factory("fire s1 g1 = 9 1").play("assault g2 g1 s1 = 5 5")["text"]
    assert ("g1 has a loss still to choose" in text, "g2 and g1 has" in text) == (True, False)


@pytest.mark.parametrize(("word", "block"), [("factory", "Tractor Factory"), ("oct", "Red October"), ("f", "Ferry")])
def test_a_block_goes_by_any_word_of_its_name_and_the_first_word_comes_first(word, block):
    assert f"s1 moves to {block}." in Play("streets").text(f"force move s1 {word}")


def test_reinforcements_are_counted_out_in_plain_words():
    game = Play("streets", "next reinforce")
    assert "3 STANDS, 2 Inf and 1 Tank, into the reserve." in game.text("r 1")


def test_the_streets_are_judged_even_if_the_clock_is_set_past_the_last_dusk():
    game = Play("streets", "set turn=3 period=night", "nn")
    assert game.fact("winner") == "soviet"


@pytest.mark.parametrize("moves", [["m s6 orlovka"], ["m s6 open", "m s6 orlovka"]])
def test_open_ground_is_no_short_cut_round_the_city(moves):
    assert "more than one move" in Play("streets", "nn", "n").text(*moves)


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("f s2 g1", ""),
        ("f s3 g1", "s3 and g1 are not in the same block"),
        ("a g1 g2 s2", ""),
        ("a g2 s2", "g2 and s2 are not in the same block"),
        ("a g1 g6 s2", "g6 is not next door to Settlement"),
    ],
)
def test_in_the_streets_a_fight_out_of_contact_is_ruled_with_a_warning(line, warning):
    result = Play("streets", "n", "m g1 settlement", "m g2 orlovka", "m g6 elevator").play(f"{line} = 1 1")
    assert result["outcome"] is not None
    assert warning in result["text"] if warning else "Mind" not in result["text"]


def test_the_tractor_factory_leaves_contact_to_the_table():
    assert "Mind" not in factory().text("f s3 g1 = 1 10")
