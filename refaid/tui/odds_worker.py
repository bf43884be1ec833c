"""Works odds out away from the keyboard's thread, so that neither a key nor quitting waits for them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event, Lock, Thread
from typing import Generic, TypeVar

from textual.message import Message

from refaid.engine.guard import describe
from refaid.refusal import Refusal

T = TypeVar("T")


@dataclass
class Job(Generic[T]):
    """`work` runs on the worker's thread, and gives up once its event is set. The other two run on the screen's."""

    work: Callable[[Event], T]
    show: Callable[[T], None]
    show_failure: Callable[[Refusal], None] | None = None
    stop: Event = field(default_factory=Event)


class Finished(Message):
    """The screen that gets this calls `show`."""

    def __init__(self, stop: Event, show: Callable[[], None]) -> None:
        super().__init__()
        self._stop = stop
        self._show = show

    def show(self) -> None:
        # The job may have been cancelled while this waited its turn.
        if not self._stop.is_set():
            self._show()


class OddsWorker(Generic[T]):
    """Does one kind of job, and keeps only the latest. Textual's workers will not do, as quitting waits for them."""

    def __init__(self, post: Callable[[Finished], object], delay: float = 0.0) -> None:
        """A job that is replaced within `delay` seconds is never begun."""
        self._post = post
        self._delay = delay
        self._latest: Job[T] | None = None
        self._lock = Lock()  # for the two below
        self._waiting: Job[T] | None = None
        self._has_thread = False

    def start(self, job: Job[T]) -> None:
        self.cancel()
        self._latest = job
        with self._lock:
            self._waiting = job
            if not self._has_thread:
                self._has_thread = True
                Thread(target=self._work_until_idle, name="odds", daemon=True).start()

    def cancel(self) -> None:
        if self._latest:
            self._latest.stop.set()

    def _work_until_idle(self) -> None:
        while job := self._take_job():
            if not job.stop.wait(self._delay):
                self._do(job)

    def _take_job(self) -> Job[T] | None:
        with self._lock:
            job = self._waiting
            self._waiting = None
            self._has_thread = job is not None
            return job

    def _do(self, job: Job[T]) -> None:
        try:
            answer = job.work(job.stop)
        except Refusal as refusal:
            self._failed(job, refusal)
        except BaseException as error:
            self._failed(job, Refusal(f"Those odds could not be worked out ({describe(error)})."))
        else:
            self._send(job, lambda: job.show(answer))

    def _failed(self, job: Job[T], refusal: Refusal) -> None:
        if show_failure := job.show_failure:
            self._send(job, lambda: show_failure(refusal))

    def _send(self, job: Job[T], show: Callable[[], None]) -> None:
        # By now the app may have closed.
        with suppress(RuntimeError):
            self._post(Finished(job.stop, show))
