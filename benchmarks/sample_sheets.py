"""Rosters, army lists and charts of any size, to be measured as they are read."""

import csv
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import openpyxl

TYPES = ("Pikes", "Bows", "Horse", "Guns")
RESULTS = ("Repulsed", "Exchange", "Retreat", "Rout")
UNITS_IN_A_FORMATION = 10
POINTS = 50  # for each unit of an army list


def csv_roster(folder: Path, units: int) -> Path:
    return _write_csv(folder / f"roster-{units}.csv", _roster_rows(units))


def xlsx_roster(folder: Path, units: int) -> Path:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Forces")
    for row in _roster_rows(units):
        sheet.append(row)
    path = folder / f"roster-{units}.xlsx"
    book.save(path)
    return path


def text_army_list(folder: Path, units: int) -> Path:
    lines = []
    for number in range(units):
        lines += [f"{_name(number)} ({POINTS} points)", f"  • {_models(number)}x Soldier"]
    lines.append(f"Total: {units * POINTS} points")
    path = folder / f"list-{units}.txt"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def rosz_army_list(folder: Path, units: int) -> Path:
    selections = "\n".join(map(_selection, range(units)))
    roster = (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<roster name="Tarn Host">{_costs(units * POINTS)}<forces><force name="Host" catalogueName="Norland">'
        f"<selections>\n{selections}\n</selections></force></forces></roster>"
    )
    path = folder / f"list-{units}.rosz"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("list.ros", roster)
    return path


def csv_chart(folder: Path, rows: int) -> Path:
    """No die has more than 1,000 sides, so the later rows of a longer chart need a modifier."""
    grid: list[list[str | int]] = [[f"d{min(max(rows, 2), 1_000)}", "1-2", "1-1", "2-1", "3-1"]]
    for roll in range(1, rows + 1):
        grid.append([roll, *(RESULTS[(roll + column) % len(RESULTS)] for column in range(4))])
    return _write_csv(folder / f"chart-{rows}.csv", grid)


def _roster_rows(units: int) -> list[list[str | int]]:
    rows: list[list[str | int]] = [["Army", "Brigade", "Commander", "Name", "Type", "Men", "Morale"]]
    for number in range(units):
        side = "Norland" if 2 * number < units else "Sudmark"
        formation = number // UNITS_IN_A_FORMATION + 1
        kind = TYPES[number % len(TYPES)]
        rows.append([side, f"Brigade {formation}", f"Reeve {formation}", _name(number), kind, _models(number), "B"])
    return rows


def _selection(number: int) -> str:
    return (
        f'<selection name="{_name(number)}" type="unit" number="1">'
        '<categories><category name="Troops" primary="true"/></categories>'
        f'<selections><selection name="Soldier" type="model" number="{_models(number)}">'
        f'<profiles><profile name="Soldier" typeName="Unit"/></profiles>{_costs(POINTS)}'
        "</selection></selections></selection>"
    )


def _costs(points: int) -> str:
    return f'<costs><cost name="pts" value="{points}"/></costs>'


def _name(number: int) -> str:
    return f"Tarn-{number + 1} {TYPES[number % len(TYPES)]}"


def _models(number: int) -> int:
    return 10 + number % 7


def _write_csv(path: Path, rows: Iterable[Sequence[str | int]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path
