import pytest

from refaid.api import Period, Refusal, Ruleset, Side
from refaid.commands.parsing import parse_line
from refaid.game.dice_wanted import Slot, dice_wanted
from table import game_of


def wanted(game, text, *faces):
    return dice_wanted(game, parse_line(text, game.view()), faces)


def faces_in(tray):
    return [slot.face for slot in tray.slots]


def test_an_owed_roll_says_whose_dice_it_wants_and_why():
    game = game_of("hedgehog", "k gi x4", "nn", "nn")
    tray = wanted(game, "roll morale", 5)
    assert (tray.title, tray.cite, tray.side, tray.dice) == ("German morale", "30.2", "german", "2d6")
    assert tray.slots == [Slot(5, "german", "", "morale"), Slot(None, "german", "", "morale")]
    assert (tray.modifiers, tray.choices) == (((3, "for 4 lost last turn"),), [1, 2, 3, 4, 5, 6])


def test_the_faces_are_submitted_as_one_entry():
    game = game_of("tractor-factory")
    line = parse_line("f g1 s1", game.view())
    assert dice_wanted(game, line, [1, 10]) is None
    assert game.submit(line, [1, 10]).outcome == "no-effect"
    assert [entry.line for entry in game.history.entries[1:]] == ["fire g1 s1 = 1 10"]


@pytest.mark.parametrize(
    ("line", "faces", "cause"),
    [
        ("2d6", [7], "no face 7"),
        ("d66", [35], "no face 35"),
        ("2d6", [1, 2, 3], "Too many dice"),
        ("2d6", ["ace"], "not a face of a die"),
        ("undo", [1], "throws no dice"),
        ("fire g1 g2", [], "same side"),
    ],
)
def test_bad_faces_and_lines_are_refused(line, faces, cause):
    with pytest.raises(Refusal, match=cause):
        wanted(game_of("tractor-factory"), line, *faces)


@pytest.mark.parametrize("line", ["note hello", "undo", "next"])
def test_a_line_with_no_dice_wants_none(line):
    assert wanted(game_of("tractor-factory"), line) is None


def test_a_lone_face_is_never_taken_for_a_total():
    assert faces_in(wanted(game_of("tractor-factory"), "2d6", 5)) == [5, None]


def test_a_waiting_line_goes_on_from_the_dice_that_it_has():
    game = game_of("tractor-factory", "3d6 = 2 4")
    assert faces_in(wanted(game, "roll")) == [2, 4, None]
    assert wanted(game, "roll", 6) is None
    assert game.submit(parse_line("roll", game.view()), [6]).values == {"total": 12}


@pytest.mark.parametrize(
    ("dice", "faces", "slots", "choices"),
    [
        ("d66", [3], [3, None], [1, 2, 3, 4, 5, 6]),
        ("dav", [], [None], [2, 3, 4, 5]),
        ("d6+d4", [6], [6, None], [1, 2, 3, 4]),
        ("2d4!", [], [None, None], [1, 2, 3, 4]),
        ("2d4!", [4], [4, None, None], [1, 2, 3, 4]),
        ("2d4r1", [1, 1], [1, 1, None, None], [1, 2, 3, 4]),
        ("2d10", [0], [10, None], list(range(1, 11))),
    ],
)
def test_each_single_die_has_a_slot(dice, faces, slots, choices):
    tray = wanted(game_of("tractor-factory"), dice, *faces)
    assert (faces_in(tray), tray.choices) == (slots, choices)


def test_a_bucket_of_dice_keeps_the_wanted_one_among_the_slots():
    game = game_of("tractor-factory")
    tray = wanted(game, "200d6")
    assert (tray.earlier, len(tray.slots), tray.more) == (0, 60, 140)
    tray = wanted(game, "200d6", *[3] * 100)
    assert (tray.earlier, faces_in(tray), tray.more) == (55, [3] * 45 + [None] * 15, 85)


def test_the_defenders_die_follows_the_attackers():
    game = game_of("tractor-factory")
    assert [slot.side for slot in wanted(game, "fire g1 s1").slots] == ["german", "soviet"]
    tray = wanted(game, "fire g1 s1", 3)
    assert (tray.side, tray.purpose, tray.found) == ("soviet", "defence", ["German attack: 3+8 = 11."])


def test_a_batch_is_shown_once_the_table_has_called_for_it():
    game = game_of("sunken-road")
    assert faces_in(wanted(game, "f 12 c2 +1")) == [None]
    tray = wanted(game, "f 12 c2 +1", 2)
    assert [slot.label for slot in tray.slots] == ["", "c2 Inf", "c2 Inf", "c2 Inf"]
    assert tray.found == ["H3: now a d6 for each of 3 Inf."]
    tray = wanted(game, "f 12 c2 +1", 2, 1)
    assert (tray.title, tray.found) == ("Small arms, strength 12, column 9-15", ["H3.", "Inf 3: ELIMINATED."])


def game_with(rule):
    rules = Ruleset("trial", "Trial", [Side("red", "Red"), Side("blue", "Blue")], [Period(["play"])])
    rules.command("go")(rule)
    return game_of(rules)


@pytest.mark.parametrize("exception", range(3, 19))
def test_a_die_that_just_one_total_does_without_is_not_shown_as_coming(exception):
    def go(table):
        if table.roll("3d6", "hit").total != exception:
            table.roll("d8", "damage")
        table.roll("d4", "ammunition")

    assert [slot.purpose for slot in wanted(game_with(go), "go").slots] == ["hit", "hit", "hit", "ammunition"]


def test_a_die_that_only_a_tie_does_without_is_not_shown_as_coming():
    def go(table):
        if table.roll("d10", "ours", (7, "elan")).total != table.roll("d10", "theirs").total:
            table.roll("d6", "damage")

    assert [slot.purpose for slot in wanted(game_with(go), "go").slots] == ["ours", "theirs"]


def test_a_draw_offers_its_options():
    def go(table):
        table.announce(table.draw(["ace", "ace high", "king"], "card", side="red"), table.roll("d6", "pips"))

    game = game_with(go)
    assert wanted(game, "go").choices == ["ace", "ace high", "king"]
    tray = wanted(game, "go", "ace high")
    assert (faces_in(tray), tray.found) == (["ace high", None], ["Red card: ace high."])


def test_a_rule_that_only_speaks_has_found_what_it_said():
    def go(table):
        table.announce(f"It is a {table.decide('hit' if table.roll('d6', 'aim').total > 3 else 'miss')}.")
        table.roll("d6", "damage")

    assert wanted(game_with(go), "go", 5).found == ["It is a hit."]
