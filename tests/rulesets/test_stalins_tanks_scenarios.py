import pytest

from refaid.files import folders
from table import Play, write


@pytest.mark.parametrize(
    ("unit", "points"),
    [
        *{"234/1": 62, "234/2": 76, "puma move=1": 48, "puma move=10": 84, "marder": 79, "ba32": 70, "20": 22}.items(),
        *{"20q": 42, "50": 36, "50 accuracy=yes": 46, "hmg": 22, "45": 34, "37": 24, "cav": 20, "truck": 15}.items(),
        *{"et": 10, "mine": 20, "light-barrage": 30, "heavy-barrage": 50, "mg hidden=yes": 27}.items(),
        ("afv at=20 ap=16 armor=A move=7 sloped=yes turret=yes", 134),
    ],
)
def test_point_costs(unit, points):
    assert Play("stalins-tanks", f"add german {unit}").side("german")["points"] == points


def test_a_cost_shows_its_working():
    catalogue = Play("stalins-tanks").text("view catalogue")
    assert "AT 22 + AP 18 + armor (H) 20 + move (4x6) 24 - open 5" in catalogue
    assert "AT 0 + AP 4 + Defense (2x5) 10 + cavalry 6" in catalogue


def test_known_parts_of_the_scenario_forces():
    found = [
        Play(name).side(side) for name, side in (("hedgehog", "german"), ("airfield", "german"), ("airfield", "soviet"))
    ]
    assert [(side["points"], side["unpriced"]) for side in found] == [(300, 7), (228, 7), (200, 14)]


def test_the_catalogue_shows_what_is_unknown_or_guessed():
    catalogue = Play("stalins-tanks").text("view catalogue")
    assert all(words in catalogue for words in ("needs its AT, AP, Defense", "a house guess", "accuracy unknown"))


def test_an_owners_values_serve_every_game():
    write(folders.unit_values() / "stalins-tanks.toml", '[Inf]\nat=1\nap=2\ndefense=3\n[tiger]\nlike="afv"\narmor="b"')
    game = Play("stalins-tanks", "add german inf", "add german tiger")
    assert (game.side("german")["points"], game.unit("Tiger 1")["armor"]) == (9, "B")


def test_hedgehog_reinforcements():
    game = Play("hedgehog", "r edge 1", "nn")
    assert sorted(game.odds("r reinforcements").values()) == ["1/12"] * 4 + ["2/3"]
    assert "3124" in game.text("r reinforcements 12")
    assert game.side("german")["total"] == 18
    game.refuses("k gi", "They differ")
    game.play("nn", "nn", "r reinforcements 4", "nn")
    assert game.unit("Light barrage 1")["status"] == "lapsed"
    assert "only 1 Marder" in game.text(
        "nn", "r reinforcements 2", "marder", "nn", "nn", "r reinforcements 3", "marder"
    )


def test_hedgehog_falls_with_its_at_start_units_whatever_has_arrived():
    game = Play("hedgehog", "add german inf", "k gi1 x6 gm x2 g50")
    assert game.fact("winner") is None
    game.play("k g75")
    assert game.fact("winner") == "soviet"


@pytest.mark.parametrize(
    ("lines", "winner"), [([], "german"), (["claim 1719"], "soviet"), (["claim 1719", "unclaim 1719"], "german")]
)
def test_hedgehog_is_judged_when_turn_eight_ends(lines, winner):
    game = Play("hedgehog", *["nn"] * 15, *lines)
    assert game.fact("winner") is None
    game.play("nn")
    assert game.fact("winner") == winner


def test_victory_ceilings():
    everything = "k soviet ba32 all t34b all t34c all inf all cav all"
    assert Play("airfield", everything).side("german")["vp"] == 13.5
    assert Play("airfield", everything, cavalry_is_infantry="no").side("german")["vp"] == 12
    raid = Play("airfield", "claim hangar", "k german 20 20q 88flak mg x2", "exit soviet t34b all t34c all ba32 all")
    assert raid.side("soviet")["vp"] == 16
    raid.refuses("claim hangar", "scored already")
    patrol = Play(
        "route-patrol", "k german 234/1 234/2 pz2a all pz3 ht all inf all", "exit soviet ba32 all bt7 all cav all"
    )
    assert patrol.side("soviet")["vp"] == 21


def test_level_scores_draw():
    assert Play("airfield", *["nn"] * 12).fact("winner") == "draw"


def test_scheduled_reinforcements_count_from_the_start():
    game = Play("stalins-tanks", "add german inf x4", "add german pz3 x6 arrives=2", "nn")
    assert game.side("german")["hesitation_point"] == 4
    assert "Due to enter now: German Pz III x6" in game.text("nn")


@pytest.mark.parametrize(("line", "factors"), [("mg 5", [12]), ("mg 6", [6]), ("mg 5 6", [6, 3])])
def test_machine_gun_fire(line, factors):
    assert Play("hedgehog").play(line)["values"]["ap"] == factors


@pytest.mark.parametrize(
    ("cover", "defense"),
    [
        ("", 6),
        ("gully", 12),
        ("entrenched", 12),
        ("woods entrenched", 18),
        ("swamp entrenched", 6),
        ("gully hill entrenched", 18),
    ],
)
def test_defense_in_cover(cover, defense):
    assert Play("hedgehog").play(f"defense german mg {cover}")["values"]["defense"] == defense


def test_an_owners_table_gets_the_shaken_shift():
    write("ap.csv", "Die,1-1,2-1,3-1\n1-6,a,b,c")
    game = Play("hedgehog", "chart add ap ap.csv")
    assert game.outcome("combat ap german 2:1") == "b"
    assert game.outcome("set german shaken=yes", "combat ap german 2:1") == "c"
    assert game.outcome("combat ap german 3:1") == "c"


def test_reminders_follow_the_step_the_side_and_the_settings():
    def reminders(*lines, **settings):
        return " ".join(Play("hedgehog", "n", *lines, **settings).show()["reminders"])

    assert "31.1" in reminders("next second-movement")
    assert "31.1" not in reminders("next second-movement", command_control="no") + reminders("nn")
    assert "pushed" in reminders("nn", push_guns="yes")
