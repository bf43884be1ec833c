import pytest

from refaid.api import Panel, Period, Ruleset, Side
from refaid.files import plugins
from refaid.testing import check_conformance
from table import shell


@pytest.mark.parametrize("name", [source.name for source in plugins.package_sources()])
def test_every_installed_ruleset(name):
    assert check_conformance(plugins.ruleset_named(name)) is None


@pytest.mark.parametrize("pattern", ["toml", "python", "volleys", "frontier", "duels"])
def test_every_starter(pattern):
    shell("new-ruleset", "mine", "--from", pattern)
    assert "mine is a sound ruleset" in shell("check", "mine")
    check_conformance(plugins.ruleset_named("mine"))


def small():
    return Ruleset("small", "Small", [Side("a", "A"), Side("b", "B")], [Period(["play"], "a"), Period(["play"], "b")])


def test_it_catches_a_leak():
    rules = small()
    rules.command("count")(lambda table: table.announce(f"{len(table.units(status=None))} units."))
    with pytest.raises(AssertionError, match="secrets"):
        check_conformance(rules)


def test_it_catches_a_dead_end():
    rules = small()
    stuck = rules.owed("stuck")(lambda table, owed: table.breach("Never", "1"))
    rules.at_step("play")(lambda table: table.owe(stuck, "Stuck"))
    with pytest.raises(AssertionError, match="dead end"):
        check_conformance(rules)


def test_it_catches_a_failing_panel():
    rules = small()
    rules.panel(lambda position: Panel("Ratio", [str(1 / position.lost("a"))]))
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        check_conformance(rules)
