"""The words after some dice, in which notation is read or refused, and never passed over."""

import re

from refaid.dice.pools import Pool
from refaid.refusal import Refusal
from refaid.words import plain_dashes

_QUOTED = re.compile(r""""[^"]*"|[“„][^“”]*[“”]""")
# A hyphen within a word is no minus, as in T-34.
_MODIFIER = re.compile(
    r"(?:\(?(?P<sign>(?<![^\s(,:])-|(?<![0-9+])\+ ?)|\b(?P<word>plus|minus) )"
    r"(?P<digits>[0-9]+)\)?(?=[,;]?(?:\s|$))[,;]?",
    re.I,
)
_NOTATION = (
    (
        r"[+-]?[0-9]+d[0-9%]+\S*|[+-]?d(?:%|av|3|4|6|8|10|12|20|66|100)(?!\w)\S*|(?-i:d[0-9]+)",
        "Throw each on a line of its own, or join them with +, as in d6+d20.",
    ),
    (
        r"(?:k[hl]|d[hl]|ro|rr)[0-9]+|k[hl]|!|(?:keep|drop) (?:the )?(?:[0-9]+ )?(?:highest|lowest)"
        r"|re-?roll(?:ing)? [0-9]\S*",
        "Put it straight after the die, as in 4d6kh3+1 or 6d6r2.",
    ),
    (r"[0-9]+[+-]", "Put it straight after the dice: 10d6 4+ counts hits, and 2d6>=7 tests the total."),
    (r"[^\s<>=-]*(?:[<>]=?|[≤≥]) ?[0-9]+", "Put it straight after the dice, as in 2d6<=7 morale."),
    (r"(?:- |times |divided by |[*/] ?)[0-9]+", "Put it straight after the dice, as in 2d6-1, 2d6x2 or d6/2."),
)
_HYPHENATED = re.compile(r"(?<![\w-])(?P<word>[^\W\d_]+)-(?P<digits>[0-9]|[0-9][05])(?=[\s),;]|$)")
_USUAL_MODIFIER = re.compile(
    "cover|range|flank|rear|moved|moving|night|smoke|fog|mud|rain|snow|wood|woods|terrain|uphill|morale|shaken"
    "|disorder|disordered|disrupted|pinned|armou?r|save|hit|mod|drm|ap",
    re.I,
)
_NUMBERED_THING = re.compile("unit|squad|team|tank|section|platoon|company|battery|group|ship|turn|round|player")
# Shorter words, such as mig and kv, are likelier to be the names of machines.
_SHORTEST_REASON = 4
_ADVANTAGE = re.compile(r"^(?:with )?(?:adv|dis)$|\b(?:dis)?advantage\b", re.I)
_END = "(?:highest|lowest|higher|lower|best|worst)"
_FEW = "(?:[1-9]|one|two|three|four)"
_KEEPING = re.compile(
    rf"\b(?:(?:take|taking|pick|choose|use|keep|drop|discard|ignore) (?:the )?(?:{_FEW} )?{_END}"
    rf"|(?:{_END}|top|bottom) (?:of )?{_FEW}|{_FEW} {_END}|^{_END}(?: die)?$)(?![\w/-])",
    re.I,
)
# In 'hits on 2 Para' the number begins a name.
_TARGET = r"([0-9]{1,3})(?:'?s)?(?![\w/-]| (?-i:[A-Z]))"
_HITTING = re.compile(
    rf"\b(?:hit|hitting|wound|wounding|save|saving|kill|killing|succeed|success(?:es)?)s? on (?:an? )?{_TARGET}", re.I
)
_NEEDING = re.compile(
    rf"\b(?:need|needs|needing|count|counting) (?:an? )?{_TARGET}"
    rf"|\b{_TARGET} (?:(?:or|and) (?:more|better|higher|over|up)|to (?:hit|wound|save))\b",
    re.I,
)


def modifiers_in(label: str, dice: str, summed: Pool | None) -> tuple[list[str], str]:
    """Those such as the -1 of 'cover -1', and the label without them. Words in quotes are left alone.

    `summed` is the first pool, unless the line already keeps some of its dice or counts hits.
    """
    words = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), plain_dashes(label))
    _refuse_notation(words, dice)
    _refuse_hyphenated_modifier(words)
    if summed:
        _refuse_other_ways_to_count(words, summed)
    modifiers: list[str] = []
    for found in reversed(list(_MODIFIER.finditer(words))):
        is_minus = found["sign"] == "-" or (found["word"] or "").lower() == "minus"
        modifiers.insert(0, ("-" if is_minus else "+") + found["digits"])
        closing = ")" if found[0].count(")") > found[0].count("(") else ""
        opening = "(" if found[0].count("(") > found[0].count(")") else ""
        label = f"{label[: found.start()].rstrip(' :')}{closing} {opening}{label[found.end() :].lstrip()}".strip()
    return modifiers, label


def _refuse_hyphenated_modifier(words: str) -> None:
    """Only the word tells cover-1 from Tiger-1, which is too little to change a total on."""
    for found in _HYPHENATED.finditer(words):
        word = found["word"]
        is_plain_word = word.islower() and len(word) >= _SHORTEST_REASON and not _NUMBERED_THING.fullmatch(word)
        if is_plain_word or _USUAL_MODIFIER.fullmatch(word):
            raise Refusal(
                f"'{found[0]}' could be a modifier or a name. For a modifier write {word} -{found['digits']}, "
                "with a space. If it is only a label, put it in quotes."
            )


def _refuse_other_ways_to_count(words: str, pool: Pool) -> None:
    """Words which show that the total of all the dice is not what is wanted."""
    if pool.die.name == "d20" and pool.number <= 2 and (found := _ADVANTAGE.search(words)):
        raise _only_a_label(found[0], "Write 2d20kh1 for advantage, or 2d20kl1 for disadvantage.")
    if pool.number == 1:
        return
    if found := _KEEPING.search(words):
        raise _only_a_label(found[0], "Write 4d6kh3 to keep the highest three, or 2d6kl1 to keep the lowest one.")
    # Two dice that need 5 are nearly always added up, and so are any whose target is beyond one die.
    found = _HITTING.search(words) or (_NEEDING.search(words) if pool.number > 2 else None)
    if found and (target := int(found[1] or found[2])) in pool.die.faces:
        raise _only_a_label(found[0], f"To count hits, write {pool.number}{pool.die.name} {target}+.")


def _only_a_label(words: str, remedy: str) -> Refusal:
    return Refusal(f"'{words}' would be only a label. {remedy} If a label is what you want, put it in quotes.")


def _refuse_notation(words: str, dice: str) -> None:
    for pattern, remedy in _NOTATION:
        if found := re.search(rf"(?<![^\s(])(?:{pattern})(?=[\s),.]|$)", words, re.I):
            raise Refusal(
                f"'{found[0]}' after {dice} looks like part of the dice. {remedy} "
                "If it is only a label, put it in quotes."
            )
