"""Forms for the lines that are about other lines: fix, drop, overrule, late and odds."""

from contextlib import suppress
from dataclasses import replace

import msgspec

from refaid.commands.actions import Action, action_for
from refaid.commands.parsing import Line, tidy
from refaid.commands.writing import InnerLine, line_of
from refaid.engine.declarations import Command, RuleCommand
from refaid.engine.entries import PLAIN_THROWS, Call, Entry
from refaid.engine.position import Position
from refaid.engine.wording import text_of
from refaid.game.last_roll import last_outcomes
from refaid.game.playing import Game
from refaid.refusal import Refusal
from refaid.reports.spans import fit
from refaid.tui.dialogs.forms.fields import Answers, FieldRefusal, FormField, Option, unfinished
from refaid.tui.dialogs.forms.filling import CommandFiller, Filler, Filling
from refaid.tui.dialogs.forms.options import plain_options

MOST_ENTRIES_OFFERED = 60


def filler_for(game: Game, action: Action) -> Filler:
    command = action.command
    if command.name not in game.rulebook.own_commands:
        if command.name == "fix":
            return FixFiller(game, action.args.get("entry"))
        if command.name == "drop":
            return Offering(CommandFiller(action, game.view()), "entry", _entry_options(game))
        if command.name == "overrule":
            return Offering(CommandFiller(action, game.view()), "outcome", plain_options(last_outcomes(game)))
    if isinstance(command.args.get("line"), InnerLine):
        return WrapperFiller(Call(command.name), command.name, game.view())
    return CommandFiller(action, game.view())


class Offering:
    """Gives one field options that come from the log, which its kind cannot see."""

    def __init__(self, filler: Filler, key: str, options: list[Option]) -> None:
        self._filler = filler
        self._key = key
        self._options = options

    def fill(self, answers: Answers) -> Filling:
        filling = self._filler.fill(answers)
        fields = [replace(f, options=self._options, number=None) if f.key == self._key else f for f in filling.fields]
        return filling._replace(fields=fields)


class WrapperFiller:
    """A field for the inner line's command, then that command's own. A whole line may be typed in the first.

    `view` is the position that the inner line is read in, and `entry` is the one that it would replace.
    """

    def __init__(self, outer: Call, lead: str, view: Position, entry: Entry | None = None) -> None:
        self._outer = outer
        self._lead = lead
        self._view = view
        self._entry = entry
        self._old = entry.call if entry else None
        self._prefix = f"{entry.n}/" if entry else ""
        self._inner: dict[str, CommandFiller] = {}
        commands = [each for each in view.rulebook.commands.values() if isinstance(each, RuleCommand)]
        self._commands = {each.name: each for each in commands}
        if outer.command == "odds":
            commands = [
                each for each in commands if each.outcomes or each.name in ("roll", *PLAIN_THROWS, "chart", "draw")
            ]
        if self._old:
            # Those that could keep something of the old line come first.
            old_arguments = self._old.args.keys()
            commands.sort(key=lambda each: not old_arguments & each.args.keys())
        self._field = FormField(
            f"{self._prefix}line",
            "Command",
            start=self._old.command if self._old else "",
            hint="or type a whole line",
            options=[Option(action_for(each, view).label, each.name) for each in commands],
            is_required=True,
        )

    def fill(self, answers: Answers) -> Filling:
        words = self._field.words(answers)
        if not words:
            return Filling([self._field], self._lead, refusal=unfinished(self._field))
        if words not in self._commands:
            return self._wrapped(Filling([], words), words)
        if words not in self._inner:
            self._inner[words] = self._filler_for(self._commands[words])
        inner = self._inner[words].fill(answers)
        if inner.line is None:
            return Filling([self._field, *inner.fields], f"{self._lead} {inner.short_line}", refusal=inner.refusal)
        if self._old and self._old.force:
            forced = msgspec.structs.replace(inner.line.call, force=True)
            return self._wrapped(inner._replace(short_line=f"force {inner.short_line}"), forced)
        return self._wrapped(inner, self._as_passed_on(inner.line))

    def _as_passed_on(self, line: Line) -> Call | str:
        """A late line is read again where it is booked. So is one that a ruleset's own kind cannot write back."""
        with suppress(Refusal):
            if self._outer.command != "late":
                return line_of(line.call, self._view).call
        return line.text

    def _filler_for(self, command: Command) -> CommandFiller:
        action = action_for(command, self._view)
        if self._old and self._old.command in self._commands:
            # Another command keeps what it shares with the old one, as when a unit left and was not destroyed.
            old_kinds = self._commands[self._old.command].args
            for name, value in self._old.args.items():
                if name in command.args and type(command.args[name]) is type(old_kinds.get(name)):
                    action = action.given(name, value)
        thrown = self._entry.dice if self._entry else ()
        return CommandFiller(action, self._view, f"{self._prefix}{command.name}/", thrown)

    def _wrapped(self, inner: Filling, line: Call | str) -> Filling:
        fields = [self._field, *inner.fields]
        try:
            text = tidy(f"{self._lead} {inner.short_line}")
        except Refusal as refusal:
            return Filling(fields, self._lead, refusal=refusal)
        call = Call(self._outer.command, {**self._outer.args, "line": line})
        return Filling(fields, text, Line(text, call, inner.line.faces if inner.line else ()))


