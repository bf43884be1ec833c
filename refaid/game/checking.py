"""What `refaid check` does with a ruleset, a scenario, a roster or a chart."""

from pathlib import Path

from refaid.engine.charts import leads_to
from refaid.engine.ruleset import Ruleset
from refaid.files import disk, plugins
from refaid.files.chart_files import chart_from_file
from refaid.files.importing import roster_in
from refaid.files.rosters import looks_like_roster, read_roster
from refaid.files.scenarios import (
    Scenario,
    bundled,
    empty_scenario,
    find_scenario,
    from_rows_above,
    is_ruleset,
    read_scenario,
)
from refaid.files.sheets import SUFFIXES
from refaid.game.new_game import set_up
from refaid.game.trying_out import Progress, Trial
from refaid.refusal import Refusal
from refaid.toml_validation import Faults
from refaid.words import counted, fold, listing

GAMES = 3


def check_anything(name: str, ruleset: str, progress: Progress) -> str:
    """What was found sound, or a refusal that lists every fault."""
    path, suffix = Path(name), Path(name).suffix.lower()
    if suffix in SUFFIXES:
        return _sheet(path, ruleset, progress)
    if suffix == ".py" or (path / "__init__.py").is_file():
        disk.read_bytes(path if suffix else path / "__init__.py")
        return _ruleset(plugins.file_source(path).load(), name, progress)
    if suffix == ".toml" and is_ruleset(disk.parse_toml(disk.read_text(path), name)):
        from refaid.files.toml_rulesets import ruleset_from_file

        return _ruleset(ruleset_from_file(path), name, progress)
    if not suffix and any(source.name == fold(name) for source in plugins.sources()):
        return _ruleset(plugins.ruleset_named(name), name, progress)
    if suffix not in ("", ".toml"):
        raise Refusal(f"{name} is no ruleset, scenario, roster or chart. Name a .toml, .py, .csv, .tsv or .xlsx file.")
    return _scenario(find_scenario(name, ruleset), progress)


def _with_warnings(verdict: str, trial: Trial) -> str:
    return "\n".join([verdict, *(f"Warning: {warning}" for warning in trial.warnings)])


def _scenario(scenario: Scenario, progress: Progress) -> str:
    trial = Trial(Faults(scenario.faults.file), progress)
    table = set_up(scenario, {})
    trial.play_at_random(scenario, games=1)
    trial.faults.refuse()
    forces = listing(f"{table.label(side)} {table.total(side)}" for side in table.sides)
    return _with_warnings(f"{scenario.title} is a sound scenario for {scenario.rules.name}. Units: {forces}.", trial)


def _ruleset(rules: Ruleset, name: str, progress: Progress) -> str:
    trial = Trial(Faults(name), progress)
    trial.check_letters(rules)
    trial.play_examples(rules)
    for path in bundled(rules):
        with trial.faults.at(""):
            set_up(read_scenario(path)._replace(rules=rules), {})
    trial.play_at_random(empty_scenario(rules), GAMES)
    trial.faults.refuse()
    played = f"{counted(trial.examples_played, 'example')} and {counted(trial.games_played, 'random game')} played"
    return _with_warnings(f"{rules.name} is a sound ruleset: {played}.", trial)


def _sheet(path: Path, ruleset: str, progress: Progress) -> str:
    if not looks_like_roster(path):
        return _chart(path, ruleset)
    if "ruleset" in from_rows_above(read_roster(path, Faults(""))):
        return _scenario(read_scenario(path), progress)
    return _roster(path, ruleset)


def _chart(path: Path, ruleset: str) -> str:
    chart = chart_from_file(fold(path.stem), path, plugins.ruleset_named(ruleset) if ruleset else None)
    shape = f"{chart.dice}, {len(chart.rows)} rows, {counted(len(chart.columns), 'column')} of {chart.scale}"
    verdict = f"{path} is a sound chart: {shape}."
    onward = [name for name in dict.fromkeys(map(leads_to, chart.results)) if name]
    if onward:
        verdict += f" It leads on to {listing(onward)}, which you must add too."
    return verdict


def _roster(path: Path, ruleset: str) -> str:
    candidates = [plugins.ruleset_named(ruleset)] if ruleset else plugins.installed()[0]
    fitting, misfits = [], []
    for rules in candidates:
        try:
            rows = roster_in(path, set_up(empty_scenario(rules), {}))["rows"]
            fitting.append(rules.name)
        except Refusal as refusal:
            misfits.append(f"{refusal}\nChecked against {rules.name}")
    if not fitting:
        nearest = min(misfits, key=lambda faults: faults.count("\n"))
        raise Refusal(nearest if ruleset else f"{nearest}, the nearest fit; --ruleset names another.")
    units = counted(sum(row["count"] for row in rows), "unit")
    return f"{path} is a sound roster of {units} for {listing(fitting, 'or')}."
