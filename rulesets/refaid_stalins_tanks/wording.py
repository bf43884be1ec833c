"""Wording that several chapters share."""

READING = "[our reading]"  # follows whatever rests on our reading of an unclear passage
UNNAMED_OBJECTIVE = "objective"


def number_of(count: int, noun: str) -> str:
    """Such as: 1 hit, 2 hits."""
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def in_a_sentence(objective: str) -> str:
    """Built forces fight over a hex that has no name but objective."""
    return f"the {objective}" if objective == UNNAMED_OBJECTIVE else objective
