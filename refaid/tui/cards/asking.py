"""The card while an action is being filled in: it asks for one argument, or shows the line before it is played."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress

import msgspec

from refaid.commands.arguments import GroupName, NarrowedChoice, Units
from refaid.commands.filling import Filling
from refaid.commands.labels import caption_of
from refaid.commands.picks import Pick, describe
from refaid.commands.plain import Column
from refaid.engine.guard import guarded
from refaid.engine.kinds import Choice, Flag, SideName, Ticks, is_required
from refaid.engine.position import Position
from refaid.game.playing import Game
from refaid.game.preview import preview, why_not
from refaid.refusal import Refusal
from refaid.reports.spans import Span, Spans, button, wrap
from refaid.reports.toned_words import in_whole_words, joined
from refaid.tui.card import Card
from refaid.tui.cards.buttons import button_rows, side_by_side
from refaid.tui.cards.chart_columns import chart_in_hand
from refaid.tui.requests import AskFor, GiveWords, OpenForm, Press
from refaid.words import clean, shorten

MOST_HELP_ROWS = 2
MOST_OPTIONS_TRIED = 16
LONGEST_VALUE = 28


def asking_card(filling: Filling, game: Game, places: Collection[str], cells: int) -> Card:
    """`places` are those on the map, which need no buttons."""
    if filling.asking is None:
        rows = _review(filling, game, cells)
        going_on = [button("Do it", Press.GO_ON)]
    else:
        rows = _question(filling, game, places, cells)
        going_on = _ways_on(filling)
    foot = side_by_side([*going_on, button("Cancel", Press.CANCEL)])
    note = [Span(clean(filling.action.command.cite), "dim")]
    return Card(title_of(filling, game.view()), rows, note, foot, "accent")


def title_of(filling: Filling, view: Position) -> Spans:
    """Such as: Fire  Firer: s1  Target: g2."""
    action = filling.action
    given = []
    for name in action.args:
        if name not in filling.extras or isinstance(action.command.args[name], Units | GroupName):
            label = f"{filling.label_of(name)}: " if len(action.command.args) > 1 else ""
            given += [Span("  "), Span(clean(label), "dim"), Span(_value_in_words(name, filling, view), "strong")]
    return [Span(clean(action.label), "accent"), *given]


def _value_in_words(name: str, filling: Filling, view: Position) -> str:
    action = filling.action
    kind = action.command.args[name]
    words = action.typed.get(name, "")
    with suppress(Refusal), guarded(view.rulebook):
        if isinstance(kind, Units):
            named = Counter(_pick_in_words(pick, view) for pick in msgspec.convert(action.args[name], list[Pick]))
            words = ", ".join(each if count == 1 else f"{each} x{count}" for each, count in named.items())
        elif isinstance(kind, GroupName):
            words = str(kind.load(action.args[name], view, action.args))
        elif isinstance(kind, SideName):
            words = view.label(action.args[name])
        else:
            words = words or kind.write(action.args[name], view).replace('"', "")
    return clean(words)


def _pick_in_words(pick: Pick, view: Position) -> str:
    unit = view.unit(pick.unit)
    if unit is None:
        return describe(pick, view) if pick.type or pick.batch else pick.group or ""
    return f"{unit.group} {view.type(unit).label}" if unit.group and not unit.named else unit.name


def _question(filling: Filling, game: Game, places: Collection[str], cells: int) -> list[Spans]:
    view = game.view()
    options = filling.options(view)
    off_the_map = [option for option in options if option not in places]
    if len(off_the_map) < len(options):
        advice = "Click it on the map."
    elif filling.stacks and isinstance(filling.kind, Units | GroupName):
        advice = "Click it, or first click more units to join in."
    elif isinstance(filling.kind, GroupName):
        advice = "Click the formation, or type its name."
    elif isinstance(filling.kind, Units):
        advice = "Click the unit, or type its name."
    elif filling.kind and filling.kind.repeats and options:
        advice = "Click each one, and then Done."
        if filling.gathered and not isinstance(filling.kind, Ticks):
            advice += f" So far: {' '.join(filling.gathered)}."
    elif isinstance(filling.kind, Column) and (chart := chart_in_hand(filling, view)) and chart.scale == "odds":
        advice = "Click one, or type the strengths, such as 14:4."
    else:
        advice = "Click one, or type it." if options else "Type it, and press Enter."
    rows = wrap([Span(f"{clean(filling.asking_label)}? ", "strong"), Span(clean(advice))], cells)
    is_worth_trying = len(off_the_map) <= MOST_OPTIONS_TRIED
    rows += button_rows([_option(option, filling, game, is_worth_trying) for option in off_the_map], cells)
    if len(rows) == 1:
        rows += _help_rows(clean(filling.action.command.help), cells)
    return rows


def _help_rows(text: str, cells: int) -> list[Spans]:
    """As many whole sentences as fit, and at least the start of the first."""
    while True:
        rows = wrap([Span(text, "dim")], cells)
        if len(rows) <= MOST_HELP_ROWS:
            return rows
        earlier, stop, _ = text.rpartition(". ")
        if not stop:
            last = in_whole_words(joined(rows[MOST_HELP_ROWS - 1 :]), cells)
            return [*rows[: MOST_HELP_ROWS - 1], last]
        text = f"{earlier}."


def _option(option: str, filling: Filling, game: Game, is_worth_trying: bool) -> Span:
    """One that would be refused is dimmed, and a click on it says why."""
    view = game.view()
    label = option
    if isinstance(filling.kind, SideName):
        label = view.label(option)
    elif filling.kind:
        label = filling.suggested.get(option) or caption_of(option, filling.kind) or option
    if option in filling.gathered:
        label = f"{'✓' * filling.gathered.count(option)} {label}" if isinstance(filling.kind, Ticks) else f"✓ {label}"
    shown = button(shorten(clean(label), LONGEST_VALUE), GiveWords(option))
    if is_worth_trying and isinstance(filling.kind, Choice) and not filling.kind.repeats:
        with suppress(Refusal):
            given = filling.given_option(option, view)
            if not given.extras_left and why_not(game, given.action):
                return shown._replace(tone="dim")
    return shown


def _ways_on(filling: Filling) -> list[Span]:
    kind = filling.kind
    ways = []
    if kind and kind.repeats and (filling.gathered or not is_required(kind)):
        ways.append(button("Done", Press.GO_ON))
    elif kind and not is_required(kind) and not isinstance(kind, Column | NarrowedChoice):
        ways.append(button("Leave it out", Press.GO_ON))
    if not filling.suggested and not isinstance(kind, Units | GroupName | SideName | Choice | Flag):
        ways.append(button("Other…", OpenForm(filling.action)))
    return ways


def _review(filling: Filling, game: Game, cells: int) -> list[Spans]:
    view = game.view()
    try:
        said = preview(game, filling.line(view))
        words = Span(clean(said.text), "dim" if said.refused else "")
    except Refusal as refusal:
        words = Span(clean(str(refusal)), "dim")
    return [*wrap([words], cells)[:3], *button_rows(extras_buttons(filling, view), cells)]


def extras_buttons(filling: Filling, view: Position) -> list[Span]:
    """One for each argument that it could do without, with its value if it has one."""
    buttons = []
    for name in filling.extras:
        label = clean(filling.label_of(name))
        if name in filling.action.args:
            label += f": {shorten(_value_in_words(name, filling, view), LONGEST_VALUE)}"
        else:
            label += "…"
        buttons.append(button(label, AskFor(name)))
    if filling.collecting:
        if len(filling.action.args[filling.collecting]) > 1:
            buttons.append(button("Take the last out", filling.without_last_unit()))
        buttons.append(Span("Click another unit to add it.", "dim"))
    return buttons
