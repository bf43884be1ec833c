"""Which lines of a text list are its title, total, headings and settings, and so are not units."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise
from statistics import median

from refaid.files.army_lists import vocabulary
from refaid.files.army_lists.text_lines import Line, gives_troop_type, is_beneath, without_cost
from refaid.files.army_lists.text_sums import with_sums_applied
from refaid.words import words_in

_SIGNATURE = re.compile(
    r"(?:created|exported|generated|built|made|exporté|créé) (?:with|by|from|avec|using)|\W?https?:"
)
_SETTING = re.compile(r"(.{1,40}?)(?: ?:| - )(.*)")
_TALLY = re.compile(r" ?\d{1,4} ?/ ?\d{1,4}")
# Below this, a list's bare numbers are more likely to be models than points.
_LEAST_USUAL_COST = 40


class Kind(Enum):
    ENTRY = auto()  # a unit, or something of a unit's
    HEADING = auto()
    SETTING = auto()
    SUMMARY = auto()  # a title, a total or the app's signature


@dataclass
class Outline:
    lines: list[tuple[Kind, Line]]
    title: str = ""
    faction: str = ""
    total: int | None = None
    doubtful: list[str] = field(default_factory=list)  # titles and totals that the units do not bear out
    other_formations: list[Line] = field(default_factory=list)  # headings that are known only by their place


def outline_of(lines: list[Line]) -> Outline:
    lines = _with_costs_joined(_with_bare_numbers_judged(with_sums_applied(lines)))
    outline = Outline([(_kind(line), line) for line in lines])
    outline.total = max((line.total for line in lines if line.total), default=None)
    _find_costed_headings(outline)
    _find_title(outline)
    _find_other_formations(outline)
    _doubt_several_totals(outline)
    outline.title = _setting(outline, "list name", "army name", "name", "list") or outline.title
    outline.faction = _setting(outline, "faction keyword", "faction", "allegiance", "army") or _faction(outline)
    return outline


def _with_bare_numbers_judged(lines: list[Line]) -> list[Line]:
    """'Pikes (20)' costs 20 only in a list that does not write 'pts' after its costs."""
    lines = [without_cost(line) if _is_tally(line) else line for line in lines]
    bare = [line.cost for line in lines if line.cost and _is_bare(line) and _kind(line) is Kind.ENTRY]
    marked = sum(line.is_cost_marked and not line.has_limit and _kind(line) is Kind.ENTRY for line in lines)
    has_total = any(line.total or line.has_limit or line.is_cost_marked for line in lines)
    outer = sum(_is_bare(line) and not line.is_bulleted for line in lines) or len(bare)
    if not bare or (marked <= outer + 1 and ((has_total and marked < 2) or median(bare) >= _LEAST_USUAL_COST)):
        return lines
    return [without_cost(line) if _is_bare(line) else line for line in lines]


def _is_tally(line: Line) -> bool:
    """As in 'Drops: 2'. A setting that has a cost puts it in brackets."""
    return _is_bare(line) and _kind(line) is Kind.SETTING and not line.text.endswith((")", "]"))


def _is_bare(line: Line) -> bool:
    return line.cost is not None and not line.is_cost_marked


def _with_costs_joined(lines: list[Line]) -> list[Line]:
    """Some lists give each unit a paragraph, with its cost on a line of its own."""
    totals = [line for line in lines if line.total is not None]
    if len(totals) <= max(1, sum(line.cost is not None for line in lines)):
        return lines
    largest = max(totals, key=lambda line: line.total or 0)
    is_whole = _is_whole_total(largest, totals)
    joined: list[Line] = []
    opening = None
    for line in lines:
        if line.total is None:
            is_name = line.cost is None and _kind(line) is not Kind.SETTING and not vocabulary.is_role(line.text)
            if is_name and (opening is None or line.follows_gap):
                opening = len(joined)
            elif opening is not None and _ends_preamble(line, joined[opening]):
                opening = None
        elif opening is not None and not (is_whole and line is largest):
            is_marked = any(map(str.isalpha, line.text))
            joined[opening] = replace(joined[opening], cost=line.total, is_cost_marked=is_marked)
            opening = None
            continue
        joined.append(line)
    return joined


def _is_whole_total(largest: Line, totals: list[Line]) -> bool:
    """One unit may happen to cost as much as all the others, so a list that calls each figure a cost has no total."""
    if "total" in words_in(largest.text):
        return True
    if all("cost" in words_in(line.text) for line in totals):
        return False
    return 2 * (largest.total or 0) == sum(line.total or 0 for line in totals)


def _ends_preamble(line: Line, opening: Line) -> bool:
    """A heading such as 'Units' shows that a title, or a line such as 'General: Reeve', began no unit."""
    return vocabulary.is_role(line.text) and (line.follows_gap or (": " in opening.text and not line.is_bulleted))


def _kind(line: Line) -> Kind:
    if line.total is not None or _SIGNATURE.match(line.text.lower()):
        return Kind.SUMMARY
    if line.is_ruled or vocabulary.is_numbered_formation(line.label):
        return Kind.HEADING
    setting = _SETTING.match(line.text)
    if setting and vocabulary.is_setting(setting[1]) and not _is_priced_before(line, setting[1]):
        return Kind.HEADING if vocabulary.is_formation(setting[1]) and not setting[2] else Kind.SETTING
    if setting and not line.cost and _TALLY.fullmatch(setting[2]):
        return Kind.SETTING
    if line.cost is not None and not (line.copies or line.size) and vocabulary.is_only_a_role(line.name):
        return Kind.HEADING
    if line.cost is not None:
        return Kind.SETTING if vocabulary.is_battle_size(line.name) and line.cost % 500 == 0 else Kind.ENTRY
    if line.hashes:
        return Kind.HEADING
    if line.is_bulleted or line.copies or line.size or len(line.text.split()) > 8:
        return Kind.ENTRY
    is_heading = vocabulary.is_role(line.text) or vocabulary.is_formation(line.name) or line.text.endswith(":")
    return Kind.HEADING if is_heading and not line.text.startswith("|") else Kind.ENTRY


def _is_priced_before(line: Line, label: str) -> bool:
    """'Heavy Weapons [60pts]: Mortar' and 'Heavy Weapons - 60 pts' are units, whatever their last word."""
    if line.cost is None or len(line.label) > len(label) or vocabulary.is_about_size(label):
        return False
    return line.is_cost_marked or not line.text[len(line.label) :].lstrip().startswith(":")


class _Section:
    """Lines with costs, added up as they come."""

    def __init__(self) -> None:
        self.length = 0
        self._unit: Line | None = None
        self._outer = self._outer_multiplied = 0
        self._all = self._all_multiplied = 0

    def add(self, line: Line) -> None:
        cost = line.cost or 0
        multiplied = cost * (line.copies or 1)
        self.length += 1
        self._all += cost
        self._all_multiplied += multiplied
        if self._unit is None or not is_beneath(line, self._unit):
            self._unit = line
            self._outer += cost
            self._outer_multiplied += multiplied

    @property
    def sums(self) -> set[int]:
        """What they could come to, since an upgrade's cost may or may not be in its unit's, and 3x may multiply."""
        return {self._outer, self._outer_multiplied, self._all, self._all_multiplied}


def _sums(lines: list[Line]) -> set[int]:
    section = _Section()
    for line in lines:
        section.add(line)
    return section.sums


def _style(line: Line) -> str:
    """The way in which a line with a cost looks like a heading, if it does."""
    if line.copies or line.size:
        return ""
    if line.hashes:
        return "#" * line.hashes
    if vocabulary.is_role(line.name):
        return "role"
    return "formation" if vocabulary.is_formation(line.name) else ""


def _find_costed_headings(outline: Outline) -> None:
    """'Infantry (200)' may be a unit. Lines of one style are headings if most cost just what is under them."""
    styles = defaultdict(list)
    for place, (kind, line) in enumerate(outline.lines):
        if kind is Kind.ENTRY and line.cost is not None and (style := _style(line)):
            styles[style].append(place)
    for style in ("role", "######", "#####", "####", "###", "##", "#", "formation"):
        places = styles[style]
        ends = [*places[1:], len(outline.lines)]
        subtotals = [place for place, end in zip(places, ends, strict=False) if _is_subtotal(outline, place, end)]
        if 2 * len(subtotals) > len(places):
            for place in places:
                outline.lines[place] = (Kind.HEADING, outline.lines[place][1])


def _is_subtotal(outline: Outline, place: int, end: int) -> bool:
    heading = outline.lines[place][1]
    is_role = _style(heading) == "role"
    section = _Section()
    for kind, line in outline.lines[place + 1 : end]:
        if is_role and (kind is Kind.HEADING or vocabulary.is_formation(line.name)):
            if section.length and heading.cost in section.sums:
                return True
            if kind is Kind.HEADING:
                break
        if 0 < line.hashes <= heading.hashes:
            break
        if kind is Kind.ENTRY and line.cost is not None:
            section.add(line)
    # A tank platoon over its one line of tanks is a unit.
    least = 2 if _style(heading) == "formation" and "warband" not in words_in(heading.name) else 1
    return section.length >= least and heading.cost in section.sums


def _find_other_formations(outline: Outline) -> None:
    """Where '1st Brigade' heads a paragraph of costed units, so does 'Elm's Cavalry'."""
    heads = []
    for place, ((kind, line), (next_kind, following)) in enumerate(pairwise(outline.lines)):
        is_over_a_unit = next_kind is Kind.ENTRY and following.cost is not None and not following.follows_gap
        is_plain = line.cost is None and not (line.is_bulleted or line.copies or line.size)
        if is_plain and is_over_a_unit and (line.follows_gap or not place):
            heads.append((place, kind, line))
    if any(kind is Kind.HEADING and vocabulary.is_formation(line.name) for _, kind, line in heads):
        for place, kind, line in heads:
            if kind is Kind.ENTRY:
                outline.lines[place] = (Kind.HEADING, line)
                outline.other_formations.append(line)


