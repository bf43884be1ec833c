"""The shell commands. Each imports what it needs as it runs, so that none pays for another's libraries."""

import io
import os
import sys

from refaid.cli.group import refaid


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # On Windows click would expand $NAME, %% and * inside a table line.
        refaid(prog_name="refaid", windows_expand_args=False)
    except Exception as error:
        if os.environ.get("REFAID_TRACEBACK"):
            raise
        sys.exit(_unforeseen(error))


def _unforeseen(error: Exception) -> str:
    from refaid.engine.guard import describe

    return (
        f"refaid has met a fault of its own, or something in a file that it cannot use ({describe(error)}). "
        "Whatever it had saved is safe. For a report to its makers, set REFAID_TRACEBACK=1 and run it again."
    )
