"""Dark, light and high-contrast looks. Tone never carries a meaning that the words do not."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

import msgspec
from rich.style import Style
from textual.theme import Theme

from refaid.files import disk, folders
from refaid.refusal import Refusal


class Look(NamedTuple):
    dark: bool
    paper: str
    raised: str
    ink: str
    faint: str
    accent: str
    alarm: str
    sides: tuple[str, str, str, str]


LOOKS = {
    "dark": Look(
        True, "#14181d", "#232a33", "#e4e2d8", "#939dab", "#f0c25e", "#ff8266",
        ("#8ec3f0", "#f59a9a", "#a5d68f", "#d3aef0"),
    ),
    "light": Look(
        False, "#faf7ef", "#e9e3d3", "#20242a", "#5d6570", "#7d5400", "#b3260f",
        ("#14548f", "#a02334", "#2b6618", "#6a349b"),
    ),
    "contrast": Look(
        True, "#000000", "#1c1c1c", "#ffffff", "#dadada", "#ffff00", "#ff8700",
        ("#00ffff", "#ffafd7", "#00ff00", "#d7afff"),
    ),
}  # fmt: skip


def theme_of(name: str) -> Theme:
    look = LOOKS[name]
    cursor = {"block-cursor-background": look.accent, "block-cursor-foreground": look.paper}
    return Theme(
        name,
        primary=look.accent,
        error=look.alarm,
        foreground=look.ink,
        background=look.paper,
        surface=look.paper,
        panel=look.raised,
        dark=look.dark,
        variables={**cursor, "text-muted": look.faint, "text-disabled": look.faint},
    )


@cache
def style_of(theme: str, tone: str) -> Style:
    look = LOOKS.get(theme, LOOKS["dark"])
    tones = {
        "dim": Style(color=look.faint),
        "strong": Style(bold=True),
        "accent": Style(color=look.accent, bold=True),
        "alert": Style(color=look.alarm, bold=True),
        "loss": Style(color=look.alarm),
        "lit": Style(color=look.accent, bold=True, reverse=True),
        "struck": Style(color=look.faint, strike=True),
        "code": Style(color="#ffffff", bgcolor="#000000"),
        "choice": Style(color=look.accent, underline=True),
    }
    tones |= {f"side{place}": Style(color=color, bold=True) for place, color in enumerate(look.sides)}
    return Style(color=look.ink, bgcolor=look.paper) + tones.get(tone, Style())


def preferred() -> str:
    with suppress(OSError, ValueError):
        name = msgspec.json.decode(folders.preferences().read_bytes(), type=dict[str, object]).get("theme")
        if isinstance(name, str) and name in LOOKS:
            return name
    return "dark"


def prefer(name: str) -> None:
    with suppress(Refusal):
        disk.replace_file(folders.preferences(), msgspec.json.encode({"theme": name}))
