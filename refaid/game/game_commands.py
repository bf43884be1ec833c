"""Lines about the game and its other lines. They run no rule, so each says here how it is played and previewed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from refaid.commands.arguments import OneUnit, Text
from refaid.commands.decks import NO_DECK, DeckName
from refaid.commands.lookup import as_text, help_on, rules_on
from refaid.commands.parsing import Line
from refaid.commands.writing import InnerLine, inner_line
from refaid.engine.declarations import Command
from refaid.engine.entries import Amendment, Entry
from refaid.engine.kinds import Number, Word
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter
from refaid.engine.wording import text_of
from refaid.game.amending import Amender
from refaid.game.results import Preview, Result
from refaid.reports.chances import odds_report
from refaid.reports.decks import deck_lines, seen_decks
from refaid.reports.pages import page_named, pages
from refaid.reports.spans import Span, plain

if TYPE_CHECKING:
    from refaid.game.playing import Game


@dataclass(frozen=True, kw_only=True)
class GameCommand(Command):
    """With no `preview`, its help is shown. One that `only_looks` works even when the ruleset is missing."""

    play: Callable[[Game, Line], Result]
    preview: Callable[[Game, Line], Preview] | None = None
    only_looks: bool = False


class CommandName(Text):
    def options(self, position: Position) -> Sequence[str]:
        return list(position.rulebook.commands)


class TopicName(Text):
    def options(self, position: Position) -> Sequence[str]:
        return [topic.title for topic in position.rulebook.rules.topics]


class AnyDeck(DeckName):
    takes_nothing = False


def _preview_of(verb: str, entries: Sequence[Entry], game: Game) -> Preview:
    said = " ".join(text_of(entry, game.view()) for entry in entries)
    if said:
        return Preview(f"{verb.title()}: {said}")
    return Preview(f"Nothing to {verb}.", refused=True)


def _preview_undo(game: Game, line: Line) -> Preview:
    if game.history.proposal:
        return Preview("Undo: the waiting correction is cancelled.")
    entry = game.history.to_undo()
    return _preview_of("undo", [entry] if entry else [], game)


def _preview_redo(game: Game, line: Line) -> Preview:
    return _preview_of("redo", game.history.to_redo(), game)


def asked_about(line: Line, view: Position) -> Line:
    """The line whose odds an odds line asks for."""
    return inner_line(line, line.call.args["line"], view)


def _odds(game: Game, line: Line) -> Result:
    view = game.view()
    text, odds = odds_report(asked_about(line, view), view)
    return Result(None, text, odds=odds)


def _preview_odds(game: Game, line: Line) -> Preview:
    return Preview("", rolls=asked_about(line, game.view()))


def _help(game: Game, line: Line) -> Result:
    return Result(None, as_text(help_on(line.call.args.get("command", ""), game.view())))


def _rule(game: Game, line: Line) -> Result:
    return Result(None, as_text(rules_on(line.call.args.get("word", ""), game.view())))


def _view(game: Game, line: Line) -> Result:
    page = page_named(line.call.args.get("page", ""), pages(game.view(), game.history.entries))
    return Result(None, plain(page.draw()))


def _deck(game: Game, line: Line) -> Result:
    view = game.view()
    named = line.call.args.get("deck")
    lines = []
    for seen in seen_decks(view):
        if named in (None, seen.deck.name):
            lines += [[Span(f"{seen.title}: {seen.how_full}.")], *deck_lines(seen, view)]
    return Result(None, plain(lines) or NO_DECK)


def _correcting(amend: Callable[..., Amendment]) -> Callable[[Game, Line], Result]:
    def play(game: Game, line: Line) -> Result:
        amender = Amender(game.rulebook, game.history, game.random_for)
        return game.correct(amend(amender, line, **line.call.args))

    return play


def _choice_in(line: Line) -> str:
    return str(line.call.args["value"]["choice"])


# An answer line is this, and no rule, when its question is a waiting correction.
ANSWER_TO_CORRECTION = GameCommand(
    name="answer",
    args={},
    help="",
    takes_faces=False,
    play=lambda game, line: game.answer_correction(_choice_in(line)),
    preview=lambda game, line: Preview(f"{_choice_in(line).title()}."),
)

_COMMANDS = (
    GameCommand(
        name="undo",
        letter="u",
        args={},
        help="Takes back the last line, with its answers and consequences.",
        takes_faces=False,
        play=lambda game, line: game.undo(),
        preview=_preview_undo,
    ),
    GameCommand(
        name="redo",
        args={},
        help="Plays an undone line again, on the same dice.",
        takes_faces=False,
        play=lambda game, line: game.redo(),
        preview=_preview_redo,
    ),
    GameCommand(
        name="odds",
        args={"line": InnerLine()},
        help="Gives the chance of each outcome of a line, and changes nothing.",
        play=_odds,
        preview=_preview_odds,
        only_looks=True,
    ),
    GameCommand(
        name="reroll",
        args={},
        help="Throws the last roll again, as for a cocked die. The log keeps both.",
        play=_correcting(Amender.reroll),
    ),
    GameCommand(
        name="overrule",
        args={"outcome": Word(), "unit": OneUnit(lambda unit: True, default=None, label="Unit, in a batch")},
        help="Gives the last roll another outcome; in a batch, name the unit. The log keeps both.",
        offered=lambda position, holder: holder is None,
        takes_faces=False,
        play=_correcting(Amender.overrule),
    ),
    GameCommand(
        name="late",
        args={"line": InnerLine()},
        help="Books a line at the end of the previous Player Turn or period.",
        label="Book late",
        play=_correcting(Amender.late),
    ),
    GameCommand(
        name="fix",
        args={"entry": Number(0), "line": InnerLine()},
        help="Replaces an entry of the log with another line, on the same dice.",
        play=_correcting(Amender.fix),
    ),
    GameCommand(
        name="drop",
        args={"entry": Number(0)},
        help="Removes an entry from the log.",
        takes_faces=False,
        play=_correcting(Amender.drop),
    ),
    GameCommand(
        name="help",
        args={"command": CommandName(default="")},
        help="Lists the commands, or explains one.",
        play=_help,
        only_looks=True,
    ),
    GameCommand(
        name="rule",
        args={"word": TopicName(default="", label="Topic")},
        help="Looks a rule up by its section number or a word.",
        play=_rule,
        only_looks=True,
    ),
    GameCommand(
        name="deck",
        args={"deck": AnyDeck(default=None)},
        help="Lists what is left in a deck or bag, or in all of them.",
        label="See what is left",
        offered=lambda position, _: bool(position.decks()),
        takes_faces=False,
        play=_deck,
        only_looks=True,
    ),
    GameCommand(
        name="view",
        args={"page": Text(default="")},
        help="Shows a panel, a chart, the roster, the briefing or the losses.",
        play=_view,
        only_looks=True,
    ),
)

chapter = Chapter()
chapter.declared.commands.update({command.name: command for command in _COMMANDS})
