"""Each rule here is counted twice: by the odds, and by really playing every fall of its dice."""

import json
from collections import Counter
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product

import pytest

from refaid.api import ACTIVE, Period, Ruleset, Side
from table import Play

rules = Ruleset("batches", "Batches", [Side("a", "A")], [Period(["play"])])
DAMAGED = rules.fact("damaged", "unit", False)
HITS = rules.fact("hits", "game", 0)
LOG = rules.fact("log", "game", [])
SHOTS = [1, 2, 3]
DICE = {}


def rule(dice, outcomes=("miss", "hit")):
    def declare(function):
        DICE[function.__name__] = dice
        return rules.command(function.__name__, outcomes=outcomes)(function)

    return declare


def hits(table):
    return table.roll("d3", "shot").total == 3


def shoot(table, _):
    table.decide("hit" if hits(table) else "miss")


@rule(3)
def gravest_of_three(table):
    table.each(SHOTS, partial(shoot, table), final=True)


@rule(3, ("stands", "routs"))
def decides_by_the_count(table):
    table.decide("routs" if table.each(SHOTS, partial(shoot, table)).count("hit") >= 2 else "stands")


@rule(3, ("stands", "routs"))
def decides_by_the_order(table):
    first, _, last = table.each(SHOTS, partial(shoot, table))
    table.decide("routs" if (first, last) == ("hit", "miss") else "stands")


@rule(4)
def has_a_second_batch(table):
    scored = table.each([1, 2], partial(shoot, table)).count("hit")
    table.each(["x", "y"], lambda _: table.decide("hit" if table.roll("d3", "shot").total <= scored else "miss"))


@rule(4)
def rolls_after_the_batch(table):
    scored = table.each(SHOTS, partial(shoot, table)).count("hit")
    table.decide("hit" if table.roll("d3", "morale").total <= scored else "miss")


@rule(2)
def decides_twice(table):
    table.decide("hit" if hits(table) else "miss")
    if hits(table):
        table.decide("miss")


@rule(3)
def counts_in_a_variable(table):
    scored = 0

    def shot(_):
        nonlocal scored
        scored += hits(table)

    table.each(SHOTS, shot)
    table.decide("hit" if scored == 2 else "miss")


@rule(3)
def keeps_only_the_last_in_a_dict(table):
    last = {"hit": False}
    table.each(SHOTS, lambda _: last.update(hit=table.roll("d3", "shot").total == 1))
    table.decide("hit" if last["hit"] else "miss")


@dataclass(slots=True)
class Score:
    hits: int = 0


@rule(3)
def counts_in_slots(table):
    score = Score()

    def shot(_):
        score.hits += hits(table)

    table.each(SHOTS, shot)
    table.decide("hit" if score.hits >= 2 else "miss")


@rule(3)
def counts_in_a_class_of_its_own(table):
    class Total:
        hits = 0

    def shot(_):
        Total.hits += hits(table)

    table.each(SHOTS, shot)
    table.decide("hit" if Total.hits >= 2 else "miss")


@rule(3)
def wants_a_real_list(table):
    results = table.each(SHOTS, partial(shoot, table))
    table.decide("hit" if isinstance(results, list) and json.dumps(copy(results)).count("hit") == 1 else "miss")


@rule(3)
def uses_up_an_iterator(table):
    needs = iter([1, 2, 3])
    table.each(SHOTS, lambda _: table.decide("hit" if table.roll("d3", "shot").total > next(needs) else "miss"))


@rule(3)
def counts_in_a_fact(table):
    table.each(SHOTS, lambda _: table.set(HITS, None, table.get(HITS) + hits(table)))
    table.decide("hit" if table.get(HITS) == 1 else "miss")


@rule(3)
def appends_to_a_fact(table):
    table.each(SHOTS, lambda _: table.append(LOG, None, hits(table)))
    table.decide("hit" if table.get(LOG) == [True, False, True] else "miss")


