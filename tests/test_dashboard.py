import asyncio
import os
import sys
from functools import wraps
from pathlib import Path

import pytest
from rich.cells import cell_len
from textual import events

from refaid.files import folders
from refaid.files.scenarios import find_scenario
from refaid.game import shelf
from refaid.game.playing import Game, in_memory
from refaid.game.reading import Watched
from refaid.reports.spans import width
from refaid.tui.app import RefaidApp
from refaid.tui.board import Board
from refaid.tui.form import Form
from refaid.tui.watching import WatchApp
from table import shell, shown


class Referee:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def enter(self, *lines):
        for line in lines:
            await self.press(*line, "enter")

    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    async def sees(self, text):
        for _ in range(200):
            if any(text in row for row in self.rows()):
                return
            await self.pilot.pause(0.05)
        raise AssertionError(f"{text!r} is not on screen:\n" + "\n".join(self.rows()))

    async def click(self, text, times=1):
        await self.sees(text)
        y, row = next((y, row) for y, row in enumerate(self.rows()) if text in row)
        await self.pilot.click(offset=(cell_len(row[: row.index(text)]), y), times=times)
        await self.pilot.pause()

    def lost(self, side):
        return self.app.game.view().lost(side)


def at(scenario=None, size=(80, 24)):
    """Runs an async test against the app, on a new game of that scenario or on the start screen."""

    def decorate(test):
        @wraps(test, assigned=("__name__",))
        def run():
            async def session():
                game = scenario() if callable(scenario) else scenario and shelf.start(find_scenario(scenario), {}, 1)
                async with RefaidApp(game).run_test(size=size) as pilot:
                    await pilot.pause()
                    await test(Referee(pilot))

            asyncio.run(session())

        del run.__wrapped__
        return run

    return decorate


@at("hedgehog")
async def test_a_turn_in_the_promised_keystrokes(referee):
    await referee.enter("r 1 6", "r", "s b", "a 1", "n", "k gi x3")
    await referee.sees("AA hits ●○○")
    await referee.press(*"k gi")
    await referee.sees("→ German Inf destroyed.")
    await referee.press("enter", "enter")
    await referee.sees("Lost 4/10 ████┃")
    await referee.enter("nn")
    await referee.sees("2d6+3: holds 42%, shaken 58%")
    await referee.enter("r 6 6")
    await referee.sees("SHAKEN")
    await referee.press("ctrl+z")
    await referee.sees("HESITATING")
    assert shown(referee.app.game.path)["sides"]["german"]["lost"] == 4


@at("hedgehog")
async def test_a_refused_line_stays_and_tab_and_history_help(referee):
    await referee.enter("k t34")
    await referee.sees("could be Soviet T-34a or Soviet T-34b")
    await referee.enter("b")
    await referee.press("up", "enter")
    await referee.press(*"ki", "tab", *"so", "tab", *"kv", "tab")
    await referee.sees("> kill soviet kv1a")
    assert referee.lost("soviet") == 2


@at("tractor-factory")
async def test_the_mouse_alone_can_lose_a_unit_answer_and_move_on(referee):
    await referee.click("Battery", times=2)
    assert referee.lost("german") == 1
    await referee.enter("f s1 g1 = 9 1")
    await referee.click("tank  ")
    await referee.enter("2")
    await referee.sees("German 1: g1 Inf")
    await referee.click("Aircraft  Assault")
    await referee.click("German aircraft  ")
    await referee.sees("aloft")


@at("hedgehog")
async def test_the_palette_opens_a_form_that_shows_the_short_line(referee):
    await referee.press("ctrl+p", *"kill")
    await referee.sees("kill UNITS   (short: k)")
    await referee.press("enter")
    await referee.sees("Short form")
    await referee.press("enter")
    await referee.click("soviet kv1a")
    await referee.sees("Short form: k soviet kv1a")
    await referee.click("Play")
    await referee.sees("Lost 1/16")


