import pytest

from refaid.api import Refusal
from refaid.dice.notation import parse
from refaid.dice.throwing import from_total, throw


@pytest.mark.parametrize(
    ("text", "faces", "value", "working"),
    [
        ("2d6x10-d4+1", [3, 4, 2], 69, "(3+4) x10 - 2 +1"),
        ("10-2d6", [1, 2], 7, "- (1+2) +10"),
        ("3d6r1kh2", [1, 5, 3, 6], 11, "6+5 (rerolled 1) (dropped 3)"),
        ("2d6!+1 4+", [6, 2, 3], 2, "6 2 3 +1 each"),
    ],
)
def test_the_working_shows_every_face(text, faces, value, working):
    left = list(faces)
    assert throw(parse(text), lambda die: left.pop(0)) == (value, working)


def test_a_called_total_is_multiplied_and_modified():
    assert from_total(parse("100-2d6x10"), 7) == (30, "-7 x10 +100")


def test_an_explosion_that_goes_on_and_on_is_refused():
    with pytest.raises(Refusal, match="dice in one explosion"):
        throw(parse("1000d6!"), lambda die: 6)
