"""Ctrl-C never skips a line, and never passes for success."""

import json
import signal
import sys

import pytest

from fulcrum_cli import main


def pressed_at_call(number, game, line, typed=""):
    """Run a command with Ctrl-C pressed as the program makes that call. None if it makes fewer."""
    calls = 0

    def count(frame, event, _):
        nonlocal calls
        within = frame
        while within and within.f_code is not main.__code__:
            within = within.f_back
        if within and "fulcrum_cli" in frame.f_code.co_filename and not frame.f_code.co_flags & 0x20:  # no generator
            calls += 1
            if calls == number:
                sys.settrace(None)
                signal.raise_signal(signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job would ignore it
    sys.settrace(count)
    try:
        ran = game.run(line, typed)
    finally:
        sys.settrace(None)
        signal.signal(signal.SIGINT, handler)
    return ran if calls >= number else None


def notes(game):
    return [entry["command"] for entry in game("history")["entries"][1:]]


@pytest.mark.parametrize(("line", "typed"), [("note 1", ""), ("run s.txt", ""), ("play", "note 1\nnote 2\nnote 3\n")])
def test_at_any_moment_it_exits_130_and_leaves_no_gap(game, line, typed):
    game("setup new Testland --length short")
    (game.folder / "s.txt").write_text("note 1\nnote 2\nnote 3\n")
    start, number, counts = game.files(), 20, set()
    while ran := pressed_at_call(number, game, line, typed):
        assert ran.status == 130, number
        recorded = notes(game)
        assert recorded == ["note 1", "note 2", "note 3"][: len(recorded)], number
        counts.add(len(recorded))
        for path, data in start.items():
            path.write_bytes(data)
        number += 5 + number // 8
    assert {0, 1} <= counts


def test_a_script_names_the_last_line_that_it_ran(game, monkeypatch):
    game("setup new Testland --length short")
    monkeypatch.setattr("os.fsync", lambda _: (monkeypatch.undo(), signal.raise_signal(signal.SIGINT)))
    (game.folder / "s.txt").write_text("# three notes\nnote 1\nnote 2\nnote 3\n")
    ran = game.run("run s.txt --json")
    assert (ran.status, notes(game)) == (130, ["note 1"])
    assert json.loads(ran.out.splitlines()[-1])["error"]["code"] == "interrupted"
    assert "line 2" in ran.err


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
@pytest.mark.parametrize("long_work", ["forecast campaign --runs 100000 --jobs 1", "roll d10 --times 100000000"])
def test_cutting_long_work_short_stops_its_script_too(game, long_work):
    game("setup new Testland --practice --length short", "setup random")
    (game.folder / "s.txt").write_text(f"note before\n{long_work}\nnote after\n")
    with game.spawn("run s.txt") as process:
        while long_work.encode() not in process.stdout.readline():
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
    assert process.returncode == 130
    assert notes(game)[-1] == "note before"
