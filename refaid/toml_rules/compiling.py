"""Declares a TOML ruleset through the same API as a Python one.

A stored game is compiled each time that it is opened, so nothing here may refuse what an earlier release took.
A new check belongs in linting.py, or in the `check` of a kind of roll or an effect.
"""

from collections.abc import Callable
from functools import partial

from refaid import api
from refaid.engine.kinds import is_required
from refaid.engine.ruleset import RESERVED
from refaid.toml_rules import panels
from refaid.toml_rules.army import declare_army
from refaid.toml_rules.checker import check_exists
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.counters import declare_counters, declare_values
from refaid.toml_rules.decks import declare_deck, declare_plain_throw
from refaid.toml_rules.effects.game import GoFirst
from refaid.toml_rules.examples import WorkedExample
from refaid.toml_rules.kinds.cards import Drawn
from refaid.toml_rules.losses import declare_loss_questions
from refaid.toml_rules.parties import DEFEATED
from refaid.toml_rules.profiles import kind_like
from refaid.toml_rules.questions import declare_choices
from refaid.toml_rules.roll_commands import declare_roll
from refaid.toml_rules.schema import RulesetFile
from refaid.toml_rules.sequence import MOMENTS, check_sides_and_sequence, periods_of, sides_of
from refaid.toml_rules.spelling import as_title, as_typed
from refaid.toml_rules.triggers import declare_triggers
from refaid.toml_rules.turn_order import FIRST_UNTIL, GOES_FIRST
from refaid.toml_rules.victory import declare_points
from refaid.toml_validation import Faults


def check_it_compiles(contents: Contents, faults: Faults) -> None:
    """Notes what would stop `compile_ruleset`. With no sides or turn to go by, it refuses there and then."""
    if not check_sides_and_sequence(contents.file, faults):
        faults.refuse()
    moments = [*contents.steps, *MOMENTS]
    for name, roll in contents.rolls.items():
        if name in RESERVED and not roll.applies_itself:
            faults.add(roll.place, taken_roll_name(name))
        owed = roll.keys.owed
        if owed and (owed.step or not owed.when):
            check_exists("step", owed.step, moments, faults, f"{roll.place}.owed")
        if roll.rule_keys and roll.rule_keys.at:
            check_exists("step", roll.rule_keys.at, moments, faults, f"{roll.place}.at")
        with faults.at(f"{roll.place}.bands"):
            contents.paths(contents.charts).results(roll)


def taken_roll_name(name: str) -> str:
    return f"A roll cannot be called '{name}'. Choose one plain word that refaid does not use already."


def compile_ruleset(contents: Contents) -> api.Ruleset:
    file = contents.file
    rules = without_rolls(contents)
    for name, chart in file.charts.items():
        rules.chart(name, chart.grid, provenance=file.provenance)
    declare_loss_questions(rules, file.provenance)
    declare_choices(rules, contents)
    lines = {}
    for roll in contents.rolls.values():
        contents.deadline.check()
        if not roll.applies_itself:
            lines[roll.name] = declare_roll(rules, contents, roll)
    for name in contents.decks:
        declare_deck(rules, contents, name, _rule_of_deck(name, rules, contents, lines))
    if contents.dice and "throw" not in lines:
        declare_plain_throw(rules, contents)
    paths = contents.paths(contents.charts)
    rules.declared.results_of_rolls = {name: paths.results(roll) for name, roll in contents.rolls.items()}
    declare_triggers(rules, contents)
    rules.declared.hooks.turn_order.append(contents.turn_order.as_played)
    rules.standing(partial(panels.standing, contents))
    rules.score(partial(panels.score, contents))
    rules.panel(partial(panels.tracks_panel, contents))
    rules.page(partial(panels.tracks_page, contents))
    if any(counter.boxes for counter in file.counters.values()):
        rules.panel(partial(panels.record_panel, contents))
    if contents.profiles.stepped:
        rules.remark(partial(panels.present_values, contents))
    rules.declared.examples = [WorkedExample(example, contents) for example in file.examples]
    return rules


def _rule_of_deck(
    deck: str, rules: api.Ruleset, contents: Contents, lines: dict[str, Callable[..., None]]
) -> Callable[[api.Table], None] | None:
    """So that `draw bag` does all that the one roll which draws from it does, if that needs nothing typed."""
    drawing = [roll for roll in contents.rolls.values() if isinstance(roll.kind, Drawn) and roll.kind.draw == deck]
    if len(drawing) != 1 or contents.only_follows(drawing[0]):
        return None
    name = drawing[0].name
    return None if any(map(is_required, rules.declared.commands[name].args.values())) else lines[name]


def without_rolls(contents: Contents) -> api.Ruleset:
    """Sides, types, sequence and facts. These can be declared whatever is wrong with the rolls."""
    file = contents.file
    types = []
    for name, each in file.types.items():
        values = contents.profiles.by_type[name]
        types.append(api.UnitType(as_typed(name), each.label or as_title(name), counts=each.counts, values=values))
    rules = api.Ruleset(
        as_typed(file.name),
        file.title or as_title(file.name),
        sides_of(file),
        periods_of(file),
        types,
        credit=file.credit,
        turn_word=file.turn_word,
        topics=_topics(contents),
        markers=contents.markers,
    )
    # The ruleset's own names come after these, and so take their place.
    if len(contents.sides) > 2:
        rules.declared.facts["side", DEFEATED.name] = DEFEATED
    if any(isinstance(effect, GoFirst) for effect in contents.effects()):
        rules.declared.facts |= {("game", fact.name): fact for fact in (GOES_FIRST, FIRST_UNTIL)}
    _declare_types_values(rules, contents)
    _declare_settings(rules, file)
    declare_counters(rules, contents)
    declare_values(rules, contents)
    if file.victory:
        declare_points(rules, contents, file.victory)
    if file.army:
        declare_army(rules, contents, file.army)
    return rules


def _topics(contents: Contents) -> list[api.Topic]:
    provenance = contents.file.provenance
    topics = []
    for roll in contents.rolls.values():
        if roll.keys.about:
            topics.append(api.Topic(roll.title, roll.keys.about, roll.keys.cite, provenance))
    for name, die in contents.dice.items():
        about = f"{contents.file.dice[name].about} Its faces are {', '.join(die.faces)}."
        topics.append(api.Topic(f"{as_title(name)} die", about.strip(), provenance=provenance))
    for step, text in contents.file.reminders.items():
        topics.append(api.Topic(as_title(step), text, provenance=provenance, remind=text, steps=[as_typed(step)]))
    return topics


def _declare_types_values(rules: api.Ruleset, contents: Contents) -> None:
    for values in contents.profiles.by_type.values():
        for name, value in values.items():
            if ("unit", name) not in rules.declared.facts:
                default = False if isinstance(value, bool) else None
                rules.fact(name, "unit", default, contents.profiles.kind_of(name, value), "From its type", "all")


def _declare_settings(rules: api.Ruleset, file: RulesetFile) -> None:
    for name, setting in file.settings.items():
        kind = api.Choice(*setting.options) if setting.options else kind_like(setting.default)
        rules.setting(name, setting.default, kind, setting.about)
