"""Whatever it is given, the reader answers with a list, None or a refusal, and soon."""

import random
import runpy
import time
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

import pytest

from refaid.files.army_lists import army_list_in
from refaid.files.sources import Source
from refaid.refusal import Refusal
from refaid.words import clean

HERE = Path(__file__).parent
TEXTS = [dedent(text).encode() for text in runpy.run_path(str(HERE / "test_text_lists.py"))["SHAPES"].values()]
FILES = list(runpy.run_path(str(HERE / "test_roster_files.py"))["FORMS"].values())
SCRAPS = [*"0-([{}])\n\x1b²:#", "0x ", " pts", "9" * 30, "null", "-1", "\n++ ", "\n  • ", "1e999", "Regiment 1"]


def damaged(data, chance):
    for _ in range(chance.randint(1, 5)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 0, 1, 3, 30])
        scraps = [b"", chance.randbytes(1), chance.choice(SCRAPS).encode(), chance.choice(TEXTS)[:60]]
        data = data[:start] + chance.choice(scraps) + data[end:]
    return data


@pytest.mark.parametrize("seed", range(4))
def test_damaged_lists(seed):
    chance = random.Random(seed)
    for _ in range(300):
        data = damaged(chance.choice(chance.choice([TEXTS, FILES])), chance)
        with suppress(Refusal):
            army = army_list_in(Source("list", data, "" if data.isascii() else "mac-roman"))
            for unit in army.units if army else []:
                assert unit.name == clean(unit.name) != ""
                assert unit.count > 0
                assert unit.models is None or unit.models > 0


@pytest.mark.parametrize(
    "scrap", ["1", "(", "1,", " ", "+", ". ", "a: ", "(1 pts) ", "Pikes (5 pts)\n", "Core (5 pts)\n"]
)
def test_long_input_is_read_in_linear_time(scrap):
    text = "Reeve (60 pts)\n" + scrap * (150_000 // len(scrap))
    started = time.process_time()
    with suppress(Refusal):
        army_list_in(Source.from_paste(text))
    assert time.process_time() - started < 5


def test_a_very_long_text_is_judged_by_its_opening():
    assert army_list_in(Source.from_paste("red,Pikes,3\n" * 40_000)) is None
    with pytest.raises(Refusal, match="40,000 lines, and the limit for an army list"):
        army_list_in(Source.from_paste("Pikes (5 pts)\n" * 40_000))
