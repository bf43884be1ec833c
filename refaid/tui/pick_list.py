"""Textual's OptionList, guarded in the two places where it would raise."""

from textual import events
from textual.widgets import OptionList


class PickList(OptionList):
    def on_click(self, event: events.Click) -> None:
        # The row may have gone since it was painted.
        row = event.style.meta.get("option")
        if row is not None and row >= self.option_count:
            event.prevent_default()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("page_up", "page_down"):
            # In a very small window no row is in sight.
            return self.scrollable_content_region.area > 0
        return True
