from refaid.files.toml_rulesets import ruleset_from_text
from refaid.reports.panels import all_boxes, ruleset_boxes
from refaid.reports.spans import plain
from table import game_of

RULES = '''
sides = ["red", "blue"]
sequence = [{ steps = ["move", "fire"] }]
counters.dusk = { of = "game", max = 3 }
counters.ammo = { of = "unit", start = 2, max = 2 }
charts.effect.grid = """
d6, 1-4, 5-9, 10+
1-3, miss, miss, hit
4-6, miss, hit, hit
"""
rolls.fire = { chart = "effect", inputs = ["guns"], column = "guns" }
rolls.scatter = { chart = "effect" }
'''


def test_the_dashboard_has_the_games_counters_and_view_has_them_all():
    view = game_of(ruleset_from_text(RULES, "small"), "add red foot name=Guards", "set Guards ammo=1").view()
    assert [plain(box.lines) for box in ruleset_boxes(view)] == ["Dusk ○○○"]
    assert [plain(box.lines) for box in all_boxes(view)] == ["Dusk ○○○\nRed Guards   Ammo ●○"]


def test_a_roll_belongs_to_the_step_of_its_name_and_its_buttons_come_from_the_chart():
    view = game_of(ruleset_from_text(RULES, "small")).view()
    fire, scatter = view.rulebook.commands["fire"], view.rulebook.commands["scatter"]
    assert (fire.steps, scatter.steps) == (["fire"], [])
    assert fire.args["guns"].options(view) == ["1", "5", "10"]
    assert scatter.args["column"].options(view) == ["1-4", "5-9", "10+"]
