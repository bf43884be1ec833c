"""Typing and clicking together."""

import pytest

from pilot import at, game_after
from refaid import api
from refaid.files.scenarios import empty_scenario
from refaid.game.playing import in_memory

MORALE_OWED = game_after("hedgehog", "1 6", "2", "k gi x4", "nn", dice="table")
GUARDS = game_after("basic", "add red line name=Guards strength=6 group=Pack")


@pytest.mark.parametrize("typed", ["tank", "1", "answer tank"])
def test_a_typed_answer_goes_to_the_question_on_the_card(typed):
    @at(game_after("tractor-factory", "f s1 g1 mod=0 = 9 4", "f s2 g2 mod=0 = 9 4"))
    async def play(referee):
        await referee.click("Which stand of g2")
        await referee.enter(typed)
        assert [unit.group for unit in referee.app.game.view().units(status="repair")] == ["g2"]

    play()


@at(MORALE_OWED)
async def test_a_typed_skip_goes_to_the_roll_on_the_card(referee):
    await referee.click("German reinforcements")
    await referee.enter("skip")
    assert [owed.rule for owed in referee.app.game.view().due] == ["morale"]


@pytest.mark.parametrize("button", ["[Roll it]", "[4]"])
def test_a_typed_face_counts_with_what_is_clicked_next(button):
    @at(MORALE_OWED)
    async def play(referee):
        await referee.press("5")
        await referee.click(button)
        assert referee.last_entry().dice[0].faces[0] == 5
        assert referee.app.screen.line.value == ""

    play()


@pytest.mark.parametrize(("typed", "command"), [("n", "next"), ("k guards", "kill"), ("square", "mark")])
def test_a_command_is_never_taken_for_the_word_that_is_being_asked_for(typed, command):
    @at(GUARDS)
    async def play(referee):
        await referee.clicks("Guards", "[Mark…]")
        await referee.enter(typed)
        assert referee.last_entry().call.command == command

    play()


@at(game_after("tractor-factory", "n defensive-fire"))
async def test_a_mistyped_target_is_refused_as_a_target(referee):
    await referee.clicks("s1", "[Fire…]")
    await referee.enter("g9")
    await referee.sees("No group is called 'g9'")


@at(game_after("basic", "add red line name=Guards strength=6", "add red line name=Lurker strength=6 hidden=yes"))
async def test_the_public_view_picks_out_no_secret_change_and_shows_the_armies(referee):
    await referee.press("ctrl+l", "ctrl+g")
    await referee.sees("Lost 0/1")
    await referee.enter("l lurker")
    assert referee.app.screen.attention.changed == frozenset()


def awkward_game():
    rules = api.Ruleset(
        "awkward", "Awkward", [api.Side("red", "Red"), api.Side("blue", "Blue")], [api.Period(["a", "b"])]
    )

    @rules.command("rally", {"unit": api.OneUnit()}, label="Rally")
    def rally(table, unit):
        table.announce(unit, " rallies.")

    @rules.command(
        "charge", {"unit": api.OneUnit(), "at": api.OneUnit(lambda unit: unit.facts["none"])}, label="Charge"
    )
    def charge(table, unit, at):
        table.announce(unit, " charges.")

    @rules.command("next", {"how": api.Choice("slowly", "quickly")})
    def go_on(table, how):
        table.announce(how)

    game = in_memory(empty_scenario(rules))
    game.play("add red line name=Guards")
    return game


@at(awkward_game)
async def test_a_double_click_plays_a_rulesets_action_once(referee):
    await referee.click("Guards")
    await referee.click("[Rally]", times=2)
    assert len(referee.app.game.history.entries) == 3


@at(awkward_game)
async def test_a_fault_in_a_ruleset_is_a_refusal(referee):
    await referee.clicks("Guards", "[Charge…]", "Guards")
    await referee.sees("KeyError")


@at(awkward_game)
async def test_a_rulesets_own_next_is_asked_for_its_arguments(referee):
    await referee.clicks("[Next step ►]", "[quickly]")
    assert referee.last_entry().line == "next quickly"


@at(MORALE_OWED)
async def test_typed_faces_show_their_verdict_before_enter(referee):
    await referee.press(*"6 6")
    await referee.sees("→ SHAKEN")
