import gc
import sys
from time import thread_time

import pytest
from hypothesis import HealthCheck, settings

from refaid.engine.odds import effort
from refaid.files import browser, folders

settings.register_profile(
    "quick", derandomize=True, max_examples=150, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test sees the user's files. The variables serve child processes, the patches every system."""
    for kind in ("data", "config", "state"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(tmp_path / kind))
        monkeypatch.setattr(folders, f"user_{kind}_path", lambda name, kind=kind, **_: tmp_path / kind / name)
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "data"))
    for documents in ("XDG_DOCUMENTS_DIR", "WIN_PD_OVERRIDE_PERSONAL"):
        monkeypatch.setenv(documents, str(tmp_path / "Documents"))
    monkeypatch.setattr(folders, "user_documents_path", lambda: tmp_path / "Documents")
    monkeypatch.delenv("NO_COLOR", raising=False)
    # No test opens the user's browser.
    monkeypatch.setattr(browser, "has_desktop", lambda: False)
    for desktop in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(desktop, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def collecting_garbage():
    """refaid play turns it off until its first paint, which a refusal never reaches."""
    gc.enable()


@pytest.fixture(autouse=True)
def time_for_exact_odds(monkeypatch):
    """Under wine, odds that a real Windows would count in time can come out as an estimate."""
    if sys.platform == "win32":
        monkeypatch.setattr(effort, "thread_time", lambda: thread_time() / 3)
