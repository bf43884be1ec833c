"""Turns clicks into what the referee has in hand, and that into a line once it is complete."""

import re
from contextlib import suppress
from dataclasses import replace

from refaid.commands.actions import Action
from refaid.commands.argument_reader import read_faces
from refaid.commands.parsing import Line, parse_line, tidy
from refaid.commands.selection import line_with_selection
from refaid.commands.writing import line_of
from refaid.engine.chance import Face
from refaid.engine.entries import Call
from refaid.engine.position import Position
from refaid.game.dice_wanted import dice_wanted
from refaid.game.playing import Game
from refaid.refusal import Breach, Refusal
from refaid.reports.panels import ruleset_boxes
from refaid.reports.pointing import Fold, Point, PointAtEntry
from refaid.tui.attention import Attention
from refaid.tui.filling import Filling
from refaid.tui.matter import Matter, Throwing, is_played_for_dice, matter_in_hand
from refaid.tui.requests import AskFor, GiveFace, GiveWords, NotWanted, Press, TakeUp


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
        if isinstance(click, Press):
            return self._press(click)
        if isinstance(click, GiveFace):
            return self._give_face(click.face)
        if attention.filling and isinstance(click, Point | GiveWords | AskFor):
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
        if press is Press.ROLL_IT:
            return self._roll_it()
        if press is Press.GO_ON and attention.filling:
            return self.go_on(
                attention.filling.done_asking(self._game.view()), is_confirmed=not attention.filling.asking
            )
        if press is Press.TAKE_BACK_FACE:
            attention.faces = attention.faces[:-1]
        elif press is Press.DESELECT:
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
        raise NotWanted(f"{filling.action.label} is not finished, and cannot use that. Cancel it to do something else.")

    def go_on(self, filling: Filling, is_confirmed: bool = False) -> Line | None:
        """A ruleset's own action stays on the card while it wants dice, or could be told more."""
        view = self._game.view()
        filling = filling.past_what_is_settled(view)
        self._attention.put_down()
        self._attention.filling = filling
        if filling.asking:
            return None
        line = filling.line(view)
        if not is_played_for_dice(filling, view):
            return line
        try:
            if dice_wanted(self._game, line):
                return None
        except Refusal as refusal:
            if isinstance(refusal, Breach) or is_confirmed or not filling.extras_left:
                raise
        if is_confirmed or not filling.extras_left:
            return line
        return None

    def forcing(self) -> Filling | None:
        """What was being filled in, now with the referee's leave to break a rule."""
        filling = self._attention.filling
        return replace(filling, is_forced=True) if filling and not filling.asking else None

    # Dice

    def _give_face(self, face: Face) -> Line | None:
        self._attention.typed_faces = ()
        matter = self.matter
        if not isinstance(matter, Throwing):
            return None
        faces = (*matter.faces, face)
        if dice_wanted(self._game, matter.line, faces) is None:
            return _with_faces(matter.line, faces)
        self._attention.faces = faces
        if matter.owed:
            self._attention.owed = matter.owed.id
        return None

    def _roll_it(self) -> Line | None:
        matter = self.matter
        if not isinstance(matter, Throwing):
            return None
        return _with_faces(matter.line, self._attention.faces)._replace(by_aid=True)

    # Typing

    def read(self, text: str) -> Line | Filling:
        """What a typed line means with this in hand. It changes nothing, so it serves for the preview too."""
        attention = self._attention
        view = self._game.view()
        if attention.filling and attention.filling.asking:
            with suppress(Refusal):
                return attention.filling.given_words(text, view)
        if attention.filling or attention.owed:
            matter = self.matter
            if isinstance(matter, Throwing) and (line := self._line_for_tray(text, matter)):
                return line
        subject = attention.selected.holder(view) if attention.selected else None
        return line_with_selection(text, view, subject) if subject else parse_line(text, view)

    def _line_for_tray(self, text: str, throwing: Throwing) -> Line | None:
        """The dice go to what is on the card, which need not be the oldest thing owed."""
        if typed := faces_in(text):
            return _with_faces(throwing.line, (*self._attention.faces, *typed))
        if tidy(text).lower() in ("r", "roll"):
            return _with_faces(throwing.line, self._attention.faces)._replace(by_aid=True)
        return None


def place_of(point: Point, view: Position) -> str | None:
    """Where a place is wanted, a click on a formation means the place that it is in."""
    if point.place:
        return point.place
    places = [place for box in ruleset_boxes(view) if box.map for place in box.map.places]
    return next((place.name for place in places if point.group in place.formations), None)


def faces_in(text: str) -> tuple[Face, ...]:
    """Those of a line that is only faces, with or without r in front."""
    found = re.fullmatch(r"\s*(?:(?:r|roll)\s+)?=?\s*([0-9]{1,3}(?:[\s,]+[0-9]{1,3})*)[\s,]*", text, re.I)
    return read_faces(found[1]) if found else ()


def _with_faces(line: Line, faces: tuple[Face, ...]) -> Line:
    if not faces:
        return line
    return line._replace(text=f"{line.text} = {' '.join(map(str, faces))}", faces=faces)
