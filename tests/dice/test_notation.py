import pytest

from refaid.dice.notation import parse
from refaid.refusal import Refusal
from table import Play


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("2D6 + 1 = 3 4", 8),
        ("d10−1 = 0", 9),
        ("d10-d10 = 3 8", -5),
        ("2d6x10 = 7", 70),
        ("2d6+1 = 12", 13),
        ("d% = 0", 100),
        ("d66 = 35", 35),
        ("d66 = 3 5", 35),
        ("2d66 = 35 1 2", 47),
        ("2dav = 2 5", 7),
        ("d{-1,0,1} = -1", -1),
        ("4d6kh3 = 1 6 4 3", 13),
        ("2d6kl1 = 5 2", 2),
        ("2d6! = 6 2 6 1", 15),
        ("3d6r1 = 1 4 5 1", 10),
        ("4d6+1 4+ = 1 2 3 6", 2),
        ("3d6 2- = 1 2 3", 2),
        ("2d6! 5+ = 6 1 5", 2),
        ("10-d6 = 4", 6),
    ],
)
def test_table_dice_come_to_their_total(line, total):
    assert Play("basic").play(line)["values"]["total"] == total


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("d6 = 7", "no face 7"),
        ("dav = 1", "no face 1"),
        ("2d6 = 13", "cannot come to 13"),
        ("d66 = 17", "cannot come to 17"),
        ("2d{0,5} = 7", "cannot come to 7"),
        ("2d6 = 1 2 3", "too many"),
        ("2d6 = x", "not a face"),
        ("d1!", "for ever"),
        ("d0", "no faces"),
        ("0d6", "no dice"),
        ("1001d6", "limit is 1,000"),
        ("10d6>=4", "10d6 4+"),
        ("d66=17", "cannot succeed"),
        ("2d6>12", "cannot succeed"),
        ("2d6kh3", "cannot keep"),
        ("2d6+", "cannot read"),
        ("2d6q", "cannot read"),
    ],
)
def test_impossible_dice_are_refused(line, cause):
    Play("basic").refuses(line, cause)


def test_the_log_says_how_the_line_was_read():
    text = Play("basic").text("4d6kh3+1 Stärke check = 1 6 4 3")
    assert text.startswith(
        "Stärke check, 4d6kh3+1 (4 dice of 6 sides, keeping the highest 3 plus 1): 6+4+3 (dropped 1) +1"
    )


def test_equals_joined_to_the_dice_is_a_comparison():
    assert Play("basic").odds("2d6=7") == {"yes": "1/6", "no": "5/6"}


@pytest.mark.parametrize(
    ("text", "advice"), [("10d6>4", "To count hits, write 10d6 5+."), ("2d6>12", "number to beat.")]
)
def test_counting_hits_is_suggested_only_where_a_die_could_hit(text, advice):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert str(refusal.value).endswith(advice)
