"""Applies a rule that nobody has typed, and says why."""

from contextlib import suppress

from refaid import api
from refaid.engine.state import Holder, side_holding
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.needs import values_in
from refaid.toml_rules.occasion import Attempt, Course
from refaid.toml_rules.parties import enemies_of
from refaid.toml_rules.playing import play
from refaid.toml_rules.rolls import DeclaredRoll
from refaid.toml_rules.spelling import in_words, mention, spaced
from refaid.toml_rules.sums.expressions import FUNCTIONS, names_in, read_sum
from refaid.toml_rules.sums.names import BEFORE, Lacking, Names


def target_of(roll: DeclaredRoll, position: api.Position, holder: Holder) -> Holder:
    """Of a roll that nobody has typed."""
    side = side_holding(holder)
    if roll.keys.against != "side" or side is None:
        return None
    enemies = enemies_of(position, side)
    return enemies if isinstance(enemies, str) else position.enemy(side)


def apply_rule(
    contents: Contents, rule: DeclaredRoll, table: api.Table, holder: Holder, before: api.Position | None
) -> None:
    """It says nothing unless it does something."""
    draft = table.draft
    draft.provenance = contents.file.provenance
    course = Course(table, contents, before=before)
    first_part = len(draft.parts)
    if before is None:
        course.full_stop = f" ({spaced(rule.name)})."
    else:
        _say_why(course, rule, holder)
    parts_so_far, owed_so_far = len(draft.parts), len(table.state.due)
    play(course, [Attempt(rule, holder, target_of(rule, table, holder))])
    did_nothing = len(draft.parts) == parts_so_far and len(table.state.due) == owed_so_far and not draft.sent_on_to
    if did_nothing or (rule.rule_keys and rule.rule_keys.quiet):
        del draft.parts[first_part:]
    draft.provenance = "printed"


def _say_why(course: Course, rule: DeclaredRoll, holder: Holder) -> None:
    """At most to its own side, since the figures may count hidden units."""
    table = course.table
    if table.draft.silent or rule.rule_keys is None:
        return
    names = Names(course.contents, table, holder, before=course.before)
    figures = []
    for gathering in read_sum(rule.rule_keys.when).gatherings:
        with suppress(Lacking):
            what = spaced(gathering.of_each.replace("each.", "")) if gathering.of_each != "true" else gathering.among
            how = {"count": "", "sum": "total "}.get(gathering.function, f"{gathering.function} ")
            figures.append(f"{how}{what} {in_words(names.gather(*gathering))}")
    for name, value in values_in(rule.rule_keys.when, names).items():
        if not isinstance(value, bool | str):
            words = name.removeprefix(f"{rule.keys.for_}.").replace(".", " ")
            figures.append(f"{spaced(words)} {in_words(value)}")
    cite = f" ({rule.keys.cite})" if rule.keys.cite else ""
    whose = [] if holder is None else [", ", *mention(table, holder)]
    working = f": {', '.join(figures)}" if figures else ""
    told = side_holding(holder) if _is_its_own_business(rule, rule.rule_keys.when, course.contents) else None
    table.confide(told, f"{rule.title}{cite}", *whose, f"{working}.")


def _is_its_own_business(rule: DeclaredRoll, condition: str, contents: Contents) -> bool:
    """Whether a side may know all that a rule goes by."""
    secrets = [name for name in contents.file.counters if contents.who_sees(name) == "referee"]
    for name in names_in([condition]) - set(FUNCTIONS):
        words = name.removeprefix(BEFORE).split(".")
        if words[0] not in ("unit", "group", "side", "commander", "each", "turn") or words[-1] in secrets:
            return False
    return rule.keys.seen != "referee"
