import pytest

from refaid.api import Period, Ruleset, Side, Word
from table import Play


@pytest.fixture
def game():
    game = Play("basic", "add red line x2 group=Kempt", "add red line x3 group=Pack", "add red general name=Picton")
    game.play("set Kempt parent=Fifth", "set Pack parent=fifth", "set Fifth commander=Picton")
    return game


def formations(game, viewer="referee"):
    return {each["name"]: each for each in game.show(viewer)["groups"]}


def test_a_formation_counts_everything_beneath_it(game):
    game.play("set Fifth parent=Corps", "kill Kempt line")
    found = formations(game)
    assert [(name, each["parent"], each["total"], each["lost"]) for name, each in found.items()] == [
        ("Kempt", "Fifth", 2, 1),
        ("Pack", "Fifth", 3, 0),
        ("Fifth", "Corps", 5, 1),
        ("Corps", None, 5, 1),
    ]
    assert found["Fifth"]["commander"] == "Picton"


def test_naming_a_formation_means_all_the_units_beneath_it(game):
    game.refuses("kill Fifth line", "Which", "Kempt", "Pack")
    game.play("exit Fifth")
    assert [unit["status"] for unit in game.units()] == ["exited"] * 5 + ["active"]


def test_renaming_a_formation_or_its_commander_breaks_no_link(game):
    game.play("set Fifth name=Reserve", "set Picton name=Lambert", 'set Kempt name="Eighth Brigade" parent=Pack')
    found = formations(game)
    assert (found["Pack"]["parent"], found["Reserve"]["commander"]) == ("Reserve", "Lambert")
    assert (found["Eighth Brigade"]["parent"], found["Reserve"]["total"]) == ("Pack", 5)
    game.play("undo")
    assert formations(game)["Kempt"]["parent"] == "Reserve"


def test_an_old_name_can_be_used_again(game):
    game.play("set Kempt name=Eighth", "add red line group=Kempt", "set Kempt parent=Eighth")
    found = formations(game)
    assert (found["Kempt"]["parent"], found["Eighth"]["parent"], found["Eighth"]["total"]) == ("Eighth", "Fifth", 3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set Fifth parent=Kempt", "cannot be over it too"),
        ("set Fifth parent=fifth", "under itself"),
        ("set Kempt name=pack", "already has a formation called Pack"),
        ("set Kempt commander=Ney", "not on the same side"),
        ("set Kempt commander=Nobody", "No unit is called"),
        ("set Kempt commander=Pack", "takes one"),
        ("set Picton parent=Fifth", "No group is called 'Picton'"),
        ("set red parent=Fifth", "is set for a formation"),
    ],
)
def test_what_makes_no_sense_is_refused(game, line, cause):
    game.play("add blue general name=Ney")
    game.refuses(line, cause)


def test_a_parent_with_nothing_left_in_it_is_gone(game):
    game.play("set Kempt parent=Sixht", "set Kempt parent=none", "set Pack name=Sixht")
    assert {name: each["parent"] for name, each in formations(game).items()} == {
        "Kempt": None,
        "Sixht": "Fifth",
        "Fifth": None,
    }


def test_a_formation_may_be_empty(game):
    assert "Kempt now has no commander" in game.text("set Kempt group=Pack", "set Kempt commander=none")
    assert formations(game)["Kempt"]["total"] == 0


def test_a_rename_takes_facts_and_owed_rolls_with_it():
    game = Play("landships", "t allied h1 inf 4 4", "set h1 pinned=yes", "next pin-removal", "set h1 name=wood")
    assert game.show()["due"][0]["group"] == "wood"
    assert game.outcome("roll wood 1") == "unpinned"
    game = Play("stalingrad", "add german inf x2 group=g1", "set g1 cp=9", "set g1 name=first")
    assert game.group("first")["cp"] == 9


def test_lines_follow_a_rename_that_a_correction_puts_before_them(game):
    game.play("nn", "kill Kempt line", "late set Kempt name=Eighth")
    assert (formations(game)["Eighth"]["lost"], game.due()) == (1, [])


def test_naming_a_plain_group_of_one_still_renames_its_unit():
    game = Play("basic", "add red gun group=battery")
    assert "set group battery name=Mercer" in game.text("set battery name=Mercer")
    game.play("set group battery name=Troop")
    assert (game.unit("Mercer")["group"], list(formations(game))) == ("Troop", ["Troop"])


def test_a_rulesets_own_fact_wins_over_the_new_words():
    rules = Ruleset("own", "Own", [Side("red", "Red")], [Period(["play"])])
    rules.fact("commander", "unit", None, Word(), seen="all")
    game = Play(rules, "add red line x2 group=Kempt", "set Kempt commander=Anybody")
    assert [unit["commander"] for unit in game.units()] == ["Anybody", "Anybody"]


def test_the_enemy_sees_no_hidden_formation_or_commander(game):
    game.play("add red line x2 group=Ambush hidden=yes", "set Ambush parent=Secret", "set Secret parent=Fifth")
    game.play("add red spy name=Grant hidden=yes", "set Kempt commander=Grant", "set Ambush name=Trap")
    seen = formations(game, "blue")
    assert (list(seen), seen["Kempt"]["commander"], seen["Fifth"]["total"]) == (["Kempt", "Pack", "Fifth"], None, 5)
    assert not any(word in game.log("blue") for word in ("Ambush", "Secret", "Grant", "Trap"))
    assert formations(game, "red")["Fifth"]["total"] == 7


def test_a_parent_that_is_new_is_said_to_be():
    game = Play("basic", "add red line group=Kempt", "add red line group=Pack")
    assert "Fifth is a new Red formation." in game.text("set Kempt parent=Fifth")
    assert "new" not in game.text("set Pack parent=Fifth")
    game.refuses("set Fifth name=None", "cannot be called none")
