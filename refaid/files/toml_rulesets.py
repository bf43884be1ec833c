"""A ruleset in one TOML file."""

from pathlib import Path
from typing import Any

from refaid.commands.tokens import key_word
from refaid.engine.charts import Chart
from refaid.engine.ruleset import Ruleset
from refaid.files import disk
from refaid.files.chart_files import chart_as_text, chart_from_file, chart_from_text
from refaid.refusal import Refusal
from refaid.toml_rules.declaring import declare, skeleton, word
from refaid.toml_rules.faults import Checker, frame_faults
from refaid.toml_rules.schema import FORMAT, CounterTable, RollTable, RulesetFile
from refaid.toml_validation import Faults, check_format, validate


def ruleset_from_file(path: Path) -> Ruleset:
    return _read(disk.read_text(path), str(path), path.stem, path.parent)


def ruleset_from_text(text: str, name: str) -> Ruleset:
    """A game's own copy, which may name no file."""
    return _read(text, f"Ruleset {name}", name, None)


def _read(text: str, place: str, name: str, folder: Path | None) -> Ruleset:
    data, faults = disk.parse_toml(text, place), Faults(place)
    check_format(data, place, FORMAT)
    file = validate(data, RulesetFile, faults)
    file.name = file.name or name
    _tidy_names(file)
    charts = _charts(file, folder, faults)
    if not frame_faults(file, faults):
        faults.refuse()
    rules = skeleton(file)
    Checker(file, rules, charts, faults).check()
    faults.refuse()
    declare(rules, file, charts)
    rules.declared.examples = file.examples
    rules.declared.source = _standing_alone(data, file) if any(chart.file for chart in file.charts.values()) else text
    return rules


def _tidy_names(file: RulesetFile) -> None:
    file.charts = {word(name): chart for name, chart in file.charts.items()}
    file.rolls = {word(name): roll for name, roll in file.rolls.items()}
    file.counters = {key_word(name): counter for name, counter in file.counters.items()}
    file.settings = {key_word(name): setting for name, setting in file.settings.items()}
    for roll in list(file.rolls.values()):
        roll.chart = word(roll.chart)
        for effect in (effect for effects in roll.results.values() for effect in effects):
            for name, value in effect.set.items():
                track = file.counters.get(key_word(name), CounterTable()).track
                effect.set[name] = str(track.index(value)) if value in track else value
            effect.then, effect.owe = word(effect.then), word(effect.owe)
            if effect.then in file.charts:
                # A result may lead straight to a chart, which is then a roll that only reads it.
                file.rolls.setdefault(effect.then, RollTable(chart=effect.then))


def _charts(file: RulesetFile, folder: Path | None, faults: Faults) -> dict[str, Chart]:
    charts = {}
    for name, chart in file.charts.items():
        try:
            if bool(chart.grid) == bool(chart.file) or (chart.file and not folder):
                raise Refusal("Give it a grid, or the name of a file beside the ruleset, but not both.")
            charts[name] = (
                chart_from_file(name, folder / chart.file)
                if folder and chart.file
                else chart_from_text(name, chart.grid)
            )
            chart.grid = chart_as_text(charts[name])
        except Refusal as refusal:
            faults.add(f"charts.{name}", str(refusal).replace(f"Chart {name}: ", ""))
    return charts


def _standing_alone(data: dict[str, Any], file: RulesetFile) -> str:
    """The ruleset with its charts' files written in, so that a game's copy needs none of them."""
    import tomli_w

    rest = {key: value for key, value in data.items() if key_word(key) != "charts"}
    return tomli_w.dumps(rest | {"charts": {name: {"grid": chart.grid} for name, chart in file.charts.items()}})