def _find_title(outline: Outline) -> None:
    """The title often has a cost just as a unit does, and the size of the battle may follow it with another."""
    costed = [place for place, (kind, line) in enumerate(outline.lines) if kind is Kind.ENTRY and line.cost is not None]
    titles: list[int] = []
    for how_many in (2, 1) if len(costed) > 2 else (1,):
        rest = [outline.lines[place][1] for place in costed[how_many:]]
        if all(_is_title(outline, place, rest) for place in costed[:how_many]):
            titles = costed[:how_many]
            break
    for place in titles:
        outline.lines[place] = (Kind.SUMMARY, outline.lines[place][1])
    first_unit = min(costed[len(titles) :], default=len(outline.lines))
    if titles:
        line = outline.lines[titles[0]][1]
        outline.title = line.label
        sums = _sums([outline.lines[place][1] for place in costed[len(titles) :]])
        # The title may give the limit, and leave the total to a heading.
        exact = (each.cost for _, each in outline.lines[:first_unit] if each.cost in sums and each.is_ruled)
        outline.total = outline.total or next(exact, line.cost)
        if not line.has_limit and outline.total not in sums and first_unit < len(outline.lines):
            outline.doubtful.append(line.text)
    elif first_unit and outline.lines:
        _take_opening_as_title(outline)


