"""Two forces being bought against a budget, on their way to being a scenario."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import tomli_w

from refaid import limits
from refaid.engine.declarations import Price
from refaid.engine.facts import Fact
from refaid.engine.kinds import Flag, Word
from refaid.engine.position import Position
from refaid.engine.ruleset import Ruleset
from refaid.engine.state import Unit
from refaid.files import disk, folders, unit_values
from refaid.files.export import types_table
from refaid.files.scenarios import FORMAT, Scenario, empty_scenario, read_scenario
from refaid.game.new_game import set_up
from refaid.refusal import Refusal
from refaid.words import bare

BY_THE_REFEREE = "The referee decides"


class Purchase(NamedTuple):
    side: str
    type: str
    hidden: bool = False


class Forces:
    def __init__(self, rules: Ruleset) -> None:
        if rules.pricing is None:
            raise Refusal(f"{rules.name} has no prices, so its forces cannot be bought. Add units instead.")
        self.rules = rules
        self.pricing = rules.pricing
        self.situation = next(iter(self.pricing.situations))
        self.size = next(iter(self.pricing.sizes.values()))
        self.settings: dict[str, str] = {}
        self.bought: Counter[Purchase] = Counter()
        self.position: Position = set_up(empty_scenario(rules), {})
        self._owners_sides = unit_values.owners_sides(self.position)
        self._chosen_ending: str | None = None

    def agree(self, settings: dict[str, str]) -> None:
        self.position = set_up(empty_scenario(self.rules), self.settings | settings)
        self.settings |= settings
        self._owners_sides = unit_values.owners_sides(self.position)

    def endings(self) -> list[str]:
        """The ways to win that the ruleset offers for this situation, the most suitable first."""
        return list(self.pricing.endings(self.situation)) if self.pricing.endings else []

    @property
    def ending(self) -> str:
        offered = [*self.endings(), BY_THE_REFEREE]
        return self._chosen_ending if self._chosen_ending in offered else offered[0]

    def choose_ending(self, name: str) -> None:
        self._chosen_ending = name

    def keys_of(self, ending: str) -> dict[str, Any]:
        """What it adds to the scenario's file."""
        return dict(self.pricing.endings(self.situation).get(ending, {})) if self.pricing.endings else {}

    def why_not_for_sale(self, side: str, type: str) -> str:
        """Nothing if it belongs to this side and these terms. Anything can be bought all the same."""
        owner = self._owners_sides.get(type, side)
        if owner != side:
            return f"a {self.position.label(owner)} counter"
        return self.pricing.why_not_for_sale(self.position, side, type) if self.pricing.why_not_for_sale else ""

    def set_count(self, purchase: Purchase, count: int) -> None:
        others = sum(self.bought.values()) - self.bought[purchase]
        limits.within(others + count, limits.UNITS, "units in one game")
        self.bought[purchase] = count

    def price(self, purchase: Purchase) -> Price:
        facts = {"hidden": True} if purchase.hidden else {}
        return self.pricing.price(self.position, Unit("", "", purchase.side, purchase.type, facts=facts))

    def budget(self, side: str) -> Price:
        shares, _ = self.pricing.situations[self.situation]
        return self.pricing.budget(self.position, side, self.size * shares[side])

    def spent(self, side: str) -> int:
        """What cannot be priced yet counts as free."""
        total = 0
        for purchase, count in self.bought.items():
            if purchase.side == side:
                total += (self.price(purchase).points or 0) * count
        return total

    def learn(self, type: str, typed: Mapping[str, str]) -> None:
        """Keeps a counter's factors in the owner's file, for this force and every later game."""
        unit_values.remember(self.rules.name, type, self._priced_values(type, typed))
        self.agree({})

    def invent(self, name: str, like: str, side: str, typed: Mapping[str, str]) -> str:
        """Adds a counter from the owner's own box to their file, and gives its type."""
        label = Word().read(name, self.position, "The name")
        type = bare(label)
        if not type:
            raise Refusal("The name needs a letter or a digit, as in Tiger I.")
        if known := unit_values.type_named(label, self.position.rulebook.types):
            raise Refusal(f"There is a counter called {known.label} already. Use another name.")
        pattern = self.position.type(like).values
        for key, word in typed.items():
            # It would silently take its pattern's factor.
            if not word and key in pattern and key != self.pricing.own_price and not self.is_flag(key):
                raise Refusal(f"{self.fact(key).label} is empty. Fill it in from the counter.")
        values = self._priced_values(like, typed)
        unit_values.remember(self.rules.name, type, {"like": like, "label": label, "side": side, **values})
        self.agree({})
        return type

    def fact(self, key: str) -> Fact[Any]:
        return self.rules.declared.facts["unit", key]

    def is_flag(self, key: str) -> bool:
        return isinstance(self.fact(key).kind, Flag)

    def _priced_values(self, type: str, typed: Mapping[str, str]) -> dict[str, Any]:
        """Refused unless they are enough for a price. The owner's own price is taken away by leaving it empty."""
        values = {}
        for key, word in typed.items():
            fact = self.fact(key)
            if word and fact.kind:
                values[key] = fact.kind.read(word, self.position, fact.label or key)
            elif key == self.pricing.own_price:
                values[key] = None
        price = self.pricing.price(self.position, Unit("", "", self.position.sides[0], type, facts=values))
        if price.points is None:
            raise Refusal(f"It cannot be priced yet ({price.working}).")
        return values

    def faults(self) -> list[str]:
        """What players would want to be told before they start; none of it stops them."""
        faults = []
        for side in self.position.sides:
            label = self.position.label(side)
            spent = self.spent(side)
            over = spent - (self.budget(side).points or 0)
            if over > 0:
                faults.append(f"{label} is {over} over its budget.")
            if not spent:
                faults.append(f"{label} has no units.")
        for purchase, count in self.bought.items():
            if count > 0 and (why := self.why_not_for_sale(purchase.side, purchase.type)):
                faults.append(
                    f"The {self.position.label(purchase.side)} {self.position.type(purchase.type).label} is {why}."
                )
        return faults

    def save(self, title: str, turns: int | None) -> Scenario:
        units = self._unit_rows()
        data: dict[str, Any] = {"format": FORMAT, "ruleset": self.rules.name, "title": title}
        ending = self.keys_of(self.ending)
        data |= ending
        if turns:
            data["turns"] = turns
        data["briefing"] = f"{self._briefing()}\n\n{ending.get('briefing', '')}".strip()
        data["settings"] = self.settings
        data["types"] = types_table(self.position, {row["type"] for row in units})
        data["units"] = units
        path = folders.unused(folders.scenarios(), title, ".toml")
        disk.write_new(path, tomli_w.dumps(data).encode(), make_folder=True)
        return read_scenario(path)

    def _unit_rows(self) -> list[dict[str, Any]]:
        rows = []
        for purchase, count in sorted(self.bought.items()):
            if count <= 0:
                continue
            row = {"side": purchase.side, "type": purchase.type, "count": count}
            if purchase.hidden:
                row["hidden"] = True
            rows.append(row)
        return rows

    def _briefing(self) -> str:
        _, description = self.pricing.situations[self.situation]
        spending = ", ".join(
            f"{self.position.label(side)} {self.spent(side)} of {self.budget(side).points}"
            for side in self.position.sides
        )
        return f"{self.situation}. {description} Points: {spending}."
