"""The force builder: buy two forces against a budget, save them as a scenario and start it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from refaid.commands.labels import readable
from refaid.engine.kinds import Number
from refaid.engine.ruleset import Ruleset
from refaid.files.scenarios import Scenario, empty_scenario
from refaid.game.forces import Forces, Purchase
from refaid.game.new_game import Option, options_of
from refaid.game.playing import Game
from refaid.refusal import Refusal
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, apart, button
from refaid.tui.dialogs.ask import Ask
from refaid.tui.dialogs.pick import PickDialog
from refaid.tui.setting_up import SettingUp
from refaid.tui.starting.budget_rows import budget_rows, price_working, purchase_row
from refaid.tui.starting.menu_screen import MenuScreen
from refaid.tui.starting.sheet_pane import Press, Sheet, SheetPane, cursor_row, press
from refaid.words import clean


class Offer(NamedTuple):
    """A row of what is for sale. The rows of a force are its purchases."""

    type: str


class Builder(MenuScreen[Game]):
    KEY_HELP = (
        ("↑ ↓", "Choose a unit that is for sale, or one that has been bought"),
        ("← → Enter", "Choose one of the buttons at the bottom, and press it"),
        ("A click", "On + buys a unit, and on - sells one. On a row, shows its price"),
        ("Tab", "Jumps between what is for sale and the side's force"),
        ("O", "Buys for the other side"),
        ("H", "Buys units that start hidden, or stops doing so"),
        ("T", "Chooses the situation, which shares out the points"),
        ("P", "Sets the smaller side's points"),
        ("Q", "Changes the side's quality"),
        ("S", "Saves the forces as a scenario, and sets it up"),
        ("Esc", "Goes back"),
    )

    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self._forces = Forces(rules)
        self._side = rules.sides[0].name
        self._hidden = False
        self._offers = [Offer(name) for name in self._forces.position.rulebook.types]
        self._qualities = _qualities(rules)
        self.step(1)

    def panes(self) -> Iterable[SheetPane]:
        yield SheetPane("for-sale", self._for_sale)
        for number, side in enumerate(self._forces.position.sides):
            yield SheetPane(f"force-{number}", partial(self._force, side)).add_class("force")

    def heading(self, cells: int) -> list[Spans]:
        terms = [Span(clean(self._forces.situation), "strong"), Span(f" · {self._forces.size} points ")]
        return [apart([Span(" Build two forces", "accent")], terms, cells)]

    def rows(self) -> Sequence[object]:
        return [*self._offers, *self._held(self._side)]

    def buttons(self) -> tuple[Spans, Spans]:
        left = []
        if isinstance(self.selected, Offer):
            left.append(button("Buy", press(self._buy, self._offered(self.selected))))
        elif isinstance(self.selected, Purchase):
            left.append(button("Sell", press(self._sell, self.selected)))
        left += [
            button("Other side", press(self._other_side)),
            button("● Hidden" if self._hidden else "○ Hidden", press(self._turn_hidden)),
            button("Situation…", press(self._pick_situation)),
            button("Points…", press(self._pick_size)),
        ]
        if self._side in self._qualities:
            left.append(button("Quality", press(self._step_quality)))
        return left, [button("Save and start ►", press(self._save)), button("◄ Back", press(self._leave))]

    def shortcuts(self) -> Mapping[str, Press]:
        return {
            "o": press(self._other_side),
            "h": press(self._turn_hidden),
            "t": press(self._pick_situation),
            "p": press(self._ask_for_size),
            "q": press(self._step_quality),
            "s": press(self._save),
            "tab": press(self._other_list),
            "shift+tab": press(self._other_list),
            "escape": press(self._leave),
        }

    def select(self, row: object) -> None:
        super().select(row)
        if isinstance(row, Purchase):
            self._side = row.side

    def remark(self) -> Spans:
        row = self._offered(self.selected) if isinstance(self.selected, Offer) else self.selected
        return price_working(self._forces, row) if isinstance(row, Purchase) else []

    def _offered(self, offer: Offer) -> Purchase:
        can_hide = bool(self._forces.position.type(offer.type).counts)
        return Purchase(self._side, offer.type, self._hidden and can_hide)

    def _bought(self) -> list[Purchase]:
        return [purchase for purchase, count in self._forces.bought.items() if count > 0]

    def _held(self, side: str) -> list[Purchase]:
        return [purchase for purchase in self._bought() if purchase.side == side]

    def _label(self, purchase: Purchase) -> str:
        return clean(self._forces.position.type(purchase.type).label)

    def _for_sale(self, cells: int) -> Sheet:
        rows = []
        cursor = None
        for place, offer in enumerate(self._offers):
            purchase = self._offered(offer)
            row = purchase_row(self._forces, purchase, 1, button("+", press(self._buy, purchase)), cells - 2)
            rows.append(cursor_row(row, offer, offer == self.selected, cells))
            if offer == self.selected:
                cursor = range(place, place + 1)
        title = [Span("Buy for ", "strong"), self._side_name(self._side)]
        return Sheet(rows, title, [Span("points", "dim")], "accent" if cursor else "edge", cursor)

    def _force(self, side: str, cells: int) -> Sheet:
        rows = budget_rows(self._forces, side, cells)
        cursor = None
        for purchase in self._held(side):
            if purchase == self.selected:
                cursor = range(len(rows), len(rows) + 1)
            sell = button("-", press(self._sell, purchase))
            row = purchase_row(self._forces, purchase, self._forces.bought[purchase], sell, cells - 2)
            rows.append(cursor_row(row, purchase, purchase == self.selected, cells))
        title = [self._side_name(side)]
        if option := self._qualities.get(side):
            title.append(Span(f" {readable(self._forces.settings.get(option.key, option.value))}", "dim"))
        if side != self._side:
            return Sheet(rows, title, [button("Buy for it", press(self._buy_for, side))])
        return Sheet(rows, title, [Span("buying", "strong")], side_tone(self._forces.position, side), cursor)

    def _side_name(self, side: str) -> Span:
        position = self._forces.position
        return Span(clean(position.label(side)), f"{side_tone(position, side)} strong")

    def _other_list(self) -> None:
        rows = self._held(self._side) if isinstance(self.selected, Offer) else self._offers
        if rows:
            self.select(rows[0])

    def _buy_for(self, side: str) -> None:
        self._side = side
        if isinstance(self.selected, Purchase):
            self.select(Offer(self.selected.type))

    def _buy(self, purchase: Purchase) -> None:
        self._point_at(Offer(purchase.type))
        price = self._forces.price(purchase)
        if price.points is not None:
            self._forces.bought[purchase] += 1
        else:
            self._ask_for_factors(purchase, price.unknown)

    def _sell(self, purchase: Purchase) -> None:
        if self._forces.bought[purchase] > 0:
            self._forces.bought[purchase] -= 1
        self._side = purchase.side
        self._point_at(purchase if purchase in self._bought() else Offer(purchase.type))

    def _point_at(self, row: object) -> None:
        if row != self.selected:
            self.select(row)

    def _ask_for_factors(self, purchase: Purchase, unknown: Sequence[str]) -> None:
        def accept(typed: dict[str, str]) -> None:
            self._forces.learn(purchase.type, typed)
            self._buy(purchase)

        facts = self._forces.rules.declared.facts
        meanings = "; ".join(f"{key}: {facts['unit', key].about}" for key in unknown)
        about = f"From your counter; asked once. {meanings}"
        self.app.push_screen(Ask(f"Factors of {self._label(purchase)}", dict.fromkeys(unknown, ""), accept, about))

    def _other_side(self) -> None:
        self._buy_for(self._forces.position.enemy(self._side))

    def _turn_hidden(self) -> None:
        self._hidden = not self._hidden

    def _pick_situation(self) -> None:
        def chosen(name: str | None) -> None:
            self._forces.situation = name or self._forces.situation

        options = [(name, name) for name in self._forces.pricing.situations]
        self.app.push_screen(PickDialog("Situation", options), chosen)

    def _pick_size(self) -> None:
        options = [
            (f"{readable(name)}: {points}", press(self._set_size, points))
            for name, points in self._forces.pricing.sizes.items()
        ]
        options.append(("Another number…", press(self._ask_for_size)))
        self.app.push_screen(PickDialog("The smaller side's budget", options), self.attempt)

    def _set_size(self, points: int) -> None:
        self._forces.size = points

    def _ask_for_size(self) -> None:
        def accept(typed: dict[str, str]) -> None:
            word = typed["Points"].lower()
            if word in self._forces.pricing.sizes:
                self._forces.size = self._forces.pricing.sizes[word]
            else:
                self._forces.size = Number(1).read(word, self._forces.position, "Points")

        sizes = ", ".join(f"{name} {points}" for name, points in self._forces.pricing.sizes.items())
        self.app.push_screen(Ask("The smaller side's budget", {"Points": ""}, accept, f"A number, or a size: {sizes}."))

    def _step_quality(self) -> None:
        if option := self._qualities.get(self._side):
            choices = list(option.choices)
            place = choices.index(self._forces.settings.get(option.key, option.value))
            self._forces.agree({option.key: choices[(place + 1) % len(choices)]})

    def _save(self) -> None:
        def accept(typed: dict[str, str]) -> Scenario:
            if not self._bought():
                raise Refusal("Nothing has been bought. Buy some units first.")
            turns = Number(1).read(typed["Turns"], self._forces.position, "Turns") if typed["Turns"] else None
            return self._forces.save(typed["Title"] or self._forces.situation, turns)

        def started(game: Game | None) -> None:
            if game:
                self.dismiss(game)

        def saved(scenario: Scenario | None) -> None:
            if scenario:
                self.app.push_screen(SettingUp(scenario), started)

        about = " ".join(self._forces.faults())
        hints = {"Title": f"{self._forces.situation}, if left empty", "Turns": "no limit, if left empty"}
        self.app.push_screen(Ask("Save the scenario", {"Title": "", "Turns": ""}, accept, about, hints), saved)

    def _leave(self) -> None:
        def chosen(leave: bool | None) -> None:
            if leave:
                self.dismiss(None)

        if self._bought():
            options = [("Go on building", False), ("Discard them", True)]
            self.app.push_screen(PickDialog("These forces are not saved", options), chosen)
        else:
            self.dismiss(None)


def _qualities(rules: Ruleset) -> dict[str, Option]:
    """Each side's first setting, which is the one that a budget depends on."""
    qualities: dict[str, Option] = {}
    for option in options_of(empty_scenario(rules)):
        side, _, _ = option.key.rpartition(".")
        if side and option.value in option.choices:
            qualities.setdefault(side, option)
    return qualities
