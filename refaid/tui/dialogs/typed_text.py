"""Text being typed in a dialog.

Textual's Input is mounted and focused some time after it is asked for. A form's fields come and go with
each key, so keys typed ahead would land in the wrong one. This is plain data, changed as each key arrives.
"""

import re

from rich.cells import cell_len

from refaid import limits
from refaid.reports.spans import Span, Spans, exactly
from refaid.words import clean


class TypedText:
    def __init__(self, text: str = "") -> None:
        self.text = ""
        self.caret = 0
        self.is_selected = False  # so that typing replaces it, and an editing key keeps it
        self.put(text)

    def put(self, text: str) -> None:
        self.text = clean(text)
        self.caret = len(self.text)
        self.is_selected = False

    def insert(self, typed: str) -> None:
        if self.is_selected:
            self.put("")
        # Room for one letter too many, so that a line that is too long is refused rather than cut.
        room = max(0, limits.LINE_LENGTH + 1 - len(self.text))
        typed = clean(typed)[:room]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)

    def edit(self, key: str) -> bool:
        """False if the key does nothing here, as an arrow does at the text's end."""
        before, after = self.text[: self.caret], self.text[self.caret :]
        if key == "backspace":
            before = before[:-1]
        elif key in ("delete", "ctrl+d"):
            after = after[1:]
        elif key == "ctrl+u":
            before = ""
        elif key == "ctrl+k":
            after = ""
        elif key == "ctrl+w":
            before = re.sub(r"\S+$", "", before.rstrip())
        elif key in ("home", "ctrl+a"):
            before, after = "", self.text
        elif key in ("end", "ctrl+e"):
            before, after = self.text, ""
        elif key == "left" and before:
            before, after = before[:-1], before[-1] + after
        elif key == "right" and after:
            before, after = before + after[0], after[1:]
        else:
            return False
        self.text, self.caret, self.is_selected = before + after, len(before), False
        return True

    def box(self, cells: int, has_caret: bool, hint: str = "", click: object = None) -> Spans:
        """The text on a raised ground, scrolled to show the caret. The hint stands in while it is empty."""
        if not self.text:
            spans = [Span(" ", "cursor" if has_caret else "button"), Span(clean(hint), "button dim")]
        elif has_caret:
            spans = self._with_caret(cells)
        else:
            spans = [Span(f" {self.text}", "button")]
        return [Span(span.text, span.tone or "button", click) for span in exactly(spans, cells)]

    def _with_caret(self, cells: int) -> Spans:
        before = self.text[max(0, self.caret - cells) : self.caret]
        while before and cell_len(before) > cells - 4:
            before = before[1:]
        lead = " " if len(before) == self.caret else "…"
        under = self.text[self.caret : self.caret + 1] or " "
        tone = "selected" if self.is_selected else "button"
        return [
            Span(lead, "button"),
            Span(before, tone),
            Span(under, "cursor"),
            Span(self.text[self.caret + 1 :], tone),
        ]
