"""Finds what a scenario reads from beyond its own folder.

Whatever it reads is copied into the game, which the referee may then pass on. So one from a stranger must not take a
private file unannounced.
"""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from refaid.files import folders
from refaid.files.file_names import named_in_a_file
from refaid.files.house_games import STARTERS
from refaid.files.ruleset_files import chart_files_of
from refaid.refusal import Refusal
from refaid.words import clean, listing

if TYPE_CHECKING:
    from refaid.files.scenarios import Scenario

MOST_NAMED = 5


def read_from_outside(scenario: "Scenario") -> list[Path]:
    file = scenario.file
    names = [file.roster, *(chart for chart in file.charts.values() if "\n" not in chart.strip())]
    if file.ruleset.lower().endswith(".toml") and not file.ruleset_text:
        names.append(file.ruleset)
    paths = []
    for name in filter(None, names):
        # Setting the scenario up will refuse it, along with its other faults.
        with suppress(Refusal):
            paths.append(named_in_a_file(scenario.folder, name))
    outside = _not_within(scenario.folder, paths)
    if ruleset_file := scenario.rules.declared.file:
        outside += charts_from_outside(ruleset_file)
    return list(dict.fromkeys(outside))


def charts_from_outside(ruleset_file: Path) -> list[Path]:
    return _not_within(ruleset_file.parent, chart_files_of(ruleset_file))


def _not_within(folder: Path, paths: Iterable[Path]) -> list[Path]:
    """Links are followed. Our rulesets, and the referee's own, are there to be used, and so are his charts."""
    allowed = [_real(each) for each in (folder, STARTERS, folders.rulesets(), folders.charts())]
    real_paths = map(_real, paths)
    return [path for path in real_paths if not any(map(path.is_relative_to, allowed))]


def _real(path: Path) -> Path:
    # Path.resolve raises for a loop of links.
    return Path(os.path.realpath(path))


def outside_notice(paths: Sequence[Path]) -> str:
    files = listing((clean(str(path)) for path in paths), most=MOST_NAMED)
    return f"It reads {files}, from outside its own folder. Whoever you send the saved game to can read that too."
