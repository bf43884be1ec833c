from table import Play, write

RULES = """
    sides = ["red", "blue"]
    types = { foot = { strength = 5 }, horse = {} }
    counters.order = { of = "group", track = ["steady", "ragged"] }
    counters.glory = { of = "game" }
"""


def game_with(roll, *lines):
    return Play(str(write("r.toml", f'{RULES}[rolls.hit]\ndice = "d6"\nat_least = 1\n{roll}')), *lines)


def test_a_group_counter_leaves_a_unit_in_no_group_alone():
    roll = """
        for = "unit"
        modifiers.steady = { value = 1, when = "group.order <= 'steady'" }
        results.pass = { count = { order = 1 } }
    """
    game = game_with(roll, "add red foot", "add blue foot group=first")
    text = game.text("hit red foot = 3")
    assert "+1 steady" in text
    assert "Foot 1 is in no group, so no order changes." in text
    assert "order" not in game.unit("Foot 1", side="red")
    game.play("hit blue foot = 3")
    assert game.group("first")["order"] == "ragged"


def test_the_effects_of_one_table_have_a_fixed_order_and_tables_go_as_written():
    lose, count = "lose = 2", 'count = { glory = "unit.casualties" }'
    for result, glory in ((f"{{ {lose}, {count} }}", 0), (f"[{{ {lose} }}, {{ {count} }}]", 2)):
        game = game_with(f'for = "unit"\nresults.pass = {result}', "add red foot", "hit red foot = 3")
        assert game.fact("glory") == glory


def test_hundreds_of_like_units_can_be_lost_at_once():
    game = game_with('for = "side"\nresults.pass = { kill = 400 }', "add red foot x500", "hit red = 3")
    assert game.side("red")["lost"] == 400


def test_a_question_keeps_the_number_that_stored_answers_know_it_by():
    roll = 'for = "side"\nagainst = "side"\nresults.pass = [{ on = "self", kill = 2 }, { kill = 1 }]'
    game = game_with(roll, "add red foot x3", "add blue foot", "add blue horse", "hit red blue = 3")
    assert game.owed_ids() == ["question:4#3"]


def test_effects_that_change_nothing_say_nothing():
    roll = 'for = "unit"\nresults.pass = { mark = "tired", unmark = "shaken", set = { glory = 2 } }'
    game = game_with(roll, "add red foot")
    assert game.text("hit foot = 3").endswith("PASS. Glory is now 2. Red Foot 1 now marked 'tired'.")
    assert game.text("hit foot = 3").endswith("PASS.")
    assert game.text("mark foot shaken", "hit foot = 3").endswith("PASS. Red Foot 1 no longer marked 'shaken'.")
