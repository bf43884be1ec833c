import pytest

from table import Play, shell, write

SIDES = 'sides = ["red", "blue"]\n'


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ("at_least = 4, at_most = 2", "rolls.t: It has at_least and at_most, but a roll is judged one way."),
        ('at_least = 4, bands = { "1+" = "hit" }', "rolls.t: It has at_least and bands"),
        ("at_least = 4, shifts = { wood = 1 }", "rolls.t: shifts does nothing without chart."),
        ("at_lest = 4", "rolls.t: There is no key 'at_lest'. Did you mean at_least?"),
        ("at_least = {}", "rolls.t.at_least: This should be text"),
        ("at_least = 4, results.pass = { kil = true }", "rolls.t.results.pass #1: There is no key 'kil'."),
    ],
)
def test_a_key_that_fits_no_one_kind_is_named_once(keys, fault):
    faults = shell("check", write("r.toml", SIDES + f'rolls.t = {{ dice = "d6", {keys} }}'), status=1)
    assert fault in faults
    assert len(faults.splitlines()) == 1


def test_an_empty_key_counts_as_left_out():
    roll = 'rolls.t = { dice = "d6", chart = "", shifts = {}, at_most = 2, results.pass = { kill = false } }'
    assert Play(str(write("r.toml", SIDES + roll))).outcome("t = 2") == "pass"
