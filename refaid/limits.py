"""Sizes past which input is refused. docs/saving.md states them."""

from refaid.refusal import Refusal

LINE_LENGTH = 2_000
NAME_LENGTH = 120  # of one that is typed
LABEL_LENGTH = 2_000  # of a name or a title in a file
PROSE_LENGTH = 50_000  # of a briefing, or any other text in a file
DICE = 1_000
ROLLS = 50_000  # in one line
DIE_SIDES = 1_000
DIGITS = 9
NESTING = 20
UNITS = 10_000
FORMATIONS = 20_000
FORMATION_LINKS = 400_000  # between each formation and every one above it
MARKERS = 1_000  # on one unit
SIDES = 6  # of a game whose sides the referee chooses
STEPS = 30
SIDES_IN_A_FILE = 100
STEPS_IN_A_FILE = 6_000  # in one turn, with each side's counted apart
TURNS = 100_000
NAMED_ROLLS = 50
DECKS = 12  # that the scenario and the referee add
CARDS = 1_000  # in one of those
KINDS_OF_CARD = 200
SHEET_CELLS = 200_000
FILE_BYTES = 5_000_000
TOML_VALUES = 400_000  # as counted by its equals signs, commas, dots and brackets
RULE_VALUES = 30_000  # in a scenario or ruleset, besides its units and formations
ENTRIES_IN_A_LIST = 1_000
TYPES = 5_000
ROLLS_IN_A_RULESET = 500
GAME_BYTES = 40_000_000
GAME_VALUES = 3_000_000  # as counted by the commas and brackets of its file
GAME_STEPS = 20_000_000  # of the work that it takes to open one
HUGE_GAME_BYTES = 200_000_000  # which release 1.0.0 allowed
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
