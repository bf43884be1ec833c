from refaid.files.scenarios import find_scenario
from refaid.game.playing import in_memory
from refaid.tui.keys import KEYS
from refaid.tui.palette import everything_listed


def test_what_is_on_offer_comes_first_and_nothing_is_left_out():
    game = in_memory(find_scenario("hedgehog"))
    words = [listed.word for listed in everything_listed(game.view())]
    assert sorted(words) == sorted({*game.rulebook.commands, *KEYS})
    assert words[:2] == ["roll", "skip"]
    assert words.index("note") < words.index("answer")
