"""How much work one request for odds may do."""

from threading import Event
from time import monotonic, thread_time

from refaid.refusal import Refusal

SECONDS = 1.7
SHARE_FOR_COUNTING = 0.6
SHARE_FOR_ESTIMATE = 0.27
SHARE_FOR_SECOND_COUNT = 0.13
# A chain of rolls is worth a longer wait, since clubs throw dozens of dice through hit, wound and save.
MORE_SECONDS_FOR_A_CHAIN = 3.0
MOST_RUNS = 20_000


class TooHard(BaseException):
    """The work allowed is used up. Like every signal here it is no Exception, so that no rule swallows it."""


class Effort:
    """Time is this thread's own, so that a busy computer gives the same odds as an idle one."""

    def __init__(self, seconds: float, stop: Event | None) -> None:
        self._seconds = seconds
        self._stop = stop
        self._runs = 0
        # Whoever asks for less than the usual time is in a hurry.
        self._more_for_a_chain = MORE_SECONDS_FOR_A_CHAIN if seconds >= SECONDS else 0.0
        self._allow(seconds * SHARE_FOR_COUNTING)

    def _allow(self, seconds: float) -> None:
        self._deadline = thread_time() + seconds
        # A thread's clock is slow to read, and cannot run out before as long has passed on the wall.
        self._next_look = monotonic() + seconds

    def _time_left(self) -> float:
        return max(0.0, self._deadline - thread_time())

    def begin_run(self, runs_to_come: int) -> None:
        """Gives up as soon as it is plain that the runs will be too many."""
        self._runs += 1
        if self._runs + runs_to_come > MOST_RUNS:
            raise TooHard
        self.check()

    def note_chain(self) -> None:
        if self._more_for_a_chain:
            self._allow(self._time_left() + self._more_for_a_chain)
            self._more_for_a_chain = 0.0

    def begin_estimate(self) -> None:
        self._more_for_a_chain = 0.0
        left_over = min(self._time_left(), self._seconds * SHARE_FOR_COUNTING)
        self._allow(self._seconds * SHARE_FOR_ESTIMATE + left_over / 2)

    def begin_second_count(self) -> None:
        self._runs = 0
        self._allow(self._seconds * SHARE_FOR_SECOND_COUNT)

    def check(self) -> None:
        if self._stop and self._stop.is_set():
            raise Refusal("The odds are no longer wanted.")
        if monotonic() > self._next_look:
            time_left = self._time_left()
            if not time_left:
                raise TooHard
            self._next_look = monotonic() + time_left
