import shutil
from pathlib import Path

import pytest

from edited_rules import EASIER, FILE, RULES, edit, house_game
from refaid.files import folders
from refaid.game.next_battle import next_battle
from refaid.game.playing import Game
from refaid.game.random_play import RandomReferee
from refaid.game.reading import FollowedGame
from refaid.game.ruleset_watch import RulesetWatch
from refaid.refusal import Refusal
from refaid.reports.position import position_json
from table import Play, shell, shown, write

STEPS = '["move", "fire", "rally"]'
TRACK = '["formed", "ragged", "broken"]'


@pytest.fixture
def game():
    with house_game() as game:
        yield game


def play(game, *lines):
    return [game.play(line) for line in lines][-1]


def reloaded(game, *replacements):
    edit(*replacements)
    return game.play("reload").text


def refusal_of(game, line="reload"):
    before = game.path.read_bytes(), position_json(game.view())
    with pytest.raises(Refusal) as refusal:
        game.play(line)
    assert (game.path.read_bytes(), position_json(game.view())) == before
    return str(refusal.value)


def facts_of(game, name):
    return next(unit["facts"] for unit in position_json(game.view())["units"] if unit["name"] == name)


def chance_to_hit(game):
    return game.play("odds volley mob").as_json()["odds"]["pass"]


# One entry


def test_it_says_what_has_changed_and_play_goes_on_by_it(game):
    rush = '[rolls.rush]\ndice = "d6"\nat_least = 3\n[rolls.volley]'
    text = reloaded(game, EASIER, ("[rolls.volley]", rush), ("4-6, Dry", "4-6, Snow"), ("nerve = 7", "nerve = 8"))
    assert "Changed in rolls: volley (at_least from 5 to 4)." in text
    assert "Added to rolls: rush." in text
    assert "Changed in types: line (nerve from 7 to 8)." in text
    assert "Changed in charts: weather." in text
    assert game.play("volley mob = 4").outcome == "pass"
    assert game.play("rush = 3").outcome == "pass"
    assert "SNOW" in game.play("weather = 6").text.upper()
    assert game.play("steady guards = 4 4").outcome == "pass"


def test_undo_and_redo_need_no_file(game):
    reloaded(game, EASIER)
    FILE.unlink()
    game.play("undo")
    assert chance_to_hit(game) == "1/3"
    game.play("redo")
    assert chance_to_hit(game) == "1/2"


def test_the_game_opens_anywhere_with_a_chart_from_a_file(game):
    write(FILE.parent / "wind.csv", "d6,Result\n1-5,Calm\n6,Gale")
    reloaded(game, EASIER, ("[rolls.volley]", '[charts.wind]\nfile = "wind.csv"\n[rolls.volley]'))
    shutil.copyfile(game.path, "sent.refaid")
    shutil.rmtree(FILE.parent)
    shutil.rmtree(folders.state())
    assert shown("sent.refaid") == shown(game.path)
    assert "GALE" in shell("run", "sent.refaid", "wind = 6").upper()
    assert "PASS" in shell("run", "sent.refaid", "volley mob = 4")
    assert "does not know which file" in shell("run", "sent.refaid", "reload", status=1)


def test_another_file_may_be_named_and_is_then_remembered(game):
    write("other.toml", RULES.replace(*EASIER))
    game.play("reload other.toml")
    write("other.toml", RULES.replace("at_least = 5", "at_least = 2"))
    assert "from 4 to 2" in game.play("reload").text


def test_a_game_made_in_the_shell_knows_its_file():
    shell("new", write(FILE, RULES), "g.refaid")
    edit(EASIER)
    assert "at_least from 5 to 4" in shell("run", "g.refaid", "reload")


def test_the_next_battle_has_the_new_rules_and_knows_their_file(game):
    reloaded(game, EASIER)
    with next_battle(game) as following:
        assert chance_to_hit(following) == "1/2"
        assert "from 4 to 3" in reloaded(following, ("at_least = 4", "at_least = 3"))


def test_a_rulesets_own_reload_keeps_the_short_word(game):
    reloaded(game, ("[rolls.volley]", '[rolls.reload]\ndice = "d6"\nat_least = 3\n[rolls.volley]'))
    assert game.play("reload = 3").outcome == "pass"
    edit(EASIER)
    assert "from 5 to 4" in game.play("reload rules").text


def test_named_rolls_and_the_referees_charts_stay(game):
    write("mine.csv", "d6,Result\n1-6,Fog")
    play(game, "action Panic 2d6>7", "chart add weather mine.csv")
    reloaded(game, EASIER)
    assert game.play("panic = 6 6").outcome == "yes"
    assert "FOG" in game.play("weather = 1").text.upper()
    game.play("unaction panic")
    assert chance_to_hit(game) == "1/2"
    assert "takes the place of your own" in reloaded(game, ("Mud", "Ice"))


# Who sees what


