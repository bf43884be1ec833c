"""Wording that several chapters share."""

READING = "[our reading]"  # follows whatever rests on our reading of an unclear passage


def number_of(count: int, noun: str) -> str:
    """Such as: 1 hit, 2 hits."""
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
