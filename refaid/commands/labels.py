"""What a referee calls an argument or a setting, in place of the name that is typed."""

from collections.abc import Mapping
from typing import Any

from refaid.engine.facts import Fact
from refaid.engine.kinds import Kind
from refaid.engine.position import Position
from refaid.engine.state import Holder, Unit

# Abbreviations that any ruleset may use as an argument's name.
_SPELT_OUT = {"mod": "Modifier", "mods": "Modifiers", "n": "Number", "vp": "Victory points"}


def argument_label(name: str, kind: Kind) -> str:
    # A ruleset's own kind may use `label` for something else, such as a method.
    if kind.label and isinstance(kind.label, str):
        return kind.label
    return _SPELT_OUT.get(name) or readable(name)


def caption_of(word: str, kind: Kind) -> str:
    """What its button says, if the kind has other words for it."""
    return str(kind.captions.get(word, "")) if isinstance(kind.captions, Mapping) else ""


def setting_label(fact: Fact[Any], side_label: str = "") -> str:
    """Of any fact. With a side: "German troop quality"."""
    label = fact.label or readable(fact.name)
    if not side_label:
        return label
    return f"{side_label} {mid_sentence(label)}"


def mid_sentence(label: str) -> str:
    """Without its opening capital, unless that belongs to an abbreviation such as AA."""
    is_abbreviation = label[1:2].isupper()
    return label if is_abbreviation else label[:1].lower() + label[1:]


def readable(name: str) -> str:
    """tank_riders is "Tank riders"."""
    words = name.replace("_", " ").replace("-", " ").strip()
    return words[:1].upper() + words[1:]


def unit_in_words(unit: Unit) -> str:
    """A made-up name says little without its formation: Inf 3 of g1."""
    return f"{unit.name} of {unit.group}" if unit.group and not unit.named else unit.name


def holder_label(holder: Holder, view: Position) -> str:
    """Such as "German MG 1"."""
    if holder is None:
        return "The game"
    if isinstance(holder, str):
        return view.label(holder)
    return f"{view.label(holder.side)} {holder.name}"
