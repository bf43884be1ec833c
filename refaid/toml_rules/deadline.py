"""Gives up on a ruleset whose parts, each within its limit, are together too slow to read."""

from time import thread_time

# Of the processor's own time, so that a busy computer refuses nothing. A large real ruleset takes a twentieth of it.
SECONDS = 5


class TooSlow(Exception):
    """It is no Refusal, since that would be noted as one more fault, and the reading would go on."""


class Deadline:
    def __init__(self) -> None:
        self._end = thread_time() + SECONDS

    def check(self) -> None:
        if thread_time() > self._end:
            raise TooSlow
