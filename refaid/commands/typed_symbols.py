"""The faces of symbol dice, typed with no line in front of them."""

import re
from collections.abc import Sequence

from refaid.commands.argument_reader import read_faces
from refaid.engine.chance import Face
from refaid.engine.position import Position
from refaid.engine.waiting import first_throw_wanted
from refaid.words import bare, matching

_LEAD = re.compile(r"\s*(?:(?:r|roll)\s+=?|=)\s*", re.I)


def faces_awaited(position: Position) -> Sequence[str]:
    """Those of the symbol die that the oldest waiting line wants, if it wants one."""
    wanted = first_throw_wanted(position)
    return wanted.options if wanted and wanted.die else ()


def symbols_typed(text: str, faces: Sequence[str], could_be_a_command: bool) -> tuple[Face, ...]:
    """Empty unless the text is meant as faces. A wrong one after the first is left for the roll to refuse."""
    lead = _LEAD.match(text)
    words = text[lead.end() :] if lead else text
    if not faces or "=" in words or not any(map(str.isalpha, words)):
        return ()
    typed = read_faces(words)
    if could_be_a_command and not lead:
        # Where a face is called kill, `kill kill` is two faces and `kill tiger` is a line.
        return typed if all(bare(str(word)) in map(bare, faces) for word in typed) else ()
    return typed if matching(str(typed[0]), faces) else ()
