"""How a source is to be read: which sheets, what their columns mean, and which side each army is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from refaid.engine.position import Position
from refaid.files.rosters import vocabulary
from refaid.files.rosters.armies import (
    Army,
    Posting,
    army_key,
    guess_postings,
    is_untitled,
    posting_asked_for,
    without_full_stop,
)
from refaid.files.rosters.contents import Contents
from refaid.files.rosters.layout_guess import LIST_COLUMNS, LayoutGuess, guess_layout
from refaid.files.rosters.layouts import Column, Layout, Meaning
from refaid.files.rosters.listing import Lister, Listing
from refaid.files.rosters.markings import Markings
from refaid.files.rosters.row_faults import Place, RowFaults
from refaid.files.rosters.side_guess import names_a_side
from refaid.files.rosters.tables import Sheet, lone_cell
from refaid.refusal import Refusal
from refaid.words import bare, listing, matching, quote, remedy, shorten

MOST_SHEETS_LISTED = 12


@dataclass(frozen=True)
class Plan:
    """There is a layout for each sheet that is read. `postings` go by each army's key."""

    layouts: tuple[Layout, ...]
    postings: Mapping[str, Posting] = field(default_factory=dict)
    rows_left_out: frozenset[Place] = frozenset()


@dataclass
class Guess:
    """`doubts` are what only the referee can settle. `remarks` are choices that they should hear of."""

    plan: Plan
    doubts: RowFaults
    remarks: list[str]
    listing: Listing


def guess_plan(
    contents: Contents, position: Position, side: str = "", sheet: str = "", may_name_sides: bool = True
) -> Guess:
    """`side` and `sheet` are as the referee typed them, if they did."""
    doubts, remarks = RowFaults(), []
    guesses = _layouts_guessed(contents, position, sheet, is_one_army=bool(side), doubts=doubts)
    for guess in guesses:
        doubts.extend(guess.doubts, guess.layout.sheet.title if len(guesses) > 1 else "")
        remarks += guess.remarks
    plan = Plan(tuple(guess.layout for guess in guesses))
    asked_for = posting_asked_for(side, position) if side else None
    if asked_for:
        plan = Plan(tuple(map(_without_nations, plan.layouts)))
    found = listing_of(contents, plan, position)
    armies = armies_in(found, contents, plan)
    if asked_for:
        plan = replace(plan, postings={army_key(army.name): asked_for for army in armies})
        _doubt_several(armies, plan, doubts)
    else:
        plan = replace(plan, postings=guess_postings(armies, position, may_name_sides))
        _doubt_misspelt(armies, plan, doubts)
    return Guess(plan, doubts, list(dict.fromkeys(remarks)), found)


def _doubt_misspelt(armies: Sequence[Army], plan: Plan, doubts: RowFaults) -> None:
    """A slip in one row would otherwise become a side of its own."""
    new = [army for army in armies if plan.postings.get(army_key(army.name), Posting()).label]
    for army, other in product(new, armies):
        if len(army.places) <= len(other.places) and len(armies) > 2 and vocabulary.misspells(army.name, other.name):
            misspelt = f"{shorten(army.name)} looks like a misspelling of {shorten(other.name)}."
            doubts.add(f"{misspelt} Spell them the same way.", *army.places)
            return


def _layouts_guessed(
    contents: Contents, position: Position, title: str, is_one_army: bool, doubts: RowFaults
) -> list[LayoutGuess]:
    if contents.army_list:
        return [LayoutGuess(Layout(contents.sheets[0], LIST_COLUMNS), RowFaults(), [])]
    sheets = [_sheet_titled(title, contents)] if title else contents.sheets
    headed = [sheet for sheet in sheets if sheet.headings_at is not None]
    if not headed:
        doubts.add(
            "It has no row of headings, and it cannot be read as an army list either. "
            "Add headings above the units, such as: side, name, type, strength."
        )
        return [guess_layout(sheets[0], position, is_one_army)]
    sure = [sheet for sheet in headed if sheet.is_roster]
    filled = [sheet for sheet in sure or headed if sheet.body] or headed
    guesses = [guess_layout(sheet, position, is_one_army or len(filled) > 1) for sheet in filled]
    guesses = _rosters_among(guesses, position)
    if len(guesses) == 1 and len(filled) > 1:
        return [guess_layout(guesses[0].layout.sheet, position, is_one_army)]
    if len(guesses) > 1 and any(len(_sides_in(guess.layout)) > 1 for guess in guesses):
        titles = [guess.layout.sheet.title for guess in guesses]
        names = listing(titles, most=MOST_SHEETS_LISTED)
        doubts.add(f"It has rosters on the sheets {names}. Say which to read, as in sheet={quote(titles[0])}.")
        return guesses[:1]
    if len(guesses) > 1:
        return [_for_its_army(guess, position) for guess in guesses]
    return guesses


def _for_its_army(guess: LayoutGuess, position: Position) -> LayoutGuess:
    if _is_army(guess.layout.sheet.title, position):
        return guess._replace(layout=_without_nations(guess.layout))
    return guess


