"""Hands out the JSON Schema from which an editor completes the keys of a TOML ruleset."""

from pathlib import Path

from refaid.files import disk
from refaid.refusal import Refusal

SHIPPED = Path(__file__).parent / "refaid-ruleset.schema.json"
DIRECTIVE = f"#:schema ./{SHIPPED.name}"


def with_directive(ruleset_text: str) -> str:
    """Tombi wants a blank line after the directive."""
    return f"{DIRECTIVE}\n\n{ruleset_text}"


def write_schema(folder: Path) -> Path:
    """Replaces an earlier copy, which may lack the keys of this release."""
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder. Name the folder that your ruleset is in.")
    path = folder / SHIPPED.name
    disk.replace_file(path, SHIPPED.read_bytes())
    return path
