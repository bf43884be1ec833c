from table import Play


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
