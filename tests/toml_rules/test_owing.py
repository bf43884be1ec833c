import pytest

from refaid.engine.position import Position
from table import Play, write


def game_owing(party, when, *lines):
    rules = f"""
        sides = ["red", "blue"]
        types.foot = {{ quality = 1 }}
        army.break_point = "side.quality"
        rolls.morale = {{ for = "{party}", dice = "d6", at_least = 4, owed.when = "{when}" }}
    """
    return Play(str(write("r.toml", rules)), *lines)


@pytest.mark.parametrize("when", ["side.lost > 0", "group.left < 9", "side.quality < 9", "side.broken"])
def test_a_condition_does_not_search_the_roster_again_for_each_unit(when, monkeypatch):
    game = game_owing("unit", when)
    searches = []
    units = Position.units

    def counted(*args, **how):
        searches.append(args)
        return units(*args, **how)

    monkeypatch.setattr(Position, "units", counted)
    game.play("add red foot x300 group=first")
    assert len(searches) < 30
    assert game.due() == []


def test_a_condition_follows_the_units_that_it_sums():
    game = game_owing("unit", "side.quality < 3", "add red foot x3")
    assert game.due() == []
    game.play("set red foot 1 quality=0")
    assert game.due() == ["morale"] * 3


def test_renaming_a_formation_does_not_owe_its_roll_again():
    game = game_owing("group", "group.lost > 0", "add red foot x3 group=first", "kill red foot")
    game.play("set first name=Guards")
    assert game.due() == ["morale"]
    game.play("morale Guards = 6", "set Guards name=Grenadiers")
    assert game.due() == []
