"""The bin: a folder that deleted games are moved to, each with a note of where it came from."""

import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

from refaid.files import disk, folders
from refaid.files.locks import GameLock
from refaid.game import saved_games
from refaid.game.saved_games import Recent
from refaid.refusal import Refusal


class _Note(msgspec.Struct):
    came_from: str


def listed() -> list[Recent]:
    with suppress(OSError):
        return saved_games.newest_first(folders.deleted_games().glob("*.refaid"))
    return []


def delete(path: Path) -> Path:
    """Returns where the game now is."""
    binned = folders.unused(folders.deleted_games(), path.stem, ".refaid")
    _move(path, binned)
    # Without its note a game can still come back, to the games folder.
    with suppress(Refusal, ValueError):
        disk.replace_file(_note_of(binned), msgspec.json.encode(_Note(str(path.absolute()))))
    return binned.resolve()


def bring_back(binned: Path) -> Path:
    """Returns where the game now is: where it was, or under another name if that one has been taken."""
    path = _old_place(binned) or folders.games() / binned.name
    if path.exists():
        path = folders.unused(path.parent, path.stem, ".refaid")
    _move(binned, path)
    with suppress(OSError):
        _note_of(binned).unlink()
    saved_games.remember(path)
    return path.resolve()


def _note_of(binned: Path) -> Path:
    return binned.with_suffix(".json")


def _old_place(binned: Path) -> Path | None:
    with suppress(Refusal, OSError, ValueError):
        path = Path(msgspec.json.decode(disk.read_text(_note_of(binned)), type=_Note).came_from)
        # This raises for a name that the system cannot spell.
        with suppress(FileNotFoundError):
            path.lstat()
        if path.is_absolute() and path.name and path.parent.is_dir():
            return path
    return None


def _move(source: Path, target: Path) -> None:
    """Never overwrites, and is refused while the game is being played."""
    with disk.trying("move", source):
        source.stat()
    lock = GameLock(source)
    lock.take()
    try:
        # An empty file claims the name, since moving would replace whatever had it.
        disk.write_new(target, b"", make_folder=True)
        with disk.trying("move", source):
            try:
                disk.patiently(source, lambda: shutil.move(source, target))
            except OSError:
                target.unlink(missing_ok=True)
                raise
    finally:
        lock.release()
