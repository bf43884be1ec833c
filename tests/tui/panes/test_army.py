from club import BRIGADES, RULES, club_game
from pilot import at
from refaid.reports.pointing import Point
from refaid.reports.spans import plain
from table import game_of, write


def mauled():
    return club_game(*(f'lose "{battalions[-1]}"' for battalions in reversed(BRIGADES.values())))


def selected(referee):
    return str(referee.app.screen.attention.selected.holder(referee.app.game.view()))


@at(mauled)
async def test_the_arrow_keys_reach_every_row_and_the_top_units_keep_their_heading(referee):
    army = referee.app.screen.board.armies[1]
    in_order, brigade_of = [], {}
    for (division, brigade, _), battalions in BRIGADES.items():
        in_order += [name for name in (division, brigade, *battalions) if name not in in_order]
        brigade_of |= dict.fromkeys(battalions, brigade)
    await referee.click("5th Division")
    await referee.press("down")
    assert selected(referee) == "5th Division"
    for key, names in (("down", in_order[1:]), ("up", in_order[-2::-1])):
        for name in names:
            await referee.press(key)
            assert selected(referee) == name
            assert army.cursor.click == referee.app.screen.attention.selected
            assert "▼" in plain([army.rows[2]])
            assert f"▼ {brigade_of.get(name, name)}" in plain(army.rows)


@at(mauled)
async def test_a_pinned_heading_and_its_commander_can_be_clicked(referee):
    army = referee.app.screen.board.armies[1]
    army.scroll_rows(3)
    assert [plain([row]).split()[1:3] for row in army.rows[2:4]] == [["▼", "Kempt"], ["79th", "Cameron"]]
    await referee.click("Kempt")
    assert selected(referee) == "Kempt"
    await referee.click("Sir James")
    assert selected(referee) == "Sir James Kempt"
    await referee.click("Lost 0/13")
    assert referee.app.screen.attention.selected == Point(side="allied")


@at(lambda: club_game("mark 28th disordered", "mark 28th shaken"), size=(140, 40))
async def test_the_arrow_keys_pass_over_a_row_of_markers(referee):
    await referee.click("└ disordered")
    assert selected(referee) == "28th Foot"
    await referee.press("down", "down")
    assert selected(referee) == "32nd Foot"
    await referee.press("up", "up")
    assert selected(referee) == "Kempt"


@at(club_game)
async def test_a_wider_screen_never_shows_less_of_a_name_than_a_small_one(referee):
    for size in ((80, 24), (120, 30), (130, 30), (140, 40)):
        await referee.pilot.resize_terminal(*size)
        await referee.pilot.pause()
        assert "79th Cameron H" in referee.on_screen()
    await referee.pilot.resize_terminal(200, 50)
    await referee.sees("Landwehr-Bataillon Lüneburg")


def six_sides():
    sides = ["red", "blue", "green", "austria", "prussia", "ottoman"]
    rules = RULES.replace('["french", "allied"]', str(sides))
    scenario = write("six.toml", f'ruleset = "club"\nruleset_text = """{rules}"""')
    return game_of(str(scenario), *(f"add {side} line x3" for side in sides))


@at(six_sides)
async def test_six_sides_fit_a_small_screen_three_abreast(referee):
    assert [row.count("Line") for row in referee.rows() if "● 6" in row] == [3] * 6
