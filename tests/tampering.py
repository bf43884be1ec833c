"""Changes one value in a document at a time, and puts a game to every use."""

import json
from contextlib import suppress
from copy import deepcopy

from refaid.engine.views import log_of
from refaid.files.export import survivors
from refaid.game.playing import Game
from refaid.phones.inbox import Inbox
from refaid.refusal import Refusal
from refaid.reports.after_action import render_report
from refaid.reports.pages import pages
from refaid.reports.position import log_json, log_text, position_json, position_text
from refaid.tui.cards.working import working_card
from refaid.tui.dashboard import Dashboard
from refaid.web.replies import Replies

GONE = object()
ODD_VALUES = [None, -1, 0, 999_999_999, 10**30, 1.5, True, "", "x", "\x1b[2J\n[/]", [], [[]], ["x"], {}, {"x": 1}, GONE]


def places(value, path=()):
    if path:
        yield path
    if isinstance(value, dict):
        for key, item in value.items():
            yield from places(item, (*path, key))
    elif isinstance(value, list):
        for key, item in enumerate(value):
            yield from places(item, (*path, key))


def tampered(document, place, value):
    document = holder = deepcopy(document)
    *path, last = place
    for key in path:
        holder = holder[key]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return document


def records_in(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def as_game_file(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def everything_shown(game):
    """Needs a running app, for the dashboard's size."""
    entries, shown = game.history.entries, []
    for viewer in ("referee", game.rulebook.sides[0]):
        view = game.view(viewer)
        shown += [position_text(view), log_text(log_of(entries, view), view)]
        json.dumps([position_json(view), log_json(log_of(entries, view), view)], default=str)
    view = game.view()
    shown += [render_report(suffix, view, entries).decode() for suffix in (".html", ".md", ".csv")]
    pages(view, entries)
    for entry in entries:
        working_card(entry, view, 76)
    inbox = Inbox()
    inbox.switch(is_open=True)
    shown.append(Replies(game, inbox).screen(game.rulebook.sides[0]))
    list(Dashboard(game).compose())
    with suppress(Refusal):
        survivors(view)
    return "\n".join(shown)


def use(path):
    """Raises nothing but a refusal to open it."""
    with Game.open(path) as game:
        assert "\x1b" not in everything_shown(game)
        for line in ("roll", "2d6", "nn", "back", "drop 1", "undo", "undo", "undo", "undo", "undo", "undo", "redo"):
            with suppress(Refusal):
                game.play(line)
        list(Dashboard(game).compose())
