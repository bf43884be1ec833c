"""What `refaid check` does with a ruleset, a scenario, a roster, an army list or a chart."""

from pathlib import Path
from typing import Any

from refaid.engine.charts import DiceNotNamed, labels_by_scale, leads_to
from refaid.engine.ruleset import Ruleset
from refaid.files import army_lists, disk, plugins
from refaid.files.chart_files import chart_and_assumptions
from refaid.files.importing import roster_in
from refaid.files.outside_files import outside_notice, read_from_outside
from refaid.files.recognising import is_meant_as_chart, sure_kind
from refaid.files.rosters.contents import contents_of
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
from refaid.files.sources import Source
from refaid.files.toml_text import read_toml
from refaid.game.new_game import set_up
from refaid.game.trying_out import Progress, Trial
from refaid.refusal import Refusal
from refaid.toml_validation import Faults
from refaid.words import counted, fold, listing

GAMES = 3
LARGE_ROSTER = 50_000  # bytes. One larger is too slow to try against every ruleset


def check_anything(name: str, ruleset: str, progress: Progress) -> str:
    """What was found sound, or a refusal that lists every fault."""
    path, suffix = Path(name), Path(name).suffix.lower()
    if suffix in (*SUFFIXES, *army_lists.SUFFIXES):
        return _listing_or_chart(path, ruleset, progress)
    if suffix == ".py" or (path / "__init__.py").is_file():
        disk.read_bytes(path if suffix else path / "__init__.py")
        return _ruleset(plugins.file_source(path).load(), name, progress)
    if suffix == ".toml" and is_ruleset(read_toml(path)):
        from refaid.files.toml_rulesets import ruleset_from_file

        rules = ruleset_from_file(path)
        rules.declared.file = path.absolute()
        return _ruleset(rules, name, progress)
    if not suffix and any(source.name == fold(name) for source in plugins.sources()):
        return _ruleset(plugins.ruleset_named(name), name, progress)
    if suffix not in ("", ".toml"):
        suffixes = listing((".toml", ".py", *SUFFIXES, *army_lists.SUFFIXES), "or")
        raise Refusal(f"{name} is not a ruleset, scenario, roster or chart. Name a {suffixes} file.")
    scenario = find_scenario(name, ruleset)
    if scenario.is_ruleset_alone:
        return _ruleset(scenario.rules, name, progress)
    return _scenario(scenario, progress)


def _with_warnings(verdict: str, trial: Trial) -> str:
    return "\n".join([verdict, *(f"Warning: {warning}" for warning in trial.warnings)])


def _scenario(scenario: Scenario, progress: Progress) -> str:
    trial = Trial(Faults(scenario.faults.file), progress)
    table = set_up(scenario, {})
    trial.play_at_random(scenario, games=1)
    trial.faults.refuse()
    if outside := read_from_outside(scenario):
        trial.warnings.append(outside_notice(outside))
    forces = listing(f"{table.label(side)} {table.total(side)}" for side in table.sides)
    return _with_warnings(f"{scenario.title} is a sound scenario for {scenario.rules.name}. Units: {forces}.", trial)


def _ruleset(rules: Ruleset, name: str, progress: Progress) -> str:
    trial = Trial(Faults(name), progress)
    trial.faults += [f"{name}, {slip}" for slip in rules.declared.slips]
    trial.faults.refuse()
    trial.check_letters(rules)
    trial.play_examples(rules)
    for path in bundled(rules):
        with trial.faults.at(""):
            set_up(read_scenario(path)._replace(rules=rules), {})
    trial.play_at_random(empty_scenario(rules), GAMES)
    trial.faults.refuse()
    if outside := read_from_outside(empty_scenario(rules)):
        trial.warnings.append(outside_notice(outside))
    played = f"{counted(trial.examples_played, 'example')} and {counted(trial.games_played, 'random game')} played"
    return _with_warnings(f"{rules.name} is a sound ruleset: {played}.", trial)


def _listing_or_chart(path: Path, ruleset: str, progress: Progress) -> str:
    source = Source.from_file(path)
    contents = contents_of(source)
    kind = sure_kind(source, contents)
    if kind in ("chart", None):
        rules = plugins.ruleset_named(ruleset) if ruleset else None
        try:
            return _chart(source, path, rules)
        except Refusal as refusal:
            if kind or isinstance(refusal, DiceNotNamed) or is_meant_as_chart(contents):
                raise
            raise Refusal(
                f"{path} cannot be read as a roster, an army list or a chart. A roster needs a row of headings, "
                "such as side, name, type, strength. An army list needs a unit on each line, with its cost. "
                "A chart needs dice in its corner and rolls down its side."
            ) from refusal
    if "ruleset" in from_rows_above(contents):
        return _scenario(read_scenario(path), progress)
    return _roster(source, kind, ruleset)


def _chart(source: Source, path: Path, rules: Ruleset | None) -> str:
    chart, assumptions = chart_and_assumptions(fold(path.stem), source, rules)
    labels = labels_by_scale(chart)
    columns = [f"{counted(len(labels.pop(chart.scale)), 'column')} of {chart.scale}"]
    columns += [f"{len(others)} of {scale}" for scale, others in labels.items()]
    if chart.remarks:
        columns.append(f"{len(chart.remarks)} of remarks")
    shape = f"{chart.dice}, {len(chart.rows)} rows, {listing(columns)}"
    verdict = " ".join([f"{path} is a sound chart: {shape}.", *assumptions])
    onward = [name for name in dict.fromkeys(map(leads_to, chart.results)) if name]
    if onward:
        verdict += f" It leads on to {listing(onward)}, which you must add too."
    return verdict


def _roster(source: Source, kind: str, ruleset: str) -> str:
    candidates = [plugins.ruleset_named(ruleset)] if ruleset else plugins.installed()[0]
    fitting: dict[str, dict[str, Any]] = {}
    misfits = []
    # An open ruleset takes any sides and types, so its faults are those of the roster itself.
    for rules in sorted(candidates, key=lambda rules: not rules.is_open):
        try:
            fitting[rules.name] = roster_in(source, set_up(empty_scenario(rules), {}))
        except Refusal as refusal:
            misfits.append(f"{refusal}\nChecked against {rules.name}")
        if fitting and len(source.data) > LARGE_ROSTER:
            break
    if not fitting:
        nearest = min(misfits, key=lambda faults: faults.count("\n"))
        raise Refusal(nearest if ruleset else f"{nearest}, the nearest fit; --ruleset names another.")
    stored = next(iter(fitting.values()))
    units = counted(sum(row["count"] for row in stored["rows"]), "unit")
    verdict = f"{source.name} is a sound {kind} of {units} for {listing(fitting, 'or')}."
    sides = [f"Its sides would be {listing(stored['sides'])}."] if "sides" in stored else []
    return "\n".join([verdict, *sides, *stored.get("remarks", ())])
