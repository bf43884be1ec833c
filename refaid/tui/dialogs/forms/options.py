"""Makes a field for any kind of value, with the things that can be clicked in place of typing it."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from refaid.commands.arguments import GroupName, Text, TypeName, Units
from refaid.commands.examples import example_of, options_in
from refaid.commands.labels import caption_of, readable, setting_label
from refaid.commands.tokens import split, unquoted
from refaid.engine.facts import Fact
from refaid.engine.kinds import Choice, Flag, Kind, Modifier, Number, SideName, Word, as_word, is_required
from refaid.engine.position import Position
from refaid.files.scenarios import SCENARIO_SUFFIXES
from refaid.reports.side_tones import side_tone
from refaid.tui.dialogs.forms.fields import FormField, Option
from refaid.words import clean, fold, quote

MOST_WITHOUT_A_BOX = 13
MOST_FILES_LOOKED_AT = 2_000


def field_for(key: str, label: str, kind: Kind, view: Position) -> FormField:
    example = example_of(kind)
    field = FormField(key, label, is_required=is_required(kind), usual=_usual(kind))
    if example:
        field = replace(field, hint=f"such as {example}")
    if isinstance(kind, Units):
        options = _unit_options(options_in(view, kind), view)
        hint = field.hint or (f"such as {options[0].words}" if options else "")
        return replace(field, options=options, picking="one" if kind.single else "units", hint=hint)
    if isinstance(kind, GroupName):
        options = _formation_options(options_in(view, kind), view)
        return replace(field, options=options, hint=field.hint or (f"such as {options[0].label}" if options else ""))
    if isinstance(kind, Number):
        return _number_field(field, kind, view)

    words = options_in(view, kind)
    if isinstance(kind, Choice) and kind.suggest is not None:
        # The suggested ones come first, but a form must offer them all.
        words = list(dict.fromkeys([*words, *kind.words]))
    options = [_option(word, kind, view) for word in words]
    field = replace(field, options=options, is_prose=isinstance(kind, Text) and not options)
    if isinstance(kind, Choice | Flag | SideName) and 0 < len(options) <= MOST_WITHOUT_A_BOX:
        field = replace(field, is_closed=True)
    if options and not field.hint:
        field = replace(field, hint=f"such as {options[0].label}")
    if kind.repeats:
        return replace(field, picking="ticks" if isinstance(kind, Choice) else "series")
    if isinstance(kind, Word) and re.fullmatch("[0-9]{1,2}", example):
        return replace(field, number=Number(0))
    return field


def fact_field(fact: Fact[Any], kind: Kind, view: Position) -> FormField:
    """Its key is the fact's name."""
    label = setting_label(fact)
    about = "" if fold(fact.about) == fold(label) else fact.about
    return replace(field_for(fact.name, label, kind, view), about=about, is_required=False)


def _usual(kind: Kind) -> str:
    if is_required(kind) or not isinstance(kind.default, str | int | float):
        return ""
    return as_word(kind.default)


def _number_field(field: FormField, kind: Number, view: Position) -> FormField:
    # Beside its plus and minus buttons, a modifier's own would be the same again.
    few = [] if isinstance(kind, Modifier) else options_in(view, kind)
    is_every_value = kind.low is not None and kind.high is not None and len(few) == kind.high - kind.low + 1
    if is_every_value and not kind.decimals:
        return replace(field, options=plain_options(few), is_closed=True)
    return replace(field, number=kind, options=plain_options(few), hint=field.usual or field.hint)


def plain_options(words: Iterable[str]) -> list[Option]:
    return [Option(word, word) for word in dict.fromkeys(words)]


def _option(word: str, kind: Kind, view: Position) -> Option:
    if isinstance(kind, SideName) and word in view.sides:
        return Option(view.label(word), word, tone=side_tone(view, word))
    if isinstance(kind, TypeName):
        return Option(view.type(word).label, word)
    if isinstance(kind, Choice | Flag):
        is_plain_words = re.fullmatch(r"[a-z_ -]{2,}", word)
        label = caption_of(word, kind) or (readable(word) if is_plain_words else word)
        return Option(label, quote(word) if kind.repeats else word)
    return Option(unquoted(word), word)


def _unit_options(phrases: Sequence[str], view: Position) -> list[Option]:
    """Each phrase is a side or a formation, then a type or a name."""
    sides = {formation.name: formation.side for formation in view.formations()} | {side: side for side in view.sides}
    types = {unit.type for unit in view.units(status=None)}
    options = []
    for phrase in phrases:
        scope, *names = [token.text for token in split(phrase)] or [""]
        side, name = sides.get(scope), " ".join(names)
        if side is None or not name:
            options.append(Option(unquoted(phrase), phrase))
            continue
        label = view.type(name).label if name in types else name
        if scope != side:
            label = f"{scope} {label}"
        options.append(Option(label, phrase, view.label(side), side_tone(view, side), is_counted=name in types))
    return by_side(options, view)


def _formation_options(phrases: Sequence[str], view: Position) -> list[Option]:
    sides = {formation.name: formation.side for formation in view.formations()}
    options = []
    for phrase in phrases:
        words = [token.text for token in split(phrase)] or [""]
        side = words[0] if len(words) > 1 and words[0] in view.sides else sides.get(words[-1])
        options.append(Option(words[-1], phrase, view.label(side) if side else "", side_tone(view, side)))
    return by_side(options, view)


def by_side(options: Sequence[Option], view: Position) -> list[Option]:
    places = {view.label(side): place for place, side in enumerate(view.sides)}
    return sorted(options, key=lambda option: places.get(option.heading, -1))


def file_options(typed: str) -> list[Option]:
    """The sheets and the folders in the folder that the words lead to."""
    folder_words, begun = os.path.split(typed.strip('"'))
    folder = Path(folder_words)
    try:
        with os.scandir(folder.expanduser()) as listing:
            found = [(entry.name, entry.is_dir()) for entry in islice(listing, MOST_FILES_LOOKED_AT)]
        above = folder.expanduser().resolve().parent
    except (OSError, RuntimeError, ValueError):
        return []
    is_whole_name = (begun, False) in found
    files, folders = [], [_folder_option("Up a folder", above)]
    for name, is_folder in sorted(found, key=lambda each: fold(each[0])):
        if name.startswith(".") or name != clean(name) or not (is_whole_name or fold(begun) in fold(name)):
            continue
        if is_folder:
            folders.append(_folder_option(name + os.sep, folder / name))
        elif name.lower().endswith(SCENARIO_SUFFIXES):
            files.append(Option(name, str(folder / name), "Files"))
    return [*files, *folders]


def _folder_option(label: str, folder: Path) -> Option:
    return Option(label, str(folder).rstrip(os.sep) + os.sep, "Folders", is_folder=True)
