from table import shell, shown, write

SCENARIO = """
ruleset = "basic"
units = [
  { side = "red", type = "line", count = 2, group = "Kempt" },
  { side = "red", type = "general", name = "Picton" },
]
formations = [%s]
"""


def links(game):
    return {group["name"]: (group["parent"], group["commander"]) for group in shown(game)["groups"]}


def test_a_scenario_can_nest_its_groups_in_any_order():
    rows = '{ side = "red", name = "Fifth", commander = "picton" }, { side = "red", name = "kempt", parent = "Fifth" }'
    shell("new", write("battle.toml", SCENARIO % rows), "game.refaid")
    assert links("game.refaid") == {"Kempt": ("Fifth", None), "Fifth": (None, "Picton")}


def test_every_faulty_row_is_named():
    rows = '{ side = "red", name = "Kemp", parent = "Fifth" }, { side = "red", name = "Kempt", commander = "Piction" }'
    faults = shell("check", write("battle.toml", SCENARIO % rows), status=1)
    assert "formations #1: No unit or formation is in 'Kemp'. Did you mean Kempt?" in faults
    assert "formations #2: Its side has no unit called 'Piction'. Did you mean Picton?" in faults


def test_the_order_of_battle_carries_over_to_the_next_battle():
    shell("new", "basic", "one.refaid")
    lines = ["add red line x2 group=Kempt", "add red line group=Pack", "add red general x3", "set Kempt parent=Fifth"]
    lines += ["set Pack parent=Fifth", "set Fifth commander=g3", "set Kempt commander=g1", "kill Pack", "kill g1"]
    shell("run", "one.refaid", *lines)
    shell("export", "one.refaid", "-o", "next.toml")
    shell("new", "next.toml", "two.refaid")
    assert links("two.refaid") == {"Kempt": ("Fifth", None), "Fifth": (None, "General 3")}
