"""Opening the files of BattleScribe and New Recruit. XML, zipped XML and JSON all hold the same tree."""

import json
import math
import re
from dataclasses import dataclass, field

from refaid import limits
from refaid.files.sources import Source
from refaid.files.xml_walking import BrokenXml, Visitor, XmlWalker
from refaid.files.zips import ZIP_FAULTS, Zip
from refaid.refusal import Refusal
from refaid.words import clean, shorten

MOST_ENTRIES = 200_000  # forces, selections, and the costs, categories and profiles of those
MOST_ZIPPED_FILES = 1_000

Node = dict[str, object]

_OPENING_BYTES = 4_000
_FIRST_TAG = re.compile(r"<(?:\w{1,20}:)?([A-Za-z]{1,20})[\s>/]")
_FIRST_KEY = re.compile(r'[\[\s]*\{\s*"(\w{1,20})"\s*:\s*\{')
_DATA_FILES = {"catalogue": "a catalogue", "gameSystem": "a game system"}
_LISTS = {
    "forces": "force",
    "selections": "selection",
    "costs": "cost",
    "categories": "category",
    "profiles": "profile",
}
_EXPORT_AS_TEXT = "Export the list as text instead."
_EXPORT_AGAIN = "Export it again from the app that made it."


@dataclass
class Entry:
    """A roster, one of its forces, or a selection such as a unit, a model or a weapon."""

    name: str = ""
    custom_name: str = ""
    kind: str = ""  # a selection is a unit, a model or an upgrade
    number: int = 1
    catalogue: str = ""
    costs: dict[str, float] = field(default_factory=dict)  # its own, for all of its number
    role: str = ""  # its primary category, such as Troops or Configuration
    profile_kinds: list[str] = field(default_factory=list)
    forces: list["Entry"] = field(default_factory=list)
    selections: list["Entry"] = field(default_factory=list)


def roster_in(source: Source) -> Entry | None:
    if source.is_zip:
        return _roster_in_zip(source)
    return _roster_in_document(source)


def _roster_in_zip(source: Source) -> Entry | None:
    try:
        documents = _unzipped(source)
    except ZIP_FAULTS as error:
        # A zip that was cut short still names its first file near its start.
        if b".ros" in source.data[:_OPENING_BYTES] or source.name.lower().endswith(".rosz"):
            raise Refusal(f"{source.name} is a zipped army list that is damaged. {_EXPORT_AGAIN}") from error
        return None
    if len(documents) > 1:
        raise Refusal(f"{source.name} holds {len(documents)} army lists. Unzip it, and import them one at a time.")
    return _roster_in_document(Source(source.name, documents[0])) if documents else None


def _unzipped(source: Source) -> list[bytes]:
    """The files in a zip that begin as an army builder's do."""
    archive = Zip(source.name, source.data, _EXPORT_AS_TEXT)
    documents = []
    for member in archive.members[:MOST_ZIPPED_FILES]:
        root_name = _root_name(_opening(archive.opening(member, _OPENING_BYTES)))
        _refuse_data_file(root_name, source.name)
        if root_name == "roster":
            documents.append(archive.read(member))
    return documents


def _opening(data: bytes) -> str:
    """Enough of a file to tell what it is. Dropping zeros lets UTF-16 be recognised too."""
    opening = data[:_OPENING_BYTES].replace(b"\0", b"").decode("ascii", errors="replace")
    return _unfenced(opening.replace("\ufffd", " "))


def _unfenced(text: str) -> str:
    """Without the backticks that a chat puts around what is pasted into it."""
    text = text.strip()
    if text.startswith("```"):
        return text.partition("\n")[2].removesuffix("```").strip()
    return text


def _root_name(opening: str) -> str:
    if opening.startswith("<"):
        found = _FIRST_TAG.search(opening)
    else:
        found = _FIRST_KEY.match(opening)
    return found[1] if found else ""


def _refuse_data_file(root_name: str, name: str) -> None:
    if root_name in _DATA_FILES:
        raise Refusal(
            f"{name} is {_DATA_FILES[root_name]} for BattleScribe, which lists all that an army could have. "
            "Build the army in BattleScribe or New Recruit, and export the roster as a .ros or .rosz file."
        )


def _roster_in_document(source: Source) -> Entry | None:
    opening = _opening(source.data)
    _refuse_data_file(_root_name(opening), source.name)
    if opening.startswith("<") and _root_name(opening) == "roster":
        return _roster_in_xml(source)
    if opening.startswith("<") and b'class="battlescribe"' in source.data:
        raise Refusal(
            f"{source.name} is an army list saved as a web page. Export it as a .ros or .rosz file, or as text."
        )
    if opening.startswith(("{", "[")):
        return _roster_in_json(source, opening)
    return None


def _text_of(source: Source) -> str:
    return _unfenced(source.decoded().text.replace("\u00a0", " "))


def _roster_in_xml(source: Source) -> Entry:
    tree = _XmlTree(source.name)
    try:
        XmlWalker(source.name, _EXPORT_AS_TEXT).walk(_text_of(source).encode(), tree, "utf-8")
    except BrokenXml as error:
        raise Refusal(f"{source.name} is an army list that is broken at line {error.line}. {_EXPORT_AGAIN}") from error
    return _EntryReader(source.name).entry(tree.root, depth=0)


