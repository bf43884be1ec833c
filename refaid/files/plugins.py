"""Finds rulesets: installed packages by entry point, and files in the user's ruleset folder."""

import importlib.util
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple

from refaid.engine.guard import describe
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
def package_sources() -> list[Source]:
    packages = [Source(point.name, point.value, point.load) for point in entry_points(group=GROUP)]
    return sorted(packages, key=lambda source: source.name)


def sources() -> list[Source]:
    """Installed packages first, then the user's own files."""
    found = list(package_sources())
    for path in sorted(folders.rulesets().glob("[!._]*")):
        if path.suffix.lower() in (".py", ".toml") or (path / "__init__.py").is_file():
            found.append(file_source(path))
    return found


def file_source(path: Path) -> Source:
    words = fold(path.stem).replace("_", " ").split()
    return Source("-".join(words), str(path), partial(_read_file, path))


def _read_file(path: Path) -> object:
    if path.suffix.lower() == ".toml":
        from refaid.files.toml_rulesets import ruleset_from_file

        rules = ruleset_from_file(path)
        rules.declared.file = path.absolute()
        return rules
    file = path / "__init__.py" if path.is_dir() else path
    return _run_python(file.resolve(), file.stat().st_mtime_ns)


@cache
def _run_python(file: Path, changed: int) -> object:
    """`changed` is part of the cache's key, so that a file is run again once it has been edited."""
    name = f"refaid_own_{abs(hash((file, changed)))}"
    spec = importlib.util.spec_from_file_location(name, file)
    if spec is None or spec.loader is None:
        raise ImportError(f"{file} is not a Python file")
    module = importlib.util.module_from_spec(spec)
    sys.modules[name] = module
    spec.loader.exec_module(module)
    return getattr(module, "rules", None)


def installed() -> tuple[list[Ruleset], list[str]]:
    """Every ruleset that loads, and why each of the others does not."""
    found: dict[str, Ruleset] = {}
    broken = []
    for source in sources():
        try:
            rules = source.load()
        except Refusal as refusal:
            broken.append(str(refusal))
            continue
        if rules.name not in found:
            found[rules.name] = rules
        elif found[rules.name] is not rules:
            broken.append(f"Ruleset {rules.name} ({source.place}) is hidden by another of that name. Rename it.")
    return list(found.values()), broken


def find(name: str) -> Ruleset | None:
    """Only the likeliest source is imported, unless it proves to be the wrong one."""
    for source in sources():
        if bare(source.name) == bare(name):
            return source.load()
    rulesets, _ = installed()
    for rules in rulesets:
        if fold(rules.name) == fold(name):
            return rules
    return None


def ruleset_named(name: str) -> Ruleset:
    if rules := find(name):
        return rules
    known = [source.name for source in sources()]
    raise Refusal(f"No ruleset '{shorten(name)}' is installed. {remedy(name, known)}")
