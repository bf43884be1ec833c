"""Declares a TOML ruleset through the same API as a Python one.

A stored game is compiled each time that it is opened, so nothing here may refuse what an earlier release took.
A new check belongs in linting.py, or in the `check` of a kind of roll or an effect.
"""

from functools import partial
from typing import Any

from refaid import api
from refaid.engine.kinds import Kind
from refaid.engine.ruleset import RESERVED
from refaid.toml_rules import panels
from refaid.toml_rules.army import declare_army
from refaid.toml_rules.checker import check_exists
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.losses import declare_loss_question
from refaid.toml_rules.roll_commands import declare_roll
from refaid.toml_rules.schema import RulesetFile
from refaid.toml_rules.sequence import check_sides_and_sequence, periods_of, sides_of, steps_of
from refaid.toml_rules.spelling import as_title, as_typed
from refaid.toml_validation import Faults


def check_it_compiles(contents: Contents, faults: Faults) -> None:
    """Notes what would stop `compile_ruleset`. With no sides or turn to go by, it refuses there and then."""
    if not check_sides_and_sequence(contents.file, faults):
        faults.refuse()
    steps = steps_of(contents.file)
    for name, roll in contents.rolls.items():
        if name in RESERVED:
            faults.add(f"rolls.{name}", taken_roll_name(name))
        owed = roll.keys.owed
        if owed and (owed.step or not owed.when):
            check_exists("step", owed.step, steps, faults, f"rolls.{name}.owed")
        with faults.at(f"rolls.{name}.bands"):
            roll.kind.results(name, contents.charts)


def taken_roll_name(name: str) -> str:
    return f"'{name}' is taken, or not a plain word. Call the roll something else."


def compile_ruleset(contents: Contents) -> api.Ruleset:
    file = contents.file
    rules = without_rolls(contents)
    for name, chart in file.charts.items():
        rules.chart(name, chart.grid, provenance=file.provenance)
    declare_loss_question(rules, file.provenance)
    for roll in contents.rolls.values():
        declare_roll(rules, contents, roll)
    rules.standing(partial(panels.standing, file))
    rules.score(partial(panels.score, file))
    rules.panel(partial(panels.tracks_panel, file))
    rules.page(partial(panels.tracks_page, file))
    rules.declared.examples = file.examples
    return rules


def without_rolls(contents: Contents) -> api.Ruleset:
    """Sides, types, sequence and facts. These can be declared whatever is wrong with the rolls."""
    file = contents.file
    types = [
        api.UnitType(as_typed(name), each.label or as_title(name), counts=each.counts, values=each.others)
        for name, each in file.types.items()
    ]
    rules = api.Ruleset(
        as_typed(file.name),
        file.title or as_title(file.name),
        sides_of(file),
        periods_of(file),
        types,
        credit=file.credit,
        turn_word=file.turn_word,
        topics=_topics(contents),
        markers=contents.markers(),
    )
    _declare_types_values(rules, file)
    _declare_settings(rules, file)
    _declare_counters(rules, file)
    if file.army:
        declare_army(rules, file.army)
    return rules


def _topics(contents: Contents) -> list[api.Topic]:
    provenance = contents.file.provenance
    topics = []
    for name, roll in contents.rolls.items():
        if roll.keys.about:
            topics.append(api.Topic(as_title(name), roll.keys.about, roll.keys.cite, provenance))
    for step, text in contents.file.reminders.items():
        topics.append(api.Topic(as_title(step), text, provenance=provenance, remind=text, steps=[as_typed(step)]))
    return topics


def _declare_types_values(rules: api.Ruleset, file: RulesetFile) -> None:
    for unit_type in file.types.values():
        for name, value in unit_type.others.items():
            if ("unit", name) not in rules.declared.facts:
                default = False if isinstance(value, bool) else None
                rules.fact(name, "unit", default, _kind_like(value), "From its type", "all")


def _declare_settings(rules: api.Ruleset, file: RulesetFile) -> None:
    for name, setting in file.settings.items():
        kind = api.Choice(*setting.options) if setting.options else _kind_like(setting.default)
        rules.setting(name, setting.default, kind, setting.about)


def _declare_counters(rules: api.Ruleset, file: RulesetFile) -> None:
    for name, counter in file.counters.items():
        if counter.track:
            # A start beyond the track is linting's to report.
            start = counter.track[counter.start % len(counter.track)]
            rules.fact(name, counter.of, start, api.Choice(*counter.track), counter.about, "all")
        else:
            rules.fact(name, counter.of, counter.start, api.Number(counter.min, counter.max), counter.about, "all")


def _kind_like(value: Any) -> Kind:
    if isinstance(value, bool):
        return api.Flag()
    if isinstance(value, str):
        return api.Word()
    return api.Number(decimals=True)
