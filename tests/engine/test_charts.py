import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from refaid.api import Refusal
from refaid.engine.chart_reading import read_chart
from refaid.engine.charts import Chart, Heading, final_results


def chart_of(text, name="c"):
    return read_chart(name, [line.split(",") for line in text.splitlines()])


def with_columns(labels):
    return chart_of(f"d6,{labels}\n1-6," + ",".join("x" for _ in labels.split(",")))


@given(st.lists(st.none() | st.integers(-5, 5), min_size=1, max_size=8), st.floats(-7, 7) | st.integers(-7, 7))
def test_a_total_reads_the_highest_row_at_or_below_it_or_else_the_lowest(lows, total):
    chart = replace(with_columns("a"), rows=tuple(Heading("row", low) for low in lows))
    rows = [(-99 if low is None else low, place) for place, low in enumerate(lows)]
    _, expected = max((row for row in rows if row[0] <= total), default=min(rows))
    assert chart.row_for(total) == expected


@pytest.mark.parametrize(
    ("labels", "wanted", "shift", "place"),
    [
        ("only", None, 0, 0),
        ("8,4,2,1", 7, 0, 1),
        ("1,2,4,8", "3,9", 0, 1),
        ("1,2,4,8", 0, 0, 0),
        ("1,2,4,8", 4, 9, 3),
        ("1,2,4,8", "4", -1, 1),
        ("1-2,3-4,5+", "3–4", 0, 1),
        ("1:2,1:1,3:1", "0.3:0.1", 0, 2),
        ("1:2,1:1,3:1", "2.9", 0, 1),
        ("Open,Woods,Woods edge", "woods", 0, 1),
        ("Open,Woods,7", 7, 0, 2),
    ],
)
def test_a_column_is_the_same_however_often_it_is_asked_for(labels, wanted, shift, place):
    chart = with_columns(labels)
    assert [chart.column_for(wanted, shift), chart.column_for(wanted, shift)] == [place, place]


@pytest.mark.parametrize(
    ("labels", "wanted", "cause"),
    [
        ("Open,Woods", None, "needs a column: Open or Woods"),
        ("Open,Wall,Woods", "w", "could be the column Wall or Woods"),
        ("1,2,4", "3:1", "no column '3:1'"),
        ("1:1,2:1", "3:0", "no column '3:0'"),
    ],
)
def test_a_doubtful_column_is_refused(labels, wanted, cause):
    with pytest.raises(Refusal, match=cause):
        with_columns(labels).column_for(wanted)


def test_final_results_follow_the_charts_as_they_now_are():
    hit = chart_of("d6,r\n1-2,-> Damage\n3-4,miss\n5,-> hit\n6,-> missing", "hit")
    charts = {"hit": hit, "damage": chart_of("d6,r\n1-4,dent\n5,miss\n6,-> hit", "damage")}
    assert final_results(hit, charts) == ["miss", "dent"]
    charts["damage"] = chart_of("d6,r\n1-6,wreck", "damage")
    assert final_results(hit, charts) == ["miss", "wreck"]


def test_a_caller_may_change_the_list_of_results():
    chart = chart_of("d6,r\n1-3,miss\n4-6,hit")
    chart.results.clear()
    assert chart.results == final_results(chart, {}) == ["miss", "hit"]


def test_a_changed_copy_has_results_of_its_own():
    chart = chart_of("d6,r\n1-6,miss")
    assert chart.results == ["miss"]
    assert replace(chart, cells=(("hit",),)).results == ["hit"]


def test_looking_a_chart_up_leaves_what_is_saved_alone():
    chart = chart_of("d6,1:1,3:2\n1-3,a,b\n4+,c,d")
    assert chart.cells[chart.row_for(5)][chart.column_for("2:1")] == "d"
    saved = msgspec.json.encode(chart)
    assert saved == (
        b'{"name":"c","dice":"d6","rows":[["1-3",1.0,3.0],["4+",4.0,null]],'
        b'"columns":[["1:1",1.0,null],["3:2",1.5,null]],"cells":[["a","b"],["c","d"]],'
        b'"scale":"odds","provenance":"referee"}'
    )
    assert {msgspec.json.decode(saved, type=Chart)} == {chart}


class Watched(tuple):
    """Counts the times that it is walked through or picked from."""

    reads = 0

    def __iter__(self):
        self.reads += 1
        return super().__iter__()

    def __getitem__(self, place):
        self.reads += 1
        return super().__getitem__(place)


def test_only_the_first_look_up_goes_through_the_chart():
    plain = chart_of("d6,Open,Woods\n1-3,a,b\n4-6,c,d")
    chart = replace(plain, rows=Watched(plain.rows), columns=Watched(plain.columns), cells=Watched(plain.cells))

    def reads_after_looking_up(total):
        chart.row_for(total)
        chart.column_for("wood")
        assert chart.results == final_results(chart, {})
        return chart.rows.reads, chart.columns.reads, chart.cells.reads

    assert reads_after_looking_up(1) == reads_after_looking_up(6)
