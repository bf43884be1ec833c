from pathlib import Path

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
async def test_the_mouse_alone_can_answer_and_move_on(referee):
    await referee.enter("f s1 g1 = 9 1")
    await referee.click("tank  ")
    await referee.enter("2")
    await referee.sees("German  1\N{NO-BREAK SPACE}g1\N{NO-BREAK SPACE}Inf")
    await referee.click("Aircraft  Assault")
    await referee.click("German aircraft  ")
    await referee.sees(" FLY")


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
