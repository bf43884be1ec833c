from pathlib import Path

from refaid.files import folders
from table import shell, shown

GAME = Path("game.refaid")


def test_a_game_whose_ruleset_is_missing_opens_for_reading():
    shell("new-ruleset", "mine", "--from", "python")
    shell("new", "mine", GAME)
    shell("run", GAME, "add red inf x2", "shoot red inf = 6", "kill 'Inf 2'")
    (folders.rulesets() / "mine.py").unlink()
    assert shown(GAME)["units"][0]["facts"]["shaken"] is True
    assert shown(GAME)["sides"]["red"]["lost"] == 1
    assert "HIT" in shell("log", GAME)
    assert "No ruleset 'mine'" in shell("run", GAME, "nn", status=1)
