"""A roll that draws a card, or a die from a bag, and throws nothing."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from refaid.engine.playing_cards import card_label
from refaid.toml_rules.kinds.base import Charts, RollKind, Thrown
from refaid.toml_rules.parties import Party
from refaid.toml_rules.spelling import as_typed
from refaid.toml_rules.sums.scores import DECK

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker
    from refaid.toml_rules.contents import Contents
    from refaid.toml_rules.occasion import Occasion
    from refaid.toml_rules.rolls import DeclaredRoll


@dataclass
class Drawn(RollKind):
    """The result is the card. If the roll is for nobody and the card is a side's name, it falls on that side."""

    KEY = "draw"
    TAKES_MODIFIERS = False

    draw: str = ""

    def __post_init__(self) -> None:
        self.draw = as_typed(self.draw)

    def results(self, contents: Contents, charts: Charts) -> list[str]:
        return contents.decks[self.draw].cards if self.draw in contents.decks else []

    def can_list_results(self, contents: Contents) -> bool:
        return self.draw in contents.decks

    def scores(self, contents: Contents) -> list[str]:
        return ["card", DECK]

    def party_of_results(self, roll: DeclaredRoll, contents: Contents) -> Party:
        names_a_side = any(as_typed(card) in contents.sides for card in self.results(contents, {}))
        return "side" if names_a_side and roll.keys.for_ == "nobody" else roll.keys.for_

    def check(self, checker: Checker, after: Checker) -> None:
        checker.at("draw").exists("deck", self.draw, checker.contents.decks)

    def throw(self, occasion: Occasion) -> Thrown:
        card = occasion.table.draw_card(self.draw, side=occasion.side, secret=occasion.roll.keys.seen != "all")
        self._take(card, occasion)
        return Thrown("", result=card)

    def settle(self, result: str, occasion: Occasion) -> None:
        # The referee may have ruled that another card came out.
        self._take(occasion.table.last_card(self.draw) or result, occasion)

    def _take(self, card: str, occasion: Occasion) -> None:
        occasion.names.given |= {"card": card, DECK: self.draw}
        if occasion.attempt.own is None:
            occasion.names.own = as_typed(card) if as_typed(card) in occasion.table.sides else None

    def verdict(self, result: str, occasion: Occasion) -> str:
        card = occasion.names.given["card"]
        shown = occasion.table.label(as_typed(card)) if as_typed(card) in occasion.table.sides else card_label(card)
        return (shown if result == card else f"{shown}, {result}").upper()
