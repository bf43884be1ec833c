"""A form as it stands: what is in each field, which fields are on show, and the line that they make."""

from refaid.tui.dialogs.forms.fields import FormField
from refaid.tui.dialogs.forms.filling import Filler
from refaid.tui.dialogs.typed_text import TypedText


class Sheet:
    def __init__(self, filler: Filler) -> None:
        self._filler = filler
        self._texts: dict[str, TypedText] = {}
        self.filling = filler.fill({})
        self.shows_rare = False
        self.typed: set[str] = set()  # the keys of fields whose words were typed, and not clicked or given
        self.showing_all: set[str] = set()  # and of those that show every option

    def _answers(self) -> dict[str, str]:
        return {key: text.text for key, text in self._texts.items()}

    def fill_in(self) -> None:
        self.filling = self._filler.fill(self._answers())

    def is_changed(self) -> bool:
        answers = self._answers()
        return any(field.is_changed(answers) for field in self.filling.fields)

    def rare(self) -> list[FormField]:
        """The fields under More. Nothing is put away if that would leave the form empty."""
        rare = [field for field in self.filling.fields if field.is_rare]
        return rare if len(rare) < len(self.filling.fields) else []

    def common(self) -> list[FormField]:
        put_away = {field.key for field in self.rare()}
        return [field for field in self.filling.fields if field.key not in put_away]

    def shown_keys(self) -> list[str]:
        shown = [*self.common(), *self.rare()] if self.shows_rare else self.common()
        return [field.key for field in shown]

    def first_key(self) -> str:
        """Of the first field that must be filled in, or else the first that is empty or can be counted up."""
        common = self.common()
        wanted = [field for field in common if field.is_required and not field.start]
        if common and common[0].start and common[0].is_required:
            wanted += [field for field in common if field.number or not field.start]
        return next((field.key for field in (*wanted, *common)), "")

    def field(self, key: str) -> FormField | None:
        return next((field for field in self.filling.fields if field.key == key), None)

    def text_of(self, field: FormField) -> TypedText:
        if field.key not in self._texts:
            self._texts[field.key] = TypedText(field.start)
            self._texts[field.key].is_selected = not field.is_prose
        return self._texts[field.key]

    def put(self, field: FormField, words: str) -> None:
        """Words that a click has made. Typing replaces them, unless they are a list or a folder to go on from."""
        text = self.text_of(field)
        text.put(words)
        text.is_selected = field.picking == "one" and not words.endswith(("/", "\\"))
        self.typed.discard(field.key)
