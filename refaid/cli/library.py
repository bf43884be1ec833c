"""Shell commands about rulesets, scenarios and where they are kept."""

from collections.abc import Sequence

from refaid.cli.group import refaid, say


def _list(rows: Sequence[Sequence[str]], broken: Sequence[str] = ()) -> None:
    from refaid.reports.spans import Span, plain, table

    say(plain(table([[Span(cell) for cell in row] for row in rows], most=60)))
    for fault in broken:
        say(fault, error=True)


@refaid.command()
def rulesets() -> None:
    """List the installed rulesets, and name any that is broken."""
    from refaid.files.plugins import installed

    found, broken = installed()
    _list([(rules.name, rules.title) for rules in found], broken)


@refaid.command()
def scenarios() -> None:
    """List the scenarios that can be started by name."""
    from refaid.files.scenarios import all_scenarios

    found, broken = all_scenarios()
    _list([(each.name, each.rules.name, each.title + " [house]" * each.file.house) for each in found], broken)


@refaid.command()
def where() -> None:
    """Show where games, rulesets and other files are kept."""
    from refaid.files.folders import listed

    _list([(name, str(path)) for name, path in listed().items()])
