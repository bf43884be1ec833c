"""The force builder: buy two forces against a budget, save them as a scenario and start it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from refaid import limits
from refaid.commands.labels import readable
from refaid.engine.kinds import Number
from refaid.engine.ruleset import Ruleset
from refaid.files.scenarios import Scenario
from refaid.game.forces import Forces, Purchase
from refaid.game.playing import Game
from refaid.refusal import Refusal
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, apart, button, flow, width
from refaid.tui.dialogs.ask import Ask, Stepped
from refaid.tui.dialogs.pick import PickDialog
from refaid.tui.setting_up import SettingUp
from refaid.tui.starting.budget_rows import budget_rows, price_working, purchase_row
from refaid.tui.starting.builder_terms import Terms
from refaid.tui.starting.counter_forms import factors_form, own_counter_form, price_form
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
        ("N, or 1 to 9", "Sets how many of the unit the side has"),
        ("Tab", "Jumps between what is for sale and the side's force"),
        ("O", "Buys for the other side"),
        ("H", "Buys units that start hidden, or stops doing so"),
        ("A", "Lists all counters, or only the side's own for the year"),
        ("C", "Adds a counter from your own box"),
        ("T", "Chooses the situation, which shares out the points"),
        ("P", "Sets the smaller side's points"),
        ("Y", "Chooses the year"),
        ("V", "Chooses how the game is won"),
        ("Q", "Changes the side's quality"),
        ("S", "Saves the forces as a scenario, and sets it up"),
        ("Esc", "Goes back"),
    )

    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self._forces = Forces(rules)
        self._side = rules.sides[0].name
        self._hidden = False
        self._lists_all = False
        self._terms = Terms(self, self._forces, self._keep_to_the_list)
        self.step(1)
        if advice := self._forces.pricing.advice:
            self.say(advice)

    @property
    def _offers(self) -> list[Offer]:
        types = self._forces.position.rulebook.types
        return [Offer(name) for name in types if self._lists_all or not self._forces.why_not_for_sale(self._side, name)]

    def panes(self) -> Iterable[SheetPane]:
        yield SheetPane("for-sale", self._for_sale)
        for number, side in enumerate(self._forces.position.sides):
            yield SheetPane(f"force-{number}", partial(self._force, side)).add_class("force")

    def heading(self, cells: int) -> list[Spans]:
        terms = self._terms.buttons()
        row = [span for term in terms for span in (Span(" "), term)]
        title = [Span(" Build two forces", "accent")]
        if width(title) + width(row) + 2 <= cells:
            return [apart(title, [*row, Span(" ")], cells)]
        return [title, *([Span(" "), *line] for line in flow(([term] for term in terms), cells - 1, gap=" "))]

    def rows(self) -> Sequence[object]:
        return [*self._offers, *self._held(self._side)]

    def buttons(self) -> tuple[Spans, Spans]:
        left = []
        if isinstance(self.selected, Offer):
            left.append(button("Buy", press(self._buy, self._offered(self.selected))))
        elif isinstance(self.selected, Purchase):
            left.append(button("Sell", press(self._sell, self.selected)))
        left += [
            button("How many…", press(self._pick_count)),
            button("Other side", press(self._other_side)),
            button("● Hidden" if self._hidden else "○ Hidden", press(self._turn_hidden)),
            button("Terms…", press(self._terms.pick_what_to_agree)),
            button("Counters…", press(self._pick_about_counters)),
        ]
        return left, [button("Save and start ►", press(self._save)), button("◄ Back", press(self._leave))]

    def shortcuts(self) -> Mapping[str, Press]:
        keys = {
            "n": press(self._pick_count),
            "o": press(self._other_side),
            "h": press(self._turn_hidden),
            "a": press(self._turn_all),
            "q": press(self._terms.step_quality, self._side),
            "s": press(self._save),
            "tab": press(self._other_list),
            "shift+tab": press(self._other_list),
            "escape": press(self._leave),
        }
        keys |= {str(count): press(self._set_count, count) for count in range(1, 10)}
        if self._forces.pricing.patterns:
            keys["c"] = press(self._pick_pattern)
        return self._terms.shortcuts() | keys

    def select(self, row: object) -> None:
        super().select(row)
        if isinstance(row, Purchase):
            self._side = row.side

    def remark(self) -> Spans:
        purchase = self._in_hand()
        return price_working(self._forces, purchase) if purchase else []

    def _in_hand(self) -> Purchase | None:
        row = self._offered(self.selected) if isinstance(self.selected, Offer) else self.selected
        return row if isinstance(row, Purchase) else None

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
        if option := self._terms.qualities.get(side):
            title.append(Span(f" {readable(self._terms.value_of(option))}", "dim"))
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
        self._keep_to_the_list()

    def _keep_to_the_list(self) -> None:
        if self.selected not in self.rows():
            self.select(next(iter(self.rows()), None))

    def _buy(self, purchase: Purchase) -> None:
        self._point_at(Offer(purchase.type))
        self._have(purchase, self._forces.bought[purchase] + 1)

    def _have(self, purchase: Purchase, count: int) -> None:
        price = self._forces.price(purchase)
        if price.points is None and count:
            again = partial(self._have, purchase, count)
            self.app.push_screen(factors_form(self._forces, purchase.type, price.unknown, again))
        else:
            self._forces.set_count(purchase, count)
            self._keep_to_the_list()

    def _set_count(self, count: int) -> None:
        if purchase := self._in_hand():
            self._have(purchase, count)

    def _pick_count(self) -> None:
        purchase = self._in_hand()
        if purchase is None:
            return
        kind = Number(0, limits.UNITS)

        def accept(typed: dict[str, str]) -> Press:
            return press(self._have, purchase, kind.read(typed["How many"], self._forces.position, "How many"))

        now = self._forces.bought[purchase]
        title = f"{clean(self._forces.position.label(purchase.side))} {self._label(purchase)}"
        hints, stepped = {"How many": f"{now} so far"}, {"How many": Stepped(kind, now)}
        self.app.push_screen(Ask(title, {"How many": ""}, accept, hints=hints, stepped=stepped), self.attempt)

    def _sell(self, purchase: Purchase) -> None:
        if self._forces.bought[purchase] > 0:
            self._forces.bought[purchase] -= 1
        self._side = purchase.side
        self._point_at(purchase if purchase in self._bought() else Offer(purchase.type))
        self._keep_to_the_list()

    def _point_at(self, row: object) -> None:
        if row != self.selected:
            self.select(row)

    def _pick_about_counters(self) -> None:
        pricing, purchase = self._forces.pricing, self._in_hand()
        options = []
        if pricing.patterns:
            options.append(("Add a counter from your own box…", press(self._pick_pattern)))
        if pricing.own_price and purchase:
            options.append((f"Set your own price for {self._label(purchase)}…", press(self._ask_for_price, purchase)))
        listing = "List only the side's own counters for the year" if self._lists_all else "List all counters"
        self.app.push_screen(PickDialog("Counters", [*options, (listing, press(self._turn_all))]), self.attempt)

    def _ask_for_price(self, purchase: Purchase) -> None:
        self.app.push_screen(price_form(self._forces, purchase.type))

    def _pick_pattern(self) -> None:
        options = [(pattern, press(self._ask_for_own_counter, pattern)) for pattern in self._forces.pricing.patterns]
        self.app.push_screen(PickDialog("What kind of counter is it?", options), self.attempt)

    def _ask_for_own_counter(self, pattern: str) -> None:
        def buy_one(type: str) -> None:
            self._buy(self._offered(Offer(type)))

        self.app.push_screen(own_counter_form(self._forces, pattern, self._side, buy_one), lambda _: self.redraw(True))

    def _turn_all(self) -> None:
        self._lists_all = not self._lists_all
        self._keep_to_the_list()

    def _other_side(self) -> None:
        self._buy_for(self._forces.position.enemy(self._side))

    def _turn_hidden(self) -> None:
        self._hidden = not self._hidden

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

        ending = self._forces.keys_of(self._forces.ending)
        usual = ending.get("turns", "no limit")
        about = " ".join([*self._forces.faults(), ending.get("briefing", "")]).strip()
        hints = {"Title": f"{self._forces.situation}, if left empty", "Turns": f"{usual}, if left empty"}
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
