"""However a roster, an army list or a chart is damaged, it is read or refused, and no control code gets out."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refaid.files.recognising import kind_of
from refaid.files.sources import Source
from refaid.refusal import Refusal, RuleFailure
from refaid.words import clean
from table import Play, write
from workbook_xml import parts_of, row, zip_of

ROSTERS = [
    'Tarn Ridge\nArmy,Brigade,Commander,Unit,Men\nNorland,Van,Ash,1st Pikes,"1,250"\n,,,Bows,900\nTotal,,,,2150\n',
    "Name;Qty;Points\nFrench Army\n1st Brigade\n  Line;12;5\n  Guns;x2;9\nBritish Army\nName;Men\nRifles;ditto\n",
    "|Type|French|British|\n|---|---|---|\n|**Line**|4|3|\n|Guns|1|-|\n",
    "Name\tParent\tPlayer\nCorps\t\tAnn\nVan\tCorps\tBo\nPikes\tVan\t\n",
    "Red,,,Blue\nName,Men,,Name,Men\nPikes,5,,Bows,6\nPikes,7,,Horse,8\n",
    "Tarn Host (300 points)\n\nRegiment 1\nReeve (60 points)\n  • 1x Staff\n\n2x 6 Pikes [120 pts each]\n= 240\n",
]
CHARTS = [
    "d6,1-2,1-1,2-1\n1-2,AE,AR,EX\n3-4,AR,EX,DR\n5+,EX,DR,-> rout\n",
    "## Weather\nRoll two dice.\n| Roll | Result | Effect |\n|:-:|---|---|\n| 2, 12 |**Mud**|[a](b)|\n|3-11|Dry||",
    "<h2>Sky</h2><table><tr><th>d6<th>A<th>B<tr><td>1-3<td colspan=2>Fog<tr><td>4-6<td>Sun<br>&amp;<td>Rain</table>",
    "+---+---+\n| d6 | Result |\n+===+===+\n| 1-3 | Falls |\n| | back |\n+---+---+\n| 4-6 | Holds |\n+---+---+\n",
    "Die   1-1   2-1\n1-3   AE    Falls\n            back\n4-6   DR    DE\n",
    "d4 Result d4 Result\n1 Mud 3 Fog\n2 Dry 4 Sun\n",
    "d6\nResult\n1-3\nMud\n4-6\nDry\n",
    "Weather (d6),Spring,Winter\nMud,1-2,1-4\nDry,3-6,5-6\n",
    "d6,1-3,4-6\nResult,Mud,Dry\n",
    "d4,Wind,d4,Sea\n1-2,Calm,1-3,Flat\n3-4,Gale,4,Rough\n",
]
WORKBOOK = parts_of(
    row("Side", "Name", '<c t="s"><v>0</v></c>')
    + row("Red", '<c r="B2" s="1" t="str"><f>A1</f><v>Pikes</v></c>', "<c><v>12</v></c>")
    + '<row r="3" hidden="1"><c r="B3" s="2"><v>46057</v></c><c t="b"><v>1</v></c></row>'
    + '<row r="5"><c t="d"><v>2026-02-04</v></c></row>'
    + row("d6", "Result")
    + row("1-6", "Mud"),
    after='<mergeCells><mergeCell ref="A2:A3"/></mergeCells>',
    strings="<si><r><t>Notes</t></r></si>",
    styles='<numFmts><numFmt numFmtId="164" formatCode="d-mmm"/></numFmts>'
    '<cellXfs><xf/><xf numFmtId="9"><alignment indent="1"/></xf><xf numFmtId="164"/></cellXfs>',
)
ROS = (
    '<?xml version="1.0" encoding="UTF-8"?><roster name="Host"><costs><cost name="pts" value="60"/></costs>'
    '<forces><force name="Van" catalogueName="Norland"><selections><selection name="Pikes" type="unit" number="2">'
    '<categories><category name="Troops" primary="true"/></categories><selections>'
    '<selection name="10 Pikemen" type="model" number="2"><profiles><profile typeName="Unit"/></profiles>'
    '<costs><cost name="pts" value="60"/></costs></selection></selections></selection></selections></force></forces>'
    "</roster>"
)
PIKES = {"name": "Pikes", "type": "unit", "number": 2, "costs": [{"name": "pts", "value": 60}]}
JSON = json.dumps({"roster": {"name": "Host", "forces": [{"name": "Van", "selections": [PIKES]}]}})

SCRAPS = [
    *'\n\t,;|"<>#*-0 ²٣\u0301\u200b\u202e\x9b\x07',
    *("", "\n\n", "\x1b[2J", "&#27;", "&#x9b;", "\\u001b", "<br>", "<!--", "[]", "null"),
    *("sep=", "Total", "Name", "d6"),
    *("-1", "nan", "inf", "1e999", "1-999999999", "9" * 12, "9" * 5_000, "XFD1048576", "a" * 300),
]


@st.composite
def damaged(draw, text):
    """Whole words and marks are replaced, so that much of the result is still well formed."""
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(pieces)))
        length = draw(st.sampled_from([0, 1, 1, 1, 2, 9]))
        pieces[start : start + length] = [draw(st.sampled_from(SCRAPS) | st.sampled_from([*pieces, ""]))]
    return "".join(pieces)


@st.composite
def with_other_values(draw, xml):
    """Damage to the values alone leaves XML that can be parsed."""
    values = list(re.finditer(r'(?<==")[^"]*|(?<=>)[^<]+', xml))
    found = draw(st.sampled_from(values))
    return xml[: found.start()] + draw(st.sampled_from(SCRAPS)) + xml[found.end() :]


def try_every_way_in(name, data):
    kind_of(Source.from_file(write(name, data)))
    game = Play("basic")
    for line in (f"import {name}", f"chart add c {name}"):
        try:
            said = game.text(line)
        except Refusal as refusal:
            assert not isinstance(refusal, RuleFailure), refusal
            said = str(refusal)
        assert all(each == clean(each) for each in said.split("\n")), said
    stored = json.dumps(game.show(), ensure_ascii=False)
    assert stored == clean(stored) and "\\u001b[" not in stored.replace("\\\\", "")


@pytest.mark.parametrize("texts", [ROSTERS, CHARTS, [JSON]], ids=["rosters", "charts", "json"])
@given(data=st.data())
def test_text(texts, data):
    text = data.draw(st.sampled_from(texts).flatmap(damaged))
    encoding = data.draw(st.sampled_from(["utf-8", "utf-8", "utf-16", "cp1252"]))
    try_every_way_in("file.txt", text.encode(encoding, errors="replace"))


@given(st.data())
def test_the_xml_inside_a_workbook(data):
    path = data.draw(st.sampled_from([*WORKBOOK, *["xl/worksheets/sheet1.xml"] * 5]))
    xml = data.draw(damaged(WORKBOOK[path]) | with_other_values(WORKBOOK[path]))
    try_every_way_in("file.xlsx", zip_of(WORKBOOK | {path: xml}))


@given(damaged(ROS) | with_other_values(ROS))
def test_the_xml_inside_a_zipped_army_list(xml):
    try_every_way_in("file.rosz", zip_of({"list.ros": xml}))


@settings(max_examples=100)
@given(st.sampled_from([zip_of(WORKBOOK), zip_of({"list.ros": ROS})]), st.data())
def test_the_bytes_of_a_zip(whole, data):
    changed = bytearray(whole)
    for _ in range(data.draw(st.integers(1, 3))):
        changed[-data.draw(st.integers(1, len(whole)))] = data.draw(st.integers(0, 255))
    try_every_way_in("file.zip", bytes(changed))
