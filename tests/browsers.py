"""Finds the machine's browsers, and measures what they have drawn."""

import shutil

import pytest

CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
FIREFOX = ("firefox-esr", "firefox")

_TEXT_IN_SIGHT = """[...document.body.querySelectorAll(":not(script, svg *)")].filter((each) =>
    each.checkVisibility({visibilityProperty: true}) && [...each.childNodes].some((node) => node.data?.trim()))"""
SMALLEST_TYPE = f"Math.min(...{_TEXT_IN_SIGHT}.map((each) => parseFloat(getComputedStyle(each).fontSize)))"
TOO_WIDE = f"""{_TEXT_IN_SIGHT}.filter((each) => each.getBoundingClientRect().right > innerWidth + 1
    || each.clientWidth && each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent)"""
TOO_LOW = f"""{_TEXT_IN_SIGHT}.filter((each) => each.getBoundingClientRect().bottom > innerHeight + 1)
    .map((each) => each.textContent)"""


def program(*names):
    """The test is skipped if the machine has none of them."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        pytest.skip(f"{names[0]} is not installed; .ci/run shows where to get it")
    return found
