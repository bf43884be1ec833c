from fractions import Fraction

from refaid.engine.odds.tally import Odds
from refaid.reports.chances import in_full


def test_many_estimated_subjects_are_given_as_their_average():
    each = {str(shot): {"miss": Fraction(10 - shot, 10), "hit": Fraction(shot, 10)} for shot in range(1, 8)}
    odds = Odds({"hit": Fraction(1)}, each, exact=False, first="d6", trials=10)
    assert in_full("volley", odds) == (
        "Approximate odds of volley, from 10 trials: hit >99%. Each of the 7, on average: miss 60%, hit 40%."
    )


def test_numbered_subjects_are_not_listed_bare():
    even = {"pass": Fraction(1, 2), "fail": Fraction(1, 2)}
    odds = Odds({}, dict.fromkeys("1234", even), exact=True, first="d6")
    assert in_full("shoot", odds) == "Odds of shoot. Each of the 4: pass 50% (1/2), fail 50% (1/2)."
    odds.each["4"] = {"fail": Fraction(1)}
    assert in_full("shoot", odds).endswith("rolls 1, 2 and 3: pass 50% (1/2), fail 50% (1/2). Roll 4: fail 100% (1).")
