"""Reads a roll's or a rule's table, giving each key to the class that it belongs to."""

from collections.abc import Iterator
from typing import Any

from refaid.commands.tokens import key_word
from refaid.toml_rules.effects import EFFECTS
from refaid.toml_rules.effects.base import Effect, EffectKeys, EffectTable
from refaid.toml_rules.effects.handing_on import Ask
from refaid.toml_rules.effects.words import sums_within
from refaid.toml_rules.judging import Judge
from refaid.toml_rules.kinds import ROLL_KINDS, RULE_KINDS
from refaid.toml_rules.kinds.base import RollKind
from refaid.toml_rules.rolls import DO, CommonKeys, DeclaredRoll, DiceKeys, RuleKeys
from refaid.toml_rules.spelling import as_typed
from refaid.toml_rules.sums.scores import names_read_by
from refaid.toml_validation import Faults, check_keys, keys_of, validate_share

ROLL_SHAPES: tuple[type, ...] = (CommonKeys, DiceKeys, Judge, *ROLL_KINDS)
RULE_SHAPES: tuple[type, ...] = (CommonKeys, RuleKeys, Judge, *RULE_KINDS)
EFFECT_SHAPES: tuple[type, ...] = (EffectKeys, *EFFECTS)

_NO_SUMS = ("about", "cite", "letter", "steps", "for", "against", "inputs", "choices", "ticks", "let", "called", "seen")
_AFTER_THE_DICE = ("results", "do", "outcomes", "score", "opposing_score", "odds_of")


def read_roll(name: str, data: dict[str, Any], faults: Faults) -> DeclaredRoll:
    place = f"rolls.{name}"
    advice = 'To have a roll called for, write owed = { step = "…" } or owed = { when = "…" }.'
    data = _without_keys_of([RuleKeys], ROLL_SHAPES, data, faults, place, f"Only a rule has it. {advice}")
    check_keys(data, ROLL_SHAPES, faults, place)
    roll = _read(name, data, _read_kind(data, ROLL_KINDS, faults, place), faults, place)
    roll.dice_keys = validate_share(data, DiceKeys, faults, place)
    return roll


def read_rule(name: str, data: dict[str, Any], faults: Faults) -> DeclaredRoll:
    place = f"rules.{name}"
    advice = f"A rule throws no dice and draws no card. For that, write it under [rolls.{name}]."
    data = _without_keys_of([DiceKeys, *ROLL_KINDS], RULE_SHAPES, data, faults, place, advice)
    check_keys(data, RULE_SHAPES, faults, place)
    rule = _read(name, data, _read_kind(data, RULE_KINDS, faults, place), faults, place)
    rule.rule_keys = validate_share(data, RuleKeys, faults, place)
    return rule


def _without_keys_of(
    others: list[type], own: tuple[type, ...], data: dict[str, Any], faults: Faults, place: str, advice: str
) -> dict[str, Any]:
    misplaced = {key for shape in others for key in keys_of(shape)} - {key for shape in own for key in keys_of(shape)}
    for key in data:
        if key_word(key) in misplaced:
            faults.add(place, f"'{key}' does not belong here. {advice}")
    return {key: value for key, value in data.items() if key_word(key) not in misplaced}


def _read(name: str, data: dict[str, Any], kind: RollKind, faults: Faults, place: str) -> DeclaredRoll:
    keys = validate_share(data, CommonKeys, faults, place)
    roll = DeclaredRoll(as_typed(name), kind, keys, judge=validate_share(data, Judge, faults, place))
    for result, tables in keys.results.items():
        roll.results[result] = _read_tables(tables, faults, f"{place}.results.{result}")
    if keys.do:
        roll.results[DO] = _read_tables(keys.do, faults, f"{place}.do")
    _note_names(roll, {key_word(key): value for key, value in data.items()})
    return roll


def _read_kind(data: dict[str, Any], kinds: tuple[type[RollKind], ...], faults: Faults, place: str) -> RollKind:
    """It is of the first kind whose key it has, or else of the last."""
    of_any_kind = {key for kind in kinds for key in keys_of(kind)}
    given = [key_word(key) for key, value in data.items() if key_word(key) in of_any_kind and value not in ("", {}, [])]
    chosen = next((kind for kind in kinds if kind.KEY in given), kinds[-1])
    for key in dict.fromkeys(given):
        if key in keys_of(chosen):
            continue
        owner = next(kind for kind in reversed(kinds) if key in keys_of(kind))
        if owner.KEY in given and key == owner.KEY:
            faults.add(place, f"It has {chosen.KEY} and {key}, but a roll is made one way. Keep one.")
        elif owner.KEY not in given:
            faults.add(place, f"{key} does nothing without {owner.KEY or 'dice'}. Add that, or remove it.")
    return validate_share(data, chosen, faults, place)


def _read_tables(tables: list[dict[str, Any]], faults: Faults, place: str) -> list[EffectTable]:
    return [_read_table(table, faults, f"{place} #{number}") for number, table in enumerate(tables, 1)]


def _read_table(data: dict[str, Any], faults: Faults, place: str) -> EffectTable:
    check_keys(data, EFFECT_SHAPES, faults, place)
    readings = [validate_share(data, kind, faults, place) for kind in EFFECTS]
    effects = [effect for effect in readings if _keys_given(effect)]
    for effect in effects:
        if isinstance(effect, Ask):
            for option, tables in effect.options.items():
                effect.tables[as_typed(option)] = _read_tables(tables, faults, f"{place}.options.{option}")
    return EffectTable(validate_share(data, EffectKeys, faults, place), effects)


def _keys_given(reading: Effect) -> list[str]:
    """A key that is empty or false counts as left out."""
    return [key for key, field in keys_of(type(reading)).items() if getattr(reading, field.name)]


def _note_names(roll: DeclaredRoll, data: dict[str, Any]) -> None:
    """Any text that reads as a sum is taken for one. A name too many costs only a little speed."""
    before = [value for key, value in data.items() if key not in (*_NO_SUMS, *_AFTER_THE_DICE)]
    after = [value for key, value in data.items() if key in _AFTER_THE_DICE]
    names_before = names_read_by(_texts_in(before))
    lets_before = set()
    for name, text in reversed(roll.keys.let.items()):
        if name in names_before:
            names_before |= names_read_by([text])
            lets_before.add(name)
    later_lets = [text for name, text in roll.keys.let.items() if name not in lets_before]
    roll.names_before = frozenset(names_before)
    roll.names_after = frozenset(names_read_by([*_texts_in(after), *later_lets]))


def _texts_in(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
        yield from sums_within(data)
    elif isinstance(data, list):
        for item in data:
            yield from _texts_in(item)
    elif isinstance(data, dict):
        yield from _texts_in(list(data.values()))
