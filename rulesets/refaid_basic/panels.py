"""The gauges of sides and formations, and the points."""

from refaid.api import Alert, Chapter, Gauge, Group, Label, Panel, Position, Remark, Row, Standing, Unit
from refaid_basic.break_points import PLAYER, break_test_of, is_broken, losses_of
from refaid_basic.breaking import is_test_owed
from refaid_basic.losses import Force, Losses, side_of
from refaid_basic.points import VP, keeps_score

chapter = Chapter()


def _known_losses(position: Position, force: Force) -> Losses | None:
    return losses_of(position, force) if position.knows(side_of(force)) else None


def _gauge(losses: Losses) -> Gauge:
    return Gauge("Strength lost" if losses.counts_men else "Lost", losses.lost, losses.total, losses.point)


def _state(position: Position, force: Force, losses: Losses | None) -> str:
    if not position.knows(side_of(force)):
        return ""
    if is_broken(position, force):
        return "BROKEN"
    if losses is None or not losses.is_at_point:
        return ""
    return "must test" if is_test_owed(position, force) else "at break point"


@chapter.standing
def side_standing(position: Position, side: str) -> Standing:
    losses = _known_losses(position, side)
    state = _state(position, side, losses)
    points = position.get(VP, side)
    has_points = keeps_score(position)
    return Standing(
        mark=losses.point if losses and not losses.counts_men else None,
        gauge=_gauge(losses) if losses and losses.counts_men else None,
        state=Alert(state) if state else "",
        figure=f"{points} VP" if has_points else "",
        rows=[f"Victory points: {points}"] if has_points else [],
        dashboard_rows=[],
    )


@chapter.remark
def formation_remark(position: Position, subject: Group | list[Unit]) -> Remark | None:
    if not isinstance(subject, Group):
        return None
    losses = _known_losses(position, subject)
    gauge = _gauge(losses) if losses else None
    return Remark(position.get(PLAYER, subject) or "", gauge=gauge, state=_state(position, subject, losses))


@chapter.page
def break_points(position: Position) -> Panel | None:
    """The dashboard has all this in its order of battle."""
    rows: list[Row] = []
    for formation in position.formations():
        group = formation.group
        losses = _known_losses(position, group)
        if losses is None or losses.point is None:
            continue
        test = break_test_of(position, group)
        terms = f"must pass {test} from a loss of {losses.point}" if test else f"breaks at {losses.point}"
        state = _state(position, group, losses)
        name = Label(f"{position.label(group.side)} {group.name}", group)
        rows.append([name, f" has lost {losses}, and {terms} ", Alert(f"({state})" if state else "")])
    return Panel("Break points", rows) if rows else None
