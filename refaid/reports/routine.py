"""Knows the sentences that refaid itself adds to entries, which a screen shows in other ways.

They are known by their wording, since that is all that older games have.
"""

import re

from refaid.engine.changes import Owe
from refaid.engine.entries import WARNING, Entry, Part
from refaid.engine.position import Position
from refaid.engine.setup import as_heading
from refaid.engine.wording import sentence_of

_LAPSED = "Lapsed, as "
_HOUSEKEEPING = ("Owed: ", _LAPSED, "Unused dice: ", "The result stands. ")
_LOSSES = re.compile(r".+ losses \d+/\d+\.")
_TALLY = re.compile(r"[^:]+: \d+ of \d+\.")
_ADVICE = re.compile(r"\. To [^.]+, (undo and )?type |^A hidden loss stays hidden ")
_PROMPT = re.compile(
    r"(^|[.,:] )([Tt]ype|[Uu]se|[Nn]ame the) [a-z]"
    r"|\bset [a-z_]+="
    r"|^(Reminder|Skipped|Read from the counter|Columns not used|The verdict waits)\b"
)
_SECRET = "Secret: "
_READING_FILES = ("reload rules", "import", "chart add")  # what these tell the referee is about the file


def is_routine(part: Part, entry: Entry, view: Position) -> bool:
    """The clock moving on, the owed list's comings and goings, and the rule that a forced line broke."""
    text = _plain_text(part)
    if part.to is None and (text.startswith(_HOUSEKEEPING) or _asks(text, entry)):
        return True
    if part.to is None and text.endswith(", but the referee allows it.") and len(entry.parts) > 1:
        return True
    if not text or (entry.n > 0 and not entry.moves_clock):
        return False
    if text.endswith(" begins."):
        return entry.n == 0 or opens_a_period(part, view)
    return text in (f"{as_heading(entry.clock.step)}.", "The scenario's last turn is over.")


def opens_a_period(part: Part, view: Position) -> bool:
    text, turn_word = _plain_text(part), view.rulebook.setup.turn_word
    return text.endswith(" begins.") and text.startswith((f"{turn_word} ", f"Extra {turn_word.lower()} "))


def is_prompt(part: Part, entry: Entry) -> bool:
    """It helps the referee to run the game, and is no part of the game's story."""
    text = "".join(word for word in part.words if isinstance(word, str))
    if part.to is not None or text.startswith(_SECRET):
        return False
    if entry.call and entry.call.command in _READING_FILES:
        return True
    return _is_warning(part) or is_advice(part) or bool(_PROMPT.search(text))


def left_behind(entry: Entry) -> list[str]:
    """What was owed and lapsed as this entry moved the clock."""
    if not entry.moves_clock:
        return []
    return [text for text in map(_plain_text, entry.parts) if text.startswith(_LAPSED)]


def warnings_in(entry: Entry, view: Position) -> list[str]:
    """For the referee, each once."""
    sentences = [sentence_of(part, view) for part in entry.parts if _is_warning(part)]
    return list(dict.fromkeys(str(sentence) for sentence in sentences if sentence))


def _is_warning(part: Part) -> bool:
    opening = part.words[0] if part.words else ""
    return part.to is None and isinstance(opening, str) and opening.startswith(WARNING)


def is_running_total(part: Part) -> bool:
    text = _plain_text(part)
    return bool(_LOSSES.fullmatch(text) or (part.to is None and _TALLY.fullmatch(text)))


def is_advice(part: Part) -> bool:
    """It tells the referee what he might do next."""
    return part.to is None and bool(_ADVICE.search(_plain_text(part)))


def _asks(text: str, entry: Entry) -> bool:
    if " Answer: " not in text:
        return False
    return any(isinstance(change, Owe) and text.startswith(change.owed.title) for change in entry.changes)


def _plain_text(part: Part) -> str:
    if len(part.words) == 1 and isinstance(part.words[0], str):
        return part.words[0]
    return ""
