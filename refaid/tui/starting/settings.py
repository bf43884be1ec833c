"""What can be agreed before a game, in a referee's words, and what has been agreed so far."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from refaid.commands.labels import caption_of, readable, setting_label
from refaid.engine.facts import DICE
from refaid.engine.kinds import Kind, Number, Word
from refaid.engine.position import Position
from refaid.files.scenarios import Scenario
from refaid.game.new_game import Option, options_of, set_up
from refaid.words import clean

_DICE_CHOICES = {"aid": "The aid", "table": "The players"}
_DICE_ABOUT = "If the players throw their own, you enter the faces"


@dataclass(frozen=True, eq=False)
class Setting:
    """`usual` is the scenario's own value, and `choices` gives each word's label. With no choices it is typed."""

    key: str
    label: str
    about: str
    usual: str
    choices: Mapping[str, str]
    rare: bool = False
    kind: Kind | None = None

    @property
    def example(self) -> str:
        if self.kind and self.kind.example:
            return f"such as {self.kind.example}"
        if isinstance(self.kind, Number):
            low, high = self.kind.low, self.kind.high
            if low is not None and high is not None:
                return f"{low} to {high}"
            return "a number" if low is None else f"{low} or more"
        return "such as Romans" if self.key.endswith(".name") else ""


class Agreement:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.chosen: dict[str, str] = {}
        self.position: Position = set_up(scenario, {})
        settings = [_setting(option, self.position) for option in options_of(scenario)]
        self.settings = sorted(settings, key=lambda setting: setting.key != DICE.name)

    def value(self, setting: Setting) -> str:
        return self.chosen.get(setting.key, setting.usual)

    def choose(self, setting: Setting, word: str) -> None:
        """An empty word goes back to the scenario's own value. A choice that cannot be played is refused."""
        chosen = self.chosen | {setting.key: word}
        if word in ("", setting.usual):
            del chosen[setting.key]
        self.position = set_up(self._scenario, chosen)
        self.chosen = chosen

    def step(self, setting: Setting, by: int) -> None:
        """To the next choice, or the next number."""
        value = self.value(setting)
        if words := list(setting.choices):
            place = words.index(value) + by if value in words else 0
            self.choose(setting, words[place % len(words)])
        elif isinstance(setting.kind, Number):
            self.choose(setting, self._next_number(setting, setting.kind, by))

    def _next_number(self, setting: Setting, kind: Number, by: int) -> str:
        value = self.value(setting)
        if value in ("", "none"):
            start = kind.high if by < 0 and kind.high is not None else kind.low
            return str(start or 0)
        number = round(kind.read(value, self.position, setting.label) + by, 2)
        too_low = kind.low is not None and number < kind.low
        too_high = kind.high is not None and number > kind.high
        if too_low or too_high:
            # One that may be left unset goes round through that.
            return value if setting.usual else ""
        return str(number)


def _setting(option: Option, position: Position) -> Setting:
    about = clean(option.about)
    if option.key == DICE.name:
        return Setting(option.key, DICE.about, _DICE_ABOUT, option.value, _DICE_CHOICES)
    for key, fact, side in position.rulebook.settings():
        if key == option.key:
            label = clean(setting_label(fact, position.label(side) if side else ""))
            if not fact.label:
                label = _with_abbreviations(label, about)
            # All that a Word offers is an example.
            choices = () if isinstance(fact.kind, Word) else option.choices
            labels = _labelled(choices, position)
            if fact.kind:
                labels = {word: clean(caption_of(word, fact.kind)) or plain for word, plain in labels.items()}
            return Setting(key, label, about, option.value, labels, fact.rare, fact.kind)
    side, _, name = option.key.rpartition(".")
    label = f"{position.label(side)} {readable(name).lower()}" if side in position.sides else readable(option.key)
    return Setting(option.key, clean(label), about, option.value, _labelled(option.choices, position))


def _with_abbreviations(label: str, about: str) -> str:
    """A label made from the name aa_hits is "AA hits" if that is how its description writes it."""
    capitals = re.findall(r"\b[A-Z]{2,}\b", about)
    return " ".join(word.upper() if word.upper() in capitals else word for word in label.split())


def _labelled(words: Sequence[str], position: Position) -> dict[str, str]:
    labels = {}
    for word in words:
        if word in position.sides:
            labels[word] = clean(position.label(word))
        elif word[:1].isalpha():
            labels[word] = clean(readable(word))
        else:
            labels[word] = clean(word)
    return labels
