import pytest
from rich.cells import cell_len

from refaid.reports.armies.shortening import abbreviated, told_apart, without_titles

LANDWEHR = ["Landwehr-Bataillon Lüneburg", "Landwehr-Bataillon Münden", "Leib-Bataillon der Garde"]


def test_a_cut_keeps_the_end_only_where_the_beginning_is_shared():
    assert [told_apart(name, LANDWEHR, 15) for name in LANDWEHR] == [
        "Landwe…Lüneburg",
        "Landwe…Münden",
        "Leib-Bataillon…",
    ]


@pytest.mark.parametrize(
    "names",
    [
        LANDWEHR,
        ["Royal Horse Artillery", "Royal Horse Artillery 2", "Royal Horse Artillery 12"],
        [f"Infanterie-Regiment {town} {number}" for town in ("Braunschweig", "Mecklenburg") for number in (1, 2)],
        ["Panzergrenadierbataillon10", "Panzergrenadierbataillon11"],
        ["1. Panzergrenadierbataillon", "1. Panzergrenadierregiment"],
        ["近衛歩兵師団直轄独立第一", "近衛歩兵師団直轄独立第二"],
    ],
)
def test_cut_names_fit_and_still_differ(names):
    for cells in range(1, 40):
        cut = {told_apart(name, sorted(names), cells) for name in names}
        assert max(map(cell_len, cut)) <= cells
        assert len(cut) == len(names) or cells < 10


@pytest.mark.parametrize(
    ("cells", "text"),
    [(28, "disordered fatigue1 shaken"), (12, "dis fat1 sha"), (8, "dis +2"), (2, "◊")],
)
def test_marks_are_abbreviated_by_degrees(cells, text):
    assert abbreviated(["disordered", "fatigue 1", "shaken"], cells) == text


def test_a_commander_loses_his_titles_before_his_surname():
    assert [without_titles("Prince Jérôme Bonaparte", cells) for cells in (16, 9, 3)] == [
        "Jérôme Bonaparte",
        "Bonaparte",
        "",
    ]
