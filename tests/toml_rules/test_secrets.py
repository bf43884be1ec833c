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
