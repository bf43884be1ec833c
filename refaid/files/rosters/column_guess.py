"""Guesses what each column means, from its heading and from what is in it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, product

from refaid import limits
from refaid.commands.roster import unit_facts
from refaid.commands.tokens import key_word
from refaid.engine.facts import NOTES, STRENGTH
from refaid.engine.position import Position
from refaid.files.rosters import vocabulary
from refaid.files.rosters.cells import (
    amount_in,
    are_figures,
    are_numbers,
    begins_with_ordinal,
    is_blank,
    is_figure,
    may_be_decimals,
    number_in,
)
from refaid.files.rosters.first_headings import first_meaning
from refaid.files.rosters.layouts import NAMING, Column, Meaning
from refaid.files.rosters.row_faults import Place, RowFaults
from refaid.files.rosters.side_guess import SideGuess, names_a_side
from refaid.files.rosters.tables import Sheet
from refaid.files.rosters.vocabulary import Claim, claim_of, is_well_known_army, level_in
from refaid.words import bare, listing, matching, shorten, words_in

STRENGTH_COLUMN = Column(Meaning.FACT, STRENGTH.name)
LARGEST_LIKELY_COUNT = 30  # of units that share a name of their own
FEWEST_LIKELY_MODELS = 10  # in a list's largest unit
MOST_RIVALS = limits.NESTING  # columns that claim the same thing
_PLAYERS = ("player", "playername", "owner", "spieler", "joueur")


class ColumnGuess:
    """`doubts` are what only the referee can settle. `remarks` are choices that they should hear of."""

    def __init__(self, sheet: Sheet, position: Position, is_one_army: bool) -> None:
        self.sheet, self.position, self.is_one_army = sheet, position, is_one_army
        self.doubts = RowFaults()
        self.remarks: list[str] = []
        self._facts = {name: fact for name, fact in unit_facts(position).items() if fact is not NOTES}
        rows = [row for row in sheet.full_rows if not sheet.seems_total(row)]
        self._cells = [[row.cells[index] for row in rows] for index in range(len(sheet.headings))]
        self._claims = self._claims_by_column()
        self._sides = SideGuess(sheet.headings, self._cells, self._claims, position)
        self._chosen: dict[int, Column] = {}

    def columns(self) -> tuple[Column, ...]:
        self._choose_side()
        has_models = self._choose_quantity_of_models()
        self._choose_names()
        self._choose_formations()
        self._choose_strength()
        if not has_models:
            self._choose_count()
        self._choose_facts()
        self._choose_people()
        self._choose_misspelt()
        self._choose_by_contents()
        self._doubt_stray_cells()
        return tuple(self._chosen.get(index, Column(Meaning.NOTES)) for index in range(len(self._cells)))

    # What is known so far

    def _claims_by_column(self) -> dict[int, Claim]:
        """Rivals are compared with one another, so past a score of them the rest are only notes."""
        claims = {}
        rivals: Counter[str] = Counter()
        for index in range(len(self.sheet.headings)):
            if (claim := self._claim_at(index)) and rivals[claim.gives] < MOST_RIVALS:
                rivals[claim.gives] += 1
                claims[index] = claim
        return claims

    def _claim_at(self, index: int) -> Claim | None:
        heading = self.sheet.headings[index]
        claim = claim_of(heading)
        if bare(heading) == "troops" and are_figures(self._cells[index]):
            return Claim("strength", 2)
        if bare(heading) == "units" and are_figures(self._cells[index]):
            return Claim("count")
        if bare(heading) == "nombre" and not are_numbers(self._cells[index]):
            return Claim("name", 1)
        is_rulesets_own = key_word(heading) in self._facts and key_word(heading) != STRENGTH.name
        return None if is_rulesets_own and not first_meaning(heading) else claim

    def _claiming(self, gives: str) -> list[int]:
        """The free columns that claim it, the surest first. One that is empty comes last."""
        found = [index for index, claim in self._claims.items() if claim.gives == gives and index not in self._chosen]
        return sorted(found, key=lambda index: (not self._values(index), self._claims[index].rank))

    def _values(self, index: int) -> list[str]:
        return [cell for cell in self._cells[index] if not is_blank(cell)]

    def _different(self, index: int) -> set[str]:
        return set(map(bare, self._values(index)))

    def _free(self) -> list[int]:
        return [index for index in range(len(self._cells)) if index not in self._chosen]

    def _meaning(self, *meanings: Meaning) -> list[int]:
        return [index for index, column in self._chosen.items() if column.meaning in meanings]

    def _doubt(self, sentence: str) -> None:
        at = self.sheet.headings_at
        self.doubts.add(sentence, Place("", 0 if at is None else self.sheet.rows[at].number))

    def _doubt_twins(self, rivals: Sequence[int], gives: str) -> None:
        twins = [index for index in rivals if self._claims[index] == self._claims[rivals[0]] and self._values(index)]
        if len({tuple(self._cells[index]) for index in twins}) > 1:
            headings = listing(self.sheet.headings[index] for index in twins)
            self._doubt(f"The columns {headings} both give the {gives}. Give one of them another heading.")

    # The choices, in order

    def _choose_side(self) -> None:
        if (index := self._sides.column(self.is_one_army)) is not None:
            self._chosen[index] = Column(Meaning.SIDE)

    def _choose_quantity_of_models(self) -> bool:
        """Spearmen with a Qty of 24, at 8 points each, are one unit. Whichever it is taken for, that is said."""
        headings = self.sheet.headings
        quantities = [index for index in self._claiming("count") if bare(headings[index]) in ("qty", "quantity")]
        if len(quantities) != 1 or self._claiming("strength") or not self._is_large_and_priced(quantities[0]):
            return False
        index, heading = quantities[0], headings[quantities[0]]
        if self._counts_models(index) and any(map(vocabulary.is_cost_of_each, headings)):
            self._chosen[index] = STRENGTH_COLUMN
            self.remarks.append(f"Each row is one unit. If {heading} counts separate units, head the column Count.")
            return True
        self.remarks.append(
            f"{heading} is the number of units. If it counts one unit's models, head the column Models."
        )
        return False

    def _choose_names(self) -> None:
        units, types, names = self._claiming("unit"), self._claiming("type"), self._claiming("name")
        if units:
            # Beside Unit, a column such as Role or a serial number only says more about it.
            types = [index for index in types if self._claims[index].rank < vocabulary.LATER_TYPE_RANK]
            names = [index for index in names if not self._is_serial(index, has_type=bool(types))]
        elif not types:
            names = [index for index in names if not self._is_serial(index, has_type=False)]
        self._doubt_twins([index for index in types if self._claims[index].rank == 0], "type")
        self._doubt_twins([index for index in names if self._claims[index].rank == 0], "name")
        if types:
            self._chosen[types[0]] = Column(Meaning.TYPE)
        if names:
            self._chosen[names[0]] = Column(Meaning.NAME)
        if units and not types:
            self._chosen[units[0]] = Column(Meaning.TYPE if names else self._meaning_of_unit(units[0]))
        elif units and not names:
            self._chosen[units[0]] = Column(Meaning.NAME)

    def _is_serial(self, index: int, has_type: bool) -> bool:
        if self._claims[index].rank != vocabulary.ID_RANK:
            return False
        has_better = bool(self._claiming("unit")) and (has_type or not self._has_rulesets_sides())
        return has_better or are_figures(self._cells[index])

    def _has_rulesets_sides(self) -> bool:
        """Such a roster was written for refaid, where Unit has always been the type and ID the name."""
        rules, sides = self.position.rulebook.rules, self._meaning(Meaning.SIDE)
        own_sides = [side.name for side in rules.sides]
        return not rules.is_open or any(all(matching(each, own_sides) for each in self._different(at)) for at in sides)

    def _meaning_of_unit(self, index: int) -> Meaning:
        """Pikes and Bows are types. 1st Guards and Tarn Levy, each with a row to itself, are names as well."""
        if self.position.rulebook.types or any(self._claims[each].rank == 0 for each in self._claiming("count")):
            return Meaning.TYPE
        sides = self._meaning(Meaning.SIDE)
        if not sides or any(map(begins_with_ordinal, self._values(index))):
            return Meaning.UNIT
        is_type = self._has_rulesets_sides() or all(map(str.isalpha, self._values(index)))
        return Meaning.TYPE if is_type else Meaning.UNIT

    def _choose_formations(self) -> None:
        levels = [index for index in self._claiming("group") if self._holds_formations(index)]
        if levels and not self._meaning(Meaning.NAME, Meaning.UNIT):
            lowest = max(levels, key=lambda index: (level_in(self.sheet.headings[index]) or 0, index))
            if self._names_the_units(lowest, levels):
                levels.remove(lowest)
                self._chosen[lowest] = Column(Meaning.NAME)
        for index in levels:
            self._chosen[index] = Column(Meaning.FORMATION)
        for index, side in product(self._claiming("side"), self._meaning(Meaning.SIDE)):
            is_army = bare(self.sheet.headings[index]) == "army"
            is_top_level = is_army and levels and len(self._different(index)) > len(self._different(side))
            if is_top_level or (self._sides.is_part_of(index, side) and not are_figures(self._cells[index])):
                self._chosen[index] = Column(Meaning.FORMATION)

    def _holds_formations(self, index: int) -> bool:
        """A Command of 8 is a rating, and a Parent of 12 is some other row's number."""
        heading = self.sheet.headings[index]
        has_size = (level_in(heading) or 0) > 0
        return bool(first_meaning(heading)) or has_size or not are_figures(self._cells[index])

    def _names_the_units(self, lowest: int, levels: Sequence[int]) -> bool:
        """Whether the lowest level has a row for each of its members, as Regiment has beside Brigade."""
        heading = self.sheet.headings[lowest]
        if not self._meaning(*NAMING):
            return level_in(heading) is not None
        if level_in(heading) is None or (len(levels) == 1 and first_meaning(heading)):
            return False
        if not all(self._cells[lowest]) or self._holds_units(level_in(heading) or 0):
            return False
        keys = list(zip(*(self._cells[index] for index in (*self._meaning(Meaning.SIDE), *levels)), strict=True))
        return all(above != below for above, below in pairwise(keys))

    def _holds_units(self, level: int) -> bool:
        """A platoon of three tanks, or one with a squad in it, is a formation though it has only one row."""
        counts = [index for index in self._claiming("count") if self._claims[index].rank == 0]
        if any(amount_in(value) > 1 for index in counts for value in self._values(index)):
            return True
        types = [value for index in self._meaning(Meaning.TYPE) for value in self._values(index)]
        return bool(types) and all((level_in(value) or 0) > level for value in types)

    def _choose_strength(self) -> None:
        rivals = self._claiming("strength")
        if rivals and bare(self.sheet.headings[rivals[0]]) != STRENGTH.name:
            # A campaign's roster has what each unit began with, and what it has left.
            as_full = [index for index in rivals if len(self._values(index)) >= len(self._values(rivals[0]))]
            rivals = [index for index in as_full if vocabulary.speaks_of_present(self.sheet.headings[index])] + rivals
        if {"t", "toughness"} & set(map(bare, self.sheet.headings)):
            # In a profile, strength is how hard each model hits.
            rivals = [index for index in rivals if bare(self.sheet.headings[index]) not in ("strength", "str")]
        for index in rivals:
            if are_numbers(self._cells[index]):
                self._chosen[index] = STRENGTH_COLUMN
                if may_be_decimals(self._cells[index]):
                    self._doubt_decimals(self._values(index)[0], self.sheet.headings[index])
                return

    def _doubt_decimals(self, cell: str, heading: str) -> None:
        readings = f"{cell.removesuffix('.000')} or {number_in(cell)}"
        self._doubt(f"{cell} under {heading} may mean {readings}. Write the numbers without a full stop.")

    def _choose_count(self) -> None:
        rivals = [index for index in self._claiming("count") if self._may_be_count(index)]
        if len(rivals) > 1:
            rivals = [index for index in rivals if not self._numbers_the_rows(index)] or rivals[:1]
        if not rivals:
            return
        self._doubt_twins([index for index in rivals if self._claims[index].rank == 0], "count")
        index, heading = rivals[0], self.sheet.headings[rivals[0]]
        if self._claims[index].rank == vocabulary.VAGUE_COUNT_RANK:
            rows = len(self._values(index))
            if self._numbers_the_rows(index) and (rows > 3 or (rows > 2 and self._meaning(Meaning.NAME, Meaning.UNIT))):
                self.remarks.append(f"The column {heading} only numbers the rows.")
                self._chosen[index] = Column(Meaning.NOTHING)
                return
            if self._counts_models(index):
                self._chosen[index] = STRENGTH_COLUMN
                return
            if self._numbers_the_rows(index) and rows > 2:
                self._doubt(
                    f"The column '{heading}' may hold counts of units, or only row numbers. "
                    "Change its heading to Count, or remove the column."
                )
            elif self._is_large_for_a_count(index):
                self._doubt(
                    f"The column '{heading}' may be a count of units, their strength, or some other number. "
                    "Change its heading to Count, Strength or Notes."
                )
        self._chosen[index] = Column(Meaning.COUNT)

    def _may_be_count(self, index: int) -> bool:
        heading, rank = self.sheet.headings[index], self._claims[index].rank
        if rank == 0 or not self._values(index):
            return rank == 0
        if rank == vocabulary.TOTAL_RANK:
            return not any(self._is_multiple(index, other) for other in range(len(self._cells)) if other != index)
        is_among_letters = len([each for each in self.sheet.headings if len(each) == 1 and each.isalpha()]) > 1
        return are_numbers(self._cells[index]) and not (heading.isalpha() and len(heading) == 1 and is_among_letters)

    def _is_multiple(self, total: int, other: int) -> bool:
        """As a total of points is of the cost of each."""
        pairs = zip(self._cells[total], self._cells[other], strict=True)
        has_several = False
        for whole, part in ((amount_in(whole), amount_in(part)) for whole, part in pairs if whole):
            if not whole or not part or whole % part:
                return False
            has_several = has_several or part > 1
        return has_several

    def _numbers_the_rows(self, index: int) -> bool:
        """The numbers go up by one, though they may begin again for each army."""
        numbers = [amount_in(value.rstrip(".")) for value in self._values(index)]
        rises = len([1 for before, after in pairwise(numbers) if after == before + 1])
        if len(numbers) > 5 and numbers == sorted(set(numbers)):
            return 2 * rises > len(numbers)
        is_in_order = all(after in (1, before + 1) for before, after in pairwise(numbers))
        return numbers[:1] == [1] and is_in_order and 3 * rises >= 2 * (len(numbers) - 1)

    def _counts_models(self, index: int) -> bool:
        """In a list with points, Spearmen with a Number of 24 are one unit."""
        if STRENGTH_COLUMN in self._chosen.values() or self._has_rulesets_sides():
            return False
        return self._is_large_and_priced(index)

    def _is_large_and_priced(self, index: int) -> bool:
        is_large = any(amount_in(value) >= FEWEST_LIKELY_MODELS for value in self._values(index))
        return is_large and any(map(vocabulary.is_cost, self.sheet.headings))

    def _is_large_for_a_count(self, index: int) -> bool:
        """Beside the name Black Watch, 42 is not forty-two of them."""
        names = self._meaning(Meaning.NAME, Meaning.UNIT)
        if not names or not all(self._cells[names[0]]):
            return False
        return any(amount_in(value) > LARGEST_LIKELY_COUNT for value in self._values(index))

    def _choose_facts(self) -> None:
        for index in self._free():
            column = Column(Meaning.FACT, key_word(self.sheet.headings[index]))
            if column.fact in self._facts and column != STRENGTH_COLUMN and column not in self._chosen.values():
                self._chosen[index] = column

    def _choose_people(self) -> None:
        for index in self._claiming("commander"):
            if not are_figures(self._cells[index]):
                self._chosen[index] = Column(Meaning.COMMANDER)
        players = [index for index in self._free() if bare(self.sheet.headings[index]) in _PLAYERS]
        if players and ("group", "player") in self.position.rulebook.facts:
            self._chosen[players[0]] = Column(Meaning.PLAYER)

    def _choose_misspelt(self) -> None:
        meanings = {
            "side": Column(Meaning.SIDE),
            "type": Column(Meaning.TYPE),
            "name": Column(Meaning.NAME),
            "count": Column(Meaning.COUNT),
            "group": Column(Meaning.FORMATION),
            **{name: Column(Meaning.FACT, name) for name in self._facts},
        }
        for index in self._free():
            heading = self.sheet.headings[index]
            for word, column in meanings.items():
                is_slip = index not in self._claims and vocabulary.misspells(heading, word)
                if is_slip and column not in self._chosen.values():
                    self._doubt(
                        f"The heading '{heading}' looks like a misspelling of {word}. "
                        "Correct it, or change it to Notes."
                    )
                    self._chosen[index] = column

    def _choose_by_contents(self) -> None:
        armies = [index for index in self._free() if self._counts_an_army(index)]
        if len(armies) > 1 and not self._meaning(Meaning.SIDE, Meaning.COUNT):
            self._chosen |= dict.fromkeys(armies, Column(Meaning.ARMY_COUNT))
        if self._meaning(Meaning.NAME, Meaning.UNIT):
            return
        worded = [index for index in self._free() if self._values(index) and not are_figures(self._cells[index])]
        if self._meaning(Meaning.TYPE):
            # A first column of names often has an empty corner above it, or the army's name.
            if 0 in worded and (not self.sheet.headings[0] or is_well_known_army(self.sheet.headings[0])):
                self._chosen[0] = Column(Meaning.NAME)
            elif classes := [index for index in worded if self._names_classes(index)]:
                self._chosen[classes[0]] = Column(Meaning.NAME)
                self.remarks.append(f"The units are called by what is under {self.sheet.headings[classes[0]]}.")
            return
        unclaimed = [index for index in worded if index not in self._claims]
        candidates = unclaimed or self._meaning(Meaning.COMMANDER)
        if candidates:
            is_counted = self.position.rulebook.types or self._meaning(Meaning.COUNT, Meaning.ARMY_COUNT)
            self._chosen[candidates[0]] = Column(Meaning.TYPE if is_counted else Meaning.NAME)
            self.remarks.append(f"The units are called by what is under {self.sheet.column_name(candidates[0])}.")

    def _names_classes(self, index: int) -> bool:
        """A ship's class is named after a ship. A class of troops is a grade, which many share."""
        values = self._values(index)
        is_class = words_in(self.sheet.headings[index])[-1:] == ("class",)
        is_each_its_own = 2 * len(self._different(index)) > len(values)
        return is_class and is_each_its_own and not all(map(vocabulary.sounds_like_grade, values))

    def _counts_an_army(self, index: int) -> bool:
        heading = self.sheet.headings[index]
        is_army = bool(heading) and (names_a_side(heading, self.position) or is_well_known_army(heading))
        return is_army and are_numbers(self._cells[index])

    def _doubt_stray_cells(self) -> None:
        """A cell beyond the last heading may have been split from its neighbour by a comma."""
        if self.sheet.headings_at is None:
            return
        width = len(self.sheet.rows[self.sheet.headings_at].cells)
        unheaded = [index for index in range(width, len(self._cells)) if not self.sheet.headings[index]]
        ends_in_words = width > 0 and claim_of(self.sheet.headings[width - 1]) == Claim("notes")
        for row in self.sheet.full_rows:
            stray = [row.cells[index] for index in unheaded if row.cells[index]]
            if stray and not ends_in_words and (is_figure(stray[0]) or not is_figure(row.cells[width - 1])):
                sentence = (
                    f"'{shorten(stray[0])}' is in a column with no heading. "
                    "Give the column a heading, or put quotation marks round any cell that has a comma in it."
                )
                self.doubts.add(sentence, Place("", row.number))