def _sheet_titled(title: str, contents: Contents) -> Sheet:
    titles = [sheet.title for sheet in contents.sheets if sheet.title]
    found = matching(title, titles)
    if len(found) > 1:
        choices = listing(found, "or", most=MOST_SHEETS_LISTED)
        raise Refusal(f"In {contents.name}, '{shorten(title)}' could be the sheet {choices}. Type its whole name.")
    if not found:
        hint = remedy(title, titles) if titles else "It has only one, so leave sheet= out."
        raise Refusal(f"{contents.name} has no sheet called '{shorten(title)}'. {hint}")
    return next(sheet for sheet in contents.sheets if sheet.title == found[0])


def _rosters_among(guesses: Sequence[LayoutGuess], position: Position) -> list[LayoutGuess]:
    """A workbook's other sheets, such as a price list, may have headings too."""

    def is_named(guess: LayoutGuess) -> bool:
        return _is_army(guess.layout.sheet.title, position)

    def has_sides(guess: LayoutGuess) -> bool:
        return bool(guess.layout.indexes(Meaning.SIDE))

    def shape(guess: LayoutGuess) -> frozenset[str]:
        return frozenset(map(bare, guess.layout.sheet.headings))

    if sum(map(is_named, guesses)) < 2 and any(map(has_sides, guesses)):
        return [guess for guess in guesses if has_sides(guess) or is_named(guess)]
    shapes = Counter(map(shape, guesses))
    alike = [guess for guess in guesses if shapes[shape(guess)] > 1 or is_named(guess)]
    return alike if len(alike) > 1 else list(guesses)


def _is_army(text: str, position: Position) -> bool:
    return bool(text) and (names_a_side(text, position) or vocabulary.sounds_like_army(text))


def _sides_in(layout: Layout) -> set[str]:
    """Several nations may share the sheet of one army."""
    found = set()
    for index in layout.indexes(Meaning.SIDE):
        if not (_may_be_allies(layout.sheet.headings[index]) and vocabulary.sounds_like_army(layout.sheet.title)):
            cells = [cell for cell in layout.sheet.column(index) if cell and not vocabulary.speaks_of_total(cell)]
            found |= set(map(army_key, cells))
    return found


def _may_be_allies(heading: str) -> bool:
    claim = vocabulary.claim_of(heading)
    return claim is not None and claim.gives == "side" and claim.rank >= vocabulary.NATION_RANK


def _without_nations(layout: Layout) -> Layout:
    """For a sheet that is known to hold one army."""
    for index in layout.indexes(Meaning.SIDE):
        if _may_be_allies(layout.sheet.headings[index]):
            return layout.with_column(index, Column(Meaning.NOTES))
    return layout


def _doubt_several(armies: Sequence[Army], plan: Plan, doubts: RowFaults) -> None:
    if len(armies) > 1:
        names = listing((shorten(army.name) for army in armies if army.name), most=6)
        way_out = "Leave side= out, or add sheet= to take one." if len(plan.layouts) > 1 else "Leave side= out."
        doubts.add(f"side= is for a file that holds one army, and this holds {names}. {way_out}")


def listing_of(contents: Contents, plan: Plan, position: Position) -> Listing:
    found = Listing()
    for layout in plan.layouts:
        sheet = layout.sheet
        markings = contents.markings.get(sheet.title, Markings())
        if contents.army_list:
            lister = Lister(layout, found, "", contents.army_list.faction)
            for row in sheet.body:
                lister.take_row(row, Place("", 0))
        elif len(plan.layouts) == 1:
            Lister(layout, found, "", _army_in_title(sheet, position)).list_sheet(position, markings)
        elif vocabulary.sounds_like_formation(sheet.title) and not _is_army(sheet.title, position):
            Lister(layout, found, sheet.title, formation=sheet.title).list_sheet(position, markings)
        else:
            army = _army_in_title(sheet, position) if is_untitled(sheet.title) else ""
            Lister(layout, found, sheet.title, army or vocabulary.army_in(sheet.title)).list_sheet(position, markings)
    found.rows = [row for row in found.rows if row.place not in plan.rows_left_out]
    found.hidden = [place for place in found.hidden if place not in plan.rows_left_out]
    found.misquoted = [place for place in found.misquoted if place not in plan.rows_left_out]
    return found


def _army_in_title(sheet: Sheet, position: Position) -> str:
    """From a row above the headings, such as 'French Army' or 'Faction, Orks', or else from the sheet's tab."""
    for row in reversed(sheet.above):
        cells = row.filled
        claim = vocabulary.claim_of(cells[0])
        if len(cells) == 2 and claim and claim.gives == "side" and bare(cells[0]) not in ("player", "owner"):
            return cells[1]
        if _is_army(lone_cell(row), position):
            return vocabulary.army_in(lone_cell(row))
    return vocabulary.army_in(sheet.title) if _is_army(sheet.title, position) else ""


def armies_in(found: Listing, contents: Contents, plan: Plan) -> list[Army]:
    """In the order that they come. Rows that should say their side and do not are no army."""
    rows = [row for row in found.rows if row.is_unit]
    names = {army_key(row.army) for row in rows}
    has_column = any(layout.indexes(Meaning.SIDE, Meaning.ARMY_COUNT) for layout in plan.layouts)
    says_sides = not contents.army_list and (has_column or len(names) > 1)
    armies: dict[str, Army] = {}
    for row in rows:
        if row.army or not says_sides:
            is_stated = says_sides and not is_untitled(row.army)
            armies.setdefault(army_key(row.army), Army(without_full_stop(row.army), is_stated, [])).places.append(
                row.place
            )
    return list(armies.values())
