from table import Play


def test_a_seed_repeats_the_dice_but_undo_rolls_afresh():
    one, other = Play("basic", seed=5), Play("basic", "secret x", seed=5)
    first = one.text("20d6")
    assert other.text("20d6") == first
    assert one.text("undo", "20d6") != first
