import pytest

from refaid.api import Period, Ruleset, Side
from table import Play


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("kill soviet t34", "T-34a or Soviet T-34b"),
        ("kill inf", "German Inf or Soviet Inf"),
        ("kill german mg x3", "only 2"),
        ("kill german inf german zeppelin", "zeppelin"),
        ("kill german", "which German unit"),
        ("kill german inf x0", "from 1"),
        ("kil german inf", "did you mean kill"),
        ("morale", "roll morale"),
        ('kill "german inf', "never closed"),
        ("kill german inf = 4", "throws no dice"),
        ("add german inf moral=3", "no 'moral'"),
        ("set quality=poor", "set german quality=poor"),
        ("set year=1950", "1941 to 1945"),
        ("next tea", "cannot be 'tea'"),
        ("roll morale", "no morale roll is owed"),
        ("answer yes", "no question"),
        ("undo", "nothing to undo"),
        ("note " + "x" * 3000, "limit is 2,000"),
    ],
)
def test_bad_lines_name_their_cause_and_change_nothing(line, cause):
    Play("hedgehog").refuses(line, cause)


def test_a_value_is_never_taken_for_a_count_or_a_type():
    game = Play("basic", "add red inf name=x2")
    assert [unit["name"] for unit in game.units()] == ["x2"]
    game.refuses("add red name=inf", "TYPE is missing")


def asking(*answers):
    rules = Ruleset("asking", "Asking", [Side("a", "A")], [Period(["move", "fire"])])
    question = rules.question("way", lambda *_: answers)(lambda table, owed, way: table.announce(f"Went {way}."))
    rules.command("ask")(lambda table: table.ask(question, "Which way?"))
    return rules


@pytest.mark.parametrize(
    ("word", "answer"), [("back", "back"), ("l", "left"), ("heal", "healthy"), ("restore", "restore")]
)
def test_an_answer_wins_over_a_word_that_came_later(word, answer):
    game = Play(asking("back", "left", "healthy", "restore"), "n", "ask")
    assert game.text(word) == f"Went {answer}."
    assert game.text("back") == "Back to Move."


def test_a_rulesets_own_words_win_over_those_that_came_later():
    rules = asking()
    rules.command("heal")(lambda table: table.announce("Own heal."))
    rules.command("load", letter="l")(lambda table: table.announce("Loaded."))
    rules.command("retire", letter="back")(lambda table: table.announce("Retired."))
    game = Play(rules)
    assert [game.text(line) for line in ("heal", "l", "back")] == ["Own heal.", "Loaded.", "Retired."]
    assert "(l)" not in game.text("help lose")


def test_the_letter_of_assault_still_applies_a_correction():
    game = Play("tractor-factory", "set g1 cp=5", "set s1 cp=5", "a g1 s1 = 5 5", "fix 2 set s1 cp=40")
    assert game.owed_ids() == ["correction"]
    assert "corrected" in game.text("a")


def test_bare_faces_go_to_the_owed_roll():
    game = Play("stalins-tanks", "add german inf x10", "k gi x4", "nn", "nn", aircraft="no")
    assert game.outcome("6 5") == "shaken"
    assert game.last_entry().line == "roll = 6 5"
    game.refuses("5 4", "No roll is waiting")


def test_a_bare_number_answers_a_question_before_it_is_a_face():
    game = Play(asking("left", "right"), "ask")
    game.refuses("5", "Answer left or right")
    game.refuses("= 1", "No roll is waiting")
    game.play("2d6 = 1 1", "3d6 = 1 1")
    assert game.text("2") == "Went right."
    assert game.play("2")["values"] == {"total": 4}


def test_an_answer_to_no_correction_says_so():
    Play("basic").refuses("cancel", "none is waiting")
