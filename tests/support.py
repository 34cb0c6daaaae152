"""A player at a table, for tests that read like play."""

import contextlib
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest
from msgspec.structs import replace

from fulcrum_cli import main
from fulcrum_cli.commands.words import split
from fulcrum_cli.session import commit
from fulcrum_cli.session.history import replay, timeline
from fulcrum_cli.store import changes, journal

ROOT = Path(__file__).parent.parent
BOX = ROOT / "tests" / "data" / "box.toml"
SHORT = "101 skilled, 102 average, 103 average, 245 average, 246 average, 242 green, 247 green, 104 newbie"
SWEEP = bool(os.environ.get("FULCRUM_TEST_SWEEP"))
_PREPARED = {}


def sweep(whole, *, quick):
    """The whole of a long sweep if FULCRUM_TEST_SWEEP is set, as it is in `.ci/run`; otherwise a sample of it."""
    return whole if SWEEP else quick


@contextlib.contextmanager
def _environment(wanted):
    """Change only the variables that differ. `mock.patch.dict` sets them all, at a fifth of a command's cost."""
    present = dict(os.environ)
    with pytest.MonkeyPatch.context() as patch:
        for name in present.keys() - wanted.keys():
            patch.delenv(name)
        for name, value in wanted.items() - present.items():
            patch.setenv(name, value)
        yield


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Game:
    def __init__(self, folder, *, box=True, copies=False):
        """With `copies`, a set-up that an earlier test played is copied, with the same campaign id and times."""
        self.copies = copies
        self.folder = Path(folder).resolve()
        self.home = self.folder / "home"
        self.home.mkdir(parents=True)
        self.file = self.folder / "campaigns" / "testland.toml"
        self.journal = self.file.with_name("testland.journal.jsonl")
        self.env = {**os.environ, "FULCRUM_HOME": str(self.home), "COLUMNS": "80"}
        for name in ("FULCRUM_CAMPAIGN", "NO_COLOR"):
            self.env.pop(name, None)
        if box:
            shutil.copyfile(BOX, self.home / "box.toml")

    def run(self, line, typed=""):
        out, err = io.StringIO(), io.StringIO()
        with (
            _environment(self.env),
            mock.patch.object(sys, "stdin", io.StringIO(typed)),
            contextlib.chdir(self.folder),
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
        ):
            status = main(split(line) if isinstance(line, str) else line)
        return Ran(status, out.getvalue(), err.getvalue())

    def spawn(self, line, **how):
        """The same in a real process."""
        how = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": self.env} | how
        return subprocess.Popen([sys.executable, "-m", "fulcrum_cli", *split(line)], cwd=self.folder, **how)

    def __call__(self, *lines):
        """Run commands that must succeed, and return the last one's JSON."""
        for line in lines:
            ran = self.run(["--json", *split(line)])
            assert ran.status == 0, f"{line}: {ran.err}"
        return json.loads(ran.out.splitlines()[-1])

    def prepare(self, *lines):
        """Run commands that only set the scene, or copy the files that they made before from the same start."""
        if not self.copies:
            self(*lines)
            return self
        before = self._portable_files()
        # The date is there because a test may freeze the clock.
        key = (lines, frozenset(before.items()), self.env.get("FULCRUM_CAMPAIGN"), date.today())
        if key not in _PREPARED:
            self(*lines)
            _PREPARED[key] = self._portable_files()
            return self
        for name in before.keys() - _PREPARED[key].keys():
            (self.folder / name).unlink()
        for name, data in _PREPARED[key].items() - before.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(data.replace(b"<folder>", os.fsencode(self.folder)))
        return self

    def _portable_files(self):
        here = os.fsencode(self.folder)
        return {path.relative_to(self.folder): data.replace(here, b"<folder>") for path, data in self.files().items()}

    def text(self, line):
        ran = self.run(line)
        assert ran.status == 0, f"{line}: {ran.err}"
        return ran.out

    def said(self, line):
        """The text, however it was wrapped and aligned."""
        return " ".join(self.text(line).split())

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file() and path.suffix != ".lock"}

    def attempt(self, line):
        """Whether the rules allowed it. If they did not, nothing may have been recorded."""
        before, ran = self.journal.read_bytes(), self.run(line)
        assert ran.status == 0 or (ran.status == 1 and self.journal.read_bytes() == before), (line, ran)
        return ran.status == 0

    def refuses(self, line, saying, status=1):
        before, ran = self.files(), self.run(line)
        assert ran.status == status, ran
        assert self.files() == before
        assert saying in " ".join(ran.err.split()), ran.err

    @property
    def status(self):
        return self("status")

    def pilot(self, number):
        return next(pilot for who, pilot in self.status["pilots"].items() if who.endswith(str(number)))

    def draft(self, pilots=SHORT, length="short", new=""):
        return self.prepare(
            f"setup new Testland --length {length} --seed 1 {new}",
            *(f"setup pilot {pilot}" for pilot in pilots.split(",")),
            "setup gci North",
            "setup co 101",
            "setup zampolit 103",
        )

    def begin(self, *more, **draft):
        """Day 1, after any further set-up commands."""
        return self.draft(**draft).prepare(*(f"setup {line}" for line in more), "setup done --force")

    def fly(self, target, pilots):
        return self.prepare(f"day draw {target}", f"day select {target}", f"mission launch {pilots}")

    def arrive(self, pilots, *before, target=44):
        """On the board before Turn 1, everyone High in the NNE. `before` is what happens while they are placed."""
        return self.fly(target, pilots).prepare("board start", "board move nne high", *before, "board next")

    @property
    def board(self):
        return self("board")

    def edit(self, old, new, path=None):
        path = path or self.file
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), encoding="utf-8")


@contextlib.contextmanager
def fresh_game(**how):
    """For property tests, which need a new folder for each example."""
    with tempfile.TemporaryDirectory() as folder:
        yield Game(folder, copies=True, **how)


def to_step(game, step, turn=1):
    """Let the steps pass, and every enemy miss."""
    while ((board := game.board)["turn"], board["step"]) != (turn, step):
        assert board["step"] != "home-bound"
        game("board take --dice 1,1,auto" if board["incoming"] else "board next")
    return board


def replays(game):
    """Check that the last entry can be undone and redone, and that every entry replays from the journal alone."""
    status = game.status
    game("undo", "redo")
    assert game.status == status
    steps = timeline.in_effect(commit.read(game.file).entries())
    document = journal.fold(steps[:1])
    for entry in steps[1:]:
        played = replay.as_played(timeline.campaign_of(document, entry.seq), entry)
        document = changes.patch(document, entry.changes)
        after = timeline.campaign_of(document, entry.seq)
        assert played and replace(played.campaign, dice_rolled=after.dice_rolled) == after, entry.command
