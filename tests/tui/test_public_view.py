from pilot import at


@at("basic")
async def test_a_refusal_keeps_its_reason_for_the_referee(referee):
    await referee.enter("add red sapper hidden=yes", "add red sniper hidden=yes")
    await referee.press("f4")
    await referee.enter("k red s")
    await referee.sees("That was refused")
    assert not any(secret in referee.on_screen() for secret in ("Sapper", "Sniper"))
    await referee.press("f4")
    await referee.enter("k red s")
    await referee.sees("Sapper or Red Sniper")


async def stays_shut(referee, *ways):
    """Each way is some keys that would open a screen of the referee's."""
    await referee.enter("secret tunnel")
    dashboard = referee.app.screen
    for keys in ways:
        await referee.press("f4")
        await referee.sees("PUBLIC VIEW")
        await referee.press(*keys)
        assert referee.app.screen is dashboard
        await referee.sees("Press Ctrl+G")
        assert not any(secret in referee.on_screen() for secret in ("tunnel", "http://"))
        await referee.press("f4")


@at("basic")
async def test_the_log_stays_shut(referee):
    await stays_shut(referee, ["ctrl+l"], [*"log", "enter"])


@at("basic")
async def test_an_entry_stays_shut(referee):
    await stays_shut(referee, [*"entry 1", "enter"])


@at("basic")
async def test_the_palette_stays_shut(referee):
    await stays_shut(referee, ["ctrl+p"], [*"commands", "enter"])


@at("basic")
async def test_the_players_addresses_stay_shut(referee):
    await stays_shut(referee, ["f6"], [*"share", "enter"])


@at("basic")
async def test_the_report_is_the_publics(referee):
    await referee.enter("secret tunnel", "note parley")
    await referee.press("f4", "f7")
    (report,) = referee.app.game.path.parent.glob("*.html")
    assert [word in report.read_text(encoding="utf-8") for word in ("parley", "tunnel")] == [True, False]
