"""The force builder: buy two forces against a budget, save them as a scenario and start it."""

from typing import ClassVar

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
from refaid.reports.panels import side_tone
from refaid.reports.spans import Span, Spans, fit
from refaid.tui.dialogs import MENUS, Ask, PickDialog
from refaid.tui.lines import Lines
from refaid.tui.setting_up import SettingUp

KEYS = {
    "o": ("side", "Other side"),
    "h": ("hidden", "Hidden"),
    "t": ("situation", "Situation"),
    "p": ("size", "Points"),
    "q": ("quality", "Quality"),
    "s": ("save", "Save and start"),
}


class Builder(Screen[Game | None]):
    CSS_PATH = MENUS
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave"),
        *(Binding(key, action) for key, (action, _) in KEYS.items()),
    ]

    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self._forces = Forces(rules)
        self._side, self._hidden = rules.sides[0].name, False
        self._catalogue, self._force = (
            OptionList(id="catalogue", classes="box"),
            OptionList(id="force", classes="box"),
        )

    def compose(self) -> ComposeResult:
        yield Lines("heading")
        yield Horizontal(self._catalogue, self._force, id="lists")
        yield Lines("said")
        yield Lines("keys")

    def on_mount(self) -> None:
        keys = [
            span
            for key, (action, label) in KEYS.items()
            for span in (Span(f" {key.upper()}", "accent", action), Span(f" {label} ", "dim", action))
        ]
        self.query_one("#keys", Lines).show([keys])
        self._redraw()

    def _offered(self) -> list[Purchase]:
        position = self._forces.position
        return [
            Purchase(self._side, name, self._hidden and bool(kind.counts))
            for name, kind in position.rulebook.types.items()
        ]

    def _held(self) -> list[Purchase]:
        return [each for each in +self._forces.bought if each.side == self._side]

    def _redraw(self) -> None:
        forces, position = self._forces, self._forces.position
        heading: list[Spans] = [
            [
                Span(" Build two forces  ", "accent"),
                Span(f"{forces.situation}, {forces.size} points for the smaller side"),
            ]
        ]
        for side in position.sides:
            budget, spent = forces.budget(side), forces.spent(side)
            left = (budget.points or 0) - spent
            heading.append(
                [
                    Span(
                        f" {'▸' if side == self._side else ' '} {position.label(side):<8}",
                        side_tone(position, side),
                        "side",
                    ),
                    Span(f"{spent:>5} of {budget.points}  ", "strong"),
                    Span(f"{left} left" if left >= 0 else f"{-left} OVER", "" if left >= 0 else "alert"),
                    Span(f"   budget {budget.working}", "dim"),
                ]
            )
        self.query_one("#heading", Lines).show_wrapped(heading, most=4)
        self._fill(
            self._catalogue,
            [self._row(each, 1) for each in self._offered()],
            f"Enter buys{', HIDDEN' * self._hidden}",
        )
        self._fill(
            self._force,
            [self._row(each, forces.bought[each]) for each in self._held()],
            f"{position.label(self._side)} force: Tab, Enter sells",
        )

    def _row(self, purchase: Purchase, count: int) -> Content:
        points = self._forces.price(purchase).points
        name = (
            self._forces.position.type(purchase.type).label + ", hidden" * purchase.hidden + f" x{count}" * (count > 1)
        )
        return Content(f"{fit(name, 24)}{'unpriced' if points is None else points * count:>9}")

    @staticmethod
    def _fill(options: OptionList, rows: list[Content], title: str) -> None:
        place, top = options.highlighted or 0, options.scroll_y
        options.set_options(rows)
        options.border_title, options.scroll_y = Content(title), top
        options.highlighted = min(place, len(rows) - 1) if rows else None

    def on_option_list_option_highlighted(self) -> None:
        purchase = self._offered()[self._catalogue.highlighted or 0]
        price, label = self._forces.price(purchase), self._forces.position.type(purchase.type).label
        total = "" if price.points is None else f" = {price.points}"
        self.query_one("#said", Lines).show_wrapped([[Span(f" {label}: {price.working}{total}", "accent")]], most=2)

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

            def accept(typed: dict[str, str]) -> None:
                self._forces.learn(purchase.type, typed)
                self._buy(purchase)

            facts = self._forces.rules.declared.facts
            about = "From your counter; asked once. " + "; ".join(
                f"{key}: {facts['unit', key].about}" for key in price.unknown
            )
            title = f"Factors of {self._forces.position.type(purchase.type).label}"
            self.app.push_screen(Ask(title, dict.fromkeys(price.unknown, ""), accept, about))

    async def on_lines_clicked(self, event: Lines.Clicked) -> None:
        await self.run_action(event.line)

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

        self.app.push_screen(
            PickDialog("Situation", [(name, name) for name in self._forces.pricing.situations]), chosen
        )

    def action_size(self) -> None:
        def accept(typed: dict[str, str]) -> None:
            word = typed["Points"].lower()
            self._forces.size = self._forces.pricing.sizes.get(word) or Number(1).read(
                word, self._forces.position, "Points"
            )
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
            if not +self._forces.bought:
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

        if +self._forces.bought:
            self.app.push_screen(
                PickDialog("These forces are not saved", [("Go on building", False), ("Discard them", True)]),
                chosen,
            )
        else:
            chosen(True)
