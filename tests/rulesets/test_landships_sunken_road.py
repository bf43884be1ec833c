import pytest

from refaid.commands.actions import actions
from refaid.commands.sequence import reminders
from table import Play, game_of


def road(*lines, **settings):
    return Play("sunken-road", *lines, **settings)


@pytest.mark.parametrize("lines", [["next aircraft", "fire 9 c4 = 4 6"], ["fire 9 c4 air=yes = 4 4"]])
def test_fire_from_the_air_never_reveals_a_surviving_observer(lines):
    game = road(*lines)
    assert len(game.units(type="fo", hidden=True, pinned=True)) == 1
    assert not any(word in game.log("allied") for word in ("FO", "c4", "observer"))


def test_fire_from_the_air_may_kill_him_and_ground_fire_in_that_step_reveals_him():
    assert "FO of c4 is found dead" in road("next aircraft", "fire 9 c4 = 4 1").log("allied")
    assert not road("next aircraft", "fire 9 c4 air=no = 4 4").unit("FO 1")["hidden"]


def test_our_readings_and_house_rules_are_labelled_where_they_are_used():
    assert "gives no cover. [our reading]" in road("breakdown a1 tank = 1").text("fire 2 a1 = 6")
    assert "a tank does not surrender. [house]" in road("pin a1", "unpin a1 = 6 6").text("yes")
    assert "keeps its fire. [our reading]" in road("kill a4 art").text("mission a4 1210")


def test_a_line_that_waits_says_what_it_has_found():
    assert "H3" in road().text("f 12 c2 +1 = 2")
    assert "heroism" in road("pin a1", "next pin").text("r 6")


def test_a_kill_by_the_h_number_is_not_put_down_to_morale():
    text = road().text("fire 12 c2 = 3 3 4 4")
    assert "Inf 3: 3, within H3: ELIMINATED. Inf 4: 4, over H3, against morale 3: PINNED AND RETREATS" in text


def test_the_stacks_page_cannot_be_taken_for_a_units_number():
    assert "3 Inf (morale 4)" in road().text("view stacks")


@pytest.mark.parametrize(
    ("line", "guns"), [("mission A 1210", "Allied Art of a4 x3"), ("mission b 1210", "Central Art of c5 x3")]
)
def test_a_battery_is_named_by_its_letter(line, guns):
    assert road().text(line) == f"Indirect fire by {guns}: hex 1210."


@pytest.mark.parametrize(
    ("morale", "die", "settings", "after"),
    [(5, 2, {}, 6), (6, 2, {}, 6), (5, 2, {"highest_morale": 5}, 5), (1, 3, {}, 1)],
)
def test_hardening_has_a_ceiling_and_demoralization_a_floor(morale, die, settings, after):
    game = Play("landships", f"troops allied h1 inf {morale}", "pin h1", f"unpin h1 = 6 {die}", **settings)
    assert game.unit("Inf 1")["morale"] == after


def test_a_close_assault_won_ends_a_charge():
    game = road("pin a3", "unpin a3 = 6 1", "overrun a3 c3")
    assert game.units(group="a3")[0]["seized"] == "charge"
    game.play("overrun a3 c2")
    assert (game.units(group="a3")[0]["seized"], game.side("central")["lost"]) == (None, 4)


def test_a_panicked_stack_is_kept_from_firing_by_a_reminder():
    game = road("pin c1", "unpin c1 = 6 5", "next small")
    assert "In a Panic, c1 cannot fire" in game.reminders()
    game.play("next offensive")
    assert "Panic" not in game.reminders()


def test_every_step_offers_something_and_says_something():
    game = game_of("sunken-road", "pin a1 inf", "pin c1", "add central tank")
    for _ in range(20):
        view = game.view()
        assert [action for action in actions(view) if view.clock.step in action.command.steps], view.clock
        assert reminders(view) or view.due, view.clock
        game.play("n")


def test_the_side_with_the_observer_has_a_battery():
    game = road()
    assert [unit["side"] for unit in game.units(type="fo")] == ["central"]
    assert [unit["side"] for unit in game.units(battery="B")] == ["central"] * 3


@pytest.mark.parametrize(
    ("lines", "winner", "points"),
    [
        (["take allied farm"], "allied", ["7", "3"]),
        ([], "central", ["4", "6"]),
        (["kill c2 inf x2"], "central", ["6", "6"]),
    ],
)
def test_the_sunken_road_ends_with_a_score(lines, winner, points):
    ending = road("take allied cutting", "kill c3 at", *lines, *["nn"] * 12).ending()
    assert (ending.winner, ending.score[-1].figures) == (winner, points)
    assert [line.label for line in ending.score[:4]] == [
        "Crossroads",
        "Cutting",
        "Farm",
        "Enemy units destroyed, 1 each",
    ]


@pytest.mark.parametrize("ending", [["r 6 6", "n"], ["n", "r 6 6"]])
def test_the_verdict_waits_for_the_last_pin_roll_and_surrender(ending):
    game = road("take allied farm", "kill c2", "set turn=6 side=central", "pin c1", "next pin-removal", *ending)
    assert game.fact("winner") is None
    assert "ALLIED VICTORY: Allied 9, Central 6" in game.text("yes")


def test_the_verdict_is_given_when_the_last_pin_roll_lapses():
    game = road("pin c2", *["next turn"] * 12)
    assert "CENTRAL VICTORY" in game.text("1")
