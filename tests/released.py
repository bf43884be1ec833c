"""Comparing what refaid gives now with what a release gave."""

from table import ROOT

STORED = ROOT / "tests/stored"


def differences(now, then, at=""):
    """Where JSON is no longer as it was released. Later releases may add keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        gone = [f"{at}/{key} has gone" for key in then if key not in now]
        return gone + [each for key in then if key in now for each in differences(now[key], then[key], f"{at}/{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [each for place, old in enumerate(then) for each in differences(now[place], old, f"{at}/{place}")]
    same = now == then and isinstance(now, bool) == isinstance(then, bool)
    return [] if same else [f"{at} was {then!r}, and is now {now!r}"]


def without_begun_rolls(position):
    """Release 1.0.0 listed a roll that was short of dice twice, once with no side. It now stands once, with its side.

    So while a line waits, the owed rolls and the waiting line's side are left out of a comparison.
    """
    due = [owed if isinstance(owed, dict) else {"rule": owed} for owed in position["due"]]
    if any(owed["rule"] == "dice" for owed in due):
        due = [owed | {"side": None} if owed["rule"] == "dice" else owed for owed in due]
        due = [owed for owed in due if owed["rule"] in ("dice", "question")]
    return position | {"due": due}


def unworded(position):
    """A position without the sentences that a later release may put differently."""
    due = [{key: value for key, value in owed.items() if key != "text"} for owed in position["due"]]
    return {key: value for key, value in position.items() if key != "reminders"} | {"due": due}
