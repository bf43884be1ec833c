"""Runs one understood line against a position, and gives the entry that it makes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from refaid.engine.chance import Face, NeedDice, NeedFaces
from refaid.engine.changes import SetStatus
from refaid.engine.declarations import Command, RuleCommand
from refaid.engine.dice_source import EVERY_FACE, DiceSource, SpareFaces
from refaid.engine.draft import NO_HINTS, Draft, PickHints
from refaid.engine.entries import Call, Entry, Throw
from refaid.engine.facts import BACK_FROM
from refaid.engine.guard import guarded
from refaid.engine.kinds import is_required
from refaid.engine.position import Position
from refaid.engine.rulebook import Rulebook
from refaid.engine.state import Owed, State
from refaid.engine.table import Table
from refaid.engine.waiting import WaitingLine, put_to_wait, waiting_line
from refaid.refusal import Refusal


def adjudicate(
    rulebook: Rulebook,
    state: State,
    n: int,
    line: str,
    call: Call,
    *,
    recorded: Sequence[Throw] = (),
    faces: Sequence[Face] = (),
    random: Random | None = None,
    pins: Mapping[str, str] | None = None,
    hints: PickHints = NO_HINTS,
) -> Entry:
    """With no `random`, a line that is short of dice waits for them."""
    fed = line_fed_by(call, state)
    waiting = waiting_line(fed) if fed else WaitingLine(line, call)
    in_hand = dice_in_hand(call, state)
    recorded = [*in_hand, *recorded]

    def attempt(as_total: bool, in_pairs: bool = False) -> Entry:
        dice = DiceSource(recorded, faces, random, as_total, in_pairs)
        table = Table(rulebook, Draft(state.branch(), n, dice, pins or {}, hints))
        with guarded(rulebook):
            if not run_to_the_end(table, dice, call, state):
                table = put_to_wait(table, state, waiting, fed)
        return entry_of(table, line, call)

    if len(faces) != 1 or in_hand or random:
        try:
            return attempt(as_total=False)
        except SpareFaces:
            # Percentile dice are taken as tens and units only where one number each leaves some over.
            with suppress(Refusal):
                return attempt(as_total=False, in_pairs=True)
            raise
    # A lone number is a total only where the line needs just that one summed roll.
    entry = attempt(as_total=True)
    if not entry.waiting:
        return entry
    try:
        return attempt(as_total=False)
    except Refusal:
        return entry


def run_to_the_end(table: Table, dice: DiceSource, call: Call, state: State) -> bool:
    """False if the line stopped for want of dice."""
    try:
        perform(table, call)
        dice.check_empty()
        conclude(table, state)
    except NeedDice:
        return False
    except NeedFaces:
        raise Refusal(EVERY_FACE) from None
    return True


def line_fed_by(call: Call, state: State) -> Owed | None:
    """The waiting line that a call gives dice to, if it does."""
    owed = state.due.get(str(call.args.get("owed", ""))) if call.command == "roll" else None
    return owed if owed and owed.kind == "dice" else None


def dice_in_hand(call: Call, state: State) -> Sequence[Throw]:
    """What the waiting line that a call feeds has thrown so far. A reroll starts it afresh, with none."""
    fed = line_fed_by(call, state)
    if fed is None or call.args.get("afresh"):
        return ()
    return waiting_line(fed).dice


def perform(table: Table, call: Call) -> None:
    """Runs the call's own rule."""
    command = table.rulebook.commands.get(call.command)
    if command is None:
        raise Refusal(f"This ruleset no longer has a '{call.command}' line.")
    if not isinstance(command, RuleCommand):
        raise Refusal(
            f"'{call.command}' is not a move in the game, so it cannot follow odds, fix or late. Type it alone."
        )
    draft = table.draft
    draft.forced |= call.force
    draft.outcomes, draft.provenance = command.outcomes, command.provenance
    command.run(table, **_loaded_arguments(command, call, table))
    if call.force:
        draft.parts = [replace(part, provenance="referee") for part in draft.parts]


def _loaded_arguments(command: Command, call: Call, table: Table) -> dict[str, Any]:
    args = {}
    for name, kind in command.args.items():
        if name in call.args:
            args[name] = kind.load(call.args[name], table, call.args)
        elif is_required(kind):
            raise Refusal(
                f"The rules have changed, and that '{call.command}' line is no longer complete. Type it again."
            )
        else:
            args[name] = kind.default
    return args


def conclude(table: Table, before: State) -> None:
    """The consequences of a line: the ruleset's own, then whatever has lapsed."""
    if not table.draft.changes and not table.draft.sent_on_to:
        return
    earlier = Position(table.rulebook, before)
    # A hook cannot read a position that was under other rules.
    has_same_rules = earlier.rulebook.setup.source == table.rulebook.setup.source
    for hook in table.rulebook.hooks.after_line if has_same_rules else ():
        table.draft.provenance = "printed"
        hook(table, earlier)
    changed = [table.state.units[change.unit] for change in table.draft.changes if isinstance(change, SetStatus)]
    for side in dict.fromkeys(unit.side for unit in changed):
        lost = table.lost(side)
        if lost != earlier.lost(side):
            # A running total would give hidden units away, so it is never public.
            table.confide(side, f"{table.label(side)} losses {lost}/{table.total(side)}.", provenance="printed")
    lapse(table)


def lapse(table: Table) -> None:
    """Takes off the owed list whatever no longer matters."""
    lapsed: dict[str, list[str]] = {}
    for owed in table.due:
        if reason := lapse_reason(_judged_in(table, owed), owed):
            table.settle(owed)
            lapsed.setdefault(reason, []).append(owed.title.rstrip(".?"))
    for reason, titles in lapsed.items():
        table.confide(None, f"Lapsed, as {reason}: {'; '.join(dict.fromkeys(titles))}.", provenance="printed")


def _judged_in(table: Table, owed: Owed) -> Position:
    """Going back does not end a later period, so what that owes is judged by its own clock."""
    if owed.clock.tick > table.clock.tick and table.get(BACK_FROM):
        return Position(table.rulebook, replace(table.state, clock=owed.clock))
    return table


def lapse_reason(position: Position, owed: Owed) -> str | None:
    if owed.kind == "dice":
        begun = waiting_line(owed).rolls
        return "it is settled" if begun and begun not in position.state.due else None
    if owed.kind == "question":
        question = position.rulebook.questions.get(owed.rule)
        return "nothing is left to choose" if question and not question.options(position, owed) else None
    roll = position.rulebook.rolls.get(owed.rule)
    return roll.lapses(position, owed) if roll and roll.lapses else None


def entry_of(table: Table, line: str, call: Call | None) -> Entry:
    draft = table.draft
    if spare := draft.dice.spare():
        table.confide(None, f"Unused dice: {' '.join(map(str, spare))}.", provenance="printed")
    entry = Entry(
        draft.n,
        line,
        table.clock,
        call,
        parts=tuple(draft.parts),
        changes=tuple(draft.changes),
        dice=draft.dice.all_dice(),
        outcome=draft.outcome,
        values=draft.values or None,
        decisions=draft.decisions or None,
        pins=dict(draft.pins) or None,
        chain=draft.chain or None,
        picks=tuple(draft.picks),
        follows=draft.follows,
        cell=draft.cell,
    )
    with guarded(table.rulebook):
        # What is played is what will be read back, whatever Python values the rule used.
        return msgspec.json.decode(msgspec.json.encode(entry), type=Entry)
