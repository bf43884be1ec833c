"""Finding the units in a list that is written as text, and checking them against its total."""

import re
from typing import NamedTuple

from refaid import limits
from refaid.files.army_lists import vocabulary
from refaid.files.army_lists.listed import ArmyList, ListedUnit, as_notes
from refaid.files.army_lists.text_likeness import is_army_list, is_other_kind_of_text
from refaid.files.army_lists.text_lines import Line, lines_in
from refaid.files.army_lists.text_models import models_in
from refaid.files.army_lists.text_outline import Kind, Outline, outline_of
from refaid.files.army_lists.text_paragraphs import Paragraph, Paragraphs
from refaid.refusal import Refusal


class Pricing(NamedTuple):
    """What apps differ on, and only the list's total can settle."""

    adds_inner_costs: bool = False  # a cost beneath a unit is on top of the unit's, and not part of it
    multiplies: bool = False  # '3x Pikes (80)' is three units at 80, and not one of three models
    divides: bool = False  # '2x 10 Pikes (160)' is 160 for both


MOST_LINES = 3 * limits.UNITS
MOST_CHARACTERS = 1_000_000

_SAMPLE_LINES = 1_000
_SAMPLE_CHARACTERS = 100_000
_LAST_NUMBER = re.compile(r"(?<=[^\W\d]) (?=\d{1,4} {0,9}$)", re.MULTILINE)
_PRICINGS = (
    Pricing(),
    Pricing(adds_inner_costs=True),
    Pricing(multiplies=True),
    Pricing(divides=True),
    Pricing(adds_inner_costs=True, multiplies=True),
)
_PRICINGS_BY_ACTIVATION = (
    Pricing(multiplies=True),
    Pricing(multiplies=True, divides=True),
    Pricing(adds_inner_costs=True, multiplies=True),
)


def list_from_text(text: str, name: str) -> ArmyList | None:
    if is_other_kind_of_text(text):
        return None
    opening = text[:_SAMPLE_CHARACTERS].splitlines()
    if len(opening) > _SAMPLE_LINES or len(text) > _SAMPLE_CHARACTERS:
        # A long spreadsheet is on its way to another reader, and should not be kept waiting.
        if _army_in("\n".join(opening[:_SAMPLE_LINES])) is None:
            return None
        _refuse_if_over(len(text), MOST_CHARACTERS, "characters", name)
        _refuse_if_over(len(text.splitlines()), MOST_LINES, "lines", name)
    army = _army_in(text)
    if (army is None or not army.points_taken) and _LAST_NUMBER.search(text):
        # Only a total that adds up can show that the 120 of 'Pikes 120' is a cost, and not part of a name.
        priced = _army_in(_LAST_NUMBER.sub(" - ", text))
        if priced and priced.points == priced.points_taken:
            return priced
    return army


def _refuse_if_over(amount: int, limit: int, what: str, name: str) -> None:
    if amount > limit:
        raise Refusal(
            f"{name} has {amount:,} {what}, and the limit for an army list is {limit:,}. Import it in shorter parts."
        )


def _army_in(text: str) -> ArmyList | None:
    outline = outline_of(lines_in(text))
    paragraphs = Paragraphs(outline)
    if not paragraphs.units:
        return None
    army = _nearest_to_total(outline, paragraphs)
    if not is_army_list(army, outline, [unit.line for unit in paragraphs.units]):
        return None
    _count_single_models(army.units)
    return army


def _nearest_to_total(outline: Outline, paragraphs: Paragraphs) -> ArmyList:
    total = outline.total
    pricings = _PRICINGS_BY_ACTIVATION if _counts_activations(outline) else _PRICINGS
    if total is None:
        return _army(outline, paragraphs, pricings[0])
    armies = [_army(outline, paragraphs, pricing) for pricing in pricings]
    spent_on_others = sum(line.cost or 0 for line in paragraphs.passed_over)
    for army in armies:
        if total in (army.points_taken, army.points_taken + spent_on_others):
            army.passed_over = [line.text for line in paragraphs.passed_over]
            return army
    # The total may be a limit that the list comes close to.
    close = [army for army in armies if 0.95 * total <= army.points_taken <= total]
    return close[0] if close else armies[0]


