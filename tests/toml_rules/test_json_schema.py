"""The schema that is shipped for editors follows the format's classes and its reference."""

import json
import re
import runpy
import tomllib

import pytest
from jsonschema import Draft7Validator

from refaid.files.editor_schema import SHIPPED
from refaid.files.house_games import STARTERS
from refaid.files.toml_rulesets import ruleset_from_text
from refaid.refusal import Refusal
from table import ROOT

SCHEMA = json.loads(SHIPPED.read_text(encoding="utf-8"))
REFERENCE = (ROOT / "docs/toml-rulesets.md").read_text(encoding="utf-8")
SIDES = 'sides = ["red", "blue"]\n'
schema_text = runpy.run_path(str(ROOT / "scripts/schema.py"))["schema_text"]


def faults_in(text):
    return [error.message for error in Draft7Validator(SCHEMA).iter_errors(tomllib.loads(text))]


def files_in(page):
    """Blocks with the same title make up one file."""
    files = {}
    for name, block in re.findall(r'^```toml title="(.+?)"\n(.*?)^```', page, re.M | re.S):
        files[name] = files.get(name, "") + block
    return files


def sources_in(data):
    if isinstance(data, dict):
        if isinstance(data.get("source"), str):
            yield data["source"]
        yield from sources_in(list(data.values()))
    elif isinstance(data, list):
        for item in data:
            yield from sources_in(item)


def starters():
    return [path.read_text(encoding="utf-8") for path in STARTERS.rglob("*.toml")]


def manual():
    pages = [page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("toml-*.md")]
    return [text for page in pages for text in files_in(page).values()]


def stored_games():
    lines = [line for game in (ROOT / "tests/stored").rglob("*.refaid") for line in game.read_bytes().splitlines()]
    return list(sources_in([json.loads(line) for line in lines if b'"source"' in line]))


def test_it_is_a_valid_schema():
    Draft7Validator.check_schema(SCHEMA)


def test_the_shipped_file_is_up_to_date():
    """It cannot be made at all while a key has no row in the reference."""
    is_current = json.loads(schema_text(REFERENCE)) == SCHEMA
    assert is_current, "Run: .venv/bin/python scripts/schema.py"


@pytest.mark.parametrize(
    ("row", "place"),
    [
        ("| `credit` |", "credit"),
        ("| `heal` |", "effects.heal"),
        ("| `when` | A condition. The part", "sequence.*when"),
    ],
)
def test_a_key_with_no_row_in_its_own_section_is_named(row, place):
    with pytest.raises(SystemExit, match=f"The key {place} has no row"):
        schema_text(REFERENCE.replace(row, "| `other` |"))


def test_a_key_that_has_several_rows_is_described_by_its_own():
    roll = SCHEMA["properties"]["rolls"]["additionalProperties"]["properties"]
    rule = SCHEMA["properties"]["rules"]["additionalProperties"]["properties"]
    assert "modifier" in roll["modifiers"]["additionalProperties"]["properties"]["when"]["description"]
    assert "owed" in roll["owed"]["properties"]["when"]["description"]
    assert "`at`" in rule["when"]["description"]
    assert "The table" in SCHEMA["definitions"]["effects"]["properties"]["when"]["description"]


def keys_offered(schema):
    """Each with its description, which tells a modifier's `when` from an effect's."""
    if not isinstance(schema, dict):
        return
    for key, value in schema.get("properties", {}).items():
        yield key.replace("-", "_"), value["description"]
        yield from keys_offered(value)
    for inner in (schema.get("items"), schema.get("additionalProperties"), *schema.get("definitions", {}).values()):
        yield from keys_offered(inner)


def keys_used(data, schema):
    if not isinstance(schema, dict):
        return
    schema = schema.get("allOf", [schema])[0]
    if "$ref" in schema:
        schema = SCHEMA["definitions"][schema["$ref"].split("/")[-1]]
    if isinstance(data, list):
        for item in data:
            yield from keys_used(item, schema.get("items"))
    elif isinstance(data, dict):
        known = schema.get("properties", {})
        for key, value in data.items():
            if key in known:
                yield key.replace("-", "_"), known[key]["description"]
            yield from keys_used(value, known.get(key, schema.get("additionalProperties")))


