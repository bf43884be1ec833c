"""Wording that several chapters share."""


def number_of(count: int, noun: str) -> str:
    """Such as: 1 hit, 2 hits."""
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
