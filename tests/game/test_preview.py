from refaid.game import preview as previewing
from refaid.game.preview import preview
from table import game_of


def test_a_preview_changes_nothing():
    game = game_of("basic", "add red foot")
    assert preview(game, "kill foot").text.startswith("Red Foot destroyed.")
    assert preview(game, "undo").text == "Undo: Red Foot added."
    assert game.view().lost("red") == 0


def test_it_is_refused_as_the_line_would_be():
    assert preview(game_of("basic", "add red foot"), "undo = 3").refused


def test_a_fault_of_the_aids_own_is_shown_and_not_raised(monkeypatch):
    monkeypatch.setattr(previewing, "text_of", lambda *_: 1 / 0)
    said = preview(game_of("basic"), "note hello")
    assert said.refused
    assert "ZeroDivisionError" in said.text


def test_a_correction_says_what_the_entry_would_become():
    game = game_of("hedgehog")
    game.play("k gi")
    assert preview(game, "fix 1 k gm").text.startswith("German MG destroyed.")
    assert preview(game, "fix 9 k gm").refused


def test_a_lone_number_that_would_be_a_total_says_so():
    game = game_of("basic")
    assert preview(game, "2d6 = 5").text.startswith("As the total of 2d6:")
    assert "total" not in preview(game, "2d6 = 5 4").text
