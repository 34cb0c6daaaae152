"""The player's home folder: the box, and the pointer to the current campaign."""

import codecs
import os
from collections.abc import Callable
from pathlib import Path

from fulcrum_cli.model import limits
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.store import disk

RECENT = 50
LIST_CAMPAIGNS = Step(Show("campaigns"), "See what there is")


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.box = folder / "box.toml"
        self.remembered = folder / "remembered.toml"
        self.before_import = folder / "remembered.before-import.toml"
        self.after_import = folder / "remembered.after-import.toml"
        self.cards = folder / "campaign-cards"  # names the cache of the last campaign's own cards
        self.play_history = folder / "play-history.txt"
        self.pointer = folder / "current.txt"

    def recent(self) -> list[Path]:
        """The campaigns last made or chosen, the current one first."""
        lines = (disk.read(self.pointer, limits.FILE_BYTES) or b"").removeprefix(codecs.BOM_UTF8).splitlines()
        return [Path(os.fsdecode(line.strip())) for line in lines if line.strip() and b"\0" not in line]

    def choose(self, path: Path) -> None:
        def first(_: bytes | None) -> bytes:
            paths = dict.fromkeys((path, *self.recent()))
            return b"".join(os.fsencode(each) + b"\n" for each in list(paths)[:RECENT])

        self.update(self.pointer, first)

    def update(self, path: Path, change: Callable[[bytes | None], bytes | None]) -> None:
        path = Path(os.path.realpath(path))
        with disk.lock(path):
            before = disk.read(path, limits.FILE_BYTES)
            after = change(before)
            if after is not None and after != before:
                disk.write(path, after)
