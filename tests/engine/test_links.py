from refaid.api import OneUnit, Period, Ruleset, Side
from table import Play


def ruleset():
    rules = Ruleset("links", "Links", [Side("red", "Red"), Side("blue", "Blue")], [Period(["play"])])
    leader = rules.link("leader", "unit", seen="all")
    tow = rules.link("tow", "unit", seen="all", inverse="towing", tells_apart=False, settable=False)

    @rules.command("hitch", {"gun": OneUnit(), "truck": OneUnit()})
    def hitch(table, gun, truck):
        table.link(tow, gun, truck)
        table.report(load=[unit.name for unit in table.linking(tow, truck)])

    @rules.command("who", {"unit": OneUnit()})
    def who(table, unit):
        table.report(type=table.linked(leader, unit).type)

    return rules


def test_a_link_typed_as_a_name_finds_a_unit_added_later_and_follows_its_rename():
    game = Play(ruleset(), "add red foot leader=picton", "add blue spy name=Picton", "add red general name=Picton")
    game.play("set red Picton name=Lambert", "add red cook name=Picton")
    assert game.unit("Foot 1")["leader"] == "Lambert"
    assert game.play("who foot")["values"] == {"type": "general"}


def test_both_ends_of_a_link_show_and_counters_stay_interchangeable():
    game = Play(ruleset(), "add red gun x2", "add red truck x3")
    assert game.play("hitch g1 t1", "hitch g2 t2")["values"] == {"load": ["Gun 2"]}
    roster = game.text("view roster")
    assert "tow Truck 1" in roster
    assert "towing Gun 2" in roster
    game.refuses("kill red truck", "Truck 1 (one of 2 alike, towing Gun 1) or Truck 3")
    assert "Gun destroyed" in game.text("kill red gun")


def test_a_link_to_a_hidden_unit_is_hidden():
    game = Play(ruleset(), "add red general name=Picton hidden=yes", "add red foot leader=Picton")
    assert [game.show(side)["units"][-1]["facts"]["leader"] for side in ("red", "blue")] == ["Picton", None]
