"""Everything that a ruleset imports. docs/python-rulesets.md is the guide.

Only the names listed here, and their members without a leading underscore, are public. The guide names the
six members that are not.
"""

from refaid.commands.arguments import GroupName, OneUnit, Text, Units
from refaid.engine.arrangement import Period, Side
from refaid.engine.charts import Chart
from refaid.engine.declarations import Price, Pricing, Topic, read_topics
from refaid.engine.entries import Aside
from refaid.engine.facts import CASUALTIES, FOG, HIDDEN, MARKERS, STRENGTH, WINNER, Fact
from refaid.engine.kinds import Choice, Count, DiceTest, Flag, Modifier, Number, SideName, Ticks, Word, Words
from refaid.engine.panels import (
    Alert,
    Cell,
    Chance,
    Gauge,
    Grid,
    Label,
    Map,
    Panel,
    Pips,
    Place,
    Remark,
    Row,
    Score,
    ScoreItem,
    Standing,
)
from refaid.engine.playing_cards import standard_cards
from refaid.engine.position import Position
from refaid.engine.roll import Adjustment, Roll
from refaid.engine.ruleset import Chapter, Ruleset
from refaid.engine.ruling import Ruling
from refaid.engine.setup import UnitType
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Clock, Formation, Group, Holder, Owed, Unit
from refaid.engine.table import Table
from refaid.engine.wording import Piece
from refaid.refusal import Refusal

__all__ = [
    "ACTIVE",
    "CASUALTIES",
    "DESTROYED",
    "EXITED",
    "FOG",
    "HIDDEN",
    "MARKERS",
    "STRENGTH",
    "WINNER",
    "Adjustment",
    "Alert",
    "Aside",
    "Cell",
    "Chance",
    "Chapter",
    "Chart",
    "Choice",
    "Clock",
    "Count",
    "DiceTest",
    "Fact",
    "Flag",
    "Formation",
    "Gauge",
    "Grid",
    "Group",
    "GroupName",
    "Holder",
    "Label",
    "Map",
    "Modifier",
    "Number",
    "OneUnit",
    "Owed",
    "Panel",
    "Period",
    "Piece",
    "Pips",
    "Place",
    "Position",
    "Price",
    "Pricing",
    "Refusal",
    "Remark",
    "Roll",
    "Row",
    "Ruleset",
    "Ruling",
    "Score",
    "ScoreItem",
    "Side",
    "SideName",
    "Standing",
    "Table",
    "Text",
    "Ticks",
    "Topic",
    "Unit",
    "UnitType",
    "Units",
    "Word",
    "Words",
    "read_topics",
    "standard_cards",
]
