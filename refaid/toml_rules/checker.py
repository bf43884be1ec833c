"""What a roll or an effect is given to check itself with."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from refaid.toml_rules.expressions import read_sum
from refaid.toml_rules.parties import Party
from refaid.toml_validation import Faults, within
from refaid.words import remedy

if TYPE_CHECKING:
    from refaid.toml_rules.contents import Contents


@dataclass(frozen=True)
class Checker:
    """It stands at one place in the file, and knows which names a sum may use there."""

    contents: Contents
    faults: Faults
    words: Mapping[str, Sequence[str]]  # what a sum can ask of the game, a side, a group or a unit
    place: str = ""
    names: Sequence[str] = ()

    def at(self, key: str) -> Checker:
        return replace(self, place=within(self.place, key))

    def at_modifier(self, name: str) -> Checker:
        return replace(self, place=f"{self.place}, modifier {name}")

    def for_parties(self, own: Party, against: Party = "nobody") -> Checker:
        """Knowing only the names of the game, of its sides and of these parties."""
        scopes = dict.fromkeys(self.contents.sides_in_sums, "side")
        if own != "nobody":
            scopes |= {own: own, "side": "side", "enemy": "side"}
        if own == "unit":
            scopes["group"] = "group"
        if against != "nobody":
            scopes |= {"target": against, "enemy": "side"}
        names = list(self.words["game"])
        for whose, scope in scopes.items():
            names += [f"{whose}.{word}" for word in self.words[scope]]
        return replace(self, names=names)

    def knowing(self, names: Iterable[str]) -> Checker:
        return replace(self, names=[*names, *self.names])

    def without(self, *words: str) -> Checker:
        """Not knowing these words after a dot."""
        return replace(self, names=[name for name in self.names if name.partition(".")[2] not in words])

    def fault(self, fault: str) -> None:
        self.faults.add(self.place, fault)

    def noting_refusals(self) -> AbstractContextManager[None]:
        return self.faults.at(self.place)

    def exists(self, what: str, name: str, known: Collection[str]) -> bool:
        return check_exists(what, name, known, self.faults, self.place)

    def sum(self, text: str) -> None:
        if not text:
            return
        with self.noting_refusals():
            for name in read_sum(text).names:
                if name not in self.names:
                    self.fault(f"'{name}' means nothing here. {remedy(name, self.names)}")


def check_exists(what: str, name: str, known: Collection[str], faults: Faults, place: str) -> bool:
    if name not in known:
        faults.add(place, f"There is no {what} '{name}', so this leads nowhere. {remedy(name, known)}")
    return name in known
