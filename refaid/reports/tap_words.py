"""How a phone names what was tapped. A unit's id holds its entry's number, which would give secret entries away."""

from refaid.engine.position import Position
from refaid.engine.state import Group, Holder, Unit, holder_key


def tap_word(holder: Unit | Group | str, view: Position) -> str:
    if isinstance(holder, Unit):
        return _unit_words(view)[holder.id]
    return holder_key(holder)


def holder_tapped(word: str, view: Position) -> Holder:
    """None if the view has nothing of that name."""
    if word.startswith("unit:"):
        return next((view.unit(id) for id, its_word in _unit_words(view).items() if its_word == word), None)
    holders = [*view.holders("side"), *view.holders("group")]
    return next((holder for holder in holders if holder_key(holder) == word), None)


def _unit_words(view: Position) -> dict[str, str]:
    def work_out() -> dict[str, str]:
        words: dict[str, str] = {}
        taken = set()
        for unit in view.state.units.values():
            word = f"unit:{unit.side}/{unit.name}"
            while word in taken:
                word += "+"
            taken.add(word)
            words[unit.id] = word
        return words

    return view.state.cached("tap words", work_out)
