import urllib.request

import pytest

from phone_table import PhoneTable
from pilot import at
from refaid.phones.inbox import Fate
from refaid.tui import screen_commands
from refaid.tui.sharing import desk, dialog
from refaid.web import network


@pytest.fixture(autouse=True)
def any_free_port(monkeypatch):
    monkeypatch.setattr(network, "USUAL_PORTS", [])


async def with_phones(referee, *lines):
    """Requests go straight into the dashboard's inbox."""
    await referee.enter("share here")
    await referee.press("escape")
    await referee.enter("share act", *lines)
    return PhoneTable(game=referee.app.game, inbox=referee.app.screen.sharing.inbox)


@at("hedgehog")
async def test_f6_asks_where_and_shows_no_code_for_this_computer(referee):
    await referee.press("f6")
    await referee.sees("This computer or phones?")
    await referee.press("enter")
    await referee.sees("http://127.0.0.1:")
    await referee.sees("Phones can only watch.")
    assert "▀" not in referee.on_screen()
    await referee.click("[Stop sharing]")
    await referee.sees("not being shared")


def test_the_address_and_the_report_open_in_the_browser(monkeypatch):
    opened = []
    for module in (dialog, screen_commands):
        monkeypatch.setattr(module, "open_in_browser", lambda address: opened.append(address) or True)

    @at("hedgehog")
    async def play(referee):
        await referee.enter("secret tunnel", "share here")
        await referee.press("right")
        await referee.click("http://")
        fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        assert b"Page of the German side" in fetch(opened[0]).read()
        await referee.press("escape", "f7")
        await referee.sees("The referee's copy is opening in the browser")
        await referee.enter("report public")
        assert [b"tunnel" in fetch(address).read() for address in opened[1:]] == [True, False]

    play()


@at("hedgehog")
async def test_a_sides_address_can_be_changed_from_the_dialog(referee):
    await referee.enter("share here")
    share = referee.app.screen_stack[-2].sharing.server
    before = share.addresses()
    await referee.press("right", "right")
    await referee.click("[Change this address]")
    await referee.sees(share.address("soviet"))
    assert [viewer for viewer, address in share.addresses().items() if address != before[viewer]] == ["soviet"]


@at("heron-ford", size=(100, 40))
async def test_requests_wait_by_side_and_take_one_key_each_and_undo_works(referee):
    phones = await with_phones(referee)
    phones.send("crown", "Marines", "Hit")
    declined = phones.send("league", "Weavers", "Destroy")
    await referee.sees("Crown asks  Hit: Marines")
    await referee.sees("1 more")
    await referee.press("ctrl+a")
    await referee.sees("[sent by Crown]")
    await referee.sees("League asks  Destroy: Weavers")
    await referee.press("ctrl+d", "ctrl+z")
    await referee.sees("No request from a phone is waiting")
    assert (declined.fate, len(referee.app.game.history.entries)) == (Fate.DECLINED, 1)


@at("heron-ford")
async def test_the_keys_leave_a_half_typed_line_alone_and_the_words_and_arrows_serve_too(referee):
    phones = await with_phones(referee)
    declined, first, second = (phones.send("crown", "Marines", "Hit") for _ in range(3))
    await referee.sees("Crown asks")
    await referee.press(*"acc", "ctrl+d", *"ept")
    assert (declined.fate, referee.app.screen.line.value) == (Fate.DECLINED, "accept")
    await referee.press("enter")
    await referee.enter("skip", "skip", "skip")
    await referee.press("left", "up", "right", "enter")
    assert (first.fate, second.fate) == (Fate.PLAYED, Fate.DECLINED)


def test_a_key_pressed_twice_accepts_one_request(monkeypatch):
    monkeypatch.setattr(desk, "monotonic", lambda: 1.0)

    @at("heron-ford")
    async def play(referee):
        phones = await with_phones(referee)
        first, second = (phones.send("crown", "Marines", "Hit") for _ in range(2))
        await referee.sees("1 more")
        await referee.press("ctrl+a", "ctrl+a")
        assert (first.fate, second.fate) == (Fate.PLAYED, Fate.WAITING)
        monkeypatch.setattr(desk, "monotonic", lambda: 2.0)
        await referee.press("ctrl+a")
        assert second.fate is Fate.PLAYED

    play()


@at("heron-ford")
async def test_a_trusted_loss_is_played_at_once_and_leaves_what_the_referee_has_in_hand(referee):
    phones = await with_phones(referee, "share trust crown", "next fire")
    await referee.clicks("Fusiliers", "[Fire…]", "Weavers", "[6]")
    await referee.press(*"5")
    request = phones.send("crown", "Marines", "Hit")
    await referee.sees("Played for Crown. Hit: Marines")
    assert (request.fate, referee.app.screen.attention.faces, referee.app.screen.line.value) == (Fate.PLAYED, (6,), "5")
    await referee.sees("Fire, Crown Fusiliers")


@at("heron-ford")
async def test_faces_clicked_for_a_roll_that_a_phone_then_makes_do_not_go_to_the_next(referee):
    phones = await with_phones(referee, "share trust crown")
    await referee.click("[6]")
    phones.send("crown", "Order, Vanguard", "1", "2")
    await referee.sees("Order, Crown Main Body")
    assert referee.app.screen.attention.faces == ()


@at("hedgehog")
async def test_nothing_from_a_phone_cancels_a_correction(referee):
    phones = await with_phones(
        referee, "share trust soviet", "skip", "skip", "k gi x4", "nn", "r morale 4 4", "fix 3 k gi"
    )
    request = phones.send("soviet", "T-34b", "Destroy")
    await referee.sees("Soviet asks")
    await referee.press("ctrl+a")
    await referee.sees("A correction is waiting")
    assert (request.fate, bool(referee.app.game.history.proposal)) == (Fate.WAITING, True)
    await referee.enter("cancel")
    assert request.fate is Fate.PLAYED


@at("hedgehog")
async def test_a_breach_is_told_to_the_referee_who_can_allow_it(referee):
    phones = await with_phones(referee, "mount soviet inf t34b")
    request = phones.send("soviet", "Inf", "Mount", "T-34b 1")
    await referee.click("[Accept")
    await referee.sees("breaks a rule. A vehicle can carry only one Inf")
    await referee.click("[Allow it]")
    assert (request.fate, referee.last_entry().sent.side) == (Fate.PLAYED, "soviet")


@at("heron-ford")
async def test_the_players_view_shows_no_request_and_accepts_none(referee):
    phones = await with_phones(referee, "hide Marines")
    request = phones.send("crown", "Marines", "Hit")
    await referee.press("ctrl+g", "ctrl+a")
    await referee.enter("accept")
    assert ("Marines" in referee.on_screen(), request.fate) == (False, Fate.WAITING)


@at("heron-ford")
async def test_the_dice_of_a_clicked_action_can_be_left_to_the_phones(referee):
    phones = await with_phones(referee, "next fire")
    await referee.clicks("Fusiliers", "[Fire…]", "Weavers", "[Ask the phones for these dice]")
    assert phones.wanted("crown")[0] == "Dice for fire (Fusiliers, Weavers)"


@pytest.mark.parametrize(
    ("line", "words"),
    [("share act", "not being shared yet"), ("share sideways", "cannot be 'sideways'"), ("report nobody", "no side")],
)
def test_a_wrong_share_or_report_line_is_refused(line, words):
    @at("hedgehog")
    async def play(referee):
        await referee.enter(line)
        await referee.sees(words)

    play()
