import pytest
from hypothesis import given
from hypothesis import strategies as st

from refaid.api import Refusal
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


def test_an_exact_name_never_falls_through_to_a_longer_one():
    game = Play("airfield", "kill german 20")
    game.refuses("kill german 20", "no German 20mm left")


def test_counters_that_differ_must_be_told_apart():
    game = Play("hedgehog", "mark german inf disrupted", "mark german inf disrupted")
    game.refuses("k gi", "Inf 1 (markers disrupted, 2 alike) or Inf 3 (4 alike)")
    game.play("unmark german inf x2 disrupted", "k gi")
    assert game.side("german")["lost"] == 1


def test_names_are_kept_as_typed_without_terminal_codes():
    game = Play("basic", 'add red inf name="Groß [/] \x1b[31m& Co"', "add red inf name='6\" gun'", "kill gross")
    assert [(unit["name"], unit["status"]) for unit in game.units()] == [
        ("Groß [/] [31m& Co", "destroyed"),
        ('6" gun', "active"),
    ]
    assert game.text('note 6" = far') == 'Note: 6" = far'


def test_both_sides_may_have_a_group_of_one_name():
    game = Play("basic", "add red inf group=first", "add blue inf group=first")
    game.refuses("kill first inf", "could be")
    assert game.text("kill blue first inf").startswith("Blue Inf of first destroyed")


def test_exit_is_no_loss_and_the_last_man_is():
    game = Play("basic", "add red inf x2 strength=10", "exit red inf", "lose red inf 4")
    assert (game.side("red")["lost"], game.unit("Inf 2")["strength"]) == (0, 6)
    game.refuses("lose red inf 7", "only 6")
    game.play("lose red inf 6")
    assert game.side("red")["lost"] == 1


def test_set_overrides_facts_units_and_the_clock():
    game = Play("hedgehog", "k gi", "set german hesitation_point=1", "set german inf status=active group=a")
    assert (game.side("german")["hesitation_point"], game.side("german")["lost"]) == (1, 0)
    assert game.unit("Inf 1", side="german")["group"] == "a"
    assert "[referee]" in game.text("set german.hesitation_point=auto turn=3 side=german step=mobile winner=draw")
    assert game.side("german")["hesitation_point"] == 4
    assert game.show()["clock"] == {"turn": 3, "side": "german", "step": "mobile-fire", "period": None}
    assert game.fact("winner") == "draw"


def test_force_lets_a_breach_through_as_the_referees_ruling():
    game = Play("hedgehog", "r 1 6")
    game.refuses("sortie rockets", "26.34", "force")
    assert game.text("force sortie rockets").endswith("[referee]")


def test_steps_passed_over_still_raise_what_they_owe():
    game = Play("hedgehog", "next second movement", "next defensive-fire")
    assert game.due("reinforcements") == ["reinforcements"]
    game.play("skip reinforcements german")
    assert game.due("reinforcements") == []


def test_a_reminder_comes_up_on_its_turn():
    game = Play("basic", "remind turn 2 the bridge goes up", "nn")
    assert game.show()["reminders"] == []
    assert "the bridge goes up" in game.text("nn")
    assert game.show()["reminders"] == ["the bridge goes up"]


def test_help_and_rules_are_looked_up_without_an_entry():
    game = Play("hedgehog")
    assert "26.2" in game.text("help s")
    assert "Bomb dice (26.33) [our reading" in game.text("rule 26.3")
    assert "2 MF" in game.text("rule trucks")
    assert game.play("view roster")["entry"] is None


LINES = ["k gi", "k si x2", "nn", "n", "r", "2d6", "3d6 = 1", "answer 1", "late k gm", "drop 1", "reroll", "skip"]


@given(st.lists(st.sampled_from([*LINES, "apply", "u", "redo"]), max_size=20))
def test_undo_walks_back_through_every_position_and_redo_returns(lines):
    game, seen = Play("hedgehog"), []
    for line in [*lines, "note end"]:
        seen.append((game.show(), game.log()))
        try:
            game.play(line)
        except Refusal:
            assert (game.show(), game.log()) == seen[-1]
    end, steps = (game.show(), game.log()), 0
    while (game.show(), game.log()) != seen[0]:
        game.play("undo")
        steps += 1
        assert (game.show(), game.log()) in seen
    game.play(*["redo"] * steps)
    assert (game.show(), game.log()) == end


def test_several_units_with_one_name_answer_to_it():
    game = Play("hedgehog", "add german inf x3 name=Guards")
    assert game.text("k gua x2").startswith("German Guards x2 destroyed")
    assert game.text("k gi").startswith("German Inf destroyed")


def test_a_value_is_never_taken_for_a_count_or_a_type():
    game = Play("basic", "add red inf name=x2")
    assert [unit["name"] for unit in game.units()] == ["x2"]
    game.refuses("add red name=inf", "needs TYPE")
