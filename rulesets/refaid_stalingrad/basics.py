"""What every chapter speaks of: the sides, the stands and the settings."""

from refaid.api import Chapter, Choice, Number, UnitType

chapter = Chapter()

GERMAN = "german"
SOVIET = "soviet"
REPAIR = "repair"  # the status of a stand in the repair zone
RESERVE = "reserve"  # the group of stands that belong to no brigade
LAST_DAYLIGHT = "afternoon-2"

TYPES = [
    UnitType("inf", "Inf", ["Infantry"], tags=["battalion"]),
    UnitType("tank", "Tank", ["Armor", "Armour"], tags=["battalion"]),
    UnitType("battery", "Battery", ["Batteries", "Artillery"]),
    UnitType("aircraft", "Aircraft", ["Plane"]),
]

FIRE_MODIFIER = chapter.setting(
    "fire_modifier",
    "cp",
    Choice("cp", "none", captions={"cp": "Combat Points", "none": "Nothing"}),
    "House: what defensive fire adds",
    label="Defensive fire adds",
    rare=True,
)
BRIGADE_SIZE = chapter.setting("brigade_size", 5, Number(4, 5), "Stands in a brigade", label="Brigade size")
