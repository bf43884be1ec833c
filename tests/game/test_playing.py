from refaid.api import Period, Ruleset, Side, Word
from table import Play


def test_a_rule_that_fails_costs_that_line_alone():
    rules = Ruleset("faulty", "Faulty", [Side("a", "A")], [Period(["play"])])

    @rules.command("crash")
    def crash(table):
        table.add("a", "inf")
        raise KeyError("oops")

    @rules.panel
    def broken(position):
        return 1 / 0

    class Unreadable(Word):
        def read(self, word, position, name):
            raise SystemExit

    rules.command("odd", {"word": Unreadable()})(crash)
    game = Play(rules)
    game.refuses("odd one", "SystemExit")
    game.refuses("crash", "KeyError", "test_playing.py line")
    assert "ZeroDivisionError" in game.text("view panel")
