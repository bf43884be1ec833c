from refaid.files.new_ruleset import STARTERS
from refaid.files.toml_rulesets import ruleset_from_file
from table import Play, write


def example(name, *lines):
    return Play(str(STARTERS / f"{name}.toml"), *lines)


def test_buckets_tracks_and_rolls_owed_by_a_result_and_at_a_step():
    game = example("volleys", "add crown line x3", "add rebels militia x4")
    assert game.odds("v line militia close")["miss"] == "1/64"
    game.play("v line militia = 5 5 5 5 1 1")
    assert (game.unit("Militia 1")["strength"], game.due()) == (12, ["nerve"])
    assert "+1 losses = 6" in game.text("r 2 3")
    game.play("nerve militia 1 = 12", "nn", "next morale")
    assert (game.unit("Militia 1")["order"], game.due()) == ("broken", ["rout"])
    game.play("r 1", "kill militia")
    assert (game.side("rebels")["broken"], game.fact("winner")) == (True, "crown")


def test_a_nested_sequence_charts_shifts_and_the_owners_choice():
    game = example(
        "frontier", "r 6", "add north armour group=n", "add north infantry group=n", "add south armour group=s"
    )
    assert game.show()["clock"]["period"] == "weather"
    game.play("next impulse-2-combat")
    assert game.outcome("attack n s river = 3") == "repulsed"
    game.play("answer infantry")
    assert game.side("north")["lost"] == 1


def test_opposed_rolls_chain_and_a_condition_owes_a_roll():
    game = example("duels", "add watch hero", "add thieves minion x2", "set thieves resolve=1")
    assert game.odds("f hero minion") == {"riposte": "3/20", "locked": "2/5", "pass": "3/40", "fail": "3/8"}
    game.play("f hero minion = 9 1 1")
    assert game.due() == ["bottle"]
    game.play("overrule locked")
    assert (game.due(), game.side("thieves")["lost"]) == ([], 0)


def test_each_roll_of_a_chain_is_a_ruling_with_its_own_dice_and_consequences():
    game = example("duels", "add watch hero", "add thieves minion x2")
    fight, save = game.play("f hero minion = 9 1 1")["rulings"]
    assert (fight["title"], fight["verdict"]) == ("Fight, Watch Hero 1 against Thieves Minion 1", "WOUND")
    assert [(throw["side"], throw["total"]) for throw in fight["throws"]] == [("watch", 12), ("thieves", 2)]
    assert (save["working"], save["verdict"]) == ("1, needing 6 or more", "FAIL")
    assert save["consequences"][0] == "Thieves: resolve is now 2."


def test_a_charts_dice_are_those_of_the_side_that_rolls():
    game = example("frontier", "r 1", "add north armour group=n", "add south infantry group=s")
    (ruling,) = game.play("attack s n = 1")["rulings"]
    assert [throw["side"] for throw in ruling["throws"]] == ["south"]


def test_a_roll_that_follows_another_has_no_hits_when_typed_by_itself():
    rules = """
        sides = ["red", "blue"]
        rolls.shoot = { dice = "d6", number = 2, hits_on = 4, results.hit = { then = "save" } }
        rolls.save = { dice = "d6", number = "hits", hits_on = 4 }
    """
    game = Play(str(write("r.toml", rules)))
    assert game.play("shoot = 6 6 5 1")["values"] == {"hits": 1}
    assert game.play("save")["values"] == {"hits": 0}


def test_a_roll_has_a_label_and_the_step_that_it_is_owed_at():
    commands = ruleset_from_file(STARTERS / "volleys.toml").declared.commands
    assert (commands["rout"].label, commands["rout"].steps) == ("Rout", ["morale"])
    assert (commands["volley"].label, commands["volley"].steps) == ("Volley", [])
