"""A turn played from two phones in a real browser, against the real dashboard, through a link that drops."""

import asyncio
import socket
import threading
from contextlib import ExitStack, suppress

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from browsers import CHROMIUM, FIREFOX, program
from pilot import at
from refaid.conformance.replaying import whole_log
from refaid.web import network


class Link:
    """Stands between a phone and the server, on loopback. It can lose the reply to a request, and go down."""

    def __init__(self, port):
        self._server_port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = []
        self.is_down = self.loses_next_reply = False
        self.requests_seen = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self._listener.accept()
                if self.is_down:
                    phone.close()
                    continue
                server = socket.create_connection(("127.0.0.1", self._server_port))
                self._sockets += [phone, server]
                for ends in ((phone, server), (server, phone)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self.requests_seen += data.count(b"/requests HTTP")
                if self.loses_next_reply and data.startswith(b"HTTP/1.1 202"):
                    self.loses_next_reply = False
                    self.go_down()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    def go_down(self):
        self.is_down = True
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.go_down()
        for each in (self._listener, *self._sockets):
            each.close()


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program(*CHROMIUM)
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--no-proxy-server"):
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program(*FIREFOX)
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


class Phone:
    """The driver blocks, so it is used from a thread while the dashboard runs on."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(500, 900)

    async def _until(self, condition, what):
        wait = WebDriverWait(self.driver, 30, poll_frequency=0.05, ignored_exceptions=[WebDriverException])
        await asyncio.to_thread(wait.until, lambda _: condition(), what)

    async def sees(self, text, within="body"):
        await self._until(lambda: text in self.driver.find_element(By.CSS_SELECTOR, within).text, text)

    async def has_sent_everything(self):
        await self._until(lambda: not self.driver.find_elements(By.CSS_SELECTOR, "#outbox li"), "an empty outbox")

    async def taps(self, first, *labels):
        await self._until(lambda: self._tap("main [data-tap], main button", first), first)
        for label in labels:
            await self._until(lambda label=label: self._tap("dialog[open] button", label), label)

    def _tap(self, selector, label):
        for element in self.driver.find_elements(By.CSS_SELECTOR, selector):
            if " ".join(element.text.split()).startswith(label) and element.is_enabled():
                self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
                element.click()
                self._wait_for_answer()
                return True
        return False

    def _wait_for_answer(self):
        sheet = self.driver.find_element(By.ID, "sheet")
        WebDriverWait(self.driver, 30, 0.02).until(lambda _: sheet.get_attribute("aria-busy") == "false")


@pytest.mark.parametrize("browser", [chromium, firefox])
def test_two_phones_play_a_turn_through_a_dropped_connection(browser, monkeypatch):
    monkeypatch.setattr(network, "USUAL_PORTS", [])
    with ExitStack() as stack:
        german, soviet = (Phone(stack.enter_context(browser())) for _ in range(2))

        @at("hedgehog", size=(100, 30))
        async def play(referee):
            await referee.enter("set dice=table", "skip edge", "share here")
            await referee.click("[Let phones send requests]")
            await referee.press("left")
            await referee.clicks("[Trust Soviet]", "[Close]")
            share = referee.app.screen.sharing.server
            link = Link(share.port)
            stack.callback(link.close)
            german.driver.get(share.address("german").replace(f":{share.port}/", f":{link.port}/"))
            soviet.driver.get(share.address("soviet"))

            await german.taps("Air superiority", "1", "Send")
            await referee.sees("German asks  Air superiority (26.1): 1")
            await referee.press("ctrl+a")
            await soviet.taps("Air superiority", "6", "Send")
            await german.sees("SOVIET", within="#latest")

            link.loses_next_reply, sent_before = True, link.requests_seen
            await german.taps("Inf", "Destroy", "One more like it", "Send")
            await german.sees("Out of touch")
            await german.sees("Sending…")
            await referee.click("[Accept")
            await soviet.taps("T-34b", "Destroy", "Send")
            await soviet.sees("Played", within="#dock li")
            link.is_down = False
            await german.sees("Soviet T-34b destroyed", within="#log")
            await german.sees("Destroy: Inf 1 and Inf 2 Played")
            await german.has_sent_everything()
            assert link.requests_seen - sent_before >= 2
            assert (referee.lost("german"), referee.lost("soviet"), share.site.inbox.waiting()) == (2, 1, [])

            await german.taps("MG", "Mark", "Disrupted", "Send")
            await referee.click("[Decline")
            await german.sees("Declined by the referee")
            await german.taps("MG", "Destroy", "Send")
            await referee.sees("German asks  Destroy: MG 1")
            await german.taps("Take back")
            await german.sees("You took it back")
            await referee.sees("Played for Soviet")
            await referee.enter("nn")
            await german.taps("German reinforcements", "1", "1", "Send")
            await referee.click("[Accept")
            await german.taps("Which one arrives?", "Marder", "Send")
            await referee.click("[Accept")
            await referee.enter("nn")
            await soviet.sees("Turn 2 of 8")
            assert "German Marder III entering at 0309. [sent by German]" in whole_log(referee.app.game, "soviet")

        play()
