import pytest

from refaid.api import Group, Period, Remark, Ruleset, Side, Standing, Word
from refaid.reports.armies.changes import changed_units
from refaid.reports.armies.sheet import ArmySheet, rows_wanted
from refaid.reports.pointing import Fold, Point
from refaid.reports.spans import plain, width
from table import ROOT, game_of, write

BRIGADES = {"Kempt": ["28th", "79th", "95th"], "Pack": ["42nd", "44th", "92nd"], "Best": ["Verden", "Osterode"]}
DIVISION = [
    *(f"add blue foot name={name} strength=6 group={group}" for group, names in BRIGADES.items() for name in names),
    *(f"set {group} parent=Fifth" for group in BRIGADES),
]
AWKWARD = [
    "add red inf x40",
    "k red inf x3",
    'mark red "inf 9" pinned',
    'mark red "inf 10" "out of ammo"',
    "add red cav x12",
    "hide red cav x2",
    'exit red "cav 7"',
    f"add red foot name={'W' * 60} strength=600 group={'G' * 60}",
    "add red foot name=近衛歩兵第一連隊 strength=8 group=近衛師団",
    "add red foot name=Empty strength=0",
    f"mark {'W' * 60} disordered",
    "mark 近衛歩兵第一連隊 混乱",
]
SCENARIOS = ["hedgehog", "airfield", "route-patrol", "tractor-factory", "sunken-road", "border-war"]


def sheet_of(game, side, cells=36, rows=30, viewer="referee", **how):
    return ArmySheet(game.view(viewer), side, cells, rows, **how)


def rows_of(sheet):
    return [*sheet.head, *map(sheet.row, range(sheet.count))]


def lines_of(sheet):
    """Without the padding, or the blank rows."""
    return [" ".join(line.split()) for line in plain(rows_of(sheet)).splitlines() if line]


def point(game, side, name):
    return Point.at(game.view("referee").named(name, side))


def pointed_at(sheet):
    return {span.click for row in rows_of(sheet) for span in row}


def play(game, line):
    before = game.state
    game.play(line)
    return changed_units(before, game.state)


def test_counters_share_rows_of_pips_and_scenery_takes_one_line():
    game = game_of("hedgehog", "k gi x2", "k german 50", "mark german 75 disrupted", "k german mine")
    assert lines_of(sheet_of(game, "german")) == [
        "Lost 3/10 ███░┃░░░░░░ 1 to go",
        "Inf ●●●●○○",
        "MG ●●",
        "50mm ○",
        "75mm ◊ disrupted",
        "ET 10 · Mines 5/6",
    ]


def test_the_title_is_the_side_and_only_capitals_are_an_alarm():
    sheet = sheet_of(game_of("hedgehog", "k gi x4"), "german")
    assert sheet.title == [("German", "blue strong", Point(side="german")), (" Standard", "dim", None)]
    assert sheet.state == [("HESITATING", "alarm", None)]
    assert "Shaken on" in plain(sheet.head)
    game = game_of("tractor-factory", 'set german "Tank 1" status=repair')
    assert sheet_of(game, "german").state == [("1 in repair", "accent", None)]


def test_each_pip_is_its_own_counter_and_the_label_is_a_plain_one():
    game = game_of("hedgehog", 'mark german "mg 1" jammed')
    sheet = sheet_of(game, "german")
    first, second = point(game, "german", "MG 1"), point(game, "german", "MG 2")
    row = sheet.row(sheet.place_of(first))
    assert [span.text for span in row if span.click == first] == ["◊"]
    assert {span.click for span in row if span.text != "◊"} == {second}


