"""Notices when a game's ruleset has been saved with changes. It never takes them up."""

from pathlib import Path

from refaid.files.ruleset_files import chart_files_of, noted_file
from refaid.game.reading import GameReader
from refaid.game.reloading import edited_ruleset
from refaid.refusal import Refusal

_Stamp = tuple[int, int] | None


class RulesetWatch:
    """It looks only at a file that this computer has noted for the game, and reads it only when that is saved."""

    def __init__(self, game: GameReader) -> None:
        self._game = game
        self._path: Path | None = None
        self._stamps: dict[Path, _Stamp] = {}
        self._source: str | None = None
        self._differs = False

    @property
    def has_changes(self) -> bool:
        """As of the last look. A file with faults has, so that trying it shows them."""
        return self._differs and self._source == self._game.rulebook.setup.source

    def look(self) -> bool:
        """Whether there is news: changes that have been saved since the last look."""
        source = self._game.rulebook.setup.source
        is_first_look = not self._stamps
        if source != self._source or self._path is None:
            self._path = noted_file(self._game.header.id)
        if self._path is None:
            return False
        is_saved = self._path in self._stamps and any(_stamp(path) != was for path, was in self._stamps.items())
        if is_first_look or is_saved or source != self._source:
            self._stamps = {path: _stamp(path) for path in (self._path, *chart_files_of(self._path))}
            self._source = source
            self._differs = self._stamps[self._path] is not None and self._has_other_rules(self._path)
        return self._differs and (is_first_look or is_saved)

    def _has_other_rules(self, path: Path) -> bool:
        from refaid.files.ruleset_differences import differences

        try:
            return bool(differences(self._game.rulebook.rules, edited_ruleset(path)))
        except Refusal:
            return True


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size
