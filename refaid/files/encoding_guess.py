"""Guesses the encoding of text that is not Unicode, by which reading gives the fewest impossible spellings.

Detectors go by how often letters come, and so misjudge a roster with one foreign name in it.
"""

import re
from contextlib import suppress
from functools import lru_cache

_MOST_WORDS = 2_000
_LONGEST_WORD = 200
_MOST_BYTES = 100_000
_VOWEL = "[aeiouyàáâãäåæèéêëìíîïòóôõöøùúûüýąęěůőű]"
_CONSONANT = "[bcdfghjklmnpqrstvwxz]"

# The accented letters of each language. One word keeps to one language.
_WESTERN = ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúü", "àáâãçéêíóôõú", "àèéìòù", "åäæéöø", "áæðéíóöúýþ", "áéíóúýšžäõöü")
_CENTRAL = ("ąćęłńóśźż", "áčďéěíňóřšťúůýžäĺľôŕ", "áéíóöőúüű", "ăâîşţ", "čćđšž", "äöüßé")
_LATIN_LANGUAGES = {"cp1252": _WESTERN, "cp1250": _CENTRAL, "mac-roman": _WESTERN}
_ALPHABETS = {"cp1251": re.compile("[а-яёіїєґў]+"), "cp1253": re.compile("[ά-ώ]+")}

# Places where a letter does not stand in the languages that use it. Each pattern is for a word in small letters.
_MISPLACED = re.compile(
    rf"[èê]{_VOWEL}|{_VOWEL}[èê]$|^è[^rvb]..|[aeou]è|[cs]z.*[èê]|[èê].*([cs]z|ck|sk)|^[^àáåèéíóôöøά-ґ]$"
    rf"|ì.|ò{_CONSONANT}|eò|ù[^ ]|[^oi]ù|ø[aiou]|[aeiou]ø|{_CONSONANT}øe|ñ(?!{_VOWEL})|{_CONSONANT}ñ|œ(?![uidl])"
    rf"|[aeiou]æ|iæ|^[ðßÿ]|{_CONSONANT}ÿ|^{_CONSONANT}[šžź]{_CONSONANT}|[bcfghjklmnpstvwxz]ź|^[ąęěůń]"
    r"|^[ъыь]|[аеиоуыэюя][ъыь]|^й[^о]|ьч|ς.|σ$|ΰ"
)
_WORD = re.compile(r"[^\W\d_]+")
_LETTER_AMONG_DIGITS = re.compile(r"[0-9][^\W\d_a-zA-Z][0-9]")
_DASH_FOR_A_LETTER = re.compile("[aeiou]–[aeiou]")
_PUNCTUATION_ANYWHERE = "’–—…\N{NO-BREAK SPACE}·×°´"
_PUNCTUATION_BESIDE_A_WORD = "‘“”„«»•®©™½¼¾±§¡¿ºª№†²"


# Each reader that tries a file decodes it afresh.
@lru_cache(maxsize=1)
def likeliest_encoding(data: bytes) -> str:
    """On a tie the commoner encoding wins."""
    words = [word for word in dict.fromkeys(re.split(rb"[\s,;|]+", data)) if not word.isascii()]
    sample = b" ".join(word[:_LONGEST_WORD] for word in words[:_MOST_WORDS])[:_MOST_BYTES]
    oddities = {}
    for encoding in ("cp1252", "cp1250", "cp1251", "mac-roman", "cp1253"):
        with suppress(UnicodeDecodeError):
            oddities[encoding] = _oddities(sample.decode(encoding), encoding)
    best = min(oddities, key=oddities.__getitem__)
    if oddities[best] > len(words[:_MOST_WORDS]) / 2 and re.search(rb"[\x80-\xff]{4}|([\x81-\x9f].){3}", sample):
        return _east_asian_encoding(data) or best
    return best


def _east_asian_encoding(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=["cp932", "gb18030"]).best()
    return found.encoding if found else None


def _oddities(text: str, encoding: str) -> int:
    count = len(_LETTER_AMONG_DIGITS.findall(text)) + len(_DASH_FOR_A_LETTER.findall(text))
    for place, sign in enumerate(text):
        if not sign.isascii() and (not sign.isalpha() or sign in "ºª"):
            count += _oddities_of_sign(text[place - 1 : place], sign, text[place + 1 : place + 2])
    for word in _WORD.findall(re.sub("[ºª²³¹½¼¾]", " ", text)):
        if not word.isascii():
            count += _oddities_of_word(word, encoding)
    return count


def _oddities_of_sign(before: str, sign: str, after: str) -> int:
    if sign in _PUNCTUATION_ANYWHERE:
        return 0
    if sign in "£€" and (before.isdigit() or after.isdigit()):
        return 0
    if sign in _PUNCTUATION_BESIDE_A_WORD:
        return 2 if before.isalpha() and after.isalpha() else 0
    return 2 if before.isalpha() or after.isalpha() else 1


def _oddities_of_word(word: str, encoding: str) -> int:
    small = word.lower()
    count = len(_MISPLACED.findall(small))
    if _has_a_stray_capital(word):
        count += 2
    if encoding in _ALPHABETS:
        return count if _ALPHABETS[encoding].fullmatch(small) else count + 3
    accented = [letter for letter in small if not letter.isascii()]
    if len(accented) == len(small) > 1:
        count += 2
    return count + min(sum(letter not in language for letter in accented) for language in _LATIN_LANGUAGES[encoding])


def _has_a_stray_capital(word: str) -> bool:
    if word.replace("ß", "").isupper():
        return False
    starts_small_before_capital = not word[0].isascii() and word[0].islower() and word[1:2].isupper()
    return starts_small_before_capital or any(letter.isupper() and not letter.isascii() for letter in word[1:])
