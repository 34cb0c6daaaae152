"""The player's home folder: the box, the pointer to the current campaign, and which reports were written."""

import codecs
import os
from collections.abc import Callable
from pathlib import Path

from fulcrum_cli.model import limits
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.store import disk

RECENT = 50
REPORTS = 5000
LIST_CAMPAIGNS = Step(Show("campaigns"), "See what there is")


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.box = folder / "box.toml"
        self.remembered = folder / "remembered.toml"
        self.box_history = folder / "remembered.history.json"
        self.reports = folder / "reports.txt"  # a digest of each report that was written
        self.cards = folder / "campaign-cards"  # names the cache of the last campaign's own cards
        self.play_history = folder / "play-history.txt"
        self.pointer = folder / "current.txt"
        self.theme = folder / "theme.txt"

    def recent(self) -> list[Path]:
        """The campaigns last made or chosen, the current one first."""
        lines = (disk.read(self.pointer, limits.FILE_BYTES) or b"").removeprefix(codecs.BOM_UTF8).splitlines()
        return [Path(os.fsdecode(line.strip())) for line in lines if line.strip() and b"\0" not in line]

    def choose(self, path: Path) -> None:
        self._list(lambda recent: list(dict.fromkeys((path, *recent)))[:RECENT])

    def drop(self, path: Path) -> None:
        self._list(lambda recent: [each for each in recent if Path(os.path.realpath(each)) != path])

    def _list(self, change: Callable[[list[Path]], list[Path]]) -> None:
        with disk.lock(pointer := Path(os.path.realpath(self.pointer))):
            if (paths := change(recent := self.recent())) != recent:
                disk.write(pointer, b"".join(os.fsencode(each) + b"\n" for each in paths))

    def likes_light(self) -> bool:
        return b"light" in (disk.read(self.theme, limits.FILE_BYTES) or b"")

    def choose_theme(self, *, light: bool) -> None:
        disk.write(self.theme, b"light\n" if light else b"dark\n")

    def has_report(self, digest: str) -> bool:
        return digest.encode() in self._reports()

    def add_report(self, digest: str) -> None:
        with disk.lock(self.reports):
            digests = list(dict.fromkeys((digest.encode(), *self._reports())))[:REPORTS]
            disk.write(self.reports, b"".join(each + b"\n" for each in digests))

    def _reports(self) -> list[bytes]:
        return (disk.read(self.reports, limits.FILE_BYTES) or b"").split()
