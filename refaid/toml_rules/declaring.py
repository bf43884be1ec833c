"""Declares a TOML ruleset through the same API as a Python one."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from refaid import api
from refaid.commands.tokens import key_word
from refaid.engine.charts import Chart
from refaid.engine.entries import Provenance
from refaid.engine.kinds import Kind
from refaid.engine.state import Holder, scope_of
from refaid.toml_rules.names import Names, side_of
from refaid.toml_rules.rolls import Roller, defeat, endings, title_of
from refaid.toml_rules.schema import Army, CounterTable, Phase, RollTable, RulesetFile
from refaid.words import fold

_PARTIES = {"side": api.SideName, "group": api.GroupName, "unit": api.OneUnit}


def word(name: str) -> str:
    """A name as it is typed and stored: Fire Phase is fire-phase."""
    return "-".join(fold(name).split())


def sides_of(file: RulesetFile) -> list[api.Side]:
    pairs = [(each, "") if isinstance(each, str) else (each.name, each.label) for each in file.sides]
    return [api.Side(word(name), label or name[:1].upper() + name[1:]) for name, label in pairs]


def _steps(steps: Sequence[str | Phase], lead: str = "") -> Iterator[str]:
    for step in steps:
        if isinstance(step, str):
            yield lead + word(step)
            continue
        for time in range(1, step.repeat + 1):
            name = lead + word(step.name) + f"-{time}" * (step.repeat > 1)
            yield from _steps(step.steps, f"{name}-") if step.steps else [name]


def periods_of(file: RulesetFile) -> Iterator[api.Period]:
    for phase in file.sequence or [Phase(side="each")]:
        sides = [side.name for side in sides_of(file)] if word(phase.side) == "each" else [word(phase.side) or None]
        for time in range(1, phase.repeat + 1):
            name = word(phase.name) + f"-{time}" * (phase.repeat > 1) if phase.name else None
            for side in sides:
                yield api.Period(list(_steps(phase.steps)) or [word(phase.name) or "play"], side, name)


def _kind_of(value: Any) -> Kind:
    return (
        api.Flag() if isinstance(value, bool) else api.Word() if isinstance(value, str) else api.Number(decimals=True)
    )


def skeleton(file: RulesetFile) -> api.Ruleset:
    """Sides, types, sequence and facts: enough to check every name in the rolls against."""
    provenance: Provenance = "house" if file.house else "printed"
    rules = api.Ruleset(
        word(file.name),
        file.title or title_of(file.name),
        sides_of(file),
        list(periods_of(file)),
        [
            api.UnitType(word(name), each.label or title_of(name), counts=each.counts, values=each.others)
            for name, each in file.types.items()
        ],
        credit=file.credit,
        turn_word=file.turn_word,
        topics=[
            *(
                api.Topic(title_of(name), each.about, each.cite, provenance)
                for name, each in file.rolls.items()
                if each.about
            ),
            *(
                api.Topic(title_of(step), text, "", provenance, text, [word(step)])
                for step, text in file.reminders.items()
            ),
        ],
    )
    for each in file.types.values():
        for name, value in each.others.items():
            if ("unit", name) not in rules.declared.facts:
                rules.fact(
                    name,
                    "unit",
                    False if isinstance(value, bool) else None,
                    _kind_of(value),
                    "From its type",
                    "all",
                )
    for name, setting in file.settings.items():
        rules.setting(
            name,
            setting.default,
            api.Choice(*setting.options) if setting.options else _kind_of(setting.default),
            setting.about,
        )
    for name, counter in file.counters.items():
        start = counter.track[counter.start % len(counter.track)] if counter.track else counter.start
        kind = api.Choice(*counter.track) if counter.track else api.Number(counter.min, counter.max)
        rules.fact(name, counter.of, start, kind, counter.about, "all")
    if file.army:
        _declare_army(rules, file.army)
    return rules


def _declare_army(rules: api.Ruleset, army: Army) -> None:
    @rules.derived("break_point", "side", api.Number(0), "Where the army breaks", "fog")
    def break_point(position: api.Position, side: str) -> int:
        return Names(position, side).number(army.break_point)

    @rules.derived("broken", "side", api.Flag(), "Has reached its break point", "fog")
    def broken(position: api.Position, side: str) -> bool:
        return 0 < Names(position, side).number(army.measure) >= position.get(break_point, side)

    @rules.after_line
    def watch_the_army(table: api.Table, before: api.Position) -> None:
        for side in table.sides:
            if table.get(broken, side) and not before.get(broken, side):
                table.announce(api.Aside(side, f"{table.label(side)} BREAK POINT reached."))
                if army.defeat:
                    defeat(table, side)


def declare(rules: api.Ruleset, file: RulesetFile, charts: dict[str, Chart]) -> None:
    roller, provenance = Roller(rules, file), _provenance(file)
    for name, chart in file.charts.items():
        rules.chart(name, chart.grid, provenance=provenance)

    def losers(position: api.Position, owed: api.Owed) -> list[api.Unit]:
        return list(filter(position.counts, position.units(owed.group or owed.side)))

    rules.question("loss", losers, provenance=provenance)(roller.take_loss)
    for name, roll in file.rolls.items():
        _declare_roll(roller, name, roll, charts)
    rules.standing(partial(_standing, file))
    rules.panel(partial(_counters_panel, file))


def _provenance(file: RulesetFile) -> Provenance:
    return "house" if file.house else "printed"


def _declare_roll(roller: Roller, name: str, roll: RollTable, charts: dict[str, Chart]) -> None:
    rules, file = roller.rules, roller.file
    args: dict[str, Kind] = {}
    if roll.for_ != "nobody":
        args[roll.for_] = _PARTIES[roll.for_]()
    if roll.against != "nobody":
        args["target"] = _PARTIES[roll.against]()
    args |= {key_word(each): api.Number(decimals=True) for each in roll.inputs}
    if roll.chart and not roll.column and len(charts[roll.chart].columns) > 1:
        args["column"] = api.Word(example=charts[roll.chart].columns[0].label)
    chain = [file.rolls[each] for each in {name, *endings(name, file, charts).values()}]
    ticks = sorted({word(tick) for each in chain for tick in each.ticks})
    args |= {"ticks": _Ticks(*ticks)} if ticks else {}
    args |= {"modifier": api.Modifier()} | ({"shift": api.Number(default=0, keyed=True)} if roll.chart else {})

    def command(table: api.Table, **given: Any) -> None:
        own = given.pop(roll.for_, None)
        for owed in [each for each in table.due if each.rule == name and _holder(table, each) == own][:1]:
            table.settle(owed)
        roller.play(table, name, own, **given)

    def settle(table: api.Table, owed: api.Owed) -> None:
        roller.play(table, name, _holder(table, owed))

    command.__doc__ = settle.__doc__ = roll.about or f"Rolls {title_of(name).lower()}."
    how: dict[str, Any] = {
        "cite": roll.cite,
        "outcomes": list(endings(name, file, charts)),
        "provenance": _provenance(file),
    }
    rules.command(name, args, letter=fold(roll.letter), **how)(command)
    owed_by_result = any(
        e.owe == name for each in file.rolls.values() for effects in each.results.values() for e in effects
    )
    if roll.owed or owed_by_result:
        rules.owed(name, lapses=_gone, **how)(settle)
    if roll.owed:
        _declare_owing(roller, name, roll)


class _Ticks(api.Ticks):
    def fits(self, word: str, position: api.Position) -> bool:
        return not api.Number().fits(word, position)


def _holder(position: api.Position, owed: api.Owed) -> Holder:
    return position.unit(owed.unit_id) or owed.group or owed.side


def _gone(position: api.Position, owed: api.Owed) -> str | None:
    holder = _holder(position, owed)
    if isinstance(holder, api.Unit):
        return None if holder.status == "active" else f"it is {holder.status}"
    return "it has no unit left" if isinstance(holder, api.Group) and not position.units(holder) else None


def _holders(position: api.Position, party: str) -> Sequence[Holder]:
    if party == "unit":
        return list(filter(position.counts, position.units()))
    if party == "group":
        return [group for group in position.groups() if position.units(group)]
    return position.sides if party == "side" else [None]


def _declare_owing(roller: Roller, name: str, roll: RollTable) -> None:
    owed = roll.owed
    assert owed

    def is_due(position: api.Position, holder: Holder) -> bool:
        return bool(Names(position, holder).value(owed.when or "yes"))

    def at_step(table: api.Table) -> None:
        for holder in _holders(table, roll.for_):
            ours = owed.both_sides or None in (holder, table.clock.side) or side_of(holder) == table.clock.side
            if ours and is_due(table, holder):
                roller.owe(table, name, holder)

    def when_met(table: api.Table, before: api.Position) -> None:
        for holder in _holders(table, roll.for_):
            earlier = before.unit(holder.id) if isinstance(holder, api.Unit) else holder
            is_new = scope_of(holder) == "unit" and earlier is None
            if is_due(table, holder) and (is_new or not is_due(before, earlier)):
                roller.owe(table, name, holder)

    roller.rules.at_step(word(owed.step))(at_step) if owed.step else roller.rules.after_line(when_met)


def _shown(position: api.Position, name: str, counter: CounterTable, holder: Holder) -> str | api.Pips:
    value = position.get(position.rulebook.facts[counter.of, name], holder)
    pips = not counter.track and counter.min == 0 and counter.max
    return api.Pips(title_of(name), value, counter.max or 0) if pips else f"{title_of(name)} {value}"


def _counter_row(position: api.Position, file: RulesetFile, holder: Holder) -> list[str | api.Pips]:
    shown = [
        _shown(position, name, each, holder) for name, each in file.counters.items() if each.of == scope_of(holder)
    ]
    return [piece for each in shown for piece in (each, "   ")][:-1]


def _standing(file: RulesetFile, position: api.Position, side: str) -> api.Standing:
    rows: list[api.Row] = list(filter(None, [_counter_row(position, file, side)]))
    if not file.army or not position.knows(side):
        return api.Standing(rows=rows)
    names = Names(position, side)
    point, by_losses = names.number("side.break_point"), file.army.measure == "side.lost"
    rows += [] if by_losses else [f"{names.number(file.army.measure)} towards its break point of {point}"]
    return api.Standing(
        "", point if by_losses else None, api.Alert("BROKEN") if names.value("side.broken") else "", rows
    )


def _counters_panel(file: RulesetFile, position: api.Position) -> api.Panel | None:
    rows: list[api.Row] = list(filter(None, [_counter_row(position, file, None)]))
    for holder in (*_holders(position, "group"), *_holders(position, "unit")):
        markers = position.get(api.MARKERS, holder) if isinstance(holder, api.Unit) else []
        if markers or any(name in position.state.stored(holder) for name in (*file.counters, "casualties")):
            left = position.get(api.STRENGTH, holder) if isinstance(holder, api.Unit) else None
            lead = f"{position.label(side_of(holder) or '')} {holder}   " + f"{left} left   " * (left is not None)
            rows.append([lead, *_counter_row(position, file, holder), " ", api.Alert(" ".join(markers))])
    return api.Panel("Tracks", rows) if rows else None
