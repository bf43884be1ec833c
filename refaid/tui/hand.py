"""Turns clicks into what the referee has in hand, and that into a line once it is complete."""

import re
from dataclasses import replace

from refaid.commands.actions import Action, actions_settling
from refaid.commands.answers import answer_meant, offers
from refaid.commands.argument_reader import read_faces
from refaid.commands.arguments import Text
from refaid.commands.filling import Filling
from refaid.commands.parsing import Line, begins_with_card, command_named, parse_line, tidy
from refaid.commands.selection import line_with_selection
from refaid.commands.tokens import split
from refaid.commands.typed_symbols import symbols_typed
from refaid.commands.writing import line_of
from refaid.engine.chance import Face
from refaid.engine.entries import Call
from refaid.engine.guard import guarded
from refaid.engine.position import Position
from refaid.engine.state import Owed
from refaid.game.dice_wanted import dice_wanted
from refaid.game.playing import Game
from refaid.refusal import Breach, Refusal
from refaid.reports.panels import ruleset_boxes
from refaid.reports.pointing import Fold, Point, PointAtEntry
from refaid.tui.attention import Attention
from refaid.tui.matter import Matter, Throwing, Undecided, is_played_for_dice, matter_in_hand
from refaid.tui.requests import AskFor, GiveFace, GiveWords, NotWanted, Press, TakeUp
from refaid.words import fold

MOST_FACES_SHOWN = 12


class Hand:
    """Each way in gives the line to play, or None if there is none yet. Any may raise Refusal."""

    def __init__(self, game: Game, attention: Attention) -> None:
        self._game = game
        self._attention = attention

    @property
    def matter(self) -> Matter:
        return matter_in_hand(self._game, self._attention)

    def click(self, click: object) -> Line | None:
        attention = self._attention
        if isinstance(click, Line):
            return click
        if isinstance(click, Call):
            return line_of(click, self._game.view())
        if isinstance(click, Action):
            return click.line(self._game.view()) if click.owed else self.go_on(Filling.of(click))
        if isinstance(click, Filling):
            return self.go_on(click)
        if isinstance(click, GiveFace) or click is Press.ROLL_IT or click is Press.TAKE_BACK_FACE:
            return self._use_tray(click)
        if isinstance(click, Press):
            return self._press(click)
        if attention.filling and isinstance(click, Point | GiveWords | AskFor):
            with guarded(self._game.rulebook):
                return self._fill(attention.filling, click)
        self._look_at(click)
        return None

    def _look_at(self, click: object) -> None:
        attention = self._attention
        if isinstance(click, Point):
            attention.selected = click
            attention.entry = None
        elif isinstance(click, Fold):
            attention.folds[click.group] = click.folded
        elif isinstance(click, PointAtEntry):
            attention.put_down()
            attention.entry = click.number
        elif isinstance(click, TakeUp):
            attention.put_down()
            attention.owed = click.owed

    def _press(self, press: Press) -> Line | None:
        attention = self._attention
        if press is Press.GO_ON and attention.filling:
            return self.go_on(
                attention.filling.done_asking(self._game.view()), is_confirmed=not attention.filling.asking
            )
        if press is Press.DESELECT:
            attention.selected = None
        else:
            attention.close_log()
            if press is not Press.CANCEL:
                attention.is_carrying_on = press is Press.CARRY_ON
        return None

    # Filling an action in

    def _fill(self, filling: Filling, click: Point | GiveWords | AskFor) -> Line | None:
        view = self._game.view()
        if isinstance(click, AskFor):
            return self.go_on(filling.ask_for(click.argument))
        if isinstance(click, GiveWords):
            return self.go_on(filling.given_option(click.words, view))
        place = place_of(click, view)
        if place and place in filling.options(view):
            return self.go_on(filling.given_option(place, view))
        for words, caption in filling.suggested.items():
            if click.group and caption == click.group.name:
                return self.go_on(filling.given_option(words, view))
        if filling.takes_the_next_click and not click.place and not self._attention.faces:
            return self.go_on(filling.pointed_at(click.holder(view), view))
        raise NotWanted(
            f"That does not fit {filling.action.label}, which you have begun. Finish it or cancel it first."
        )

    def go_on(self, filling: Filling, is_confirmed: bool = False) -> Line | None:
        """Takes the action in hand, and gives its line if there is nothing left to wait for."""
        view = self._game.view()
        filling = filling.past_what_is_settled(view)
        self._attention.put_down()
        self._attention.filling = filling
        if filling.asking:
            return None
        line = filling.line(view)
        if not is_played_for_dice(filling, view):
            return line
        # Words for the log change no result, and are not worth a click that might be forgotten.
        kinds = filling.action.command.args
        could_be_told_more = not is_confirmed and any(not isinstance(kinds[name], Text) for name in filling.extras_left)
        try:
            wants_dice = dice_wanted(self._game, line) is not None
        except Breach:
            raise
        except Refusal:
            if could_be_told_more:
                # The card shows why, beside the arguments that might mend it.
                return None
            raise
        return None if wants_dice or could_be_told_more else line

    def forcing(self) -> Filling | None:
        """What was being filled in, now with the referee's leave to break a rule."""
        filling = self._attention.filling
        return replace(filling, is_forced=True) if filling and not filling.asking else None

    # Dice

    def _use_tray(self, click: GiveFace | Press) -> Line | None:
        """Faces that have been typed, and show in the tray, count as much as those that were clicked."""
        attention, matter = self._attention, self.matter
        if not isinstance(matter, Throwing):
            return None
        faces = matter.faces if matter.last_face is None else (*matter.faces, matter.last_face)
        if click is Press.TAKE_BACK_FACE:
            faces = faces[:-1]
        elif isinstance(click, GiveFace) and matter.last_face is None:
            faces = (*faces, click.face)
        attention.typed_faces = ()
        if click is Press.ROLL_IT:
            return with_faces(matter.line, faces)._replace(by_aid=True)
        if dice_wanted(self._game, matter.line, faces) is None:
            return with_faces(matter.line, faces)
        attention.faces = faces
        if matter.owed:
            attention.owed = matter.owed.id
        return None

    # Typing

    def read(self, text: str) -> Line | Filling:
        """What a typed line means with this in hand. It changes nothing, so it serves for the preview too."""
        attention = self._attention
        view = self._game.view()
        filling = attention.filling
        if filling and filling.asking and (text in filling.options(view) or not _is_a_command(text, view)):
            return filling.given_words(text, view)
        if (filling or attention.owed) and (line := self._line_for_card(text)):
            return line
        subject = attention.selected.holder(view) if attention.selected else None
        return line_with_selection(text, view, subject) if subject else parse_line(text, view)

    def faces_typed(self, text: str, matter: Matter) -> tuple[Face, ...]:
        """Those of a line that is only faces: numbers, or the symbols of the die that the tray wants."""
        if numbers := _numbers_in(text):
            return numbers
        if not isinstance(matter, Throwing) or not matter.wanted.symbol_die:
            return ()
        faces = [str(face) for face in matter.wanted.choices]
        return symbols_typed(text, faces, could_be_a_command=_is_a_command(text, self._game.view()))

    def _line_for_card(self, text: str) -> Line | None:
        """Faces, answers, roll and skip go to what is on the card, which need not be the oldest thing owed."""
        matter, view, words = self.matter, self._game.view(), fold(tidy(text))
        owed = matter.owed if isinstance(matter, Throwing | Undecided) else matter
        if isinstance(owed, Owed) and words == "skip":
            return actions_settling(owed, view)[-1].line(view)
        if isinstance(matter, Owed) and (answer := _answer_meant(words, matter, view)):
            return answer.line(view)
        if isinstance(matter, Throwing) and (typed := self.faces_typed(text, matter)):
            return with_faces(matter.line, (*self._attention.faces, *typed))
        if isinstance(matter, Throwing) and (cards := _cards_in(text, matter, view)):
            return with_faces(matter.line, (*self._attention.faces, *cards))
        if isinstance(matter, Throwing) and words.isdecimal():
            raise Refusal(f"Put a space between the faces, as in {' '.join(words[:MOST_FACES_SHOWN])}.")
        if isinstance(matter, Throwing) and words in ("r", "roll"):
            return with_faces(matter.line, self._attention.faces)._replace(by_aid=True)
        return None


