from pathlib import Path

import pytest

from browsers import SMALLEST_TYPE, TOO_LOW, TOO_WIDE
from recorded_games import PLAYTHROUGHS
from refaid.reports.web_pages.html import render_template
from refaid.reports.web_pages.log import LogWriter
from refaid.reports.web_pages.screen import screen_html
from table import game_of

# A 720p screen has the least room, and monospace is the widest of these fonts.
SCREENS = [(1280, 720, "monospace"), (1920, 1080, "serif"), (1280, 720, "sans-serif"), (1920, 1080, "monospace")]
SMALLEST_FOR_A_ROOM = 0.022  # of the screen's height
MEASURE = f"""(html) => {{
    showScreen(html);
    const missing = [...document.querySelectorAll(".box:not(.extra, #log), .map")].filter((box) => !box.offsetHeight);
    return [[...{TOO_WIDE}, ...{TOO_LOW}, ...missing.map((box) => box.id)], {SMALLEST_TYPE}];
}}"""


def public_screen(game):
    return screen_html(game.view("public"), game.history.entries, LogWriter())


def open_page(page, screen):
    html = render_template(
        "page.html", title="", screen=screen, nonce="", is_live=True, may_act=False, silence_ms=10**9
    )
    # With no server there is nothing to follow, and the test hands the page each screen itself.
    page.add_init_script("window.EventSource = class { static CLOSED = 2; close() {} addEventListener() {} };")
    Path("page.html").write_text(html, encoding="utf-8")
    page.goto(Path("page.html").resolve().as_uri())


@pytest.mark.parametrize("path", PLAYTHROUGHS, ids=lambda path: path.stem)
def test_every_moment_of_every_scenario_fits_in_type_that_a_room_can_read(page, path):
    game = game_of(path.stem)
    moments = [public_screen(game)]
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("> "):
            game.play(line[2:])
            moments.append(public_screen(game))
    open_page(page, moments[0])
    for place, (width, height, font) in enumerate(SCREENS):
        page.set_viewport_size({"width": width, "height": height})
        page.add_style_tag(content=f"html {{ font-family: {font} }}")
        for number in range(place, len(moments), 6) if place else range(len(moments)):
            out_of_sight, smallest = page.evaluate(MEASURE, moments[number])
            assert out_of_sight == [], (number, width, font)
            assert smallest >= height * SMALLEST_FOR_A_ROOM, (number, width, font)


def test_six_large_armies_with_long_names_still_fit(page):
    game = game_of("basic", f"set sides={','.join(letter * 30 for letter in 'ABCDEF')}")
    for side in game.view().sides:
        for number in range(12):
            game.play(f"add {side} {'type' * 6}{number} x30 group=Brigade{number}")
    page.set_viewport_size({"width": 1280, "height": 720})
    open_page(page, "")
    assert page.evaluate(MEASURE, public_screen(game))[0] == []


def test_it_fits_itself_again_when_the_font_changes(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    open_page(page, public_screen(game_of("tractor-factory", "artillery s1 inf x6")))
    page.add_style_tag(content="* { font-family: monospace !important; letter-spacing: .2em }")
    page.wait_for_function(f"[...{TOO_WIDE}, ...{TOO_LOW}].length === 0", timeout=10_000)
    assert page.locator(".map").is_visible()