def _counts_activations(outline: Outline) -> bool:
    """In games of activations and command cards, a unit's size is fixed, and so '3x' is three units."""
    remarks = [line.text for kind, line in outline.lines if kind in (Kind.SUMMARY, Kind.SETTING)]
    return any(text.startswith("Commands:") or "activations" in text.lower() for text in remarks)


def _army(outline: Outline, paragraphs: Paragraphs, pricing: Pricing) -> ArmyList:
    army = ArmyList(outline.title, outline.faction, outline.total)
    army.passed_over = outline.doubtful + [line.text for line in paragraphs.passed_over]
    formations = paragraphs.formation_names()
    counts_units = any(unit.line.copies and unit.line.is_cost_each for unit in paragraphs.units)
    for paragraph in paragraphs.units:
        if paragraph.is_hired_regiment and paragraph.details:
            army.units += _hired_regiment(paragraph)
            continue
        group = formations.get(paragraph.formation, "")
        inner_cost = sum(line.cost or 0 for line in paragraph.details if line.copies or line.size)
        # What is beneath a unit cannot be part of it if it costs more.
        adds_inner_costs = pricing.adds_inner_costs or inner_cost > (paragraph.line.cost or 0) > 0
        for part in _leader_and_followers(paragraph) if adds_inner_costs else [paragraph]:
            army.units.append(_unit(part, group, pricing, counts_units))
        if not adds_inner_costs:
            army.passed_over += [line.text for line in paragraph.details if line.cost and not line.is_cost_added]
    return army


def _leader_and_followers(paragraph: Paragraph) -> list[Paragraph]:
    """Beneath a leader, a line with a number of models and its own cost is a unit that follows him."""
    parts = [Paragraph(paragraph.line, paragraph.formation)]
    for line in paragraph.details:
        if line.cost and line.text[0].isdigit() and (line.copies or line.size) and not line.is_cost_added:
            parts.append(Paragraph(line, paragraph.formation))
        else:
            parts[-1].details.append(line)
    return parts


def _hired_regiment(paragraph: Paragraph) -> list[ListedUnit]:
    name = paragraph.line.name
    units = [ListedUnit(line.name, models=line.size or line.copies, group=name) for line in paragraph.details]
    units[0].points = paragraph.line.cost
    if len(units) > 1:
        units[0].notes = f"Its points are for all of {name}"
    return units


def _unit(paragraph: Paragraph, group: str, pricing: Pricing, counts_units: bool) -> ListedUnit:
    """In a list that `counts_units`, as in '2 x Riders at 5 each', '1 x Slingers' is one unit and not one man."""
    line = paragraph.line
    unit = ListedUnit(line.name, models=line.size, points=line.cost, group=group)
    if line.copies and (_copies_are_units(line, pricing) or (counts_units and line.copies == 1)):
        unit.count = line.copies
    elif line.copies:
        unit.models = line.copies
    unit.models = unit.models or models_in(line, paragraph.details)
    if unit.points is not None:
        if pricing.divides and not line.is_cost_each:
            unit.points = round(unit.points / unit.count)
        if line.is_cost_each and not line.copies:
            unit.points *= line.size or 1
        if pricing.adds_inner_costs:
            unit.points += sum(detail.cost or 0 for detail in paragraph.details)
    unit.notes = as_notes([line.rest, *(detail.text for detail in paragraph.details)])
    return unit


def _copies_are_units(line: Line, pricing: Pricing) -> bool:
    if line.size or line.is_cost_each or pricing.multiplies:
        return True
    return line.cost is None and vocabulary.is_body_of_men(line.name)


def _count_single_models(units: list[ListedUnit]) -> None:
    """In a list that numbers its models, a leader or a gun has no number because it is one."""
    numbered = sum((unit.models or 0) > 1 for unit in units)
    unnumbered = sum(unit.models is None and vocabulary.is_several(unit.name) for unit in units)
    if numbered == 0 or numbered < unnumbered:
        return
    for unit in units:
        if unit.models is None and not vocabulary.is_several(unit.name):
            unit.models = 1
