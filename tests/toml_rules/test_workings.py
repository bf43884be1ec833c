from refaid.reports.position import position_json
from refaid.toml_rules.sums import workings
from table import game_of, write

RULES = """
name = "slow"
sides = ["red", "blue"]
types.foot.strength = 3
values.unit.rank = "count(side, count(side, unit.strength > each.strength) > 0)"
"""


def test_once_one_value_has_been_given_up_a_screen_waits_for_no_other(monkeypatch):
    game = game_of(str(write("slow.toml", RULES)), "add red foot x20")
    spent, spend = [], workings.Workings.spend
    monkeypatch.setattr(workings, "MOST_WORK_TO_SHOW", 200)
    monkeypatch.setattr(workings.Workings, "spend", lambda self, steps: (spent.append(steps), spend(self, steps)))
    assert {unit["facts"]["rank"] for unit in position_json(game.view())["units"]} == {None}
    assert sum(spent) < 300
