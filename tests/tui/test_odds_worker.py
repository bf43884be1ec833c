from queue import Queue
from threading import Event, current_thread

from refaid.tui.odds_worker import Job, OddsWorker

PATIENCE = 30


def test_only_the_latest_job_is_kept():
    posted, shown, worked = Queue(), [], []
    begun, release = Event(), Event()

    def job(name):
        def work(stop):
            worked.append((name, current_thread().daemon))
            begun.set()
            release.wait(PATIENCE)
            return name

        return Job(work, shown.append)

    worker = OddsWorker(posted.put)
    first = job("first")
    worker.start(first)
    assert begun.wait(PATIENCE)
    worker.start(job("second"))
    worker.start(job("third"))
    assert first.stop.is_set()
    release.set()
    for _ in range(2):
        posted.get(timeout=PATIENCE).show()
    assert worked == [("first", True), ("third", True)]
    assert shown == ["third"]


def test_an_answer_on_its_way_can_still_be_cancelled():
    posted, shown = Queue(), []
    worker = OddsWorker(posted.put)
    worker.start(Job(lambda stop: "late", shown.append))
    finished = posted.get(timeout=PATIENCE)
    worker.cancel()
    finished.show()
    assert shown == []
