"""What the start screen knows of a saved game. Reading one takes no lock, and never raises."""

from pathlib import Path
from typing import NamedTuple

from refaid.engine.guard import describe
from refaid.engine.position import PUBLIC, Position
from refaid.files.journal import NotAGame, Reader
from refaid.files.locks import GameLock
from refaid.game.reading import GameReader
from refaid.refusal import Refusal


class Trouble(NamedTuple):
    word: str  # for the list
    text: str
    can_be_renamed: bool = False


class Summary(NamedTuple):
    """`view` is the public one, since players may be looking on. A file that cannot be read has none."""

    title: str
    view: Position | None = None
    trouble: Trouble | None = None
    stamp: object = None
    game_id: str = ""  # the same in every copy of a game


GONE = Trouble("File gone", "The file is no longer there. It has been moved or deleted outside this refaid.")


def summary_of(path: Path, known: Summary | None = None) -> Summary:
    """The file is read again only if it has changed since `known`."""
    try:
        status = path.stat()
    except OSError:
        return Summary(known.title if known else path.stem, trouble=GONE)
    holder = GameLock(path).held_by()
    stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, holder)
    if known and known.stamp == stamp:
        return known
    try:
        return _read(path, holder)._replace(stamp=stamp)
    except NotAGame:
        cause = "The file is not a refaid game."
    except Refusal as refusal:
        cause = str(refusal).replace(str(path), "the file", 1)
        cause = cause[:1].upper() + cause[1:]
    except Exception as error:
        # One odd file must not keep the referee from the others.
        cause = f"The file cannot be read: {describe(error)}."
    return Summary(path.stem, trouble=Trouble("Unreadable", cause), stamp=stamp)


def _read(path: Path, holder: str | None) -> Summary:
    reader = Reader(path)
    game = GameReader(reader.header, reader.history)
    trouble = None
    if holder:
        trouble = Trouble("Open elsewhere", f"It is being played by {holder}. Close it there first.")
    elif reader.damage:
        place = f"The file is damaged at line {reader.lines + 1}."
        trouble = Trouble("Damaged", f"{place} Resume offers a copy of the game up to there.")
    elif game.missing:
        trouble = Trouble("Rules missing", f"It can be read but not played. {game.missing}", can_be_renamed=True)
    return Summary(reader.header.setup.title or path.stem, game.view(PUBLIC), trouble, game_id=reader.header.id)
