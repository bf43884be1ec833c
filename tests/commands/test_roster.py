from table import Play


def test_names_are_kept_as_typed_without_terminal_codes():
    game = Play("basic", 'add red inf name="Groß [/] \x1b[31m& Co"', "add red inf name='6\" gun'", "kill gross")
    assert [(unit["name"], unit["status"]) for unit in game.units()] == [
        ("Groß [/] [31m& Co", "destroyed"),
        ('6" gun', "active"),
    ]
    assert game.text('note 6" = far') == 'Note: 6" = far'


def test_exit_is_no_loss_and_the_last_man_is():
    game = Play("basic", "add red inf x2 strength=10", "exit red inf", "lose red inf 4")
    assert (game.side("red")["lost"], game.unit("Inf 2")["strength"]) == (0, 6)
    game.play("lose red inf 6")
    assert game.side("red")["lost"] == 1
