"""A line may make several rolls, each with a result of its own, and the referee can overrule any of them."""

from collections.abc import Mapping

from refaid.engine.rulebook import Rulebook
from refaid.engine.table import Table
from refaid.words import matching

_LEAD = "roll:"  # of a key, which is no subject's


def as_ruled(table: Table, roll: str, result: str) -> str:
    """Notes the result of one roll of a chain. Act on what comes back: the referee may have overruled it."""
    draft = table.draft
    key = draft.unique(f"{_LEAD}{roll}")
    ruled = draft.pins.get(key, result)
    if ruled != result:
        draft.provenance = "referee"
        table.confide(None, f"Ruled {ruled}, though the dice give {result}.")
    draft.chain[key] = ruled
    return ruled


def other_results(chain: Mapping[str, str], rulebook: Rulebook) -> dict[str, list[str]]:
    """What else each roll of a chain could have given, from the last roll back."""
    others = {}
    for key, result in reversed(list(chain.items())):
        roll = key.removeprefix(_LEAD).partition("#")[0]
        others[key] = [each for each in rulebook.rules.declared.results_of_rolls.get(roll, ()) if each != result]
    return others


def pin_for(outcome: str, chain: Mapping[str, str], rulebook: Rulebook) -> dict[str, str]:
    """For the last roll that could have given that outcome, and did not. Empty if there is none."""
    for key, results in other_results(chain, rulebook).items():
        if len(found := matching(outcome, results)) == 1:
            return {key: found[0]}
    return {}
