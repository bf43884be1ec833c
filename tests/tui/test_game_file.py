"""The dashboard, when something else takes the game's file away."""

import asyncio
from urllib.request import urlopen

from pilot import at
from refaid.files import folders
from refaid.game import saved_games
from table import shown, write


@at("hedgehog")
async def test_a_deleted_file_is_saved_again_without_waiting_for_a_line(referee):
    await referee.enter("k gi")
    path = referee.app.game.path
    path.unlink()
    await referee.sees("was moved or deleted")
    assert shown(path)["sides"]["german"]["lost"] == 1


@at("hedgehog")
async def test_after_a_sync_the_line_counts_and_the_players_pages_follow_the_game(referee):
    await referee.enter("share here")
    await referee.press("escape")
    sharing, synced = referee.app.screen.sharing, referee.app.game.path
    address = sharing.server.address("public")
    write(synced, synced.read_bytes().replace(b"Hedgehog", b"Porcupine"))
    await referee.enter("note the mill is on fire")
    await referee.sees("has changed")
    assert referee.app.game.path.resolve() in [game.path for game in saved_games.recent()]
    assert sharing.server.address("public") == address
    with await asyncio.to_thread(urlopen, address, timeout=30) as page:
        assert b"the mill is on fire" in page.read()


@at("hedgehog")
async def test_the_report_of_a_game_in_the_hidden_games_folder_goes_among_the_documents(referee):
    documents = folders.user_documents_path()
    documents.mkdir()
    await referee.enter("report public")
    assert [path.parent.name for path in documents.glob("*/*.html")] == ["refaid reports"]


@at("hedgehog")
async def test_leaving_at_once_the_start_screen_tells_of_it_and_tells_the_copies_apart(referee):
    synced = referee.app.game.path
    older = synced.read_bytes()
    await referee.enter("k gi")
    write(synced, older)
    await referee.press("ctrl+o")
    await referee.sees("has changed")
    await referee.sees("-continued  ")
    await referee.sees("G 1/10")


@at("hedgehog")
async def test_the_news_waits_until_a_dialog_has_closed(referee):
    game = referee.app.game
    await referee.press("f2")
    game.path.unlink()
    game.look_at_file(at_once=True)
    await referee.pilot.pause(1.2)
    # It is still to be told, as it would be on quitting from here.
    assert "was moved or deleted" in game.take_file_news()
