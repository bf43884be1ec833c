"""All that the report says, whichever way it is written out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from refaid.commands.labels import caption_of, setting_label
from refaid.engine.entries import Entry
from refaid.engine.facts import COLOUR, DICE, SIDE_NAME, Fact
from refaid.engine.kinds import Choice, as_word
from refaid.engine.position import PUBLIC, REFEREE, Position
from refaid.reports.after_action import tables
from refaid.reports.after_action.tables import ReportTable
from refaid.reports.after_action.turning_points import TurningPoint, turning_points
from refaid.reports.clock import moment
from refaid.reports.course import course_of
from refaid.reports.ending import Ending, ending_of
from refaid.reports.losses import Losses, last_turn_played, losses_of
from refaid.reports.spans import Spans
from refaid.reports.story import by_turn, in_full, story_of
from refaid.words import clean, counted


class Report(NamedTuple):
    title: str
    whose_copy: str  # empty for the public one
    summary: str
    ending: Ending | None
    scene: str  # the briefing's first paragraph; the rest tells the referee how to set the game up
    score: ReportTable
    turning_points: list[TurningPoint]
    losses: list[Losses]
    tables: list[ReportTable]
    settings: list[tuple[str, str]]
    log: list[tuple[str, list[Spans]]]
    credit: str


def report_of(view: Position, entries: Sequence[Entry]) -> Report:
    setup = view.rulebook.setup
    turns, ending = last_turn_played(view, entries), ending_of(view, entries)
    course, story = course_of(entries, view), story_of(entries, view)
    losses = losses_of(view, course, turns)
    others = [
        tables.butchers_bill(view, course, turns),
        *(tables.forces(view, side, course) for side in view.sides),
        tables.luck(view, entries),
    ]
    return Report(
        title=clean(_title(view)),
        whose_copy=_whose_copy(view),
        summary=_summary(view, ending, turns),
        ending=ending,
        scene=" ".join(setup.briefing.strip().partition("\n\n")[0].split()),
        score=tables.score(view, losses, ending),
        turning_points=turning_points(story, course, view, entries),
        losses=losses,
        tables=[table for table in others if table.rows],
        settings=_settings(view),
        log=[(heading, [in_full(event.telling) for event in events]) for heading, events in by_turn(story, view)],
        credit=view.rulebook.rules.credit,
    )


def _title(view: Position) -> str:
    """A game with no scenario has only its ruleset's title."""
    title = view.rulebook.setup.title
    return " against ".join(map(view.label, view.sides)) if title == view.rulebook.rules.title else title


def _whose_copy(view: Position) -> str:
    if view.viewer == PUBLIC:
        return ""
    if view.viewer == REFEREE:
        return "This is the referee's copy. It shows every side's secrets."
    return f"This is the {view.label(view.viewer)} side's copy. It shows that side's secrets."


def _summary(view: Position, ending: Ending | None, turns: int) -> str:
    setup = view.rulebook.setup
    rules = view.rulebook.rules.title
    if setup.house:
        rules += " (a house scenario)"
    if ending is None:
        return f"{rules}. The game is not finished, and stands at {moment(view)}."
    return f"{rules}. The game lasted {counted(turns, setup.turn_word.lower())}."


def _value_words(fact: Fact[Any], value: object) -> str:
    if not isinstance(fact.kind, Choice):
        return as_word(value)
    return caption_of(as_word(value), fact.kind) or as_word(value).replace("-", " ").replace("_", " ")


def _settings(view: Position) -> list[tuple[str, str]]:
    """A side's name and colour are plain to see already, and the players may throw whatever the dice are set to."""
    settings = []
    for _, fact, side in view.rulebook.settings():
        value = view.get(fact, side)
        if value is not None and fact not in (SIDE_NAME, COLOUR, DICE):
            settings.append((setting_label(fact, view.label(side) if side else ""), _value_words(fact, value)))
    return settings
