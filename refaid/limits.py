"""Sizes past which input is refused. docs/saving.md states them."""

from refaid.refusal import Refusal

LINE_LENGTH = 2_000
NAME_LENGTH = 120
DICE = 1_000
ROLLS = 50_000  # in one line
DIE_SIDES = 1_000
DIGITS = 9
NESTING = 20
UNITS = 10_000
SIDES = 6  # of a game whose sides the referee chooses
STEPS = 30
NAMED_ROLLS = 50
DECKS = 12  # that the scenario and the referee add
CARDS = 1_000  # in one of those
KINDS_OF_CARD = 200
SHEET_CELLS = 200_000
FILE_BYTES = 5_000_000
GAME_BYTES = 200_000_000
REQUEST_BYTES = 8_000  # from a phone
TAPS_IN_A_REQUEST = 100
REQUESTS_WAITING = 20  # from one side
RATE_SECONDS = 10
TAPS_AT_A_TIME = 200  # from one side within RATE_SECONDS
REQUESTS_AT_A_TIME = 30
OPEN_PAGES = 40  # of one address


def within(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise Refusal(f"That is {amount:,} {what}, and the limit is {limit:,}. Use fewer.")