def test_no_path_is_kept_and_players_are_told_only_that_the_rules_changed(game):
    edit(EASIER)
    game.play(f'reload "{FILE.absolute()}"')
    assert "private folder" not in game.path.read_text()
    public = shell("log", game.path, "--as", "public") + shell("log", game.path, "--as", "public", "--json")
    shell("report", game.path, "-o", "report.html", "--as", "public")
    for text in (public, Path("report.html").read_text()):
        assert "The rules have changed" in text
        assert "at_least" not in text


def test_a_watcher_follows(game):
    watcher = FollowedGame(game.path)
    reloaded(game, (STEPS, '["march", "fire", "rally"]'))
    watcher.refresh()
    assert watcher.view("public").clock.step == "march"
    game.play("undo")
    watcher.refresh()
    assert watcher.view("public").clock.step == "move"


# Corrections


def test_a_correction_runs_each_entry_by_the_rules_that_it_was_played_by(game):
    game.play("volley mob = 4")
    reloaded(game, EASIER)
    game.play("volley mob = 4")
    assert "corrected" in game.play("fix 2 add rebels line name=Mob strength=9").text
    assert [entry.outcome for entry in game.history.entries[3:6]] == ["fail", None, "pass"]
    assert facts_of(game, "Mob")["strength"] == 7
    assert game.play("fix 3 volley guards").outcome == "fail"


def test_a_late_line_is_played_by_the_rules_of_its_time(game):
    game.play("nn")
    reloaded(game, EASIER)
    assert game.play("late volley mob = 4").outcome == "fail"
    assert chance_to_hit(game) == "1/2"


def test_dropping_it_plays_what_followed_by_the_old_rules(game):
    reloaded(game, EASIER, ("[types.guns]", "[types.horse]\nnerve = 8\n[types.guns]"))
    play(game, "volley mob = 4", "add crown horse")
    asked = game.play("drop 3").text
    assert "Entry 4" in asked
    assert "Entry 5" in asked
    game.play("answer apply")
    assert (chance_to_hit(game), len(game.view().units())) == ("1/3", 2)
    game.play("undo")
    assert (chance_to_hit(game), len(game.view().units())) == ("1/2", 3)


@pytest.mark.parametrize("line", ["late reload", "fix 2 reload", "odds reload"])
def test_it_is_no_part_of_another_line(game, line):
    game.play("nn")
    edit(EASIER)
    assert "Type it alone" in refusal_of(game, line)


# What is refused


def test_a_faulty_file_is_refused_with_all_its_faults(game):
    edit(("at_least", "at_lest"), ('of = "side"', 'of = "sid"'))
    refusal = refusal_of(game)
    assert "at_lest" in refusal
    assert "counters.powder" in refusal


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("broken.toml", "sides = [", "broken.toml"),
        ("notes.txt", RULES, "ends in .toml"),
        ("battle.toml", 'ruleset = "house"', "If it is a scenario"),
        ("same.toml", f"# A remark\n{RULES}", "has the same rules"),
    ],
)
def test_the_wrong_file(game, name, content, cause):
    assert cause in refusal_of(game, f"reload {write(name, content)}")


def test_a_file_that_has_gone(game):
    FILE.unlink()
    assert "is no longer there. Type reload and the ruleset's file" in refusal_of(game)
    assert "nowhere.toml" in refusal_of(game, "reload nowhere.toml")


def test_a_python_ruleset():
    Play("hedgehog").refuses("reload", "is in Python", "open the game again")
    Play("basic").refuses("reload", "no ruleset file", "chart add and action")


@pytest.mark.parametrize(
    ("lines", "replacements", "cause"),
    [
        ((), [('"rebels"', '"patriots"')], "no longer has the side rebels, which has units"),
        ((), [("types.line", "types.foot")], "no type line, but the game has 2 units of it (Guards and Mob)"),
        (("set mob order=broken",), [(TRACK, '["formed", "ragged"]')], "For Mob, order is broken"),
        (("set guards order=ragged", "next rally"), [("rolls.steady", "rolls.nerve")], "Roll, answer or skip"),
        (("set dice=table", "volley mob"), [('dice = "d6"', 'dice = "d10"')], "Give its dice or skip it"),
    ],
)
def test_what_cannot_be_carried_over(game, lines, replacements, cause):
    for line in lines:
        game.play(line)
    edit(*replacements)
    assert cause in refusal_of(game)


def test_a_stored_text_that_cannot_be_read_leaves_the_game_open_for_reading(game):
    reloaded(game, EASIER)
    write("odd.refaid", game.path.read_bytes().replace(b"at_least = 4", b"at_least = ["))
    with Game.open(Path("odd.refaid")) as odd:
        assert len(odd.view().units()) == 2
        assert "can be read but not played" in refusal_of(odd, "next")


# What is carried over


