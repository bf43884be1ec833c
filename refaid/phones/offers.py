"""The actions that a side may ask for. Each function is given that side's own view."""

from contextlib import suppress

from refaid.commands.actions import Action, action_on, is_offered, subject_argument
from refaid.commands.arguments import GroupName
from refaid.commands.samples import Samples
from refaid.engine.declarations import Command, RuleCommand
from refaid.engine.guard import guarded
from refaid.engine.kinds import SideName
from refaid.engine.position import Position
from refaid.engine.state import Group, Holder, Unit, side_holding
from refaid.refusal import Refusal

# Of the commands that every game has, a player has only these.
REPORTS = ("lose", "kill", "mark", "unmark", "heal")
LOSSES = ("lose", "kill")
_TARGETS = ("target", "targets", "against")


def is_a_report(command: Command, view: Position) -> bool:
    return command.name in REPORTS and command.name not in view.rulebook.own_commands


def must_be_own(command: Command, argument: str) -> bool:
    """Whether the argument says who is acting, as against whom he is acting on."""
    if argument in _TARGETS:
        return False
    if argument == subject_argument(command):
        return not command.label_for_target
    return isinstance(command.args[argument], SideName)


def may_be_target(holder: Unit | Group, command: Command, argument: str, view: Position) -> bool:
    """The ruleset says what its first argument can be. Of the others it says nothing until the line is tried."""
    if argument != subject_argument(command) or must_be_own(command, argument):
        return True
    with suppress(Refusal), guarded(view.rulebook):
        return is_offered(command, holder, view)
    return False


def attacks_in_this_step(view: Position) -> list[Action]:
    """These name only a target, but a player looks for them under the unit that is to fire."""
    actions = offered_for(view.viewer, view)
    return [action for action in actions if action.command.label_for_target and view.clock.step in action.command.steps]


def offered_for(subject: Holder, view: Position) -> list[Action]:
    """For one of the viewer's units or formations, or for his side as a whole. Nothing for anyone else's."""
    if side_holding(subject) != view.viewer:
        return []
    own = [command for command in view.rulebook.own_commands.values() if isinstance(command, RuleCommand)]
    if isinstance(subject, str):
        samples = Samples(view)
        return [action for command in own if (action := _for_the_side(command, view, samples))]

    reports = [view.rulebook.commands[name] for name in REPORTS if name not in view.rulebook.own_commands]
    if isinstance(subject, Group):
        # One slip of the thumb must not report a whole formation destroyed.
        reports = [command for command in reports if command.name != "kill"]
    found = []
    for command in (*reports, *own):
        name = subject_argument(command)
        if (
            name
            and must_be_own(command, name)
            and (action := _on(subject, command, view) or _on_its_group(subject, command, view))
        ):
            found.append(action)
    return found


def _on(subject: Holder, command: Command, view: Position, samples: Samples | None = None) -> Action | None:
    with suppress(Refusal), guarded(view.rulebook):
        return action_on(subject, command, view, samples)
    return None


def _on_its_group(subject: Holder, command: Command, view: Position) -> Action | None:
    """With a stand tapped, what only its brigade can do is still to hand."""
    name = subject_argument(command)
    if isinstance(subject, Unit) and subject.group and name and isinstance(command.args[name], GroupName):
        return _on(Group(subject.side, subject.group), command, view)
    return None


def _for_the_side(command: Command, view: Position, samples: Samples) -> Action | None:
    name = subject_argument(command)
    if name and must_be_own(command, name) and isinstance(command.args[name], SideName):
        return _on(view.viewer, command, view)
    return _on(None, command, view, samples)
