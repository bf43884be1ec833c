"""An officer's Leadership, the mean of four scores from his record, and whose officer he is."""

from fractions import Fraction
from typing import NamedTuple

from refaid.api import ACTIVE, Chapter, Fact, Group, Number, Position, Unit
from refaid_taylor.record import Battle, Record, battles_in
from refaid_taylor.settings import EXPERIENCE_CAP, rounded

chapter = Chapter()

RECORD = chapter.fact("record", "unit", "", Record(), "An officer's battles: win good 48/600; loss poor 9/20", "all")
OFFICER = chapter.link("officer", "unit", "The name of its commanding officer", "all")
# His Leadership in the present battle. It is None until he is debriefed, when his record moves on.
LED_WITH: Fact[int | None] = chapter.fact("led_with", "unit", None, seen="all")

TROOP_HANDLING = {"poor": 1, "average": 3, "good": 5}


class Scores(NamedTuple):
    experience: int
    success_rate: int
    troop_handling: int
    casualties: int

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(self), 4)


# House: with no last battle to go by, his handling and casualties count as average.
NEW_OFFICER = Scores(experience=0, success_rate=0, troop_handling=3, casualties=3)


def experience(position: Position, battles: list[Battle]) -> int:
    cap = position.get(EXPERIENCE_CAP)
    if cap is None:
        return len(battles)
    return min(len(battles), cap)


def success_rate(battles: list[Battle]) -> int:
    last_five = [battle.result for battle in battles[-5:]]
    return last_five.count("win")


def casualty_score(battle: Battle) -> int:
    percent = Fraction(100 * battle.lost, battle.engaged)
    if percent < 10:
        return 5
    if percent <= 50:
        return 3
    return 1


def scores_after(position: Position, battles: list[Battle]) -> Scores:
    if not battles:
        return NEW_OFFICER
    last = battles[-1]
    return Scores(
        experience=experience(position, battles),
        success_rate=success_rate(battles),
        troop_handling=TROOP_HANDLING[last.handling],
        casualties=casualty_score(last),
    )


def is_officer(unit: Unit) -> bool:
    return unit.type == "officer"


def battles_of(position: Position, officer: Unit) -> list[Battle]:
    return battles_in(position.get(RECORD, officer))


@chapter.derived("leadership_exact", "unit", about="Leadership before rounding", seen="all")
def leadership_exact(position: Position, unit: Unit) -> str | None:
    if not is_officer(unit):
        return None
    return str(scores_after(position, battles_of(position, unit)).mean)


@chapter.derived("leadership", "unit", Number(0), "An officer's Leadership", "all")
def leadership(position: Position, unit: Unit) -> int | None:
    if not is_officer(unit):
        return None
    return rounded(position, scores_after(position, battles_of(position, unit)).mean)


def is_debriefed(position: Position, officer: Unit) -> bool:
    return position.get(LED_WITH, officer) is not None


def present_leadership(position: Position, officer: Unit) -> int:
    """A debrief counts from the next battle, so until then his men go by what he led with."""
    led_with = position.get(LED_WITH, officer)
    if led_with is not None:
        return led_with
    return position.get(leadership, officer) or 0


def is_in_first_battle(position: Position, officer: Unit) -> bool:
    battles = battles_of(position, officer)
    if is_debriefed(position, officer):
        battles = battles[:-1]
    return not battles


def appointed_officer(position: Position, unit: Unit) -> Unit | None:
    """The officer named for it, living or dead. If none is named, the commander of its formation."""
    return next(iter(chain_of_command(position, unit)), None)


def commanding_officer(position: Position, unit: Unit) -> Unit | None:
    """The first officer over it who is still in the field."""
    return next((officer for officer in chain_of_command(position, unit) if officer.status == ACTIVE), None)


def chain_of_command(position: Position, unit: Unit) -> list[Unit]:
    """Its own officer, then its formation's commander, then those above. A name that fits nobody gives none."""
    chain = []
    if position.get(OFFICER, unit) is not None:
        named = position.linked(OFFICER, unit)
        if named is None or not is_officer(named):
            return []
        chain.append(named)
    formation = Group(unit.side, unit.group) if unit.group and not is_officer(unit) else None
    while formation:
        commander = position.commander(formation)
        if commander and is_officer(commander):
            chain.append(commander)
        formation = position.parent(formation)
    return chain
