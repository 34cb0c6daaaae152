"""Writing a report to a file."""

from pathlib import Path

from fulcrum_cli.gate import places
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.store import disk


def write(typed: str, text: str, campaign: Path) -> Path:
    """An earlier report is overwritten; a campaign, a journal or a box never is."""
    path = places.real(Path(typed))
    if path == campaign or path.suffix.lower() in (".toml", ".jsonl"):
        raise Refusal(f"{typed} could be a campaign, a journal or a box.", "Choose a name such as report.html.")
    with disk.writing(path):
        path.write_bytes(text.encode())
    return path
