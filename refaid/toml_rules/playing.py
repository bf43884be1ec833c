"""Makes a roll and any that it leads to: the dice, the ruling, and then the effects."""

from collections.abc import Mapping, Sequence

from refaid import limits
from refaid.engine.wording import Piece
from refaid.refusal import Refusal
from refaid.toml_rules.occasion import Occasion
from refaid.toml_rules.rolls import DeclaredRoll, EffectTable
from refaid.toml_rules.spelling import as_title, mention


def play(first: Occasion) -> None:
    # The game's charts may not be those that the ruleset declared its outcomes from.
    endings = first.contents.endings(first.roll, first.table.state.charts)
    first.table.draft.outcomes = list(endings)
    occasion = first
    for _ in range(limits.NESTING):
        following = _make_roll(occasion, endings)
        if following is None:
            return
        occasion = following
    raise Refusal(f"The rolls still lead on after {limits.NESTING}. Mend the ruleset, or roll again.")


def _make_roll(occasion: Occasion, endings: Mapping[str, DeclaredRoll]) -> Occasion | None:
    """Returns the roll that follows, if one does. Only the last of a chain decides the line's outcome."""
    roll = occasion.roll
    ruling = occasion.table.ruling(*_title(occasion))
    result, working = roll.kind.throw(occasion)
    tables = roll.tables_of(result)
    onward = roll.onward_from(result)

    if onward is None and endings:
        ruled = occasion.table.decide(result, final=True)
        if ruled != result:
            result = ruled
            tables = endings[ruled].tables_of(ruled)
    ruling.announce(roll.kind.verdict(result, occasion), working, as_written=True)
    _run_effects(occasion, tables)

    if onward is None:
        return None
    return occasion.leading_to(occasion.contents.rolls[onward.name], occasion.affected(onward.on))


def _title(occasion: Occasion) -> list[Piece]:
    title: list[Piece] = [as_title(occasion.roll.name)]
    if occasion.roll.keys.cite:
        title.append(f" ({occasion.roll.keys.cite})")
    if occasion.own is not None:
        title += [", ", mention(occasion.table, occasion.own)]
    if occasion.target is not None:
        title += [" against ", mention(occasion.table, occasion.target)]
    return title


def _run_effects(occasion: Occasion, tables: Sequence[EffectTable]) -> None:
    for table in tables:
        for effect in table.effects:
            effect.run(occasion, occasion.affected(table.on))
