"""For a ruleset's own tests: a game to play lines in, and the conformance suite.

Only `Sandbox` and `check_conformance` are public.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from refaid.commands.arguments import Units
from refaid.engine.entries import Entry
from refaid.engine.facts import WINNER
from refaid.engine.ruleset import Ruleset
from refaid.engine.views import log_of, viewer_named
from refaid.files.scenarios import Scenario, bundled, empty_scenario, find_scenario, read_scenario
from refaid.game.playing import Game, create, in_memory
from refaid.game.random_play import Flaw, RandomReferee
from refaid.game.reading import FollowedGame, GameReader
from refaid.refusal import Refusal
from refaid.reports.after_action import render_report
from refaid.reports.players_screen import screen_html
from refaid.reports.position import log_json, log_text, position_json, position_text
from refaid.words import quote

__all__ = ["Sandbox", "check_conformance"]

_LINES = 80
_TRIES = 40
_FILLER = "secret nothing"


class Sandbox:
    """A game with no file. `scenario` is a Ruleset, or whatever `refaid new` takes."""

    def __init__(self, scenario: Ruleset | str, settings: Mapping[str, str] | None = None, seed: int = 0) -> None:
        found = empty_scenario(scenario) if isinstance(scenario, Ruleset) else find_scenario(scenario)
        self._game = in_memory(found, settings, seed)

    def play(self, *lines: str) -> dict[str, Any]:
        """The last line's JSON, as from `refaid run --json`. A refused line raises refaid.api.Refusal."""
        return [self._game.play(line) for line in lines][-1].as_json()

    def show(self, viewer: str = "referee") -> dict[str, Any]:
        """The position, as from `refaid show --json`."""
        return position_json(self._game.view(viewer_named(viewer, self._game.view())))

    def log(self, viewer: str = "referee") -> str:
        return _log(self._game, viewer_named(viewer, self._game.view()))


def check_conformance(rules: Ruleset, seed: int = 0) -> None:
    """Plays the ruleset at random, with empty sides and in each of its scenarios.

    Raises AssertionError unless: no line crashes or dead-ends; odds sum to 1; the reopened game equals
    the live one; undo and redo round-trip; a corrected game equals one played rightly from the start;
    and one side's secrets change nothing that anyone else sees.
    """
    for scenario in (
        empty_scenario(rules),
        *(read_scenario(path)._replace(rules=rules) for path in bundled(rules)),
    ):
        with TemporaryDirectory() as folder:
            entries = _check_history(scenario, Path(folder) / "game.refaid", seed)
        _check_corrections(scenario, entries, Random(seed))
        _check_secrets(scenario, entries, Random(seed))


def _log(game: GameReader, viewer: str = "referee") -> str:
    view = game.view(viewer)
    return log_text(log_of(game.history.entries, view), view)


def _same(left: object, right: object, claim: str, lines: Sequence[str]) -> None:
    if left != right:
        pairs = zip(str(left).replace("\\n", "\n").split(), str(right).replace("\\n", "\n").split(), strict=False)
        at = next((at for at, (one, other) in enumerate(pairs) if one != other), 0)
        near = [" ".join(str(each).replace("\\n", "\n").split()[max(0, at - 8) : at + 8]) for each in (left, right)]
        raise Flaw(f"It is not so that {claim}.\nOne has: {near[0]}\nThe other: {near[1]}\nLines: {'; '.join(lines)}")


def _check_history(scenario: Scenario, path: Path, seed: int) -> list[Entry]:
    create(path, scenario, {}, seed)
    with Game.open(path, scenario.rules) as game:
        referee, start = RandomReferee(game, seed), position_json(game.view())
        list(referee.play(_LINES))
        end, undone = (position_json(game.view()), _log(game)), 0
        while game.history.to_undo():
            game.play("undo")
            undone += 1
        _same(position_json(game.view()), start, "undoing everything gives the opening position", referee.played)
        for _ in range(undone):
            game.play("redo")
        _same((position_json(game.view()), _log(game)), end, "redo restores what undo took", referee.played)
        reopened = FollowedGame(path, scenario.rules)
        _same(
            (position_json(reopened.view()), _log(reopened)),
            end,
            "the reopened game equals the live one",
            referee.played,
        )
        return game.history.entries[1:]


def _with_its_dice(entry: Entry) -> str:
    faces = " ".join(str(face) for throw in entry.dice for face in throw.as_called)
    return entry.line + f" = {faces}" * bool(faces)


