"""The force builder: buy two forces against a budget, save them as a scenario and start it."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList

from refaid.engine.kinds import Number
from refaid.engine.ruleset import Ruleset
from refaid.files.scenarios import Scenario, empty_scenario
from refaid.game.forces import Forces, Purchase
from refaid.game.new_game import options_of
from refaid.game.playing import Game
from refaid.refusal import Refusal
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, fit
from refaid.tui.dialogs import MENUS, Ask, PickDialog
from refaid.tui.lines import Lines, told
from refaid.tui.pick_list import PickList
from refaid.tui.setting_up import SettingUp


class BuilderKey(NamedTuple):
    letter: str
    action: str  # as Textual names it: side is action_side
    label: str


OTHER_SIDE = BuilderKey("o", "side", "Other side")
KEYS = (
    OTHER_SIDE,
    BuilderKey("h", "hidden", "Hidden"),
    BuilderKey("t", "situation", "Situation"),
    BuilderKey("p", "size", "Points"),
    BuilderKey("q", "quality", "Quality"),
    BuilderKey("s", "save", "Save and start"),
)


class Builder(Screen[Game | None]):
    CSS_PATH = MENUS
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave"),
        *(Binding(key.letter, key.action) for key in KEYS),
    ]

    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self._forces = Forces(rules)
        self._side = rules.sides[0].name
        self._hidden = False
        self._catalogue = PickList(id="catalogue", classes="box")
        self._force = PickList(id="force", classes="box")

    def compose(self) -> ComposeResult:
        yield Lines("heading")
        yield Horizontal(self._catalogue, self._force, id="lists")
        yield Lines("said")
        yield Lines("keys")

    def on_mount(self) -> None:
        footer = []
        for key in KEYS:
            footer += [Span(f" {key.letter.upper()}", "accent", key), Span(f" {key.label} ", "dim", key)]
        self.query_one("#keys", Lines).show([footer])
        self._redraw()

    def _offered(self) -> list[Purchase]:
        types = self._forces.position.rulebook.types
        return [Purchase(self._side, name, self._hidden and bool(kind.counts)) for name, kind in types.items()]

    def _bought(self) -> list[Purchase]:
        return [purchase for purchase, count in self._forces.bought.items() if count > 0]

    def _held(self) -> list[Purchase]:
        return [purchase for purchase in self._bought() if purchase.side == self._side]

    def _label(self, purchase: Purchase) -> str:
        return self._forces.position.type(purchase.type).label

    def _redraw(self) -> None:
        forces = self._forces
        terms = f"{forces.situation}, {forces.size} points for the smaller side"
        heading = [[Span(" Build two forces  ", "accent"), Span(terms)]]
        heading += [self._budget_line(side) for side in forces.position.sides]
        self.query_one("#heading", Lines).show_wrapped(heading, most=4)

        offered = [self._row(purchase, 1) for purchase in self._offered()]
        _fill(self._catalogue, offered, "Enter buys, HIDDEN" if self._hidden else "Enter buys")
        held = [self._row(purchase, forces.bought[purchase]) for purchase in self._held()]
        _fill(self._force, held, f"{forces.position.label(self._side)} force: Tab, Enter sells")

    def _budget_line(self, side: str) -> Spans:
        position = self._forces.position
        budget = self._forces.budget(side)
        spent = self._forces.spent(side)
        left = (budget.points or 0) - spent
        mark = "▸" if side == self._side else " "
        return [
            Span(f" {mark} {position.label(side):<8}", side_tone(position, side), OTHER_SIDE),
            Span(f"{spent:>5} of {budget.points}  ", "strong"),
            Span(f"{left} left") if left >= 0 else Span(f"{-left} OVER", "alert"),
            Span(f"   budget {budget.working}", "dim"),
        ]

    def _row(self, purchase: Purchase, count: int) -> Content:
        name = self._label(purchase)
        if purchase.hidden:
            name += ", hidden"
        if count > 1:
            name += f" x{count}"
        points = self._forces.price(purchase).points
        cost = "unpriced" if points is None else str(points * count)
        return Content(f"{fit(name, 24)}{cost:>9}")

    def on_option_list_option_highlighted(self) -> None:
        purchase = self._offered()[self._catalogue.highlighted or 0]
        price = self._forces.price(purchase)
        total = "" if price.points is None else f" = {price.points}"
        self.query_one("#said", Lines).show_wrapped(told(f"{self._label(purchase)}: {price.working}{total}"), most=2)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self._catalogue:
            self._buy(self._offered()[event.option_index])
        elif event.option_index < len(self._held()):
            self._forces.bought[self._held()[event.option_index]] -= 1
            self._redraw()

    def _buy(self, purchase: Purchase) -> None:
        price = self._forces.price(purchase)
        if price.points is not None:
            self._forces.bought[purchase] += 1
            self._redraw()
        elif self.app.screen is self:
            self._ask_for_factors(purchase, price.unknown)

    def _ask_for_factors(self, purchase: Purchase, unknown: Sequence[str]) -> None:
        def accept(typed: dict[str, str]) -> None:
            self._forces.learn(purchase.type, typed)
            self._buy(purchase)

        facts = self._forces.rules.declared.facts
        meanings = "; ".join(f"{key}: {facts['unit', key].about}" for key in unknown)
        about = f"From your counter; asked once. {meanings}"
        self.app.push_screen(Ask(f"Factors of {self._label(purchase)}", dict.fromkeys(unknown, ""), accept, about))

    async def on_lines_clicked(self, event: Lines.Clicked) -> None:
        if isinstance(event.click, BuilderKey):
            await self.run_action(event.click.action)

    def action_side(self) -> None:
        self._side = self._forces.position.enemy(self._side)
        self._redraw()

    def action_hidden(self) -> None:
        self._hidden = not self._hidden
        self._redraw()

    def action_situation(self) -> None:
        def chosen(name: str | None) -> None:
            self._forces.situation = name or self._forces.situation
            self._redraw()

        options = [(name, name) for name in self._forces.pricing.situations]
        self.app.push_screen(PickDialog("Situation", options), chosen)

    def action_size(self) -> None:
        def accept(typed: dict[str, str]) -> None:
            word = typed["Points"].lower()
            if word in self._forces.pricing.sizes:
                self._forces.size = self._forces.pricing.sizes[word]
            else:
                self._forces.size = Number(1).read(word, self._forces.position, "Points")
            self._redraw()

        sizes = ", ".join(f"{name} {points}" for name, points in self._forces.pricing.sizes.items())
        self.app.push_screen(Ask("The smaller side's budget", {"Points": ""}, accept, f"A number, or a size: {sizes}."))

    def action_quality(self) -> None:
        """Steps the side's first setting, which is the one that a budget depends on."""
        for option in options_of(empty_scenario(self._forces.rules)):
            if option.key.startswith(f"{self._side}.") and (choices := list(option.choices)):
                place = choices.index(self._forces.settings.get(option.key, option.value))
                self._forces.agree({option.key: choices[(place + 1) % len(choices)]})
                break
        self._redraw()

    def action_save(self) -> None:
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

        about = " ".join([*self._forces.faults(), "Leave Turns empty for no limit."])
        self.app.push_screen(Ask("Save the scenario", {"Title": "", "Turns": ""}, accept, about), saved)

    def action_leave(self) -> None:
        def chosen(leave: bool | None) -> None:
            if leave:
                self.dismiss(None)

        if self._bought():
            options = [("Go on building", False), ("Discard them", True)]
            self.app.push_screen(PickDialog("These forces are not saved", options), chosen)
        else:
            self.dismiss(None)


def _fill(options: OptionList, rows: list[Content], title: str) -> None:
    """Keeps the cursor and the scrolling where they were."""
    place = options.highlighted or 0
    top = options.scroll_y
    options.set_options(rows)
    options.border_title = Content(title)
    options.scroll_y = top
    options.highlighted = min(place, len(rows) - 1) if rows else None
