"""Follows a plan to the rows to enlist, and says what is wrong and what was passed over."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from refaid import limits
from refaid.engine.arranging import check_side_labels, side_key
from refaid.engine.facts import NOTES
from refaid.engine.position import Position
from refaid.files.rosters.armies import LEFT_OUT, Army, Posting, army_key, empty_sides, labels_after, no_such_side
from refaid.files.rosters.cells import amount_in, is_date
from refaid.files.rosters.contents import Contents
from refaid.files.rosters.formations import PostedRow, commanders_of, formation_records, players_of
from refaid.files.rosters.layouts import NAMING, Meaning
from refaid.files.rosters.listing import Listing
from refaid.files.rosters.namesakes import Recruit, formation_names, lineages_of, tell_apart
from refaid.files.rosters.plans import Plan, armies_in, listing_of
from refaid.files.rosters.row_faults import RowFaults, rows_in_words
from refaid.files.rosters.values import RowReader, stored_row
from refaid.files.rosters.vocabulary import Claim, claim_of
from refaid.refusal import Refusal
from refaid.words import bare, counted, listing, shorten

MOST_LISTED = 8


@dataclass
class Intake:
    """`sides` is empty unless they change. `units` counts each army's, by its key."""

    armies: list[Army]
    rows: list[dict[str, Any]] = field(default_factory=list)
    formations: list[dict[str, Any]] = field(default_factory=list)
    sides: list[str] = field(default_factory=list)
    units: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)
    faults: RowFaults = field(default_factory=RowFaults)
    unplaced: list[Army] = field(default_factory=list)

    def stored(self) -> dict[str, Any]:
        """As a call keeps it. `notes` named the unused columns in release 1.0.0."""
        optional = {"formations": self.formations, "sides": self.sides, "remarks": self.remarks}
        return {"rows": self.rows, "notes": []} | {key: value for key, value in optional.items() if value}


def intake_of(contents: Contents, plan: Plan, position: Position, found: Listing | None = None) -> Intake:
    """`found` is the plan's listing, if that has been made already. Its rows are changed."""
    found = found or listing_of(contents, plan, position)
    intake = Intake(armies_in(found, contents, plan))
    intake.unplaced = [army for army in intake.armies if army_key(army.name) not in plan.postings]
    postings = {key: plan.postings[key] for army in intake.armies if (key := army_key(army.name)) in plan.postings}
    _settle_sides(intake, postings, position)

    has_names = any(layout.indexes(*NAMING) for layout in plan.layouts)
    reader = RowReader(position, intake.faults, has_names)
    recruits = _recruits(found, postings, reader, intake)
    say_misquoted(found, intake.faults)
    if not found.misquoted and not any(row.is_unit for row in found.rows):
        intake.faults.add("There are no units under the headings. Add a row for each.")
    units = len(position.units(status=None)) + sum(each.count for each in recruits)
    if units > limits.UNITS:
        intake.faults.add(
            f"With these the game would have {units:,} units, and the limit is {limits.UNITS:,}. "
            "Lower the counts, or remove some rows."
        )
        return intake

    heads = [(_side_of(postings.get(army_key(row.army))), row) for row in found.rows if not row.is_unit]
    renamed = _enrol(recruits, heads, intake, position)
    intake.remarks += _remarks_on_columns(contents, plan, recruits, position)
    intake.remarks += _remarks_on_rows(found, reader)
    if renamed:
        intake.remarks.append(f"Units that shared a name are told apart, as in {listing(renamed[:2])}.")
    intake.remarks += _remarks_on_source(contents, plan)
    return intake


def say_misquoted(found: Listing, faults: RowFaults) -> None:
    for place in found.misquoted:
        faults.add("A quotation mark is missing, so some cells or rows have run together. Put it back.", place)


def _side_of(posting: Posting | None) -> str:
    return (posting.side or side_key(posting.label)) if posting else ""


def _settle_sides(intake: Intake, postings: dict[str, Posting], position: Position) -> None:
    if any(posting.label for posting in postings.values()):
        intake.sides = labels_after(postings, position)
        try:
            check_side_labels(intake.sides)
        except Refusal as refusal:
            intake.faults.add(refusal)


def _recruits(found: Listing, postings: dict[str, Posting], reader: RowReader, intake: Intake) -> list[Recruit]:
    """The rows of an army with no side are read too, so that all the faults are said at once."""
    known = {army_key(army.name) for army in intake.armies}
    recruits = []
    for row in found.rows:
        key = army_key(row.army)
        if not row.is_unit:
            continue
        if key not in known:
            intake.faults.add("The unit has no side. Fill in its side.", row.place)
        if postings.get(key) == LEFT_OUT:
            intake.units[key] += amount_in(row.count.text) if row.count else 1
            continue
        recruit = reader.recruit(row, _side_of(postings.get(key)))
        intake.units[key] += recruit.count
        if recruit.side and recruit.count:
            recruits.append(recruit)
    return recruits


def _enrol(recruits: Sequence[Recruit], heads: Sequence[PostedRow], intake: Intake, position: Position) -> list[str]:
    """Fills in the rows and the formations, and gives the names that were made up for namesakes."""
    names = formation_names((recruit.side, recruit.listed.formations) for recruit in recruits)
    if len(names) > limits.FORMATIONS:
        intake.faults.add(
            f"It has {len(names):,} formations, and the limit is {limits.FORMATIONS:,}. Use fewer levels of command."
        )
        return []
    for recruit in recruits:
        lineages = lineages_of(recruit.side, recruit.listed.formations)
        recruit.group = names[lineages[-1]] if lineages else ""
    rows = [*heads, *((recruit.side, recruit.listed) for recruit in recruits)]
    commanders, players = commanders_of(rows), players_of(rows)
    told_apart, renamed = tell_apart(recruits, position)
    intake.rows = [stored_row(recruit, position.rulebook.has(NOTES)) for recruit in told_apart]
    intake.formations = formation_records(names, commanders, players, told_apart)
    return renamed


