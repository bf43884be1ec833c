from fractions import Fraction

import pytest

from refaid_landships.small_arms import fate_of
from table import Play

STRENGTHS = ((2, 4), (5, 8), (9, 15), (16, 22), (23, 29), (30, 99))
TABLE = [
    "H3 H4 E E E E",
    "H2 H3 H4 H4 E E",
    "- H2 H3 H4 H4 E",
    "- - H2 H3 H3 H4",
    "- - - H2 H2 H3",
    "- - - - H2 H2",
    "- - - - - H1",
    "- - - - - -",
]


def test_all_48_cells_from_both_ends_of_each_column():
    game = Play("landships")
    for row, cells in enumerate(TABLE):
        for end in (0, 1):
            outcomes = [game.outcome(f"f {column[end]} +{row} = 1") for column in STRENGTHS]
            assert " ".join(outcomes).replace("no-effect", "-") == cells


def test_weak_and_fractional_fire():
    game = Play("landships")
    assert (game.outcome("f 1.5 = 1"), game.outcome("f 4.9 = 1")) == ("no-effect", "H3")


@pytest.mark.parametrize(
    ("modifier", "chances"),
    [
        ("-1", "2/9 13/36 7/12 25/36 3/4 31/36"),
        ("+0", "5/36 1/4 5/12 19/36 23/36 3/4"),
        ("+3", "0 0 1/18 5/36 7/36 5/18"),
    ],
)
def test_each_units_chance_of_elimination(modifier, chances):
    game = Play("landships", "t central h inf 4")
    each = [game.play(f"odds f {low} h {modifier}").get("each", {}).get("Inf 1", {}) for low, _ in STRENGTHS]
    assert " ".join(unit.get("eliminated", "0") for unit in each) == chances


def test_morale_four_with_no_roster():
    (odds,) = Play("landships").play("odds f 9 4")["each"].values()
    assert {fate: Fraction(chance) * 36 for fate, chance in odds.items()} == {
        "no-effect": 12,
        "pinned": 3,
        "retreats": 6,
        "eliminated": 15,
    }


def test_one_die_decides_each_unit_and_those_falling_back_split_off():
    game = Play("landships", "t central h inf 5 4 4", "t central h tank")
    assert game.outcome("f 12 h = 2 3 4 5") == "H3"
    fates = [(unit["status"], unit["pinned"], unit["group"]) for unit in game.units()]
    assert fates == [
        ("destroyed", False, "h"),
        ("active", True, "h"),
        ("active", True, "h-back"),
        ("active", False, "h"),
    ]
    assert "retreat" not in game.text("undo", "f 12 h = 2 4 4 4").lower()


@pytest.mark.parametrize(
    ("line", "outcome"), [("note x", "H4"), ("breakdown tank = 1", "E"), ("set tank_cover=no", "E")]
)
def test_only_a_working_tank_gives_cover(line, outcome):
    game = Play("landships", "t central h tank", "t central h inf 4", line)
    assert game.outcome("f 12 h = 1" + " 6" * (outcome != "E")) == outcome
    assert game.unit("Tank 1")["status"] == "active"


def pinned(*lines, **settings):
    return Play("landships", "t allied h inf 4 3", "set h pinned=yes", "next pin-removal", *lines, **settings)


def test_pin_odds():
    assert pinned().odds("unpin h") == {"unpinned": "1/3", "pinned": "1/2"} | dict.fromkeys(
        ("charge", "hardening", "demoralization", "retreat", "panic", "surrender"), "1/36"
    )
    assert pinned(heroism="no").odds("unpin h")["pinned"] == "2/3"
    automatic = pinned(pin_rolls="no")
    assert (automatic.due(), automatic.unit("Inf 1")["pinned"]) == ([], False)


