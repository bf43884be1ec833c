import pytest

from refaid.api import Refusal
from refaid.files.export import set_up_afresh
from table import Play, game_of, write


def test_a_saved_set_up_has_its_decks_with_every_card_back():
    lines = ["deck add cards standard jokers=2", 'deck add Bag "Tea break" red x4 reshuffles=yes']
    game = game_of("basic", *lines, "draw cards", "draw bag")
    again = Play(str(write("again.toml", set_up_afresh(game.view(), "Again"))))
    assert again.show()["decks"] == Play("basic", *lines).show()["decks"]
    assert "has run out" in again.text("draw bag x6")


@pytest.mark.parametrize(
    ("table", "cause"),
    [("cards = { red = 0 }", "cannot be 0"), ("cards = []", "at least one card"), ('crads = ["a"]', "cards")],
)
def test_a_fault_in_a_scenarios_deck_is_placed(table, cause):
    with pytest.raises(Refusal, match=rf"decks\.bag.*{cause}"):
        Play(str(write("bad.toml", f'ruleset = "basic"\n[decks.bag]\n{table}\n')))
