import shutil
import subprocess
import urllib.error
import urllib.request
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from edited_rules import EASIER, edit, house_game
from refaid.refusal import Refusal
from refaid.web.server import Share
from table import REFAID, shell

GAME = Path("g.refaid")
NASTY = "<img src=x onerror=document.title=1>"

fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


@pytest.fixture
def share():
    shell("new", "route-patrol", GAME, "--set", "soviet.force=partisans")
    share = Share(GAME, port=0).start()
    yield share
    share.stop()


@pytest.fixture
def page():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        pytest.skip("no Chromium on this machine; install your system's chromium package")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        yield browser.new_page(viewport={"width": 390, "height": 844})
        browser.close()


def test_each_address_gives_its_own_view_and_no_other_gives_anything(share):
    found = share.addresses()
    assert {viewer: b"Partisan" in fetch(address).read() for viewer, address in found.items()} == {
        "public": False,
        "german": False,
        "soviet": True,
    }
    base, _, token = found["public"].rpartition("/")
    assert (urlsplit(base).hostname, len(token)) == ("127.0.0.1", 24)
    for path in ("", "events", "referee", token[:-1], f"{token[:-1]}/events", f"{token}/more", "%C3%A9"):
        with pytest.raises(urllib.error.HTTPError, match="404"):
            fetch(f"{base}/{path}")


def test_a_port_in_use_is_refused(share):
    with pytest.raises(Refusal, match="--port"):
        Share(GAME, urlsplit(share.addresses()["public"]).port)


def test_the_shell_command_prints_addresses_and_codes():
    shell("new", "basic", GAME)
    with subprocess.Popen([*REFAID, "share", GAME, "--port", "0"], stdout=subprocess.PIPE, encoding="utf-8") as child:
        try:
            viewer, address = child.stdout.readline().split()
            assert (viewer, "█" in child.stdout.readline()) == ("public:", True)
            assert b"Lost 0/0" in fetch(address).read()
        finally:
            child.terminate()


def test_the_page_follows_the_game_and_comes_back_after_a_restart(share, page):
    address, asked, errors = share.addresses()["german"], [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.goto(address)
    shell("run", GAME, "secret tunnel", f"note {NASTY}")
    expect(page.locator("#latest")).to_have_text(f"Note: {NASTY}")
    assert (page.title(), errors, "tunnel" in page.content()) == ("Route Patrol", [], False)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    share.stop()
    expect(page.locator("#lost")).to_be_visible()
    shell("run", GAME, "kill german ht")
    again = Share(GAME, urlsplit(address).port).start()
    try:
        expect(page.locator(".score").first).to_contain_text("Lost 1/11", timeout=20_000)
        expect(page.locator("#lost")).to_be_hidden()
    finally:
        again.stop()
    assert set(asked) == {address, f"{address}/events"}


def test_the_report_stands_alone_and_prints(page):
    shell("new", "hedgehog", GAME)
    shell("run", GAME, f"note {NASTY}", "k gi x4", "nn", "r morale 5 5")
    shell("report", GAME, "-o", "r.html")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(Path("r.html").resolve().as_uri())
    expect(page.get_by_text(f"Note: {NASTY}")).to_be_visible()
    expect(page.locator("svg")).to_have_count(2)
    assert (len(asked), page.evaluate("document.documentElement.scrollWidth")) == (1, 390)
    assert page.pdf().startswith(b"%PDF")


def tokens_of(game):
    share = Share(game, port=0).start()
    try:
        return {urlsplit(address).path for address in share.addresses().values()}
    finally:
        share.stop()


def test_someone_given_the_games_file_cannot_work_out_its_addresses(tmp_path):
    shell("new", "basic", GAME)
    mine = tokens_of(GAME)
    assert (len(mine), tokens_of(GAME)) == (3, mine)
    # Without what refaid keeps apart from its games, this is another person's computer.
    shutil.rmtree(tmp_path / "state")
    assert tokens_of(GAME) & mine == set()


def test_two_games_share_no_address():
    other = Path("other.refaid")
    for game in (GAME, other):
        shell("new", "basic", game, "--seed", 1)
    assert tokens_of(GAME) & tokens_of(other) == set()


def test_the_page_follows_an_edited_ruleset():
    with house_game() as game:
        share = Share(game.path, port=0).start()
        try:
            address = share.addresses()["public"]
            assert "March" not in fetch(address).read().decode()
            edit(('"move"', '"march"'), EASIER)
            game.play("reload")
            with fetch(f"{address}/events", timeout=30) as events:
                assert any(b"The rules have changed" in line for line in islice(events, 2_000))
            page = fetch(address).read().decode()
        finally:
            share.stop()
    words = ("The rules have changed", "March", "private folder", "at_least")
    assert [word for word in words if word in page] == ["The rules have changed", "March"]
