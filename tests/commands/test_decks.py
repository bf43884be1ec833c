import pytest

from refaid.api import Period, Ruleset, Side, Word
from refaid.commands.completion import completions
from refaid.commands.writing import means, short_line
from refaid.game.last_roll import last_outcomes
from refaid.reports.after_action import render_report
from refaid.reports.web_pages.log import LogWriter
from refaid.reports.web_pages.screen import screen_html
from refaid.testing import check_conformance
from table import Play, game_of

BAG = "deck add bag red x4 blue x5"
CARDS = "deck add cards standard jokers=2"


def deck(game, viewer="referee"):
    (only,) = game.show(viewer)["decks"]
    return only


def small():
    return Ruleset("small", "Small", [Side("a", "A"), Side("b", "B")], [Period(["play"], "a"), Period(["play"], "b")])


def test_a_bag_is_drawn_from_without_replacement():
    game = Play("basic", BAG)
    assert game.odds("draw bag") == {"red": "4/9", "blue": "5/9"}
    assert game.text("draw bag = red") == "Bag: RED. 8 left."
    assert game.odds("draw bag")["red"] == "3/8"
    assert deck(game) == {"name": "bag", "left": 8, "total": 9, "cards": {"red": 3, "blue": 5}, "last": "red"}
    game.play("undo")
    assert (deck(game)["left"], deck(game)["last"]) == (9, None)


def test_the_aid_draws_every_card_once_and_then_the_deck_must_be_shuffled():
    game = Play("basic", CARDS)
    drawn = [game.outcome("draw") for _ in range(54)]
    assert (len(set(drawn)), drawn.count("joker")) == (53, 2)
    game.refuses("draw", "shuffle cards")
    game.play("shuffle")
    assert deck(game)["left"] == 54


def test_a_deck_may_shuffle_itself():
    assert "has run out" in Play("basic", "deck add one end reshuffles=yes", "draw").text("draw")


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("red x2, blue", {"red": 2, "blue": 1}),
        ("red,blue,Red", {"red": 2, "blue": 1}),
        ("Fog of war x2, Rain, Tea break", {"Fog of war": 2, "Rain": 1, "Tea break": 1}),
        ('"Fog of war" rain 3x', {"Fog of war": 1, "rain": 3}),
        ('"standard" "x2" "a,b" x2', {"standard": 1, "x2": 1, "a,b": 2}),
        ("+1 x5 -1 0", {"+1": 5, "-1": 1, "0": 1}),
    ],
)
def test_the_cards_are_listed_in_any_natural_way_and_written_back(typed, cards):
    game = game_of("basic", f"deck add events {typed}")
    assert game.view().cards_left("events") == cards
    call = game.history.entries[-1].call
    assert means(short_line(call, game.view()), call, game.view())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deck add other", "CARD [xN]... is missing"),
        ("deck add other jokers=0", "at least one card"),
        ("deck add other 4x red", "after its card"),
        ("deck add other red=4", "as in red x4"),
        ("deck add other red x0", "from 1 to 1000"),
        ("deck add other red x600 blue x600", "1,200 cards"),
        ("deck add other " + " ".join(f"c{number}" for number in range(201)), "201 different cards"),
        ("deck add other +1 1", "typed alike"),
        ("deck add other +", "a letter or a digit"),
        ("deck add x4 red", "a name first"),
        ("draw bug", "Did you mean bag"),
        ("draw bag = green", "no 'green' in bag"),
        ("draw bag = red blue", "blue left over"),
        ("draw bag x10", "Only 9 left"),
        ("draw bag to=green", "no side called green"),
        ("deck return bag", "Nothing has been drawn"),
    ],
    ids=lambda text: text[:30],
)
def test_a_slip_is_refused_with_its_cause(line, cause):
    Play("basic", BAG).refuses(line, cause)


def test_the_deck_is_named_unless_there_is_only_one():
    Play("basic").refuses("draw", "deck add bag")
    Play("basic", BAG, CARDS).refuses("draw", "bag or cards")
    assert Play("basic", BAG, 'deck add "event cards" rain').outcome("draw event cards") == "rain"


def test_there_is_a_limit_to_the_number_of_decks():
    Play("basic", *(f"deck add d{number} one" for number in range(12))).refuses("deck add more one", "limit is 12")


def test_a_deck_that_is_added_again_or_removed_forgets_its_draws():
    game = Play("basic", BAG, "draw = red")
    assert "Replaced Bag" in game.text("deck add Bag red x2")
    assert deck(game) == {"name": "Bag", "left": 2, "total": 2, "cards": {"red": 2}, "last": None}
    game.play("draw", "deck remove bag")
    assert game.show()["decks"] == []
    game.play("deck add Bag red x2")
    assert deck(game)["left"] == 2


def test_a_card_goes_back():
    game = Play("basic", CARDS, "draw = qh", "draw = as", "draw = 2c")
    assert game.text("deck return") == "Cards: 2♣ is put back."
    game.refuses("deck return", "Q♥ or A♠")
    game.play("deck return cards queen of hearts")
    assert deck(game)["left"] == 53


def test_several_are_drawn_at_once_with_odds_of_how_many():
    game = Play("basic", BAG)
    reds = next(each for each in game.play("odds draw bag x2")["amounts"] if each["what"] == "red")
    assert reds["odds"] == {"0": "5/18", "1": "5/9", "2": "1/6"}
    assert game.play("draw x3 = red b red")["values"] == {"cards": ["red", "blue", "red"]}


