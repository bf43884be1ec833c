"""What can be wrong with a TOML ruleset that has the right keys."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from refaid.commands.tokens import key_word
from refaid.dice.notation import parse
from refaid.engine.charts import Chart, leads_to
from refaid.engine.ruleset import RESERVED, Ruleset
from refaid.refusal import Refusal
from refaid.toml_rules.declaring import sides_of, word
from refaid.toml_rules.expressions import read_sum
from refaid.toml_rules.names import names_of
from refaid.toml_rules.rolls import own_results
from refaid.toml_rules.schema import Effect, Phase, RollTable, RulesetFile, value_and_condition
from refaid.toml_validation import Faults
from refaid.words import fold, listing, nearest, remedy

MOST_STEPS = 500
# Stored games carry their rulesets through these checks, so the taken words are fixed for format 1.
_TAKEN = (
    *("type", "side", "count", "group", "status", "turn", "step", "period", "total", "lost", "left", "when"),
    *("dice", "fog", "winner", "name", "hidden", "casualties", "markers", "reminders"),
)
_TAKEN_LINES = (*RESERVED, "kill", "exit", "lose", "add", "set", "mark", "unmark", "next", "nn", "chart", "view")
_TAKEN_LETTERS = "knru"
_TAKEN_INPUTS = (
    "unit",
    "group",
    "side",
    "target",
    "ticks",
    "modifier",
    "shift",
    "column",
    "table",
    "name",
    "own",
)


def _size(steps: Sequence[str | Phase]) -> int:
    return sum(1 if isinstance(step, str) else step.repeat * max(1, _size(step.steps)) for step in steps)


def frame_faults(file: RulesetFile, faults: Faults) -> bool:
    """Faults of the sides, sequence, types and counters. False if nothing can be built on them."""
    sides = [side.name for side in sides_of(file)]
    sound = 0 < len(sides) == len(set(sides)) <= 12 and not {"", "each", "public", "referee", "draw"} & set(sides)
    if not sound:
        faults.add("sides", "Name from 1 to 12 different sides, none called each, public, referee or draw.")
    phases = list(file.sequence)
    for phase in phases:
        phases += [step for step in phase.steps if isinstance(step, Phase)]
        if phase.repeat < 1:
            faults.add("sequence", f"'{phase.name}' repeats {phase.repeat} times. Make it 1 or more.")
            phase.repeat = 1
        if phase.side and not any(phase is each for each in file.sequence):
            faults.add("sequence", f"The step '{phase.name}' has a side. Only a [[sequence]] table can.")
        elif word(phase.side) not in ("", "each", *sides):
            faults.add("sequence", f"There is no side '{phase.side}'. {remedy(phase.side, [*sides, 'each'])}")
    if _size(file.sequence) > MOST_STEPS:
        faults.add("sequence", f"It has more than {MOST_STEPS} steps in a turn. Shorten it.")
        sound = False
    values = {f"types.{name}": each.others for name, each in file.types.items()}
    declared: dict[str, Iterable[str]] = {"counters": file.counters, "settings": file.settings, **values}
    for place, names in declared.items():
        for name in names:
            if name in _TAKEN or not re.fullmatch(r"[^\W\d]\w*", name):
                faults.add(place, f"'{name}' cannot be used: it is taken, or not a plain word. Choose another.")
    for place, each in values.items():
        for name, value in each.items():
            if not isinstance(value, int | float | str) or (name == "strength" and not isinstance(value, int)):
                faults.add(place, f"{name} should be one number{'' if name == 'strength' else ' or word'}.")
    for name, counter in file.counters.items():
        top = len(counter.track) - 1 if counter.track else counter.max
        if counter.start < counter.min or (top is not None and counter.start > top):
            faults.add(f"counters.{name}", f"It starts at {counter.start}, outside its own limits. Change start.")
    for name, setting in file.settings.items():
        if isinstance(setting.default, list | dict) or (setting.options and setting.default not in setting.options):
            faults.add(f"settings.{name}", "Its default should be one value, and among its options if it has any.")
    return sound


class Checker:
    def __init__(self, file: RulesetFile, rules: Ruleset, charts: dict[str, Chart], faults: Faults) -> None:
        self.file, self.rules, self.charts, self.faults = file, rules, charts, faults
        self.steps = [step for period in rules.periods for step in period.steps]

    def _one_of(self, place: str, what: str, name: str, known: Iterable[str]) -> bool:
        if name not in known:
            self.faults.add(place, f"There is no {what} '{name}', so this leads nowhere. {remedy(name, known)}")
        return name in known

    def _known(self, own: str, against: str = "nobody", given: Sequence[str] = ()) -> list[str]:
        holders = {key_word(side.name): "side" for side in self.rules.sides}
        holders |= {} if own == "nobody" else {own: own, "side": "side", "enemy": "side"}
        holders |= {"group": "group"} if own == "unit" else {}
        holders |= {} if against == "nobody" else {"target": against, "enemy": "side"}
        dotted = [f"{prefix}.{name}" for prefix, of in holders.items() for name in names_of(of, self.rules, self.file)]
        return [*given, *names_of("game", self.rules, self.file), *dotted]

    def _sum(self, place: str, text: str, known: Sequence[str]) -> None:
        with self.faults.at(place):
            for name in read_sum(text).names if text else ():
                if name not in known:
                    self.faults.add(place, f"'{name}' means nothing here. {remedy(name, known)}")

    def check(self) -> None:
        file = self.file
        if any(len(set(period.steps)) < len(period.steps) or "turn" in period.steps for period in self.rules.periods):
            self.faults.add("sequence", "A step is called turn, or comes twice in one part of the turn. Rename it.")
        for name, chart in self.charts.items():
            for onward in filter(None, map(leads_to, chart.results)):
                self._one_of(f"charts.{name}", "chart", onward, file.charts)
        self._types()
        for step in file.reminders:
            self._one_of("reminders", "step", word(step), self.steps)
        if file.army:
            known = [name for name in self._known("side") if not name.endswith((".break_point", ".broken"))]
            self._sum("army.break_point", file.army.break_point, known)
            self._sum("army.measure", file.army.measure, known)
        for at, example in enumerate(file.examples, 1):
            self._sum(f"examples #{at}.expect", example.expect, self._known("nobody"))
        letters = list(_TAKEN_LETTERS)
        for name, roll in file.rolls.items():
            if name in _TAKEN_LINES or not re.fullmatch(r"[^\W\d][\w-]*", name):
                self.faults.add(
                    f"rolls.{name}", f"'{name}' is taken, or not a plain word. Call the roll something else."
                )
            if roll.letter and (fold(roll.letter) in letters or not re.fullmatch(r"[^\W\d]", roll.letter)):
                self.faults.add(f"rolls.{name}.letter", f"'{roll.letter}' is taken, or not one letter. Use another.")
            letters.append(fold(roll.letter))
            self._roll(f"rolls.{name}", name, roll)

    def _types(self) -> None:
        """A value that one type spells its own way, or that no column of its chart has, fails only in play."""
        types = self.file.types
        uses = Counter(name for each in types.values() for name in each.others)
        for kind, each in types.items():
            for name in each.others:
                if uses[name] == 1 and (meant := nearest(name, set(uses) - set(each.others), cutoff=0.8)):
                    self.faults.add(f"types.{kind}", f"It has {name} where another type has {meant}. Spell them alike.")
            for roll in self.file.rolls.values():
                value = each.others.get(roll.column.strip().partition(".")[2])
                if value is not None and roll.chart in self.charts:
                    with self.faults.at(f"types.{kind}"):
                        self.charts[roll.chart].column_for(value if isinstance(value, int | float) else str(value))

    def _roll(self, place: str, name: str, roll: RollTable) -> None:
        add = self.faults.add
        ways = [key for key in ("chart", "hits_on", "opposed_by", "at_least", "at_most") if getattr(roll, key)]
        if len(ways) > 1 or (roll.bands and set(ways) & {"chart", "at_least", "at_most"}):
            add(
                place,
                f"It has {listing([*ways, *['bands'] * bool(roll.bands)])}, but a roll is judged one way. Keep one.",
            )
        if bool(roll.dice) == bool(roll.chart):
            add(place, "Give it dice, or a chart (whose corner names the dice), but not both.")
        for key, needs in {
            "number": "hits_on",
            "column": "chart",
            "shifts": "chart",
            "opposing_modifiers": "opposed_by",
        }.items():
            if getattr(roll, key) and not getattr(roll, needs):
                add(place, f"{key} does nothing without {needs}. Add that, or remove it.")
        for key in ("dice", "opposed_by"):
            with self.faults.at(f"{place}.{key}"):
                dice = parse(getattr(roll, key) or "d6")
                if dice.test or (roll.hits_on and dice.text.removeprefix("1") != dice.pools[0].die.name):
                    raise Refusal("Give the dice alone: at_least, at_most, number and hits_on say the rest.")
        for each in roll.inputs:
            if key_word(each) in _TAKEN_INPUTS or not key_word(each).isidentifier():
                add(f"{place}.inputs", f"'{each}' is taken, or not a plain word. Choose another.")
        led_here = any(
            effect.then == name
            for each in self.file.rolls.values()
            for effects in each.results.values()
            for effect in effects
        )
        given = [*map(key_word, (*roll.inputs, *roll.ticks)), *["hits", "margin"] * led_here]
        known = self._known(roll.for_, roll.against, given)
        for key in ("at_least", "at_most", "number", "hits_on", "column"):
            self._sum(f"{place}.{key}", getattr(roll, key), known)
        for tick, modifier in roll.adjustments.items():
            for text in value_and_condition(modifier):
                self._sum(f"{place}, modifier {tick}", text, known)
        if roll.owed:
            self._owable(f"{place}.owed", roll)
            self._sum(f"{place}.owed.when", roll.owed.when, self._known(roll.for_))
            if roll.owed.step or not roll.owed.when:
                self._one_of(f"{place}.owed", "step", word(roll.owed.step), self.steps)
        results = None
        if roll.chart:
            self._one_of(f"{place}.chart", "chart", roll.chart, self.file.charts)
        if not roll.chart or roll.chart in self.charts:
            with self.faults.at(f"{place}.bands"):
                results = own_results(name, roll, self.charts)
        scores = ["hits"] if roll.hits_on else [] if roll.chart else ["total", *["margin"] * bool(roll.opposed_by)]
        for result, effects in roll.results.items():
            if results is not None and fold(result) not in map(fold, results):
                add(f"{place}.results", f"The roll never gives '{result}'. {remedy(result, results)}")
            for effect in effects:
                self._effect(f"{place}.results.{result}", effect, roll, [*known, *scores])

    def _owable(self, place: str, roll: RollTable) -> None:
        chart = self.charts.get(roll.chart)
        if roll.against != "nobody" or roll.inputs or (chart and len(chart.columns) > 1 and not roll.column):
            self.faults.add(place, "An owed roll cannot wait for a target, inputs or a typed column. Remove them.")

    def _effect(self, place: str, effect: Effect, roll: RollTable, known: Sequence[str]) -> None:
        party = roll.for_ if effect.on == "self" or roll.against == "nobody" else roll.against
        if party == "nobody" and (effect.kill or effect.mark or effect.unmark or effect.defeat):
            self.faults.add(place, 'It has nobody to act on. Give the roll for = "unit", "group" or "side".')
        if effect.lose and party != "unit":
            self.faults.add(place, "lose takes strength from one unit. For a group or side, use kill.")
        for text in (
            effect.lose,
            "" if isinstance(effect.kill, bool) else effect.kill,
            *effect.count.values(),
            *effect.set.values(),
        ):
            self._sum(place, text, known)
        for name in map(key_word, (*effect.count, *effect.set)):
            if self._one_of(place, "counter", name, self.file.counters):
                of = self.file.counters[name].of
                if of != "game" and (party == "nobody" or (of == "group" and party == "side")):
                    self.faults.add(place, f"{name} is kept for a {of}, and this roll has none.")
        for name in filter(None, (effect.then, effect.owe)):
            if self._one_of(place, "roll", name, self.file.rolls):
                onward, order = self.file.rolls[name], ("nobody", "side", "group", "unit")
                same_pair = (onward.for_, onward.against) == (roll.for_, roll.against)
                if not (same_pair if onward.against != "nobody" else order.index(onward.for_) <= order.index(party)):
                    self.faults.add(place, f"{name} is for a {onward.for_}, and this result has none to hand on.")
                if name == effect.owe:
                    self._owable(place, onward)
                elif not set(onward.inputs) <= set(roll.inputs):
                    self.faults.add(place, f"{name} needs inputs that this roll does not take. List them here too.")
