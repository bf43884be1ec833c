"""What types and weapons say of a unit: plain values, sums, values by step, and the weapons that it carries."""

import re
from typing import Any

from refaid import api
from refaid.engine.kinds import Kind, choose
from refaid.refusal import Refusal
from refaid.toml_rules.schema import RulesetFile
from refaid.toml_rules.spelling import as_typed
from refaid.toml_rules.sums.expressions import read_sum

WEAPONS = "weapons"
BETWEEN_STEPS = "/"
_WHOSE = re.compile(r"\b(unit|group|side|enemy|target|commander)\.[^\W\d]")


def is_a_sum(value: object) -> bool:
    """Such as unit.strength * 2. Anything less, such as heavy-horse or 2-1, is a word."""
    if not looks_like_a_sum(value):
        return False
    try:
        read_sum(str(value))
    except Refusal:
        return False
    return True


def looks_like_a_sum(value: object) -> bool:
    return isinstance(value, str) and _WHOSE.search(value) is not None


def weapons_in(stored: object) -> list[str]:
    return [as_typed(name) for name in str(stored or "").split(",") if name.strip()]


def at_step(stored: object, strength: int | None) -> object:
    """Of a value such as 12/6, the one for so many steps left."""
    if not isinstance(stored, str):
        return stored
    steps = stored.split(BETWEEN_STEPS)
    place = 0 if strength is None else len(steps) - strength
    word = steps[max(0, min(place, len(steps) - 1))]
    if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", word):
        return float(word) if "." in word else int(word)
    return word


class Profiles:
    """Each type's values as units keep them, where a list is one word that can be typed."""

    def __init__(self, file: RulesetFile) -> None:
        self._file = file
        self.stepped: list[str] = []
        self.sums: set[str] = set()
        self.by_type = {name: self._stored(unit_type.others) for name, unit_type in file.types.items()}

    def _stored(self, written: dict[str, Any]) -> dict[str, Any]:
        values = dict(written)
        for name, value in written.items():
            if name == WEAPONS and self._file.weapons:
                names = value if isinstance(value, list) else weapons_in(value)
                values[name] = ", ".join(as_typed(str(each)) for each in names)
            elif isinstance(value, list) and name != api.STRENGTH.name:
                values[name] = BETWEEN_STEPS.join(map(str, value))
                values.setdefault(api.STRENGTH.name, len(value))
                if name not in self.stepped:
                    self.stepped.append(name)
            elif is_a_sum(value):
                self.sums.add(value)
        return values

    def kind_of(self, name: str, value: object) -> Kind:
        """What `set` takes for a value of that name."""
        if name == WEAPONS and self._file.weapons:
            return _Weapons(list(self._file.weapons))
        if name in self.stepped:
            return _Steps()
        return api.Number(decimals=True) if isinstance(value, str) and value in self.sums else kind_like(value)


def kind_like(value: object) -> Kind:
    if isinstance(value, bool):
        return api.Flag()
    if isinstance(value, str):
        return api.Word()
    return api.Number(decimals=True)


class _Weapons(Kind):
    def __init__(self, known: list[str]) -> None:
        super().__init__(example=", ".join(known[:2]), suggest=known)
        self._known = known

    def read(self, word: str, position: api.Position, name: str) -> str:
        return ", ".join(choose(each, self._known, "A weapon") for each in weapons_in(word))


class _Steps(Kind):
    example = "12/6"

    def read(self, word: str, position: api.Position, name: str) -> Any:
        steps = [each.strip() for each in word.split(BETWEEN_STEPS)]
        if not all(re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?|[^\W\d][\w-]*", each) for each in steps):
            raise Refusal(f"{name} takes a value for each step, from full strength down. Write it like 12/6.")
        return at_step(steps[0], None) if len(steps) == 1 else BETWEEN_STEPS.join(steps)
