"""A player at the full screen, who has only the keyboard."""

import asyncio
import contextlib
import logging.handlers
import os
from unittest import mock

from support import ROOT
from textual import events
from textual.app import App
from textual.keys import _character_to_key

from fulcrum_cli.catalog import PARSER
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.play.terminal import Terminal
from fulcrum_cli.session.session import Session
from fulcrum_cli.store.home import Home
from fulcrum_cli.ui import background
from fulcrum_cli.ui.app import FulcrumApp

NAMED = {"⏎": "enter", "↓": "down", "↑": "up", "←": "left", "→": "right", "⇥": "tab", "⎋": "escape", " ": "space"}


class Host(App):
    """For one dialog on its own."""

    CSS_PATH = ROOT / "src" / "fulcrum_cli" / "ui" / "app.tcss"
    ENABLE_COMMAND_PALETTE = False


def shell_of(game, *, named=False):
    return Shell(Session(Home(game.home), str(game.file) if named else None), PARSER, Terminal())


class Keys:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.count = app, pilot, 0

    async def type(self, text):
        await self.press(*(NAMED.get(key, key) for key in text))

    async def touch_type(self, text):
        """Each key waits for the last, but not for the screen to be drawn."""
        self.count += len(text)
        for key in text:
            await self.burst(key)
        await self.pilot.pause()

    async def press(self, *keys):
        self.count += len(keys)
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def settle(self):
        """Until every input has had its effect."""
        await self.pilot.pause(0)
        if self.app.return_code is None:
            await asyncio.wait_for(self.app.inputs.join(), 60)

    async def burst(self, text):
        """All at once, as from a fast typist on a slow machine."""
        for key in text:
            name = NAMED.get(key, _character_to_key(key) if len(key) == 1 else key)
            character = " " if name == "space" else key if len(key) == 1 and key not in NAMED else None
            self.app.post_message(events.Key(name, character))
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def command(self, line):
        await self.burst(":")
        await self.paste(line)
        await self.burst("⏎")

    async def click(self, where, times=1):
        """On a text or a cell, as a terminal reports it."""
        if isinstance(where, str):
            where = next((row.index(where), y) for y, row in enumerate(self.screen.splitlines()) if where in row)
        halves = [
            kind(None, *where, 0, 0, 1, False, False, False) for kind in (events.MouseDown, events.MouseUp) * times
        ]
        for event in halves:
            self.app.post_message(event)
        await self.settle()

    @property
    def moment(self):
        return self.app.main.moment

    @property
    def prompt(self):
        return self.app.main.prompt

    @property
    def topic(self):
        """The command that the question due is about, or else its title. None while a dialog is open."""
        due = self.app.main.due
        return (due.line.tag() if due.line else due.title) if self.app.screen is self.app.main else None

    @property
    def labels(self):
        return [choice.label for choice in self.app.screen.menu.shown]

    @property
    def screen(self):
        """What is on it, as text."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def until(self, holds, seconds=20):
        for _ in range(seconds * 20):
            if holds():
                return
            await self.pilot.pause(0.05)
        raise AssertionError(self.screen)


def at_the_screen(game, play, *, first=(), size=(80, 24), forecasts=False, named=True):
    """Run `play(keys)` on the game's campaign, or from the start if it is not `named`."""

    async def run():
        app = FulcrumApp(shell_of(game, named=named), first)
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            return await play(Keys(app, pilot))

    pause = background.PAUSE if forecasts else 3600
    faults = logging.handlers.BufferingHandler(100)  # which the screen outlives, but a test must not
    with (
        mock.patch.object(logging.getLogger("fulcrum_cli"), "handlers", [faults]),
        mock.patch.dict(os.environ, game.env, clear=True),
        contextlib.chdir(game.folder),
        mock.patch.object(background, "PAUSE", pause),
    ):
        try:
            return asyncio.run(run())
        finally:
            if faults.buffer:
                raise faults.buffer[0].exc_info[1]
