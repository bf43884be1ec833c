from collections import Counter

from refaid.api import Period, Ruleset, Side, Word
from table import Play


def ruleset():
    rules = Ruleset("cards", "Cards", [Side("red", "Red"), Side("blue", "Blue")], [Period(["play"])])
    gone = rules.fact("gone", "game", [])

    @rules.command("card", outcomes=("ace", "king", "queen"))
    def card(table):
        ruling = table.ruling("A card")
        left = [each for each in ("ace", "king", "queen") if each not in table.get(gone)]
        drawn = table.decide(table.draw(left, "card", side="red"))
        table.set(gone, None, [*table.get(gone), drawn])
        ruling.announce(drawn)

    @rules.command("burn", {"card": Word()})
    def burn(table, card):
        table.set(gone, None, [*table.get(gone), card])
        table.announce("Burnt.")

    @rules.command("symbol")
    def symbol(table):
        table.announce(table.decide(table.draw({"foot": 3, "flag": 1, "never": 0}, "symbol")))

    @rules.command("pair", outcomes=("odd", "double"))
    def pair(table):
        first, second = table.roll("2d6", "pair").faces
        table.announce(table.decide("double" if first == second else "odd"))

    return rules


def test_a_draw_is_the_players_own_or_the_aids():
    game = Play(ruleset())
    assert game.outcome("card = K") == "king"
    game.refuses("card = king", "cannot be drawn", "ace or queen")
    assert {game.outcome("card"), game.outcome("card")} == {"ace", "queen"}
    game.refuses("card", "nothing left to draw")


def test_a_draw_follows_its_weights():
    game = Play(ruleset())
    drawn = Counter(game.outcome("symbol") for _ in range(200))
    assert set(drawn) == {"foot", "flag"}
    assert 30 < drawn["flag"] < 70


def test_a_draw_waits_for_the_players_and_offers_what_is_left():
    game = Play(ruleset(), "burn ace", "set dice=table")
    assert "waits for a draw (Red): type roll = and what was drawn" in game.text("card")
    assert game.show()["due"][0]["wanted"]["options"] == ["king", "queen"]
    assert game.outcome("roll = queen") == "queen"


def test_a_correction_keeps_a_card_that_is_still_there_and_owes_one_that_is_not():
    game = Play(ruleset(), "burn ace", "card = king", "fix 1 burn queen")
    assert "A card: KING." in game.log()
    game.play("fix 1 burn king", "apply")
    assert game.due() == ["dice"]


def test_a_word_is_no_face_of_a_die():
    Play(ruleset()).refuses("2d6 = 5 king", "'king' is not a face of a die")


def test_a_rule_can_read_the_faces_and_then_a_total_is_not_enough():
    game = Play(ruleset())
    assert (game.outcome("pair = 4 4"), game.outcome("pair = 5 3")) == ("double", "odd")
    game.refuses("pair = 8", "each die", "every face")
