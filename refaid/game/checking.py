"""What `refaid check` does with a ruleset, a scenario, a roster or a chart."""

from fractions import Fraction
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
from refaid.game.playing import in_memory
from refaid.game.random_play import Flaw, RandomReferee
from refaid.refusal import Refusal
from refaid.toml_rules.names import Names
from refaid.toml_rules.schema import Example
from refaid.toml_validation import Faults
from refaid.words import counted, fold, listing

GAMES, LINES = 3, 100


def check_anything(name: str, ruleset: str = "") -> str:
    """What was found sound, or a refusal that lists every fault."""
    path, suffix = Path(name), Path(name).suffix.lower()
    if suffix in SUFFIXES:
        return _sheet(path, ruleset)
    if suffix == ".py" or (path / "__init__.py").is_file():
        disk.read_bytes(path if suffix else path / "__init__.py")
        return _ruleset(plugins.file_source(path).load(), name)
    if suffix == ".toml" and is_ruleset(disk.parse_toml(disk.read_text(path), name)):
        from refaid.files.toml_rulesets import ruleset_from_file

        return _ruleset(ruleset_from_file(path), name)
    if not suffix and any(source.name == fold(name) for source in plugins.sources()):
        return _ruleset(plugins.ruleset_named(name), name)
    if suffix not in ("", ".toml"):
        raise Refusal(f"{name} is no ruleset, scenario, roster or chart. Name a .toml, .py, .csv, .tsv or .xlsx file.")
    return _scenario(find_scenario(name, ruleset))


def _play_at_random(scenario: Scenario, faults: Faults, games: int) -> None:
    try:
        for seed in range(games):
            list(RandomReferee(in_memory(scenario, seed=seed), seed).play(LINES))
    except (Flaw, Refusal) as flaw:
        faults.add("random play", flaw)


def _scenario(scenario: Scenario) -> str:
    table, faults = set_up(scenario, {}), Faults(scenario.faults.file)
    _play_at_random(scenario, faults, 1)
    faults.refuse()
    forces = listing(f"{table.label(side)} {table.total(side)}" for side in table.sides)
    return f"{scenario.title} is a sound scenario for {scenario.rules.name}. Units: {forces}."


def _ruleset(rules: Ruleset, name: str) -> str:
    faults = Faults(name)
    for at, example in enumerate(rules.declared.examples, 1):
        with faults.at(f"examples #{at}" + f" ({example.title})" * bool(example.title)):
            _example(rules, example)
    for path in bundled(rules):
        with faults.at(""):
            set_up(read_scenario(path)._replace(rules=rules), {})
    _play_at_random(empty_scenario(rules), faults, GAMES)
    faults.refuse()
    examples = counted(len(rules.declared.examples), "example")
    return f"{rules.name} is a sound ruleset: {examples} and {GAMES} random games played."


def _example(rules: Ruleset, example: Example) -> None:
    game, result = in_memory(empty_scenario(rules), seed=0), None
    for line in example.lines:
        try:
            result = game.play(line)
        except Refusal as refusal:
            raise Refusal(f"'{line}' is refused. {refusal}") from refusal
    if result is None:
        raise Refusal("It has no lines. Give it some to play.")
    if example.outcome and fold(example.outcome) != fold(result.outcome or ""):
        raise Refusal(f"It should give {example.outcome}, but gives {result.outcome or 'no outcome'}: {result.text}")
    odds = (result.odds or {}).get("odds", {})
    for outcome, chance in example.odds.items():
        try:
            right = Fraction(chance[:40].replace("e", "")) == Fraction(odds.get(outcome, 0))
        except (ValueError, ZeroDivisionError):
            right = False
        if not right:
            raise Refusal(f"The odds of {outcome} should be {chance}, but are {odds.get(outcome, 0)}.")
    if example.expect and not Names(game.view(), None).value(example.expect):
        raise Refusal(f"'{example.expect}' is not so after its last line: {result.text}")


def _sheet(path: Path, ruleset: str) -> str:
    if not looks_like_roster(path):
        chart = chart_from_file(fold(path.stem), path, plugins.ruleset_named(ruleset) if ruleset else None)
        onward = listing(dict.fromkeys(filter(None, map(leads_to, chart.results))))
        shape = f"{chart.dice}, {len(chart.rows)} rows, {counted(len(chart.columns), 'column')} of {chart.scale}"
        return f"{path} is a sound chart: {shape}." + f" It leads on to {onward}, which you must add too." * bool(
            onward
        )
    if "ruleset" in from_rows_above(read_roster(path, Faults(""))):
        return _scenario(read_scenario(path))
    fitting, refusals = [], []
    for rules in [plugins.ruleset_named(ruleset)] if ruleset else plugins.installed()[0]:
        try:
            rows = roster_in(path, set_up(empty_scenario(rules), {}))["rows"]
            fitting.append(rules.name)
        except Refusal as refusal:
            refusals.append(
                f"{refusal}\nChecked against {rules.name}"
                + ", the nearest fit; --ruleset names another." * (not ruleset)
            )
    if not fitting:
        raise Refusal(min(refusals, key=lambda faults: faults.count("\n")))
    units = counted(sum(row["count"] for row in rows), "unit")
    return f"{path} is a sound roster of {units} for {listing(fitting, 'or')}."
