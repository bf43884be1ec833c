"""One side's secrets change nothing that anyone else sees."""

from collections.abc import Iterator, Sequence
from random import Random

from refaid.conformance.phones import everything_sent
from refaid.conformance.replaying import follows, last_number, played, require_same, undo_to, whole_log
from refaid.engine.entries import Entry
from refaid.engine.facts import WINNER
from refaid.engine.position import PUBLIC
from refaid.engine.state import Group, holder_key
from refaid.engine.views import log_of
from refaid.files.scenarios import Scenario
from refaid.game.playing import Game
from refaid.reports.after_action import render_report
from refaid.reports.position import log_json, position_json, position_text
from refaid.reports.tap_words import tap_word
from refaid.words import quote

SECRET_NAME = "Zq"
LINES_BETWEEN_SECRETS = 10


def check_secrets(scenario: Scenario, entries: Sequence[Entry], random: Random) -> None:
    for side in scenario.rules.sides:
        for plain, secretive in _two_games(scenario, entries, side.name, random):
            story = [entry.line for entry in secretive.history.entries]
            guesses = _secret_names(secretive)
            for viewer in (PUBLIC, *plain.view().sides):
                if viewer != side.name:
                    claim = f"{viewer} sees nothing of the {side.name} side's secrets"
                    without, with_secrets = (_everything_seen(game, viewer, guesses) for game in (plain, secretive))
                    require_same(without, with_secrets, claim, story)


def _two_games(scenario: Scenario, entries: Sequence[Entry], side: str, random: Random) -> Iterator[tuple[Game, Game]]:
    """The same game twice, but for what the side does in secret in the second.

    They are given at the first secret, while there are still units to tap; whenever a new sort of roll or question is
    owed, as phones show those; and at the end.
    """
    looked_at: set[tuple[str, str]] = set()
    has_looked = False
    plain, secretive = played(scenario, ["set fog=yes"]), played(scenario, ["set fog=yes"])
    last_alike = last_number(plain), last_number(secretive)
    for place, entry in enumerate(entries):
        # An answer is undone with its question, so nothing is put between them.
        if entry.follows is None:
            last_alike = last_number(plain), last_number(secretive)
            if place % LINES_BETWEEN_SECRETS == 3 and secretive.view().total(side) > 2:
                _act_in_secret(secretive, side, place, random)
        if not _both_follow(plain, secretive, entry):
            undo_to(plain, last_alike[0])
            undo_to(secretive, last_alike[1])
            break
        owed = {(each.kind, each.rule) for each in plain.view().due if each.side != side}
        if (not has_looked or owed - looked_at) and _secret_names(secretive):
            looked_at |= owed
            has_looked = True
            yield plain, secretive
    yield plain, secretive


def _secret_names(game: Game) -> list[str]:
    """What a phone would send for the secret units and their formations, if it could guess."""
    view = game.view()
    units = [unit for unit in view.units(status=None) if unit.name.startswith(SECRET_NAME)]
    groups = [Group(unit.side, unit.group) for unit in units if unit.group]
    return [*(tap_word(unit, view) for unit in units[-1:]), *map(holder_key, groups[-1:])]


def _act_in_secret(game: Game, side: str, serial: int, random: Random) -> None:
    types = [kind.name for kind in game.rulebook.rules.types if kind.counts] or ["scouts"]
    name = f"{SECRET_NAME}{serial}"
    game.play(f"add {quote(side)} {quote(random.choice(types))} name={name} group=z{serial} hidden=yes")
    game.play(f"secret {name}")
    game.play(random.choice([f"kill {name}", f"exit {name}", f"mark {name} ready"]))


def _both_follow(plain: Game, secretive: Game, entry: Entry) -> bool:
    """Only while the public rulings are the same must the views be."""
    if not follows(plain, entry, _ruling) or not follows(secretive, entry, _ruling):
        return False
    view = secretive.view()
    picked = [view.unit(id) for id in secretive.history.entries[-1].picks]
    if any(unit and unit.name.startswith(SECRET_NAME) for unit in picked):
        return False
    # A final score counts hidden units.
    return not plain.view().get(WINNER) and not view.get(WINNER)


def _ruling(entry: Entry) -> object:
    return entry.outcome, len(entry.picks), entry.values


def _everything_seen(game: Game, viewer: str, guesses: Sequence[str]) -> list[object]:
    view, entries = game.view(viewer), game.history.entries
    reports = [render_report(suffix, view, entries).decode() for suffix in (".html", ".md", ".csv")]
    return [
        position_json(view),
        position_text(view),
        whole_log(game, viewer),
        log_json(log_of(entries, view), view),
        *everything_sent(game, viewer, guesses),
        *reports,
    ]
