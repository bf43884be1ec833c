"""The games that are measured."""

from pathlib import Path

from refaid.engine.entries import Played
from refaid.files.journal import encode
from refaid.files.scenarios import read_scenario
from refaid.game.playing import in_memory
from refaid.testing import Sandbox

# A Player Turn of ten lines, with dice, a loss, markers and a note.
TURN = (
    "d soviet",
    "2d6+1 scatter",
    "n",
    "kill german Decoy",
    "mark soviet Scout disrupted",
    "note the mill is on fire",
    "set Decoy status=active",
    "unmark Scout disrupted",
    "d soviet x3",
    "nn",
)


def write_scenario(path: Path, units: int) -> Path:
    kinds = {"german": ("inf", "mg", "50", "pz3"), "soviet": ("inf", "cav", "t34c", "45")}
    rows = [
        f'{{side="{side}", type="{kind}", count={units // 8 - (not at)}}}'
        for side in kinds
        for at, kind in enumerate(kinds[side])
    ]
    rows += ['{side="german", type="marder", name="Decoy"}', '{side="soviet", type="ba32", name="Scout"}']
    path.write_text(f'ruleset = "stalins-tanks"\nunits = [{", ".join(rows)}]\n', encoding="utf-8")
    return path


def rifles(number: int) -> str:
    return f"Rifles {number}"


def write_named_scenario(path: Path, units: int) -> Path:
    """Five battalions to a brigade, and five brigades to a division."""
    rows, formations = [], []
    for side, name_of in (("german", "Grenadiers {}".format), ("soviet", rifles)):
        for at in range(units // 2):
            brigade = f"{side.title()} Brigade {at // 5 + 1}"
            division = f"{side.title()} Division {at // 25 + 1}"
            rows.append(f'{{side="{side}", type="inf", name="{name_of(at + 1)}", group="{brigade}"}}')
            if at % 25 == 0:
                formations.append(f'{{side="{side}", name="{division}"}}')
            if at % 5 == 0:
                formations.append(f'{{side="{side}", name="{brigade}", parent="{division}"}}')
    text = f'ruleset = "stalins-tanks"\nunits = [{", ".join(rows)}]\nformations = [{", ".join(formations)}]\n'
    path.write_text(text, encoding="utf-8")
    return path


def write_game(path: Path, scenario: Path, entries: int) -> Path:
    game = in_memory(read_scenario(scenario), {"aircraft": "no"}, seed=1)
    for number in range(entries):
        game.play(TURN[number % len(TURN)])
    path.write_bytes(encode(game.header) + b"".join(encode(Played(entry)) for entry in game.history.entries[1:]))
    return path


def odds_questions() -> list[tuple[Sandbox, str]]:
    """Each bundled rule that throws dice, in the largest position that its scenario makes likely."""
    setups = {
        ("hedgehog", "kill german inf x4", "nn"): [
            "roll morale",
            "roll superiority",
            "roll reinforcements",
            "roll edge",
            "discomb soviet x16",
            "force barrage soviet light",
            "blast soviet t34b x4",
        ],
        ("airfield", "force set superiority=soviet", "force sortie bombs", "set german shaken=yes"): ["flak 2d6<=7"],
        (
            "tractor-factory",
            "place s1",
            "set s3 status=repair",
            "set s5 status=repair",
            "set s4 inf x2 status=repair",
            "next repair",
            "n",
        ): ["roll repair", "artillery g1 inf x3 g2 inf x3", "fire g1 s1", "assault g1 s1", "grid s1 x6"],
        ("tractor-factory", "next aircraft", "roll aircraft german 6", "roll aircraft soviet 6"): ["roll dogfight"],
        ("sunken-road", "set a1 pinned=yes"): ["fire 30 a1", "fire 30 4 4 4 3 3 5", "unpin a1", "breakdown a1 tank"],
    }
    questions = []
    for (scenario, *lines), asked in setups.items():
        game = Sandbox(scenario)
        game.play(*lines)
        questions += [(game, f"odds {line}") for line in asked]
    return questions
