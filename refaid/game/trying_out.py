"""The part of `refaid check` that plays: a ruleset's worked examples, and random games."""

from collections.abc import Callable
from time import monotonic

from refaid.commands.parsing import Line
from refaid.engine.ruleset import Ruleset
from refaid.files.scenarios import Scenario
from refaid.game.command_table import EVERY_GAME
from refaid.game.examples import play_example
from refaid.game.odds_check import OddsCheck
from refaid.game.playing import Game, in_memory
from refaid.game.random_play import Flaw, RandomReferee
from refaid.game.results import Result
from refaid.refusal import Refusal
from refaid.toml_validation import Faults
from refaid.words import counted, nearest

LINES_IN_A_GAME = 100
# With start-up, and one last line of odds, a check then ends within about ten seconds.
SECONDS = 6.5
Progress = Callable[[str], None]


class _OutOfTime(Exception):
    pass


class Trial:
    """Whatever is wrong goes into `faults`. `warnings` are for what is allowed, but likely to be a slip."""

    def __init__(self, faults: Faults, progress: Progress) -> None:
        self.faults, self._progress = faults, progress
        self.examples_played = 0
        self.games_played = 0
        self.warnings: list[str] = []
        self._deadline = monotonic() + SECONDS
        self._odds = OddsCheck()

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def _check_time(self) -> None:
        if monotonic() > self._deadline:
            raise _OutOfTime

    def check_letters(self, rules: Ruleset) -> None:
        owners = {command.letter: name for name, command in EVERY_GAME.declared.commands.items() if command.letter}
        own_letters: dict[str, str] = {}
        for name, command in rules.declared.commands.items():
            letter = command.letter
            if letter in own_letters:
                self._warn(f"{name} and {own_letters[letter]} both have the letter {letter}. Give {name} another.")
            elif owners.get(letter, name) != name:
                self._warn(f"{name} takes the letter {letter} from {owners[letter]}. Give it another.")
            if letter:
                own_letters.setdefault(letter, name)

    def play_examples(self, rules: Ruleset) -> None:
        examples = rules.declared.examples
        if examples:
            self._progress(f"Playing {counted(len(examples), 'example')}…")
        try:
            for number, example in enumerate(examples, 1):
                title = example.written.title
                place = f"examples #{number} ({title})" if title else f"examples #{number}"
                with self.faults.at(place):
                    play_example(rules, example, self._check_time)
                self.examples_played += 1
        except _OutOfTime:
            self._warn(f"Time ran out at example {self.examples_played + 1}, so it and the rest were not checked.")

    def play_at_random(self, scenario: Scenario, games: int) -> None:
        try:
            for seed in range(games):
                self._check_time()
                self._progress(f"Playing random game {seed + 1} of {games}, to look for faults…")
                game = in_memory(scenario, seed=seed)
                for result in RandomReferee(game, seed, self._before_line).play(LINES_IN_A_GAME):
                    self._check_outcome(game, result)
                    self._check_statuses(game)
                self.games_played += 1
        except _OutOfTime:
            self._warn("These rules are slow to play, so random play was cut short.")
        except (Flaw, Refusal) as flaw:
            self.faults.add("random play", flaw)

    def _before_line(self, game: Game, line: Line) -> None:
        self._check_time()
        self._odds.check(game, line)

    def _check_outcome(self, game: Game, result: Result) -> None:
        declared = game.rulebook.commands[result.command].outcomes
        if result.outcome and result.outcome not in declared and (meant := nearest(result.outcome, declared, 0.8)):
            self._warn(f"{result.command} decides '{result.outcome}', which is not among its outcomes. Is it {meant}?")

    def _check_statuses(self, game: Game) -> None:
        for unit in game.state.units.values():
            if unit.status not in game.rulebook.statuses:
                self._warn(f"A rule gives a unit the status '{unit.status}'. Add it to the ruleset's statuses.")
