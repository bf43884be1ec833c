import json

from refaid.api import Aside, OneUnit, Period, Ruleset, Side
from released import STORED
from table import Play, shell, write


def ruleset():
    rules = Ruleset("duel", "Duel", [Side("red", "Red"), Side("blue", "Blue")], [Period(["play"])])

    @rules.command("shoot", {"target": OneUnit()}, outcomes=("no-effect", "hit"))
    def shoot(table, target):
        table.announce("Taking aim.")
        ruling = table.ruling("A shot at ", target)
        shot = table.roll("2d6", "shot", (-1, "for range"), (0, "for nothing"), side=table.enemy(target.side))
        save = table.roll("d6", "save", side=target.side)
        outcome = table.decide("hit" if shot.total > save.total else "no-effect")
        ruling.announce(outcome, f"{shot} against {save}", remark=", at last")
        if outcome == "hit":
            table.announce(target, " falls.")

    @rules.command("nerve", outcomes=("holds",))
    def nerve(table):
        ruling = table.ruling("Red nerve")
        ruling.announce(table.decide("holds"), Aside("red", str(table.roll("d6", "nerve", side="red"))))

    @rules.command("salvo")
    def salvo(table):
        whole = table.ruling("Salvo")
        table.roll("d6", "range")
        table.each(["left", "right"], lambda gun: table.ruling(gun).announce("fired", table.roll("d8", "gun")))
        whole.announce("done")

    return rules


def logged(game, viewer):
    return game.log_json(viewer)[-1]


def test_a_ruling_is_data_and_its_sentence_is_one_rendering():
    result = Play(ruleset(), "add blue foot").play("shoot foot = 5 3 2")
    working = "5+3 thrown at the table, -1 for range = 7 against 2"
    assert result["text"] == f"Taking aim. A shot at Foot 1: {working}: HIT, at last. Foot 1 falls."
    (ruling,) = result["rulings"]
    assert (ruling["title"], ruling["working"], ruling["verdict"]) == ("A shot at Foot 1", working, "HIT")
    assert ruling["consequences"] == ["at last", "Foot 1 falls."]
    shot, save = ruling["throws"]
    assert (shot["side"], shot["purpose"], shot["faces"], shot["total"]) == ("red", "shot", [5, 3], 7)
    assert shot["modifiers"] == [{"amount": -1, "reason": "for range"}]
    assert (save["side"], save["dice"], save["at_table"]) == ("blue", "d6", True)


def test_a_ruling_within_another_keeps_its_own_dice():
    rulings = Play(ruleset()).play("salvo = 1 7 8")["rulings"]
    dice = {each["title"]: [(throw["subject"], throw["faces"]) for throw in each["throws"]] for each in rulings}
    assert dice == {"left": [("left", [7])], "right": [("right", [8])], "Salvo": [("", [1])]}


def test_under_fog_the_dice_of_a_private_working_are_private_too():
    game = Play(ruleset(), "set fog=yes", "nerve = 4")
    assert logged(game, "red")["rulings"][0]["throws"][0]["faces"] == [4]
    theirs = logged(game, "blue")
    assert theirs["text"] == "Red nerve: HOLDS."
    assert (theirs["rulings"][0]["throws"], theirs["rulings"][0]["working"]) == ([], "")


def test_a_ruling_on_a_hidden_unit_is_not_given_to_the_enemy():
    game = Play(ruleset(), "add blue foot hidden=yes", "shoot foot = 5 3 2")
    assert "rulings" in logged(game, "blue")
    assert "rulings" not in logged(game, "red")


def test_a_waiting_line_knows_what_it_has_found_and_whose_dice_are_next():
    game = Play(ruleset(), "add blue foot")
    assert "waits for d6 (Blue)" in game.text("shoot foot = 5 3")
    (waiting,) = game.show()["due"]
    assert (waiting["side"], waiting["title"], waiting["found"]) == ("blue", "A shot at Foot 1", ["Taking aim."])
    assert [throw["total"] for throw in waiting["thrown"]] == [7]
    assert (waiting["wanted"]["purpose"], waiting["wanted"]["dice"]) == ("save", "d6")


def test_a_roll_left_short_by_a_correction_is_owed_once_and_to_its_side():
    game = Play("stalingrad", "add soviet inf x5 group=s", "artillery s inf = 9 1", "artillery s inf = 1 9")
    game.play("next repair", "roll repair soviet 3", "fix 3 artillery s inf = 9 1", "apply")
    assert [(owed["rule"], owed["side"]) for owed in game.show()["due"]] == [("dice", "soviet")]
    game.play("skip")
    assert game.due() == ["repair"]


def test_an_entry_of_format_1_is_given_as_a_ruling_too():
    path = write("old.refaid", (STORED / "format-1/stalingrad.refaid").read_bytes())
    log = json.loads(shell("log", path, "--json"))
    decided = [row for row in log if "outcome" in row and row.get("rulings")]
    assert decided
    for row in decided:
        assert row["rulings"][0]["verdict"] == row["outcome"].replace("-", " ").upper()
        assert row["rulings"][0]["working"] == row["text"]
