"""Takes the answer to a question that an `ask` effect has put."""

from functools import partial

from refaid import api
from refaid.engine.state import SEEN_BY
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.effects.base import run_tables
from refaid.toml_rules.effects.handing_on import CHOICE, Ask, asks_of
from refaid.toml_rules.occasion import Attempt, Course, Occasion, Particulars
from refaid.toml_rules.parties import from_stored
from refaid.toml_rules.playing import play
from refaid.toml_rules.spelling import short_mention, spaced


def declare_choices(rules: api.Ruleset, contents: Contents) -> None:
    declare = rules.question(CHOICE, partial(_options, contents), provenance=contents.file.provenance)
    declare(partial(_take_answer, contents))


def _asked_by(contents: Contents, owed: api.Owed) -> Ask | None:
    """None if the rules have been edited since, and no longer ask it."""
    roll = contents.rolls.get(owed.data["roll"])
    asks = asks_of(roll, owed.data["words"]) if roll else []
    number: int = owed.data["number"]
    return asks[number] if number < len(asks) else None


def _options(contents: Contents, position: api.Position, owed: api.Owed) -> list[str]:
    ask, holder = _asked_by(contents, owed), position.holder_of(owed)
    if ask is None or (isinstance(holder, api.Unit) and holder.status != api.ACTIVE):
        return []
    return list(ask.tables)


def _take_answer(contents: Contents, table: api.Table, owed: api.Owed, option: str) -> None:
    ask = _asked_by(contents, owed)
    if ask is None:
        return
    own, target, asked = (from_stored(each, table) for each in owed.data["parties"])
    known = owed.data["known"]
    course = Course(table, contents, Particulars(known))
    occasion = Occasion(course, Attempt(contents.rolls[owed.data["roll"]], own, target))
    occasion.names.let_values.update({name: known[name] for name in occasion.names.lets if name in known})
    if asked is None:
        # The question is repeated for whoever reads the log later, unless it was not for everyone.
        question = "" if SEEN_BY in owed.data else f"{owed.title} "
        occasion.tell(f"{question}The answer is {spaced(option)}", to=occasion.audience)
    else:
        occasion.tell(*short_mention(table, asked), f": the choice is {spaced(option)}", to=occasion.audience)
    run_tables(occasion, ask.tables[option], asked)
    play(course, occasion.followers)