@rule(3)
def counts_the_dead(table):
    table.each(table.units(), lambda unit: table.destroy(unit) if hits(table) else None)
    table.decide("hit" if table.lost("a") == 2 else "miss")


@rule(3)
def cannot_hit_the_dead(table):
    units = table.units()

    def shot(_):
        target = units[table.roll("d3", "square").total - 1]
        if table.decide("hit" if table.status(target) == ACTIVE else "miss") == "hit":
            table.destroy(target)

    table.each(SHOTS, shot, final=True)


@rule(3)
def kills_with_the_second_hit(table):
    target = table.units()[0]

    def shot(_):
        if table.decide("hit" if hits(table) and table.status(target) == ACTIVE else "miss") == "miss":
            return
        if table.get(DAMAGED, target):
            table.destroy(target)
        table.set(DAMAGED, target, True)

    table.each(SHOTS, shot, final=True)


@rule(4)
def has_batches_within_a_batch(table):
    def salvo(gun):
        table.decide("hit" if table.each([f"{gun}a", f"{gun}b"], partial(shoot, table)) == ["hit"] * 2 else "miss")

    table.each([1, 2], salvo)


@rule(3)
def looks_at_the_faces(table):
    table.decide("hit" if len(set(table.roll("3d3", "shot").faces)) == 1 else "miss")


def start(units=3):
    return Play(rules, f"add a foot x{units}")


def as_fractions(counts, whole):
    return {outcome: str(Fraction(count, whole)) for outcome, count in counts.items()}


@pytest.mark.parametrize("name", DICE)
def test_the_odds_are_those_of_playing_every_fall(name):
    game, line, subjects = start(), Counter(), {}
    falls = list(product("123", repeat=DICE[name]))
    for faces in falls:
        line[game.outcome(f"{name} = {' '.join(faces)}")] += 1
        for key, outcome in (game.last_entry().decisions or {}).items():
            subjects.setdefault(key.removeprefix("~"), Counter())[outcome] += 1
        game.play("undo")
    odds = game.play(f"odds {name}")
    assert odds["exact"]
    assert {outcome: chance for outcome, chance in odds["odds"].items() if chance != "0"} == as_fractions(
        line, len(falls)
    )
    for subject, chances in odds.get("each", {}).items():
        assert chances == as_fractions(subjects[subject], len(falls))
    assert set(odds.get("each", {})) == {key for key in subjects if len(key) == 1}


@rules.command("broadside", outcomes=("stands", "sinks"))
def broadside(table):
    def gun(unit):
        if table.decide("hit" if table.roll("d6", "shot").total >= 4 else "miss") == "hit":
            table.set(DAMAGED, unit, True)

    table.decide("sinks" if table.each(table.units(), gun).count("hit") > 20 else "stands")


def test_a_long_batch_is_still_exact():
    odds = start(41).play("odds broadside")
    assert (odds["odds"], odds["exact"]) == ({"stands": "1/2", "sinks": "1/2"}, True)
    assert odds["each"]["Foot 41"] == {"miss": "1/2", "hit": "1/2"}


@rules.command("until", outcomes=("miss", "hit"))
def until(table):
    target = table.units()[0]

    def shot(_):
        if table.decide("hit" if hits(table) else "miss") == "hit":
            table.destroy(target)

    table.each((shot for shot in SHOTS if table.status(target) == ACTIVE), shot)


def test_a_subject_that_is_not_always_reached_is_otherwise_unaffected():
    assert start().play("odds until")["each"]["2"] == {"miss": "4/9", "hit": "2/9", "no-effect": "1/3"}


def test_a_second_shell_allows_for_the_first_having_emptied_a_square():
    odds = Play("tractor-factory", "place s1 1,1 1,2 1,3 1,4 1,5").play("odds grid s1 x2")
    assert list(odds["each"]["1"]) == ["no-effect", "destroyed"]
    assert odds["exact"]
    assert [odds["each"][shot]["destroyed"] for shot in "12"] == ["5/36", str(Fraction(5, 36) * Fraction(35, 36))]
