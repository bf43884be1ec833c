import pytest

from table import Play


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("kill german inf x2", ["Inf 1", "Inf 2"]),
        ("KILL Gérman INF", ["Inf 1"]),
        ("k gi st34b", ["Inf 1", "T-34b 1"]),
        ("k gm", ["MG 1"]),
        ("k g i 2x", ["Inf 1", "Inf 2"]),
        ("kill german mg, inf", ["Inf 1", "MG 1"]),
        ("kill russian KV-Ia all", ["KV-1a 1", "KV-1a 2"]),
        ("kill german inf 4", ["Inf 4"]),
        ("k gi4 x2", ["Inf 1", "Inf 4"]),
        ("kill german inf 50", ["Inf 1", "50mm 1"]),
    ],
)
def test_units_are_named_loosely(line, lost):
    assert [unit["name"] for unit in Play("hedgehog", line).units(status="destroyed")] == lost


def test_an_exact_name_never_falls_through_to_a_longer_one():
    game = Play("airfield", "kill german 20")
    game.refuses("kill german 20", "no German 20mm left")


def test_counters_that_differ_must_be_told_apart():
    game = Play("hedgehog", "mark german inf disrupted", "mark german inf disrupted")
    game.refuses("k gi", "Inf 1 (one of 2 alike, disrupted) or Inf 3 (one of 4 alike)")
    game.play("unmark german inf x2 disrupted", "k gi")
    assert game.side("german")["lost"] == 1


def test_both_sides_may_have_a_group_of_one_name():
    game = Play("basic", "add red inf group=first", "add blue inf group=first")
    game.refuses("kill first inf", "could be")
    assert game.text("kill blue first inf").startswith("Blue Inf of first destroyed")


def test_several_units_with_one_name_answer_to_it():
    game = Play("hedgehog", "add german inf x3 name=Guards")
    assert game.text("k gua x2").startswith("German Guards x2 destroyed")
    assert game.text("k gi").startswith("German Inf destroyed")


def battalions():
    names = ["79th Cameron Highlanders", "92nd Gordon Highlanders", "Landwehr-Bataillon Lüneburg", "1/95th Rifles"]
    names += ["Gordons", *(f"Battery {number}" for number in range(1, 10))]
    game = Play("basic", *(f'add red foot name="{name}" strength=6' for name in names))
    game.play('add blue foot name="Gelernte Jäger" strength=6 group="Black Legion"')
    return game


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("luneburg", "Landwehr-Bataillon Lüneburg"),
        ("cam", "79th Cameron Highlanders"),
        ("red cameron highlanders", "79th Cameron Highlanders"),
        ("95th", "1/95th Rifles"),
        ("jager", "Gelernte Jäger"),
        ("legion", "Gelernte Jäger"),
        ("gordon", "Gordons"),
    ],
)
def test_a_later_word_finds_a_name_when_nothing_else_matches(words, name):
    assert battalions().text(f"l {words} 2") == f"{name} loses 2: 4 left."


def test_a_later_word_may_be_doubtful_or_a_slip_and_a_number_is_never_one():
    game = battalions()
    game.refuses("l highlanders", "could be Red 79th Cameron Highlanders or Red 92nd Gordon Highlanders")
    game.refuses("l camron", "Did you mean 79th Cameron Highlanders?")
    game.refuses("l xyzzy", "Type any word of its name.")
    game.refuses("k jager 3", "No unit is called '3'")