def _follows(game: Game, entry: Entry, same: Callable[[Entry], object]) -> bool:
    """Plays an entry of another game on the same dice. False if the two games have parted ways."""
    try:
        game.play(_with_its_dice(entry))
    except Refusal:
        return False
    mine = game.history.entries[-1]
    return not mine.waiting and len(mine.dice) == len(entry.dice) and same(mine) == same(entry)


def _played(scenario: Scenario, lines: Sequence[str]) -> Game:
    game = in_memory(scenario)
    for line in lines:
        game.play(line)
    return game


def _check_corrections(scenario: Scenario, entries: Sequence[Entry], random: Random) -> None:
    """One game books a loss and the other does not; then each is corrected to be the other."""
    compared, lines = 0, [_with_its_dice(entry) for entry in entries]
    for _ in range(_TRIES):
        if compared == 3:
            return
        at = random.randrange(len(entries) + 1)
        spared = _played(scenario, lines[:at])
        if not (targets := Units().options(spared.view())):
            continue
        kill = f"kill {random.choice(targets)}"
        n = spared.play(_FILLER).entry
        try:
            killed = _played(scenario, [*lines[:at], kill])
            for game in (spared, killed):
                game.play("nn")
        except Refusal:
            continue
        referee, tick = RandomReferee(spared, random.randrange(10**6)), spared.state.clock.tick
        for _ in referee.play(10):
            if not _follows(killed, spared.history.entries[-1], lambda entry: entry.call):
                # An answer is undone with its question, so the first game may go back further than one line.
                _undo_to(spared, spared.history.entries[-1].n - 1)
                _undo_to(killed, spared.history.entries[-1].n)
                break
        story = [*lines[:at], f"({kill})", "nn", *referee.played]
        late = [(spared, killed, f"late {kill}")] * (spared.state.clock.tick == tick)
        for wrong, right, line in ((spared, killed, f"fix {n} {kill}"), (killed, spared, f"drop {n}"), *late):
            wrong.play(line)
            if wrong.history.proposal:
                wrong.play("answer apply")
            claim = f"'{line}' gives the game as played rightly"
            _same(position_json(wrong.view()), position_json(right.view()), claim, story)
            wrong.play("undo")
        compared += 1
    if not compared and _played(scenario, lines).view().units():
        raise Flaw("No kill could be played, so no correction could be checked.")


def _undo_to(game: Game, n: int) -> None:
    while game.history.entries[-1].n > n:
        game.play("undo")


def _everything_seen(game: Game, viewer: str) -> list[object]:
    view, entries = game.view(viewer), game.history.entries
    reports = [render_report(suffix, view, entries).decode() for suffix in (".html", ".md", ".csv")]
    return [
        position_json(view),
        position_text(view),
        _log(game, viewer),
        log_json(log_of(entries, view), view),
        screen_html(view, entries),
        *reports,
    ]


def _check_secrets(scenario: Scenario, entries: Sequence[Entry], random: Random) -> None:
    types = [kind.name for kind in scenario.rules.types if kind.counts] or ["scouts"]
    for side in (each.name for each in scenario.rules.sides):
        plain, secretive = (_played(scenario, ["set fog=yes"]) for _ in range(2))
        for at, entry in enumerate(entries):
            if entry.follows is None:
                marks = [game.history.entries[-1].n for game in (plain, secretive)]
            name, kind = f"Zq{at}", quote(random.choice(types))
            secrets = [f"add {side} {kind} name={name} group=z{at} hidden=yes", f"secret {name}"]
            secrets.append(random.choice([f"kill {name}", f"exit {name}", f"mark {name} ready"]))
            for line in secrets if at % 10 == 3 and entry.follows is None and secretive.view().total(side) > 2 else ():
                secretive.play(line)
            # Only while the public rulings are the same must the views be, and a final score counts hidden units.
            followed = all(_follows(game, entry, _ruling) for game in (plain, secretive))
            picked = map(secretive.view().unit, secretive.history.entries[-1].picks)
            followed = followed and not any(unit and unit.name.startswith("Zq") for unit in picked)
            if not followed or plain.view().get(WINNER) or secretive.view().get(WINNER):
                _undo_to(plain, marks[0])
                _undo_to(secretive, marks[1])
                break
        story = [entry.line for entry in secretive.history.entries]
        for viewer in {"public", *plain.view().sides} - {side}:
            one, other = (_everything_seen(game, viewer) for game in (plain, secretive))
            _same(one, other, f"{viewer} sees nothing of the {side} side's secrets", story)


def _ruling(entry: Entry) -> object:
    return entry.outcome, len(entry.picks), entry.values
