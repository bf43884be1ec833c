from refaid.engine.panels import Chance
from refaid.reports.panels import row_spans
from refaid.reports.spans import plain


def test_a_chance_that_cannot_be_worked_out_says_so():
    assert plain([row_spans(["Holds", Chance("2d6", 10)])]) == "Holds (17%)"
    assert plain([row_spans(["Holds", Chance("two dice", 10)])]).startswith("Holds (no odds")