@at("hedgehog")
async def test_a_setting_is_changed_by_clicks_or_by_tab(referee):
    await referee.press("ctrl+p", *"set", "enter")
    for text in ("dice=", "table", "Play"):
        await referee.click(text)
    await referee.sees("dice is now table")
    await referee.press(*"set soviet.quality=p", "tab", "enter")
    await referee.sees("Soviet · Poor")


@at("hedgehog")
async def test_every_command_has_a_form(referee):
    game = referee.app.game
    for command in game.book.commands.values():
        await referee.app.push_screen(Form(game, command))
        await referee.sees("Short form")
        await referee.app.pop_screen()


@at("hedgehog")
async def test_an_entry_is_corrected_from_the_log(referee):
    await referee.enter("k gi", "k si")
    await referee.press("ctrl+l", "up", "enter", "enter")
    await referee.sees("> fix 1 k gi")
    await referee.press("backspace", "m", "enter")
    await referee.sees("struck out: German Inf destroyed")
    await referee.sees("MG ●○")


@at("basic")
async def test_the_log_scrolls_to_its_start_and_back(referee):
    for number in range(30):
        referee.app.screen.play(f"note number {number}.")
    await referee.press(*["pageup"] * 9)
    await referee.sees("0 Red 1  Losses")
    await referee.press(*["pagedown"] * 4)
    await referee.sees("number 29.")


@at("hedgehog")
async def test_a_pasted_block_plays_nothing_until_confirmed(referee):
    for keys, lost in ((["enter"], 0), (["down", "enter"], 1)):
        referee.app.post_message(events.Paste("k gi\nk zeppelin\nk gi\n"))
        await referee.sees("3 lines were pasted")
        await referee.press(*keys)
        assert referee.lost("german") == lost


@at("route-patrol", size=(140, 40))
async def test_one_key_hides_the_secrets(referee):
    await referee.enter("add soviet 45 name=Lurker hidden=yes", "secret tunnel")
    await referee.sees("● Lurker")
    await referee.press("f4", "up", *"k lu")
    await referee.sees("PUBLIC VIEW")
    assert not any(secret in "".join(referee.rows()) for secret in ("Lurker", "tunnel", "0/11"))
    await referee.press("f4")
    await referee.sees("tunnel")


@at("basic", size=(140, 40))
async def test_users_text_is_never_markup(referee):
    for line in ('set red name="[/]"', 'add red "[b]" name="[/] 戦車" group="[@x]"', "note [red]\x1b[2J"):
        assert referee.app.screen.play(line)
    for keys in ([], ["f3"], ["escape", "ctrl+l"], ["enter"], ["escape", "ctrl+p", *"kill"]):
        await referee.press(*keys)
    await referee.sees("kill UNITS")
    await referee.press("enter")
    await referee.sees('red "[/] 戦車"')


@at("hedgehog")
async def test_pages_themes_the_report_and_the_way_out(referee):
    await referee.enter("rule trucks")
    await referee.sees("27.3")
    await referee.press("escape", "f2", "right")
    await referee.sees("public (F4)")
    await referee.press("escape", "f8", "f7")
    assert "light" in folders.preferences().read_text()
    assert len(list(folders.games().glob("*-referee.html"))) == 1
    await referee.press("ctrl+o")
    await referee.sees("Resume")
    await referee.press("1")
    await referee.sees("Lost 0/10")


def saved_game():
    shell("new", "hedgehog", "g.refaid")
    shell("run", "g.refaid", "k gi x4", "nn")
    return Game.open(Path("g.refaid"))


@at(saved_game)
async def test_a_resumed_game_opens_with_a_recap(referee):
    await referee.sees("Resumed at Turn 1 of 8, German, First Movement. Lost: German 4/10")


@at()
async def test_a_printed_scenario_is_set_up_and_started(referee):
    await referee.press("f", "down", "down", "enter")
    await referee.sees("poor*")
    await referee.press("s")
    await referee.sees("Soviet · Poor")


