"""Shell commands about rulesets, scenarios and where they are kept."""

from collections.abc import Sequence

import click

from refaid.cli.shared import say


def _say_table(rows: Sequence[Sequence[str]], broken: Sequence[str] = ()) -> None:
    from refaid.reports.spans import Span, plain, table

    cells = [list(map(Span, row)) for row in rows]
    say(plain(table(cells, most=60)))
    for fault in broken:
        say(fault, error=True)


@click.command()
def rulesets() -> None:
    """List the installed rulesets, and name any that is broken."""
    from refaid.files.house_games import house_games_beside
    from refaid.files.plugins import installed

    found, broken = installed()
    rows = [(rules.name, rules.title) for rules in found]
    rows += [(game.name, f"{game.ruleset_title()} [house]") for game in house_games_beside(found)]
    _say_table(rows, broken)


@click.command()
def scenarios() -> None:
    """List the scenarios that can be started by name."""
    from refaid.files.scenarios import all_scenarios

    found, broken = all_scenarios()
    rows = []
    for scenario in found:
        title = scenario.title
        if scenario.file.house:
            title += " [house]"
        rows.append((scenario.name, scenario.rules.name, title))
    _say_table(rows, broken)


@click.command()
def where() -> None:
    """Show where games, rulesets and other files are kept."""
    from refaid.files.folders import listed

    _say_table([(name, str(path)) for name, path in listed().items()])
