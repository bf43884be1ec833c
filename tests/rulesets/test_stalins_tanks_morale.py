import pytest

from table import Play

QUALITIES = ("poor", "standard", "elite")


@pytest.mark.parametrize(
    ("units", "points"),
    [
        (1, (1, 1, 1)),
        (5, (2, 2, 3)),
        (7, (3, 3, 4)),
        (10, (3, 4, 5)),
        (11, (4, 5, 6)),
        (15, (5, 6, 8)),
        (16, (5, 7, 8)),
        (18, (6, 8, 9)),
        (19, (6, 8, 10)),
        (20, (6, 8, 10)),
        (74, (23, 30, 37)),
    ],
)
def test_hesitation_points(units, points):
    games = [
        Play("stalins-tanks", f"add german inf x{units}", "add german mine x6", german__quality=q) for q in QUALITIES
    ]
    assert tuple(game.side("german")["hesitation_point"] for game in games) == points


SHAKEN = ["0", "1/36", "1/12", "1/6", "5/18", "5/12", "7/12", "13/18", "5/6", "11/12", "35/36", "1", "1", "1"]


@pytest.mark.parametrize("modifier", range(-2, 10))
def test_chance_of_becoming_shaken(modifier):
    for easier, quality in enumerate(reversed(QUALITIES)):
        game = Play("stalins-tanks", "add soviet inf x20", soviet__quality=quality, soviet__hesitation_percent=1)
        game.play("set german shaken=yes", f"k si x{modifier + 3}", "nn")
        assert game.odds("roll morale")["shaken"] == SHAKEN[modifier + 2 + easier]


def test_announced_at_once_then_owed_every_own_player_turn_until_shaken():
    game = Play("hedgehog", "k gi x3")
    assert "HESITATION POINT" in game.text("k gm")
    assert game.due("morale") == []
    game.play("nn")
    assert game.due()[-2:] == ["morale", "reinforcements"]
    assert game.outcome("r morale 6") == "holds"
    assert game.outcome("nn", "nn", "r morale 10") == "shaken"
    game.play("nn", "nn")
    assert game.due("morale") == []


def test_an_old_check_reads_the_losses_of_its_day_and_the_rest_lapse():
    game = Play("hedgehog", "k gi x4", "nn", "nn", "k gm", "nn")
    assert game.odds("roll morale")["shaken"] == "7/12"
    assert "Lapsed" in game.text("r morale 12")
    assert game.due("morale") == []


@pytest.mark.parametrize(("reading", "chance"), [("enemy-turn", "1/6"), ("since-own-turn-began", "7/12")])
def test_losses_in_ones_own_turn(reading, chance):
    assert Play("hedgehog", "nn", "k gi x4", "nn", "nn", morale_losses=reading).odds("r morale")["shaken"] == chance


@pytest.mark.parametrize(("reading", "checks"), [("pauses", 0), ("latches", 1)])
def test_arrivals_that_lift_the_point(reading, checks):
    game = Play("hedgehog", "k gi x4", "nn", "r morale 2", "r reinforcements 11", "nn", "nn", hesitation=reading)
    assert (game.side("german")["hesitation_point"], len(game.due("morale"))) == (8, checks)


def test_contingents_break_apart_and_the_side_is_shaken_when_all_are():
    game = Play("stalins-tanks", "add soviet inf x3", "add soviet t34c x2 quality=elite", soviet__quality="poor")
    game.play("k si st34c", "nn")
    assert game.due("morale") == ["morale"] * 2
    assert (game.outcome("r morale 9"), game.outcome("r morale 9")) == ("shaken", "holds")
    assert not game.side("soviet")["shaken"]
    assert "Soviet Elite morale" in game.text("nn", "nn", "r morale 11")
    assert game.side("soviet")["shaken"]


def test_the_switches():
    assert Play("hedgehog", "k gi x6", "nn", morale="no").due("morale") == []
    assert Play("route-patrol", trucks_count="no").side("german")["total"] == 8


@pytest.mark.parametrize(
    ("quality", "passes", "light"), [("poor", "1/3", "1/6"), ("standard", "1/2", "1/4"), ("elite", "2/3", "1/3")]
)
def test_discombobulation_and_barrage_odds(quality, passes, light):
    game = Play("stalins-tanks", soviet__quality=quality)
    assert game.odds("d soviet")["pass"] == passes
    assert [game.odds("barrage soviet light")[weight] for weight in ("light", "heavy")] == [light, light]


def test_a_batch_tests_each_unit():
    assert Play("hedgehog").play("d soviet x3 = 1 4 3")["values"] == {"passed": 2, "failed": 1}


def test_a_barrage_is_spent_only_when_it_arrives():
    game = Play("stalins-tanks", "add soviet heavy-barrage")
    assert game.outcome("barrage soviet heavy = 6") == "none"
    assert game.play("barrage soviet heavy = 1 3")["values"] == {"scattered": True}
    game.refuses("barrage soviet heavy", "no heavy barrage")


@pytest.mark.parametrize(
    ("lines", "chance"),
    [
        (["r morale 12", "r morale 2"], "1/6"),
        (["r morale 2", "r morale 12"], "1/6"),
        (["r morale 12", "r morale 12"], "1/36"),
        (["r morale 12", "r morale 2", "k st34c"], "1/36"),
    ],
)
def test_the_enemy_counts_as_shaken_only_when_every_contingent_on_the_map_is(lines, chance):
    forces = ["add soviet inf x3", "add soviet t34c x2 quality=elite", "add german inf x3"]
    game = Play("stalins-tanks", *forces, german__hesitation_percent=1, soviet__hesitation_percent=1)
    game.play("k si st34c", "nn", *lines, "k gi", "nn")
    assert game.odds("roll morale german")["shaken"] == chance


def test_a_hesitation_point_of_none_is_worked_out_again():
    game = Play("hedgehog", "set german hesitation_point=1", "set german hesitation_point=none", "k gi")
    assert (game.side("german")["hesitation_point"], game.side("german")["hesitating"]) == (4, False)


def test_a_correction_that_leaves_a_barrage_short_of_dice_owes_one_item_naming_its_side():
    game = Play("stalins-tanks", "add soviet heavy-barrage", "note nothing", "barrage soviet heavy = 4", aircraft="no")
    game.play("fix 2 set soviet quality=elite", "answer apply")
    assert [owed["side"] for owed in game.show()["due"]] == ["soviet"]
