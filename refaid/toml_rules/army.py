"""The [army] table: a side breaks when its measure reaches its break point. triggers.py acts on that."""

from refaid import api
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.schema import Army
from refaid.toml_rules.sums.names import Names


def declare_army(rules: api.Ruleset, contents: Contents, army: Army) -> None:
    @rules.derived("break_point", "side", api.Number(0), "Where the army breaks", "fog")
    def break_point(position: api.Position, side: str) -> int:
        return Names(contents, position, side).number(army.break_point)

    @rules.derived("broken", "side", api.Flag(), "Has reached its break point", "fog")
    def broken(position: api.Position, side: str) -> bool:
        measure = Names(contents, position, side).number(army.measure)
        # A side with no units yet has a break point of 0, and is not broken.
        return measure > 0 and measure >= position.get(break_point, side)
