import base64
import hmac
import shutil
import socket
import subprocess
import urllib.error
import urllib.request
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from browsers import SMALLEST_TYPE, TOO_WIDE
from edited_rules import EASIER, edit, house_game
from recorded_games import PLAYTHROUGHS, name_of, recorded
from refaid.files import folders
from refaid.game.playing import Game
from refaid.game.preview import recap
from refaid.refusal import Refusal
from refaid.reports.after_action import render_report
from refaid.web import network
from refaid.web.addresses import AddressBook, own_key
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


def test_the_shell_command_prints_addresses_and_no_code_that_a_phone_could_not_use():
    shell("new", "basic", GAME)
    with subprocess.Popen([*REFAID, "share", GAME, "--port", "0"], stdout=subprocess.PIPE, encoding="utf-8") as child:
        try:
            viewer, address = child.stdout.readline().split()
            assert (viewer, child.stdout.readline()[:5]) == ("public:", "red: ")
            assert b"Lost 0/0" in fetch(address).read()
        finally:
            child.terminate()


def test_the_page_follows_the_game_and_comes_back_after_a_restart(share, page):
    address, asked, errors = share.addresses()["german"], [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.goto(address)
    shell("run", GAME, "secret tunnel", f"note {NASTY}")
    expect(page.locator("#log li").first).to_have_text(f"Note: {NASTY}")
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
    expect(page.locator(".log").get_by_text(f"Note: {NASTY}")).to_be_visible()
    expect(page.locator("svg")).to_have_count(1)
    assert (len(asked), page.evaluate("document.documentElement.scrollWidth")) == (1, 390)
    assert page.pdf().startswith(b"%PDF")


def test_a_page_that_is_being_read_keeps_its_place_and_its_map_is_legible(page):
    shell("new", "tractor-factory", GAME)
    share = Share(GAME, port=0).start()
    try:
        page.goto(share.address("german"))
        page.get_by_role("link", name="Map").click()
        map_top = page.locator(".map").bounding_box()["y"]
        shell("run", GAME, "move g1 Orlovka")
        expect(page.locator(".map .counter", has_text="g1")).to_be_visible()
    finally:
        share.stop()
    assert 0 < map_top < 844 and abs(page.locator(".map").bounding_box()["y"] - map_top) < 30
    assert page.evaluate(SMALLEST_TYPE) >= 14 and page.evaluate(TOO_WIDE) == []


@pytest.mark.parametrize("path", PLAYTHROUGHS, ids=name_of)
def test_the_report_fits_a_small_phone_even_with_long_names(page, path):
    game = recorded(path)
    side = game.view().sides[0]
    game.play(f"set {side} name={'Panzergrenadier' * 4}")
    game.play(f"add {side} {game.view().units(status=None)[0].type} name={'W' * 100}")
    Path("r.html").write_bytes(render_report(".html", game.view(), game.history.entries))
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(Path("r.html").resolve().as_uri())
    assert page.evaluate(TOO_WIDE) == []


def test_a_game_comes_back_on_its_own_port_when_the_usual_one_is_taken(monkeypatch):
    shell("new", "basic", GAME)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(network, "USUAL_PORTS", [taken.getsockname()[1]])
        addresses = []
        for _ in range(2):
            share = Share(GAME).start()
            addresses.append(share.address("red"))
            assert b"Page of the Red side" in fetch(addresses[-1]).read()
            share.stop()
    assert addresses[0] == addresses[1]


def test_the_referee_is_told_when_the_games_own_port_has_been_taken(monkeypatch):
    monkeypatch.setattr(network, "USUAL_PORTS", [])
    shell("new", "basic", GAME)
    first = Share(GAME)
    second = Share(GAME)
    for share in (first, second):
        share.stop()
    assert first.warning == ""
    assert second.warning.startswith(f"Another program has port {first.port}, so the addresses have changed")


def test_a_game_that_was_shared_says_on_opening_how_to_share_it_again():
    shell("new", "basic", GAME)
    shell("run", GAME, "note begun")
    with Game.open(GAME) as game:
        assert "F6" not in recap(game)
        Share(GAME).stop()
        assert recap(game).endswith("Press F6 to share it again.")


def test_the_addresses_of_a_deleted_game_do_not_show_its_namesake(share, page):
    old = share.addresses()
    page.goto(old["soviet"])
    expect(page.locator("main")).to_contain_text("Partisan")
    GAME.unlink()
    shell("new", "route-patrol", GAME, "--set", "soviet.force=partisans")
    expect(page.locator("#lost")).to_contain_text("no longer works")
    assert "Partisan" not in page.locator("body").inner_text()
    for address in old.values():
        with pytest.raises(urllib.error.HTTPError, match="404"):
            fetch(address)


def test_a_changed_address_stops_at_once_and_for_good_and_the_others_stay(share):
    old = share.addresses()
    with fetch(f"{old['soviet']}/events", timeout=30) as events:
        share.change_address("soviet")
        assert b"event: gone\n" in list(events)
    with pytest.raises(urllib.error.HTTPError, match="404"):
        fetch(old["soviet"])
    new = share.addresses()
    assert [viewer for viewer in old if old[viewer] != new[viewer]] == ["soviet"]
    assert tokens_of(GAME) == {urlsplit(address).path for address in new.values()}


def test_an_address_is_made_as_release_1_0_0_made_it():
    book = AddressBook("game")
    digest = hmac.digest(own_key(), b"game/red", "sha256")
    assert book.token("red") == base64.urlsafe_b64encode(digest[:18]).decode()


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"port": 99999999}', b'{"port": -1, "host": "x"}', b"\xff"])
def test_damaged_notes_of_how_it_was_shared_do_not_stop_it(damage, monkeypatch):
    shell("new", "basic", GAME)
    monkeypatch.setattr(network, "USUAL_PORTS", [])
    Share(GAME).stop()
    (notes,) = (folders.state() / "shared").iterdir()
    notes.write_bytes(damage)
    share = Share(GAME).start()
    try:
        assert b"Public page" in fetch(share.address("public")).read()
    finally:
        share.stop()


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
