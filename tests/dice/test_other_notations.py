from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from refaid.commands.parsing import parse_line
from refaid.dice.notation import parse, parse_with_label
from refaid.dice.part_thrown import spread_after
from refaid.dice.throwing import throw
from refaid.files.scenarios import find_scenario
from refaid.game.dice_wanted import dice_wanted
from refaid.game.playing import in_memory
from refaid.refusal import Refusal
from table import Play, write


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("4d6 kh3 = 6 5 4 1", 15),
        ("4d6 kh3 +1 strength = 6 5 4 1", 16),
        ("4d6 keep highest 3 = 6 5 4 1", 15),
        ("4d6 drop lowest = 6 5 4 1", 15),
        ("4d6dl1 = 6 5 4 1", 15),
        ("4d6d1 = 6 5 4 1", 15),
        ("4d6 dh2 = 6 5 4 1", 5),
        ("d20ro1 = 1 7", 7),
        ("2d6ro<=2 = 2 5 1", 6),
        ("3d6 reroll 1s 4+ = 1 4 2 6", 2),
        ("2d6 ! = 6 1 2", 9),
        ("2d6 cover -1 = 3 3", 5),
        ("2d6+1 hill (−2), flank+4 = 6", 9),
        ("2d6 minus 1 = 3 3", 5),
        ("3d6 4+ cover -1 = 4 5 6", 2),
        ("2 * 1d6 = 4", 8),
        ("3+2x2d6 = 7", 17),
        ("(d6+1)x10 = 4", 50),
        ("d6/2 = 5", 3),
        ("d6/2 down = 5", 2),
        ("d6//2 = 5", 2),
        ("2d6 / 3 + 1 = 7", 4),
        ("(2d6+1)/2 rounded down = 3 3", 3),
        ("10-d6/2 = 3", 8),
        ("d% = 70 3", 73),
        ("d100 = 7 3", 73),
        ("d% = 00 3", 3),
        ("d% = 00 0", 100),
        ("2d% = 70 3", 73),
        ("2d% = 70 0 10 3", 83),
    ],
)
def test_the_total(line, total):
    assert Play("basic").play(line)["values"]["total"] == total


@pytest.mark.parametrize(
    "label",
    [
        "1st Brigade",
        "T-34",
        "R1",
        "D2 company",
        "keep",
        "drop zone",
        "Inf x2",
        "1/45e",
        "KV-1",
        '"cover -1"',
        "turn 3",
        "- Ney",
    ],
)
def test_a_label_is_still_a_label(label):
    assert parse_with_label(f"2d6 {label}") == (parse("2d6"), label)


def test_a_modifier_moves_from_the_label_to_the_dice():
    assert parse_with_label("2d6>7 cover -1 (hill +2)") == (parse("2d6-1+2>7"), "cover (hill)")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1d6 1d20", "line of its own"),
        ("2d6 fire d6", "line of its own"),
        ("4d6+1 kh3", "straight after the die"),
        ("10d6 muskets 4+", "counts hits"),
        ("2d6 morale <= 7", "2d6<=7"),
        ("2d6 cover - 1", "2d6-1"),
        ("d20 adv", "2d20kh1"),
        ("2xd6", "two ways"),
        ("d20ro2", "two ways"),
        ("d20ro<3", "two ways"),
        ("2d6dl2", "cannot drop"),
        ("4d6kh3dl1", "two options of one kind"),
        ("d6/0", "by 0"),
        ("(d6+d8)/2", "one kind"),
        ("(2d6+1", "brackets"),
        ("6d6/2 4+", "Hits"),
        ("d% = 73 3", "too many"),
        ("d% = 70 0 3", "too many"),
    ],
)
def test_doubt_is_refused(line, cause):
    Play("basic").refuses(line, cause)


def test_dice_alone_take_no_label():
    with pytest.raises(Refusal, match="not part of the dice"):
        parse("2d6 cover -1")


def test_the_working_says_how_a_division_was_rounded():
    assert "(3+4) /2 rounded up +1" in Play("basic").text("2d6/2+1 = 3 4")


@pytest.mark.parametrize("known", [(), (3,)])
@pytest.mark.parametrize("text", ["3d6/2", "(3d6-5)/4 down", "d6/2-2d6/3", "3d6dl1/2", "2*(2d6+1)+d6", "3d6x3/2"])
def test_odds_are_those_of_every_throw(text, known):
    dice = parse(text)
    totals = Counter()
    for faces in product(range(1, 7), repeat=3 - len(known)):
        fallen = iter((*known, *faces))
        totals[throw(dice, lambda _, fallen=fallen: next(fallen)).value] += 1
    found = spread_after(dice, known)
    assert found.exact
    assert found.chances == {total: Fraction(ways, totals.total()) for total, ways in totals.items()}
    low, high = dice.bounds()
    assert low <= min(totals) <= max(totals) <= high


def test_one_number_for_each_die_comes_before_tens_and_units():
    write("a.csv", "d%,R\n1-70,-> b\n71-100,far")
    write("b.csv", "d6,R\n1-6,near")
    game = Play("basic", "chart add a a.csv", "chart add b b.csv")
    assert [game.outcome(f"chart a = {faces}") for faces in ("70 3", "80 3", "60 3 4")] == ["near", "far", "near"]


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [("4d6 dl1", [6, 5, 4, 1], 15), ("d20ro1", [1, 7], 7), ("2d6/2 cover -1", [3, 4], 3), ("2 * 1d6", [4], 8)],
)
def test_the_tray_takes_a_die_at_a_time(text, faces, total):
    game = in_memory(find_scenario("basic", ""))
    line = parse_line(text, game.view())
    for thrown, face in enumerate(faces):
        assert face in dice_wanted(game, line, faces[:thrown]).choices
    assert dice_wanted(game, line, faces) is None
    assert game.submit(line, faces).values["total"] == total
