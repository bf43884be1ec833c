"""Makes a roll and any that it leads to: the dice, the ruling, and then the effects."""

from collections.abc import Sequence

from refaid import limits
from refaid.engine.amounts import NAMED_BY_THE_RULE
from refaid.engine.chained_rolls import as_ruled
from refaid.engine.draft import LINE
from refaid.engine.state import ACTIVE, Unit
from refaid.refusal import Refusal
from refaid.toml_rules.effects.base import EffectTable, run_tables
from refaid.toml_rules.judging import Judged
from refaid.toml_rules.kinds.cards import Drawn
from refaid.toml_rules.needs import unmet
from refaid.toml_rules.occasion import MOST_ROLLS, Attempt, Course, Occasion
from refaid.toml_rules.rolls import DeclaredRoll
from refaid.toml_rules.spelling import spaced
from refaid.toml_rules.telling import particulars_in_words, title_of, values_in_words


def play_line(course: Course, first: Attempt) -> None:
    """For a roll that is typed or owed, whose chain gives the line its outcome."""
    table, draft = course.table, course.table.draft
    draft.outcomes = list(course.paths.endings(first.roll))
    if first.target is not None and first.roll.keys.seen == "all":
        course.first_parties = first.own, first.target
    try:
        play(course, [first._replace(decides=True)])
        if draft.silent and draft.changes and course.before and course.contents.has_rules_that_hurt:
            # Odds stop at the close, and must count what those rules then do.
            for hook in table.rulebook.hooks.after_line:
                hook(table, course.before)
    except Refusal:
        # An effect that cannot be applied is no reason to give no odds of the outcome.
        if not (draft.silent and LINE in draft.decisions):
            raise
    draft.close()


def play(course: Course, attempts: Sequence[Attempt]) -> None:
    """Each roll's followers are made before the roll that was next."""
    course.waiting = list(reversed(attempts))
    made = 0
    while course.waiting:
        made += 1
        limits.within(made, MOST_ROLLS, "rolls in one line")
        occasion = Occasion(course, course.waiting[-1])
        if occasion.attempt.depth >= limits.NESTING:
            raise Refusal(f"Each roll still calls for another after {limits.NESTING}. Roll again, or mend the ruleset.")
        if _is_to_be_made(occasion):
            _make(occasion, attempts[0].roll)
        course.waiting[-1:] = reversed(occasion.followers)
        if course.waiting and not attempts[0].roll.applies_itself:
            course.pass_waypoint()


def _is_to_be_made(occasion: Occasion) -> bool:
    """A roll that follows from another is passed over where one that is typed would be refused."""
    attempt = occasion.attempt
    at_whom = attempt.target or attempt.own
    if attempt.is_repeat and isinstance(at_whom, Unit) and occasion.table.status(at_whom) != ACTIVE:
        return False
    reasons = unmet(occasion.roll.keys.needs, occasion.names)
    if attempt.depth or occasion.roll.applies_itself:
        return not reasons
    for reason in reasons:
        occasion.table.breach(reason, occasion.roll.cite)
    return True


def _make(occasion: Occasion, first: DeclaredRoll) -> None:
    roll, paths = occasion.roll, occasion.course.paths
    # A rule that applies itself, or only leads on, has nothing to say but what its effects do.
    is_quiet = roll.rule_keys is not None and (roll.applies_itself or occasion.attempt.depth > 0)
    ruling = None if is_quiet and not paths.results(roll) else occasion.table.ruling(*title_of(occasion))
    result, working = _throw_and_judge(occasion)
    if result and _is_part_of_a_chain(occasion, first):
        result = as_ruled(occasion.table, roll.name, result)
    tables = paths.tables_of(roll, result)
    if occasion.attempt.decides:
        occasion.deciding_then = paths.deciding_then(roll, result)
        if result and occasion.deciding_then is None:
            result, tables = _decide(occasion, result, first)
    roll.kind.settle(result, occasion)
    if ruling:
        ruling.confide(occasion.audience, roll.kind.verdict(result, occasion), working, as_written=True)
    for name in roll.keys.odds_of:
        occasion.reckon(NAMED_BY_THE_RULE, spaced(name), None, occasion.names.number(name))
    run_tables(occasion, tables)


def _is_part_of_a_chain(occasion: Occasion, first: DeclaredRoll) -> bool:
    """A card is overruled through the line's outcome, which also puts the right one back."""
    if occasion.table.draft.silent or first.applies_itself or isinstance(occasion.roll.kind, Drawn):
        return False
    return occasion.attempt.depth > 0 or len(occasion.contents.chains.reached_from(first)) > 1


def _throw_once(occasion: Occasion) -> Judged:
    roll, names = occasion.roll, occasion.names
    thrown = roll.kind.throw(occasion)
    # The number to meet may go by the total of an earlier roll, which this one's has now hidden.
    before_the_dice = names.twin()
    before_the_dice.given = {**names.given, **occasion.attempt.carried}
    judged = roll.judge.give(roll.name, thrown.score, thrown.result, names, before_the_dice)
    return Judged(judged.result, thrown.working + judged.remark)


def _throw_and_judge(occasion: Occasion) -> Judged:
    """The remark is the whole of the working."""
    roll, names = occasion.roll, occasion.names
    given_before = dict(names.given)
    judged = _throw_once(occasion)
    working = judged.remark
    known_before = [name for name in names.let_values if name in roll.names_before]
    if roll.kind.is_thrown_again(judged.result, occasion):
        names.given = given_before
        names.let_values = {name: names.let_values[name] for name in known_before}
        judged = _throw_once(occasion)
        working += f"; thrown again: {judged.remark}"
    names.work_out_lets()
    if occasion.table.draft.silent:
        return judged
    known_after = [name for name in names.lets if name in names.let_values and name not in known_before]
    lead = ", ".join([*particulars_in_words(occasion), *values_in_words(occasion, known_before)])
    rest = ", ".join(filter(None, [working, *values_in_words(occasion, known_after)]))
    return Judged(judged.result, ": ".join(filter(None, [lead, rest])))


def _decide(occasion: Occasion, result: str, first: DeclaredRoll) -> tuple[str, list[EffectTable]]:
    """The referee may have ruled an outcome that another roll of the chain gives."""
    roll, paths = occasion.roll, occasion.course.paths
    ruled = occasion.table.decide(result)
    endings = paths.endings(first)
    if occasion.table.draft.silent:
        _tell_the_odds(occasion, ruled, first)
    givers = endings.get(ruled, [roll])
    return ruled, paths.tables_of(roll if roll in givers else givers[0], ruled)


def _tell_the_odds(occasion: Occasion, result: str, first: DeclaredRoll) -> None:
    """The pass of a saving throw is not the pass of the shot, and the hit of a chain of buckets says nothing."""
    roll, contents = occasion.roll, occasion.contents
    chain = contents.chains.reached_from(first)
    if len(chain) == 1:
        return
    enders = {each for givers in occasion.course.paths.endings(first).values() for each in givers}
    reckoning = occasion.table.draft.reckoning
    if any(each.kind.counts_hits(contents) and not each.judge.keys_for_the_score for each in enders):
        reckoning.told_as = ""
    elif enders != {first}:
        reckoning.told_as = f"{spaced(roll.name)} {result}"
    if roll.kind.counts_hits(contents) and not roll.results:
        occasion.reckon(NAMED_BY_THE_RULE, f"{spaced(roll.name)} hits", None, occasion.names.number("hits"))
