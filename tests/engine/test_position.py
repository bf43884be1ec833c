from table import game_of


def germans_by_quality(game):
    view = game.view()
    quality = view.rulebook.facts["unit", "quality"]
    return {value: len(units) for value, units in view.counted_by(quality, "german").items()}


def test_the_units_that_count_are_sorted_by_a_fact_as_it_changes():
    game = game_of("hedgehog")
    assert germans_by_quality(game) == {None: 10}
    game.play("set german mg x2 quality=elite")
    game.play("kill german inf")
    assert germans_by_quality(game) == {None: 8, "elite": 2}
    game.play("undo")
    game.play("undo")
    assert germans_by_quality(game) == {None: 10}


def test_a_caller_may_change_the_lists_that_it_is_given():
    game = game_of("hedgehog")
    view = game.view()
    view.counted("german").clear()
    view.counted_by(view.rulebook.facts["unit", "quality"], "german")[None].clear()
    assert len(view.counted("german")) == 10
    assert germans_by_quality(game) == {None: 10}
