"""Turns a roll's score into its result."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from refaid.engine.chart_reading import read_chart
from refaid.engine.charts import Chart
from refaid.words import fold, listing

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker
    from refaid.toml_rules.sums.names import Names

OTHERWISE = "otherwise"
NO_RESULT = "no-result"  # when none of a roll's outcomes holds


class Judged(NamedTuple):
    result: str
    remark: str = ""  # to follow the dice in the working


@dataclass
class Judge:
    """`outcomes` are tried first. Then the score is held against a number to meet, or against bands."""

    outcomes: dict[str, str | bool] = field(default_factory=dict)
    at_least: str = ""
    at_most: str = ""
    bands: dict[str, str] = field(default_factory=dict)

    @property
    def keys_for_the_score(self) -> list[str]:
        given = {"at_least": self.at_least, "at_most": self.at_most, "bands": self.bands}
        return [key for key, value in given.items() if value]

    def results(self, name: str, otherwise: list[str]) -> list[str]:
        """`otherwise` are those of the kind of roll, for where these keys do not settle it."""
        if any(map(_always_holds, self.outcomes.values())):
            return list(self.outcomes)
        if self.at_least or self.at_most:
            otherwise = ["pass", "fail"]
        elif self.bands:
            otherwise = bands_as_chart(name, self.bands).results
        elif self.outcomes and not otherwise:
            otherwise = [NO_RESULT]
        return list(dict.fromkeys([*self.outcomes, *otherwise]))

    def give(self, name: str, score: int | None, otherwise: str, names: Names, before_the_dice: Names) -> Judged:
        for outcome, condition in self.outcomes.items():
            if _always_holds(condition) or (isinstance(condition, str) and names.holds(condition)):
                return Judged(outcome)
        if score is not None and self.at_least:
            needs = before_the_dice.number(self.at_least)
            return Judged("pass" if score >= needs else "fail", f", needing {needs} or more")
        if score is not None and self.at_most:
            needs = before_the_dice.number(self.at_most)
            return Judged("pass" if score <= needs else "fail", f", needing {needs} or less")
        if score is not None and self.bands:
            chart = bands_as_chart(name, self.bands)
            row = chart.row_for(score)
            result = chart.cells[row][0]
            # Hits and margins speak for themselves, where a bare total does not.
            return Judged(result, "" if otherwise else f", {result} on {chart.rows[row].label}")
        return Judged(otherwise or (NO_RESULT if self.outcomes else ""))

    def check(self, checker: Checker, has_a_score: bool) -> None:
        keys = self.keys_for_the_score
        if len(keys) > 1:
            checker.fault(f"It has {listing(keys)}, but a roll is judged one way. Keep one.")
        elif keys and not has_a_score:
            checker.fault(f"It has {keys[0]}, but no score to hold against that. Remove it, or use outcomes.")
        checker.at("at_least").number(self.at_least)
        checker.at("at_most").number(self.at_most)
        for place, (outcome, condition) in enumerate(self.outcomes.items(), 1):
            here = checker.at(f"outcomes.{outcome}")
            if not str(condition).strip():
                here.fault('It has no condition. Give it one, or write "otherwise".')
            elif not _always_holds(condition):
                here.sum(str(condition))
            elif place < len(self.outcomes) or keys:
                here.fault("It always holds, so nothing after it would ever be tried. Put it last, or remove it.")


def _always_holds(condition: str | bool) -> bool:
    return condition is True or fold(str(condition)) == OTHERWISE


def bands_as_chart(name: str, bands: Mapping[str, str]) -> Chart:
    return _as_chart(name, tuple(bands.items()))


@lru_cache(maxsize=1_024)
def _as_chart(name: str, bands: tuple[tuple[str, str], ...]) -> Chart:
    rows = [[scores, result] for scores, result in bands]
    return read_chart(name, [["total", "result"], *rows], rolled=False)
