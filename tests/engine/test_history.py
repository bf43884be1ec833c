from hypothesis import given
from hypothesis import strategies as st

from refaid.api import Refusal
from refaid.engine.state import Group
from table import Play, game_of

LINES = ["k gi", "k si x2", "nn", "n", "r", "2d6", "3d6 = 1", "answer 1", "late k gm", "drop 1", "reroll", "skip"]


@given(st.lists(st.sampled_from([*LINES, "apply", "u", "redo"]), max_size=20))
def test_undo_walks_back_through_every_position_and_redo_returns(lines):
    game, seen = Play("hedgehog"), []
    for line in [*lines, "note end"]:
        seen.append((game.show(), game.log()))
        try:
            game.play(line)
        except Refusal:
            assert (game.show(), game.log()) == seen[-1]
    end, steps = (game.show(), game.log()), 0
    while (game.show(), game.log()) != seen[0]:
        game.play("undo")
        steps += 1
        assert (game.show(), game.log()) in seen
    game.play(*["redo"] * steps)
    assert (game.show(), game.log()) == end


def test_what_is_kept_of_one_side_is_right_after_changes_to_either():
    game = game_of("basic", "add red foot x3 group=a", "add blue foot x2")
    for line, counts in [("k bf", (3, 0, 1)), ("k red a foot", (2, 1, 1)), ("undo", (3, 0, 1)), ("k bf", (3, 0, 2))]:
        game.play(line)
        view = game.view()
        assert (len(view.units("red")), view.lost(Group("red", "a")), view.lost("blue")) == counts
