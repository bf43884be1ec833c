"""A worked example, with the ruleset whose names its condition uses."""

from typing import NamedTuple

from refaid.engine.position import Position
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.schema import Example
from refaid.toml_rules.sums.names import Names


class WorkedExample(NamedTuple):
    written: Example
    contents: Contents

    def is_as_expected(self, position: Position) -> bool:
        return Names(self.contents, position, None).holds(self.written.expect)