def test_named_units_stand_under_their_formations_with_their_columns_lined_up():
    lines = ["lose 28th 3", "mark 28th shaken", "k 44th", "add blue staff name=Picton", "set Fifth commander=Picton"]
    game = game_of("basic", *DIVISION, *lines)
    sheet = sheet_of(game, "blue", cells=34)
    assert plain(rows_of(sheet)).splitlines()[2:9] == [
        "▼ Fifth Picton           9/48 ▰▱▱▱",
        " ▼ Kempt                 3/18 ▰▱▱▱",
        "   28th     ●●●○○○ 3 shaken",
        "   79th     ●●●●●● 6",
        "   95th     ●●●●●● 6",
        " ▼ Pack                  6/18 ▰▰▱▱",
        "   42nd     ●●●●●● 6",
    ]
    assert "44th ○○○○○○ destroyed" in lines_of(sheet)
    kempt, unit = Group("blue", "Kempt"), point(game, "blue", "28th")
    assert {span.click for span in sheet.row(sheet.place_of(unit))} == {unit}
    arrow, *rest = sheet.row(sheet.place_of(Point(group=kempt)))
    assert arrow.click == Fold(kempt, True)
    assert {span.click for span in rest} == {Point(group=kempt)}
    assert rows_wanted(game.view("referee"), "blue") == 13


def test_untouched_formations_fold_from_the_bottom_until_it_fits():
    game = game_of("basic", *DIVISION, "lose Verden 1")
    assert [line for line in lines_of(sheet_of(game, "blue", rows=10)) if "►" in line] == [
        "► Pack 42nd and 2 more 0/18 ▱▱▱▱"
    ]
    cramped = sheet_of(game, "blue", rows=3)
    assert cramped.count == 6
    assert "Verden ●●●●●○ 5" in lines_of(cramped)


def test_the_changed_and_the_selected_stay_open_unless_folded_by_hand():
    game = game_of("basic", *DIVISION)
    changed = play(game, "set 42nd strength=5")
    unit = point(game, "blue", "42nd")
    assert unit not in pointed_at(sheet_of(game, "blue", rows=4))
    assert unit in pointed_at(sheet_of(game, "blue", rows=4, selected=unit))
    assert unit in pointed_at(sheet_of(game, "blue", rows=4, folds={Group("blue", "Pack"): False}))

    sheet = sheet_of(game, "blue", rows=4, changed=changed, fresh=True)
    assert all(span.click == unit and "fresh" in span.tone for span in sheet.row(sheet.first_changed))
    assert not any("fresh" in span.tone for row in rows_of(sheet_of(game, "blue", changed=changed)) for span in row)

    sheet = sheet_of(game, "blue", changed=changed, folds={Group("blue", "Fifth"): True})
    assert lines_of(sheet)[1:] == ["► Fifth 28th and 7 more 0/47 ▱▱▱▱"]
    assert sheet.first_changed == sheet.place_of(unit) == sheet.place_of(Point(group=Group("blue", "Pack")))
    assert sheet_of(game, "red", changed=changed).first_changed is None


def test_six_brigades_fit_a_small_screen_with_every_stand_in_reach():
    game = game_of("tractor-factory", "move g1 Orlovka", 'set german "Tank 1" status=repair')
    changed = play(game, "k g3 tank")
    sheet = sheet_of(game, "german", rows=8, changed=changed, fresh=True, selected=point(game, "german", "Inf 3"))
    assert lines_of(sheet)[1:4] == [
        "► g1 Orlovka T●●+ I●● 6 CP",
        "► g2 open ground T●●● I●● 8 CP",
        "► g3 open ground T●○ I●●● 5 CP",
    ]
    assert lines_of(sheet)[7:] == ["Battery ●●●●●● Aircraft ●●●●●"]
    assert pointed_at(sheet) >= {Point(unit=unit.id) for unit in game.view("referee").units("german", status=None)}
    assert [span.text for span in sheet.row(sheet.first_changed) if "fresh" in span.tone] == ["○"]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_scenario_fits_a_small_screen(scenario):
    game = game_of(scenario)
    for side in game.rulebook.sides:
        assert len(rows_of(sheet_of(game, side, rows=8))) <= 8


