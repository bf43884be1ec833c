"""Phones at a game in memory, with no server between them."""

import re
from html import unescape
from itertools import count

from refaid.engine.entries import Sent
from refaid.phones.accepting import accept
from refaid.phones.inbox import Inbox
from refaid.web.replies import Replies
from table import game_of


def text_of_html(html):
    inline = re.sub(r"</?(span|b|small|strong)\b[^>]*>", "", html)
    return " ".join(unescape(re.sub(r"<style.*?</style>|<[^>]+>", " ", inline, flags=re.S)).split())


def tappable(html):
    """Each thing that can be tapped, as its words and its tap."""
    found = re.findall(r'<(button|p|h3)\b[^>]*data-(?:tap|next)="([^"]*)"[^>]*>(.*?)</\1>', html, flags=re.S)
    return [(text_of_html(words), unescape(tap)) for _, tap, words in found]


class PhoneTable:
    def __init__(self, scenario=None, *lines, game=None, inbox=None):
        self.game = game or game_of(scenario, *lines)
        self.inbox = inbox or Inbox()
        self.inbox.switch(is_open=True)
        self._replies = Replies(self.game, self.inbox)
        self._ids = count()

    @property
    def replies(self):
        self._replies.forget_position()
        return self._replies

    def page(self, viewer):
        return text_of_html(self.replies.screen(viewer))

    def wanted(self, side):
        dock = self.replies.screen(side).partition('id="dock"')[2]
        return [words for words, _ in tappable(dock) if words != "Ask for…"]

    def taps(self, side, *labels):
        """Each label is the beginning of what a player would tap, or type: and what he would type."""
        html, taps = self.replies.screen(side), []
        for label in labels:
            shown = tappable(html)
            found = [tap for words, tap in shown if words == label or words.startswith(f"{label} ")]
            assert found or label.startswith("type:"), f"{label} is not among {shown}"
            taps.append(found[0] if found else label)
            html = self.replies.sheet(side, taps)["sheet"]
        return taps

    def sheet(self, side, *labels):
        return self.replies.sheet(side, self.taps(side, *labels))["sheet"]

    def buttons(self, side, *labels):
        return [words for words, _ in tappable(self.sheet(side, *labels))]

    def send(self, side, *labels):
        return self.send_taps(side, self.taps(side, *labels))

    def send_taps(self, side, taps):
        self.replies.take(Sent(side, str(next(self._ids))), taps, self.replies.sheet(side, taps)["words"])
        return self.inbox.waiting()[-1]

    def accept(self, request, force=False):
        accept(request, self.inbox, self.game, self.game.submit, force)
        return self.game.history.entries[-1]

    def play(self, side, *labels):
        return self.accept(self.send(side, *labels))
