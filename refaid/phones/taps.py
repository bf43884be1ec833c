"""Follows a phone's taps, from the first, to the sheet that they lead to. Nothing is kept between taps."""

from collections.abc import Sequence

from refaid.commands.actions import actions_settling
from refaid.commands.answers import caption_of_answer
from refaid.engine.chance import Face
from refaid.engine.facts import DICE
from refaid.engine.guard import guarded
from refaid.engine.state import Owed, side_holding
from refaid.phones.action_sheets import filling_sheet, subject_sheet
from refaid.phones.own_dice import OwnDie, OwnThrow
from refaid.phones.seat import Seat
from refaid.phones.sheets import BY_AID, CHOOSE, TYPE, Button, Buttons, NotOffered, Sheet
from refaid.phones.wishes import ForAnswer, ForDice
from refaid.refusal import Refusal, RuleFailure
from refaid.reports.tap_words import holder_tapped
from refaid.words import plain_dashes, shorten

MOST_FACE_BUTTONS = 20


def wanted_from(seat: Seat) -> list[Button]:
    """What the game is waiting on this side for."""
    return [
        *(Button(question.title, word) for word, question in seat.questions.items()),
        *(Button(throw.title, word) for word, throw in seat.throws.items()),
        *(Button(owed.title.rstrip("."), word) for word, (owed, _) in seat.rolls_by_line.items()),
    ]


def sheet_after(taps: Sequence[str], seat: Seat) -> Sheet:
    try:
        with guarded(seat.view.rulebook):
            return _sheet_after(taps, seat)
    except RuleFailure:
        # Its words are for the referee, and may name a file on his computer.
        raise Refusal("The rules could not work that out. Ask the referee.") from None


def _sheet_after(taps: Sequence[str], seat: Seat) -> Sheet:
    first, *later = taps or [""]
    view = seat.view
    subject = holder_tapped(first, view)
    if subject is not None and side_holding(subject) == seat.side:
        return subject_sheet(subject, later, view)
    if first in seat.questions:
        return _question_sheet(seat.questions[first], later, seat)
    if first in seat.throws:
        return _dice_sheet(seat.throws[first], later, seat)
    if first in seat.rolls_by_line:
        owed, action = seat.rolls_by_line[first]
        return filling_sheet(action, view.holder_of(owed) if action.args else seat.side, later, view)
    raise NotOffered


def _question_sheet(question: Owed, taps: Sequence[str], seat: Seat) -> Sheet:
    settling = actions_settling(question, seat.view)
    answers = {CHOOSE + each.label: each for each in settling if each.command.name == "answer"}
    if any(tap not in answers for tap in taps):
        raise NotOffered
    chosen = taps[-1] if taps else None
    buttons = [Button(caption_of_answer(each.label, seat.view), tap, tap == chosen) for tap, each in answers.items()]
    return Sheet(
        question.title, rows=[Buttons("", buttons)], wish=ForAnswer(question, answers[chosen]) if chosen else None
    )


def _dice_sheet(throw: OwnThrow, taps: Sequence[str], seat: Seat) -> Sheet:
    dice = seat.dice_of(throw)
    aid_may_throw = seat.view.get(DICE) == "aid" and not throw.is_begun
    if aid_may_throw and list(taps) == [BY_AID]:
        wish = ForDice(throw.title, throw.progress, ())
        return Sheet(wish.words(seat.view), wish=wish)
    if len(taps) > len(dice):
        raise NotOffered
    thrown = tuple((die, _face_tapped(die, tap)) for die, tap in zip(dice, taps, strict=False))
    wish = ForDice(throw.title, throw.progress, thrown)
    if len(thrown) == len(dice):
        return Sheet(wish.words(seat.view), wish=wish)

    die = dice[len(thrown)]
    has_buttons = len(die.faces) <= MOST_FACE_BUTTONS
    rows = [Buttons("", [Button(str(face), f"{CHOOSE}{face}") for face in die.faces])] if has_buttons else []
    if aid_may_throw and not thrown:
        rows.append(Buttons("Or", [Button("Let the aid throw", BY_AID)]))
    title = wish.words(seat.view) if thrown else throw.title
    return Sheet(title, _asking_for(dice, len(thrown), seat.side), rows, "" if has_buttons else "number")


def _asking_for(dice: Sequence[OwnDie], thrown: int, side: str) -> str:
    """Such as: Die 2 of 3: your d6 for Inf 2. Those for another purpose are counted apart."""
    die = dice[thrown]
    alike = [place for place, each in enumerate(dice) if each.purpose == die.purpose]
    what = die.name if die.purpose == side and not die.subject else f"{die.name} for {die.subject or die.purpose}"
    return f"Die {alike.index(thrown) + 1} of {len(alike)}: your {what}" if len(alike) > 1 else f"Your {what}"


def _face_tapped(die: OwnDie, tap: str) -> Face:
    if not tap.startswith((CHOOSE, TYPE)):
        raise NotOffered
    word = plain_dashes(tap.partition(":")[2]).strip()
    for face in die.faces:
        if str(face) in (word, word.lstrip("0")):
            return face
    raise Refusal(f"A {die.name} has no face '{shorten(word)}'. Give the face that came up, such as {die.faces[-1]}.")