@pytest.mark.parametrize(
    ("lines", "state"),
    [
        (["r 6 1"], (False, 4, "charge", "active")),
        (["r 6 2"], (False, 5, None, "active")),
        (["r 6 3"], (False, 3, None, "active")),
        (["unpin h = 6 4"], (True, 4, None, "active")),
        (["r 6 5", "nn", "nn"], (False, 4, "panic", "active")),
        (["r 6 5", "calm h"], (False, 4, None, "active")),
        (["r 6 6", "no"], (False, 4, None, "active")),
        (["r 6 6", "yes"], (True, 4, None, "destroyed")),
    ],
)
def test_heroism(lines, state):
    game = pinned(*lines)
    assert tuple(game.unit("Inf 1")[key] for key in ("pinned", "morale", "seized", "status")) == state
    assert game.due() == []


def test_guns_have_no_heroism_and_a_loose_unit_is_its_own_stack():
    game = Play("landships", "add allied art pinned=yes", "next pin-removal")
    assert game.outcome("r 6") == "pinned"


def test_stacks_split_and_merge():
    game = Play("landships", "t allied a inf 4 4", "t allied a mg 5", "stack b a mg")
    assert [unit["group"] for unit in game.units()] == ["a", "a", "b"]
    game.play("merge a b")
    assert {unit["group"] for unit in game.units()} == {"b"}


def test_batteries():
    game = Play("landships", "t allied g art 3 3 3 3", "t allied g at 3")
    game.refuses("mission g 1412", "not in a battery")
    game.refuses("battery A art x2", "needs at least 3")
    game.play("battery A art x3", "mission art 1 1412 ammo=gas", "mission at 0101")
    game.refuses("mission art 2 1412 ammo=he", "already firing")
    assert "1500" in game.text("k art 1", "nn", "mission art 2 1500")


def test_observers():
    game = Play("landships", "observer central 1412")
    game.refuses("spot fo air", "never")
    game.play("f 4 1412 = 6")
    assert game.show("allied")["units"] == []
    game.play("f 4 1412 = 1 6")
    assert [(unit["name"], unit["facts"]["pinned"]) for unit in game.show("allied")["units"]] == [("FO 1", True)]


def test_breakdowns():
    assert Play("landships", "add allied tank").odds("breakdown tank")["saved"] == "1/2"
    assert Play("landships", "add allied tank", fewer_breakdowns="no").outcome("breakdown tank") == "broken-down"


@pytest.mark.parametrize(
    ("kill_number", "sixths_by_morale"),
    [
        (1, "1/0/5 1/1/4 1/2/3 1/3/2 1/4/1 1/5/0"),
        (2, "2/0/4 2/0/4 2/1/3 2/2/2 2/3/1 2/4/0"),
        (3, "3/0/3 3/0/3 3/0/3 3/1/2 3/2/1 3/3/0"),
        (4, "4/0/2 4/0/2 4/0/2 4/0/2 4/1/1 4/2/0"),
    ],
)
def test_one_units_fate_for_every_die_and_morale(kill_number, sixths_by_morale):
    for morale, sixths in enumerate(sixths_by_morale.split(), 1):
        fates = [fate_of(die, kill_number, morale) for die in range(1, 7)]
        assert f"{fates.count('eliminated')}/{fates.count('pinned')}/{fates.count('retreats')}" == sixths


def test_a_unit_with_no_morale_leaves_its_retreat_to_the_table():
    game = Play("landships", "t central h inf")
    assert "Inf 1: 5, over H3: PINNED, and back 2 hexes if its morale is under 5." in game.text("f 12 h = 3 5")


def test_a_stack_placed_under_another_is_in_another_hex():
    game = Play("landships", "t central hq inf 4", "t central h inf 4 4", "set h parent=hq", "f 30 hq = 1")
    assert game.side("central")["lost"] == 1


def test_the_die_for_fire_at_a_hidden_stack_is_like_that_for_an_empty_hex():
    game = Play("landships", "observer central 1412", "t central h inf 4")
    throws = [game.play(f"f 4 {stack} = 6")["rulings"][0]["throws"][0] for stack in ("", "1412", "h")]
    assert [throw["side"] for throw in throws] == [None, None, "allied"]
