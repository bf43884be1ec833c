"""Buttons for a word that could be anything, but is nearly always something already in the game."""

from refaid.commands.actions import Action
from refaid.commands.arguments import NarrowedChoice
from refaid.commands.decks import CardName, cards_out
from refaid.commands.plain import ChartName, rolled_charts
from refaid.engine.facts import MARKERS
from refaid.engine.kinds import Word
from refaid.engine.position import Position
from refaid.words import matching

# For a ruleset that names none of its own.
COMMON_MARKERS = ("disordered", "disrupted", "shaken", "pinned", "routed", "fired", "moved")


def likely_words(so_far: Action, argument: str, view: Position) -> list[str]:
    """Empty for an argument that is not of that sort."""
    command = so_far.command.name
    kind = so_far.command.args.get(argument)
    if isinstance(kind, NarrowedChoice):
        return list(kind.options_given(view, so_far.args))
    if isinstance(kind, CardName) and "deck" in so_far.args:
        return cards_out(view, so_far.args["deck"])
    if not isinstance(kind, Word | ChartName):
        return []
    if argument == "marker":
        return _markers(view, only_in_use=command == "unmark")
    if argument == "chart" or (command, argument) == ("chart", "name"):
        return rolled_charts(view)
    if argument == "column":
        chart = so_far.args.get("chart") or so_far.args.get("name")
        named = matching(chart, view.state.charts) if isinstance(chart, str) else []
        return [column.label for name in named[:1] for column in view.state.charts[name].choices]
    return []


def _markers(view: Position, only_in_use: bool) -> list[str]:
    markers = [marker for unit in view.state.units.values() for marker in unit.facts.get(MARKERS.name, ())]
    if not only_in_use:
        # The fixed ones come first, so that their buttons keep their places.
        markers = [*(view.rulebook.rules.markers or COMMON_MARKERS), *markers]
    return list(dict.fromkeys(markers))
