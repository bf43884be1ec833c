"""Announces a break point when it is reached, and calls for the tests that follow."""

import re

from refaid.api import FOG, Chapter, Group, Owed, Piece, Position, Table
from refaid_basic import break_points
from refaid_basic.break_points import break_test_of, facts_for, forces_by_id, is_broken, losses_of, player_of
from refaid_basic.losses import Force, Losses, side_of

chapter = Chapter()
chapter.include(break_points.chapter)


def _name(position: Position, force: Force) -> Piece:
    return force if isinstance(force, Group) else position.label(force)


def _tell(table: Table, force: Force, *words: Piece) -> None:
    """Under fog, how near a force is to breaking is its own side's business."""
    if table.get(FOG):
        table.confide(side_of(force), _name(table, force), *words)
    else:
        table.announce(_name(table, force), *words)


def _tell_of_break(table: Table, force: Force, why: str) -> None:
    """It is a ruling, so that the card shows it."""
    ruling = table.ruling(_name(table, force))
    if table.get(FOG):
        ruling.confide(side_of(force), "breaks", remark=f", {why}", brief=True)
    else:
        ruling.announce("breaks", remark=f", {why}", brief=True)


def _whose(position: Position, force: Force) -> str:
    player = player_of(position, force) if isinstance(force, Group) else None
    return f" for {player}" if player else ""


def _force_of(position: Position, owed: Owed) -> Force:
    return owed.group or position.side_of(owed)


def is_test_owed(position: Position, force: Force) -> bool:
    return any(owed.rule == BREAK.name and _force_of(position, owed) == force for owed in position.due)


def _lapse_reason(position: Position, owed: Owed) -> str | None:
    force = _force_of(position, owed)
    losses = losses_of(position, force)
    if losses is None or not break_test_of(position, force):
        return "it has no break test now"
    if is_broken(position, force):
        return "it has broken"
    if not losses.is_at_point:
        return "its losses are short of its break point"
    return None if position.units(force) else "it has no units left"


def _needing(test: str) -> str:
    if found := re.search(r"([<>]=?)(-?[0-9]+)$", test):
        words = {"<=": "{} or less", ">=": "{} or more", "<": "under {}", ">": "over {}"}[found[1]]
        return f", needing {words.format(found[2])}"
    return f", needing {test}"


@chapter.owed("break", outcomes=("holds", "breaks"), lapses=_lapse_reason)
def take_break_test(table: Table, owed: Owed) -> None:
    """A side or formation at its break point holds if it meets its test, and otherwise breaks."""
    force = _force_of(table, owed)
    test = break_test_of(table, force) or ""
    ruling = table.ruling(_name(table, force), f" break test{_whose(table, force)}")
    roll = table.roll(test, "break test", side=side_of(force), good="low" if "<" in test else "high")
    outcome = table.decide("holds" if roll.passed else "breaks", final=True)
    table.report(total=roll.total)
    if outcome == "breaks":
        table.set(facts_for(force).broken, force, True)
    if table.get(FOG):
        ruling.confide(side_of(force), outcome, roll, _needing(test))
    else:
        ruling.announce(outcome, roll, _needing(test))


BREAK = take_break_test


@chapter.after_line
def watch_break_points(table: Table, before: Position) -> None:
    earlier = None
    for id, force in forces_by_id(table).items():
        losses = losses_of(table, force)
        if losses is None:
            continue
        earlier = earlier or forces_by_id(before)
        was = losses_of(before, earlier[id]) if id in earlier else None
        had_test = id in earlier and bool(break_test_of(before, earlier[id]))
        if was is None or (was.point, was.counts_men) != (losses.point, losses.counts_men):
            _warn_if_out_of_reach(table, force, losses)
        is_reinforced = was is not None and losses.total > was.total and losses.lost >= was.lost
        if is_reinforced and is_broken(before, earlier[id]):
            # Its share of losses has fallen, but fresh units do not rally it.
            table.set(facts_for(force).broken, force, True)
        _follow_losses(table, force, losses, was, had_test, id in earlier and is_broken(before, earlier[id]))


@chapter.after_line
def warn_of_new_formations(table: Table, before: Position) -> None:
    """One that comes on as a reinforcement is easily left without the break point that its fellows have."""
    earlier = {formation.id: formation for formation in before.formations()}
    for formation in table.formations():
        if formation.id in earlier or losses_of(table, formation.group) or table.children(formation.group):
            continue
        fellows = [each.group for each in earlier.values() if each.side == formation.side]
        if any(before.get(facts_for(fellow).point, fellow) for fellow in fellows):
            table.warn(formation.group, " has no break point. Give it one in the set-up, if it needs one.")


def _warn_if_out_of_reach(table: Table, force: Force, losses: Losses) -> None:
    if losses.counts_men and not losses.total and table.total(force):
        table.warn(
            _name(table, force), " has a break point that counts strength, but none of its units has a strength."
        )
    elif losses.total and losses.point and losses.point > losses.total:
        table.warn(
            _name(table, force),
            f" has only {losses.total} to lose, and so cannot reach its break point of {losses.point}.",
        )


def _follow_losses(
    table: Table, force: Force, losses: Losses, was: Losses | None, had_test: bool, was_broken: bool
) -> None:
    test = break_test_of(table, force)
    was_at_point = was is not None and was.is_at_point
    has_lost_more = was is not None and losses.lost > was.lost
    if not losses.is_at_point:
        if was_at_point and not test and not is_broken(table, force):
            _tell(table, force, " is no longer broken.")
    elif test:
        if has_lost_more or not was_at_point or not had_test:
            _call_for_test(table, force, losses, is_first=not was_at_point)
    elif not was_broken and (has_lost_more or not was_at_point or had_test):
        # One that the referee has rallied breaks again at its next loss.
        table.unset(facts_for(force).broken, force)
        _tell_of_break(table, force, f"having lost {losses}")


def _call_for_test(table: Table, force: Force, losses: Losses, is_first: bool) -> None:
    if is_broken(table, force):
        return
    if not table.units(force):
        table.set(facts_for(force).broken, force, True)
        _tell_of_break(table, force, "having no units left to test")
        return
    if is_test_owed(table, force):
        return
    table.owe(BREAK, f"{_name(table, force)} break test{_whose(table, force)}", force)
    reached = "has reached its break point" if is_first else "is past its break point"
    _tell(table, force, f" {reached}, having lost {losses}, and must test.")
