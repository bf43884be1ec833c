"""Every line of some whole games is also thrown one face at a time, as the dice tray would throw it."""

from collections import Counter
from random import Random
from threading import Event

import pytest

from refaid.api import Refusal
from refaid.commands.parsing import parse_line
from refaid.game.dice_wanted import dice_wanted
from refaid.game.random_play import RandomReferee
from refaid.reports.throw_odds import WIDTH, throw_odds
from table import ROOT, game_of, write

STARTERS = sorted((ROOT / "refaid/files/starters").glob("*.toml"))
PLAYTHROUGHS = sorted((ROOT / "tests/playthroughs").glob("*.txt"))


class Tray:
    def __init__(self):
        self.random = Random(0)
        self.purposes = set()

    def throw(self, game, line):
        line = line._replace(faces=())
        try:
            tray = dice_wanted(game, line)
        except Refusal:
            return
        faces, trays = [], []
        while tray:
            if tray.purpose not in self.purposes:
                assert len(throw_odds(line, game.view(), faces, Event()).chances) <= WIDTH
            self.purposes.add(tray.purpose)
            trays.append(tray)
            faces.append(self.random.choice(tray.choices))
            tray = dice_wanted(game, line, faces)
        if faces:
            check(trays, faces, game.trial(line._replace(faces=tuple(faces))))


def check(trays, faces, entry):
    assert not entry.waiting
    assert all(throw.total is None for throw in entry.dice)
    taken = [(throw.purpose, face) for throw in entry.dice for face in throw.as_called]
    assert [face for _, face in taken[-len(faces) :]] == faces
    for place, tray in enumerate(trays, len(taken) - len(faces)):
        thrown = [(slot.purpose, slot.face) for slot in tray.slots if slot.face is not None]
        promised = [slot.purpose for slot in tray.slots if slot.face is None]
        assert thrown == taken[tray.earlier : place]
        assert promised[0] == tray.purpose == taken[place][0]
        assert Counter(promised) <= Counter(purpose for purpose, _ in taken[place:])


@pytest.mark.parametrize("path", STARTERS, ids=lambda path: path.stem)
def test_every_roll_of_a_starter(path):
    game, tray = game_of(str(path)), Tray()
    list(RandomReferee(game, 0, tray.throw).play(150))
    assert tray.purposes - {"dice"}


@pytest.mark.parametrize("path", PLAYTHROUGHS, ids=lambda path: path.stem)
def test_a_recorded_game_and_then_random_play(path):
    game, tray = game_of(path.stem), Tray()
    for text in path.read_text(encoding="utf-8").splitlines():
        if text.startswith("> "):
            line = parse_line(text.removeprefix("> "), game.view())
            tray.throw(game, line)
            game.submit(line)
    list(RandomReferee(game_of(path.stem), 0, tray.throw).play(150))
    assert tray.purposes


@pytest.mark.parametrize(
    ("opening", "text", "purposes"),
    [
        (("hedgehog", "r 1 6", "force sortie bombs"), "flak 2d6<=7", {"to hit"}),
        (("hedgehog",), "force barrage soviet light", {"discombobulation", "upgrade", "scatter"}),
        (("hedgehog", "chart add ap ap.csv"), "combat ap german 2:1", {"chart ap"}),
        (("hedgehog", "chart add ap ap.csv"), "chart ap 2:1", {"chart ap"}),
        (("sunken-road", "f 12 c2 +1 = 2 4 4 4"), "force unpin c2", {"pin", "heroism"}),
        (("sunken-road", "f 12 c2 +1 = 2 4"), "roll", {"fate"}),
        (("tractor-factory", "next aircraft", "r 6", "r 6"), "roll dogfight", {"attack", "defence"}),
    ],
)
def test_rolls_that_random_play_seldom_reaches(opening, text, purposes):
    write("ap.csv", "Die,1-1,2-1,3-1\n1-6,a,b,c")
    game, tray = game_of(*opening), Tray()
    for _ in range(30):
        tray.throw(game, parse_line(text, game.view()))
    assert tray.purposes == purposes
