"""Plays The Streets many times under each pair of plans, and says how even it is. docs/stalingrad.md has the method."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

from streets_game import Match, Record
from streets_plans import PLANS

SOME_OUTLYING_BLOCKS = 2


def play(scenario: str, plans: dict[str, str], seed: int) -> Record:
    return Match(scenario, plans, seed).play()


def percent(count: int, total: int) -> str:
    return f"{100 * count / max(1, total):.0f}%"


def row_for(plans: dict[str, str], records: list[Record]) -> list[str]:
    counts = [
        sum(record.winner == "german" for record in records),
        sum(record.winner == "soviet" for record in records),
        sum(record.outlying_by_first_night >= SOME_OUTLYING_BLOCKS for record in records),
        sum(record.in_factory_by_first_night for record in records),
        sum(record.factory_at_the_end == "german" for record in records),
    ]
    destroyed = sum(record.shots_that_destroyed for record in records)
    shots = sum(record.defensive_shots for record in records)
    return [*plans.values(), *(percent(count, len(records)) for count in counts), percent(destroyed, shots)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each pair of plans")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--scenario", default="streets", help="a name, or the file of a variant")
    options = parser.parse_args()

    print(
        f"| German plan | Soviet plan | German wins | Soviet wins | In {SOME_OUTLYING_BLOCKS} or more outlying blocks "
        "by the first night | In the Factory by the first night | Holding it at the end | Shots that destroy |"
    )
    print("|---|---|---|---|---|---|---|---|")
    seeds = range(options.first_seed, options.first_seed + options.games)
    with ProcessPoolExecutor() as pool:
        for german, soviet in product(PLANS["german"], PLANS["soviet"]):
            plans = {"german": german, "soviet": soviet}
            records = list(pool.map(partial(play, options.scenario, plans), seeds, chunksize=5))
            print(f"| {' | '.join(row_for(plans, records))} |", flush=True)


if __name__ == "__main__":
    main()
