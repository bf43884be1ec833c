"""The files of BattleScribe and New Recruit. Each unit is given as (name, models, points)."""

import io
import json
import zipfile
from xml.sax.saxutils import quoteattr

import pytest

from refaid import limits
from refaid.files.army_lists import army_list_in
from refaid.files.sources import Source
from refaid.files.zips import UNZIPPED_BYTES
from refaid.refusal import Refusal

SINGULARS = {"categories": "category"}


def selection(name, kind, *inner, number=1, pts=0, role="", profile="", **more):
    return {
        "name": name,
        "type": kind,
        "number": number,
        "costs": [{"name": " PL", "value": 500}, {"name": "pts", "value": pts}],
        "categories": [{"name": role, "primary": True}] if role else [],
        "profiles": [{"typeName": profile}] if profile else [],
        "selections": list(inner),
        **more,
    }


def force(*selections, name="Host", forces=()):
    return {"name": name, "catalogueName": "Norland", "selections": list(selections), "forces": list(forces)}


def roster(*forces):
    return {"name": "Tarn Host", "costs": [{"name": "pts", "value": 300}], "forces": list(forces)}


def element(tag, node):
    attributes = ""
    children = ""
    for key, value in node.items():
        if isinstance(value, list):
            children += f"<{key}>{''.join(element(SINGULARS.get(key, key[:-1]), each) for each in value)}</{key}>\n"
        else:
            attributes += f" {key}={quoteattr(str(value))}"
    return f"<{tag}{attributes}>{children}</{tag}>"


def as_xml(tree):
    return '<?xml version="1.0"?>\n' + element("roster", {**tree, "xmlns": "http://example.org/roster"})


def as_converted(node):
    """JSON as it is made from the XML: attributes are marked, lists are wrapped, and a list of one is not a list."""
    converted = {}
    for key, value in node.items():
        if isinstance(value, list):
            members = [as_converted(each) for each in value]
            converted[key] = {SINGULARS.get(key, key[:-1]): members[0] if len(members) == 1 else members}
        else:
            converted[f"@{key}"] = str(value)
    return converted


def zipped(*documents):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for place, document in enumerate(documents):
            archive.writestr(f"list{place}.ros", document)
    return data.getvalue()


def read(data):
    return army_list_in(Source("list", data.encode() if isinstance(data, str) else data))


def army_of(*selections):
    return read(as_xml(roster(force(*selections))))


def units(army):
    return [(unit.name, unit.models, unit.points) for unit in army.units]