def _remarks_on_columns(contents: Contents, plan: Plan, recruits: Sequence[Recruit], position: Position) -> list[str]:
    if contents.army_list:
        return []
    taken = {}
    for layout in plan.layouts:
        for heading, column in zip(layout.sheet.headings, layout.columns, strict=True):
            word = column.fact or {Meaning.SIDE: "side", Meaning.COUNT: "number of units"}.get(column.meaning)
            is_plain = bare(heading) in (bare(word or ""), "") or claim_of(heading) == Claim("count")
            if word and not is_plain:
                taken[heading] = word
    remarks = []
    if taken:
        remarks.append(f"{listing(f'{heading} is the {word}' for heading, word in taken.items())}.")
    noted = [cell.heading for recruit in recruits for cell in recruit.listed.notes]
    headings = [heading for heading in dict.fromkeys(noted) if heading and heading not in taken]
    if not position.rulebook.has(NOTES) and headings:
        remarks.append(f"Columns not used: {listing(headings, most=MOST_LISTED)}.")
    elif others := [heading for heading in headings if claim_of(heading) != Claim("notes")]:
        remarks.append(f"Kept as notes: {listing(others, most=MOST_LISTED)}.")
    return remarks


def _remarks_on_rows(found: Listing, reader: RowReader) -> list[str]:
    remarks = []
    if found.headings:
        headings = listing(map(shorten, dict.fromkeys(found.headings)), most=MOST_LISTED)
        remarks.append(f"Read as headings, and not as units: {headings}.")
    if found.carried:
        remarks.append(f"An empty cell under {listing(found.carried, 'or')} is read as the one above it.")
    if found.totals:
        remarks.append(f"Passed over as totals: {rows_in_words(found.totals)}.")
    for row in found.possible_totals:
        remarks.append(
            f"{shorten(row.name or row.type)}, in {rows_in_words([row.place])}, is the sum of the rows above it, "
            "but is read as a unit. If it is a total, call it Total."
        )
    if found.hidden:
        remarks.append(f"Hidden in the spreadsheet, but imported: {rows_in_words(found.hidden)}.")
    remarks += _remarks_on_dates(found)
    if found.passed_over:
        rows = rows_in_words(place for place, _ in found.passed_over)
        remarks.append(f"Passed over, as no unit is named there: {rows} ('{shorten(found.passed_over[0][1])}').")
    if reader.unread:
        rows = rows_in_words(row.place for row, _ in reader.unread)
        cell = reader.unread[0][1]
        remarks.append(f"No strength could be read from {cell.heading} in {rows} ('{shorten(cell.text)}').")
    return remarks


def _remarks_on_dates(found: Listing) -> list[str]:
    dates = {row.place: name for row in found.rows for name in (row.name, row.type, *row.formations) if is_date(name)}
    if not (rows := rows_in_words(dates)):
        return []
    return [
        f"A name looks like a date in {rows} ('{next(iter(dates.values()))}'). A spreadsheet makes a date of a name "
        "such as 2/95. If it has, format the column as text and type the name again."
    ]


def _remarks_on_source(contents: Contents, plan: Plan) -> list[str]:
    remarks = []
    read = [layout.sheet.title for layout in plan.layouts]
    if unread := [sheet.title for sheet in contents.sheets if sheet.title not in read]:
        remarks.append(f"Sheets not read: {listing(unread, most=MOST_LISTED)}.")
    if plan.rows_left_out:
        remarks.append(f"Left out for their faults: {rows_in_words(plan.rows_left_out)}.")
    army_list = contents.army_list
    if army_list and army_list.passed_over:
        remarks.append(f"Passed over: {listing(map(shorten, army_list.passed_over), most=MOST_LISTED)}.")
    if army_list and army_list.points:
        found = sum(unit.count * (unit.points or 0) for unit in army_list.units)
        if found != army_list.points:
            remarks.append(f"The list says {counted(army_list.points, 'point')}, and these units come to {found}.")
    return remarks


def say_why_unplaced(intake: Intake, position: Position) -> None:
    """Adds a fault for each army that has no side, with what to type."""
    is_open = position.rulebook.rules.is_open
    example = f"as in side={position.sides[0].split()[0]}"
    if is_open and len(intake.armies) > limits.SIDES and intake.unplaced:
        names = listing((shorten(army.name) for army in intake.armies), most=MOST_LISTED)
        intake.faults.add(
            f"It names {len(intake.armies)} armies ({names}), and a game has at most {limits.SIDES} sides. "
            "Add a column headed Side, or type import alone on the dashboard, and choose each army's side."
        )
        return
    for army in intake.unplaced:
        if not army.is_stated:
            every_side = "there are not enough empty sides" if empty_sides(position) else "every side has units"
            intake.faults.add(f"It does not say which side it is for, and {every_side}. Say which, {example}.")
        elif len(intake.armies) == 1:
            intake.faults.add(f"{no_such_side(army.name, position)} Say which it is, {example}.", *army.places)
        else:
            way_out = "Use those names, or type import alone on the dashboard, and choose each army's side."
            intake.faults.add(f"{no_such_side(army.name, position)} {way_out}", *army.places)
