"""The three kinds of odds that the dashboard shows, in words. Each runs on an odds worker's thread."""

from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

from refaid.commands.parsing import Line
from refaid.engine.chance import Face
from refaid.engine.position import Position
from refaid.reports.chances import in_brief, line_odds, odds_report


class TrayOdds(NamedTuple):
    needs: str = ""
    chances: str = ""


def brief_odds(line: Line, view: Position, stop: Event) -> str:
    return in_brief(line_odds(line, view, stop))


def full_odds(line: Line, view: Position, stop: Event) -> str:
    text, _ = odds_report(line, view, stop)
    return text


def tray_odds(line: Line, view: Position, faces: Sequence[Face], stop: Event) -> TrayOdds:
    # Imported here to keep it out of start-up.
    from refaid.reports.throw_odds import throw_odds

    odds = throw_odds(line, view, faces, stop)
    return TrayOdds(odds.needs, odds.chances)
