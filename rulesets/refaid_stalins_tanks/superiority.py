"""Air superiority (26.1)."""

from refaid.api import Chapter, Fact, Number, Owed, Position, SideName, Table
from refaid_stalins_tanks.sequence import GERMAN, SOVIET
from refaid_stalins_tanks.settings import AIRCRAFT, YEAR
from refaid_stalins_tanks.wording import number_of

chapter = Chapter()

GERMAN_MODIFIER = {1941: 3, 1942: 1, 1943: 0, 1944: -1, 1945: -3}
TIE = "tie"

SUPERIORITY: Fact[str | None] = chapter.fact(
    "superiority", "game", None, SideName(), "Who holds the air (26.1)", "all", label="Air superiority"
)
SORTIES = chapter.fact("sorties", "side", 0, Number(0), "Sorties left", "all")


def high_roller(german: int, soviet: int) -> str:
    if german > soviet:
        return GERMAN
    if soviet > german:
        return SOVIET
    return TIE


def sorties_won(german: int, soviet: int) -> int:
    """Half the margin, rounded down."""
    return abs(german - soviet) // 2


def _lapse_reason(position: Position, owed: Owed) -> str | None:
    if not position.get(AIRCRAFT):
        return "aircraft are switched off"
    if position.get(SUPERIORITY):
        return "the referee has set it"
    return None


@chapter.owed("superiority", cite="26.1", outcomes=(GERMAN, TIE, SOVIET), lapses=_lapse_reason, of="game")
def roll_superiority(table: Table, owed: Owed) -> None:
    """The German die, then the Soviet. The winner flies half the margin in sorties."""
    year = table.get(YEAR)
    ruling = table.ruling("Air superiority (26.1)")
    german = table.roll("d6", GERMAN, (GERMAN_MODIFIER[year], f"for {year}"), side=GERMAN, good="high")
    soviet = table.roll("d6", SOVIET, side=SOVIET, good="high")
    holder = table.decide(high_roller(german.total, soviet.total), final=True)

    working = f"German {german}; Soviet {soviet}"
    if holder == TIE:
        ruling.announce(TIE, working, remark=", so nobody flies")
        return
    sorties = sorties_won(german.total, soviet.total)
    table.set(SUPERIORITY, None, holder)
    table.set(SORTIES, holder, sorties)
    table.report(sorties=sorties)
    won = number_of(sorties, "sortie") if sorties else "no sorties"
    ruling.announce(table.label(holder).upper(), working, remark=f", with {won}", as_written=True)


@chapter.at_start
def owe_superiority(table: Table) -> None:
    if table.get(AIRCRAFT) and table.get(SUPERIORITY) is None:
        table.owe(roll_superiority, "Air superiority")
