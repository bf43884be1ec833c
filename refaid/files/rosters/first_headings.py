"""The headings that release 1.0.0 knew. They are the keys of a scenario's units, and win over a ruleset's facts."""

import re

from refaid.words import bare

_FIRST_SYNONYMS = {
    "side": "army nation nationality faction force player country owner team seite partei camp",
    "type": "unittype kind class trooptype troops counter countertype typ",
    "count": "qty quantity number no num n # amount howmany counters anzahl menge nombre",
    "name": "unitname title designation id label callsign nom",
    "group": "formation brigade stack grp company battalion platoon gruppe",
    "unit": "units einheit",
}
_MEANINGS = {word: key for key, synonyms in _FIRST_SYNONYMS.items() for word in (key, *synonyms.split())}
_FIRST_COUNTS = re.compile(r"(no|number|qty|quantity|count|total)(of)?(units|counters|stands|bases)?")


def first_meaning(heading: str) -> str | None:
    """What release 1.0.0 took the heading for."""
    word = bare(heading)
    if _FIRST_COUNTS.fullmatch(word):
        return "count"
    return _MEANINGS.get(word)