class _XmlTree(Visitor):
    """The roster as JSON would have it, without the rules and descriptions that are most of its bulk."""

    def __init__(self, name: str) -> None:
        self.root: Node = {}
        self._name = name
        self._entries = 0
        # Each element that is open: its tag, and the node or the list that it has become, if it is wanted.
        self._open: list[tuple[str, Node | list[Node] | None]] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._open.append((tag, self._added(tag, attributes)))

    def end(self, tag: str, text: str) -> None:
        self._open.pop()

    def _added(self, tag: str, attributes: dict[str, str]) -> Node | list[Node] | None:
        if not self._open:
            self.root = {"$": attributes}
            return self.root
        outer_tag, outer = self._open[-1]
        if isinstance(outer, dict) and tag in _LISTS:
            members = outer.setdefault(tag, [])
            return members if isinstance(members, list) else None
        if isinstance(outer, list) and tag == _LISTS[outer_tag]:
            self._entries += 1
            _refuse_too_many(self._entries, self._name)
            outer.append({"$": attributes})
            return outer[-1]
        return None


def _refuse_too_many(entries: int, name: str) -> None:
    if entries > MOST_ENTRIES:
        raise Refusal(f"{name} has more than {MOST_ENTRIES:,} entries for its units and their gear. {_EXPORT_AS_TEXT}")


def _roster_in_json(source: Source, opening: str) -> Entry | None:
    try:
        document = json.loads(_text_of(source))
    except (ValueError, RecursionError) as error:
        if _root_name(opening) == "roster":
            raise Refusal(f"{source.name} is an army list that is broken or cut short. {_EXPORT_AGAIN}") from error
        return None
    if isinstance(document, list) and len(document) == 1:
        document = document[0]
    if isinstance(document, dict):
        document = document.get("roster", document)
    if not isinstance(document, dict):
        return None
    has_tree = any(_members(force, "selections") or _members(force, "forces") for force in _members(document, "forces"))
    if not has_tree and not _Attributes(document).text("battleScribeVersion"):
        return None
    return _EntryReader(source.name).entry(document, depth=0)


class _Attributes:
    def __init__(self, node: Node) -> None:
        self._values: dict[str, str | int | float] = {}
        # Converters from XML to JSON put attributes in these places, or begin their names with a mark.
        for place in (node, node.get("$"), node.get("_attributes")):
            if isinstance(place, dict):
                for key, value in place.items():
                    if isinstance(value, (str, int, float)):
                        self._values.setdefault(key.lstrip("@_"), value)

    def text(self, key: str) -> str:
        if key not in self._values:
            return ""
        return " ".join(clean(str(self._values[key])[: limits.LINE_LENGTH]).split())


class _EntryReader:
    def __init__(self, name: str) -> None:
        self._name = name
        self._entries = 0

    def entry(self, node: Node, depth: int) -> Entry:
        if depth > limits.NESTING:
            raise Refusal(f"{self._name} has entries nested more than {limits.NESTING} deep. {_EXPORT_AS_TEXT}")
        own = _Attributes(node)
        entry = Entry(
            name=own.text("name"),
            custom_name=own.text("customName"),
            kind=own.text("type").lower(),
            number=round(self._number(own.text("number") or "1")),
            catalogue=own.text("catalogueName"),
        )
        for cost in map(_Attributes, self._counted(node, "costs")):
            entry.costs[cost.text("name")] = self._number(cost.text("value") or "0")
        for category in self._counted(node, "categories"):
            self._take_category(category, entry, depth)
        for profile in map(_Attributes, self._counted(node, "profiles")):
            entry.profile_kinds.append(profile.text("typeName") or profile.text("profileTypeName"))
        for force in self._counted(node, "forces"):
            entry.forces.append(self.entry(force, depth + 1))
        for selection in self._counted(node, "selections"):
            entry.selections.append(self.entry(selection, depth + 1))
        return entry

    def _take_category(self, category: Node, entry: Entry, depth: int) -> None:
        attributes = _Attributes(category)
        role = attributes.text("name")
        if attributes.text("primary").lower() == "true":
            entry.role = role
        # Before its second version, BattleScribe kept a force's selections inside their categories.
        for selection in self._counted(category, "selections"):
            entry.selections.append(self.entry(selection, depth + 1))
            entry.selections[-1].role = role

    def _counted(self, node: Node, plural: str) -> list[Node]:
        if plural not in node:
            return []
        members = _members(node, plural)
        self._entries += len(members)
        _refuse_too_many(self._entries, self._name)
        return members

    def _number(self, text: str) -> float:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not abs(number) < 10**limits.DIGITS:
            raise Refusal(f"{self._name} has '{shorten(text, 20)}' where a number should be. {_EXPORT_AGAIN}")
        return number


def _members(node: Node, plural: str) -> list[Node]:
    """A node's forces, selections or costs. JSON has a plain list of them, or keeps the two levels of the XML."""
    members: list[object] = []
    for holder in _as_list(node.get(plural)):
        if isinstance(holder, dict):
            members += _as_list(holder.get(_LISTS[plural], holder))
    return [member for member in members if member and isinstance(member, dict)]


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
