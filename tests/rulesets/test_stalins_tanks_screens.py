import pytest

from refaid.commands.actions import actions
from refaid.engine.seen_rulings import rulings_of
from table import game_of


def timely(game, side, name=None):
    """The ruleset's own commands that are on offer at this step, for a side or one of its units."""
    view = game.view()
    subject = view.named(name, side) if name else side
    names = {action.command.name for action in actions(view, subject) if action.timely}
    return names & set(view.rulebook.own_commands)


@pytest.mark.parametrize(
    ("lines", "subject", "expected"),
    [
        ([], ("soviet", "Inf 1"), {"mount", "claim"}),
        ([], ("soviet", "T-34c 1"), set()),
        (["mount soviet inf t34c"], ("soviet", "Inf 1"), {"dismount"}),
        (["mount soviet inf t34c"], ("soviet", "T-34c 1"), {"dismount"}),
        (["nn", "nn"], ("soviet", "Inf 1"), {"claim"}),
        (["next defensive"], ("soviet",), set()),
        (["nn"], ("soviet",), set()),
        (["claim hangar"], ("soviet", "Cav 1"), set()),
        ([], ("soviet",), {"discomb", "column"}),
        ([], ("german",), set()),
        (["set german shaken=yes", "next defensive"], ("german",), {"discomb"}),
        (["add german light-barrage", "next mobile"], ("german",), {"barrage"}),
        (
            ["add soviet 37 name=Flak", "nn", "s b", "next defensive"],
            ("soviet", "Flak"),
            {"flak", "defense", "factors"},
        ),
        (["nn", "s b", "next defensive"], ("german", "MG 1"), {"defense", "factors"}),
        (["nn", "s b", "next mobile"], ("soviet", "T-34c 1"), {"attack", "blast"}),
        (["nn", "s b", "nn", "next mobile"], ("soviet", "T-34c 1"), set()),
        (["nn", "s c", "next mobile"], ("soviet", "T-34c 1"), {"attack"}),
    ],
)
def test_what_is_offered(lines, subject, expected):
    assert timely(game_of("airfield", *lines), *subject) == expected


def test_a_sortie_is_offered_in_the_holders_own_turn():
    def offered(*lines):
        return "Sortie" in [action.label for action in actions(game_of("airfield", *lines).view())]

    assert (offered(), offered("nn"), offered("nn", "set german sorties=0")) == (False, True, False)


def last_rulings(game, viewer="referee"):
    return rulings_of(game.history.entries[-1], game.view(viewer))


def test_under_fog_the_enemy_gets_a_morale_verdict_without_its_dice():
    game = game_of("route-patrol", "k sc x4", "nn", "r morale 6 6")
    (own,) = last_rulings(game, "soviet")
    (theirs,) = last_rulings(game, "german")
    assert (own.verdict, [throw.total for throw in own.throws]) == ("SHAKEN", [15])
    assert (theirs.verdict, theirs.throws, theirs.working) == ("SHAKEN", [], "")


def test_each_gun_and_the_tally_is_a_ruling():
    game = game_of("hedgehog", "r 1 6", "s mg", "flak d6<=2 = 1 6")
    rulings = [(ruling.verdict, [throw.side for throw in ruling.throws]) for ruling in last_rulings(game)]
    assert rulings == [("HIT", ["german"]), ("MISS", ["german"]), ("+4 to hit", [])]
