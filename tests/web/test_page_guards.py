"""The guards on pages and addresses that need no browser."""

import stat
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from refaid import limits
from refaid.engine.entries import Sent
from refaid.files import folders
from refaid.phones.inbox import Inbox
from refaid.web.addresses import own_key
from refaid.web.server import Share
from refaid.web.site import Site
from table import shell

GAME = Path("g.refaid")


@pytest.fixture
def get():
    """Gives the reply to a viewer's request, whose connection stays open until the test ends."""
    shell("new", "basic", GAME)
    share = Share(GAME, port=0).start()
    with ExitStack() as stack:
        stack.callback(share.stop)

        def get(viewer, route=""):
            connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", share.port, timeout=30)))
            connection.request("GET", f"/{share.site.addresses.token(viewer)}{route}")
            return stack.enter_context(connection.getresponse())

        yield get


@pytest.mark.parametrize("route", ["", "/log"])
def test_only_the_public_page_can_be_put_inside_another_sites(get, route):
    policies = {viewer: get(viewer, route).headers["Content-Security-Policy"] for viewer in ("public", "red", "blue")}
    assert [viewer for viewer, policy in policies.items() if "frame-ancestors 'none'" in policy] == ["red", "blue"]


@pytest.mark.parametrize("route", ["", "/log", "/events"])
def test_a_sides_page_is_neither_cached_nor_named_to_other_sites(get, route):
    headers = get("red", route).headers
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "no-referrer")


def test_each_viewer_may_ask_for_the_whole_log_only_so_often(get, monkeypatch):
    monkeypatch.setattr(limits, "RATE_SECONDS", 10**6)
    statuses = [get("red", "/log").status for _ in range(limits.REQUESTS_AT_A_TIME + 1)]
    assert statuses == [200] * limits.REQUESTS_AT_A_TIME + [429]
    assert get("blue", "/log").status == 200


def test_each_address_can_be_open_in_only_so_many_places(get, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_PAGES", 2)
    for _ in range(2):
        # A page counts as open once it has been sent its first screen.
        assert any(line.startswith(b"data:") for line in get("red", "/events"))
    assert (get("red", "/events").status, get("blue", "/events").status) == (429, 200)


def test_requests_and_trust_end_when_another_game_takes_the_file():
    shell("new", "basic", GAME)
    shell("run", GAME, "add red foot name=Guards strength=6")
    inbox = Inbox()
    inbox.switch(is_open=True)
    inbox.trust("red", True)
    site = Site(GAME, inbox)
    site.replies.take(Sent("red", "a"), ["unit:red/Guards", "do:lose"], "Hit: Guards")
    old_token = site.addresses.token("red")
    assert (site.viewer_at(old_token), len(inbox.waiting())) == ("red", 1)

    GAME.unlink()
    shell("new", "basic", GAME)
    site.catch_up(at_once=True)
    assert (site.viewer_at(old_token), inbox.is_open, inbox.trusted, inbox.waiting()) == (None, False, frozenset(), [])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permission bits")
def test_only_its_owner_can_read_the_key_that_addresses_are_made_from():
    own_key()
    assert stat.S_IMODE((folders.state() / "share.key").stat().st_mode) == 0o600
