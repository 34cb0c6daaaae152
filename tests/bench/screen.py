"""How quickly `ui` draws, in a pseudo-terminal of 80 by 24: `python tests/bench/screen.py`. POSIX only.

Each time runs from the key, or from the start of the process, to the last byte that it makes the program write.
"""

import json
import os
import pty
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

from advice import set_up, timed
from run import FULCRUM

QUIET = 0.25  # seconds with no output, after which the screen is taken to be drawn
ENTER, UNDO, DOWN = b"\r", b"\x1a", b"\x1b[B"


class Screen:
    def __init__(self, folder):
        self.line, device = pty.openpty()
        termios.tcsetwinsize(device, (24, 80))
        env = os.environ | {"FULCRUM_HOME": str(folder), "TERM": "xterm-256color"}
        start, command = time.perf_counter(), [FULCRUM, "ui", "-c", "campaigns/bench.toml"]
        self.process = subprocess.Popen(command, cwd=folder, env=env, stdin=device, stdout=device, stderr=device)
        drawn = b""
        while b"Undo" not in drawn or b"Loyalty" not in drawn:
            drawn += os.read(self.line, 65536)
        self.first = time.perf_counter() - start
        self.press(b"")

    def press(self, key):
        start = last = time.perf_counter()
        os.write(self.line, key)
        while select.select([self.line], [], [], QUIET)[0]:
            os.read(self.line, 65536)
            last = time.perf_counter()
        return last - start

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.line)


def follow_advice(folder, until):
    while not (commands := json.loads(timed(folder, FULCRUM, "advise", "--json")[2])["commands"])[0].startswith(until):
        (folder / "next.txt").write_text("\n".join(commands), encoding="utf-8")
        timed(folder, FULCRUM, "run", "next.txt")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        set_up(folder, None)
        floor = min(timed(folder, sys.executable, "floor.py", "one")[0] for _ in range(15))
        follow_advice(folder, "day select")
        screen, found = Screen(folder), {}
        time.sleep(0.3)
        found["a key, while a forecast runs"] = statistics.median(screen.press(DOWN) for _ in range(9))
        screen.close()
        firsts = []
        for what, until in (("a move, and the steps that follow it", "board move"), ("an attack", "board attack")):
            follow_advice(folder, "deck event over-target" if until == "board move" else until)
            follow_advice(folder, until)
            screen = Screen(folder)
            rounds = [(screen.press(ENTER), screen.press(UNDO)) for _ in range(9)]
            found[what], found[f"undoing {what}"] = map(statistics.median, zip(*rounds, strict=True))
            firsts.append(screen.first)
            screen.close()
    print(f"The floor: {floor * 1000:.0f} ms. The first screen: {min(firsts) / floor:.1f} x floor.")
    for what, seconds in found.items():
        print(f"{what:48}{seconds / floor:5.2f} x floor")


if __name__ == "__main__":
    main()
