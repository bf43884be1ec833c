"""Opens the editor for each part of a game's set-up, for the set-up screen and the dashboard alike."""

from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.screen import Screen

from refaid.commands.actions import action_for
from refaid.commands.named_rolls import named_rolls
from refaid.commands.parsing import Line
from refaid.engine.facts import COMMON_FACTS, DICE, FOG, OWN_DECKS
from refaid.engine.position import Position
from refaid.files.recognising import kind_of, source_pasted
from refaid.files.sources import Source
from refaid.game.playing import Game
from refaid.refusal import Refusal
from refaid.tui.dialogs.forms.form import Form
from refaid.tui.editors.break_points import BreakPointsGrid
from refaid.tui.editors.chart_editor import ChartEditor
from refaid.tui.editors.forces_editor import ForcesEditor
from refaid.tui.editors.grid_dialog import GridDialog
from refaid.tui.editors.sides import SidesGrid


def own_game_settings(view: Position) -> list[str]:
    """The keys of the settings that the ruleset has for the whole game."""
    return [key for key, fact, side in view.rulebook.settings() if side is None and fact not in COMMON_FACTS]


def importable(pasted: str) -> Source:
    source = source_pasted(pasted)
    if source is None:
        raise Refusal(
            "What you pasted cannot be read as a roster, an army list, a chart or a file's name. Nothing has changed."
        )
    return source


class Editors:
    """`play` is given the line that an editor ends in, or None. `refuse` is told why one could not be opened."""

    def __init__(
        self, app: App[Any], game: Game, play: Callable[[Line | None], None], refuse: Callable[[Refusal], None]
    ) -> None:
        self._app, self._game, self._play, self._refuse = app, game, play, refuse

    def _open(self, command: str, make_editor: Callable[[], Screen[Line | None]]) -> None:
        """`command` is the line that the editor ends in."""
        try:
            if command in self._game.rulebook.own_commands:
                raise Refusal(
                    f"This editor cannot be used here, because the rules use the word {command} for something else."
                )
            self._app.push_screen(make_editor(), self._play)
        except Refusal as refusal:
            self._refuse(refusal)

    def sides(self) -> None:
        self._open("set", lambda: GridDialog("Sides", self._game, SidesGrid(self._game.view())))

    def turn(self) -> None:
        about = "The dashboard walks through the steps with you. With no length, the game lasts until you end it."
        self._open("set", lambda: Form.of_settings(self._game, "The turn", about, ("steps", "turns", "player_turns")))

    def forces(self, side: str | None = None) -> None:
        self._open("forces", lambda: ForcesEditor(self._game, side, self.bring_in))

    def break_points(self) -> None:
        self._open(
            "set", lambda: GridDialog("Break points and players", self._game, BreakPointsGrid(self._game.view()))
        )

    def points(self) -> None:
        about = "These are scored for you. Give any others, such as for objectives, with Score during the game."
        self._open(
            "set", lambda: Form.of_settings(self._game, "Victory points", about, own_game_settings(self._game.view()))
        )

    def dice(self) -> None:
        about = "If the players throw their own dice, you enter the faces."
        self._open("set", lambda: Form.of_settings(self._game, "Dice and fog of war", about, (DICE.name, FOG.name)))

    def chart(self, name: str = "") -> None:
        self._open("chart add", lambda: ChartEditor(self._game, name))

    def named_roll(self, word: str = "") -> None:
        view = self._game.view()
        action = action_for(view.rulebook.commands["action"], view)
        if roll := named_rolls(view).get(word):
            action = action.given("name", roll.name).given("dice", roll.dice).given("effect", roll.effect)
        self._open("action", lambda: Form(self._game, action, is_for_set_up=True))

    def remove_named_roll(self) -> None:
        view = self._game.view()
        self._open("unaction", lambda: Form(self._game, action_for(view.rulebook.commands["unaction"], view)))

    def deck(self, name: str = "") -> None:
        view = self._game.view()
        action = action_for(view.rulebook.commands["deck add"], view)
        if own := view.get(OWN_DECKS).get(name):
            action = action.given("name", name).given("cards", own)
        self._open("deck add", lambda: Form(self._game, action, is_for_set_up=True))

    def remove_deck(self) -> None:
        view = self._game.view()
        self._open("deck remove", lambda: Form(self._game, action_for(view.rulebook.commands["deck remove"], view)))

    def bring_in(self, source: Source | None = None) -> None:
        """The one import. With no source, it asks for one."""
        from refaid.tui.importing import FileChooser, RosterImport

        if source is None:
            self._app.push_screen(FileChooser(), self._chosen)
            return
        if kind_of(source) == "chart":
            self._open("chart add", lambda: ChartEditor(self._game, source=source))
        else:
            self._open("import", lambda: RosterImport(self._game, source))

    def bring_in_pasted(self, text: str) -> None:
        self.bring_in(importable(text))

    def _chosen(self, source: Source | None) -> None:
        if source is None:
            self._play(None)
        else:
            self.bring_in(source)
