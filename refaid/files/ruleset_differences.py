"""Says how two TOML rulesets differ. It goes by the shape of their tables, and knows only charts by name."""

from collections.abc import Mapping
from typing import Any

from refaid.commands.tokens import key_word
from refaid.engine.kinds import as_word
from refaid.engine.ruleset import Ruleset
from refaid.files.chart_files import bundled_chart, chart_as_grid
from refaid.files.toml_text import parse_toml
from refaid.words import fold, listing

_MOST_NAMES = 12
_MOST_KEYS = 4
_LONGEST_VALUE = 24


def differences(old: Ruleset, new: Ruleset) -> list[str]:
    """Whole sentences. There is none if only comments and layout differ."""
    before, after = _tables_of(old), _tables_of(new)
    sentences = []
    plain_keys = []
    for key in before | after:
        was, now = before.get(key, {}), after.get(key, {})
        if isinstance(was, dict) and isinstance(now, dict):
            sentences += _within_table(key, was, now)
        elif _differ(was, now):
            plain_keys.append(_changed_key(key, before, after))
    if plain_keys:
        sentences.append(f"Changed: {listing(plain_keys, most=_MOST_NAMES)}.")
    return sentences


def _tables_of(rules: Ruleset) -> dict[str, Any]:
    data = parse_toml(rules.declared.source or "", rules.name)
    tables = {key_word(key): value for key, value in data.items()}
    # A chart is the same whether it was written in or read from a file, and however it is spaced.
    tables["charts"] = {name: chart_as_grid(bundled_chart(name, rules)) for name in rules.declared.charts}
    return tables


def _differ(one: object, other: object) -> bool:
    """Unlike ==, this tells true from 1, and minds the order of keys."""
    return repr(one) != repr(other)


def _within_table(table: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    changed = [name for name in after if name in before and _differ(before[name], after[name])]
    names_by_lead = {
        "Added to": [name for name in after if name not in before],
        "Changed in": [_changed_item(name, before, after) for name in changed],
        "Removed from": [name for name in before if name not in after],
    }
    heading = fold(table).replace("_", " ")
    sentences = [
        f"{lead} {heading}: {listing(names, most=_MOST_NAMES)}." for lead, names in names_by_lead.items() if names
    ]
    if not sentences and list(before) != list(after):
        return [f"Changed: the order of {heading}."]
    return sentences


def _changed_item(name: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    """Such as: volley (hits_on from 5 to 4 and bands)."""
    was, now = before[name], after[name]
    if not (isinstance(was, dict) and isinstance(now, dict)):
        return _changed_key(name, before, after)
    keys = [_changed_key(key, was, now) for key in was | now if _differ(was.get(key), now.get(key))]
    return f"{name} ({listing(keys, most=_MOST_KEYS)})" if keys else name


def _changed_key(key: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    values = before.get(key), after.get(key)
    if all(isinstance(value, str | int | float) and len(str(value)) <= _LONGEST_VALUE for value in values):
        return f"{key} from {as_word(values[0])} to {as_word(values[1])}"
    return key
