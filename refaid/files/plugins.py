"""Finds rulesets: installed packages by entry point, and files in the user's ruleset folder."""

import importlib.util
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple

from refaid.engine.adjudication import describe
from refaid.engine.ruleset import Ruleset
from refaid.files import folders
from refaid.refusal import Refusal
from refaid.words import bare, fold, remedy, shorten

GROUP = "refaid.rulesets"


class Source(NamedTuple):
    """A place that should hold a ruleset. Nothing is imported until it is loaded."""

    name: str
    place: str
    read: Callable[[], object]

    def load(self) -> Ruleset:
        try:
            rules = self.read()
        except Refusal as refusal:
            raise Refusal(f"Ruleset {self.name} is broken. {refusal}") from refusal
        except (Exception, SystemExit) as error:
            raise Refusal(
                f"Ruleset {self.name} ({self.place}) is broken: {describe(error)}. Mend or remove it."
            ) from error
        if not isinstance(rules, Ruleset):
            raise Refusal(f"Ruleset {self.name} ({self.place}) is broken: it has no `rules = Ruleset(...)`. Add one.")
        return rules


@cache
def _installed() -> list[Source]:
    return sorted(
        (Source(each.name, each.value, each.load) for each in entry_points(group=GROUP)), key=lambda s: s.name
    )


def sources() -> list[Source]:
    own = [
        file_source(path)
        for path in sorted(folders.rulesets().glob("[!._]*"))
        if path.suffix.lower() in (".py", ".toml") or (path / "__init__.py").is_file()
    ]
    return [*_installed(), *own]


def file_source(path: Path) -> Source:
    return Source("-".join(fold(path.stem).replace("_", " ").split()), str(path), partial(_read_file, path))


def _read_file(path: Path) -> object:
    if path.suffix.lower() == ".toml":
        from refaid.files.toml_rules import ruleset_from_file

        return ruleset_from_file(path)
    file = path / "__init__.py" if path.is_dir() else path
    return _run_python(file.resolve(), file.stat().st_mtime_ns)


@cache
def _run_python(file: Path, changed: int) -> object:
    name = f"refaid_own_{abs(hash((file, changed)))}"
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return getattr(module, "rules", None)


def installed() -> tuple[list[Ruleset], list[str]]:
    """Every ruleset that loads, and why each of the others does not."""
    found: dict[str, Ruleset] = {}
    broken = []
    for source in sources():
        try:
            rules = source.load()
            if found.setdefault(rules.name, rules) is not rules:
                broken.append(f"Ruleset {rules.name} ({source.place}) is hidden by another of that name. Rename it.")
        except Refusal as refusal:
            broken.append(str(refusal))
    return list(found.values()), broken


def find(name: str) -> Ruleset | None:
    """Only the likeliest source is imported, unless it proves to be the wrong one."""
    for source in sources():
        if bare(source.name) == bare(name):
            return source.load()
    return next((rules for rules in installed()[0] if fold(rules.name) == fold(name)), None)


def ruleset_named(name: str) -> Ruleset:
    if rules := find(name):
        return rules
    raise Refusal(f"No ruleset '{shorten(name)}' is installed. {remedy(name, [each.name for each in sources()])}")
