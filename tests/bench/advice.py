"""The policy's strength and the forecast's speed: `python tests/bench/advice.py [CAMPAIGNS [BOX [RELEASE]]]`.

It plays the hard practice campaign; or the first sheet of BOX, which must have Pilots with the squadron's numbers.
RELEASE is the `fulcrum` of an older release, whose `demo` is then timed beside today's.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

from run import FLOOR, FULCRUM

SQUADRON = "21 skilled, 11 average, 22 average, 23 average, 24 average, 12 green, 32 green, 33 newbie"
OFFICERS = ("gci Hilltop", "co 21", "zampolit", "skill 21 practice-bombardier", "done")


def timed(folder, *command):
    """Seconds, peak megabytes, and what it printed."""
    start = time.perf_counter()
    env = os.environ | {"FULCRUM_HOME": str(folder)}
    process = subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True)
    printed = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 2**10, printed


def set_up(folder, box):
    new = "Bench --practice --sheet hard"
    if box:
        shutil.copy(box, folder / "box.toml")
        new = f'"{next(iter(tomllib.loads(Path(box).read_text(encoding="utf-8"))["sheets"]))}"'
    steps = [f"new {new} --length short --seed 1", *(f"pilot {each}" for each in SQUADRON.split(",")), *OFFICERS]
    (folder / "setup.txt").write_text("".join(f"setup {step}\n" for step in steps), encoding="utf-8")
    (folder / "floor.py").write_text(FLOOR, encoding="utf-8")
    timed(folder, FULCRUM, "run", "setup.txt")


def forecast(folder, runs, jobs):
    seconds, megabytes, printed = timed(
        folder, FULCRUM, "forecast", "campaign", "--json", "--seed", "1", "--runs", str(runs), "--jobs", str(jobs)
    )
    return seconds, megabytes, json.loads(printed)


def demo(folder, fulcrum):
    """Seconds a Mission, through the files."""
    seconds = missions = 0
    for seed in range(1, 6):
        took, _, printed = timed(folder, fulcrum, "demo", "--seed", str(seed), "--json")
        journal = Path(json.loads(printed)["file"]).with_suffix(".journal.jsonl")
        seconds += took
        missions += (folder / journal).read_text(encoding="utf-8").count('"command":"debrief')
    return seconds / missions


def main(campaigns="200", box=None, release=None):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        set_up(folder, box)
        floor = min(timed(folder, sys.executable, "floor.py", "one")[0] for _ in range(15))
        _, few, _ = forecast(folder, 10, 1)
        one, many, found = forecast(folder, int(campaigns), 1)
        two, _, _ = forecast(folder, int(campaigns), 2)
        demos = [demo(folder, each) / floor for each in (FULCRUM, release)] if release else []
    print(f"The floor: {floor * 1000:.0f} ms. {found['runs']} campaigns, {found['missions']} Missions.")
    for key, each in (*((key, found[key]) for key in ("vp", "missing", "defeat")), *found["ratings"].items()):
        print(f"{key:10}{each['mean']:7.2f}  ({each['low']:.2f} to {each['high']:.2f})")
    print(f"A Mission on one core: {one / found['missions'] / floor:.2f} x floor.")
    print(f"Two cores: {one / two:.2f} times as fast.")
    print(f"Peak memory: {few:.0f} MB for 10 runs, {many:.0f} MB for {campaigns}.")
    if demos:
        print(f"A Mission of demo: {demos[0]:.1f} x floor; of the release's, {demos[1]:.1f}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