def test_the_odds_of_a_whole_pack_are_short():
    game = Play("basic", CARDS)
    assert game.text("odds draw").endswith("joker 4% (1/27), each of the other 52: 2% (1/54).")
    assert game.text("draw = joker", "draw = qh", "odds draw") == "Odds of draw: each of the 52: 2% (1/52)."


def test_what_is_left_is_listed():
    game = Play("basic", BAG, CARDS, "draw cards = qh")
    assert "Cards: 53 of 54 left.\nLast drawn: Q♥" in game.text("deck cards")
    assert "♥ A 2 3 4 5 6 7 8 9 10 J K\n" in game.text("view cards")
    assert "red ×4 · blue ×5" in game.text("deck")


@pytest.mark.parametrize("typed", ["QH", "= qh", "queen of hearts", "roll = q♥", "r = qh"])
def test_a_draw_waits_for_the_players_own_card(typed):
    game = Play("basic", CARDS, "draw = as", dice="table")
    assert "waits for a draw from cards" in game.text("draw")
    game.refuses("as", "drawn already")
    game.refuses("qx", "no command")
    game.refuses("= qx", "such as qh")
    assert (game.outcome(typed), game.due()) == ("qh", [])


def test_reroll_and_overrule_give_the_first_card_back():
    game = Play("basic", CARDS, "draw = qh", "reroll = as")
    assert ("qh" in deck(game)["cards"], deck(game)["last"]) == (True, "as")
    assert "K♦" in game.text("overrule kd")
    assert ("as" in deck(game)["cards"], deck(game)["last"], deck(game)["left"]) == (True, "kd", 53)
    assert last_outcomes(game_of("basic", "deck add bag a b c", "draw = a", "draw = b")) == ["b", "c"]


def test_a_card_that_a_correction_has_taken_is_owed_again():
    game = Play("basic", CARDS, "draw = as", "draw = qh", "draw = 2c", "fix 2 draw = qh", "apply")
    assert (game.due(), deck(game)["left"]) == (["dice"], 52)
    game.play("as")
    assert (game.due(), deck(game)["left"], deck(game)["last"]) == ([], 51, "as")


def test_correcting_the_deck_keeps_the_draws_from_it():
    game = Play("basic", BAG, "draw = red", "draw = blue", "fix 1 deck add bag red x6 blue x5")
    assert deck(game)["cards"] == {"red": 5, "blue": 4}


def test_a_secret_draw_shows_nobody_else_anything():
    game = Play("basic", CARDS, "draw = as")
    before = game.show("blue"), game.log("blue")
    game.play("draw to=red = qh", "draw x2 to=referee = 2c 3c", "deck return")
    assert (game.show("blue"), game.log("blue")) == before
    assert ("Q♥" in game.log("red"), "2♣" in game.log("red"), deck(game)["left"]) == (True, False, 51)


def test_the_players_page_and_the_report_show_each_deck():
    game = game_of("basic", CARDS, "draw = qh", "draw to=referee = as")
    view, entries = game.view("public"), game.history.entries
    for page in (screen_html(view, entries, LogWriter()), render_report(".html", view, entries).decode()):
        assert ("53 of 54 left" in page, "Q♥" in page, "A♠" in page) == (True, True, False)


def test_completion_knows_the_lines_the_decks_and_the_cards_left():
    view = game_of("basic", BAG, CARDS, "draw cards = qh").view()
    assert completions("deck re", view) == ["deck return", "deck remove"]
    assert completions("deck remove b", view) == ["deck remove bag"]
    assert completions("draw cards = q", view) == ["draw cards = qs", "draw cards = qd", "draw cards = qc"]


def test_a_rulesets_own_lines_and_answers_keep_their_meaning():
    rules = small()
    rules.command("deck", {"what": Word()})(lambda table, what: table.announce(f"Decked {what}."))
    choice = rules.question("choice", lambda position, owed: ["draw sabres", "shuffle"])(
        lambda table, owed, answer: table.announce(f"Chose {answer}.")
    )
    rules.command("ask")(lambda table: table.ask(choice, "Which?"))
    game = Play(rules)
    assert game.text("deck add") == "Decked add."
    assert (game.text("ask", "draw"), game.text("ask", "shuffle")) == ("Chose draw sabres.", "Chose shuffle.")

    rules = small()
    rules.command("draw")(lambda table: table.announce("Sabres."))
    assert Play(rules).text("draw") == "Sabres."
    Play(rules).refuses(BAG, "use the word draw for something else")


def with_order_dice():
    rules = small()

    def activate(table):
        ruling = table.ruling("Order die")
        ruling.announce(table.decide(table.draw_card("orders")), remark=" acts")

    rules.deck("orders", lambda position: [unit.side for unit in position.units()], rule=activate)
    rules.deck("events", {"Fog of war": 2, "Rain": 1, "6": 1}, reshuffles=True)
    return rules


def test_a_rulesets_deck_is_drawn_by_its_rule_and_stays():
    game = Play(with_order_dice(), "add a foot x2", "add b foot")
    assert game.odds("draw orders") == {"a": "2/3", "b": "1/3"}
    assert game.text("draw orders = b") == "Order die: B acts."
    game.refuses("draw orders x2", "one at a time")
    game.refuses("deck remove orders", "part of the rules")
    game.refuses("deck add Orders red", "already have")


def test_a_ruleset_with_decks_passes_the_conformance_suite():
    assert check_conformance(with_order_dice()) is None


def test_the_suite_finds_a_deck_that_fails_though_the_game_can_still_be_read():
    rules = small()
    rules.deck("faulty", lambda position: {"card": 1 // position.lost("a")})
    assert Play(rules).show()["decks"] == []
    Play(rules).refuses("draw", "ZeroDivisionError")
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        check_conformance(rules)
