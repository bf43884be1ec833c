import pytest

from table import shell


@pytest.fixture
def battle():
    shell("new", "hedgehog", "g.refaid", "--set", "german.name==HYPERLINK(1)")
    nasty = "<script>alert(1)</script> [a](http://b) *c* | d"
    shell("run", "g.refaid", f'add soviet inf name="{nasty}"', "k gi x4", "secret tunnel", "nn", "r morale 1 1")
