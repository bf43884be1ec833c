from refaid.files.new_ruleset import STARTERS
from table import Play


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
