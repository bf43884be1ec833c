from refaid.game.playing import Game
from refaid.game.summaries import summary_of
from saved import saved


def test_a_summary_follows_its_file_and_is_not_read_twice():
    path = saved("hedgehog", "k gi")
    first = summary_of(path)
    assert (first.title, first.view.lost("german"), first.trouble) == ("Hedgehog Defense", 1, None)
    assert summary_of(path, first) is first
    with Game.open(path) as game:
        game.play("k gi")
        during = summary_of(path, first)
        assert (during.view.lost("german"), during.trouble.word) == (2, "Open elsewhere")
    assert summary_of(path, during).trouble is None
    path.unlink()
    gone = summary_of(path, during)
    assert (gone.title, gone.trouble.word) == ("Hedgehog Defense", "File gone")


def test_the_card_of_a_dead_process_is_no_lock():
    path = saved()
    path.with_name(f".{path.name}.writer").write_text("refaid play (process 1)")
    assert summary_of(path).trouble is None


def test_hidden_units_are_not_in_it():
    path = saved("basic", "add red scout hidden=yes", "add red foot")
    assert [unit.type for unit in summary_of(path).view.units()] == ["foot"]
