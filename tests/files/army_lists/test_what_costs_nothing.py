"""Figures in a list that add nothing to the army's cost."""

from refaid.files.army_lists import army_list_in
from refaid.files.sources import Source


def costs(text):
    return [(unit.name, unit.points) for unit in army_list_in(Source.from_paste(text)).units]


def test_a_role_with_its_subtotal_is_a_heading():
    text = "Core [300 pts]\nPikes [240 pts]\nBows [60 pts]\nSpecial - 100 pts\n10 Scouts [60 pts]\n4 Guns [50 pts]"
    assert costs(text) == [("Pikes", 240), ("Bows", 60), ("Scouts", 60), ("Guns", 50)]


def test_a_cost_with_no_value_in_a_roster_file_is_nothing():
    text = """<roster name="Tarn Host"><forces><force name="Host"><selections>
        <selection name="Reeve" type="model"><costs><cost name="pts" value="50"/></costs><selections>
            <selection name="Staff" type="upgrade"><costs><cost name="pts"/></costs></selection>
        </selections></selection>
    </selections></force></forces></roster>"""
    assert costs(text) == [("Reeve", 50)]