def test_many_counters_are_a_bar_and_the_marked_and_the_lost_can_still_be_reached():
    game = game_of("basic", *AWKWARD[:4])
    sheet = sheet_of(game, "red")
    assert lines_of(sheet)[1:] == ["Inf 37/40 ■■■■■■■■■■■■■■■■■■□□", "└ ◊ pinned", "└ ◊ out of ammo"]
    assert pointed_at(sheet) - {None, Point(side="red")} == {point(game, "red", f"Inf {n}") for n in (3, 4, 9, 10)}
    chosen = point(game, "red", "Inf 30")
    assert chosen in pointed_at(sheet_of(game, "red", selected=chosen))


@pytest.mark.parametrize("scenario", ["basic", *SCENARIOS])
def test_rows_are_exactly_as_wide_as_the_room_whatever_it_is(scenario):
    game = game_of(scenario, *(AWKWARD + DIVISION if scenario == "basic" else []))
    everyone = frozenset(game.state.units)
    for cells in (*range(1, 40), 50, 250):
        for rows in (1, 5, 44):
            for side in game.rulebook.sides:
                sheet = sheet_of(game, side, cells, rows, changed=everyone if rows == 5 else frozenset(), fresh=True)
                assert {width(row) for row in rows_of(sheet)} == {cells}


def test_markers_survive_long_names_in_little_room():
    text = plain(rows_of(sheet_of(game_of("basic", *AWKWARD), "red", cells=22)))
    for marker in ("disordered", "混乱", "pinned", "out of ammo", "2 hidden", "left the map"):
        assert marker in text


def test_a_sheet_of_one_row_shows_the_losses_and_can_scroll():
    game = game_of("hedgehog")
    sheet = sheet_of(game, "german", 22, 1, changed=play(game, "k gi"))
    assert (sheet.head, sheet.first_changed) == ([], None)
    assert plain([sheet.row(0)]).startswith("Lost 1/10")


def test_fog_hides_totals_and_hidden_units_from_the_enemy():
    game = game_of("sunken-road", "set fog=yes", "k c1 mg")
    assert "FO ◊ hidden" in lines_of(sheet_of(game, "central", viewer="central"))
    for viewer in ("public", "allied"):
        lines = lines_of(sheet_of(game, "central", viewer=viewer))
        assert lines[:2] == ["Lost 1", "▼ c1 morale 4 lost 1"]
        assert not any(word in line for line in lines for word in ("FO", "c4", "/"))


def test_the_gauge_measures_what_the_ruleset_counts():
    campaign = game_of("border-war", "lose Guards 48", "k Hussars")
    lines = lines_of(sheet_of(campaign, "red", cells=50))
    assert lines[0].startswith("Men lost 348/1600 █")
    assert "Guards 552/600 ■■■■■■■□ under General morale 4" in lines
    campaign.play("next turn")
    assert lines_of(sheet_of(campaign, "red"))[0].startswith("Lost this battle 0/1252 ░")
    no_opinion = game_of("basic", *DIVISION, "lose 28th 5", "lose 79th 5", "lose 95th 2")
    assert lines_of(sheet_of(no_opinion, "blue"))[0] == "Lost 0/8 ███░░░░░░░░ 25% of strength"


def test_bundled_remarks():
    assert "Inf ●●●●●●●◉ 1 riding" in lines_of(sheet_of(game_of("hedgehog", "mount soviet inf kv1a"), "soviet"))
    assert "KV-1a ●◉ 1 loaded" in lines_of(sheet_of(game_of("hedgehog", "mount soviet inf kv1a"), "soviet"))
    assert "Aircraft ●●●●● 3 flying" in lines_of(sheet_of(game_of("tractor-factory", "set german aloft=3"), "german"))
    assert "Inf ◊◊ 2 pinned · morale 4" in lines_of(sheet_of(game_of("sunken-road", "set c1 pinned=yes"), "central"))


