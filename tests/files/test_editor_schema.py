import re
from pathlib import Path

from refaid.files import folders
from refaid.files.editor_schema import SHIPPED
from table import shell


def test_the_schema_is_printed_as_it_is_shipped():
    assert shell("schema").splitlines() == SHIPPED.read_text(encoding="utf-8").splitlines()


def test_writing_the_schema_replaces_an_earlier_copy():
    Path(SHIPPED.name).write_text("{}", encoding="utf-8")
    assert f"#:schema ./{SHIPPED.name}" in shell("schema", ".")
    assert Path(SHIPPED.name).read_bytes() == SHIPPED.read_bytes()


def test_a_ruleset_given_in_place_of_its_folder_is_left_alone():
    Path("mine.toml").write_text('sides = "red"', encoding="utf-8")
    assert "mine.toml is not a folder. Name the folder" in shell("schema", "mine.toml", status=1)
    assert Path("mine.toml").read_text(encoding="utf-8") == 'sides = "red"'


def test_a_new_ruleset_points_to_the_schema_beside_it():
    shell("new-ruleset", "mine")
    shell("new-ruleset", "hexes", "--from", "frontier")
    for name in ("mine", "hexes"):
        text = (folders.rulesets() / f"{name}.toml").read_text(encoding="utf-8")
        named = re.match(r"#:schema (\./\S+)\n\n", text)[1]
        assert (folders.rulesets() / named).read_bytes() == SHIPPED.read_bytes()


def test_the_schema_is_not_taken_for_a_ruleset():
    shell("new-ruleset", "mine")
    listed = shell("rulesets")
    assert "mine" in listed
    assert "schema" not in listed.replace(str(folders.rulesets()), "")


def test_a_python_ruleset_gets_no_schema():
    shell("new-ruleset", "mine", "--from", "python")
    [made] = folders.rulesets().iterdir()
    assert "#:schema" not in made.read_text(encoding="utf-8")
