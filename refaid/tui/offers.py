"""What the action bar offers, most wanted first."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from refaid.commands.actions import Action, action_for, actions
from refaid.commands.arguments import Text
from refaid.commands.assignments import Assignments
from refaid.commands.examples import options_in
from refaid.commands.filling import Filling
from refaid.commands.labels import readable
from refaid.commands.named_rolls import named_rolls
from refaid.commands.plain import rolled_charts
from refaid.engine.facts import MARKERS
from refaid.engine.kinds import Choice
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, Group, Holder, Unit
from refaid.reports.decks import seen_decks
from refaid.reports.pointing import Point
from refaid.tui.requests import OpenForm, ScreenCommand
from refaid.words import quote, shorten

MOST_MARKERS_OFFERED = 2
MOST_CHARTS_OFFERED = 3
MOST_DECKS_OFFERED = 2
LONGEST_DECK_NAME = 12
_BEFORE_OWN = ("lose", "heal", "mark", "unmark")
_AFTER_OWN = ("kill", "restore", "reveal", "exit")
_FOR_A_SIDE = ("add", "set")
_BY_FORM = ("add", "set", "dice", "deck add")


class Offer(NamedTuple):
    """One that `is_kept` stays on the bar when others give way for want of room."""

    label: str
    click: object
    is_kept: bool = False


_FORCES = Offer("Forces…", ScreenCommand("forces"))
_IMPORT = Offer("Import…", ScreenCommand("import"))
_SET_UP = Offer("Set-up…", ScreenCommand("setup"), is_kept=True)


def offers(view: Position, selected: Point | None) -> list[Offer]:
    if selected and selected.place:
        return [_offer(action, view) for action in _for_place(selected.place, view)]
    subject = selected.holder(view) if selected else None
    found = [action for action in actions(view, subject) if not action.owed]
    own = _own_in_order([action for action in found if action.command.name in view.rulebook.own_commands])
    by_name = {action.command.name: action for action in found if action not in own}

    def named(names: Sequence[str]) -> list[Offer]:
        return [offer for name in names if name in by_name for offer in _common(by_name[name], subject, view)]

    timely = [_offer(action, view) for action in own if action.timely]
    if subject is None and is_for_any_rules(view):
        return _for_any_rules(view, own, named)
    if subject is None:
        # Losses are logged at any step. They give way to the step's own work, as a selected unit offers them too.
        losses = [offer._replace(is_kept=False) for offer in named(("lose", "kill"))[:1]]
        decks = _deck_offers(view, named)
        return timely + decks + losses + named(("chart", "dice")) + _shuffling(decks, named)
    if isinstance(subject, str):
        return [*timely, *named(_FOR_A_SIDE), _FORCES]
    at_other_steps = [_offer(action, view) for action in own if not action.timely]
    if isinstance(subject, Group):
        return timely + named(_BEFORE_OWN) + named(_AFTER_OWN) + at_other_steps + _adding_to(subject, view)
    # With a stand selected, what its brigade can do at this step is still to hand.
    timely += _for_its_formation(subject, own, view)
    if timely and named_rolls(view) and view.rulebook.rules.is_open:
        timely[0] = timely[0]._replace(is_kept=True)
    joining = _joining(by_name["set"], subject, view) if "set" in by_name else []
    return named(_BEFORE_OWN) + timely + named(_AFTER_OWN[:2]) + joining + named(_AFTER_OWN[2:]) + at_other_steps


def is_for_any_rules(view: Position) -> bool:
    rules = view.rulebook.rules
    return rules.is_open or not rules.declared.commands


def _for_any_rules(view: Position, own: Sequence[Action], named: Callable[[Sequence[str]], list[Offer]]) -> list[Offer]:
    """Where the rules are on the table and not in the aid, what the referee has set up comes first."""
    rolls = [_offer(action, view) for action in own if action.command.name in named_rolls(view)]
    others = [_offer(action, view) for action in own if action.command.name not in named_rolls(view)]
    charts = named(("chart",))
    if 0 < len(rolled_charts(view)) <= MOST_CHARTS_OFFERED:
        charts = [_chart_offer(name, view) for name in rolled_charts(view)]
    losses = [offer._replace(is_kept=False) for offer in named(("lose", "kill"))[:1]]
    decks = _deck_offers(view, named)
    in_play = [*decks, *rolls, *charts, *losses, *named(("dice",)), *others, *_shuffling(decks, named)]
    if not view.state.units:
        return [_FORCES, _IMPORT, *in_play, _SET_UP]
    return [*in_play, _FORCES, *named(("note",)), _SET_UP]


def _chart_offer(name: str, view: Position) -> Offer:
    # A short name with no vowel, such as crt, is initials.
    is_initials = len(name) <= 4 and not set(name) & set("aeiouy")
    action = action_for(view.rulebook.commands["chart"], view).given("name", name)
    filling = Filling.of(action).past_what_is_settled(view)
    label = name.upper() if is_initials else readable(name)
    return Offer(f"{label}…" if filling.asking else label, filling)


def _deck_offers(view: Position, named: Callable[[Sequence[str]], list[Offer]]) -> list[Offer]:
    """A button for each of a few decks, which shuffles it once it is empty."""
    decks = seen_decks(view)
    if len(decks) > MOST_DECKS_OFFERED or {"draw", "shuffle"} & view.rulebook.own_commands.keys():
        return named(("draw",))
    found: list[Offer] = []
    for seen in decks:
        verb = "draw" if seen.left or seen.deck.reshuffles or not seen.total else "shuffle"
        if verb == "draw" and seen.deck.has_own_button:
            continue
        action = action_for(view.rulebook.commands[verb], view).given("deck", seen.deck.name)
        label = action.label if len(decks) == 1 else f"{action.label}: {shorten(seen.title, LONGEST_DECK_NAME)}"
        found.append(Offer(label, Filling.of(action), is_kept=not found))
    return found


def _shuffling(deck_offers: Sequence[Offer], named: Callable[[Sequence[str]], list[Offer]]) -> list[Offer]:
    """Nothing if the only deck is empty, as its own button then shuffles it."""
    labels = [offer.label for offer in deck_offers]
    return [offer for offer in named(("shuffle",)) if offer.label not in labels]


def _joining(change: Action, unit: Unit, view: Position) -> list[Offer]:
    others = [group.name for group in view.groups(unit.side) if group.name != unit.group]
    if not others or unit.status != ACTIVE or not unit.group:
        return []
    moves = {f"group={quote(name)}": name for name in others}
    joining = replace(change, label=f"Transfer {unit.name}")
    return [Offer("Transfer…", Filling(joining, "assignments", question="To which formation", suggested=moves))]


def _own_in_order(own: Sequence[Action]) -> list[Action]:
    """Those that belong to particular steps come before those for any time."""
    return sorted(own, key=lambda action: not action.command.steps)


def _for_its_formation(unit: Unit, already: Sequence[Action], view: Position) -> list[Offer]:
    if unit.group is None:
        return []
    group = Group(unit.side, unit.group)
    names = {action.command.name for action in already}
    found = [action for action in actions(view, group) if action.command.steps and action.timely]
    return [_offer(action, view) for action in found if action.command.name not in names]


def _adding_to(group: Group, view: Position) -> list[Offer]:
    if "add" in view.rulebook.own_commands:
        return []
    add = action_for(view.rulebook.commands["add"], view)
    return [_offer(add.given("side", group.side).given("details", {"group": group.name}), view)]


def _for_place(place: str, view: Position) -> list[Action]:
    found = []
    for action in actions(view):
        for name, kind in action.command.args.items():
            if isinstance(kind, Choice) and not kind.repeats and place in options_in(view, kind):
                found.append(action.given(name, place))
                break
    return found


def _common(action: Action, subject: Holder, view: Position) -> list[Offer]:
    name = action.command.name
    if name == "shuffle" and len(view.decks()) == 1:
        action = action.given("deck", view.decks()[0])
    if isinstance(subject, Unit):
        markers = view.get(MARKERS, subject)
        if name == "unmark" and len(markers) <= MOST_MARKERS_OFFERED:
            return [Offer(f"Not {marker}", action.given("marker", marker)) for marker in markers]
        if (filling := Filling(action).asking_how_many(subject, view)).asking:
            return [Offer(f"{action.label}…", filling, is_kept=True)]
    return [_offer(action, view)._replace(is_kept=name in ("lose", "heal", "kill", "restore"))]


def _offer(action: Action, view: Position) -> Offer:
    click = click_for(action, view)
    wants_more = not isinstance(click, Filling) or click.asking is not None
    label = (action.command.label_for_target if action.args else "") or action.label
    return Offer(f"{label}…" if wants_more else label, click)


def click_for(action: Action, view: Position) -> Filling | OpenForm:
    """It is filled in on the card if pointing will do, and otherwise in a form."""
    is_own = action.command.name in view.rulebook.own_commands
    needs_writing = any(isinstance(kind, Text | Assignments) for kind in action.wanted.values())
    if needs_writing or (action.command.name in _BY_FORM and not is_own):
        return OpenForm(action)
    return Filling.of(action)


def next_offer(view: Position) -> Offer:
    steps = view.rulebook.setup.steps_at(view.clock)
    label = "Next step"
    if view.clock.step == steps[-1]:
        word = view.rulebook.setup.turn_word.lower()
        # A side's own turn is a turn, but it is no day or round.
        is_only_a_side = word != "turn" and view.rulebook.setup.after(view.clock).turn == view.clock.turn
        label = "Next period" if view.clock.period else f"Next {'turn' if is_only_a_side else word}"
    going_on = action_for(view.rulebook.commands["next"], view)
    if "next" in view.rulebook.own_commands:
        return Offer(f"{label} ►", click_for(going_on, view))
    return Offer(f"{label} ►", going_on.call)
