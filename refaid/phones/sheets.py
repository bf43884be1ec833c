"""A sheet is what a phone shows while a request is being put together, one question at a time."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from refaid.phones.wishes import Wish
from refaid.refusal import Refusal

Field = Literal["", "number", "text"]


class Button(NamedTuple):
    label: str
    tap: str  # what the phone sends for it
    is_on: bool = False


class Buttons(NamedTuple):
    heading: str
    buttons: Sequence[Button]
    is_folded: bool = False


class Sheet(NamedTuple):
    """It can be sent once it has a `wish`. With a `field`, an answer can be typed too."""

    title: str
    question: str = ""
    rows: Sequence[Buttons] = ()
    field: Field = ""
    remark: str = ""
    wish: Wish | None = None


class NotOffered(Refusal):
    """One wording serves for what has gone, what is hidden and what never was, so that guessing tells nothing."""

    def __init__(self) -> None:
        super().__init__("That cannot be asked for now. The game may have moved on, so look at your page again.")


# What a tap begins with says what it is.
DO = "do:"
CHOOSE = "choose:"
TYPE = "type:"
ALSO = "also:"
DONE = "done"
BY_AID = "aid"
