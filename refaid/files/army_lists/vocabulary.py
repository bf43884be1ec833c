"""What the words of an army list say about a line or an entry."""

import re
from functools import lru_cache

from refaid.words import words_in


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_FORMATIONS = _words(
    "detachment detachement regiment platoon brigade division corps battalion company warband force command wing "
    "contingent battlegroup kampfgruppe formation squadron"
)
_BODIES_OF_MEN = _FORMATIONS | _words(
    "plt coy squad team section battery troop unit mob horde legion pack band crew herd swarm host phalanx cohort"
)
_PLURALS = _words("infantry cavalry guard militia levy foot horse")
_ROLES = _words(
    "hq headquarters character characters hero heroes lord lords leader leaders commander commanders core special "
    "rare troops elite elites fast attack heavy support battleline dedicated transport transports other others "
    "datasheets unit units infantry cavalry artillery vehicle vehicles monster monsters beast beasts mounted flyer "
    "flyers behemoth behemoths war machines engines epic attached fortification fortifications mercenaries "
    "operative operatives forces regiments tanks armour armor personnages ligne troupes qg and of"
)
_NEVER_UNITS = _words(
    "character characters heroes lords leaders core special rare troops elites attack battleline datasheets units "
    "other others personnages"
)
_OUTSIDE_FORMATIONS = _words("auxiliary auxiliaries allies allied renown terrain")
_LEADERS = _words("sergeant sgt champion leader nco corporal superior officer captain prime alpha exarch boss nob")
_COMMAND_ROLES = _words("hq hero heroes leader leaders character characters commander commanders lord lords")
_OPTIONS = _words(
    "configuration config allegiance options composition stratagem stratagems reference rules lore lores card cards "
    "enhancement enhancements artefact artefacts trait traits misc"
)
_SETTINGS = _OPTIONS | _words(
    "faction army list name player subfaction detachment detachments disposition dispositions size limit drops wounds "
    "auxiliaries warlord secondary tactic tactics strategy triumph triumphs categories abilities weapon weapons "
    "profiles selections attached attachment leading number total commands contingencies dice models activations "
    "game gametype version app data url note notes reinforced "
    "allies formation point points cp"
)
_TROOP_TYPES = _words(
    "hero character monster titan engine machine chariot infantry cavalry artillery troop regiment horde legion"
)
_BATTLE_SIZES = {("combat", "patrol"), ("incursion",), ("strike", "force"), ("onslaught",)}
_BRACKETS = re.compile(r"[(\[][^()\[\]]{0,80}[)\]]")
_STEM_LENGTH = 4


@lru_cache(maxsize=4_096)
def _plain_words(name: str) -> tuple[str, ...]:
    """Without anything in brackets, or numbers such as 2, 1st and 0CP."""
    return tuple(word for word in words_in(_BRACKETS.sub(" ", name)) if not any(map(str.isdigit, word)))


@lru_cache(maxsize=4_096)
def _own_words(name: str) -> tuple[str, ...]:
    """'Reeve on Marsh Ponies' is a reeve."""
    words = _plain_words(name)
    for place, word in enumerate(words):
        if place and word in ("with", "w", "on", "in", "of"):
            return words[:place]
    return words


def is_formation(name: str) -> bool:
    """'Patrol Detachment' is one, and 'Platoon Command Squad' is not."""
    words = _plain_words(name)
    if not words:
        return False
    return words[-1] in _FORMATIONS or words[0] in ("kampfgruppe", "warband") or is_numbered_formation(name)


def is_numbered_formation(name: str) -> bool:
    """As in 'Regiment 2', which no unit is called."""
    words = words_in(name)
    return len(words) > 1 and words[0] in _FORMATIONS and words[1].isdecimal()


def as_formation_name(heading: str) -> str:
    """Without what apps add to it, as in 'Patrol Detachment 0CP (Norland)'."""
    words = heading.replace("*", "").split(" (")[0].split(" [")[0].split()
    return " ".join(word for word in words if not word.endswith("CP"))


def is_role(name: str) -> bool:
    """A heading such as 'Heavy Support'."""
    words = _plain_words(name)
    return bool(words) and all(word in _ROLES or word in _OUTSIDE_FORMATIONS or word == "faction" for word in words)


def is_only_a_role(name: str) -> bool:
    """'Infantry' or 'Lord' could also be the name of a unit, but 'Core' could not."""
    return is_role(name) and _plain_words(name)[-1] in _NEVER_UNITS


def is_troop_type(name: str) -> bool:
    """Such as 'Hero' or 'Large Cavalry'."""
    words = _plain_words(name)
    return 0 < len(words) <= 2 and words[-1] in _TROOP_TYPES


def is_command_role(name: str) -> bool:
    return not _COMMAND_ROLES.isdisjoint(words_in(name))


def ends_formation(heading: str) -> bool:
    return not _OUTSIDE_FORMATIONS.isdisjoint(words_in(heading))


def heads_hired_regiments(heading: str) -> bool:
    """Under this heading a regiment has one price, and its units have none."""
    return "renown" in words_in(heading)


def is_for_options(heading: str) -> bool:
    """A heading or category, such as 'Configuration', whose entries are not units."""
    words = _plain_words(heading)
    return bool(words) and (words[-1] in _OPTIONS or words == ("battalion",) or words[-1] == "battalions")


def is_setting(label: str) -> bool:
    """The 'Battle Size' of 'Battle Size: Small'."""
    words = _plain_words(label)
    return 0 < len(words) <= 4 and (words[-1] in _SETTINGS or words[0] in ("total", "number", "attached", "faction"))


def is_about_size(label: str) -> bool:
    """The points after such a label are those of the game, and nothing has cost them."""
    return not {"size", "limit", "game"}.isdisjoint(words_in(label))


def is_battle_size(name: str) -> bool:
    return words_in(name) in _BATTLE_SIZES


def is_body_of_men(name: str) -> bool:
    words = _own_words(name)
    return bool(words) and (words[-1] in _BODIES_OF_MEN or words[-1].removesuffix("s") in _BODIES_OF_MEN)


def is_several(name: str) -> bool:
    """Whether a unit's name suggests more than one model."""
    words = _own_words(name)
    if not words or words[-1].endswith(("ss", "us")):
        return False
    return words[-1].endswith(("s", "z", "men")) or words[-1] in _PLURALS or is_body_of_men(name)


def is_leader(name: str) -> bool:
    words = _own_words(name)
    return bool(words) and words[-1] in _LEADERS


def is_member_of(name: str, unit_name: str) -> bool:
    """A Pikeman is one of the Tarn Pikes. A 'Tarn halberd' is not, since the last word says what a thing is."""
    words = _own_words(name)
    return bool(words) and _stem(words[-1]) in _stems_in(unit_name)


def _stem(word: str) -> str:
    return word.rstrip("sz")[:_STEM_LENGTH]


@lru_cache(maxsize=4_096)
def _stems_in(name: str) -> frozenset[str]:
    return frozenset(map(_stem, _own_words(name)))
