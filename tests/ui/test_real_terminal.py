"""`ui` as a process of its own, in a pseudo-terminal."""

import os
import signal

import pytest
from terminal import Terminal


def practice_on_day_1(terminal):
    terminal.wait("whole set-up")
    terminal.press("\r")
    terminal.wait("Zampolit card")


def opened(game):
    return Terminal(lambda **how: game.spawn("ui --practice", env=game.env | {"TERM": "xterm-256color"}, **how))


def test_ctrl_q_leaves_cleanly(bare):
    with opened(bare) as terminal:
        practice_on_day_1(terminal)
        terminal.press("\x11")
        terminal.wait(r"\x1b\[\?1049l", raw=True)  # back from the alternate screen
        assert terminal.process.wait(30) == 0


def test_a_killed_screen_loses_nothing(bare):
    with opened(bare) as terminal:
        practice_on_day_1(terminal)
    bare("check")
    assert bare("history")["entries"][-1]["command"] == "setup done"


@pytest.mark.sweep
def test_a_terminal_that_is_closed_leaves_no_process_behind(bare):
    with opened(bare) as terminal:
        terminal.wait("whole set-up")
        terminal.press("\x0eunfinished")
        terminal.wait("unfinished")
        with open(os.devnull, "rb") as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), terminal.master)  # which closes the terminal
        terminal.process.send_signal(signal.SIGHUP)
        terminal.process.wait(30)
    assert bare("history")["entries"][-1]["command"] == "note unfinished"


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_restores_the_terminal_and_records_the_note_in_hand(bare, name):
    with opened(bare) as terminal:
        terminal.wait("whole set-up")
        terminal.press("\x0eunfinished")
        terminal.wait("unfinished")
        terminal.process.send_signal(signal.Signals[name])
        terminal.wait(r"\x1b\[\?1049l", raw=True)
        assert terminal.process.wait(30) == 128 + signal.Signals[name]
    assert bare("history")["entries"][-1]["command"] == "note unfinished"
