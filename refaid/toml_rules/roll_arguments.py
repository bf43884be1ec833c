"""What is typed after a roll's name, and how that is given to the roll."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from refaid import api
from refaid.commands.tokens import key_word
from refaid.engine.kinds import Kind
from refaid.refusal import Refusal
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.kinds.base import ADJUSTMENTS
from refaid.toml_rules.kinds.contests import Contest
from refaid.toml_rules.modifiers import Ticks
from refaid.toml_rules.occasion import Particulars
from refaid.toml_rules.parties import Stack, Subject
from refaid.toml_rules.rolls import DeclaredRoll
from refaid.toml_rules.spelling import as_title
from refaid.toml_rules.weapons import WEAPON, WeaponChoice, weapon_used
from refaid.words import counted

_PARTY_KINDS = {"side": api.SideName, "group": api.GroupName, "unit": api.OneUnit}


class _Ticks(api.Ticks):
    """Leaves a number for the modifier that follows."""

    def __init__(self, ticks: Ticks) -> None:
        super().__init__(*sorted(ticks), label="What applies")
        self.most = {tick: most for tick, most in ticks.items() if most > 1}

    def fits(self, word: str, position: api.Position) -> bool:
        return not api.Number().fits(word, position)


class _Input(api.Number):
    def fits(self, word: str, position: api.Position) -> bool:
        """A number with a sign is likelier to be the modifier, where there is a choice."""
        return super().fits(word, position) and word[0].isdigit()


class _Stack(api.Units):
    one_side = True


def arguments_of(roll: DeclaredRoll, contents: Contents) -> dict[str, Kind]:
    """In the order that they are typed. A roll takes what those that follow it need, as well as its own."""
    chain = contents.chains.reached_from(roll)
    arguments: dict[str, Kind] = {}
    if roll.keys.for_ != "nobody":
        arguments[roll.keys.for_] = _kind_of_party(roll.keys.for_)
    if roll.keys.against != "nobody":
        arguments["target"] = target = _kind_of_party(roll.keys.against)
        if isinstance(target, api.Units):
            target.of_own_side = roll.keys.friendly
    if contents.uses_a_weapon(roll):
        arguments[WEAPON] = WeaponChoice(contents, roll)
    for each in chain:
        for name in map(key_word, each.keys.inputs):
            arguments.setdefault(name, _Input(decimals=True, suggest=each.kind.likely_values(name, contents.charts)))
        for name, words in each.keys.choices.items():
            arguments.setdefault(name, api.Choice(*words, label=as_title(name)))
    arguments |= roll.kind.arguments(contents.charts)
    if ticks := ticks_of(roll, contents):
        arguments["ticks"] = _Ticks(ticks)
    if roll.kind.TAKES_MODIFIERS and not isinstance(roll.kind, Contest):
        arguments["modifier"] = api.Modifier(suggest=ADJUSTMENTS)
    return arguments | roll.kind.options()


def _kind_of_party(party: str) -> Kind:
    return _Stack() if party == "units" else _PARTY_KINDS[party]()


def ticks_of(first: DeclaredRoll, contents: Contents) -> Ticks:
    ticks: Ticks = {}
    for roll in contents.chains.reached_from(first):
        ticks |= contents.ticks_of(roll)
    return ticks


def as_subject(given: Any) -> Subject:
    if not isinstance(given, list):
        subject: Subject = given
        return subject
    if len({unit.side for unit in given}) > 1:
        raise Refusal("Those units are of different sides. Name the units of one side, and then the target.")
    return Stack(given[0].side, tuple(given))


class Typed:
    """Reads a roll's particulars from the arguments of its line."""

    def __init__(self, roll: DeclaredRoll, contents: Contents) -> None:
        self._roll, self._contents = roll, contents
        self._ticks = ticks_of(roll, contents)
        chain = contents.chains.reached_from(roll)
        self._values = [key_word(name) for each in chain for name in (*each.keys.inputs, *each.keys.choices)]

    def particulars(self, table: api.Table, own: Subject, arguments: Mapping[str, Any]) -> Particulars:
        times = Counter(arguments.get("ticks", ()))
        given: dict[str, Any] = {}
        for tick, most in self._ticks.items():
            if most and times[tick] > most:
                table.breach(f"{tick} can be given {counted(most, 'time')} at most", self._roll.name)
            given[key_word(tick)] = given.get(key_word(tick), 0) + times[tick]
        given |= {name: arguments[name] for name in self._values if name in arguments}
        if self._contents.uses_a_weapon(self._roll):
            given[WEAPON] = weapon_used(table, self._contents, self._roll, own, arguments.get(WEAPON))
        return Particulars(given, arguments.get("modifier", 0), arguments.get("shift", 0), arguments.get("column"))
