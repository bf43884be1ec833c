import asyncio

from textual import events
from textual.screen import ModalScreen, Screen
from textual.widgets import Input, Static

from refaid.tui.terminal import settling
from refaid.tui.terminal.ordered_app import OrderedApp


class Question(ModalScreen[str]):
    def compose(self):
        yield Input()

    def on_input_submitted(self, event):
        event.stop()
        self.dismiss(f"{event.value} at {event.input.outer_size.width}")


class Fields(OrderedApp):
    """F1 moves the focus in a roundabout way, F2 asks a question, and F3 leaves a widget stuck."""

    def __init__(self):
        super().__init__()
        self.entered = []
        self.released = asyncio.Event()

    def compose(self):
        yield Input(id="first", select_on_focus=False)
        yield Input(id="second", select_on_focus=False)
        yield Static("idle")

    def key_f1(self):
        async def move_focus():
            await asyncio.sleep(0.1)
            self.call_after_refresh(self.query_one("#second").focus)

        self.query_one(Static).call_later(move_focus)

    def key_f2(self):
        self.push_screen(Question(), self.entered.append)

    def key_f3(self):
        self.query_one(Static).call_later(self.released.wait)

    def on_input_submitted(self, event):
        self.entered.append(f"{event.input.id}: {event.value}")
        event.input.clear()


def keys(names):
    return [events.Key(name, name if len(name) == 1 else None) for name in names.split()]


def entered_after(*sent):
    """The input is all there before the app has started."""

    async def session():
        app = Fields()
        for event in sent:
            app.post_message(event)
        async with app.run_test():
            await app.input_settled()
            app.released.set()
        return app.entered

    return asyncio.run(session())


def test_letters_do_not_overtake_an_enter():
    assert entered_after(*keys("a b enter c enter")) == ["first: ab", "first: c"]


def test_keys_follow_a_change_of_focus():
    assert entered_after(*keys("f1 a enter shift+tab b enter")) == ["second: a", "first: b"]


def test_keys_follow_a_dialog_that_is_laid_out_and_then_gone():
    assert entered_after(*keys("f2 a enter b enter")) == ["a at 80", "first: b"]


def test_clicks_and_pastes_keep_their_place():
    click = [kind(None, 5, 4, 0, 0, 1, False, False, False) for kind in (events.MouseDown, events.MouseUp)]
    sent = [*keys("f2"), events.Paste("a"), *keys("enter"), *click, events.Paste("b"), *keys("enter")]
    assert entered_after(*sent) == ["a at 80", "second: b"]


def test_a_paste_into_a_window_that_is_not_in_front_is_kept():
    assert entered_after(events.AppBlur(), events.Paste("a"), *keys("enter")) == ["first: a"]


def test_a_stuck_widget_does_not_stop_the_keyboard(monkeypatch):
    monkeypatch.setattr(settling, "MOST_NAPS", 10)
    assert entered_after(*keys("f3 a enter b enter")) == ["first: a", "first: b"]


def test_a_letter_does_not_draw_the_whole_screen_again():
    drawn = []

    class Covering(Screen):
        def compose(self):
            yield Input()

        def refresh(self, *regions, **options):
            drawn.append(regions)
            return super().refresh(*regions, **options)

    async def session():
        app = OrderedApp()
        async with app.run_test() as pilot:
            await app.push_screen(Covering())
            await pilot.pause(0.1)
            drawn.clear()
            for key in keys("a b"):
                app.post_message(key)
                await app.input_settled()
            assert app.screen.query_one(Input).value == "ab"
            assert drawn == []

    asyncio.run(session())
