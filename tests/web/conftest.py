from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from browsers import CHROMIUM, program
from refaid.phones.inbox import Inbox
from refaid.web.server import Share
from table import shell

GAME = Path("g.refaid")


@pytest.fixture
def page():
    chromium = program(*CHROMIUM)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        yield browser.new_page(viewport={"width": 390, "height": 844})
        browser.close()


@pytest.fixture
def share():
    shell("new", "basic", GAME)
    shell("run", GAME, "add red foot name=Guards strength=6", "add blue foot name=Militia strength=6")
    inbox = Inbox()
    inbox.switch(is_open=True)
    share = Share(GAME, port=0, inbox=inbox).start()
    yield share
    share.stop()
