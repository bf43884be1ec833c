"""A ruling being made: a rule opens it with a title, throws its dice, and closes it with a verdict."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from refaid.engine.entries import EVERYONE, Part, Provenance, StoredRuling
from refaid.engine.wording import Piece, shouted, stored_words
from refaid.words import clean

if TYPE_CHECKING:
    from refaid.engine.table import Table


class Ruling:
    """From `table.ruling`. Its sentence reads: title: working: VERDICT, then the remark."""

    def __init__(self, table: Table, title: Sequence[Piece]) -> None:
        self._table = table
        self._title = title
        self._first_throw = len(table.draft.dice.used)
        table.draft.open_titles.append(title)

    def announce(
        self,
        verdict: str,
        *working: Piece,
        remark: str | list[Piece] = "",
        as_written: bool = False,
        provenance: Provenance | None = None,
        brief: bool = False,
    ) -> None:
        """Gives the ruling to everyone, with the dice thrown since it was opened.

        The verdict is put in capitals, with spaces for hyphens, unless it is to stand `as_written`.
        A `brief` ruling reads: title VERDICT, then the remark. Its working is kept for the card and for JSON.
        """
        self.confide(
            EVERYONE, verdict, *working, remark=remark, as_written=as_written, provenance=provenance, brief=brief
        )

    def confide(
        self,
        side: str | None,
        verdict: str,
        *working: Piece,
        remark: str | list[Piece] = "",
        as_written: bool = False,
        provenance: Provenance | None = None,
        brief: bool = False,
    ) -> None:
        """Gives the ruling to one side, or with None to the referee alone."""
        table, draft = self._table, self._table.draft
        if draft.silent:
            return
        draft.open_titles = [title for title in draft.open_titles if title is not self._title]
        # A ruling made within this one has already taken its own dice.
        throws = [throw.key for throw in draft.dice.used[self._first_throw :] if throw.key not in draft.ruled_on]
        draft.ruled_on.update(throws)
        remarks: list[Piece] = [remark] if isinstance(remark, str) else remark
        stored = StoredRuling(
            title=stored_words(table, self._title),
            throws=tuple(throws),
            working=stored_words(table, working),
            verdict=clean(verdict if as_written else shouted(verdict)),
            remark=stored_words(table, remarks) if remark else (),
            brief=brief,
        )
        draft.parts.append(Part((), side, provenance or draft.provenance, stored))
