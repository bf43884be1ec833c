import pytest
from playwright.sync_api import sync_playwright

from browsers import CHROMIUM, program


@pytest.fixture
def page():
    chromium = program(*CHROMIUM)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        yield browser.new_page(viewport={"width": 390, "height": 844})
        browser.close()
