"""The dashboard, with odds that never come and odds that fail."""

import asyncio
import threading
from queue import Queue

import pytest

from pilot import at
from refaid.refusal import Refusal
from refaid.reports import throw_odds
from refaid.tui import odds

PATIENCE = 60


class HeldOdds:
    """Stands in for the odds, and holds each back until it is released, even if told to stop."""

    def __init__(self, monkeypatch):
        self.release = threading.Event()
        self.stops = Queue()
        self.answered = []
        for name in ("line_odds", "odds_report"):
            monkeypatch.setattr(odds, name, self._holding(getattr(odds, name)))
        monkeypatch.setattr(throw_odds, "throw_odds", self._holding(throw_odds.throw_odds))

    def _holding(self, work):
        def held(line, view, *rest):
            *faces, stop = rest
            self.stops.put(stop)
            self.release.wait(PATIENCE)
            self.answered.append(line.text)
            return work(line, view, *faces, threading.Event())

        return held

    async def asked(self):
        return await asyncio.to_thread(self.stops.get, timeout=PATIENCE)

    async def let_go(self, referee):
        self.release.set()
        await odds_are_done(referee)


async def odds_are_done(referee):
    for thread in threading.enumerate():
        if thread.name == "odds":
            await asyncio.to_thread(thread.join, PATIENCE)
    await referee.pilot.pause()


@pytest.fixture
def held(monkeypatch):
    held = HeldOdds(monkeypatch)
    yield held
    held.release.set()


def test_neither_keys_nor_quitting_wait_for_odds(held):
    stops = []

    @at("hedgehog")
    async def play(referee):
        stops.append(await held.asked())  # for what is owed at the start
        await referee.press(*"d6")
        stops.append(await held.asked())
        await referee.press("escape")
        await referee.enter("k gi", "odds 3d6")
        await referee.sees("Lost 1/10")
        await referee.sees("Working out the odds…")
        stops.append(await held.asked())
        await referee.press("ctrl+q")

    play()
    assert held.answered == []
    assert all(stop.is_set() for stop in stops)


def test_an_odds_line_is_answered_when_its_odds_come(held):
    @at("basic")
    async def play(referee):
        await referee.enter("odds 2d6>9")
        await referee.sees("Working out the odds…")
        await held.let_go(referee)
        await referee.sees("Odds of 2d6>9: yes 17% (1/6)")

    play()


@pytest.mark.parametrize("keys", [["n", "enter"], ["f4"]])
@pytest.mark.parametrize("typed", [[*"odds 2d6>9", "enter"], [*"2d6>9"]])
def test_odds_are_dropped_once_the_game_or_its_viewer_has_changed(held, typed, keys):
    @at("basic")
    async def play(referee):
        await referee.press(*typed)
        await held.asked()
        await referee.press("escape", *keys)
        await held.let_go(referee)
        assert "17%" not in referee.on_screen()
        assert "Working out" not in referee.on_screen()

    play()


@pytest.mark.parametrize("error", [RecursionError("too deep"), SystemExit("too deep")])
def test_an_error_in_the_odds_costs_only_the_odds(monkeypatch, error):
    def fail(line, view, stop):
        raise error

    monkeypatch.setattr(odds, "line_odds", fail)
    monkeypatch.setattr(odds, "odds_report", fail)

    @at("hedgehog")
    async def play(referee):
        await referee.enter("k gi x4", "nn")
        await referee.press(*"2d6")
        await odds_are_done(referee)
        assert "too deep" not in referee.on_screen()
        await referee.press("escape")
        await referee.enter("odds 2d6")
        await referee.sees("Those odds could not be worked out")
        await referee.sees("> odds 2d6")

    play()


def test_a_refusal_with_no_words_is_previewed(monkeypatch):
    def refuse(line):
        raise Refusal

    @at("basic")
    async def play(referee):
        monkeypatch.setattr(referee.app.game, "trial", refuse)
        await referee.press(*"note parley")
        await referee.sees("> note parley")

    play()


@at("hedgehog")
async def test_a_line_that_has_no_odds_is_given_back(referee):
    await referee.enter("odds k gi")
    await referee.sees("leaves nothing to chance")
    await referee.sees("> odds k gi")