class FixFiller:
    """Without a `number`, it first asks which entry."""

    def __init__(self, game: Game, number: int | None) -> None:
        self._game = game
        self._number = number
        self._wrappers: dict[int, WrapperFiller] = {}
        options = _entry_options(game) if number is None else []
        self._field = FormField("entry", "Entry", hint="its number in the log", options=options, is_required=True)

    def fill(self, answers: Answers) -> Filling:
        if self._number is not None:
            return self._fill_given(self._number, answers)
        words = self._field.words(answers)
        if not words:
            return Filling([self._field], "fix", refusal=unfinished(self._field))
        try:
            filling = self._wrapper(int(words) if words.isdecimal() and len(words) < 10 else -1).fill(answers)
        except Refusal as refusal:
            return Filling([self._field], "fix", refusal=FieldRefusal(self._field, str(refusal)))
        return filling._replace(fields=[self._field, *filling.fields])

    def _fill_given(self, number: int, answers: Answers) -> Filling:
        filling = self._wrapper(number).fill(answers)
        command, *own = filling.fields
        if command.words(answers) == command.start == "roll":
            # With an owed roll it is nearly always the faces that were wrong.
            own = [replace(field, is_rare=field.picking != "series") for field in own]
        if own and command.start:
            # It is seldom the command that was wrong.
            return filling._replace(fields=[*own, replace(command, is_rare=True)])
        return filling

    def _wrapper(self, number: int) -> WrapperFiller:
        if number not in self._wrappers:
            place = place_to_fix(self._game, number)
            history = self._game.history
            before = Position(self._game.rulebook, history.state_before(place))
            outer = Call("fix", {"entry": number})
            self._wrappers[number] = WrapperFiller(outer, f"fix {number}", before, history.entries[place])
        return self._wrappers[number]


def place_to_fix(game: Game, number: int) -> int:
    place = game.history.place_of(number)
    if place is None:
        raise Refusal("There is no such entry. The log shows each entry's number.")
    entry = game.history.entries[place]
    if number == 0:
        raise Refusal("Entry 0 is the set-up. Change it with set, add or kill.")
    if entry.call is None and not entry.struck:
        raise Refusal(f"Entry {number} is itself a correction. Undo it, or fix the entry that it changed.")
    return place


def _entry_options(game: Game) -> list[Option]:
    view = game.view()
    entries = [entry for entry in game.history.entries[-MOST_ENTRIES_OFFERED:] if entry.call and entry.n]
    # Padded, so that each has a row to itself.
    return [Option(fit(f"{entry.n}: {text_of(entry, view)}", 54), str(entry.n)) for entry in reversed(entries)]
