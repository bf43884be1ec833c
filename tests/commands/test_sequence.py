import pytest

from table import Play, write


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


@pytest.mark.parametrize(
    ("when", "moments"),
    [
        ("", "1ra 1rb 1ba 1bb 2ra 2rb 2ba 2bb"),
        ('side = "blue"', "1ba 1bb 2ba 2bb"),
        ("turn = 2", "2ra 2rb 2ba 2bb"),
        ('step = "bombard"', "1rb 1bb 2rb 2bb"),
        ('turn = 2\nside = "red"\nstep = "advance"', "2ra"),
    ],
)
def test_a_scenarios_reminder_shows_only_at_its_turn_side_and_step(when, moments):
    write("r.toml", 'sides = ["red", "blue"]\n[[sequence]]\nside = "each"\nsteps = ["advance", "bombard"]')
    write("s.toml", f'ruleset = "r.toml"\n[[reminders]]\ntext = "the tide"\n{when}')
    game, seen = Play("s.toml"), []
    for _ in range(8):
        clock = game.show()["clock"]
        if "the tide" in game.show()["reminders"]:
            seen.append(f"{clock['turn']}{clock['side'][0]}{clock['step'][0]}")
        assert game.show("red")["reminders"] == []
        game.play("n")
    assert seen == moments.split()
