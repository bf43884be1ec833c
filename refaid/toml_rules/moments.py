"""Acts on a trigger at a step, or as the game or a turn begins or ends."""

from functools import partial

from refaid import api
from refaid.commands.sequence import clock_after, clock_before
from refaid.engine.changes import SetFact
from refaid.engine.state import holder_key, side_holding
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.parties import all_in_play
from refaid.toml_rules.sequence import END_OF_TURN, START_OF_GAME
from refaid.toml_rules.sums.names import Names
from refaid.toml_rules.trigger import Trigger
from refaid.toml_rules.turn_order import SAME_SIDE


def declare_at_moment(rules: api.Ruleset, contents: Contents, trigger: Trigger) -> None:
    act = partial(_act, contents, trigger)

    def act_if_the_turn_ends(table: api.Table) -> None:
        if clock_after(table).turn != table.clock.turn and not table.get(api.WINNER):
            act(table)

    def act_if_the_turn_begins(table: api.Table) -> None:
        if _is_a_new_turn(table, contents):
            act(table)

    if trigger.moment in contents.steps:
        rules.at_step(trigger.moment)(act)
    elif trigger.moment == START_OF_GAME:
        rules.at_start(act)
    elif trigger.moment == END_OF_TURN:
        rules.at_period_end(act_if_the_turn_ends)
    else:
        for step in dict.fromkeys(period.steps[0] for period in rules.periods):
            rules.at_step(step)(act_if_the_turn_begins)


def _act(contents: Contents, trigger: Trigger, table: api.Table) -> None:
    if _has_just_been_won(table):
        return
    side = table.clock.side if trigger.moment in contents.steps and not trigger.both_sides else None
    names = Names(contents, table, None)
    for holder in all_in_play(table, trigger.party):
        # The game itself is always on turn, and so is everyone in a part of the turn that is no side's.
        is_on_turn = holder is None or side in (None, side_holding(holder))
        if is_on_turn and trigger.is_about(table, holder) and trigger.holds(names, holder):
            trigger.act(table, holder, None)


def _is_a_new_turn(table: api.Table, contents: Contents) -> bool:
    if table.get(api.WINNER) or table.draft.sent_on_to == SAME_SIDE:
        return False
    if contents.file.victory and table.rulebook.setup.has_just_run_out(table.clock):
        # Points are about to decide the game.
        return False
    earlier = clock_before(table.clock, table)
    return earlier is None or earlier.turn != table.clock.turn


def _has_just_been_won(table: api.Table) -> bool:
    """By a rule at the end of the turn, in the line that is now moving the clock on."""
    won = table.get(api.WINNER)
    return won is not None and SetFact(holder_key(None), api.WINNER.name, won) in table.draft.changes