def _take_opening_as_title(outline: Outline) -> None:
    kind, line = outline.lines[0]
    if kind not in (Kind.ENTRY, Kind.HEADING) or line.copies or line.size or vocabulary.is_role(line.name):
        return
    typed = sum(gives_troop_type(each) for _, each in outline.lines)
    if line.cost is None and gives_troop_type(line) and typed > 1:
        return
    formations = sum(kind is Kind.HEADING and vocabulary.is_formation(each.name) for kind, each in outline.lines)
    if vocabulary.is_formation(line.name) and formations > 1:
        return
    outline.title = line.label
    outline.total = outline.total or line.cost
    outline.lines[0] = (Kind.SUMMARY, line)


def _is_title(outline: Outline, place: int, rest: list[Line]) -> bool:
    line = outline.lines[place][1]
    cost = line.cost or 0
    if line.has_limit:
        return True
    if line.copies or (line.size and line.size < 100):
        return False
    if outline.total:
        return cost >= outline.total and bool(rest)
    if not rest:
        # Only the title has a cost.
        return sum(bool(each.copies or each.size) and not is_beneath(each, line) for _, each in outline.lines) > 1
    sums = _sums(rest)
    # In a list with headings, every unit is under one.
    headings = [at for at, (kind, each) in enumerate(outline.lines) if kind is Kind.HEADING]
    is_above_headings = bool(headings) and place < headings[0] and outline.lines[place + 1][1].copies is None
    if cost in sums:
        # Two units may well cost the same, so a title over one unit needs some other sign.
        following = outline.lines[place + 1][1]
        stands_apart = following.cost is None or (following.follows_gap and following.name != line.name)
        return len(rest) > 1 or is_above_headings or stands_apart
    if is_above_headings and cost >= 0.75 * min(sums):
        return True
    is_limit = cost % 250 == 0 or any(abs(cost - each) <= cost / 20 for each in sums)
    return is_limit and cost >= 0.9 * min(sums) and len(rest) > 1 and cost > max(each.cost or 0 for each in rest)


def _doubt_several_totals(outline: Outline) -> None:
    """Where no total covers all the units, two armies may have been pasted as one."""
    totals = [line for _, line in outline.lines if line.total]
    costed = [line for kind, line in outline.lines if kind is Kind.ENTRY and line.cost is not None]
    if len(totals) > 1 and (outline.total or 0) < min(_sums(costed)):
        outline.doubtful += [line.text for line in totals]


def _setting(outline: Outline, *labels: str) -> str:
    for kind, line in outline.lines:
        label, _, value = line.text.partition(":")
        if kind is Kind.SETTING and label.strip().lower() in labels:
            return value.strip()
    return ""


def _faction(outline: Outline) -> str:
    """It is the plain line after the title, or in brackets after the name of a detachment."""
    for _, line in outline.lines[:2]:
        if line.is_ruled and (found := re.search(r"\((?!v\d)([^()]{3,60})\)", line.label)):
            return found[1]
    if outline.title and len(outline.lines) > 1:
        kind, line = outline.lines[1]
        if kind is Kind.ENTRY and not (line.cost or line.copies or line.size or line.is_bulleted):
            return line.text
    return ""