def test_every_key_has_an_example_in_the_reference():
    used = {key for text in files_in(REFERENCE).values() for key in keys_used(tomllib.loads(text), SCHEMA)}
    # The page's ruleset reads no other file, so the example of `file` stands in its row.
    unused = [(key, words) for key, words in set(keys_offered(SCHEMA)) - used if f"`{key} = " not in words]
    assert unused == []


@pytest.mark.parametrize("texts", [starters, manual, stored_games])
def test_it_accepts_every_ruleset_that_we_have(texts):
    rulesets = [text for text in texts() if "ruleset" not in tomllib.loads(text)]
    assert len(rulesets) >= 4
    assert [fault for text in rulesets for fault in faults_in(text)] == []


@pytest.mark.parametrize(
    "text",
    [
        'turn-word = "Round"',
        "army = { break-point = 3 }",
        'markers = "shaken"',
        'sequence = { steps = { name = "bound", steps = "move" } }',
        "types.foot = { anything = [4, 2] }",
        "decks.bag.cards = { red = 2, lull = { anything = true } }",
        'rolls.fire = { dice = "d6", hits-up-to = 2.0, cite = 4.2, do = { go-to = "next turn" } }',
    ],
)
def test_it_accepts_the_short_ways_of_writing_that_refaid_does(text):
    ruleset_from_text(SIDES + text, "mine")
    assert faults_in(SIDES + text) == []


@pytest.mark.parametrize(
    "text",
    [
        "wrong = 1",
        'sides = [{ name = "red", wrong = 1 }]',
        "sequence = [{ wrong = 1 }]",
        "sequence = [{ steps = [{ steps = [{ wrong = 1 }] }] }]",
        "settings.fog = { default = 1, wrong = 1 }",
        "counters.vp.wrong = 1",
        "values.wrong.weak = 1",
        "army = { break_point = 1, wrong = 1 }",
        "victory = { points = 1, wrong = 1 }",
        "charts.fire.wrong = 1",
        'tables.nerve = { grid = "", wrong = 1 }',
        'dice.red = { faces = ["hit"], wrong = 1 }',
        "decks.bag.wrong = 1",
        'examples = [{ lines = "next", wrong = 1 }]',
        "rolls.fire.wrong = 1",
        "rolls.fire.owed.wrong = 1",
        "rolls.fire.modifiers.cover = { value = 1, wrong = 1 }",
        "rolls.fire.results.hit.wrong = 1",
        "rolls.fire.do = [{ lose = 1 }, { wrong = 1 }]",
        'rolls.fire.do = { ask = "Stand?", options.stand.wrong = 1 }',
        'rules.dig.do = [{ ask = "Stand?", options.stand = [{ ask = "Sure?", options.yes = [{ wrong = 1 }] }] }]',
        "rules.dig.wrong = 1",
    ],
)
def test_it_names_an_unknown_key_at_any_level_as_refaid_does(text):
    if not text.startswith("sides"):
        text = SIDES + text
    assert faults_in(text) == ["Additional properties are not allowed ('wrong' was unexpected)"]
    with pytest.raises(Refusal, match="There is no key 'wrong'"):
        ruleset_from_text(text, "mine")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('title = "No sides"', "'sides' is a required property"),
        (SIDES + 'rules.dig.dice = "d6"', "'dice' was unexpected"),
        (SIDES + 'rolls.fire.at = "move"', "'at' was unexpected"),
        (SIDES + 'rolls.fire.for = "unti"', "'unti' is not one of"),
        (SIDES + 'counters.vp.min = "few"', "'few' is not of type 'integer'"),
        (SIDES + 'rolls.fire.do = "lose"', "'lose' is not of type"),
    ],
)
def test_it_finds_what_is_missing_misplaced_or_of_the_wrong_sort(text, fault):
    [found] = faults_in(text)
    assert fault in found
