"""Plays a TOML ruleset's rolls: tests, buckets, opposed rolls and charts, and what their results do."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from refaid import limits
from refaid.commands.roster import lose
from refaid.commands.tokens import key_word
from refaid.dice.notation import parse
from refaid.engine.chart_reading import read_chart
from refaid.engine.chart_rolls import roll_on_chart
from refaid.engine.charts import Chart, final_results
from refaid.engine.facts import MARKERS, STRENGTH, WINNER, Fact
from refaid.engine.roll import Adjustment
from refaid.engine.ruleset import Ruleset
from refaid.engine.state import ACTIVE, Group, Holder, Owed, Unit, scope_of
from refaid.engine.table import Table
from refaid.engine.wording import Piece
from refaid.refusal import Refusal
from refaid.toml_rules.names import Names, Rung, side_of
from refaid.toml_rules.schema import (
    Effect,
    ModifierTable,
    RollTable,
    RulesetFile,
    is_ticked,
    value_and_condition,
)
from refaid.words import fold

_OPPOSED = {"-1 or less": "lose", "0": "tie", "1+": "win"}
_BUCKET = {"0": "miss", "1+": "hit"}


def bands_of(name: str, roll: RollTable) -> Chart | None:
    """Ranges of the total, the hits or the margin, read as a chart with one column."""
    bands = roll.bands or (_OPPOSED if roll.opposed_by else _BUCKET if roll.hits_on else {})
    return read_chart(name, [["total", "result"], *map(list, bands.items())], rolled=False) if bands else None


def own_results(name: str, roll: RollTable, charts: Mapping[str, Chart]) -> list[str]:
    if roll.chart:
        return final_results(charts[roll.chart], charts) if roll.chart in charts else []
    bands = bands_of(name, roll)
    return bands.results if bands else ["pass", "fail"] * bool(roll.at_least or roll.at_most)


def effects_of(roll: RollTable, result: str) -> list[Effect]:
    return [effect for name, effects in roll.results.items() if fold(name) == fold(result) for effect in effects]


def endings(name: str, file: RulesetFile, charts: Mapping[str, Chart]) -> dict[str, str]:
    """Every outcome that a roll can end in, with the roll of the chain that gives it."""
    reached, found = [name], dict[str, str]()
    for each in reached:
        for result in own_results(each, file.rolls[each], charts):
            onward = [effect.then for effect in effects_of(file.rolls[each], result) if effect.then in file.rolls]
            reached += [then for then in onward[:1] if then not in reached]
            if not onward:
                found.setdefault(result, each)
    return found


def title_of(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").capitalize()


def spoken_of(table: Table, holder: Holder) -> Piece:
    return table.label(holder) if isinstance(holder, str) else holder or ""


class Roller:
    def __init__(self, rules: Ruleset, file: RulesetFile) -> None:
        self.rules, self.file = rules, file

    def play(
        self,
        table: Table,
        name: str,
        own: Holder,
        target: Holder = None,
        ticks: Sequence[str] = (),
        modifier: int = 0,
        **given: Any,
    ) -> None:
        ends = endings(name, self.file, table.state.charts)
        table.draft.outcomes = list(ends)
        for _ in range(limits.NESTING):
            roll = self.file.rolls[name]
            ticked = {key_word(word): key_word(word) in map(key_word, ticks) for word in roll.ticks}
            names = Names(table, own, target, **(ticked | given))
            result, working = self._throw(table, name, roll, names, modifier)
            effects = effects_of(roll, result)
            onward = next((effect for effect in effects if effect.then), None)
            if onward is None and ends:
                ruled = table.decide(result)
                effects = effects if ruled == result else effects_of(self.file.rolls[ends[ruled]], ruled)
                result = ruled
            parties: list[Piece] = [", ", spoken_of(table, own)] * (own is not None)
            parties += [" against ", spoken_of(table, target)] * (target is not None)
            cite = f" ({roll.cite})" * bool(roll.cite)
            table.announce(title_of(name) + cite, *parties, f"{working}{f': {result.upper()}' * bool(result)}.")
            for effect in effects:
                self._apply(table, effect, names)
            if onward is None:
                return
            name, modifier, given = (
                onward.then,
                0,
                given | {key: names.given[key] for key in ("hits", "margin") if key in names.given},
            )
            if self.file.rolls[name].against == "nobody":
                own, target = self._as(self.file.rolls[name].for_, _affected(onward, names)), None
        raise Refusal(f"The rolls still lead on after {limits.NESTING}. Mend the ruleset, or roll again.")

    @staticmethod
    def _as(party: str, holder: Holder) -> Holder:
        if party == "group" and isinstance(holder, Unit) and holder.group:
            return Group(holder.side, holder.group)
        return None if party == "nobody" else side_of(holder) if party == "side" else holder

    def _throw(self, table: Table, name: str, roll: RollTable, names: Names, modifier: int) -> tuple[str, str]:
        modifiers = [*_adjustments(roll.modifiers, names), (modifier, "by the referee")]
        side = side_of(names.own)
        if roll.chart:
            column = names.value(roll.column) if roll.column else names.given.get("column")
            if isinstance(column, Rung) and table.require_chart(roll.chart).scale == "words":
                column = column.track[column]
            shifts = _adjustments(roll.shifts, names)
            reasons = "".join(f", shift {amount:+} {reason}" for amount, reason in shifts if amount)
            shift = sum(amount for amount, _ in shifts) + names.given.pop("shift", 0)
            cell, working, _ = roll_on_chart(table, roll.chart, column, modifiers, shift)
            return cell, f"{reasons}: {working}"
        bands = bands_of(name, roll)
        if roll.hits_on:
            number, needs = max(0, names.number(roll.number or "1")), names.number(roll.hits_on)
            on = max(0, needs - sum(amount for amount, _ in modifiers))
            reasons = "".join(f", {amount:+} {reason}" for amount, reason in modifiers if amount)
            dice = f"{number}{parse(roll.dice).pools[0].die.name} {on}+"
            thrown = table.roll(dice, name, side=side, good="high") if number else None
            score = names.given["hits"] = thrown.total if thrown else 0
            table.report(hits=score)
            working = f": {dice}{f' (needs {needs}{reasons})' * bool(reasons)}: {thrown or 0} hit{'s' * (score != 1)}"
        else:
            thrown = table.roll(
                roll.dice,
                name,
                *modifiers,
                side=side,
                good="low" if roll.at_most else "high" if roll.at_least or roll.opposed_by else None,
            )
            score, working = thrown.total, f": {thrown}"
            names.given["total"] = score
            table.report(total=score)
        if roll.opposed_by:
            theirs = _adjustments(roll.opposing_modifiers, names)
            other = table.roll(roll.opposed_by, f"{name} opposed", *theirs, side=side_of(names.target), good="high")
            score = names.given["margin"] = score - other.total
            table.report(margin=score)
            working += f" against {other}, by {score}"
        if bands:
            return bands.cells[bands.row_for(score)][0], working
        if not (roll.at_least or roll.at_most):
            return "", working
        needs = names.number(roll.at_least or roll.at_most)
        passed = score >= needs if roll.at_least else score <= needs
        return (
            "pass" if passed else "fail",
            f"{working}, needing {needs} or {'more' if roll.at_least else 'less'}",
        )

    def _apply(self, table: Table, effect: Effect, names: Names) -> None:
        holder = _affected(effect, names)
        units = [table.state.units[holder.id]] if isinstance(holder, Unit) else table.units(holder) if holder else []
        if effect.say:
            table.announce(effect.say)
        for change, counters in (("count", effect.count), ("set", effect.set)):
            for name, amount in counters.items():
                self._count(table, key_word(name), holder, names.number(amount), add=change == "count")
        for unit in units if effect.mark or effect.unmark else ():
            markers = {*table.get(MARKERS, unit), effect.mark} - {effect.unmark, ""}
            table.set(MARKERS, unit, sorted(markers))
        if units and (effect.mark or effect.unmark):
            table.announce(units, f" marked {effect.mark}." if effect.mark else f" no longer {effect.unmark}.")
        if effect.lose and isinstance(holder, Unit):
            men, left = names.number(effect.lose), table.get(STRENGTH, holder)
            if men > 0 and left != 0:
                lose(table, holder, min(men, left or men))
        if kills := effect.kill if isinstance(effect.kill, bool) else names.number(effect.kill):
            self.remove(table, holder, len(units) if effect.kill is True else kills)
        if effect.defeat and (side := side_of(holder)):
            defeat(table, side)
        if effect.owe:
            self.owe(table, effect.owe, self._as(self.file.rolls[effect.owe].for_, holder))

    def _count(self, table: Table, name: str, holder: Holder, amount: int, add: bool) -> None:
        counter = self.file.counters[name]
        fact: Fact[Any] = self.rules.declared.facts[counter.of, name]
        holder = self._as("nobody" if counter.of == "game" else counter.of, holder)
        for each in table.units(holder) if counter.of == "unit" and not isinstance(holder, Unit) else [holder]:
            fact = replace(fact, of=scope_of(each))
            value = table.get(fact, each)
            number = max(counter.min, amount + (counter.track.index(value) if counter.track else value) * add)
            top = len(counter.track) - 1 if counter.track else counter.max
            number = number if top is None else min(number, top)
            value = counter.track[number] if counter.track else number
            table.set(fact, each, value)
            table.announce(spoken_of(table, each), f"{': ' * (each is not None)}{name} is now {value}.")

    def remove(self, table: Table, holder: Holder, count: int) -> None:
        """A side or a group chooses its own losses, unless it loses everything."""
        units = (
            [table.state.units[holder.id]]
            if isinstance(holder, Unit)
            else list(filter(table.counts, table.units(holder)))
        )
        units = [unit for unit in units if unit.status == ACTIVE]
        if 0 < len(units) <= count:
            for unit in units:
                table.destroy(unit)
            table.announce(units, " destroyed.")
        elif units and count > 0:
            table.ask(self.rules.declared.questions["loss"], "Which unit is lost?", holder, left=count - 1)

    def take_loss(self, table: Table, owed: Owed, unit: Unit) -> None:
        table.destroy(unit)
        table.announce([unit], " destroyed.")
        self.remove(table, owed.group or owed.side, owed.data["left"])

    def owe(self, table: Table, name: str, holder: Holder) -> None:
        whose = f", {table.label(holder) if isinstance(holder, str) else holder}" if holder else ""
        table.owe(self.rules.declared.rolls[name], title_of(name) + whose, holder)


def _adjustments(modifiers: Mapping[str, str | ModifierTable], names: Names) -> list[Adjustment]:
    found = []
    for name, each in modifiers.items():
        value, when = value_and_condition(each)
        if names.given[key_word(name)] if is_ticked(each) else names.value(when or "yes"):
            found.append((names.number(value), name.replace("_", " ")))
    return found


def _affected(effect: Effect, names: Names) -> Holder:
    return names.own if effect.on == "self" or names.target is None else names.target


def defeat(table: Table, side: str) -> None:
    if not table.get(WINNER) and len(table.sides) == 2:
        table.set(WINNER, None, table.enemy(side))
        table.announce(f"{table.label(table.enemy(side)).upper()} VICTORY.")
