"""A file layer that fails or loses power at a chosen step, after SQLite's crash tests."""

import contextlib
import errno
import os
from pathlib import Path
from unittest import mock

from fulcrum_cli.store import disk

HOW = [
    "error",
    "dropped",
    "torn",
    "garbled",
    "kept",
]  # all but the first are a power cut, and what becomes of unsynced data


class PowerCut(BaseException):
    pass


class Faulty:
    """Stands in for the `os` module in `store.disk`."""

    def __init__(self, game, step, how):
        self.game, self.left, self.how = game, step, how
        self.paths, self.synced, self.renamed, self.wreck = {}, {}, {}, None
        self.real_replace = os.replace

    def __getattr__(self, name):
        return getattr(os, name)

    @property
    def struck(self):
        return self.left < 0

    def step(self):
        self.left -= 1
        if self.left == -1 and self.how == "error":
            raise OSError(errno.ENOSPC, "No space left on device")
        if self.left == -1:
            self.wreck = self.after_power_cut()
        if self.wreck:
            raise PowerCut

    def after_power_cut(self):
        files = self.game.files()
        for path, safe in self.synced.items():
            data = files.get(path, safe)
            fresh = data[len(safe) :]
            survives = {
                "torn": safe + fresh[: len(fresh) // 2],
                "garbled": safe + b"\0\n" * (len(fresh) // 2),
                "kept": data,
            }
            files[path] = survives.get(self.how, safe)
        return files | (self.renamed if self.how == "dropped" else {})

    def open(self, path, flags, mode=0o666):
        self.step()
        descriptor = os.open(path, flags, mode)
        self.paths[descriptor] = Path(path)
        if Path(path).is_file():
            self.synced.setdefault(Path(path), Path(path).read_bytes())
        return descriptor

    def write(self, descriptor, data):
        self.step()
        return os.write(descriptor, data[: max(200, len(data) // 2)])  # a short write, as the system may make

    def ftruncate(self, descriptor, size):
        self.step()
        os.ftruncate(descriptor, size)

    def fsync(self, descriptor):
        self.step()
        if self.paths[descriptor].is_dir():
            self.renamed.clear()
        elif os.name == "nt":  # NTFS commits a file's new name when the file is flushed
            self.renamed.pop(self.paths[descriptor], None)
        self.synced.pop(self.paths[descriptor], None)

    def replace(self, source, target):
        self.step()
        assert Path(source) not in self.synced, "published before it was synced"
        self.renamed.setdefault(Path(target), Path(target).read_bytes() if Path(target).exists() else None)
        self.real_replace(source, target)


def run_with_fault(game, line, step, how):
    """Returns whether the fault struck, and what the command reported if it lived to report."""
    layer, ran = Faulty(game, step, how), None
    with mock.patch.object(disk, "os", layer), mock.patch("os.replace", layer.replace), contextlib.suppress(PowerCut):
        ran = game.run(line)
    if layer.wreck:
        put_back(game, layer.wreck)
    return layer.struck, ran


def put_back(game, files):
    for path in game.files():
        path.unlink()
    for path, data in files.items():
        if data is not None:
            path.write_bytes(data)
