from pilot import at, game_after
from table import write
from toml_games import SIDES, recipes

OWED = """
    types.foot.strength = 4
    counters.vp.of = "side"
    sequence = [{ side = "each", steps = ["move", "rally", "score"] }]
    rolls.rally = { for = "unit", dice = "d6", at_least = 4, modifiers.general = 2, owed.step = "rally" }
    rules.towns = { for = "side", inputs = "held", owed.step = "score", do.count.vp = "held" }
"""


def with_rules(text, *lines, **settings):
    return lambda: game_after(str(write("r.toml", text)), *lines, **settings)()


def with_recipe(name, *lines, **settings):
    return with_rules(recipes()[name], *lines, **settings)


@at(with_recipe("firefight", "add red rangers", "add blue raiders", dice="table"))
async def test_a_chain_is_thrown_a_handful_at_a_time_and_its_card_ends_in_the_casualties(referee):
    await referee.clicks("Rangers 1", "Shoot…", "Raiders 1", "[lance]")
    await referee.sees("Expect 2.8 casualties")
    await referee.enter("3 3 1 1 1")
    await referee.sees("Red to throw 2d6 3+ for wound")
    assert "│ 3 │" not in referee.on_screen()
    await referee.enter("4 4", "1 1")
    await referee.sees("Raiders 1 loses 2: 8 left.")


@at(with_recipe("firefight", "add red rangers", "add blue raiders"))
async def test_a_unit_with_one_weapon_is_not_asked_which(referee):
    await referee.clicks("Raiders 1", "Shoot…", "Rangers 1")
    await referee.sees("[Weapon: rifle]")


@at(with_recipe("hexes", "add red armour name=Tanks", "add red infantry name=Rifles", "add blue infantry name=Guards"))
async def test_each_click_joins_the_stack_of_its_own_side(referee):
    await referee.sees("12-8")
    await referee.clicks("Tanks", "Attack…", "Rifles", "Guards")
    await referee.sees("Attack, Red Tanks and Rifles against Blue Guards")


@at(with_recipe("lines", "add red knights", "add blue spears", dice="table"))
async def test_a_tick_can_be_clicked_twice(referee):
    await referee.clicks("Knights", "Combat…", "Spears", "What applies…", "[overlapped]", "✓ overlapped", "[Done]")
    await referee.sees("-2 overlapped x2")


@at(with_rules(SIDES + OWED, "add red foot", "next"))
async def test_an_owed_roll_can_be_given_its_ticks(referee):
    await referee.clicks("What applies…", "[general]", "[Done]", "[2]")
    assert (referee.last_entry().outcome, referee.app.game.view().due) == ("pass", [])


@at(with_rules(SIDES + OWED, "next score"))
async def test_an_owed_rule_asks_for_its_input(referee):
    await referee.enter("r")
    await referee.sees("needs more than dice")
    await referee.press("escape")
    await referee.clicks("[Towns…]", "[3]")
    await referee.sees("3 VP")
    assert referee.app.game.view().due == []


@at(with_recipe("walkers", "add red walker", "hit walker 5 = 1 3"))
async def test_the_dashboard_shows_the_damage_record(referee):
    await referee.sees("Arm ○○○○  Legs ●●●●●  Hull ●●●●●○  Core ●●●●")


@at(with_recipe("banners", "add red spearmen", "add blue slingers", dice="table"))
async def test_symbol_dice_are_clicked_by_their_faces(referee):
    await referee.clicks("Spearmen 1", "Fight…", "Slingers 1")
    await referee.sees("Red to throw 4 battle dice")
    await referee.clicks("[light]", "[heavy]", "[flag]", "[blank]")
    await referee.sees("1 HIT")


@at(with_recipe("orders", "add red squad x4", "add blue squad x5", "order = blue"))
async def test_the_dashboard_shows_the_bag_of_a_ruleset(referee):
    await referee.sees("Bag 8 left (red ×4, blue ×4), last blue")
    assert ("[Order]" in referee.on_screen(), "[Draw]" in referee.on_screen()) == (True, False)


@at(with_recipe("firefight", "add red rangers", "add blue raiders", "shoot rangers raiders lance = 3 3 1 1 1 4 4 1 1"))
async def test_the_logs_row_for_a_chain_says_who_fired_and_what_was_lost(referee):
    row = next(row for row in referee.rows() if row.startswith("  3  "))
    assert ("Shoot, Red" in row, "loses 2" in row, "WOUNDS" in row) == (True, True, False)
