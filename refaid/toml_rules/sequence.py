"""The sides, and the sequence of play."""

from collections.abc import Sequence

from refaid import api
from refaid.toml_rules.schema import Phase, RulesetFile, SideTable
from refaid.toml_rules.spelling import as_typed
from refaid.toml_validation import Faults
from refaid.words import remedy

MOST_SIDES = 12
MOST_STEPS = 500
EACH = "each"
# Besides its steps, these are when a rule can apply or a roll be owed.
START_OF_GAME, END_OF_TURN = "start-of-game", "end-of-turn"
MOMENTS = (START_OF_GAME, "start-of-turn", END_OF_TURN)
_NOT_SIDES = {"", EACH, "public", "referee", "draw"}


def sides_of(file: RulesetFile) -> list[api.Side]:
    sides = []
    for side in file.sides:
        if isinstance(side, str):
            side = SideTable(side)
        label = side.label or side.name[:1].upper() + side.name[1:]
        sides.append(api.Side(as_typed(side.name), label))
    return sides


def periods_of(file: RulesetFile) -> list[api.Period]:
    periods = []
    for phase in _phases_of(file):
        steps = _steps_of(phase.steps) or [as_typed(phase.name) or "play"]
        for name in _repeats_of(phase):
            for side in _sides_playing(phase, file):
                periods.append(api.Period(steps, side, name if phase.name else None))
    return periods


def places_in_turn(file: RulesetFile) -> list[tuple[Phase, int | None]]:
    """For each period, its phase, and its number among the sides' if each side has one."""
    places: list[tuple[Phase, int | None]] = []
    for phase in _phases_of(file):
        for _ in _repeats_of(phase):
            for number, _side in enumerate(_sides_playing(phase, file)):
                places.append((phase, number if as_typed(phase.side) == EACH else None))
    return places


def _phases_of(file: RulesetFile) -> list[Phase]:
    return file.sequence or [Phase(side=EACH)]


def steps_of(file: RulesetFile) -> list[str]:
    return [step for period in periods_of(file) for step in period.steps]


def _sides_playing(phase: Phase, file: RulesetFile) -> list[str | None]:
    side = as_typed(phase.side)
    if side == EACH:
        return [each.name for each in sides_of(file)]
    return [side or None]


def _repeats_of(phase: Phase) -> list[str]:
    """Its name, numbered if it comes more than once: impulse-1, impulse-2."""
    name = as_typed(phase.name)
    if phase.repeat <= 1:
        return [name]
    return [f"{name}-{number}" for number in range(1, phase.repeat + 1)]


def _steps_of(steps: Sequence[str | Phase]) -> list[str]:
    """Steps within a step take its name in front: impulse-1-move."""
    names = []
    for step in steps:
        if isinstance(step, str):
            names.append(as_typed(step))
        elif not step.steps:
            names += _repeats_of(step)
        else:
            within = _steps_of(step.steps)
            for outer in _repeats_of(step):
                names += [f"{outer}-{inner}" for inner in within]
    return names


def check_sides_and_sequence(file: RulesetFile, faults: Faults) -> bool:
    """False if no turn can be laid out from them."""
    sides = [side.name for side in sides_of(file)]
    sound = True
    if not 1 <= len(sides) <= MOST_SIDES or len(set(sides)) < len(sides) or _NOT_SIDES & set(sides):
        faults.add("sides", f"Name from 1 to {MOST_SIDES} different sides, none called each, public, referee or draw.")
        sound = False
    for phase in file.sequence:
        if as_typed(phase.side) not in ("", EACH, *sides):
            faults.add("sequence", f"There is no side '{phase.side}'. {remedy(phase.side, [*sides, EACH])}")
        _check_phase(phase, faults)
    if _count_steps(file.sequence) > MOST_STEPS:
        faults.add("sequence", f"It has more than {MOST_STEPS} steps in a turn. Shorten it.")
        sound = False
    return sound


def _check_phase(phase: Phase, faults: Faults) -> None:
    if phase.repeat < 1:
        faults.add("sequence", f"'{phase.name}' repeats {phase.repeat} times. Make it 1 or more.")
    for step in phase.steps:
        if isinstance(step, Phase):
            if step.side:
                faults.add("sequence", f"The step '{step.name}' has a side. Only a [[sequence]] table can.")
            if step.when:
                faults.add("sequence", f"The step '{step.name}' has when. Give it a [[sequence]] table of its own.")
            _check_phase(step, faults)


def _count_steps(steps: Sequence[str | Phase]) -> int:
    """Counted without listing them, since repeats within repeats can come to millions."""
    count = 0
    for step in steps:
        if isinstance(step, str):
            count += 1
        else:
            count += max(1, step.repeat) * max(1, _count_steps(step.steps))
    return count
