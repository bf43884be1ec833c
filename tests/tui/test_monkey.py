"""Random keys, clicks, pastes and resizes must raise nothing, and leave games that reopen as they were left.

The monkey knows nothing of the layout. For a longer run, set REFAID_MONKEY to SEEDS x MOVES, such as 20x300.
"""

import asyncio
import os
import time
import webbrowser
from contextlib import suppress
from random import Random

import pytest
from textual import events

from refaid.files.house_games import STARTERS
from refaid.files.scenarios import all_scenarios, find_scenario
from refaid.game import saved_games
from refaid.game.playing import Game
from refaid.game.reading import FollowedGame
from refaid.refusal import Refusal
from refaid.reports.position import position_json
from refaid.tui.app import RefaidApp
from refaid.tui.dashboard import Dashboard
from refaid.tui.watching import WatchApp
from refaid.web import server

SEEDS, MOVES = map(int, os.environ.get("REFAID_MONKEY", "1x20").split("x"))

MOVING_KEYS = ["up", "down", "down", "left", "right", "enter", "enter", "escape", "tab"]
OTHER_KEYS = ["shift+tab", "pageup", "pagedown", "home", "end", "backspace", "delete", "shift+left"]
OTHER_KEYS += [f"f{number}" for number in range(1, 10)] + [f"ctrl+{letter}" for letter in "acdegklnoprstuvwxyz"]
LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789 ?+-=\"'[]é漢🙂\u0301"
LINES = ["n", "nn", "r", "u", "redo", "1", "5 4", "skip", "2d6", "drop 1", "fix 1 d6", "apply", "odds 3d6", "note [/]"]
PASTES = ["", "k", "n\nn\n", "\x1b[31m[b]x[/]", "x" * 3000, "\r\n\t\n", "漢字🙂\n" * 40]
PASTES += ["d6\t1:1\t2:1\n1-3\tAR\t[/]\n4-6\tDR\tDE\n", "Army,Unit,Men\n[b]North,Pikes,4\nSouth,漢,x\n", "a\tb\nc"]
SIZES = [(80, 24), (80, 24), (140, 40), (250, 60), (120, 30), (40, 10), (1, 1), (5, 2), (19, 5), (200, 1), (1, 50)]


class Monkey:
    def __init__(self, pilot, seed, meanwhile):
        self.pilot, self.app = pilot, pilot.app
        self.random = Random(seed)
        self.meanwhile = meanwhile
        self.clock = time.monotonic()
        self.games = {}

    async def play(self):
        moves = {self.move: 6, self.press: 3, self.letter: 2, self.line: 3, self.click: 8}
        moves |= {self.hover: 1, self.wheel: 1, self.paste: 1}
        for _ in range(MOVES):
            if self.random.random() < 0.1:
                size = self.random.choice(SIZES)
                print("resize", size)
                await self.pilot.resize_terminal(*size)
            self.random.choices(list(moves), list(moves.values()))[0]()
            # Otherwise the next move comes before this one has been dealt with.
            if self.random.random() < 0.3:
                await self.rest()
        await self.rest()

    async def rest(self):
        self.meanwhile(self)
        await self.app.input_settled()
        if game := getattr(self.app, "game", None):
            self.games[game.path] = game

    def send(self, event):
        """At a typist's pace, as far as the app can tell. What is printed is shown if the test fails."""
        self.clock += 0.2
        event.time = self.clock
        print(ascii(event))
        self.app.post_message(event)

    def type(self, text):
        for letter in text:
            self.send(events.Key(letter if letter != " " else "space", letter))

    def point(self, *kinds, button=0):
        x, y = (self.random.randrange(length) for length in self.app.size)
        for kind in kinds:
            self.send(kind(None, x, y, 0, 0, button, False, False, False))

    def some_line(self):
        game = getattr(self.app, "game", None)
        if game and self.random.random() < 0.3:
            side = self.random.choice(game.view().sides)
            return f"{self.random.choice(['kill', 'add'])} {side} {self.random.choice(['inf', 'line', 'tank'])}"
        return self.random.choice(LINES)

    def move(self):
        for _ in range(self.random.randint(1, 3)):
            self.send(events.Key(self.random.choice(MOVING_KEYS), None))

    def press(self):
        self.send(events.Key(self.random.choice(OTHER_KEYS), None))

    def letter(self):
        self.type(self.random.choice(LETTERS))

    def line(self):
        self.type(self.some_line())
        self.send(events.Key("enter", "\r"))

    def click(self):
        times = self.random.choice([1, 1, 1, 2])
        self.point(events.MouseMove, *[events.MouseDown, events.MouseUp] * times, button=1)

    def hover(self):
        self.point(events.MouseMove)

    def wheel(self):
        self.point(*[self.random.choice([events.MouseScrollUp, events.MouseScrollDown])] * self.random.randint(1, 4))

    def paste(self):
        self.send(events.Paste(self.random.choice(PASTES)))


@pytest.fixture(autouse=True)
def cage(monkeypatch, tmp_path):
    """It may not reach the network, a browser or the user's files."""

    def refuse(*_, **__):
        raise Refusal("Nothing is shared in this test.")

    monkeypatch.setattr(server.Share, "__init__", refuse)
    monkeypatch.setattr(webbrowser, "open", lambda *_, **__: False)
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))


@pytest.fixture(params=range(SEEDS))
def seed(request):
    """Each test has moves of its own."""
    return request.node.name


def let_loose(app, seed, meanwhile=lambda monkey: None):
    app.exit = lambda *_, **__: None

    async def session():
        async with app.run_test(size=Random(seed).choice(SIZES[:3]), notifications=True) as pilot:
            monkey = Monkey(pilot, seed, meanwhile)
            await monkey.rest()
            await monkey.play()
        return monkey.games

    for path, left in asyncio.run(session()).items():
        # The start screen can rename and delete games.
        if path and path.exists():
            with Game.open(path) as reopened:
                assert reopened.history.entries == left.history.entries
                assert position_json(reopened.view()) == position_json(left.view())


def new_game(scenario, **settings):
    return saved_games.start(find_scenario(scenario), settings, 1)


def test_the_start_screen(seed):
    new_game("hedgehog").close()
    let_loose(RefaidApp(), seed)


@pytest.mark.parametrize("scenario", [scenario.name for scenario in all_scenarios()[0]])
def test_a_scenario(scenario, seed):
    let_loose(RefaidApp(new_game(scenario)), seed)


def test_the_players_own_dice(seed):
    let_loose(RefaidApp(new_game("airfield", dice="table")), seed)


@pytest.mark.parametrize("editor", ["sides", "turn", "forces", "break_points", "chart", "named_roll", "bring_in"])
def test_a_club_games_editors(editor, seed):
    game = new_game("basic", sides="North,South Bank")
    game.play("add north line x3 group=Van strength=4")
    game.play("add south gun name=[/] group=Rear")

    def reopen(monkey):
        if isinstance(monkey.app.screen, Dashboard):
            with suppress(Refusal):
                getattr(monkey.app.screen.screen_commands.editing.editors(), editor)()

    let_loose(RefaidApp(game), seed, meanwhile=reopen)


def test_a_toml_ruleset(seed):
    game = new_game(str(STARTERS / "volleys.toml"))
    game.play("add crown line x3")
    game.play("add rebels militia x2")
    let_loose(RefaidApp(game), seed)


def test_watching_a_game_that_goes_on(seed):
    with new_game("hedgehog") as game:
        watch = WatchApp(FollowedGame(game.path), "public")
        let_loose(watch, seed, meanwhile=lambda monkey: game.play(monkey.random.choice(["2d6", "add german inf"])))
