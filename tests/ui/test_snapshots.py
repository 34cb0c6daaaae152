"""Ten screens, held to their pictures. After a change that is meant, run this with --snapshot-update."""

import os
from unittest import mock

import pytest
from keys import Keys, shell_of

from fulcrum_cli.ui import background
from fulcrum_cli.ui.app import FulcrumApp


def set_up(game):
    game("setup new Testland --length short --seed 1")


def targets_drawn(game):
    game.begin()("day draw 16", "day draw 10", "day draw 44")


def pre_flight(game):
    game.begin()("day draw 44", "day select 44")


def in_flight(game):
    game.begin().fly(44, "102 245")


def on_the_board(game):
    game.begin().arrive("102 245")("board next", "board next", "board next")


SCREENS = {
    "campaigns": (None, ""),
    "set-up": (set_up, ""),
    "targets": (targets_drawn, ""),
    "crew": (pre_flight, "62"),
    "in-flight": (in_flight, "6+"),
    "arming": (in_flight, "w"),
    "form": (in_flight, ":card weapon Dart⏎"),
    "board": (on_the_board, ""),
    "look-up": (in_flight, "?hard"),
    "box": (in_flight, ["f5"]),
}


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_looks_as_it_did(game, name, snap_compare, monkeypatch):
    start, typed = SCREENS[name]
    if start:
        start(game)
    monkeypatch.chdir(game.folder)
    monkeypatch.setattr(background, "PAUSE", 3600)

    async def play(pilot):
        await pilot.pause()
        await Keys(pilot.app, pilot).type(typed)
        for line in pilot.app.screen.query("Input"):
            line.cursor_blink = False

    with mock.patch.dict(os.environ, game.env, clear=True):
        assert snap_compare(FulcrumApp(shell_of(game, named=bool(start))), terminal_size=(80, 24), run_before=play)
