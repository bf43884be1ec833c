import json
from fractions import Fraction

import pytest

from refaid.api import Period, Ruleset, Side
from refaid.commands.parsing import parse_line
from refaid.files.export import set_up_afresh
from refaid.game.dice_wanted import dice_wanted
from table import Play, game_of, shell, write

DICE = "3d{sword,sword,flag,blank}"
BATTLE = "action Battle 4d{hit, hit, flag, blank, blank, blank}"


def test_the_aid_throws_them_and_counts_each_symbol():
    result = Play("basic").play(f"{DICE} melee")
    assert result["text"].startswith(f"melee, {DICE}: ")
    assert list(result["values"]) == ["sword", "flag", "blank"]
    assert sum(result["values"].values()) == 3


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        (f"{DICE} = sword flag sword", "2 SWORD, 1 FLAG"),
        (f"roll {DICE} = s, F, b", "1 SWORD, 1 FLAG, 1 BLANK"),
        ("symbols 2d{Sword, Flag} melee = flag flag", "2 FLAG"),
        ("2d{hit,hit+hit,hit+flag,} = hit+flag hit-hit", "3 HIT, 1 FLAG"),
        ("2d{skull,1,2} = 2 2", "2 SHOWING 2"),
        ("d{self,other} = self", "1 SELF"),
        (f'{DICE} "save 5+" for the T-34 = b b b', "3 BLANK"),
    ],
)
def test_faces_from_the_table(line, verdict):
    assert Play("basic").text(line).endswith(f"thrown at the table: {verdict}.")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{DICE} = axe s s", "'axe' is not a face of a symbol die. Use sword, flag or blank."),
        (f"{DICE} = s s s s", "too many dice"),
        (f"{DICE}=s s s", "a space on each side"),
        (f"{DICE}+1", "cannot take '+1'"),
        (f"{DICE}kh1", "cannot take 'kh1'"),
        (f"{DICE} cover -1", "cannot take '-1'"),
        (f"{DICE} 4+", "cannot take '4+'"),
        (f"{DICE} and 2d{{axe,blank}}", "a line of their own"),
        (f"{DICE} + d6", "a line of their own"),
        ("0d{a,b}", "at least one"),
        ("1001d{a,b}", "the limit is 1,000"),
        ("d{a!,b}", "cannot be typed as a face"),
    ],
)
def test_what_would_be_misread_is_refused(line, cause):
    Play("basic").refuses(line, cause)


def test_the_players_give_faces_alone_a_few_at_a_time():
    game = Play("basic", dice="table")
    assert "waits for a symbol die: type just the faces, such as sword" in game.text(DICE)
    game.refuses("sword axe", "'axe' is not a face")
    assert "waits for a symbol die after sword: type" in game.text("sword")
    assert game.play("odds roll")["amounts"][0]["odds"] == {"1": "1/4", "2": "1/2", "3": "1/4"}
    game.play("= f")
    assert game.text("r bl").endswith("1 SWORD, 1 FLAG, 1 BLANK.")
    game.refuses("sword", "no command 'sword'")


def test_a_face_may_have_the_name_of_a_command():
    game = Play("basic", "add red tank", "2d{kill,miss} = miss", dice="table")
    assert "destroyed" in game.text("kill tank")
    assert game.text("kill").endswith("1 MISS, 1 KILL.")


def test_corrections_keep_the_faces():
    game = Play("basic", f"{DICE} = s s f")
    assert "3 BLANK" in game.text("reroll = b b b")
    assert "2 SWORD. Unused dice: flag" in game.text("undo", "fix 1 2d{sword,flag,blank}")


def test_the_tray_has_a_box_for_each_die_and_a_button_for_each_face():
    game = game_of("basic")
    tray = dice_wanted(game, parse_line(DICE, game.view()), ["flag"])
    assert ([slot.face for slot in tray.slots], tray.choices) == (["flag", None, None], ["sword", "flag", "blank"])


def test_odds_are_exact_for_a_bucket_of_many_symbols():
    odds = json.loads(shell("odds", "20d{a,b,c,d,e,a+a}", "--json"))
    assert odds["exact"]
    first = odds["amounts"][0]
    assert (first["what"], first["mean"], Fraction(first["odds"]["0"])) == ("a", "10", Fraction(2, 3) ** 20)


def test_the_shell():
    assert "2 SWORD, 1 FLAG" in shell("roll", f"{DICE} = s s f")
    assert "Too few faces" in shell("roll", f"{DICE} = s", status=1)
    assert "Put the dice in quotes" in shell("roll", "3dsword", "3dflag", status=1)


def test_a_ruleset_may_have_its_own_symbols_line():
    rules = 'sides = ["a", "b"]\n[rolls.symbols]\ndice = "d6"\nat_least = 4'
    game = Play(str(write("mine.toml", rules)))
    assert game.outcome("symbols = 5") == "pass"
    assert "3 FLAG" in game.text(f"{DICE} = f f f")


def test_a_named_roll():
    game = Play("basic", BATTLE)
    assert game.text("battle dice=2 = h f").endswith("1 HIT, 1 FLAG.")
    assert game.play("odds battle")["amounts"][0]["odds"]["0"] == "16/81"


def test_a_named_rolls_hits_fall_on_its_target():
    game = Play("basic", "add red foot strength=6", f"{BATTLE} hits")
    assert game.odds("battle foot")["0"] == "16/81"
    assert "(2 hit, 1 flag, 1 blank): 2 HITS" in game.text("battle foot = h f h b")
    assert game.unit("Foot 1")["strength"] == 4
    game.play(f"{BATTLE} destroys")
    assert game.outcome("battle foot = b f b b") == "no-effect"
    assert game.outcome("battle foot = b f b h") == "destroyed"
    game.refuses(f"action Melee {DICE} hits", "needs a face called hit")


def test_a_named_roll_goes_into_a_scenario():
    text = set_up_afresh(game_of("basic", BATTLE).view(), "Next")
    assert "4 FLAG" in Play(str(write("next.toml", text))).text("battle = f f f f")


def test_an_answer_wins_over_a_face_of_the_same_name():
    rules = Ruleset("mine", "Mine", [Side("a", "A")], [Period(["play"], "a")])
    question = rules.question("carry", options=lambda position, owed: ["flag", "drum"])(
        lambda table, owed, answer: table.announce(f"He takes the {answer}.")
    )
    rules.command("loot")(lambda table: table.ask(question, "Which?"))
    game = Play(rules, "loot", "d{flag,blank}", dice="table")
    assert game.text("flag") == "He takes the flag."
    assert game.text("flag").endswith("1 FLAG.")
