from toml_games import game_with


def test_a_sum_can_be_a_types_value_and_the_referee_can_overrule_it():
    game = game_with("""
        types.foot = { strength = 8, fire = "unit.strength / 2" }
        counters.x.of = "game"
        rules.t = { for = "side", do.set.x = "side.fire" }
    """)
    found = [game.play(line, "t red") and game.fact("x") for line in ("add red foot x2", "lose foot 1 4")]
    game.play("set foot 1 fire=9", "t red")
    assert [*found, game.fact("x")] == [8, 6, 13]


def test_named_values_stand_on_each_other_up_the_army():
    game = game_with("""
        types.foot = { strength = 4, points = 10 }
        [values]
        unit.weak = "unit.strength <= 2"
        group.spent = "group.weak + group.lost >= 2"
        side.spent = "count(side.groups, each.spent)"
        game.cost = "sum(red.lost, each.points) + highest(red, each.strength) + red.spent"
    """)
    game.play("add red foot x3 group=A", "add red foot group=B", "kill A foot", "lose A foot 2")
    assert (game.group("A")["spent"], game.group("B")["spent"], game.fact("cost")) == (True, False, 15)


def test_damage_spills_through_counters_into_strength():
    game = game_with("""
        types.ship = { strength = 5, shield = 2 }
        counters.shield = { of = "unit", spill = "dents" }
        counters.dents = { of = "unit", start = 1, spill = "strength" }
        rules.t = { for = "unit", inputs = "n", do.count.shield = "-n" }
    """)
    text = game.text("add red ship", "t ship 5")
    assert text.endswith("Red Ship 1: shield is now 0, dents is now 0. Red Ship 1 loses 2: 3 left.")


def test_a_maximum_can_be_a_sum_and_reset_goes_back_to_the_start():
    game = game_with("""
        counters.pips = { of = "side", start = "side.total", max = "side.left + 1" }
        rules.gain = { for = "side", do.count.pips = 9 }
        rules.again = { for = "side", do.reset = "pips" }
    """)
    found = [
        game.play(line) and game.side("red")["pips"] for line in ("add red a x3", "kill a x2", "gain red", "again red")
    ]
    assert found == [3, 3, 2, 3]


def test_a_track_is_set_by_a_sum_that_gives_one_of_its_words():
    game = game_with("""
        counters.sky = { of = "game", track = ["fine", "rain", "snow"] }
        rolls.t = { dice = "d6", do.set.sky = "'snow' if total > 3 else 1" }
    """)
    assert [game.play(f"t = {face}") and game.fact("sky") for face in (6, 1)] == ["snow", "rain"]


def test_a_formation_with_no_commander_has_that_of_the_one_above():
    game = game_with("""
        types = { general = { counts = false, rating = 4 }, foot = {} }
        rolls.t = { for = "unit", dice = "d6", at_most = "commander.rating if commander else 1" }
    """)
    game.play("add red foot group=Van", "add red general name=Grey group=Army", "set Van parent=Army")
    odds = [game.play(line) and game.odds("t foot")["pass"] for line in ("nn", "set Army commander=Grey", "kill Grey")]
    assert odds == ["1/6", "2/3", "1/6"]
