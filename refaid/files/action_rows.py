"""A scenario's [[actions]]: the rolls that it names."""

from dataclasses import dataclass
from typing import Any

from refaid.commands.named_rolls import EFFECTS, NO_TARGET, RollName, add_named_roll, dice_as_written, named_rolls
from refaid.engine.arrangement import NamedRoll
from refaid.engine.kinds import choose
from refaid.engine.position import Position
from refaid.engine.table import Table
from refaid.toml_validation import Faults, validate
from refaid.words import clean

KEY = "actions"


@dataclass
class ActionRow:
    name: str
    dice: str
    effect: str = NO_TARGET


def add_actions(table: Table, data: Any, faults: Faults) -> None:
    rows = validate(data, list[ActionRow], faults, KEY)
    faults.refuse()
    for number, row in enumerate(rows, 1):
        with faults.at(f"{KEY} #{number}"):
            name = RollName().read(clean(row.name), table, "name")
            effect = choose(row.effect, list(EFFECTS), "effect")
            add_named_roll(table, NamedRoll(name, dice_as_written(row.dice), effect))


def action_rows(position: Position) -> list[dict[str, str]]:
    return [{"name": roll.name, "dice": roll.dice, "effect": roll.effect} for roll in named_rolls(position).values()]
