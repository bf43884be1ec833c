"""Reads a roster with nobody to ask: it makes the sensible choice and says so, or refuses with the cause."""

from refaid.engine.position import Position
from refaid.files.rosters.armies import army_key, labels_after
from refaid.files.rosters.contents import Contents
from refaid.files.rosters.drafting import Intake, intake_of, say_misquoted, say_why_unplaced
from refaid.files.rosters.plans import guess_plan
from refaid.files.rosters.row_faults import RowFaults
from refaid.toml_validation import Faults
from refaid.words import shorten


def read_unaided(
    contents: Contents, position: Position, faults: Faults, side: str = "", sheet: str = "", may_name_sides: bool = True
) -> Intake:
    guess = guess_plan(contents, position, side, sheet, may_name_sides)
    of_source = Faults(contents.name)
    if guess.doubts:
        # Until they are settled, any other fault may only be the result of a wrong guess.
        # A missing quote shifts the cells, and so may be the cause of the doubts themselves.
        misquoted = RowFaults()
        say_misquoted(guess.listing, misquoted)
        (misquoted or guess.doubts).add_to(of_source)
        faults.extend(of_source)
        return Intake([])
    intake = intake_of(contents, guess.plan, position, guess.listing)
    say_why_unplaced(intake, position)
    intake.faults.add_to(of_source)
    faults.extend(of_source)

    remarks = []
    for army in intake.armies:
        posting = guess.plan.postings.get(army_key(army.name))
        if posting and posting.side and not army.is_stated and not side:
            label = position.label(posting.side)
            if army_key(label) != army_key(army.name):
                cause = f"There is no side called {shorten(army.name)}" if army.name else "No side is named"
                remarks.append(f"{cause}, so the units went to {label}, which had no units yet.")
    intake.remarks[:0] = [*remarks, *guess.remarks]
    return intake


def sides_wanted(contents: Contents, position: Position) -> list[str]:
    """The game's sides once it has taken the roster's names. Empty if they would stay as they are."""
    postings = guess_plan(contents, position).plan.postings
    if not any(posting.label for posting in postings.values()):
        return []
    return labels_after(postings, position)
