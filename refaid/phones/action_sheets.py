"""The sheets that fill in an action. They see only the side's own view, and take only taps that they have offered."""

from collections.abc import Sequence

from refaid.commands.actions import Action
from refaid.commands.arguments import GroupName, Phrase, Units
from refaid.commands.filling import Filling
from refaid.commands.labels import caption_of, readable, unit_in_words
from refaid.engine.facts import STRENGTH
from refaid.engine.kinds import Choice, Flag, Kind, Number, SideName, is_required
from refaid.engine.links import first_like, likeness
from refaid.engine.position import Position
from refaid.engine.state import Group, Holder, Unit
from refaid.phones.doubts import doubt_about, with_doubtful_last
from refaid.phones.offers import attacks_in_this_step, is_a_report, may_be_target, must_be_own, offered_for
from refaid.phones.sheets import ALSO, CHOOSE, DO, DONE, TYPE, Button, Buttons, Field, NotOffered, Sheet
from refaid.phones.wishes import ForAction, action_in_words
from refaid.reports.armies.notes import marks_of
from refaid.reports.pointing import Point
from refaid.reports.tap_words import holder_tapped, tap_word


def subject_sheet(subject: Unit | Group | str, taps: Sequence[str], view: Position) -> Sheet:
    """After a tap on one of the viewer's units or formations, or on his side."""
    offered = {DO + action.command.name: action for action in offered_for(subject, view)}
    of_the_side = {DO + action.command.name: action for action in attacks_in_this_step(view)}
    offered |= of_the_side
    if taps:
        if taps[0] not in offered:
            raise NotOffered
        return filling_sheet(offered[taps[0]], view.viewer if taps[0] in of_the_side else subject, taps[1:], view)

    rows: dict[str, list[Button]] = {"Report": [], "Ask for": [], "Not usual at this step": []}
    for tap, action in offered.items():
        if is_a_report(action.command, view):
            heading = "Report"
        else:
            heading = "Ask for" if action.timely else "Not usual at this step"
        rows[heading].append(Button(action.label, tap))
    return Sheet(
        _name_of(subject, view),
        rows=[Buttons(heading, buttons) for heading, buttons in rows.items() if buttons],
        remark="" if offered else "There is nothing to report or ask for here.",
    )


def filling_sheet(action: Action, subject: Holder, taps: Sequence[str], view: Position) -> Sheet:
    filling = _settled(Filling.of(action).asking_how_many(subject, view), view)
    for tap in taps:
        filling = _settled(_after_tap(filling, tap, view), view)
    if filling.asking:
        return _asking_sheet(filling, view)
    return _ready_sheet(filling, subject, view)


def _settled(filling: Filling, view: Position) -> Filling:
    filling = filling.past_what_is_settled(view)
    if filling.asking and isinstance(filling.kind, SideName) and must_be_own(filling.action.command, filling.asking):
        return _settled(filling.pointed_at(view.viewer, view), view)
    return filling


def _after_tap(filling: Filling, tap: str, view: Position) -> Filling:
    if tap.startswith(TYPE) and _field_for(filling.kind):
        return filling.given_words(tap.removeprefix(TYPE), view)
    if tap not in [button.tap for row in _rows(filling, view) for button in row.buttons]:
        raise NotOffered
    if tap == DONE:
        return filling.done_asking(view)
    if tap.startswith(CHOOSE):
        return filling.given_option(tap.removeprefix(CHOOSE), view)
    if tap.startswith(ALSO):
        return filling.ask_for(tap.removeprefix(ALSO))
    return filling.pointed_at(holder_tapped(tap, view), view)


def _asking_sheet(filling: Filling, view: Position) -> Sheet:
    rows, field = _rows(filling, view), _field_for(filling.kind)
    if isinstance(filling.kind, Units | GroupName):
        rows = with_doubtful_last(rows, filling, view)
    remark = "" if rows or field else "There is nothing to choose here. Ask the referee."
    if filling.gathered:
        remark = "Tap Done when you have chosen them all."
    return Sheet(action_in_words(filling.action, view), filling.asking_label, rows, field, remark)


def _ready_sheet(filling: Filling, subject: Holder, view: Position) -> Sheet:
    action = filling.action
    sheet = Sheet(action_in_words(action, view), rows=_rows(filling, view))
    if doubt := doubt_about(action, view):
        if is_a_report(action.command, view):
            return sheet._replace(remark=doubt)
        sheet = sheet._replace(remark=f"From what you can see, the referee may have to decline this. {doubt}")
    return sheet._replace(wish=ForAction.of(action, Point.at(subject), view))


