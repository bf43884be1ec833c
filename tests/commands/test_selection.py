import pytest

from refaid.api import Group, Refusal
from refaid.commands.parsing import parse_line
from refaid.commands.selection import line_with_selection
from table import game_of

CLUB = (
    "basic",
    "add red line name='28th Foot' strength=6 group=Kempt",
    "add red line name='2nd Guards' strength=6 group=Kempt",
    "add red gun x2",
    "add blue gun",
    "add blue line name=Ligne strength=6",
)
TAYLOR = ("taylor", "add red foot name=Guards strength=600", "add red foot name=Coldstream strength=600")
CITY = ("tractor-factory",)
KEMPT, G2 = Group("red", "Kempt"), Group("german", "g2")


def read(setup, subject, text):
    view = game_of(*setup).view()
    unit = next((unit for unit in view.units(status=None) if unit.name == subject), None)
    return line_with_selection(text, view, unit or subject), view


@pytest.mark.parametrize(
    ("setup", "subject", "typed", "whole"),
    [
        (CLUB, "28th Foot", "l", 'lose red "28th Foot"'),
        (CLUB, "28th Foot", "l 2", 'lose red "28th Foot" 2'),
        (CLUB, "28th Foot", "heal 28", 'heal red "28th Foot" 28'),
        (CLUB, "28th Foot", "force k", 'force kill red "28th Foot"'),
        (CLUB, "28th Foot", "mark shaken", 'mark red "28th Foot" shaken'),
        (CLUB, "28th Foot", "mark line", 'mark red "28th Foot" line'),
        (CLUB, "28th Foot", "set strength=4", 'set red "28th Foot" strength=4'),
        (CLUB, "28th Foot", "set parent=Fifth", "set Kempt parent=Fifth"),
        (CLUB, "28th Foot", "add horse x2", "add red horse x2"),
        (CLUB, "28th Foot", "late l 2", 'late lose red "28th Foot" 2'),
        (CLUB, "28th Foot", "fix 3 k", 'fix 3 kill red "28th Foot"'),
        (CLUB, "Gun 1", "k x2", 'kill red "Gun 1" x2'),
        (CLUB, KEMPT, "exit", "exit red Kempt"),
        (CLUB, KEMPT, "set hidden=yes", "set red Kempt hidden=yes"),
        (CLUB, "blue", "k gun", "kill blue gun"),
        (TAYLOR, "Guards", "check", "check red Guards"),
        (TAYLOR, "Guards", "c co", "check red Guards co"),
        (CITY, G2, "f s1", "fire g2 s1"),
        (CITY, G2, "f s1 = 9 2", "fire g2 s1 = 9 2"),
        (CITY, G2, "odds a s1 air=1/0", "odds assault g2 s1 air=1/0"),
        (CITY, "Inf 1", "f s1", "fire g1 s1"),
        (("sunken-road",), Group("central", "c2"), "f 12 +1", "fire 12 c2 +1"),
    ],
)
def test_a_line_that_names_no_unit_is_written_out_for_the_selection(setup, subject, typed, whole):
    line, view = read(setup, subject, typed)
    assert line.text == whole
    assert line == parse_line(whole, view)


@pytest.mark.parametrize(
    ("setup", "subject", "typed"),
    [
        *[(CLUB, "28th Foot", typed) for typed in ("l 2nd", "l 28 3", "k ligne", "mark ligne shaken", "set fog=yes")],
        *[(CLUB, "28th Foot", typed) for typed in ("n", "2d6", "note k", "overrule holds", "odds 2d6", "late k zz")],
        (CLUB, None, "l 28"),
        (CLUB, Group("red", "Gone"), "l 28"),
        (TAYLOR, "Guards", "c cold"),
        (CITY, G2, "f g1 s1"),
        (("sunken-road",), Group("central", "c2"), "f 12 4 4 3"),
    ],
)
def test_a_complete_line_means_what_it_always_did(setup, subject, typed):
    line, view = read(setup, subject, typed)
    assert line == parse_line(typed, view)


@pytest.mark.parametrize(
    ("setup", "subject", "typed", "cause"),
    [
        (CLUB, "28th Foot", "mark", "MARKER is missing"),
        (CLUB, "28th Foot", "mark ligne", "MARKER is missing"),
        (CLUB, "28th Foot", "l 0", "from 1 up"),
        (CLUB, "28th Foot", "l lihne", "Did you mean Ligne"),
        (CLUB, "28th Foot", "k lihne", "Did you mean Ligne"),
        (CLUB, "28th Foot", "set strenth=3", "Did you mean strength"),
        (CLUB, "28th Foot", "restore", "cannot be used on 28th Foot"),
        ((*CLUB, "k ligne"), "Ligne", "l", "destroyed"),
        (CLUB, KEMPT, "l", "Kempt is a formation"),
        (CLUB, "red", "k", "Red is a side"),
        (TAYLOR, "Guards", "c covr", "Did you mean cover"),
        (TAYLOR, "Guards", "c coldstream covr", "Did you mean cover"),
        (CITY, G2, "f", "TARGET is missing"),
        (CITY, G2, "f g1 zz", "No group is called 'zz'"),
    ],
)
def test_the_more_helpful_refusal_is_given(setup, subject, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(setup, subject, typed)
