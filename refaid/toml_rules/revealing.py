"""Shows a hidden unit to everyone, in what the line has already said of it as well."""

from msgspec.structs import replace

from refaid import api
from refaid.engine.entries import Mention, Named, Part, StoredWords


def reveal(table: api.Table, unit: api.Unit) -> api.Unit:
    """So that an ambush's victim reads of the shot that gave it away. Returns the unit as it now is."""
    table.reveal(unit)
    shown = table.unit(unit.id) or unit
    table.draft.parts[:] = [_part_showing(part, unit, shown) for part in table.draft.parts]
    return shown


def _part_showing(part: Part, was: api.Unit, now: api.Unit) -> Part:
    if part.ruling is None:
        return replace(part, words=_words_showing(part.words, was, now))
    return replace(part, ruling=replace(part.ruling, title=_words_showing(part.ruling.title, was, now)))


def _words_showing(words: StoredWords, was: api.Unit, now: api.Unit) -> StoredWords:
    def shown(named: Named) -> Named:
        if named.id != was.id:
            return named
        return replace(named, label=now.name if named.label == was.name else named.label, hidden=False)

    return tuple(
        replace(word, units=tuple(map(shown, word.units))) if isinstance(word, Mention) else word for word in words
    )