REEVE = selection("Reeve", "model", selection("Staff", "upgrade", pts=10), pts=50)
PIKES = selection(
    "Tarn Pikes",
    "unit",
    selection("Ensign", "model", pts=20),
    selection("Pikeman", "model", selection("Pike", "upgrade", number=11), number=11, pts=220),
)
HOST = roster(force(selection("Game size", "upgrade"), REEVE, PIKES))
FORMS = {
    "xml": as_xml(HOST).encode(),
    "utf-16": as_xml(HOST).encode("utf-16"),
    "zip": zipped(as_xml(HOST)),
    "json": json.dumps({"roster": HOST}).encode(),
    "json from a chat": f"```json\n{json.dumps({'roster': HOST})}\n```\n".encode(),
    "xml from a web page": as_xml(HOST).replace(" ", "\u00a0").encode(),
    "bare json": json.dumps(HOST).encode(),
    "json in a list": json.dumps([{"roster": HOST}]).encode(),
    "converted json": json.dumps({"roster": as_converted(HOST)}).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_holds_the_same_army(form):
    army = read(FORMS[form])
    assert (army.title, army.faction, army.points, army.passed_over) == ("Tarn Host", "Norland", 300, [])
    assert units(army) == [("Reeve", 1, 60), ("Tarn Pikes", 12, 240)]
    assert [(unit.group, unit.notes) for unit in army.units] == [("", "Staff"), ("", "11x Pike")]


def test_nested_forces_are_groups():
    army = read(as_xml(roster(force(forces=[force(REEVE, name="Regiment"), force(PIKES, name="Regiment")]))))
    assert [unit.group for unit in army.units] == ["Regiment 1", "Regiment 2"]


@pytest.mark.parametrize("sign", [{"profile": "Unit"}, {"role": "HQ"}, {"pts": 60}])
def test_a_leader_typed_as_an_upgrade(sign):
    assert [(unit.name, unit.models) for unit in army_of(selection("Reeve", "upgrade", **sign)).units] == [("Reeve", 1)]


def test_options_are_not_units_and_those_with_a_cost_are_pointed_out():
    lore = selection("Mists", "upgrade", pts=20, role="Army Composition")
    army = army_of(selection("Allegiance", "unit", role="Allegiance"), lore, REEVE)
    assert (units(army), army.passed_over) == ([("Reeve", 1, 60)], ["Mists (20 pts)"])


@pytest.mark.parametrize(
    ("inner", "models"),
    [
        ([selection("Spearman", "upgrade", number=12, profile="Unit"), selection("Drum", "upgrade", number=2)], 12),
        ([selection("Pikeman", "upgrade", number=12), selection("Drum", "upgrade")], 12),
        ([selection("Pikeman", "upgrade", number=11), selection("Ensign", "model")], 12),
        ([selection("6 Tarn Pikes", "unit", number=2)], 12),
        ([selection("6 Tarn Pikes", "model"), selection("Reinforced", "upgrade")], 12),
        ([selection("Regiment (12)", "upgrade")], 12),
        ([selection("Rider", "model", selection("Pony", "model", number=12), number=12)], 12),
        ([selection("Drum", "upgrade")], None),
    ],
)
def test_models_however_they_are_entered(inner, models):
    assert units(army_of(selection("Tarn Pikes", "unit", *inner, pts=240))) == [("Tarn Pikes", models, 240)]


def test_a_mount_is_not_another_model():
    reeve = selection("Reeve", "unit", selection("Pony", "upgrade", profile="Unit"), profile="Unit", pts=60)
    assert units(army_of(reeve)) == [("Reeve", 1, 60)]


def test_a_warband_inside_its_leader():
    bows = selection("Fen Bow", "upgrade", selection("Warrior", "model", number=6, pts=42), profile="Warrior")
    army = army_of(selection("Reeve", "upgrade", REEVE, selection("Warband", "upgrade", bows)))
    assert units(army) == [("Reeve", 1, 60), ("Fen Bow", 6, 42)]
    assert [unit.group for unit in army.units] == ["Reeve", "Reeve"]


def test_a_platoon_is_a_group_of_its_squads():
    army = army_of(selection("Pike Platoon", "unit", PIKES, PIKES, pts=5))
    assert units(army) == [("Tarn Pikes", 12, 245), ("Tarn Pikes", 12, 240)]
    assert [unit.group for unit in army.units] == ["Pike Platoon", "Pike Platoon"]


def test_copies_and_a_custom_name():
    (unit,) = army_of({**PIKES, "number": 2, "customName": "The Eels"}).units
    assert (unit.name, unit.count, unit.models, unit.points) == ("The Eels", 2, 6, 120)
    assert unit.notes.startswith("Tarn Pikes")


def test_a_game_that_has_no_points():
    costs = [{"name": "Glory", "value": 2}, {"name": "Ducats", "value": 70}]
    army = read(as_xml({**roster(force({**selection("Reeve", "model"), "costs": costs})), "costs": costs}))
    assert (army.points, units(army)) == (70, [("Reeve", 1, 70)])


def nested(depth):
    entry = REEVE
    for _ in range(depth):
        entry = selection("Box", "upgrade", entry)
    return as_xml(roster(force(entry)))


REFUSED = {
    "broken at line": lambda: FORMS["xml"][:-40],
    "broken or cut short": lambda: FORMS["json"][:-40],
    "damaged": lambda: FORMS["zip"][:-40],
    "entities": lambda: '<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>',
    "once it is unzipped": lambda: zipped("<roster>" + " " * UNZIPPED_BYTES + "</roster>"),
    "2 army lists": lambda: zipped(FORMS["xml"], FORMS["xml"]),
    "nested more than": lambda: nested(limits.NESTING),
    "units, and a game can have 10,000": lambda: as_xml(roster(force({**PIKES, "number": limits.UNITS + 1}))),
    "where a number should be": lambda: as_xml(roster(force({**PIKES, "number": "NaN"}))),
    "no units": lambda: as_xml(roster(force())),
    "a catalogue.*export the roster": lambda: '<?xml version="1.0"?><catalogue name="Norland"/>',
    "a game system.*export the roster": lambda: zipped('<gameSystem name="Fens"/>'),
    "web page": lambda: '<html><body class="battlescribe"></body></html>',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_give_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause]())


@pytest.mark.parametrize(
    "data",
    ['{"roster": ["Ann", "Bo"]}', '{"forces": [{"name": "red"}]}', "[" * 100_000, "<html/>", zipped("<workbook/>")],
    ids=["names", "forces", "brackets", "page", "workbook"],
)
def test_other_files_are_no_army_lists(data):
    assert read(data) is None