def _rows(filling: Filling, view: Position) -> list[Buttons]:
    kind, name = filling.kind, filling.asking
    if kind is None or name is None:
        return _extras(filling, view)
    if isinstance(kind, Units | GroupName | SideName):
        rows = _holders(filling, name, view)
    else:
        buttons = [
            Button(_caption(option, kind), CHOOSE + option, option in filling.gathered)
            for option in filling.options(view)
        ]
        rows = [Buttons("", buttons)] if buttons else []
    if filling.gathered or not is_required(kind):
        rows.append(Buttons("", [Button("Done" if filling.gathered else "Leave it out", DONE)]))
    return rows


def _extras(filling: Filling, view: Position) -> list[Buttons]:
    """What a request that is ready could still be given."""
    buttons = [Button(f"{filling.label_of(name)}…", ALSO + name) for name in filling.extras_left]
    rows = [Buttons("Before you send it", buttons)] if buttons else []
    if is_a_report(filling.action.command, view):
        if filling.collecting and (unit := _another_alike(filling, filling.collecting, view)):
            rows.append(Buttons("", [Button("One more like it", tap_word(unit, view))]))
        return rows
    for name in filling.stacks or filter(None, [filling.collecting]):
        side = filling.action.args[name][0].get("side")
        for row in _holders(filling, name, view, only_side=side):
            rows.append(Buttons(f"{filling.label_of(name)}: add another", row.buttons))
    return rows


def _taken(filling: Filling, name: str) -> list[str]:
    return [pick["unit"] for pick in filling.action.args.get(name, ()) if "unit" in pick]


def _another_alike(filling: Filling, name: str, view: Position) -> Unit | None:
    taken = _taken(filling, name)
    first = view.unit(taken[0]) if taken else None
    if first is None or first.named or view.get(STRENGTH, first) is not None:
        return None
    return first_like(likeness(first, view), view.units(first.side, status=first.status), taken, view)


def _holders(filling: Filling, name: str, view: Position, only_side: str | None = None) -> list[Buttons]:
    """A row for each side that the argument may name. A target is likelier to be the enemy's."""
    kind = filling.action.command.args[name]
    sides = sorted(view.sides, key=lambda side: side == view.viewer)
    if must_be_own(filling.action.command, name):
        sides = [view.viewer]
    elif isinstance(kind, Units) and not kind.of_own_side:
        # A tap on a side that has a stack in the action would join that stack.
        stacked = [filling.action.args[stack][0].get("side") for stack in filling.stacks]
        sides = [side for side in sides if side not in stacked]
    if isinstance(kind, SideName):
        return [Buttons("", [Button(view.label(side), tap_word(side, view)) for side in sides])]

    rows = []
    for side in sides if only_side is None else [only_side]:
        holders: Sequence[Unit | Group]
        if isinstance(kind, Units):
            holders = _units_that_differ(side, kind, [] if kind.repeat else _taken(filling, name), view)
        else:
            holders = [each.group for each in view.formations(side) if view.units(each.group)]
        holders = [holder for holder in holders if may_be_target(holder, filling.action.command, name, view)]
        buttons = [Button(_name_of(holder, view), tap_word(holder, view)) for holder in holders]
        if buttons:
            rows.append(Buttons(view.label(side), buttons))
    return rows


def _units_that_differ(side: str, kind: Units, taken: Sequence[str], view: Position) -> list[Unit]:
    """Counters that are alike stand once. Each unit with a strength is one to its player."""
    first: dict[str, Unit] = {}
    for unit in view.units(side, status=None):
        if unit.id not in taken and kind.among(unit):
            first.setdefault(likeness(unit, view) if view.get(STRENGTH, unit) is None else unit.id, unit)
    return list(first.values())


def _name_of(holder: Unit | Group | str, view: Position) -> str:
    if isinstance(holder, str):
        return view.label(holder)
    name = unit_in_words(holder) if isinstance(holder, Unit) else holder.name
    marks = marks_of(view, holder)
    return f"{name} ({', '.join(marks)})" if marks else name


def _caption(option: str, kind: Kind) -> str:
    return caption_of(option, kind) or (readable(option) if option[:1].isalpha() and option.islower() else option)


def _field_for(kind: Kind | None) -> Field:
    """Units and formations are only ever tapped, so that no name can be tried."""
    if kind is None or isinstance(kind, Phrase | Choice | Flag | SideName):
        return ""
    is_plain_number = isinstance(kind, Number) and kind.low is not None and kind.low >= 0
    return "number" if is_plain_number else "text"
