"""The ways of making a roll. Each class has its keys as its fields; a new one goes in a list here.

A roll is of the first kind whose key it has, or else of the last.
"""

from refaid.toml_rules.kinds.base import RollKind
from refaid.toml_rules.kinds.cards import Drawn
from refaid.toml_rules.kinds.charts import OnChart, OnTable
from refaid.toml_rules.kinds.contests import Contest, Opposed
from refaid.toml_rules.kinds.dice import NoDice, WithDice

ROLL_KINDS: tuple[type[RollKind], ...] = (OnChart, OnTable, Drawn, Contest, Opposed, WithDice)
RULE_KINDS: tuple[type[RollKind], ...] = (OnTable, NoDice)
