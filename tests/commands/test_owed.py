from table import Play


def test_a_line_waits_for_the_rest_of_its_dice_and_undoes_as_one():
    game = Play("basic", "3d6 = 2 5")
    assert game.due() == ["dice"]
    assert game.play("roll 6")["values"]["total"] == 13
    game.play("undo")
    assert game.due() == []


def test_with_table_dice_the_aid_always_asks():
    game = Play("basic", "2d6", dice="table")
    game.refuses("roll", "force roll")
    assert game.play("roll 3", "roll 4")["values"]["total"] == 7


def test_the_oldest_waiting_line_is_fed_until_it_is_done():
    game = Play("basic", "3d6 first", "3d6 second", "r 1", dice="table")
    assert game.text("r 2 3").startswith("first")


def test_naming_the_rule_goes_on_with_its_waiting_dice():
    assert Play("hedgehog", "r 6").outcome("r superiority 1") == "german"


def test_a_number_picks_a_later_item_of_several_alike():
    game = Play("basic", "3d6 first", "3d6 second", dice="table")
    game.refuses("roll #3", "No #3 roll is owed")
    assert game.text("roll dice #2 1 2 3").startswith("second")
