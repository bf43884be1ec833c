"""What the card shows: the one place for the matter in hand. `tui/cards/` draws each kind."""

from collections.abc import Sequence
from typing import NamedTuple

from refaid.reports.spans import Span, Spans


class Card(NamedTuple):
    """`title` and `note` are set into the frame's top edge, left and right, and `foot` into its bottom edge."""

    title: Spans
    rows: list[Spans]
    note: Sequence[Span] = ()
    foot: Sequence[Span] = ()
    tone: str = "edge"
