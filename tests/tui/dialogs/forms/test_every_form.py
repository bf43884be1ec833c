"""The form of every command, in every bundled ruleset and starter."""

import pytest

from pilot import at
from recorded_games import PLAYTHROUGHS, STARTERS, name_of, recorded
from refaid.commands.actions import action_for
from refaid.commands.writing import inner_line
from refaid.engine.position import Position
from refaid.game.preview import preview
from refaid.reports.spans import width
from refaid.tui.dialogs.forms.corrections import FixFiller, filler_for
from refaid.tui.dialogs.forms.fields import stepped, with_option
from refaid.tui.dialogs.forms.form import Form
from refaid.tui.dialogs.forms.layout import FieldState, field_rows, label_width
from refaid.tui.dialogs.typed_text import TypedText
from table import game_of

GAMES = [*PLAYTHROUGHS, *STARTERS]
SCENARIOS = ["basic", "hedgehog", "tractor-factory", "sunken-road", "border-war", *map(str, STARTERS)]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda name: name.rpartition("/")[2])
def test_every_command_has_a_form_under_its_label(scenario):
    @at(lambda: game_of(scenario))
    async def play(referee):
        game = referee.app.game
        for command in game.rulebook.commands.values():
            action = action_for(command, game.view())
            await referee.app.push_screen(Form(game, action))
            await referee.sees("[Cancel]")
            assert f"╭ {action.label} ─" in referee.on_screen()
            await referee.app.pop_screen()

    play()


@pytest.mark.parametrize("path", GAMES, ids=name_of)
def test_whatever_is_clicked_gives_a_line_or_a_reason_and_fits_the_frame(path):
    game = recorded(path)
    for command in game.rulebook.commands.values():
        filler = filler_for(game, action_for(command, game.view()))
        answers = {}
        while waiting := [field for field in filler.fill(answers).fields if field.key not in answers]:
            field = waiting[0]
            words = stepped(field, field.start, 1) if field.number else field.start
            answers[field.key] = with_option(field, field.start, field.options[0]) if field.options else words
            filling = filler.fill(answers)
            said = preview(game, filling.line).text if filling.line else str(filling.refusal)
            assert "cannot be previewed" not in said and "failed (" not in said

            state = FieldState(TypedText(answers[field.key]), True, False, False, False, False)
            for cells in (40, 75):
                rows = field_rows(field, state, label_width(filling.fields, cells), cells)
                assert max(map(width, rows)) <= cells, (command.name, field.key)


@pytest.mark.parametrize("path", GAMES, ids=name_of)
def test_an_untouched_fix_form_gives_the_entrys_own_call(path):
    game = recorded(path)
    for place, entry in enumerate(game.history.entries):
        if entry.n and entry.call and not entry.struck:
            filling = FixFiller(game, entry.n).fill({})
            assert filling.line, (entry.line, filling.refusal)
            before = Position(game.rulebook, game.history.state_before(place))
            call = inner_line(filling.line, filling.line.call.args["line"], before).call
            kinds = game.rulebook.commands[call.command].args
            assert (call.command, call.force) == (entry.call.command, entry.call.force)
            for name, kind in kinds.items():
                assert call.args.get(name, kind.default) == entry.call.args.get(name, kind.default), entry.line
