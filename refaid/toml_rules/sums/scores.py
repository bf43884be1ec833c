"""What a sum can read of dice that have fallen."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from refaid.commands.tokens import key_word
from refaid.dice.symbols import symbols_on
from refaid.engine.chance import Face
from refaid.refusal import Refusal
from refaid.toml_rules.sums.evaluating import as_written
from refaid.toml_rules.sums.expressions import OF_THE_DICE, Use, read_sum

OPPOSING = "opposing_"
# No sum can spell these, so they never meet a name of the ruleset's own.
FACES = "(faces)"  # the dice themselves, for faces() and best()
EVERY_FACE = "(every face)"  # stands among a roll's names if no two faces can be counted as one
DECK = "(deck)"  # that the card came from

COUNTS_OF_FACES = {"ones": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6}
OF_EVERY_FACE: dict[str, Callable[[Sequence[Any]], int]] = {
    "highest": lambda faces: max(faces, default=0),
    "lowest": lambda faces: min(faces, default=0),
    "matches": lambda faces: max(Counter(faces).values(), default=0),
    "doubles": lambda faces: len(set(faces)) < len(faces),
}


def one_face(face: object) -> str:
    """Stands among a roll's names if a sum counts the dice that show it."""
    return f"(face {key_word(str(face))})"


def names_read_by(sums: Iterable[str]) -> set[str]:
    """Their names, and what those stand on. Text that is no sum has none."""
    names: set[str] = set()
    for text in sums:
        try:
            found = read_sum(text)
        except Refusal:
            continue
        names.update(found.names)
        names |= names_read_by(gathering.of_each for gathering in found.gatherings)
        for use in found.uses:
            names.update(_faces_read_by(use))
    heads = {name.partition(".")[0] for name in names}
    if "weapon" in heads:
        names.add("weapon")
    if "card" in heads:
        names |= {"card", DECK}
    return names


def _faces_read_by(use: Use) -> list[str]:
    if use.function not in OF_THE_DICE:
        return []
    prefix = OPPOSING if use.function.startswith(OPPOSING) else ""
    constants = use.constants
    if not use.function.endswith("faces") or len(constants) < len(use.arguments):
        return [prefix + FACES, prefix + EVERY_FACE]
    return [prefix + FACES, *(prefix + one_face(face) for face in constants)]


def is_about_faces(name: str) -> bool:
    return name.removeprefix(OPPOSING).startswith(("(face", EVERY_FACE))


def faces_that_matter(faces: Iterable[Face], wanted: Collection[str]) -> set[Face]:
    """The numbers or symbols that sums with these names can tell from the rest."""
    on_the_die = set(faces)
    if EVERY_FACE in wanted or any(name in wanted for name in (*OF_EVERY_FACE, "natural")):
        return on_the_die
    counted = {COUNTS_OF_FACES[name] for name in wanted if name in COUNTS_OF_FACES}
    return {face for face in on_the_die if face in counted or one_face(face) in wanted or key_word(str(face)) in wanted}


def scores_of_numbers(faces: Sequence[Face], wanted: Collection[str]) -> dict[str, Any]:
    scores: dict[str, Any] = {name: faces.count(face) for name, face in COUNTS_OF_FACES.items() if name in wanted}
    scores |= {name: score(faces) for name, score in OF_EVERY_FACE.items() if name in wanted}
    return scores | {FACES: sorted(faces)}


def count_showing(faces: Sequence[Face], asked: Sequence[object]) -> int:
    """For faces(6) or faces('sword', 'flag'). A symbol that is twice on a face counts twice."""
    wanted = {key_word(str(as_written(each))) for each in asked}
    if any(isinstance(face, str) for face in faces):
        return sum(count for symbol, count in symbols_on(map(str, faces)).items() if key_word(symbol) in wanted)
    return sum(str(face) in asked or face in asked for face in faces)
