"""The reload line. It reads the ruleset's file once, as it is played, and the entry keeps the text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from refaid.commands.parsing import Line
from refaid.commands.tokens import Token
from refaid.engine.declarations import RuleCommand
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter, Ruleset
from refaid.engine.table import Table
from refaid.engine.wording import text_of
from refaid.files import disk
from refaid.files.file_names import FileName, path_from_text, typed_words
from refaid.files.outside_files import charts_from_outside, outside_notice
from refaid.files.ruleset_files import in_rulesets_folder, note_file, noted_file
from refaid.files.toml_text import read_toml
from refaid.game.game_commands import GameCommand
from refaid.game.results import Preview, Result
from refaid.refusal import Refusal
from refaid.words import quote

if TYPE_CHECKING:
    from refaid.game.playing import Game

RELOAD = "reload rules"


@dataclass(frozen=True, kw_only=True)
class _Reload(GameCommand, RuleCommand):
    """Only the game knows where its ruleset's file is. Once the text is in the call, it is a rule like any other."""


class _RulesetFile(FileName):
    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        return {"path": typed_words(tokens)}, len(tokens)

    def write(self, stored: Any, position: Position) -> str:
        return quote(stored["path"]) if stored.get("path") else ""


def edited_ruleset(path: Path) -> Ruleset:
    """Refuses with every fault of the file."""
    from refaid.files.scenarios import is_ruleset
    from refaid.files.toml_rulesets import ruleset_from_file

    if path.suffix.lower() != ".toml":
        raise Refusal(f"{path} is not a TOML ruleset. Name a file that ends in .toml, as in reload house.toml.")
    if not is_ruleset(read_toml(path)):
        raise Refusal(f"{path} is not a ruleset. If it is a scenario, name the ruleset's own file instead.")
    return ruleset_from_file(path)


def _file_meant(game: Game, typed: str) -> Path:
    setup = game.rulebook.setup
    if setup.source is None and game.rulebook.rules.is_open:
        raise Refusal("This game has no ruleset file to reload. Change its rules with set, chart add and action.")
    if setup.source is None:
        raise Refusal(
            f"reload is for rulesets in TOML, and {setup.ruleset} is in Python. "
            "To take up a change in that, quit and open the game again."
        )
    if typed:
        path = path_from_text(typed)
        return path if path.suffix else in_rulesets_folder(typed) or path
    noted = noted_file(game.header.id)
    with disk.trying("read", noted or Path()):
        if noted and noted.is_file():
            return noted
    if found := in_rulesets_folder(setup.ruleset):
        return found
    cause = f"{noted} is no longer there" if noted else "This computer does not know which file these rules came from"
    raise Refusal(f"{cause}. Type reload and the ruleset's file, as in reload {quote(f'{setup.ruleset}.toml')}.")


def _with_text(game: Game, line: Line) -> tuple[Line, Path]:
    """The text takes the place of the path, so that a game which is passed on gives no folder away."""
    file = line.call.args.get("file") or {}
    path = _file_meant(game, file.get("path", ""))
    call = replace(line.call, args={"file": {"text": edited_ruleset(path).declared.source}})
    return Line(RELOAD, call), path


def _play(game: Game, line: Line) -> Result:
    from refaid.game.rules_change import Unchanged

    line, path = _with_text(game, line)
    try:
        result = game.play_rule(line)
    except Unchanged:
        # It is the right file, so the dashboard can watch it from now on.
        note_file(game.header.id, path)
        raise Refusal(f"{path} has the same rules as this game. Save your changes in it first.") from None
    note_file(game.header.id, path)
    if outside := charts_from_outside(path):
        return result._replace(text=f"{result.text} {outside_notice(outside)}")
    return result


def _preview(game: Game, line: Line) -> Preview:
    return Preview(text_of(game.trial(_with_text(game, line)[0]), game.view()))


def _run(table: Table, file: Mapping[str, str] | None) -> None:
    from refaid.game.rules_change import take_up

    if not file or "text" not in file:
        raise Refusal("reload changes the rules from now on, so it cannot be part of another line. Type it alone.")
    take_up(table, file["text"])


chapter = Chapter()
chapter.declared.commands[RELOAD] = _Reload(
    name=RELOAD,
    # A ruleset may well have a roll called reload, which then takes this short form and leaves the whole name.
    letter="reload",
    args={"file": _RulesetFile(default=None, label="File, if it is another", example="house.toml")},
    help="Takes up the changes that you have saved in this game's TOML ruleset. Undo brings the old rules back.",
    label="Reload rules",
    offered=lambda position, holder: holder is None and position.rulebook.setup.source is not None,
    takes_faces=False,
    provenance="referee",
    play=_play,
    preview=_preview,
    run=_run,
)
