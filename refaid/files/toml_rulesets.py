"""A ruleset in one TOML file."""

from pathlib import Path
from typing import Any

from refaid.commands.tokens import key_word
from refaid.engine.charts import Chart
from refaid.engine.ruleset import Ruleset
from refaid.files import disk
from refaid.files.chart_allowance import ChartAllowance
from refaid.files.chart_files import chart_as_text, chart_from_file, chart_from_text
from refaid.files.file_names import named_in_a_file
from refaid.files.sheets import text_rows
from refaid.files.toml_text import parse_toml
from refaid.refusal import Refusal
from refaid.toml_rules.compiling import check_it_compiles, compile_ruleset
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.deadline import TooSlow
from refaid.toml_rules.linting import lint
from refaid.toml_rules.schema import FORMAT, ChartTable, RulesetFile, read_file
from refaid.toml_rules.tables import LookUpTable
from refaid.toml_validation import Faults, check_format


def ruleset_from_file(path: Path) -> Ruleset:
    return _load(disk.read_text(path), str(path), path.stem, path.parent, linted=True)


def ruleset_from_text(text: str, name: str) -> Ruleset:
    """A ruleset written into a scenario, which may name no file."""
    return _load(text, f"Ruleset {name}", name, None, linted=True)


def stored_ruleset(text: str, name: str) -> Ruleset:
    """A game's own copy. It is not linted, since the game must open however strict that has become."""
    return _load(text, f"Ruleset {name}", name, None, linted=False)


def _load(text: str, place: str, name: str, folder: Path | None, linted: bool) -> Ruleset:
    try:
        return _read(text, place, name, folder, linted)
    except TooSlow:
        raise Refusal(f"{place} takes too long to read. Give it fewer rolls, types or values.") from None


def _read(text: str, place: str, name: str, folder: Path | None, linted: bool) -> Ruleset:
    data = parse_toml(text, place)
    check_format(data, place, FORMAT)
    faults = Faults(place)
    file = read_file(data, name, faults)
    contents = Contents(file, _read_charts(file, folder, linted, faults), _read_tables(file, faults), faults)
    check_it_compiles(contents, faults)
    slips = Faults(place, may_stop=False)
    if linted:
        lint(contents, faults, slips)
    if faults:
        faults += slips
    faults.refuse()

    rules = compile_ruleset(contents)
    rules.declared.slips = [slip.removeprefix(f"{place}, ") for slip in dict.fromkeys(slips)]
    if any(chart.file for chart in file.charts.values()):
        rules.declared.source = _with_charts_written_in(data, file)
    else:
        rules.declared.source = text
    return rules


def _read_charts(file: RulesetFile, folder: Path | None, linted: bool, faults: Faults) -> dict[str, Chart]:
    """Also leaves each chart's grid in the file's table, as tidy CSV."""
    charts = {}
    allowance = ChartAllowance()
    for name, table in file.charts.items():
        try:
            charts[name] = _read_chart(name, table, folder, linted, allowance)
            table.grid = chart_as_text(charts[name])
        except Refusal as refusal:
            faults.add(f"charts.{name}", str(refusal).replace(f"Chart {name}: ", ""))
            if allowance.is_spent:
                faults.refuse()
    return charts


def _read_tables(file: RulesetFile, faults: Faults) -> dict[str, LookUpTable]:
    tables = {}
    for name, table in file.tables.items():
        with faults.at(f"tables.{name}"):
            rows = text_rows(table.grid, f"Table {name}", pasted=True)
            tables[name] = LookUpTable(name, [row.cells for row in rows])
    return tables


def _read_chart(name: str, table: ChartTable, folder: Path | None, linted: bool, allowance: ChartAllowance) -> Chart:
    if table.grid and not table.file:
        return allowance.counted(chart_from_text(name, table.grid, as_stored=not linted))
    if table.file and folder and not table.grid:
        return allowance.counted(chart_from_file(name, allowance.to_read(named_in_a_file(folder, table.file))))
    raise Refusal("Give it a grid, or the name of a file beside the ruleset, but not both.")


def _with_charts_written_in(data: dict[str, Any], file: RulesetFile) -> str:
    """So that a game's copy of the ruleset needs no other file."""
    import tomli_w

    tables = {key: value for key, value in data.items() if key_word(key) != "charts"}
    tables["charts"] = {name: {"grid": chart.grid} for name, chart in file.charts.items()}
    return tomli_w.dumps(tables)
