"""What the players agree before they buy: the year, the situation, the points, quality and how the game is won."""

from collections.abc import Callable, Sequence
from typing import Any

from refaid.commands.labels import readable
from refaid.engine.kinds import Number
from refaid.files.scenarios import empty_scenario
from refaid.game.forces import BY_THE_REFEREE, Forces
from refaid.game.new_game import Option, options_of
from refaid.reports.spans import Spans, button
from refaid.tui.dialogs.ask import Ask
from refaid.tui.dialogs.pick import PickDialog
from refaid.tui.starting.menu_screen import MenuScreen
from refaid.tui.starting.sheet_pane import Press, press
from refaid.words import clean


class Terms:
    """`when_agreed` is called after a setting has changed, as that may change what is for sale."""

    def __init__(self, screen: MenuScreen[Any], forces: Forces, when_agreed: Callable[[], None]) -> None:
        self._screen, self._forces, self._when_agreed = screen, forces, when_agreed
        options = options_of(empty_scenario(forces.rules))
        self.qualities = _qualities(options)
        self._settings = [option for option in options if option.key in forces.pricing.terms and option.choices]

    def value_of(self, option: Option) -> str:
        return self._forces.settings.get(option.key, option.value)

    def buttons(self) -> Spans:
        forces = self._forces
        terms = [button(self.value_of(option), press(self.pick_term, option)) for option in self._settings]
        terms += [
            button(clean(forces.situation), press(self.pick_situation)),
            button(f"{forces.size} points", press(self.pick_size)),
        ]
        if forces.endings():
            terms.append(button(clean(forces.ending), press(self.pick_ending)))
        return terms

    def shortcuts(self) -> dict[str, Press]:
        """A setting goes by its initial, such as Y for the year."""
        keys = {option.key[0]: press(self.pick_term, option) for option in self._settings}
        return keys | {"t": press(self.pick_situation), "p": press(self.ask_for_size), "v": press(self.pick_ending)}

    def pick_what_to_agree(self) -> None:
        forces = self._forces
        options = [
            (f"{readable(option.key)}: {self.value_of(option)}", press(self.pick_term, option))
            for option in self._settings
        ]
        options += [
            (f"Situation: {forces.situation}", press(self.pick_situation)),
            (f"Points: {forces.size}", press(self.pick_size)),
        ]
        if forces.endings():
            options.append((f"Victory: {forces.ending}", press(self.pick_ending)))
        for side, option in self.qualities.items():
            label = f"{forces.position.label(side)} quality: {readable(self.value_of(option))}"
            options.append((label, press(self.pick_term, option)))
        self._screen.app.push_screen(PickDialog("Terms to agree", options), self._screen.attempt)

    def pick_term(self, option: Option) -> None:
        options = [(readable(choice), press(self._agree, option.key, choice)) for choice in option.choices]
        start = list(option.choices).index(self.value_of(option))
        self._screen.app.push_screen(
            PickDialog(readable(option.key.replace(".", " ")), options, start=start), self._screen.attempt
        )

    def _agree(self, key: str, value: str) -> None:
        self._forces.agree({key: value})
        self._when_agreed()

    def pick_ending(self) -> None:
        forces = self._forces
        options = [
            (f"{name}. {forces.keys_of(name).get('briefing', '')}".strip(), press(forces.choose_ending, name))
            for name in [*forces.endings(), BY_THE_REFEREE]
        ]
        self._screen.app.push_screen(PickDialog("How the game is won", options), self._screen.attempt)

    def pick_situation(self) -> None:
        def chosen(name: str | None) -> None:
            self._forces.situation = name or self._forces.situation

        options = [(name, name) for name in self._forces.pricing.situations]
        self._screen.app.push_screen(PickDialog("Situation", options), chosen)

    def pick_size(self) -> None:
        options = [
            (f"{readable(name)}: {points}", press(self._set_size, points))
            for name, points in self._forces.pricing.sizes.items()
        ]
        options.append(("Another number…", press(self.ask_for_size)))
        self._screen.app.push_screen(PickDialog("The smaller side's budget", options), self._screen.attempt)

    def _set_size(self, points: int) -> None:
        self._forces.size = points

    def ask_for_size(self) -> None:
        def accept(typed: dict[str, str]) -> None:
            word = typed["Points"].lower()
            if word in self._forces.pricing.sizes:
                self._forces.size = self._forces.pricing.sizes[word]
            else:
                self._forces.size = Number(1).read(word, self._forces.position, "Points")

        sizes = ", ".join(f"{name} {points}" for name, points in self._forces.pricing.sizes.items())
        self._screen.app.push_screen(
            Ask("The smaller side's budget", {"Points": ""}, accept, f"A number, or a size: {sizes}.")
        )

    def step_quality(self, side: str) -> None:
        if option := self.qualities.get(side):
            choices = list(option.choices)
            place = choices.index(self._forces.settings.get(option.key, option.value))
            self._forces.agree({option.key: choices[(place + 1) % len(choices)]})


def _qualities(options: Sequence[Option]) -> dict[str, Option]:
    """Each side's first setting, which is the one that a budget depends on."""
    qualities: dict[str, Option] = {}
    for option in options:
        side, _, _ = option.key.rpartition(".")
        if side and option.value in option.choices:
            qualities.setdefault(side, option)
    return qualities
