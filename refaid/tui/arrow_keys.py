"""What the arrow keys, Enter and Esc do on the dashboard. Any other key goes to the command line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual import events

from refaid.commands.filling import Filling
from refaid.engine.facts import DICE
from refaid.engine.state import side_holding
from refaid.reports.pointing import Fold, Point, PointAtEntry
from refaid.tui.cursor import STEPS, Cursor
from refaid.tui.hand import place_of
from refaid.tui.matter import Matter
from refaid.tui.requests import GiveFace, GiveWords, Press, Scroll

if TYPE_CHECKING:
    from refaid.tui.dashboard import Dashboard


class ArrowKeys:
    def __init__(self, screen: Dashboard) -> None:
        self._screen = screen
        self._attention = screen.attention
        self.cursor = Cursor(screen, screen.line, screen.board, screen.requests, screen.bar, screen.footer)
        self._began_with = ""  # the label of the button whose action is in hand

    def leave_line(self, key: str) -> None:
        """For a key that has nothing to do on the command line."""
        if key == "escape":
            self._back_out()
        elif key == "down":
            self._go_to_armies()
        elif self._screen.refereeing.anyway and key == "left":
            self.cursor.to_bar()
        elif self._screen.matter is None or not self.cursor.to_card(self._way_on() if key == "right" else None):
            self.cursor.to_bar(last=key == "right")
        self._follow_cursor()

    def _way_on(self) -> Press:
        return Press.GO_ON if isinstance(self._screen.matter, Filling) else Press.ROLL_IT

    def take_key(self, event: events.Key) -> None:
        if self.cursor.pane is None:
            return
        event.stop()
        event.prevent_default()
        if event.key in STEPS:
            self.cursor.move(event.key, self._attention.selected)
        elif event.key in ("tab", "shift+tab"):
            self.cursor.to_next_pane(1 if event.key == "tab" else -1)
        elif event.key == "enter":
            self._press()
        elif event.key == "escape":
            self._back_out()
        else:
            self.cursor.to_line()
            self._screen.line.post_message(events.Key(event.key, event.character))
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        """The selection goes where the cursor does, unless a target is being chosen."""
        click, attention = self.cursor.click, self._attention
        if isinstance(click, Point) and click != attention.selected and not attention.filling:
            if self.cursor.pane is not self._screen.board.card:
                self._screen.select(click)
        elif isinstance(click, PointAtEntry) and attention.entry not in (None, click.number):
            self._screen.carry_out(click)
        self._screen.show_hint()

    def _back_out(self) -> None:
        self._screen.refereeing.begin_afresh()
        self._began_with = ""
        was_filling = self._attention.filling is not None
        self._attention.back_out()
        self._screen.redraw()
        if self.cursor.pane and self._attention.filling:
            self.cursor.to_card()
        elif self.cursor.pane and was_filling:
            self.cursor.to_bar()
        else:
            self.cursor.to_line()

    def _press(self) -> None:
        screen, pane, click = self._screen, self.cursor.pane, self.cursor.click
        if pane and isinstance(click, Scroll):
            pane.scroll_rows(click.rows)
            return
        matter_before = screen.matter
        was_choosing = self._attention.filling is not None
        label_before = self._button_under_cursor()
        if label_before:
            self._began_with = label_before if isinstance(click, Filling) else ""
        screen.carry_out(click)
        if screen.refereeing.is_public or isinstance(click, Fold) or pane is screen.footer:
            self.keep_cursor_in_sight()
        elif screen.refereeing.anyway:
            # Not on Allow it, where one Enter too many would overrule the rule.
            self.cursor.to_line()
        elif isinstance(click, Point) and not was_choosing:
            self.cursor.to_bar()
        elif not self._stays_to_give_more(click, matter_before):
            self._go_to_what_is_wanted(has_changed=screen.matter != matter_before)
            self._leave_replaced_button(label_before)

    def _leave_replaced_button(self, label_before: str) -> None:
        """Restore takes the place of Destroy, and one Enter too many would press it."""
        selected, label = self._attention.selected, self._button_under_cursor()
        if selected and label_before and label and label != label_before:
            self.cursor.to_armies(selected, None)

    def _stays_to_give_more(self, click: object, matter_before: Matter) -> bool:
        """Another face or another tick, or another choice after one that was refused."""
        if isinstance(click, Point):
            return self._screen.matter == matter_before
        return isinstance(click, GiveFace | GiveWords) and self.cursor.click == click

    def _go_to_what_is_wanted(self, has_changed: bool) -> None:
        matter = self._screen.matter
        if isinstance(matter, Filling) and matter.asking and self._go_to_target(matter):
            return
        # A referee who is logging hits keeps his place on the bar, unless the card has something new for him.
        keeps_place = bool(self._button_under_cursor())
        if matter is not None and (has_changed or not keeps_place) and self.cursor.to_card(self._usual_way(matter)):
            return
        if not keeps_place:
            self._return_to_bar()

    def _usual_way(self, matter: Matter) -> Press | None:
        if isinstance(matter, Filling) and not matter.asking:
            return Press.GO_ON
        return Press.ROLL_IT if self._screen.game.view().get(DICE) == "aid" else None

    def _return_to_bar(self) -> None:
        """To the button that began it, since one battery's shot is followed by the next."""
        bar = self._screen.bar
        began_with, self._began_with = self._began_with, ""
        is_for_game = self._attention.selected is None
        again = [span.click for span in bar.buttons() if span.text == began_with and is_for_game]
        if again:
            self.cursor.put(bar, bar.stop_for(again[0]))
        else:
            self.cursor.to_bar(last=is_for_game)

    def _button_under_cursor(self) -> str:
        """Its label, if it is on the action bar."""
        bar, click = self._screen.bar, self.cursor.click
        if self.cursor.pane is not bar:
            return ""
        return next((span.text for span in bar.buttons() if span.click == click), "")

    def _go_to_target(self, filling: Filling) -> bool:
        """False if what is being asked for is not pointed at."""
        view = self._screen.game.view()
        if set(filling.options(view)) & set(self._screen.board.places):
            selected = self._attention.selected
            self.cursor.to_map(place_of(selected, view) if selected else None)
        elif filling.takes_the_next_click and not filling.options(view):
            self._go_to_armies()
        else:
            return False
        return True

    def _go_to_armies(self) -> None:
        view, selected = self._screen.refereeing.view, self._attention.selected
        filling = self._attention.filling
        if filling is None:
            self.cursor.to_armies(selected, None)
            return
        own_side = side_holding(selected.holder(view)) if selected else None
        side = view.enemy(own_side) if own_side else view.clock.side
        if likely := filling.likely_target(side, view):
            self.cursor.to_armies(Point.at(likely), side_holding(likely))
        else:
            self.cursor.to_armies(None if own_side else selected, side)

    def follow_dialog(self) -> None:
        """One who came to a dialog by the arrow keys goes on by them."""
        if self.cursor.pane:
            self._go_to_what_is_wanted(has_changed=True)
            self._screen.show_hint()

    def keep_cursor_in_sight(self) -> None:
        if self.cursor.pane and self.cursor.click is None:
            self.cursor.to_line()
