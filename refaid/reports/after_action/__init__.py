"""The after-action report, as a page, as Markdown and as CSV."""

from collections.abc import Sequence

from refaid.engine.entries import Entry
from refaid.engine.position import Position
from refaid.refusal import Refusal
from refaid.reports.after_action.markdown import as_markdown
from refaid.reports.after_action.page import as_page
from refaid.reports.after_action.spreadsheet import as_csv


def render_report(suffix: str, view: Position, entries: Sequence[Entry]) -> bytes:
    writers = {".html": as_page, ".htm": as_page, ".md": as_markdown, ".csv": as_csv}
    if suffix not in writers:
        raise Refusal(f"A report cannot be a '{suffix}' file. End its name with .html, .md or .csv.")
    return writers[suffix](view, entries).encode()
