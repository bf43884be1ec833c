import asyncio

import pytest
from textual.events import Key, MouseMove, Paste

from refaid.tui.terminal.arrivals import Arrivals

NAMES = {"\r": "enter", "\n": "ctrl+j", "\t": "tab", "\x10": "ctrl+p", "\x00": "up"}


def keys(text, gap=0.0001, start=100.0):
    made = [Key(NAMES.get(character, character), character) for character in text]
    for place, key in enumerate(made):
        key.time = start + place * gap
    return made


def taken(*batches, timed_from=0.0, is_editing=True):
    """Each batch arrives once the one before has been taken. A key comes out as its name, and a paste in a list."""

    async def take_all():
        arrivals = Arrivals(lambda: is_editing)
        arrivals.timed_from = timed_from
        found = []
        for batch in batches:
            for event in batch:
                arrivals.put(event)
            while arrivals.peek():
                event = await arrivals.take()
                found.append([event.text] if isinstance(event, Paste) else event.key)
        return found

    return asyncio.run(take_all())


def names(text):
    return [key.key for key in keys(text)]


@pytest.mark.parametrize("ending", ["\r", "\n", "\r\n"])
def test_several_lines_in_a_burst_are_a_paste(ending):
    assert taken(keys(f"k\tgi{ending}{ending}nn")) == [["k\tgi\n\nnn"]]


@pytest.mark.parametrize("text", ["k gi\r", "k gi\r\r", "\rk gi\r", "\x10kill\rgi\r", "n\r\x00\rn\rn\r", "\r\r\r"])
def test_one_line_or_a_burst_with_other_keys_is_typing(text):
    assert taken(keys(text)) == names(text)


def test_lines_typed_while_the_program_was_busy_are_typing():
    assert taken(keys("k gi\rnn\r", gap=0.06)) == names("k gi\rnn\r")


def test_lines_typed_during_the_start_are_typing():
    assert taken(keys("k gi\nnn\n"), timed_from=100.0002) == names("k gi\rnn\r")


def test_typing_before_and_after_a_paste_stays_typing():
    events = keys("\x00", start=99) + keys("n\rn\r") + keys("\r", start=101)
    assert taken(events) == ["up", ["n\nn\n"], "enter"]


def test_the_first_letter_of_a_paste_is_taken_back_from_a_field():
    first, *rest = keys("k gi\rnn\r")
    assert taken([first], rest) == ["k", "backspace", ["k gi\nnn\n"]]
    assert taken([first], rest, is_editing=False) == ["k", ["k gi\nnn\n"]]


def test_a_nudge_of_the_mouse_does_not_split_a_paste():
    events = keys("n\rn\r")
    events.insert(2, MouseMove(None, 1, 1, 0, 0, 0, False, False, False))
    assert taken(events) == [["n\nn\n"]]


def test_esc_with_a_letter_close_behind_is_both():
    assert taken([Key("alt+k", "k")], [Key("alt+shift+k", "K")]) == ["escape", "k", "escape", "K"]
    # A British Mac types # this way.
    assert taken([Key("alt+3", "#")]) == ["alt+3"]
