"""Symbolic links, which Windows lets few users make."""

import pytest


def link(path, target):
    try:
        path.symlink_to(target.resolve())
    except OSError as error:
        pytest.skip(f"no link can be made here: {error}")
    if not path.is_symlink():
        pytest.skip("wine only pretends to make a link")
    return path
