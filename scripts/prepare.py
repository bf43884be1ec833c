"""Makes .venv and installs refaid into it, unless that has been done. Any argument names the extras to install."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
# On Windows, Python 3.11 cannot follow an editable installation to a folder with an accent in its path.
IS_COPIED = sys.platform == "win32"


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, stdout=sys.stderr, check=False).returncode == 0
    except OSError:
        return False


def make_venv() -> None:
    if not succeeds(sys.executable, "-P", "-m", "venv", "--clear", VENV):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(
            f"Could not make {VENV}. Keep refaid in a folder that you can write to. "
            "On Debian or Ubuntu, install the package python3-venv too."
        )


def fingerprint() -> bytes:
    """It changes whenever refaid must be installed again, as it must if this folder is moved."""
    digest = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes())
    if IS_COPIED:
        files = [
            path for name in ("refaid", "rulesets") for path in (ROOT / name).rglob("*.*") if path.suffix != ".pyc"
        ]
        digest.update(str(max(path.stat().st_mtime_ns for path in files)).encode())
    return digest.hexdigest().encode()


def prepare(extras: str) -> None:
    wanted = fingerprint()
    stamp = VENV / f"installed{extras}"
    # The Python that .venv was made from may have been removed since.
    if not succeeds(PYTHON, "-c", ""):
        make_venv()
    elif stamp.is_file() and stamp.read_bytes() == wanted:
        return
    print("Installing refaid. This needs the internet, and takes a minute the first time only.", file=sys.stderr)
    package = f"{ROOT}[{extras}]" if extras else ROOT
    how = [] if IS_COPIED else ["--editable"]
    if not succeeds(PYTHON, "-P", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *how, package):
        sys.exit("refaid could not be installed. Check that this computer is online, and try again.")
    stamp.write_bytes(wanted)


if __name__ == "__main__":
    prepare("".join(sys.argv[1:]))
