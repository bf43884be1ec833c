"""Declares a roll as a line to type, and as an owed roll if anything can owe it."""

from typing import Any

from refaid import api
from refaid.commands.tokens import key_word
from refaid.engine.kinds import Kind
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.occasion import Occasion, Particulars
from refaid.toml_rules.owing import declare_owing, lapse_reason, settle_if_owed
from refaid.toml_rules.playing import play
from refaid.toml_rules.roll_kinds import ADJUSTMENTS
from refaid.toml_rules.rolls import DeclaredRoll
from refaid.toml_rules.spelling import as_title, as_typed
from refaid.words import fold

_PARTY_KINDS = {"side": api.SideName, "group": api.GroupName, "unit": api.OneUnit}


class _Ticks(api.Ticks):
    """Leaves a number for the modifier that follows."""

    def fits(self, word: str, position: api.Position) -> bool:
        return not api.Number().fits(word, position)


def declare_roll(rules: api.Ruleset, contents: Contents, roll: DeclaredRoll) -> None:
    keys = roll.keys

    def type_roll(table: api.Table, **given: Any) -> None:
        own = None if keys.for_ == "nobody" else given[keys.for_]
        settle_if_owed(table, roll.name, own)
        play(Occasion(table, contents, roll, own, given.get("target"), _particulars(roll, given)))

    def make_owed_roll(table: api.Table, owed: api.Owed) -> None:
        play(Occasion(table, contents, roll, table.holder_of(owed), None, Particulars()))

    # A rule's docstring is its help.
    help_text = keys.about or f"Rolls {as_title(roll.name).lower()}."
    type_roll.__doc__ = help_text
    make_owed_roll.__doc__ = help_text

    outcomes = list(contents.endings(roll, contents.charts))
    provenance = contents.file.provenance
    rules.command(
        roll.name,
        _arguments(contents, roll),
        letter=fold(keys.letter),
        cite=keys.cite,
        outcomes=outcomes,
        provenance=provenance,
        label=as_title(roll.name),
        steps=_steps_of(rules, roll),
    )(type_roll)
    if keys.owed or roll.name in contents.rolls_owed_by_results:
        declare = rules.owed(roll.name, cite=keys.cite, outcomes=outcomes, provenance=provenance, lapses=lapse_reason)
        declare(make_owed_roll)
    if keys.owed:
        declare_owing(rules, roll.name, keys.for_, keys.owed)


def _steps_of(rules: api.Ruleset, roll: DeclaredRoll) -> list[str]:
    """The step at which it is owed, or else the one that shares its name."""
    if roll.keys.owed and roll.keys.owed.step:
        return [roll.keys.owed.step]
    if any(roll.name in period.steps for period in rules.periods):
        return [roll.name]
    return []


def _arguments(contents: Contents, roll: DeclaredRoll) -> dict[str, Kind]:
    """In the order that they are typed."""
    arguments: dict[str, Kind] = {}
    if roll.keys.for_ != "nobody":
        arguments[roll.keys.for_] = _PARTY_KINDS[roll.keys.for_]()
    if roll.keys.against != "nobody":
        arguments["target"] = _PARTY_KINDS[roll.keys.against]()
    for name in roll.keys.inputs:
        arguments[key_word(name)] = api.Number(decimals=True, suggest=roll.kind.likely_values(name, contents.charts))
    arguments |= roll.kind.arguments(contents.charts)
    if ticks := _ticks_of_chain(contents, roll):
        arguments["ticks"] = _Ticks(*ticks, label="What applies")
    arguments["modifier"] = api.Modifier(suggest=ADJUSTMENTS)
    return arguments | roll.kind.options()


def _ticks_of_chain(contents: Contents, first: DeclaredRoll) -> list[str]:
    """Its own ticks, and those of the rolls that it can end in."""
    ticks: set[str] = set()
    for roll in (first, *contents.endings(first, contents.charts).values()):
        ticks.update(as_typed(tick) for tick in roll.ticks)
    return sorted(ticks)


def _particulars(roll: DeclaredRoll, given: dict[str, Any]) -> Particulars:
    return Particulars(
        ticks=given.get("ticks", ()),
        modifier=given["modifier"],
        shift=given.get("shift", 0),
        column=given.get("column"),
        numbers={key_word(name): given[key_word(name)] for name in roll.keys.inputs},
    )
