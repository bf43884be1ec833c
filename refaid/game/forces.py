"""Two forces being bought against a budget, on their way to being a scenario."""

from collections import Counter
from typing import Any, NamedTuple

import tomli_w

from refaid.commands.roster import read_detail
from refaid.engine.declarations import Price
from refaid.engine.position import Position
from refaid.engine.ruleset import Ruleset
from refaid.engine.state import Unit
from refaid.files import disk, folders, unit_values
from refaid.files.export import types_table
from refaid.files.scenarios import FORMAT, Scenario, empty_scenario, read_scenario
from refaid.game.new_game import set_up
from refaid.refusal import Refusal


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

    def agree(self, settings: dict[str, str]) -> None:
        self.position = set_up(empty_scenario(self.rules), self.settings | settings)
        self.settings |= settings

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

    def learn(self, type: str, typed: dict[str, str]) -> None:
        """Keeps a counter's factors in the owner's file, for this force and every later game."""
        values = {key: read_detail(key, word, self.position) for key, word in typed.items() if word}
        price = self.pricing.price(self.position, Unit("", "", self.position.sides[0], type, facts=values))
        if price.points is None:
            raise Refusal(f"It cannot be priced yet ({price.working}). Fill those in from the counter.")
        unit_values.remember(self.rules.name, type, values)
        self.agree({})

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
        return faults

    def save(self, title: str, turns: int | None) -> Scenario:
        units = self._unit_rows()
        data: dict[str, Any] = {"format": FORMAT, "ruleset": self.rules.name, "title": title}
        if turns:
            data["turns"] = turns
        data["briefing"] = self._briefing()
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
