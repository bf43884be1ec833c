"""Lines that add units, lose them, mark them and hide them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from refaid import limits
from refaid.commands.arguments import Phrase, TypeName, Units
from refaid.commands.tokens import Token
from refaid.engine.enlisting import add_units, remove_units
from refaid.engine.facts import FOG, HIDDEN, MARKERS, Fact
from refaid.engine.kinds import Count, SideName, Word, as_word
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Holder, Unit
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.words import fold, quote, remedy, shorten

chapter = Chapter()


def in_play(unit: Unit) -> bool:
    return unit.status not in (DESTROYED, EXITED)


def unit_facts(position: Position) -> dict[str, Fact[Any]]:
    return {name: fact for (of, name), fact in position.rulebook.facts.items() if of == "unit" and fact.kind}


def read_detail(key: str, word: str, position: Position) -> Any:
    """The value of one of a new unit's keys."""
    if key in ("name", "group"):
        return Word().read(word, position, key)
    facts = unit_facts(position)
    if key not in facts:
        raise Refusal(f"A unit has no '{shorten(key)}'. {remedy(key, ['name', 'group', *facts])}")
    return facts[key].read(word, position)


def enlist(table: Table, side: str, type: str, count: int, details: Mapping[str, Any]) -> list[Unit]:
    if side not in table.sides:
        raise Refusal(f"The game no longer has a side called {side}.")
    declared = table.rulebook.facts
    facts = {declared["unit", key]: value for key, value in details.items() if ("unit", key) in declared}
    key, label = type_and_label(type, table)
    return add_units(table.draft, side, table.type(key), count, details.get("name"), details.get("group"), facts, label)


def type_and_label(spelt: str, position: Position) -> tuple[str, str | None]:
    """Where any word is a type, its key is in small letters. Its spelling is kept if that says more."""
    if position.rulebook.types:
        return spelt, None
    key = spelt.lower()
    label = position.state.type_labels.get(key)
    if label is None and spelt not in (key, position.type(key).label):
        label = spelt
    return key, label


class Details(Phrase):
    takes_pairs = True

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        details: dict[str, Any] = {}
        for token in tokens:
            if not token.key:
                raise Refusal(
                    f"'{shorten(token.text)}' is not understood here. "
                    'Write a count as x3, and a name as name="Old Guard".'
                )
            if token.key in details:
                raise Refusal(f"{token.key}= is given twice. Give it once.")
            details[token.key] = read_detail(token.key, token.text, position)
        name = details.get("name")
        if name and position.named(name, args["side"]):
            raise Refusal(f"{position.label(args['side'])} already has a unit called {name}. Use another name.")
        return details, len(tokens)

    def write(self, stored: Any, position: Position) -> str:
        return " ".join(f"{key}={quote(as_word(value))}" for key, value in stored.items())

    def options(self, position: Position) -> Sequence[str]:
        return [f"{key}=" for key in ("name", "group", *unit_facts(position))]

    def usage(self, name: str) -> str:
        return "KEY=VALUE..."


def for_any_unit(test: Callable[[Position, Unit], object]) -> Callable[[Position, Holder], bool]:
    """Offers a line for a unit that passes the test, and for a formation with such a unit."""

    def offered(position: Position, holder: Holder) -> bool:
        if isinstance(holder, Unit):
            return bool(test(position, holder))
        return any(test(position, unit) for unit in position.units(holder, status=None))

    return offered


@chapter.command(
    "kill", {"units": Units(in_play, prefer=lambda unit, _: unit.status == ACTIVE)}, letter="k", label="Destroy"
)
def kill(table: Table, units: list[Unit]) -> None:
    """Destroys units. For several that are alike, add x2 or x3."""
    for unit in units:
        table.destroy(unit)
    table.announce(units, " destroyed.")
    if any(unit.hidden for unit in units):
        table.confide(None, "A hidden loss stays hidden until you reveal it.")


@chapter.command("exit", {"units": Units()}, label="Leave the map")
def leave(table: Table, units: list[Unit]) -> None:
    """Takes units off the map, which is no loss."""
    for unit in units:
        table.set_status(unit, EXITED)
    table.announce(units, " left the map.")


@chapter.command(
    "add",
    {
        "side": SideName(),
        "type": TypeName(),
        "count": Count(limits.UNITS, label="How many"),
        "details": Details(default={}),
    },
    label="Add units",
)
def add(table: Table, side: str, type: str, count: int, details: dict[str, Any]) -> None:
    """Adds units. Keys include name, group, strength and hidden."""
    table.announce(enlist(table, side, type, count, details), " added.")


def _marked(unit: Unit, args: Mapping[str, Any]) -> bool:
    return fold(args["marker"]) in map(fold, unit.facts.get(MARKERS.name, ()))


@chapter.command(
    "mark",
    {"units": Units(in_play, prefer=lambda unit, args: not _marked(unit, args)), "marker": Word(example="disrupted")},
    label="Mark",
)
def mark(table: Table, units: list[Unit], marker: str) -> None:
    """Puts any marker on units. It is a word of your own, such as disrupted."""
    for unit in units:
        if not _marked(unit, {"marker": marker}):
            table.set(MARKERS, unit, sorted([*table.get(MARKERS, unit), marker]))
    table.announce(units, f" now marked '{marker}'.")


@chapter.command(
    "unmark",
    {"units": Units(lambda unit: True, prefer=_marked), "marker": Word()},
    label="Unmark",
    offered=for_any_unit(lambda position, unit: position.get(MARKERS, unit)),
)
def unmark(table: Table, units: list[Unit], marker: str) -> None:
    """Takes a marker off units."""
    marked = [unit for unit in units if _marked(unit, {"marker": marker})]
    if not marked:
        has = [each for unit in units for each in table.get(MARKERS, unit)]
        hint = remedy(marker, has) if has else "It has no marker."
        raise Refusal(f"{units[0]} is not marked '{marker}'. {hint}")
    for unit in marked:
        table.set(MARKERS, unit, [each for each in table.get(MARKERS, unit) if fold(each) != fold(marker)])
    table.announce(marked, f" no longer marked '{marker}'.")


@chapter.command(
    "hide",
    {"units": Units(in_play, prefer=lambda unit, _: not unit.hidden)},
    label="Hide",
    offered=for_any_unit(lambda _, unit: not unit.hidden),
)
def hide(table: Table, units: list[Unit]) -> None:
    """Hides units from everyone but the referee and their own side."""
    for unit in units:
        table.set(HIDDEN, unit, True)
    table.announce(units, " hidden.")
    if not table.get(FOG):
        table.confide(None, "Rulings that count units can hint at hidden ones: set fog=yes keeps those private.")


@chapter.command(
    "reveal",
    {"units": Units(lambda unit: True, prefer=lambda unit, _: unit.hidden)},
    label="Reveal",
    offered=for_any_unit(lambda _, unit: unit.hidden),
)
def reveal_units(table: Table, units: list[Unit]) -> None:
    """Shows hidden units to everyone."""
    hidden = [unit for unit in units if unit.hidden]
    if not hidden:
        raise Refusal(f"{units[0]} is not hidden. Name a unit that is.")
    for unit in hidden:
        table.reveal(unit)
    table.announce(hidden, " revealed.")


@chapter.command("unadd", {"units": Units(lambda unit: True)}, label="Take off the roster")
def unadd(table: Table, units: list[Unit]) -> None:
    """Takes units off the roster, as if they had never been added. It is no loss."""
    table.announce(units, " taken off the roster.")
    remove_units(table.draft, units)