@pytest.mark.parametrize(
    ("steps", "now", "following"),
    [
        ('["orders", "move", "fire", "melee", "rally"]', "fire", "melee"),
        ('["move", "shoot", "rally"]', "shoot", "rally"),
        ('["move", "rally"]', "move", "rally"),
    ],
)
def test_the_clock_keeps_its_place_among_other_steps(game, steps, now, following):
    play(game, "nn", "nn", "nn", "next")
    text = reloaded(game, (STEPS, steps))
    clock = game.view().clock
    assert (clock.turn, clock.side, clock.step) == (2, "rebels", now)
    assert ("Play goes on from" in text) == (now != "fire")
    game.play("next")
    assert game.view().clock.step == following


def test_a_new_period_and_a_new_side_join_the_turn(game):
    play(game, "nn", "nn", "nn")
    reloaded(game, ("[[sequence]]", '[[sequence]]\nname = "dawn"\n[[sequence]]'), ('"rebels"]', '"rebels", "clans"]'))
    moments = []
    for _ in range(4):
        clock = game.view().clock
        moments.append((clock.turn, clock.period or clock.side))
        game.play("nn")
    assert moments == [(2, "rebels"), (2, "clans"), (3, "dawn"), (3, "crown")]
    assert "Clans" in game.play("add clans line").text


def test_what_is_owed_or_waiting_is_settled_by_the_new_rules(game):
    play(game, "set guards order=ragged", "next rally", "set dice=table", "volley mob")
    reloaded(game, EASIER, ("nerve = 7", "nerve = 9"))
    assert game.play("4").outcome == "pass"
    assert game.play("5 4").outcome == "pass"
    assert not game.view().due


def test_counters_keep_their_values_within_new_limits(game):
    play(game, "set crown powder=9", "set mob order=ragged")
    text = reloaded(game, ("start = 5\nmax = 9", "start = 2\nmax = 7"), ("ragged", "wavering"))
    assert "For Crown, powder was 9 and is now 7." in text
    assert "For Mob, order was ragged and is now wavering." in text
    sides = position_json(game.view())["sides"]
    assert [sides[side]["facts"]["powder"] for side in ("crown", "rebels")] == [7, 5]


def test_a_new_counter_starts_and_one_that_comes_back_is_as_it_was(game):
    game.play("set crown powder=8")
    reloaded(game, ("counters.powder", "counters.shot"))
    assert position_json(game.view())["sides"]["crown"]["facts"]["shot"] == 5
    reloaded(game, ("counters.shot", "counters.powder"))
    assert position_json(game.view())["sides"]["crown"]["facts"]["powder"] == 8


def test_a_side_that_the_new_rules_break_is_left_to_the_referee(game):
    play(game, "add rebels guns", "kill guns")
    text = reloaded(game, ("[rolls.volley]", "[army]\nbreak_point = 1\ndefeat = true\n[rolls.volley]"))
    assert "Under these rules Rebels is broken" in text


# Noticing


def test_a_save_is_news_once_and_only_if_it_changes_the_rules(game):
    watch = RulesetWatch(game)
    assert not watch.look()
    edit(("name =", "# A remark\nname ="))
    assert not watch.look()
    edit(EASIER, ("A remark", "A longer remark"))
    assert [watch.look(), watch.look(), watch.has_changes] == [True, False, True]
    game.play("reload")
    assert [watch.look(), watch.has_changes] == [False, False]
    game.play("undo")
    assert [watch.look(), watch.has_changes] == [False, True]


def test_a_saved_chart_file_is_news_too(game):
    write(FILE.parent / "wind.csv", "d6,Result\n1-5,Calm\n6,Gale")
    reloaded(game, ("[rolls.volley]", '[charts.wind]\nfile = "wind.csv"\n[rolls.volley]'))
    watch = RulesetWatch(game)
    assert not watch.look()
    write(FILE.parent / "wind.csv", "d6,Result\n1-5,Calm\n6,Hurricane")
    assert watch.look()


# At random


@pytest.mark.parametrize("seed", range(3))
def test_random_play_across_reloads_can_be_corrected_undone_and_reopened(game, seed):
    opening = position_json(game.view())
    referee = RandomReferee(game, seed)
    for replacements in (
        [EASIER, (STEPS, '["orders", "fire", "move", "rally"]')],
        [("[[sequence]]", '[[sequence]]\nname = "dawn"\n[[sequence]]'), ('"rebels"]', '"rebels", "clans"]')],
        [('[[sequence]]\nname = "dawn"\n', ""), ("max = 9", "max = 6"), ("strength = 12", "strength = 8")],
    ):
        list(referee.play(25))
        reloaded(game, *replacements)
    list(referee.play(25))
    end = position_json(game.view())

    assert "corrected" in game.play("fix 1 add crown line name=Guards").text
    assert position_json(game.view()) == end == position_json(FollowedGame(game.path).view())
    while game.history.entries[-1].n > 2:
        game.play("undo")
    assert position_json(game.view()) == opening
