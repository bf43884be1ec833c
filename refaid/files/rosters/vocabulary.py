"""The words that people head their columns with, and by which a row tells of an army, a formation or a total."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from refaid import limits
from refaid.files.rosters.first_headings import first_meaning
from refaid.words import bare, nearest, words_in


def _words(text: str) -> frozenset[str]:
    return frozenset(map(bare, text.split()))


# For each thing that a column can give, its headings in ranks, the surest first.
_HEADINGS = {
    "side": (
        "side",
        "faction team camp seite partei alliance allegiance coalition belligerent bando fraktion strona"
        " сторона 阵营 陣営",
        "army force armee ejercito fleet",
        "nation nationality country nat power pays nacion",
        "player owner spieler joueur",
    ),
    "type": (
        "type",
        "unittype trooptype countertype typ tipo тип 类型 兵种 兵科",
        "kind class troops troop",
        "counter",
        "arm branch unitclass shiptype shipclass datasheet warscroll gattung waffengattung category role",
    ),
    "name": (
        "name",
        "unitname nom nome nazwa bezeichnung название имя 名称 名前",
        "title designation label callsign",
        "ship vessel piece character hero model",
        "id",
    ),
    "unit": ("unit units einheit unite unidad unita jednostka 单位 部队 部隊",),
    "count": (
        "count qty quantity howmany counters anzahl menge copies cantidad quantite количество 数量",
        "number amount nombre no num n # nr",
        "total",
    ),
    "strength": (
        "strength",
        "models figures figs miniatures minis modelcount figurecount modelle figuren figurines",
        "men soldiers effectives personnel manpower starke effectif effectifs hommes mann 兵力 численность",
        "size str",
        "bases stands steps sp strengthpoints hits hp hitpoints",
    ),
    "commander": ("commander leader co cdr cmdr general officer commandedby ledby kommandeur commandant",),
    "notes": ("notes note comment comments remarks remark 备注",),
}
ARMY_RANK = 2  # at this rank of side, several may be parts of one nation
NATION_RANK = 3  # from this rank of side on, several may well fight together
LATER_TYPE_RANK = 4
ID_RANK = 4
VAGUE_COUNT_RANK = 1
TOTAL_RANK = 2
_LOOSE_RANK = 9

# The largest first.
_LEVELS = (
    "parent superior armygroup front",
    "wing",
    "corps korps",
    "division div",
    "brigade bde brig",
    "regiment regt rgt",
    "battalion bn btn bataillon",
    "company coy squadron sqn battery",
    "platoon",
    "squad section",
)
BRIGADE_LEVEL = 4
# These say nothing of a formation's size.
_ANY_LEVEL = _words("group grp gruppe formation stack command detachment battlegroup kampfgruppe taskforce lance")

_COSTS = _words("points pts cost value price punkte")
_STATISTICS = _words(
    "morale quality rating grade move movement attack defence defense combat weapon weapons armour armor"
)
_ARMY_WORDS = _words("army armies armee force forces side fleet the of order battle orbat oob roster list")
_WELL_KNOWN_ARMIES = _words(
    "red blue attacker defender allied allies axis entente nato union federal confederate confederacy csa usa us rebel "
    "french france british britain english anglo prussian prussia austrian austria russian russia spanish spain "
    "portuguese german germany soviet ussr american japanese japan italian italy polish swedish ottoman turkish dutch "
    "scots scottish jacobite royalist parliamentarian parliament roman rome carthaginian carthage greek persian "
    "macedonian saxon norman viking zulu boer imperial republican nationalist yorkist lancastrian"
)
_TROOP_HEADINGS = _words(
    "infantry cavalry artillery foot horse guns armour armor tanks vehicles air aircraft ships hq headquarters command "
    "commanders generals leaders characters heroes lords core special rare troops elites battleline support heavy "
    "light fast attack reserve reserves reinforcements left right centre center vanguard van rearguard main body "
    "advance guard flank line first second third turn day wave other others units transport transports"
)
_TOTALS = _words("total totals subtotal subtotals sum gesamt summe totaux итого всего")
_WHOLES = _words("all whole entire overall combined altogether together in arms ranks for grand")
_GRADES = _words(
    "elite veteran veterans crack regular regulars irregular trained average raw green militia levy conscript poor "
    "medium superior inferior ordinary"
)
_PRESENT = _words("current remaining present actual now")


class Claim(NamedTuple):
    """What a heading says that its column gives. Of two that claim the same, the lower rank is the surer."""

    gives: str
    rank: int = 0


def _ranks(ranked_words: Sequence[str]) -> dict[str, int]:
    return {bare(word): rank for rank, words in enumerate(ranked_words) for word in words.split()}


def _claims(headings: Mapping[str, Sequence[str]]) -> dict[str, Claim]:
    claims = {}
    for gives, ranked_words in headings.items():
        for word, rank in _ranks(ranked_words).items():
            claims[word] = Claim(gives, rank)
    return claims


_LEVEL_OF = _ranks(_LEVELS)
_CLAIMS = _claims(_HEADINGS) | dict.fromkeys([*_LEVEL_OF, *_ANY_LEVEL], Claim("group"))


@lru_cache(maxsize=65_536)
def claim_of(heading: str) -> Claim | None:
    if len(heading) > limits.LINE_LENGTH:
        return None
    for spelling in (heading, re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", heading)):
        if claim := _CLAIMS.get(bare(spelling)):
            return claim
        if first_meaning(spelling) == "count":
            return Claim("count")
    return _claim_of_phrase(words_in(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)))


def _claim_of_phrase(words: Sequence[str]) -> Claim | None:
    """Such as Army name, Brigade commander, Unit size or No. of figures."""
    if not 1 <= len(words) <= 3:
        return None
    first, last = _CLAIMS.get(words[0]), _CLAIMS.get(words[-1])
    if words[-1] == "name" and len(words) == 2 and first:
        return Claim("name", 1) if first.gives in ("unit", "name") else first
    if is_code(words) and first and first.gives == "side":
        return Claim("side", max(1, first.rank))
    if last and last.gives == "commander" and first and first.gives in ("group", "unit"):
        return last
    leads_to_a_number = ("unit", "no", "number", "num", "total", "starting", "start", "initial", "full", *_PRESENT)
    if last and last.gives == "strength" and (words[0] in leads_to_a_number):
        return Claim("strength", _LOOSE_RANK)
    return None


def is_code(words: Sequence[str]) -> bool:
    """As a database heads a column, in faction_id."""
    return len(words) == 2 and words[1] in ("id", "key", "code")


def is_usual_heading(cell: str) -> bool:
    """Whether a roster might well have it at the head of a column, if only of one that becomes notes."""
    return claim_of(cell) is not None or bare(cell) in _COSTS or bare(cell) in _STATISTICS


def is_cost(heading: str) -> bool:
    return any(word in _COSTS for word in words_in(heading))


def is_cost_of_each(heading: str) -> bool:
    return is_cost(heading) and bool({"each", "ea", "per", "model", "figure", "fig"} & set(words_in(heading)))


def speaks_of_present(heading: str) -> bool:
    return any(word in _PRESENT for word in words_in(heading))


def sounds_like_grade(text: str) -> bool:
    """Such as B, Veteran or Heavy."""
    return len(bare(text)) < 3 or sounds_like_troops(text) or any(word in _GRADES for word in words_in(text))


def is_parent(heading: str) -> bool:
    return bare(heading) in ("parent", "superior")


def misspells(typed: str, word: str) -> bool:
    """Letters out of order, or one too few or too many. Size is no slip for side, nor Russian for Prussian."""
    typed, word = bare(typed), bare(word)
    if typed == word or typed[:1] != word[:1] or not word.isalpha():
        return False
    if sorted(typed) == sorted(word):
        return len(word) > 3
    is_one_letter_off = abs(len(typed) - len(word)) == 1 and len(word) > 4 and not typed.startswith(word)
    return is_one_letter_off and nearest(typed, [word], cutoff=0.88) is not None


@lru_cache(maxsize=65_536)
def level_in(text: str) -> int | None:
    """How far down an order of battle a formation of this name or heading comes."""
    levels = [_LEVEL_OF[word] for word in (bare(text), *words_in(text)) if word in _LEVEL_OF]
    return levels[0] if levels else None


def sounds_like_formation(text: str) -> bool:
    return level_in(text) is not None or any(word in _ANY_LEVEL for word in words_in(text))


def sounds_like_troops(text: str) -> bool:
    """Such as Cavalry or Left flank: a part of an army, and no army."""
    return any(word in _TROOP_HEADINGS for word in words_in(text))


@lru_cache(maxsize=4_096)
def army_in(text: str) -> str:
    """French, from 'The French Army:' or 'Side: French'."""
    text = re.sub(r"^(side|army|faction|force|nation)( list| name)?\s*[:=]\s*(?=\S)", "", text, flags=re.I).rstrip(": ")
    kept = [word for word in text.split() if bare(word) not in _ARMY_WORDS]
    return kept[0] if len(kept) == 1 and is_well_known_army(kept[0]) else text


def is_well_known_army(text: str) -> bool:
    words = [word for word in words_in(text) if word not in _ARMY_WORDS]
    return bool(words) and all({word, word.removesuffix("s")} & _WELL_KNOWN_ARMIES for word in words)


@lru_cache(maxsize=4_096)
def sounds_like_army(text: str) -> bool:
    if is_well_known_army(text) or army_in(text) != text.rstrip(": "):
        return True
    return not sounds_like_formation(text) and bool({"army", "armee", "forces", "fleet"} & set(words_in(text)))


def _is_word_for_whole(word: str) -> bool:
    claim = _CLAIMS.get(word)
    is_measure = claim is not None and (claim.gives == "strength" or word in ("units", "troops"))
    return is_measure or word in _WHOLES or word in _ARMY_WORDS


def speaks_of_whole(cell: str) -> bool:
    """Such as All arms or French army strength."""
    words = [word for word in words_in(cell) if word not in _WELL_KNOWN_ARMIES]
    return bool(words) and all(map(_is_word_for_whole, words))


def is_rosters_word(word: str) -> bool:
    """Whether it is something that a roster might give the total of."""
    return _is_word_for_whole(word) or is_usual_heading(word) or sounds_like_troops(word) or is_well_known_army(word)


def is_only_total(cell: str) -> bool:
    return bare(cell).removeprefix("grand") in _TOTALS


@lru_cache(maxsize=65_536)
def speaks_of_total(cell: str) -> bool:
    """Such as Total, Total points or 1st Brigade total."""
    words = words_in(cell)
    return is_only_total(cell) or (len(words) > 1 and (is_only_total(words[0]) or is_only_total(words[-1])))
