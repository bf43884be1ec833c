"""The two house charts, whose cells are counts of stands, and what a replacement for each must be like."""

from refaid.api import Chapter, Chart
from refaid_stalingrad.basics import TYPES

chapter = Chapter()


def count_in(cell: str) -> int:
    return 0 if cell == "-" else int(cell)


def check_counts(chart: Chart) -> list[str]:
    faults = []
    for cell in chart.results:
        is_count = cell.isdecimal() and len(cell) <= 2
        if cell != "-" and not is_count:
            faults.append(f"'{cell}' is not a number of stands. Write a number from 0 to 99, or -.")
    return faults


def check_reinforcements(chart: Chart) -> list[str]:
    faults = check_counts(chart)
    types = [kind.name for kind in TYPES]
    for column in chart.columns:
        if column.label.lower() not in types:
            faults.append(f"Column '{column.label}' is not a unit type. Use {', '.join(types)}.")
    return faults


def check_aircraft(chart: Chart) -> list[str]:
    faults = check_counts(chart)
    if len(chart.columns) != 1:
        faults.append("It needs one column of results.")
    return faults


REINFORCEMENT_CHART = chapter.chart(
    "reinforcements",
    """
    d6,  inf, tank
    1-2, 2,   1
    3-4, 2,   2
    5,   3,   2
    6,   4,   2
    """,
    provenance="house",
    check=check_reinforcements,
)

AIRCRAFT_CHART = chapter.chart(
    "aircraft",
    """
    d6,  planes
    1-2, 2
    3-4, 3
    5-6, 4
    """,
    provenance="house",
    check=check_aircraft,
)
