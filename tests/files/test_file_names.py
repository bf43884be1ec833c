import sys
from pathlib import Path

import pytest

from refaid.commands.tokens import split
from refaid.files.file_names import path_from_text, typed_path


@pytest.mark.parametrize(
    "written",
    [
        r"{0}/My\ Games/Tom\'s\ list\ \(2\).csv ",
        '"{0}/My Games/Tom\'s list (2).csv"',
        r"'{0}/My Games/Tom'\''s list (2).csv' ",
        "& '{0}/My Games/Tom''s list (2).csv'",
        "file://{0}/My%20Games/Tom's%20list%20(2).csv",
        "~/My Games/Tom's list (2).csv",
    ],
)
def test_a_dragged_file_is_found(written, tmp_path, monkeypatch):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    meant = tmp_path / "My Games/Tom's list (2).csv"
    meant.parent.mkdir()
    meant.touch()
    assert path_from_text(written.format(tmp_path)) == meant
    assert typed_path(split(written.format(tmp_path))) == meant


def test_windows_backslashes_are_ordinary():
    assert path_from_text(r'"C:\Games\(old)\list.csv"') == Path(r"C:\Games\(old)\list.csv")


@pytest.mark.skipif(sys.platform == "win32", reason="no name on Windows can hold a backslash")
def test_a_file_with_the_very_name_wins(tmp_path):
    for name in (r"a\ b.csv", "a b.csv"):
        (tmp_path / name).touch()
    assert path_from_text(rf"{tmp_path}/a\ b.csv").name == r"a\ b.csv"
