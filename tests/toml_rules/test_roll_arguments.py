import pytest

from refaid.commands.actions import actions
from refaid.files.toml_rulesets import ruleset_from_file
from refaid.testing import check_conformance
from table import game_of, write
from toml_games import SIDES, game_with, recipes

SHOOT = """
    types.bows = {}
    [rolls.shoot]
    for = "unit"
    against = "unit"
    inputs = ["range"]
    dice = "d6"
    at_least = "range"
    modifiers = { cover = -1, position = 1, target = 1, self = 1, dusk = 0 }
"""
BOWS = ("add red bows", "add blue bows")
WEAPONS = """
    weapons = { bow = { range = 20 }, sling = { range = 10 }, sword = { edge = "unit.might + 1" } }
    types.archer = { might = 1, weapons = ["bow", "sword"] }
    types.hero = { might = 3, weapons = ["bow", "sling"] }
    rolls.shoot = { for = "unit", needs = "weapon.range > 0", dice = "d20", at_most = "weapon.range" }
    rolls.cut = { for = "unit", needs = "weapon.edge > 0", dice = "d6", at_most = "weapon.edge" }
"""


@pytest.mark.parametrize(
    ("words", "needed"),
    [
        ("4 position", 3), ("4 target self", 2), ("1 cover", 2), ("1 cover cover", 3), ("1 cover +1", 1),
        ("1 2 cover", 3),
    ],
)  # fmt: skip
def test_ticks_have_any_name_follow_a_number_and_count_each_time(words, needed):
    game = game_with(SHOOT, *BOWS)
    passes = [game.outcome(f"shoot red bows blue bows {words} = {face}") == "pass" for face in range(1, 7)]
    assert passes.index(True) + 1 == needed


def test_the_working_names_the_sides_the_inputs_and_a_tick_that_adds_nothing():
    text = game_with(SHOOT, *BOWS).text("shoot red bows blue bows 4 dusk = 3")
    assert text.startswith("Shoot, Red Bows 1 against Blue Bows 1: range 4, dusk: 3")


def test_a_unit_cannot_be_its_own_target_unless_the_roll_is_friendly():
    game_with(SHOOT, *BOWS).refuses("shoot red bows red bows 4", "cannot be its own target")
    game = game_with(f"{SHOOT}friendly = true", *BOWS)
    game.refuses("shoot red bows blue bows 4", "not on the same side")
    assert game.outcome("shoot red bows red bows 4 = 4") == "pass"


def test_the_only_weapon_that_suits_the_roll_need_not_be_named():
    game = game_with(WEAPONS, "add red archer", "add red hero")
    assert (game.odds("shoot archer")["pass"], game.odds("cut archer")["pass"]) == ("1", "1/3")
    game.refuses("shoot hero", "bow or sling")
    game.refuses("cut hero", "no weapon for cut")
    assert game.odds("shoot hero sl")["pass"] == "1/2"


def test_a_weapon_that_is_not_carried_is_a_breach_until_the_unit_is_given_it():
    game = game_with(WEAPONS, "add red archer")
    game.refuses("shoot archer sling", "has no sling", "bow and sword")
    game.refuses("set archer weapons=slign", "sling")
    game.play('set archer weapons="sling, sword"')
    assert game.odds("shoot archer")["pass"] == "1/2"


def test_a_stack_ends_at_the_other_sides_first_unit_and_at_a_tick():
    rules = """
        types = { tank = { attack = 6 }, foot = { attack = 1 } }
        counters.x.of = "game"
        [rules.t]
        for = "units"
        against = "units"
        ticks = ["river"]
        do.set.x = "100 * units.attack + 10 * target.attack + river"
    """
    game = game_with(rules, "add red tank x2 group=A", "add red foot", "add blue foot x2", "add blue tank group=B")
    for line, expected in [("t A red foot blue foot x2 river", 1321), ("t red tank vs B", 660), ("t B red foot", 610)]:
        game.play(line)
        assert game.fact("x") == expected
    game.refuses("t red foot and blue tank against red tank", "different sides")


def test_a_roll_that_only_follows_from_another_has_no_button():
    game = game_of(ruleset_from_file(write("r.toml", recipes()["firefight"])), "add red rangers")
    offered = [action.label for action in actions(game.view(), game.view().units()[0])]
    assert [label for label in offered if label in ("Shoot", "Wound", "Save")] == ["Shoot"]


def test_help_says_what_each_tick_adds():
    assert "Modifiers: cover -1, position +1" in game_with(SHOOT).text("help shoot")


def test_an_owed_roll_with_a_target_and_an_input_is_settled_by_its_own_line_and_conforms():
    rules = f'sequence = [{{ steps = ["move", "fire"] }}]\n{SHOOT}owed.step = "fire"'
    game = game_with(rules, *BOWS, "next", "shoot blue bows red bows 4 = 4")
    assert [owed["side"] for owed in game.show()["due"]] == ["red"]
    game.refuses("roll", "needs more than dice", "shoot UNIT TARGET RANGE")
    check_conformance(ruleset_from_file(write("s.toml", SIDES + rules)))
