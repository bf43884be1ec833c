import pytest

from toml_games import game_with

FOOT = "types.foot.strength = 5\n"


@pytest.mark.parametrize("line", ["cry red foot", "cry-at red foot blue foot", "cry-at blue foot red foot", "all red"])
def test_what_is_said_of_a_hidden_unit_is_kept_from_the_enemy(line):
    game = game_with(
        FOOT
        + """
        rolls.cry = { for = "unit", dice = "d6", do.say = "She strikes with {d3}." }
        rules.cry-at = { for = "unit", against = "unit", do.say = "She strikes." }
        rules.all = { for = "side", do = { only = "each.strength > 0", say = "She strikes." } }
        """,
        "add red foot hidden=yes",
        "add blue foot",
    )
    game.play(line)
    assert ("strikes" in game.log("red"), "strikes" in game.log("blue")) == (True, False)


@pytest.mark.parametrize(("seen", "told"), [("side", ["referee", "red"]), ("referee", ["referee"])])
def test_a_roll_a_card_and_a_counter_can_be_secret(seen, told):
    game = game_with(f"""
        counters.plan = {{ of = "side", seen = "{seen}" }}
        decks.pack.cards = ["ambush"]
        rolls.spy = {{ for = "side", seen = "{seen}", dice = "d6", do = {{ say = "Psst.", count.plan = 7 }} }}
        rolls.peek = {{ for = "side", seen = "{seen}", draw = "pack" }}
    """)
    game.play("spy red = 3", "peek red")
    viewers = ("referee", "red", "blue", "public")
    for secret in ("Spy", "Psst", "plan is now 7", "AMBUSH"):
        assert [viewer for viewer in viewers if secret in game.log(viewer)] == told
    assert [viewer for viewer in viewers if game.side("red", viewer).get("plan") == 7] == told


def test_reveal_shows_the_unit_that_fires():
    rules = FOOT + 'rules.fire = { for = "unit", do.reveal = true }'
    game = game_with(rules, "add red foot hidden=yes", "fire foot")
    assert len(game.show("blue")["units"]) == 1


def test_the_victim_of_an_ambush_reads_of_the_roll_that_gave_it_away():
    rules = FOOT + 'rolls.fire = { for = "unit", against = "unit", dice = "d6", do = { on = "self", reveal = true } }'
    game = game_with(rules, "add red foot", "add blue foot hidden=yes", "fire blue foot red foot = 5")
    assert "Fire, Blue Foot 1 against Red Foot 1: 5" in game.log("red")


def test_a_rule_can_hide_a_unit():
    game = game_with(FOOT + 'rules.lurk = { for = "unit", do.hide = true }', "add red foot", "lurk foot")
    assert game.show("blue")["units"] == []


def test_a_question_names_no_hidden_unit_and_a_secret_one_is_its_own_sides_business():
    game = game_with(
        FOOT
        + """
        rolls.later.dice = "d6"
        [rules.charge]
        for = "unit"
        against = "unit"
        do = { ask = "{unit} charges. Stand?", options = { yes = {}, no = {} } }
        [rolls.plot]
        for = "side"
        seen = "side"
        dice = "d6"
        do = { owe = "later", ask = "You threw {total}. Ambush?", options = { ambush = {}, wait = {} } }
        """,
        "add red foot hidden=yes name=Ghost",
        "add blue foot",
        "charge ghost blue foot",
        "plot red = 5",
    )
    assert [len(game.show(viewer)["due"]) for viewer in ("referee", "red", "blue", "public")] == [3, 2, 1, 0]
    game.play("ambush")
    seen = str(game.show("blue")) + game.log("blue")
    assert ("charges. Stand?" in seen, "Ghost" in seen, "ambush" in seen.lower()) == (True, False, False)


def test_a_side_is_told_the_working_of_a_rule_only_if_it_is_all_its_own():
    game = game_with("""
        counters = { vp.of = "side", plan = { of = "side", start = 7, seen = "side" } }
        rules.mine = { for = "side", when = "side.vp > 0", do.say = "One." }
        rules.theirs = { for = "side", when = "side.vp > 0 and enemy.plan > 1", do.say = "Two." }
    """)
    game.play("add red foot", "set red vp=1")
    assert ("Mine, Red: vp 1" in game.log("red"), "plan 7" in game.log("red"), "plan 7" in game.log()) == (
        True,
        False,
        True,
    )


def test_a_secret_card_is_put_back_in_secret():
    game = game_with("""
        decks.fate.cards = ["ambush"]
        rolls.peek = { for = "side", seen = "side", draw = "fate", do.put_back = "fate" }
    """)
    before = game.log("blue")
    game.play("peek red", "peek red")
    assert game.log("blue") == before
