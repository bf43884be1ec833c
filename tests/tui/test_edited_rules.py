from edited_rules import EASIER, edit, house_game
from pilot import at


@at(house_game)
async def test_a_saved_ruleset_is_offered_and_taken_up_with_a_click(referee):
    edit(EASIER, ("rolls.volley", "rolls.musketry"))
    await referee.sees("The ruleset has been edited")
    await referee.click("[Reload rules")
    await referee.sees("Added to rolls: musketry")
    await referee.sees("[Musketry")
    assert "[Reload rules" not in referee.on_screen()
    await referee.enter("undo")
    await referee.sees("[Reload rules")


@at(house_game)
async def test_faults_are_shown_and_the_offer_stays(referee):
    edit(("at_least", "at_lest"))
    await referee.click("[Reload rules")
    await referee.sees("at_lest")
    assert referee.last_entry().n == 2
    assert "[Reload rules" in referee.on_screen()


@at(house_game)
async def test_the_palette_has_it(referee):
    edit(EASIER)
    await referee.press("ctrl+p", *"reload", "enter")
    await referee.sees("at_least from 5 to 4")


@at(house_game)
async def test_an_action_in_hand_does_not_outlive_its_rule(referee):
    await referee.click("[Volley")
    edit(("rolls.volley", "rolls.musketry"))
    await referee.enter("reload")
    await referee.sees("[Musketry")
    await referee.click("Mob")
    assert referee.last_entry().line == "reload rules"