def toml_game(rules, *lines):
    return game_of(str(write("s.toml", f'ruleset = "club"\nruleset_text = """\n{rules}"""')), *lines)


def test_a_toml_ruleset_shows_its_tracks_counters_and_measure():
    rules = (ROOT / "refaid/files/starters/volleys.toml").read_text().replace('name = "volleys"', "")
    rules = rules.replace("[army]", '[counters.fatigue]\nof = "group"\n[army]\nmeasure = "side.casualties"')
    rules = rules.replace("ceil(side.total / 3)", "10")
    game = toml_game(
        rules, "add crown line group=Left", "lose line 4", "set line order=ragged nerve=6", "set Left fatigue=2"
    )
    assert lines_of(sheet_of(game, "crown", cells=50)) == [
        "Towards breaking 4/10 ████░░░░░░┃ 6 to go",
        "▼ Left fatigue 2 4/24 lost ▰▱▱▱",
        "Line 1 20/24 ■■■■■■■□ ragged · nerve 6",
    ]


def outside_ruleset():
    return Ruleset("outside", "Outside", [Side("a", "A"), Side("b", "B")], [Period(["play"])])


def test_an_outside_rulesets_rows_show_and_its_failing_remark_is_reported():
    rules = outside_ruleset()
    rules.standing(lambda position, side: Standing(rows=["Supply 3"]))
    rules.remark(lambda position, row: Remark(f"{1 / 0}"))
    lines = lines_of(sheet_of(game_of(rules, "add a foot"), "a", cells=50))
    assert lines[1] == "Supply 3"
    assert "This remark failed" in lines[2]


def test_links_show_at_both_ends_with_no_help_from_the_ruleset():
    rules = outside_ruleset()
    rules.link("tower", "unit", seen="all", inverse="towing")
    game = game_of(rules, "add a truck x2", 'add a gun tower="Truck 1"')
    assert lines_of(sheet_of(game, "a"))[1:] == ["Truck ●◉ 1 towing", "Gun ◉ tower Truck 1"]


def test_a_rulesets_own_strength_need_not_be_a_number():
    rules = outside_ruleset()
    rules.fact("strength", "unit", None, Word(), "In words", "all")
    game = game_of(rules, "add a foot name=Mob strength=feeble")
    assert lines_of(sheet_of(game, "a"))[1:] == ["Mob ● strength feeble"]


def test_changed_units_follow_an_undo_and_ignore_the_clock():
    game = game_of("hedgehog", "mark german 75 disrupted")
    killed = play(game, "k gi x2")
    assert {game.state.units[id].name for id in killed} == {"Inf 1", "Inf 2"}
    assert play(game, "undo") == killed
    assert play(game, "next") == frozenset()


def test_a_formation_says_lost_where_its_units_figures_are_what_is_left():
    game = game_of("basic", "add red foot name=Guards strength=600 group=Kempt", "lose Guards 48")
    heading, unit = lines_of(sheet_of(game, "red"))[-2:]
    assert "48/600 lost" in heading
    assert "552/600" in unit


def test_a_reinforcement_is_remarked_on_only_until_it_has_come():
    game = game_of("hedgehog", "add german marder arrives=2")
    assert "enters on turn 2" in lines_of(sheet_of(game, "german"))[-2]
    game.play("set turn=2")
    assert "enters this turn" in lines_of(sheet_of(game, "german"))[-2]
    game.play("set turn=3")
    assert lines_of(sheet_of(game, "german"))[-2].split() == ["Marder", "III", "●"]


def test_pips_speak_for_a_status_when_its_words_would_push_a_brigade_off_the_screen():
    game = game_of("streets", "artillery s1 = 1 1", "dogfight 1/0")
    lines = lines_of(sheet_of(game, "german", rows=8))
    assert len(lines) == 8 and lines[-1] == "Battery ●●●●●● Aircraft ●●●●+"
    assert "Aircraft ●●●●+ 1 in repair" in lines_of(sheet_of(game, "german", rows=9))
