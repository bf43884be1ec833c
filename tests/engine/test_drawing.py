from collections import Counter

import pytest

from refaid.api import Period, Ruleset, Side, Word, standard_cards
from table import Play, game_of


def ruleset():
    rules = Ruleset("cards", "Cards", [Side("red", "Red"), Side("blue", "Blue")], [Period(["play"])])
    rules.deck("poker", standard_cards(jokers=2))
    rules.deck("events", ["rain", "rain", "Fog of war", "Fog", "+1", "-1", "1st Corps", "10", "2"])
    rules.deck("coin", {"heads": 1, "edge": 0}, reshuffles=True)
    rules.deck("orders", lambda position: Counter(unit.side for unit in position.units()))
    rules.deck("units", lambda position: [unit.name for unit in position.units()])

    @rules.command("take", {"deck": Word()})
    def take(table, deck):
        table.announce(table.decide(table.draw_card(deck)))

    @rules.command("peek", {"deck": Word()})
    def peek(table, deck):
        table.confide(None, table.decide(table.draw_card(deck, secret=True)))

    @rules.command("pairs", outcomes=("odd", "pair"))
    def pairs(table):
        def pair(_):
            table.decide("pair" if table.draw_card("orders") == "red" else "odd")

        table.decide("pair" if table.each([1, 2], pair) == ["pair", "pair"] else "odd")

    @rules.command("gather", {"deck": Word(), "card": Word(default=None)})
    def gather(table, deck, card):
        if card:
            table.put_back(deck, card)
        else:
            table.shuffle(deck)

    return rules


@pytest.mark.parametrize("typed", ["10h", "TH", "10♥", "10♥\ufe0f", "ten of hearts", "10 h", '"Ten Hearts"'])
def test_a_playing_card_is_typed_in_many_ways(typed):
    assert Play(ruleset()).outcome(f"take poker = {typed}") == "10h"


@pytest.mark.parametrize(
    ("typed", "card"),
    [("fog of war", "Fog of war"), ('"Fog of war"', "Fog of war"), ("fog", "Fog"), ("+1", "+1"), ("-1", "-1")],
)
def test_a_card_may_be_several_words_or_a_number(typed, card):
    assert Play(ruleset()).outcome(f"take events = {typed}") == card


def test_a_card_that_has_gone_is_told_from_one_that_never_was_and_never_means_another():
    game = Play(ruleset(), "take events = fog", "take events = 1")
    game.refuses("take events = fog", "No Fog is left")
    game.refuses("take events = 1", "No +1 is left")
    game.refuses("take events = snow", "There is no 'snow' in events")
    game.refuses("take poker = j", "such as qh")
    game.refuses("take pokre", "Did you mean poker")


def test_cards_go_back_one_at_a_time_or_all_together():
    game = game_of(ruleset(), "take events = rain", "take events = rain", "take events = 2", "gather events rain")
    assert (game.view().cards_left("events")["rain"], "2" in game.view().cards_left("events")) == (1, False)
    game.play("gather events 10")
    assert not game.history.entries[-1].changes
    game.play("gather events")
    assert (sum(game.view().cards_left("events").values()), game.view().last_card("events")) == (9, "2")


def test_an_empty_deck_is_shuffled_only_if_it_says_so():
    game = Play(ruleset(), "take coin", "add red foot", "take orders")
    assert "has run out, and is shuffled" in game.text("take coin")
    game.refuses("take orders", "shuffle orders")


def test_a_bag_follows_the_units_and_never_goes_below_nothing():
    game = game_of(ruleset(), "add red foot x2", "add blue foot", "take orders = red")
    assert game.view().cards_left("orders") == {"red": 1, "blue": 1}
    game.play("kill red foot all")
    assert game.view().cards_left("orders") == {"blue": 1}


def test_odds_of_several_draws_are_without_replacement():
    assert Play(ruleset(), "add red foot x2", "add blue foot x2").odds("pairs")["pair"] == "1/6"


def test_players_learn_nothing_of_hidden_units_or_secret_draws():
    game = game_of(ruleset(), "add red foot", "add red spy name=Mata hidden=yes", "take units = mata")
    assert (game.view("blue").cards_left("orders"), game.view("red").cards_left("orders")) == ({"red": 1}, {"red": 2})
    assert (game.view("blue").last_card("units"), game.view("red").last_card("units")) == (None, "Mata")
    game.play("take poker = as")
    game.play("peek poker = qh")
    assert (game.view().last_card("poker"), "qh" in game.view().cards_left("poker")) == ("qh", False)
    assert (game.view("blue").last_card("poker"), "qh" in game.view("blue").cards_left("poker")) == ("as", True)


def test_overruling_takes_the_card_that_was_ruled():
    game = Play(ruleset(), "take poker = as", "take poker = qh")
    game.refuses("overrule as", "No A♠ is left")
    assert game.outcome("overrule KD") == "kd"
    assert ("qh" in game.odds("take poker"), "kd" in game.odds("take poker")) == (True, False)
