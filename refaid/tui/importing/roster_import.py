"""Shows what was understood of a roster or an army list, and lets the referee change it before anything is added."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from refaid.commands.parsing import Line
from refaid.engine.arranging import check_side_labels
from refaid.files.rosters.armies import Posting, army_key
from refaid.files.sources import Source
from refaid.files.text_encodings import ENCODINGS
from refaid.game.playing import Game
from refaid.refusal import Refusal
from refaid.reports.spans import Spans, button
from refaid.tui.dialogs.ask import Ask
from refaid.tui.dialogs.contents import Drawing
from refaid.tui.dialogs.dialog import Dialog
from refaid.tui.dialogs.pick import PickDialog
from refaid.tui.dialogs.rows import Close, button_row, rule
from refaid.tui.importing import options
from refaid.tui.importing.review import Review
from refaid.tui.importing.review_rows import (
    PickColumn,
    PickEncoding,
    PickHeadings,
    PickSide,
    SwitchHeadingRows,
    SwitchSheet,
    review_rows,
)
from refaid.tui.panes.text import paragraphs
from refaid.words import bare, counted, listing, shorten

T = TypeVar("T")
NOTICE_ROWS = 2


@dataclass(frozen=True)
class Import:
    """A click on Import."""


@dataclass(frozen=True)
class LeaveOutFaults:
    """A click on the button that drops the rows with faults."""


class RosterImport(Dialog[Line]):
    """The line that it finishes with holds the rows, so it needs no file."""

    WIDEST = 120
    IS_ALWAYS_TALL = True

    def __init__(self, game: Game, source: Source) -> None:
        super().__init__(f"Import {shorten(source.path.name, 50)}" if source.path else "Import what was pasted")
        self._game = game
        self._review = Review(game.view(), source)
        self._refusal = ""
        self._is_changed = False

    def draw(self, cells: int) -> Drawing:
        review = self._review
        label = "Import" if review.faults() else f"Import {counted(review.units, 'unit')}"
        buttons = [button("Cancel", Close())]
        if not review.unreadable:
            buttons.insert(0, button(label, Import()))
        if faulty := review.faulty_rows():
            buttons.insert(0, button(f"Leave out {counted(len(faulty), 'faulty row')}", LeaveOutFaults()))
        foot = [rule(cells), *self._notice(cells), button_row("Arrows or Tab move   Enter picks", buttons, cells)]
        return Drawing([], review_rows(review, cells), foot)

    def _notice(self, cells: int) -> list[Spans]:
        review = self._review
        faults = [self._refusal] if self._refusal else review.faults()
        if review.unreadable:
            return []
        if faults:
            count = f"{len(faults)} faults. " if len(faults) > 1 else ""
            return paragraphs(f"✗ {count}{faults[0]}", cells, "alert")[:NOTICE_ROWS]
        if review.doubts:
            return paragraphs(f"Check this. {' '.join(review.doubts)}", cells, "accent")[:NOTICE_ROWS]
        return []

    def begin(self) -> None:
        review = self._review
        if review.intake.unplaced:
            self.point_at(PickSide(review.intake.unplaced[0].name))
        elif review.faults() or review.doubts:
            # So that Enter does not add what the referee has been asked to look at.
            first_clicks = map(self.contents.first_click, (SwitchSheet, PickColumn, PickEncoding, Close))
            self.point_at(next(filter(None, first_clicks)))
        else:
            self.point_at(Import())

    def holds_typing(self) -> bool:
        return self._is_changed or self._review.source.path is None

    def take_key(self, key: str) -> bool:
        if key == "end":
            self.point_at(Close() if self._review.unreadable else Import())
            return True
        return super().take_key("enter" if key == "space" else key)

    def pressed(self, click: object) -> None:
        review = self._review
        if isinstance(click, Import):
            self._import()
        elif isinstance(click, LeaveOutFaults):
            review.leave_out_faulty_rows()
            self._changed()
            self.begin()
        elif isinstance(click, PickColumn):
            self._pick_column(click)
        elif isinstance(click, PickSide):
            self._pick_side(click.army)
        elif isinstance(click, PickHeadings):
            self._pick_headings(click.sheet)
        elif isinstance(click, PickEncoding):
            encodings = [(label, encoding) for encoding, label in ENCODINGS.items()]
            now = review.source.encoding or review.contents.guessed_encoding
            self._pick("Which letters is it written in?", encodings, now, review.set_encoding)
        elif isinstance(click, SwitchSheet):
            review.switch_sheet(click.sheet)
            self._changed()
        elif isinstance(click, SwitchHeadingRows):
            review.switch_heading_rows(click.sheet)
            self._changed()

    def _import(self) -> None:
        if self._review.faults():
            self.begin()
            return
        line = self._review.line()
        try:
            self._game.command_for(line)
            self._game.trial(line)
        except Refusal as refusal:
            self._refusal = str(refusal)
            self.redraw()
        else:
            self.finish(line)

    def _changed(self) -> None:
        self._refusal, self._is_changed = "", True
        self.redraw()

    def _pick(
        self, title: str, choices: Sequence[tuple[str, T]], now: object, take: Callable[[T], None], about: str = ""
    ) -> None:
        start = next((place for place, (_, choice) in enumerate(choices) if choice == now), 0)
        self.app.push_screen(PickDialog(title, choices, about, start), partial(self._picked, take))

    def _picked(self, take: Callable[[T], None], choice: T | None) -> None:
        if choice is None:
            return
        try:
            take(choice)
        except Refusal as refusal:
            self._refusal = str(refusal)
            self.redraw()
        else:
            self._changed()

    def _pick_column(self, click: PickColumn) -> None:
        layout = self._review.layouts[click.sheet]
        sheet = layout.sheet
        different = dict.fromkeys(cell for cell in sheet.column(click.index) if cell)
        about = shorten(f"It has {listing(map(shorten, different), most=4)}.", 70) if different else "It is empty."
        choices = options.column_options(layout, click.index, self._review.position)
        take = partial(self._review.set_column, click.sheet, click.index)
        self._pick(
            f"What is {shorten(sheet.column_name(click.index))}?", choices, layout.columns[click.index], take, about
        )

    def _pick_headings(self, place: int) -> None:
        def take(index: int) -> None:
            self._review.set_headings(place, None if index == options.NO_HEADINGS else index)

        sheet = self._review.layouts[place].sheet
        self._pick("Which row has the headings?", options.headings_options(sheet), sheet.headings_at, take)

    def _pick_side(self, army: str) -> None:
        def take(posting: Posting) -> None:
            if posting == options.ANOTHER_NAME:
                self.app.push_screen(Ask("A new side", {"Name": ""}, self._side_named), partial(self._picked, take))
                return
            self._review.post(army, posting)
            self.redraw()
            if unplaced := self._review.intake.unplaced:
                self.point_at(PickSide(unplaced[0].name))

        now = self._review.postings.get(army_key(army))
        title = f"Which side is {shorten(army)}?" if army else "Which side is this army?"
        self._pick(title, options.posting_options(army, self._review), now, take)

    def _side_named(self, typed: dict[str, str]) -> Posting:
        """The name of a side that there is already, or is about to be, means that side."""
        name, position = " ".join(typed["Name"].split()), self._review.position
        if not name:
            raise Refusal("Type a name for the side, such as French.")
        for side in position.sides:
            if bare(name) in (bare(side), bare(position.label(side))):
                return Posting(side)
        for posting in self._review.postings.values():
            if bare(name) == bare(posting.label):
                return posting
        check_side_labels([name, position.label(position.sides[0])])
        return Posting(label=name)
