"""Rulings and waiting lines as JSON."""

from typing import Any

from refaid.engine.seen_rulings import SeenRuling, SeenThrow
from refaid.engine.waiting import Progress


def throw_json(throw: SeenThrow) -> dict[str, Any]:
    modifiers = [{"amount": amount, "reason": reason} for amount, reason in throw.modifiers]
    return throw._asdict() | {"faces": list(throw.faces), "modifiers": modifiers}


def ruling_json(ruling: SeenRuling) -> dict[str, Any]:
    return ruling._asdict() | {"throws": [throw_json(throw) for throw in ruling.throws]}


def progress_json(progress: Progress) -> dict[str, Any]:
    wanted = throw_json(progress.wanted)
    if progress.options:
        wanted["options"] = list(progress.options)
    return {
        "title": progress.title,
        "found": progress.found,
        "thrown": [throw_json(throw) for throw in progress.thrown],
        "wanted": wanted,
    }
