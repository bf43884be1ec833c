"""Short ways for tests to play and to look."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from refaid.api import Refusal
from refaid.cli.group import refaid
from refaid.engine.views import log_of
from refaid.files.scenarios import empty_scenario, find_scenario
from refaid.game.playing import in_memory
from refaid.reports.ending import ending_of
from refaid.reports.position import log_json, position_text
from refaid.testing import Sandbox

ROOT = Path(__file__).parent.parent
REFAID = [sys.executable, "-m", "refaid"]


class Play(Sandbox):
    def __init__(self, scenario, *lines, seed=0, **settings):
        super().__init__(scenario, {key.replace("__", "."): str(value) for key, value in settings.items()}, seed)
        if lines:
            self.play(*lines)

    def text(self, *lines):
        return self.play(*lines)["text"]

    def last_entry(self):
        return self._game.history.entries[-1]

    def log_json(self, viewer):
        view = self._game.view(viewer)
        return log_json(log_of(self._game.history.entries, view), view)

    def owed_ids(self):
        return list(self._game.state.due)

    def outcome(self, *lines):
        return self.play(*lines).get("outcome")

    def odds(self, line):
        return self.play(f"odds {line}")["odds"]

    def refuses(self, line, *causes):
        before = self.show(), self.log()
        with pytest.raises(Refusal) as refusal:
            self.play(line)
        assert all(cause.lower() in str(refusal.value).lower() for cause in causes), refusal.value
        assert (self.show(), self.log()) == before

    def side(self, name, viewer="referee"):
        side = self.show(viewer)["sides"][name]
        return side["facts"] | {"total": side["total"], "lost": side["lost"]}

    def fact(self, name):
        return self.show()["facts"][name]

    def units(self, **wanted):
        units = [unit["facts"] | unit for unit in self.show()["units"]]
        return [unit for unit in units if all(unit[key] == value for key, value in wanted.items())]

    def unit(self, name, **wanted):
        (unit,) = self.units(name=name, **wanted)
        return unit

    def group(self, name):
        return next(group["facts"] for group in self.show()["groups"] if group["name"] == name)

    def reminders(self):
        return " | ".join(self.show()["reminders"])

    def shown(self):
        return position_text(self._game.view())

    def ending(self):
        return ending_of_game(self._game)

    def due(self, rule=None):
        return [owed["rule"] for owed in self.show()["due"] if rule in (None, owed["rule"])]


def game_of(scenario, *lines):
    """The game itself, for tests of what lies behind the typed line."""
    found = find_scenario(scenario) if isinstance(scenario, str) else empty_scenario(scenario)
    game = in_memory(found, seed=0)
    for line in lines:
        game.play(line)
    return game


def ending_of_game(game):
    return ending_of(game.view(), game.history.entries)


def shell(*args, status=0, input=None):
    """Runs a shell command in this process, and gives all that it printed."""
    result = CliRunner().invoke(refaid, list(map(str, args)), input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output if status == 0 else result.stderr


def shown(game, *options):
    result = CliRunner().invoke(refaid, ["show", str(game), "--json", *options], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def process(*args, **how):
    return subprocess.run(
        [*REFAID, *map(str, args)], capture_output=True, encoding="utf-8", timeout=120, check=False, **how
    )


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
