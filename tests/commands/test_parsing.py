import pytest

from table import Play


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("kill soviet t34", "T-34a or Soviet T-34b"),
        ("kill inf", "German Inf or Soviet Inf"),
        ("kill german mg x3", "only 2"),
        ("kill german inf german zeppelin", "zeppelin"),
        ("kill german", "which German unit"),
        ("kill german inf x0", "from 1"),
        ("kil german inf", "did you mean kill"),
        ("morale", "roll morale"),
        ('kill "german inf', "never closed"),
        ("kill german inf = 4", "throws no dice"),
        ("add german inf moral=3", "no 'moral'"),
        ("set quality=poor", "set german quality=poor"),
        ("set year=1950", "1941 to 1945"),
        ("next tea", "cannot be 'tea'"),
        ("roll morale", "no morale roll is owed"),
        ("answer yes", "no question"),
        ("undo", "nothing to undo"),
        ("note " + "x" * 3000, "limit is 2,000"),
    ],
)
def test_bad_lines_name_their_cause_and_change_nothing(line, cause):
    Play("hedgehog").refuses(line, cause)


def test_a_value_is_never_taken_for_a_count_or_a_type():
    game = Play("basic", "add red inf name=x2")
    assert [unit["name"] for unit in game.units()] == ["x2"]
    game.refuses("add red name=inf", "needs TYPE")
