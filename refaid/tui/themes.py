"""Dark, light and high-contrast looks. Tone never carries a meaning that the words do not."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

import msgspec
from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from refaid.files import disk, folders
from refaid.refusal import Refusal

TINT = 0.16  # how much of a side's colour goes into the paper behind what it holds


class Look(NamedTuple):
    dark: bool
    paper: str
    raised: str
    selected: str
    edge: str
    ink: str
    faint: str
    accent: str
    alarm: str
    colours: dict[str, str]  # for sides


LOOKS = {
    "dark": Look(
        dark=True, paper="#14181d", raised="#2a3441", selected="#35465f", edge="#566070",
        ink="#e4e2d8", faint="#939dab", accent="#f0c25e", alarm="#ff8266",
        colours={
            "blue": "#8ec3f0", "red": "#f59a9a", "green": "#a5d68f", "purple": "#d3aef0", "orange": "#f7b077",
            "teal": "#7fd8cf", "yellow": "#ece58a", "pink": "#f7a8d8", "brown": "#d0b090", "grey": "#c0c6cf",
            "white": "#ffffff",
        },
    ),
    "light": Look(
        dark=False, paper="#faf7ef", raised="#e6dfcc", selected="#d3e0f2", edge="#9a9c9c",
        ink="#20242a", faint="#5d6570", accent="#7d5400", alarm="#b3260f",
        colours={
            "blue": "#14548f", "red": "#a02334", "green": "#2b6618", "purple": "#6a349b", "orange": "#9c4600",
            "teal": "#00625f", "yellow": "#666000", "pink": "#a01f73", "brown": "#6b4826", "grey": "#4a515c",
            "white": "#20242a",
        },
    ),
    "contrast": Look(
        dark=True, paper="#000000", raised="#303030", selected="#0000af", edge="#bcbcbc",
        ink="#ffffff", faint="#dadada", accent="#ffff00", alarm="#ff8700",
        colours={
            "blue": "#87d7ff", "red": "#ff8787", "green": "#00ff00", "purple": "#d7afff", "orange": "#ffaf5f",
            "teal": "#00ffd7", "yellow": "#ffff87", "pink": "#ffafd7", "brown": "#d7af87", "grey": "#d0d0d0",
            "white": "#ffffff",
        },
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
    """A tone is any of these words and a side's colour, each laid over the last: `red strong`, `dim on-blue`."""
    look = LOOKS.get(theme, LOOKS["dark"])
    style = Style(color=look.ink, bgcolor=look.paper)
    for word in tone.split():
        style += _style_of_word(look, word)
    return style


def _style_of_word(look: Look, word: str) -> Style:
    if word in look.colours:
        return Style(color=look.colours[word])
    if colour := look.colours.get(word.removeprefix("on-")):
        return Style(bgcolor=Color.parse(look.paper).blend(Color.parse(colour), TINT).hex)
    words = {
        "dim": Style(color=look.faint),
        "edge": Style(color=look.edge),
        "strong": Style(bold=True),
        "accent": Style(color=look.accent, bold=True),
        "alert": Style(color=look.alarm, bold=True),
        "loss": Style(color=look.alarm),
        "lit": Style(color=look.accent, bold=True, reverse=True),
        "alarm": Style(color=look.alarm, bold=True, reverse=True),
        "struck": Style(color=look.faint, strike=True),
        "code": Style(color="#ffffff", bgcolor="#000000"),
        "choice": Style(color=look.accent, underline=True),
        "button": Style(bgcolor=look.raised),
        "selected": Style(bgcolor=look.selected, bold=True),
        "fresh": Style(bgcolor=Color.parse(look.paper).blend(Color.parse(look.accent), 0.25).hex, bold=True),
        "cursor": Style(color=look.ink, bgcolor=look.paper, bold=True, reverse=True),
    }
    return words.get(word, Style())


def preferred() -> str:
    with suppress(OSError, ValueError):
        name = msgspec.json.decode(folders.preferences().read_bytes(), type=dict[str, object]).get("theme")
        if isinstance(name, str) and name in LOOKS:
            return name
    return "dark"


def prefer(name: str) -> None:
    with suppress(Refusal):
        disk.replace_file(folders.preferences(), msgspec.json.encode({"theme": name}))
