"""The colour that each side is drawn in."""

from refaid.engine.position import Position

_IN_TURN = ("blue", "red", "green", "purple", "orange", "teal")


def side_tone(view: Position, side: str | None) -> str:
    if not side or side not in view.sides:
        return ""
    return _IN_TURN[view.sides.index(side) % len(_IN_TURN)]
