"""Files of cards that come and go."""

from pathlib import Path

from fulcrum_cli.model import limits
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.errors import Damaged, Refusal, Unknown
from fulcrum_cli.model.remedies import Add
from fulcrum_cli.store import absences, box_file, disk, paths, toml_text
from fulcrum_cli.store.home import Home

EXPORTED = "# Cards exported from fulcrum.\n"


def read(typed: str) -> bytes:
    data = disk.read(paths.real(Path(typed)), limits.FILE_BYTES)
    if data is None:
        raise Unknown(f"There is no file {typed}.", "Check its name and its folder.")
    return data


def box_in(data: bytes, typed: str) -> Box:
    """As it would be read in its owner's home, where a box that is written by hand has whole zones."""
    path = Path(typed)
    if "journal" in (document := toml_text.parse(data, path, "Correct it in an editor.")) or "seed" in document:
        raise Refusal(f"{typed} is a campaign, not a box.", "Import an export of its owner's cards.")
    box = box_file.from_document(document, path)
    generated = any(header.strip().encode() in data[:200] for header in (EXPORTED, box_file.HEADER))
    return box if generated else absences.with_whole_zones(box)


def write(typed: str, data: bytes, home: Home, *, force: bool) -> Path:
    """Replaces a file only by force; and the player's own box, or a campaign, never."""
    path = paths.typed_path(typed)
    own = (home.box, home.remembered)
    if path in map(paths.real, own) or (path.suffix.lower() == ".toml" and _is_a_campaign(path)):
        raise Refusal(f"{typed} is your own box, or could be a campaign.", "Choose another name.")
    if path.exists() and not force:
        raise Refusal(f"{typed} exists.", "Choose another name.", Add("force", "To replace it"))
    disk.write_unlocked(path, data)
    return path


def _is_a_campaign(path: Path) -> bool:
    try:
        box_file.read(path)
    except Damaged:
        return True
    return paths.journal_of(path).exists()
