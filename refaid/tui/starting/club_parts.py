"""The parts of a club game's set-up: what each is now, and the buttons that change it."""

from collections.abc import Sequence
from typing import NamedTuple

from refaid.commands.decks import cards_in_words
from refaid.commands.labels import setting_label
from refaid.commands.named_rolls import in_words, named_rolls
from refaid.commands.plain import rolled_charts
from refaid.engine.facts import DICE, FOG, OWN_DECKS
from refaid.engine.position import Position
from refaid.engine.setup import as_heading
from refaid.engine.state import Group
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, button
from refaid.reports.toned_words import joined
from refaid.tui.editors.break_points import break_terms, has_break_points
from refaid.tui.editors.opening import Editors, own_game_settings
from refaid.tui.starting.sheet_pane import press
from refaid.words import clean, counted, listing, shorten

_MOST_NAMED = 4
_LONGEST_BUTTON = 14


class Part(NamedTuple):
    """Enter presses the first of its buttons."""

    label: str
    summary: Sequence[Spans]
    buttons: Spans


def parts_of(view: Position, editors: Editors) -> list[Part]:
    """Only those that the rules leave to the referee."""
    is_open = view.rulebook.rules.is_open
    parts = [_sides(view, editors), _turn(view, editors)] if is_open else []
    parts.append(_forces(view, editors))
    if has_break_points(view):
        parts.append(_break_points(view, editors))
    if is_open and own_game_settings(view):
        parts.append(_points(view, editors))
    parts.append(_charts(view, editors))
    if "action" not in view.rulebook.own_commands:
        parts.append(_named_rolls(view, editors))
    if not {"deck", "draw"} & view.rulebook.own_commands.keys():
        parts.append(_decks(view, editors))
    return [*parts, _dice(view, editors)]


def _none(words: str) -> list[Spans]:
    return [[Span(words, "dim")]]


def _side_name(view: Position, side: str) -> Span:
    return Span(clean(view.label(side)), f"{side_tone(view, side)} strong")


def _sides(view: Position, editors: Editors) -> Part:
    names = joined([[_side_name(view, side)] for side in view.sides], ", ")
    return Part("Sides", [names], [button("Change the sides…", press(editors.sides))])


def _turn(view: Position, editors: Editors) -> Part:
    first = view.rulebook.setup.periods[0]
    steps = ", ".join(map(as_heading, first.steps))
    order = "each side in turn" if first.side else "all sides together"
    length = counted(view.turns, "turn") if view.turns else "no last turn"
    summary = [Span(clean(steps)), Span(f" · {order} · {length}", "dim")]
    return Part("The turn", [summary], [button("Change the turn…", press(editors.turn))])


def _forces(view: Position, editors: Editors) -> Part:
    rows = []
    for side in view.sides:
        if units := view.units(side, status=None):
            formations = listing((each.name for each in view.formations(side)), most=_MOST_NAMED)
            words = counted(len(units), "unit") + (f" in {formations}" if formations else "")
            rows.append([_side_name(view, side), Span(clean(f" {words}"))])
    buttons = [button("Edit the forces…", press(editors.forces)), button("Import…", press(editors.bring_in))]
    return Part("Forces", rows or _none("None yet. Type them in, or import a spreadsheet or army list."), buttons)


def _break_points(view: Position, editors: Editors) -> Part:
    forces: list[Group | str] = [*view.sides, *(formation.group for formation in view.formations())]
    names_by_terms: dict[str, list[str]] = {}
    for force in forces:
        point, counting, test = break_terms(view, force)
        if point:
            terms = f"at {point}" + (" of strength" if counting == "strength" else "")
            terms += f", holding on {test}" if test else ""
            names_by_terms.setdefault(terms, []).append(_name_of(force, forces, view))
    rows = [[Span(clean(f"{listing(names, most=_MOST_NAMED)} {terms}"))] for terms, names in names_by_terms.items()]
    buttons = [button("Break points and players…", press(editors.break_points))]
    return Part(
        "Break points", rows[:_MOST_NAMED] or _none("None. Each formation's player is named here too."), buttons
    )


def _name_of(force: Group | str, among: Sequence[Group | str], view: Position) -> str:
    """A formation is given its side if another side has one of that name."""
    if isinstance(force, str):
        return view.label(force)
    has_namesake = any(isinstance(other, Group) and other != force and other.name == force.name for other in among)
    return f"{view.label(force.side)} {force.name}" if has_namesake else force.name


def _points(view: Position, editors: Editors) -> Part:
    facts = [view.rulebook.facts["game", key] for key in own_game_settings(view)]
    chosen = [f"{setting_label(fact)}: {view.get(fact)}" for fact in facts if view.get(fact) != fact.default]
    summary = [[Span(clean(" · ".join(chosen)))]] if chosen else _none("Only those that you give during the game.")
    return Part("Victory points", summary, [button("Change the points…", press(editors.points))])


def _charts(view: Position, editors: Editors) -> Part:
    names = rolled_charts(view)
    each = [Span(clean(name), "choice", press(editors.chart, name)) for name in names]
    buttons = [button("New chart…", press(editors.chart)), button("Import…", press(editors.bring_in))]
    buttons += [button(shorten(span.text, _LONGEST_BUTTON), span.click) for span in each]
    summary = [joined([[span] for span in each], ", ")] if each else _none("None. Type one in, or paste it.")
    return Part("Charts", summary, buttons)


def _named_rolls(view: Position, editors: Editors) -> Part:
    rolls = named_rolls(view)
    summary = [[Span(clean(in_words(roll)), "", press(editors.named_roll, word))] for word, roll in rolls.items()]
    buttons = [button("Name a roll…", press(editors.named_roll))]
    for word, roll in rolls.items():
        buttons.append(button(shorten(clean(roll.name), _LONGEST_BUTTON), press(editors.named_roll, word)))
    if rolls:
        buttons.append(button("Remove one…", press(editors.remove_named_roll)))
    return Part("Named rolls", summary or _none("None. One such as Volley: 4d6 4+ gets a button."), buttons)


def _decks(view: Position, editors: Editors) -> Part:
    summary, buttons = [], [button("Add a deck or bag…", press(editors.deck))]
    for name, own in view.get(OWN_DECKS).items():
        summary.append([Span(clean(f"{name}: {cards_in_words(own['cards'])}"), "", press(editors.deck, name))])
        buttons.append(button(shorten(clean(name), _LONGEST_BUTTON), press(editors.deck, name)))
    if summary:
        buttons.append(button("Remove one…", press(editors.remove_deck)))
    return Part("Decks and bags", summary or _none("None of your own. Add playing cards, or dice in a bag."), buttons)


def _dice(view: Position, editors: Editors) -> Part:
    words = "The players throw their own" if view.get(DICE) == "table" else "The aid throws them"
    if view.get(FOG):
        words += " · fog of war"
    return Part("Dice and fog", [[Span(words)]], [button("Change these…", press(editors.dice))])