def _is_a_command(text: str, view: Position) -> bool:
    first, *_ = text.split() or [""]
    return fold(first) == "force" or command_named(first, view) is not None


def _cards_in(text: str, throwing: Throwing, view: Position) -> tuple[Face, ...]:
    """A command or an answer wins over a card of the same name, unless = is put in front."""
    words = tidy(text).removeprefix("=").strip()
    if not throwing.wanted.deck or not words or _is_a_command(text, view) or offers(split(text), view):
        return ()
    called = read_faces(words)
    return called if words != tidy(text) or begins_with_card(called, throwing.wanted.deck, view) else ()


def _answer_meant(words: str, question: Owed, view: Position) -> Action | None:
    answers = {answer.label: answer for answer in actions_settling(question, view) if answer.command.name == "answer"}
    if words.startswith("answer "):
        words = words.removeprefix("answer ")
    elif _is_a_command(words, view):
        return None
    numbered = {str(number): answer for number, answer in enumerate(answers.values(), 1)}
    if words in numbered and words not in answers:
        return numbered[words]
    meant = answer_meant(words, list(answers), view)
    return None if meant is None else answers[meant]


def place_of(point: Point, view: Position) -> str | None:
    """Where a place is wanted, a click on a formation means the place that it is in."""
    if point.place:
        return point.place
    places = [place for box in ruleset_boxes(view) if box.map for place in box.map.places]
    return next((place.name for place in places if point.group in place.formations), None)


def _numbers_in(text: str) -> tuple[Face, ...]:
    """Those of a line that is only faces, with or without r in front."""
    found = re.fullmatch(r"\s*(?:(?:r|roll)\s+)?=?\s*([0-9]{1,3}(?:[\s,]+[0-9]{1,3})*)[\s,]*", text, re.I)
    return read_faces(found[1]) if found else ()


def with_faces(line: Line, faces: tuple[Face, ...]) -> Line:
    if not faces:
        return line
    return line._replace(text=f"{line.text} = {' '.join(map(str, faces))}", faces=faces)
