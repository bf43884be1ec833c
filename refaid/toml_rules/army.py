"""The [army] table: a side breaks when its measure reaches its break point."""

from refaid import api
from refaid.toml_rules.losses import defeat
from refaid.toml_rules.names import Names
from refaid.toml_rules.schema import Army


def declare_army(rules: api.Ruleset, army: Army) -> None:
    @rules.derived("break_point", "side", api.Number(0), "Where the army breaks", "fog")
    def break_point(position: api.Position, side: str) -> int:
        return Names(position, side).number(army.break_point)

    @rules.derived("broken", "side", api.Flag(), "Has reached its break point", "fog")
    def broken(position: api.Position, side: str) -> bool:
        measure = Names(position, side).number(army.measure)
        # A side with no units yet has a break point of 0, and is not broken.
        return measure > 0 and measure >= position.get(break_point, side)

    @rules.after_line
    def watch_the_army(table: api.Table, before: api.Position) -> None:
        for side in table.sides:
            if table.get(broken, side) and not before.get(broken, side):
                table.announce(api.Aside(side, f"{table.label(side)} BREAK POINT reached."))
                if army.defeat:
                    defeat(table, side, "has reached its break point")
