from refaid.game.guide import Guide
from refaid.game.playing import in_memory


def test_letting_the_aid_throw_the_players_dice_does_not_leave_the_guide_stuck():
    guide = Guide()
    game = in_memory(guide.scenario(), seed=0)
    for line in ("k bf", "lose Guards", "nn", "nn"):
        if not guide.advice().startswith("4 of"):
            guide.saw(game.play(line))
    assert guide.advice().startswith("4 of")
    guide.saw(game.play("force roll"))
    assert guide.advice().startswith("5 of")
