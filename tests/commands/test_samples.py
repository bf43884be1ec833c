from refaid.commands.actions import actions
from table import game_of


def on_offer(game):
    return {action.command.name for action in actions(game.view())}


def test_one_unit_in_a_large_army_puts_its_commands_on_offer():
    game = game_of("stalins-tanks", "add soviet inf x150", "add soviet t34b x150")
    rare = {"unmark", "reveal", "restore", "dismount"}
    assert not rare & on_offer(game)
    for line in ("mark si40 pinned", "hide si50", "k si60", "mount si70 soviet t34b"):
        game.play(line)
    assert rare <= on_offer(game)


def test_so_does_one_formation():
    game = game_of("landships", *(f"add central inf x3 group=h{number}" for number in range(50)))
    assert "unpin" not in on_offer(game)
    game.play("set h25 pinned=yes")
    assert "unpin" in on_offer(game)
