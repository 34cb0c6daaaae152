"""Pipes, closed streams and code pages, in real processes."""

import os
import subprocess
import sys

import pytest
from support import ROOT, sweep

EXAMPLE = ROOT / "campaigns" / "example.txt"


def into_a_closed_pipe(game, line, *streams, **how):
    reader, writer = os.pipe()
    os.close(reader)
    process = game.spawn(line, **dict.fromkeys(streams, writer), **how)
    os.close(writer)
    return process


@pytest.mark.parametrize("flag", ["", "--json"])
def test_a_script_is_recorded_whole_though_nobody_reads_it(bare, flag):
    process = into_a_closed_pipe(bare, f'run "{EXAMPLE}" {flag}', "stdout")
    assert (process.communicate()[1], process.returncode) == (b"", 0)
    assert bare.status["phase"] == "ended"


@pytest.mark.parametrize(
    "streams", sweep([("stdout",), ("stderr",), ("stdout", "stderr")], quick=[("stdout", "stderr")])
)
@pytest.mark.parametrize(("line", "status"), [("summary --json", 1), ("summary --bad", 2), ("--help", 0), ("log", 0)])
def test_a_closed_pipe_leaves_the_exit_status_alone(game, streams, line, status):
    process = into_a_closed_pipe(game.begin(), line, *streams)
    process.communicate()
    assert process.returncode == status


def test_piped_answers_are_recorded_though_nobody_reads_the_questions(game):
    process = into_a_closed_pipe(game.begin(), "play", "stdout", stdin=subprocess.PIPE)
    process.communicate(b"Lecture so=-1\n16\n")
    assert (process.returncode, game.status["so"], game.status["drawn"]) == (0, 29, [16])


@pytest.mark.parametrize("line", ["play", "run -"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_piped_text_is_utf_8_whatever_the_code_page(game, line, end):
    process = game.begin().spawn(line, stdin=subprocess.PIPE, env=game.env | {"PYTHONIOENCODING": "cp1252"})
    process.communicate(f"\ufeffnote Köthen{end}\ufeffnote Мир{end}".encode())
    assert [entry["command"] for entry in game("history --last 2")["entries"]] == ["note Köthen", "note Мир"]


def test_piped_output_is_utf_8(game):
    assert "Köthen Мир".encode() in game.begin().spawn("note Köthen Мир").communicate()[0]


def test_piped_bytes_that_are_not_utf_8_are_refused(game):
    process = game.begin().spawn("play", stdin=subprocess.PIPE)
    assert b"not text" in process.communicate("note Köthen\n".encode("cp1252"))[1]
    assert game("history")["entries"][-1]["command"].endswith("setup done --force")


def test_the_null_device_is_no_terminal(bare):
    process = bare.spawn("setup new X", stderr=subprocess.DEVNULL)
    process.communicate()
    assert process.returncode == 1


@pytest.mark.skipif(sys.platform == "win32", reason="closes a descriptor between fork and exec")
@pytest.mark.parametrize(("line", "status"), [("play", 0), ("run -", 2), ("status", 0)])
def test_standard_input_may_be_closed(game, line, status):
    process = game.begin().spawn(line, preexec_fn=lambda: os.close(0))
    assert (b"Traceback" in process.communicate()[1], process.returncode) == (False, status)


def test_a_script_in_the_home_folder(game):
    (game.begin().folder / "s.txt").write_text("note found")
    game.env |= {"HOME": str(game.folder), "USERPROFILE": str(game.folder)}
    assert game("run ~/s.txt")["facts"][0]["text"] == "Noted: found"
