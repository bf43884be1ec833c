"""The words beside a unit. Marks say what has befallen it, and are picked out. Details say what it is, and are dim."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from refaid.engine.facts import CASUALTIES, COMMANDER_NAME, HIDDEN, MARKERS, NOTES, STRENGTH, Fact
from refaid.engine.guard import describe
from refaid.engine.kinds import Choice, as_word
from refaid.engine.panels import Remark
from refaid.engine.position import Position
from refaid.engine.rulebook import Rulebook
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Group, Unit, scope_of
from refaid.words import clean

# Statuses that name a place or a condition, where "2 repair" would not be English.
_SAID_WITH_IN = ("repair", "reserve", "transit", "hospital", "ambush", "support", "retreat", "rout")
_LONGEST_NOTE_SHOWN = 16  # a longer one would bury the army, and is read by selecting its unit


def status_words(status: str) -> str:
    if status == EXITED:
        return "left the map"
    return f"in {status}" if status in _SAID_WITH_IN else _spaced(status)


@lru_cache(maxsize=8)
def marking_facts(rulebook: Rulebook, scope: str) -> frozenset[str]:
    """The facts that play changes, such as flags, tracks and counters, as against a unit's printed factors."""
    printed = {name for kind in rulebook.types.values() for name in kind.values}
    names = set()
    for fact in rulebook.facts.values():
        if fact.of != scope or not fact.kind or fact.link or fact.name in printed or fact is CASUALTIES:
            continue
        if fact.default not in (None, "") or (fact.passing and isinstance(fact.kind, Choice)):
            names.add(fact.name)
    if scope == "unit":
        names.add(MARKERS.name)
    return frozenset(names)


def marks_of(view: Position, holder: Unit | Group) -> tuple[str, ...]:
    """A destroyed unit's markers no longer matter, but the referee must still know that it is hidden."""
    if isinstance(holder, Unit) and holder.status == DESTROYED:
        return (HIDDEN.name,) if holder.hidden else ()
    scope = scope_of(holder)
    marking = marking_facts(view.rulebook, scope)
    marks: list[str] = []
    for name, value in view.state.stored(holder).items():
        if name not in marking:
            continue
        fact = view.rulebook.facts[scope, name]
        if fact is MARKERS:
            marks.extend(clean(marker) for marker in value)
        elif value != fact.default:
            marks.append(clean(as_word(value)) if isinstance(fact.kind, Choice) and value else _in_words(fact, value))
    return tuple(sorted(marks, key=lambda mark: (mark != HIDDEN.name, mark)))


def details_of(view: Position, holder: Unit | Group) -> list[str]:
    """Its other facts that differ from its type's or from the default, its links, and what it commands."""
    scope = scope_of(holder)
    marking = marking_facts(view.rulebook, scope)
    printed = view.type(holder).values if isinstance(holder, Unit) else {}
    details = []
    for name, value in view.state.stored(holder).items():
        fact = view.rulebook.facts.get((scope, name))
        if fact is None or name in marking or (fact in (STRENGTH, CASUALTIES) and isinstance(value, int | None)):
            continue
        if fact is COMMANDER_NAME or (fact is NOTES and len(as_word(value)) > _LONGEST_NOTE_SHOWN):
            continue
        if fact is NOTES:
            details.append(clean(as_word(value)))
        elif fact.link:
            details.append(_in_words(fact, view.get(fact, holder)))
        elif fact.kind and value != printed.get(name, fact.default):
            details.append(_in_words(fact, value))
    if isinstance(holder, Unit):
        for formation in view.state.formations.values():
            if formation.commander == holder.id:
                details.append(clean(f"commands {formation.name}"))
        for fact in view.rulebook.links:
            if fact.link and fact.link.inverse and view.linking(fact, holder):
                details.append(clean(fact.link.inverse))
    return details


def _in_words(fact: Fact[Any], value: object) -> str:
    if value is True:
        return _spaced(fact.name)
    return clean(f"{_spaced(fact.name)} {as_word(value)}")


def _spaced(name: str) -> str:
    return clean(name.replace("_", " ").replace("-", " "))


def commander_name(view: Position, group: Group) -> str:
    """Of a commander who is no unit."""
    if view.commander(group) or not view.rulebook.has(COMMANDER_NAME):
        return ""
    return clean(view.get(COMMANDER_NAME, group) or "")


def remark_on(view: Position, subject: Group | list[Unit]) -> Remark:
    """The ruleset's remark on a row. Where it has none, the details serve."""
    for hook in view.rulebook.hooks.remarks:
        try:
            if remark := hook(view, subject):
                words = [clean(remark.text), _details_in_words(view, subject) if remark.with_details else ""]
                return Remark(", ".join(filter(None, words)), clean(remark.figure), remark.gauge, clean(remark.state))
        except Exception as error:
            return Remark(clean(f"This remark failed: {describe(error)}"))
    return Remark(_details_in_words(view, subject))


def _details_in_words(view: Position, subject: Group | list[Unit]) -> str:
    if isinstance(subject, Group):
        return ", ".join(details_of(view, subject))
    linked_to = _linked_to(view)
    notable = [unit for unit in subject if unit.facts or unit.named or unit.id in linked_to]
    details = Counter(detail for unit in notable for detail in details_of(view, unit))
    return ", ".join(each if count == len(subject) else _times(count, each) for each, count in details.items())


def _linked_to(view: Position) -> set[str]:
    """The ids of the units that others link to. Asking it of each counter would be slow in a large army."""

    def find() -> set[str]:
        links = [fact for fact in view.rulebook.links if fact.link and fact.link.inverse]
        linking = [(link, unit) for link in links for unit in view.state.units.values() if link.name in unit.facts]
        return {target.id for link, unit in linking if (target := view.linked(link, unit))}

    return view.state.cached("linked to", find)


def summed_marks(view: Position, units: Sequence[Unit], with_statuses: bool = True) -> str:
    """What has befallen some counters: 2 disrupted, 1 in repair. Their pips already show the destroyed."""
    marks: Counter[str] = Counter()
    statuses: Counter[str] = Counter()
    for unit in units:
        if unit.facts:
            marks.update(marks_of(view, unit))
        if with_statuses and unit.status not in (ACTIVE, DESTROYED):
            statuses[status_words(unit.status)] += 1
    words = [mark if count == 1 else _times(count, mark) for mark, count in marks.items()]
    words += [f"{count} {status}" for status, count in statuses.items()]
    return ", ".join(words)


def _times(count: int, words: str) -> str:
    if any(letter.isdigit() for letter in words):
        return f"{words} ×{count}"
    return f"{count} {words}"
