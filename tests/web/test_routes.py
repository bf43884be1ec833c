import json
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from refaid import limits
from refaid.web.server import Share
from table import ROOT

GAME = Path("g.refaid")
HIT = {"id": "a1", "taps": ["unit:red/Guards", "do:lose"], "words": "Hit: Guards"}


def post(share, viewer, route, body, **headers):
    headers = {"Content-Type": "application/json"} | {key.replace("_", "-"): value for key, value in headers.items()}
    data = json.dumps(body) if isinstance(body, dict) else body
    with closing(HTTPConnection("127.0.0.1", share.port, timeout=30)) as connection:
        connection.request("POST", f"/{share.site.addresses.token(viewer)}/{route}", data, headers)
        reply = connection.getresponse()
        return reply.status, json.loads(reply.read())


def test_a_request_waits_outside_the_journal_and_a_resend_counts_once(share):
    before = GAME.read_bytes()
    for _ in range(2):
        assert post(share, "red", "requests", HIT, Origin=f"http://127.0.0.1:{share.port}") == (202, {"taken": True})
    assert (len(share.site.inbox.waiting()), GAME.read_bytes()) == (1, before)


@pytest.mark.parametrize("route", ["sheet", "requests"])
@pytest.mark.parametrize(
    ("viewer", "headers", "status"),
    [
        ("public", {}, 403),
        ("blue", {}, 409),
        ("referee", {}, 404),
        ("red", {"Origin": "http://example.invalid"}, 403),
        ("red", {"Origin": "http://127.0.0.1:1"}, 403),
        ("red", {"Origin": "null"}, 403),
        ("red", {"Sec_Fetch_Site": "cross-site"}, 403),
        ("red", {"Content_Type": "text/plain"}, 415),
    ],
)
def test_only_the_side_itself_can_act_and_only_from_its_own_page(share, route, viewer, headers, status):
    assert post(share, viewer, route, HIT, **headers)[0] == status
    assert share.site.inbox.waiting() == []


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (HIT | {"words": "x" * limits.REQUEST_BYTES}, 413),
        (HIT | {"taps": ["a"] * (limits.TAPS_IN_A_REQUEST + 1)}, 400),
        (HIT | {"id": "<b>"}, 400),
        (HIT | {"id": "a\n"}, 400),
        (HIT | {"taps": [1]}, 400),
        (HIT | {"taps": ["\ud800"]}, 400),
        (HIT | {"taps": []}, 409),
        (b"[" * 5000, 400),
        (b"\xff", 400),
        (b"", 400),
    ],
    ids=range(10),
)
def test_a_bad_request_is_refused_in_words(share, body, status):
    got, reply = post(share, "red", "requests", body)
    assert (got, reply["refused"][-1], share.site.inbox.waiting()) == (status, ".", [])


def test_a_body_in_pieces_is_held_to_the_limit_too(share):
    assert post(share, "red", "requests", iter([b" " * 1000] * 9))[0] == 413


@pytest.mark.parametrize(("route", "most"), [("requests", limits.REQUESTS_AT_A_TIME), ("sheet", limits.TAPS_AT_A_TIME)])
def test_each_side_has_a_rate_of_its_own(share, route, most, monkeypatch):
    monkeypatch.setattr(limits, "RATE_SECONDS", 10**6)
    statuses = [post(share, "red", route, HIT)[0] for _ in range(most + 1)]
    assert statuses.index(429) == most
    assert post(share, "blue", route, HIT)[0] == 409
    monkeypatch.setattr(limits, "RATE_SECONDS", -1)
    assert post(share, "red", route, HIT)[0] == statuses[0]


def test_only_its_own_side_can_take_a_request_back(share):
    post(share, "red", "requests", HIT)
    named = {"id": HIT["id"]}
    assert post(share, "public", "withdrawals", named)[0] == 403
    assert post(share, "red", "withdrawals", named, Origin="http://example.invalid")[0] == 403
    to_the_enemy = post(share, "blue", "withdrawals", named)
    assert len(share.site.inbox.waiting()) == 1
    assert (post(share, "red", "withdrawals", named), share.site.inbox.waiting()) == (to_the_enemy, [])


def test_a_changed_address_takes_its_waiting_requests_with_it(share):
    post(share, "red", "requests", HIT)
    share.change_address("red")
    assert share.site.inbox.waiting() == []


def test_a_game_shared_from_the_shell_takes_no_requests(share):
    watching = Share(GAME, port=0).start()
    try:
        assert post(watching, "red", "requests", HIT) == (
            409,
            {"refused": "The referee is not taking requests from phones."},
        )
    finally:
        watching.stop()


def test_the_manual_states_each_limit():
    manual = (ROOT / "docs/players.md").read_text(encoding="utf-8")
    stated = [
        f"| Requests waiting | {limits.REQUESTS_WAITING} |",
        f"| Requests in {limits.RATE_SECONDS} seconds | {limits.REQUESTS_AT_A_TIME} |",
        f"| Taps in {limits.RATE_SECONDS} seconds | {limits.TAPS_AT_A_TIME} |",
        f"| {limits.TAPS_IN_A_REQUEST} |",
        f"| {limits.REQUEST_BYTES:,} bytes |",
        f"| Pages open at one address | {limits.OPEN_PAGES} |",
    ]
    assert [row for row in stated if row not in manual] == []
