"""A TOML ruleset as it has been read: what compiling and linting both start from."""

from collections.abc import Iterator
from functools import cached_property

from refaid.commands.tokens import key_word
from refaid.toml_rules.effects import Effect, Mark, OweRoll, Then, Unmark
from refaid.toml_rules.reading import read_roll
from refaid.toml_rules.roll_kinds import Charts, OnChart
from refaid.toml_rules.rolls import DeclaredRoll, RollKeys
from refaid.toml_rules.schema import RulesetFile
from refaid.toml_rules.sequence import sides_of
from refaid.toml_validation import Faults


class Contents:
    """`charts` are the file's own. A game in play may have replaced them."""

    def __init__(self, file: RulesetFile, charts: Charts, faults: Faults) -> None:
        self.file = file
        self.charts = charts
        rolls = [read_roll(name, data, faults) for name, data in file.rolls.items()]
        self.rolls = {roll.name: roll for roll in rolls}
        for name in self.rolls_led_to:
            if name in file.charts and name not in self.rolls:
                # A result may lead straight to a chart, which is then a roll that only reads it.
                self.rolls[name] = DeclaredRoll(name, RollKeys(), OnChart(chart=name))

    def _effects(self) -> Iterator[Effect]:
        for roll in self.rolls.values():
            yield from roll.effects()

    @cached_property
    def rolls_led_to(self) -> list[str]:
        return [effect.then for effect in self._effects() if isinstance(effect, Then)]

    @cached_property
    def rolls_owed_by_results(self) -> list[str]:
        return [effect.owe for effect in self._effects() if isinstance(effect, OweRoll)]

    @cached_property
    def sides_in_sums(self) -> list[str]:
        return [key_word(side.name) for side in sides_of(self.file)]

    def markers(self) -> list[str]:
        markers = list(self.file.markers)
        for effect in self._effects():
            if isinstance(effect, Mark):
                markers.append(effect.mark)
            elif isinstance(effect, Unmark):
                markers.append(effect.unmark)
        return markers

    def endings(self, first: DeclaredRoll, charts: Charts) -> dict[str, DeclaredRoll]:
        """Every outcome that a roll can end in, with the roll of the chain that gives it."""
        endings: dict[str, DeclaredRoll] = {}
        reached = [first.name]
        for name in reached:  # the list grows as it is walked
            roll = self.rolls[name]
            for result in roll.kind.results(name, charts):
                onward = roll.onward_from(result)
                if onward is None or onward.name not in self.rolls:
                    endings.setdefault(result, roll)
                elif onward.name not in reached:
                    reached.append(onward.name)
        return endings
