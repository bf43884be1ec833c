"""Shell commands for those who write rules, scenarios and charts."""

from pathlib import Path

import click

from refaid.cli.shared import PATH, game_argument, open_for_reading, say
from refaid.refusal import Refusal


@click.command()
@click.argument("path", metavar="PATH")
@click.option("--ruleset", default="", metavar="NAME", help="The ruleset that a roster or chart is for.")
def check(path: str, ruleset: str) -> None:
    """Check a ruleset, scenario, roster or chart, and report every fault."""
    from refaid.game.checking import check_anything

    say(check_anything(path, ruleset, progress=lambda news: click.echo(news, err=True)))


@click.command("new-ruleset")
@click.argument("name")
@click.option(
    "--from",
    "pattern",
    type=click.Choice(
        ["toml", "python", "volleys", "frontier", "duels", "patrols", "brigades", "divisions", "warbands"]
    ),
    default="toml",
    help="A commented pattern in TOML or Python, one of three examples, or one of four whole games with its scenario.",
)
def new_ruleset(name: str, pattern: str) -> None:
    """Start a ruleset of your own in your ruleset folder."""
    from refaid.files.new_ruleset import copy_scenario, start_ruleset

    say(f"Made {start_ruleset(name, pattern)}")
    if scenario := copy_scenario(name, pattern):
        say(f"Made {scenario}")
        say(f"Edit the rules or the armies, then: refaid check {name}, and refaid play {scenario.stem}")
    else:
        say(f"Edit it, then: refaid check {name}, and refaid play {name}")


@click.command()
@click.argument("folder", type=PATH, required=False)
def schema(folder: Path | None) -> None:
    """Let an editor complete the keys of a TOML ruleset.

    Writes the JSON Schema for that into FOLDER, or prints it if no folder is given.
    """
    from refaid.files import disk, editor_schema

    if folder is None:
        click.echo(disk.read_bytes(editor_schema.SHIPPED), nl=False)
        return
    say(f"Wrote {editor_schema.write_schema(folder)}.")
    say(f"Begin each ruleset in that folder with this line, and then a blank one:\n{editor_schema.DIRECTIVE}")


@click.command()
@game_argument
@click.option("-o", "output", type=PATH, required=True, metavar="FILE.toml", help="Never overwritten.")
def export(game: Path, output: Path) -> None:
    """Write the survivors as a scenario for the next battle."""
    from refaid.files import disk
    from refaid.files.export import survivors

    if output.suffix.lower() != ".toml":
        raise Refusal(f"{output} cannot be a scenario's name. End it with .toml.")
    followed, view = open_for_reading(game, None)
    if followed.missing:
        raise Refusal("This game's ruleset is missing, and the next battle needs it. Install it first.")
    disk.write_new(output, survivors(view).encode())
    say(f"Wrote {output}.")
