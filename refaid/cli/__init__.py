"""The shell commands. Each imports what it needs as it runs, so that none pays for another's libraries."""

import io
import sys

from refaid.cli.group import refaid


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # On Windows click would expand $NAME, %% and * inside a table line.
    refaid(prog_name="refaid", windows_expand_args=False)
