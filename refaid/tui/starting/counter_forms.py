"""The builder's questions about a counter: its factors, its price, and one from the referee's own box."""

from collections.abc import Callable, Mapping, Sequence

from refaid.commands.labels import readable
from refaid.engine.kinds import Flag, Number, as_word
from refaid.game.forces import Forces
from refaid.tui.dialogs.ask import Ask
from refaid.words import clean

NAME = "Name"


def _label(forces: Forces, key: str) -> str:
    return forces.fact(key).label or readable(key)


def _hint(forces: Forces, key: str) -> str:
    kind = forces.fact(key).kind
    if key == forces.pricing.own_price:
        return "by the formula, if left empty"
    if isinstance(kind, Flag):
        return "yes or no"
    if kind is None or isinstance(kind, Number):
        return "a number"
    options = kind.options(forces.position)
    return f"{options[0]} to {options[-1]}" if options else ""


def _form(
    forces: Forces,
    title: str,
    about: str,
    values: Mapping[str, str],
    accept: Callable[[dict[str, str]], None],
    usual: Mapping[str, str] | None = None,
) -> Ask[None]:
    """`values` and what `accept` is given go by the facts' keys, and the name by NAME.

    A new counter has a name too, and `usual` answers for its yes-or-no factors.
    """
    labels = {key: _label(forces, key) for key in values}
    fields = {labels[key]: value for key, value in values.items()}
    hints = {labels[key]: _hint(forces, key) for key in values}
    if usual is not None:
        hints |= {labels[key]: f"yes or no; {word} if left empty" for key, word in usual.items()}
        labels[NAME] = NAME
        fields = {NAME: "", **fields}
        hints[NAME] = "as on the counter"
    return Ask(title, fields, lambda typed: accept({key: typed[label] for key, label in labels.items()}), about, hints)


def _own_price(forces: Forces) -> list[str]:
    return [forces.pricing.own_price] if forces.pricing.own_price else []


def factors_form(forces: Forces, type: str, unknown: Sequence[str], then: Callable[[], None]) -> Ask[None]:
    def accept(typed: dict[str, str]) -> None:
        forces.learn(type, typed)
        then()

    title = f"Factors of {clean(forces.position.type(type).label)}"
    about = "Copy them from your counter. They are kept for later games."
    return _form(forces, title, about, dict.fromkeys([*unknown, *_own_price(forces)], ""), accept)


def price_form(forces: Forces, type: str) -> Ask[None]:
    unit_type, key = forces.position.type(type), forces.pricing.own_price
    now = as_word(unit_type.values[key]) if key in unit_type.values else ""
    about = "For a counter that you think rare, or too cheap. It is kept for later games."
    return _form(
        forces, f"Price of {clean(unit_type.label)}", about, {key: now}, lambda typed: forces.learn(type, typed)
    )


def own_counter_form(forces: Forces, pattern: str, side: str, then: Callable[[str], None]) -> Ask[None]:
    like, keys = forces.pricing.patterns[pattern]

    def accept(typed: dict[str, str]) -> None:
        name = typed.pop(NAME)
        typed |= {key: word for key, word in usual.items() if not typed[key]}
        then(forces.invent(name, like, side, typed))

    usual = {key: as_word(bool(forces.position.type(like).values.get(key))) for key in keys if forces.is_flag(key)}
    values = dict.fromkeys([*keys, *_own_price(forces)], "")
    title = f"Your own {clean(forces.position.label(side))} {pattern.lower()}"
    return _form(forces, title, "", values, accept, usual)
