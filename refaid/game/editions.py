"""The rules and set-up of a game that has taken up an edited ruleset."""

from msgspec.structs import replace

from refaid.engine.rulebook import Rulebook
from refaid.engine.ruleset import Ruleset
from refaid.engine.setup import Setup, UnitType
from refaid.refusal import Refusal


def rules_and_setup(first: Rulebook, source: str) -> tuple[Ruleset, Setup, str | None]:
    """For a text that cannot be read, a stand-in with no rules and the reason, so that the game still opens."""
    from refaid.files.toml_rulesets import stored_ruleset

    setup = replace(first.setup, source=source)
    try:
        rules = stored_ruleset(source, setup.ruleset)
    except Refusal as refusal:
        return Ruleset(setup.ruleset, setup.ruleset, setup.sides, setup.periods), setup, str(refusal)
    return rules, replace(setup, ruleset=rules.name, turn_word=rules.turn_word, types=_types(first, rules)), None


def _types(first: Rulebook, rules: Ruleset) -> dict[str, UnitType]:
    """What the scenario or the owner said of a type still wins over the ruleset, as it would in a new game."""
    types = {kind.name: kind for kind in rules.types}
    first_types = {kind.name: kind for kind in first.rules.types}
    for name, as_set_up in first.setup.types.items():
        as_written = first_types.get(name)
        if as_written is None:
            # The scenario made it.
            types.setdefault(name, as_set_up)
        elif name in types:
            own = {key: value for key, value in as_set_up.values.items() if value != as_written.values.get(key)}
            label = types[name].label if as_set_up.label == as_written.label else as_set_up.label
            types[name] = replace(types[name], label=label, values={**types[name].values, **own})
    return types
