import pytest

from refaid.api import Refusal
from refaid.commands.parsing import parse_line
from refaid.game.dice_wanted import Slot, dice_wanted
from tests.table import game_of


def wanted(game, text, *faces):
    return dice_wanted(game, parse_line(text, game.view()), faces)


def faces_in(tray):
    return [slot.face for slot in tray.slots]


def test_an_owed_roll_says_whose_dice_it_wants_and_why():
    game = game_of("hedgehog", "k gi x4", "nn", "nn")
    tray = wanted(game, "roll morale", 5)
    assert (tray.title, tray.cite, tray.side, tray.dice) == ("German morale", "30.2", "german", "2d6")
    assert tray.slots == [Slot(5, "german", "", "morale"), Slot(None, "german", "", "morale")]
    assert (tray.modifiers, tray.choices) == (((3, "for 4 lost"),), [1, 2, 3, 4, 5, 6])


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
        ("2d6", ["ace"], "no face of a die"),
        ("undo", [1], "throws no dice"),
        ("fire g1 g2", [], "same side"),
    ],
)
def test_bad_faces_and_lines_are_refused(line, faces, cause):
    with pytest.raises(Refusal, match=cause):
        wanted(game_of("tractor-factory"), line, *faces)
