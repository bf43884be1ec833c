import pytest

from refaid.engine.odds import effort
from refaid.engine.odds.effort import SECONDS, Effort, TooHard


@pytest.mark.parametrize(
    ("seconds", "chains", "allowed"), [(SECONDS, 0, 1), (SECONDS, 1, 4), (SECONDS, 9, 4), (0.2, 1, 0)]
)
def test_a_chain_is_given_longer_once_unless_the_asker_is_in_a_hurry(monkeypatch, seconds, chains, allowed):
    now = [0]
    for clock in ("monotonic", "thread_time"):
        monkeypatch.setattr(effort, clock, lambda: now[0])
    work = Effort(seconds, None)
    for _ in range(chains):
        work.note_chain()
    now[0] = allowed
    work.check()
    now[0] += 1
    with pytest.raises(TooHard):
        work.check()
