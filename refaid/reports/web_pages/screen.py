"""The part of the players' web page that follows the game."""

from collections.abc import Sequence

from refaid.engine.entries import Entry
from refaid.engine.position import PUBLIC, Position
from refaid.engine.setup import as_heading
from refaid.engine.waiting import listed_due
from refaid.reports.clock import clock_words
from refaid.reports.ending import ending_of
from refaid.reports.losses import last_turn_played
from refaid.reports.side_tones import side_tone
from refaid.reports.web_pages.armies import army_of
from refaid.reports.web_pages.html import render_template
from refaid.reports.web_pages.log import LogWriter
from refaid.reports.web_pages.panels import panels_of
from refaid.reports.web_pages.ruling import latest_for_page

# The page is sent whole at every change, so the rest of a longer log is on a page of its own.
MOST_LOG_LINES = 200


def whose_page(view: Position) -> str:
    return "Public page" if view.viewer == PUBLIC else f"Page of the {view.label(view.viewer)} side"


def screen_html(view: Position, entries: Sequence[Entry], log_writer: LogWriter) -> str:
    clock, setup = view.clock, view.rulebook.setup
    turn = clock_words(view)
    is_between_turns = last_turn_played(view, entries) < clock.turn
    if is_between_turns:
        turn = f"After {setup.turn_word.lower()} {clock.turn - 1}"
    elif clock.period:
        turn += f", {as_heading(clock.period)}"
    ruling, age = latest_for_page(entries, view)
    own_first = sorted(view.sides, key=lambda side: side != view.viewer)
    return render_template(
        "screen.html",
        title=setup.title,
        whose=whose_page(view),
        own_tone=side_tone(view, view.viewer),
        turn=turn,
        active=view.label(clock.side) if clock.side and not is_between_turns else "",
        active_tone=side_tone(view, clock.side),
        steps=[] if is_between_turns else [(as_heading(step), step == clock.step) for step in setup.steps_at(clock)],
        ending=ending_of(view, entries),
        labels=[view.label(side) for side in view.sides],
        ruling=ruling,
        age=age,
        armies=[army_of(view, side) for side in own_first],
        panels=panels_of(view),
        owed=[owed.title for owed in listed_due(view)],
        log=log_writer.log(entries, view, MOST_LOG_LINES),
    )


def whole_log_html(view: Position, entries: Sequence[Entry], log_writer: LogWriter) -> str:
    return render_template(
        "whole_log.html",
        title=view.rulebook.setup.title,
        whose=whose_page(view),
        own_tone=side_tone(view, view.viewer),
        log=log_writer.log(entries, view),
    )
