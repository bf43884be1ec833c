from pathlib import Path

import pytest
from textual import events

from pilot import at
from refaid.files import folders
from refaid.game.playing import Game
from table import shell, shown


@at("hedgehog")
async def test_a_turn_in_the_promised_keystrokes(referee):
    await referee.enter("r 1 6", "r", "s b", "a 1", "n", "k gi x3")
    await referee.sees("AA hits ●○○")
    await referee.press(*"k gi")
    await referee.sees("→ German Inf destroyed.")
    await referee.press("enter", "enter")
    await referee.sees("Lost 4/10 ████┃")
    await referee.enter("nn")
    await referee.sees("Holds 42% · Shaken 58%")
    await referee.enter("6 6")
    await referee.sees("SHAKEN")
    await referee.press("ctrl+z")
    await referee.sees("HESITATING")
    assert shown(referee.app.game.path)["sides"]["german"]["lost"] == 4


@at("hedgehog")
async def test_tab_and_history_help(referee):
    await referee.enter("k st34b")
    await referee.press("up", "enter")
    await referee.press(*"ki", "tab", *"so", "tab", *"kv", "tab")
    await referee.sees("> kill soviet kv1a")
    assert referee.lost("soviet") == 2


@at("hedgehog")
async def test_fresh_typing_replaces_a_refused_line(referee):
    await referee.enter("k t34")
    await referee.sees("could be Soviet T-34a or Soviet T-34b")
    await referee.sees("> k t34")
    await referee.enter("k gi")
    assert referee.last_entry().line == "k gi"


@pytest.mark.parametrize("keys", [["right", "b"], ["end", "b"], ["backspace", "4", "b"], ["left", "4", "b", "delete"]])
def test_an_editing_key_keeps_a_refused_line(keys):
    @at("hedgehog")
    async def play(referee):
        await referee.enter("k t34")
        await referee.press(*keys, "enter")
        assert referee.last_entry().line == "k t34b"

    play()


@at("hedgehog")
async def test_typing_outlasts_clicks_keys_and_a_resize(referee):
    await referee.press(*"note half")
    await referee.clicks("MG ", "[Destroy]")
    await referee.press("down", "pageup", "up", "down")
    await referee.pilot.resize_terminal(140, 40)
    await referee.enter(" done")
    assert referee.last_entry().line == "note half done"


@at("hedgehog")
async def test_an_entry_is_read_and_dropped_from_the_log(referee):
    await referee.enter("k gi", "k si")
    await referee.press("ctrl+l", "up")
    await referee.sees("k gi")
    await referee.click("[Drop]")
    await referee.sees("Lost 0/10")
    assert referee.lost("soviet") == 1


@at("basic")
async def test_the_log_scrolls_to_its_start_and_back(referee):
    for number in range(30):
        referee.app.screen.play(f"note number {number}.")
    await referee.press(*["pageup"] * 9)
    await referee.sees("number 0.")
    await referee.click("newer")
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
    await referee.sees("Lurker")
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
    await referee.sees("kill (k)")
    await referee.press("enter")
    await referee.sees('red "[/] 戦車"')


@at("hedgehog")
async def test_pages_themes_the_report_and_the_way_out(referee):
    await referee.enter("rule trucks")
    await referee.sees("27.3")
    await referee.press("escape", "f2", "right", "right")
    await referee.sees("Turns the dashboard")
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
    await referee.sees("Resumed at Turn 1 of 8, German, First Movement.")
