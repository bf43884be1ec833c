from table import Play


def test_help_and_rules_are_looked_up_without_an_entry():
    game = Play("hedgehog")
    assert "26.2" in game.text("help s")
    assert "Bomb dice (26.33) [our reading" in game.text("rule 26.3")
    assert "2 MF" in game.text("rule trucks")
    assert game.play("view roster")["entry"] is None
