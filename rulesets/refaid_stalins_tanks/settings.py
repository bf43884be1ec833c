"""What the players agree at set-up: the variants in use, and how doubtful rules are read."""

from refaid.api import Chapter, Choice, Fact, Flag, Number

chapter = Chapter()

QUALITIES = ("elite", "standard", "poor")

QUALITY = chapter.setting(
    "quality", "standard", Choice(*QUALITIES), "Troop quality (30.1)", of="side", label="Troop quality"
)
YEAR = chapter.setting("year", 1943, Number(1941, 1945), "For air superiority and weapons", label="Year")

MORALE = chapter.setting("morale", True, Flag(), "Morale checks (30)", label="Morale")
AIRCRAFT = chapter.setting("aircraft", True, Flag(), "Aircraft (26)", label="Aircraft")
COMMAND_CONTROL = chapter.setting(
    "command_control", True, Flag(), "Soviet command control (31)", label="Command control"
)
TANK_RIDERS = chapter.setting("tank_riders", True, Flag(), "Soviet infantry may ride tanks", label="Tank riders")
GULLY_COVER = chapter.setting("gully_cover", True, Flag(), "Streams double Defense", label="Gully cover", rare=True)
FIXED_GUNS = chapter.setting(
    "fixed_guns", True, Flag(), "Anti-tank guns have no movement", label="Fixed guns", rare=True
)
PUSH_GUNS = chapter.setting(
    "push_guns", False, Flag(), "Guns up to 60mm may be pushed a hex", label="Pushing guns", rare=True
)
HALFTRACK_MG = chapter.setting(
    "halftrack_mg", False, Flag(), "German halftracks have AP 2", label="Halftrack MGs", rare=True
)
SOVIET_CANNON = chapter.setting(
    "soviet_cannon", False, Flag(), "Soviet cannon in 1945 (26.32)", label="Soviet cannon", rare=True
)

MORALE_LOSSES = chapter.setting(
    "morale_losses",
    "enemy-turn",
    Choice(
        "enemy-turn",
        "since-own-turn-began",
        captions={"enemy-turn": "Last Player Turn", "since-own-turn-began": "Last two Player Turns"},
    ),
    "Our reading: which losses add to a check (30.2)",
    label="Losses for morale",
    rare=True,
)
HESITATION = chapter.setting(
    "hesitation",
    "pauses",
    Choice("pauses", "latches", captions={"pauses": "Can pause", "latches": "Never pause"}),
    "Our reading: when arrivals lift the Hesitation Point",
    label="Hesitation checks",
    rare=True,
)
TRUCKS_COUNT = chapter.setting(
    "trucks_count", True, Flag(), "Our reading: trucks and HTs are units", label="Trucks count", rare=True
)
AA_HITS = chapter.setting(
    "aa_hits",
    "sortie",
    Choice("sortie", "pass", captions={"sortie": "The sortie", "pass": "One pass"}),
    "Our reading: how long AA hits add up",
    label="AA hits last for",
    rare=True,
)
BOMB_DICE = chapter.setting(
    "bomb_dice",
    "1d6",
    Choice("1d6", "2d6"),
    "Our reading: the dice for 4 or less (26.33)",
    label="Bomb dice",
    rare=True,
)
CAVALRY_IS_INFANTRY = chapter.setting(
    "cavalry_is_infantry",
    True,
    Flag(),
    "Our reading: cavalry score as infantry",
    label="Cavalry as infantry",
    rare=True,
)

MORALE_NUMBER: Fact[int | None] = chapter.setting(
    "morale_number",
    None,
    Number(0, 20),
    "In place of the quality's (30.1)",
    of="side",
    label="Morale number",
    rare=True,
)
HESITATION_PERCENT: Fact[int | None] = chapter.setting(
    "hesitation_percent",
    None,
    Number(1, 100),
    "In place of the quality's (30.1)",
    of="side",
    label="Hesitation percent",
    rare=True,
)
ACCURACY_MODIFIER: Fact[int | None] = chapter.fact(
    "accuracy_modifier",
    "game",
    None,
    Number(-9, 9),
    "What Weapon Accuracy does to a roll to hit, from your base game",
    "all",
    label="Weapon Accuracy modifier",
)