@at()
async def test_an_improvised_game(referee):
    await referee.press("b")
    await referee.enter("Romans", "12", "Gauls", "lots")
    await referee.sees("whole number")
    await referee.press(*["backspace"] * 4, *"20", "enter")
    await referee.enter("k g x3")
    await referee.sees("Lost 3/20")


@at()
async def test_the_guided_game(referee):
    await referee.press("a")
    for number, line in enumerate(["k bf", "nn", "r", "2d6 = 5 3", "u"], 1):
        await referee.sees(f"{number} of 5.")
        await referee.enter(line)
    await referee.sees("That is all it takes")


@at()
async def test_the_force_builder_asks_for_unknown_factors_once(referee):
    await referee.press("c", "q")
    await referee.sees("0 of 1200")
    await referee.press("enter")
    await referee.enter("1", "2", "3", "no")
    await referee.press("enter", "h", "enter", "o")
    await referee.sees("32 of 1200")
    await referee.press("h", "down", "down", "down", "enter", "s")
    await referee.enter("Skirmish", "4")
    await referee.sees("Start the game")
    await referee.press("enter")
    await referee.sees("Turn 1 of 4")
    assert shown(referee.app.game.path)["sides"]["german"]["facts"]["points"] == 32
    assert "defense = 3" in (folders.unit_values() / "stalins-tanks.toml").read_text()
    assert "skirmish" in shell("scenarios")


def test_watch_follows_the_file_as_the_public_sees_it():
    async def session():
        shell("new", "hedgehog", "g.refaid")
        async with WatchApp(Watched(Path("g.refaid")), "public").run_test() as pilot:
            shell("run", "g.refaid", "secret tunnel", "k gi")
            await Referee(pilot).sees("Lost 1/10")
            assert "tunnel" not in "".join(Referee(pilot).rows())

    asyncio.run(session())


@pytest.mark.parametrize("size", [(80, 21), (88, 37)])
@pytest.mark.parametrize("scenario", ["hedgehog", "tractor-factory", "sunken-road", "border-war", "basic"])
def test_the_board_fits_long_wide_names_and_200_units(scenario, size):
    game = in_memory(find_scenario(scenario))
    side, kind = game.view().sides[0], next(iter(game.book.types), "inf")
    for line in (
        f"add {side} {kind} x200",
        f'add {side} {kind} name="{"戦車é" * 30}"',
        f'set {side} name="{"長い" * 30}"',
        "kill 戦",
    ):
        game.play(line)
    rows = Board(game.view(), game.history.entries, *size, odds={}).draw()
    assert (len(rows), max(map(width, rows))) == (size[1], size[0])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
@pytest.mark.parametrize("colour", [{}, {"NO_COLOR": "1"}])
def test_in_a_real_terminal(colour):
    import pexpect
    import pyte

    shell("new", "hedgehog", "g.refaid")
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    env = os.environ | {"TERM": "xterm-256color"} | colour
    child = pexpect.spawn(sys.executable, ["-m", "refaid", "play", "g.refaid"], dimensions=(24, 80), env=env)

    def wait_for(text):
        while not any(text in row for row in screen.display):
            stream.feed(child.read_nonblocking(65_536, timeout=60))

    try:
        wait_for("Lost 0/10")
        # Typed ahead in one burst, with an Enter doubled.
        child.send("k gi\r\rk gi x3\rnn\rr morale 6 6\r")
        wait_for("SHAKEN")
        child.sendcontrol("p")
        wait_for("Find a command")
        child.send("kill\r\r\r")
        wait_for("Short form")
        child.send("si\r\r")
        wait_for("Lost 1/16")
        child.sendcontrol("q")
        child.expect(pexpect.EOF)
    finally:
        child.close(force=True)
    assert shown("g.refaid")["sides"]["german"]["lost"] == 4
