"""Whatever a phone sends, it gets an answer or a refusal, and the game is as it was."""

import json
import socket
import struct
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from random import Random

import pytest

from phone_table import PhoneTable, tappable
from refaid import limits
from refaid.refusal import Refusal, RuleFailure
from tampering import ODD_VALUES, places, tampered

GAME = Path("g.refaid")
HIT = {"id": "a1", "taps": ["unit:red/Guards", "do:lose"], "words": "Hit: Guards"}
ODD_WORDS = ["", "0", "-1", "9" * 5_000, "nan", "²", '"', "/", "a/b/c", ":", "=", "\x1b[2J", "<b>", "x2", "2d6", "1 2"]


@pytest.fixture(autouse=True)
def no_rate_limit(monkeypatch):
    for limit in ("TAPS_AT_A_TIME", "REQUESTS_AT_A_TIME"):
        monkeypatch.setattr(limits, limit, 10_000)


def status_of(share, route, body):
    with closing(HTTPConnection("127.0.0.1", share.port, timeout=30)) as connection:
        connection.request(
            "POST", f"/{share.site.addresses.token('red')}/{route}", body, {"Content-Type": "application/json"}
        )
        return connection.getresponse().status


@pytest.mark.parametrize("route", ["sheet", "requests", "withdrawals"])
def test_any_body(share, route):
    random, before = Random(route), GAME.read_bytes()
    bodies = [b"[" * 5_000, b'{"taps": ["\\ud800"], "id": "a", "words": "\xff"}']
    for _ in range(30):
        bodies.append(json.dumps(tampered(HIT, random.choice(list(places(HIT))), random.choice(ODD_VALUES))).encode())
        torn = bytearray(json.dumps(HIT).encode())
        torn[random.randrange(len(torn))] = random.randrange(256)
        bodies.append(bytes(torn))
    assert {status_of(share, route, body) for body in bodies} <= {200, 202, 400, 409}
    assert GAME.read_bytes() == before


@pytest.mark.parametrize("scenario", ["hedgehog", "streets", "sunken-road", "border-war", "pump-house", "cattle-raid"])
def test_any_taps_after_some_that_were_offered(scenario):
    table, random, sheets = PhoneTable(scenario, "set dice=table"), Random(scenario), 0
    for _ in range(40):
        side = random.choice(table.game.rulebook.sides)
        html, taps = table.replies.screen(side), []
        try:
            while (offered := tappable(html)) and len(taps) < 5:
                _, tap = random.choice(offered)
                if random.random() < 0.25:
                    tap = f"{random.choice([tap.partition(':')[0], 'type'])}:{random.choice(ODD_WORDS)}"
                taps.append(tap)
                html = table.replies.sheet(side, taps)["sheet"]
                sheets += 1
        except Refusal as refusal:
            assert not isinstance(refusal, RuleFailure), taps
            continue
        with suppress(Refusal):
            if table.replies.sheet(side, taps).get("words"):
                table.accept(table.send_taps(side, taps))
    assert sheets > 20


def test_phones_that_reset_their_connections_do_not_stop_the_server(share):
    # Lingering for no time makes a close into a reset.
    at_once = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(30):
        with socket.create_connection(("127.0.0.1", share.port), timeout=30) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
    assert status_of(share, "requests", json.dumps(HIT)) == 202
