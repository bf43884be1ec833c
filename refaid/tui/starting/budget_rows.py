"""The force builder's prices and budgets as rows."""

from math import ceil

from refaid.game.forces import Forces, Purchase
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, apart, wrap
from refaid.words import clean


def purchase_row(forces: Forces, purchase: Purchase, count: int, button: Span, cells: int) -> Spans:
    name = [Span(clean(forces.position.type(purchase.type).label))]
    if count > 1:
        name.append(Span(f" x{count}", "strong"))
    if purchase.hidden:
        name.append(Span(" hidden", "dim"))
    points = forces.price(purchase).points
    cost = Span("unpriced", "dim") if points is None else Span(str(points * count))
    return apart(name, [cost, Span(" "), button], cells)


def price_working(forces: Forces, purchase: Purchase) -> Spans:
    price = forces.price(purchase)
    spans = [Span(clean(forces.position.type(purchase.type).label), "strong"), Span(f"  {clean(price.working)}", "dim")]
    if price.points is not None:
        spans += [Span(" = ", "dim"), Span(str(price.points), "strong")]
    if why := forces.why_not_for_sale(purchase.side, purchase.type):
        spans.append(Span(f"  It is {clean(why)}.", "alert"))
    return spans


def budget_rows(forces: Forces, side: str, cells: int) -> list[Spans]:
    budget = forces.budget(side)
    points = budget.points or 0
    spent = forces.spent(side)
    left = Span(f"{points - spent} left") if spent <= points else Span(f"{spent - points} OVER", "alert")
    filled = min(cells, ceil(cells * spent / max(1, points)))
    tone = side_tone(forces.position, side) if spent <= points else "loss"
    return [
        apart([Span("Spent "), Span(f"{spent} of {points}", "strong")], [left], cells),
        [Span("█" * filled, tone), Span("░" * (cells - filled), "dim")],
        *wrap([Span(f"Budget {clean(budget.working)}", "dim")], cells),
    ]
