"""A game from two names and two unit counts."""

from functools import partial

from refaid import limits
from refaid.engine.kinds import Number
from refaid.engine.ruleset import Ruleset
from refaid.files.rosters import UnitRow
from refaid.files.scenarios import empty_scenario
from refaid.game import saved_games
from refaid.game.new_game import blank_table
from refaid.game.playing import Game
from refaid.refusal import Refusal
from refaid.tui.dialogs.ask import Ask, Stepped

USUAL_UNITS = 10
_COUNT = Number(1, limits.UNITS)
_LABELS = (("First side's name", "First side's units"), ("Second side's name", "Second side's units"))


def suits_any_game(rules: Ruleset) -> bool:
    """Two sides, and no rules of its own."""
    return len(rules.sides) == 2 and not (rules.types or rules.declared.commands or rules.declared.rolls)


def improvised_dialog(rules: Ruleset) -> Ask[Game]:
    hints = {}
    for side, (name_label, count_label) in zip(rules.sides, _LABELS, strict=True):
        hints[name_label] = f"{side.label}, if left empty"
        hints[count_label] = f"{USUAL_UNITS}, if left empty"
    stepped = {count_label: Stepped(_COUNT, USUAL_UNITS) for _, count_label in _LABELS}
    about = "Losses, dice and charts for any rules."
    return Ask("Improvised game", dict.fromkeys(hints, ""), partial(_improvised_game, rules), about, hints, stepped)


def _improvised_game(rules: Ruleset, typed: dict[str, str]) -> Game:
    scenario = empty_scenario(rules)
    names = []
    for side, (name_label, count_label) in zip(rules.sides, _LABELS, strict=True):
        count = _COUNT.read(typed[count_label] or str(USUAL_UNITS), blank_table(rules), count_label)
        scenario.file.units.append(UnitRow(side.name, "unit", str(count)))
        name = typed[name_label] or side.label
        scenario.file.settings[f"{side.name}.name"] = name
        names.append(name)
    if names[0].lower() == names[1].lower():
        raise Refusal("Both sides have one name. Give each its own.")
    scenario.file.title = " against ".join(names)
    return saved_games.start(scenario._replace(name=scenario.file.title), {})
