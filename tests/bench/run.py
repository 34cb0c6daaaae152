"""The benchmark: `python tests/bench/run.py [ROUNDS]`, with the `bench` extra installed. POSIX only.

Whole processes are timed round after round in shuffled order, and the best time of each is kept: noise only ever adds.
"""

import json
import os
import platform
import pty
import random
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import timeit
from pathlib import Path

import fixtures

FULCRUM = str(Path(sys.executable).with_name("fulcrum"))
FLOOR = """import typer
app = typer.Typer()
@app.command()
def one(): print(1)
@app.command()
def two(): print(2)
app()
"""
SCRIPTED = 200  # commands in the timed script
BULK = 200_000
IMPORTED = 2000  # rows


def terminal():
    """A pseudo-terminal whose screen is thrown away."""
    screen, device = pty.openpty()

    def drain():
        while os.read(screen, 65536):
            pass

    threading.Thread(target=drain, daemon=True).start()
    return device


TERMINAL = terminal()


class Table:
    def __init__(self, folder, history):
        self.folder = Path(folder, str(history))
        (self.folder / "home").mkdir(parents=True)
        (self.folder / "home" / "box.toml").write_text(fixtures.box(), encoding="utf-8")
        (self.folder / "floor.py").write_text(FLOOR, encoding="utf-8")
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(("FULCRUM", "PYTHONDONT"))}
        self.env["FULCRUM_HOME"] = str(self.folder / "home")
        self.write("campaign.txt", fixtures.campaign(history))
        self.write("script.txt", ["mission stress 106=1", "mission stress 106=-1"] * (SCRIPTED // 2))
        self.write("answers.txt", ["106=1", "106=-1"] * (SCRIPTED // 2))
        self.write("pilots.csv", fixtures.pilot_rows(IMPORTED))
        self.write("empty.txt", [])
        self.write("terminal", [])
        self.env["TERM"] = "xterm-256color"
        self.time([FULCRUM, "run", "campaign.txt"], restore=False)
        for name in ("campaigns", "home"):
            shutil.copytree(self.folder / name, self.folder / "kept" / name)
        self.entries = (self.folder / "campaigns" / "bench.journal.jsonl").read_bytes().count(b"\n")

    def write(self, name, lines):
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")

    def time(self, command, stdin="empty.txt", *, restore=True):
        """Seconds, and peak megabytes. The campaign is then put back, and synced at no cost to the next run."""
        out = TERMINAL if stdin == "terminal" else subprocess.DEVNULL
        with (self.folder / stdin).open("rb") as answers:
            start = time.perf_counter()
            process = subprocess.Popen(command, cwd=self.folder, env=self.env, stdin=answers, stdout=out)
            _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, status
        if status:
            sys.exit(f"failed: {command}")
        if restore:
            (self.folder / "home" / "remembered.toml").unlink(missing_ok=True)
            shutil.copytree(self.folder / "kept", self.folder, dirs_exist_ok=True)
            os.sync()
        return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def processes(table, long, rounds):
    def fulcrum(line, at=table, stdin="empty.txt"):
        return at, [FULCRUM, *line.split()], stdin

    jobs = {
        "floor": (table, [sys.executable, "floor.py", "one"], "empty.txt"),
        "mission stress": fulcrum("mission stress 106=1 --json"),
        "mission arm (reads the box)": fulcrum("mission arm 106 Bomb-5 --json"),
        "roll enemy --pilot": fulcrum("roll enemy Foe-40 --pilot 106 --json"),
        "debrief": fulcrum("debrief --hits 20 --json"),
        "terminal: mission stress": fulcrum("mission stress 106=1", stdin="terminal"),
        "terminal: debrief": fulcrum("debrief --hits 20", stdin="terminal"),
        "terminal: status": fulcrum("status", stdin="terminal"),
        "terminal: lookup": fulcrum("lookup hard", stdin="terminal"),
        "terminal: lookup, a question": fulcrum("lookup can I abort", stdin="terminal"),
        "roll csar --seed 1 --json": fulcrum("roll csar --seed 1 --json"),
        "roll --seed 1 --json": fulcrum("roll --seed 1 --json"),
        "Tab: Pilots": fulcrum("__complete = mission stress"),
        "Tab: weapons": fulcrum("__complete = mission arm 106"),
        "plan": fulcrum("plan --budget 8"),
        f"card import, {IMPORTED} rows": fulcrum("card import pilots.csv --json"),
        "run": fulcrum("run script.txt"),
        "run, empty": fulcrum("run empty.txt"),
        "play": fulcrum("play", stdin="answers.txt"),
        "play, empty": fulcrum("play"),
        "bulk": fulcrum(f"roll d10 --mod 2 --seed 1 --times {BULK}"),
    }
    for line in ("mission stress 106=1", "check", "report --format html", "amend 18 note Mended"):
        jobs |= {f"1x {line}": fulcrum(line), f"10x {line}": fulcrum(line, long)}
    runs = {name: [] for name in jobs}
    for turn in range(rounds + 1):
        for name, (at, command, stdin) in random.Random(turn).sample(list(jobs.items()), len(jobs)):
            slow = runs[name] and runs[name][0][0] > 0.5
            if not slow or turn % 4 == 1:
                runs[name].append(at.time(command, stdin))
    return {name: (min(s for s, _ in found[1:]), max(m for _, m in found[1:])) for name, found in runs.items()}


def best(work, number):
    return min(timeit.repeat(work, number=number, repeat=7)) / number


def strike():
    """24 weapons of 6 kinds. Each side builds its dice from the Attack numbers, every time."""
    from fractions import Fraction

    import icepool

    from fulcrum_cli.model.facts import Term
    from fulcrum_cli.odds.exact import total_hits
    from fulcrum_cli.rules.combat.shots import Shot

    kinds = [((3, 5, 7, 9), 1), ((7, 10), 2), ((5, 8, 11), 0), ((4, 8), -1), ((6, 9), 1), ((3, 5, 7), 0)]

    def ours():
        return total_hits([Shot("Bomb", numbers, (Term(mod, "modifier"),)) for numbers, mod in kinds] * 4)

    def theirs():
        dice = [
            (icepool.d10 + mod).map(lambda roll, n=numbers: sum(roll >= each for each in n)) for numbers, mod in kinds
        ]
        whole = sum(4 @ die for die in dice)
        return {hits: Fraction(ways, whole.denominator()) for hits, ways in whole.items()}

    if ours() != theirs():
        sys.exit("the odds differ from icepool's")
    return best(ours, 20), best(theirs, 20)


def main():
    import d20

    rounds = int(sys.argv[1]) if sys.argv[1:] else 21
    with tempfile.TemporaryDirectory() as folder:
        table, long = Table(folder, 1), Table(folder, 10)
        plan = subprocess.run(
            [FULCRUM, "plan", "--budget", "8", "--json"],
            cwd=table.folder,
            env=table.env,
            capture_output=True,
            check=True,
        )
        found = processes(table, long, rounds)
    floor = found["floor"][0]
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    print(
        f"Box {len(fixtures.box()) // 1024} kB; journals of {table.entries} and {long.entries} entries; {rounds} rounds"
    )
    for name, (seconds, megabytes) in found.items():
        print(f"{name:32}{seconds * 1000:8.0f} ms {seconds / floor:7.2f} x floor {megabytes:5.0f} MB")
    for name in ("run", "play"):
        print(
            f"A command inside {name}: {(found[name][0] - found[f'{name}, empty'][0]) / SCRIPTED / floor:.3f} x floor"
        )
    for name in (name[3:] for name in found if name.startswith("1x ")):
        print(f"10x the history, {name}: {found[f'10x {name}'][0] / found[f'1x {name}'][0]:.2f} times as long")
    print(f"The plan is {'exact' if json.loads(plan.stdout)['exact'] else 'not exact'}")
    rate, peer = BULK / found["bulk"][0], 1 / best(lambda: str(d20.roll("1d10+2")), 2000)
    print(f"Bulk rolls: {rate:,.0f} a second with start-up; d20 {peer:,.0f} without; {rate / peer:.1f} times")
    ours, theirs = strike()
    print(f"24-weapon odds: {ours * 1000:.2f} ms; icepool {theirs * 1000:.2f} ms, and equal; {ours / theirs:.2f} times")


if __name__ == "__main__":
    main()
