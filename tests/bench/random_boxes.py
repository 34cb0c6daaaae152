"""The policy on boxes that it was not tuned on: `python tests/bench/random_boxes.py [CAMPAIGNS]`.

It plays CAMPAIGNS on each of ten invented boxes in one process, as a forecast does, and times a Mission.
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).parents[1]))

from rehearsing import begun, invented_box
from run import FLOOR

from fulcrum_cli.advice import playing_on, policy
from fulcrum_cli.advice.rehearsal import Rehearsal
from fulcrum_cli.model.actions.mission import Debrief

BOXES, INTERCEPTOR_BOXES, FIRST_BOX = 10, 3, 500


def floor():
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", FLOOR, "one"], check=True, capture_output=True)
    return time.perf_counter() - began


def played(campaign, seed, until="ended"):
    """Return the campaign when it reaches that phase, and the number of Missions on the way."""
    env, missions = Rehearsal(campaign.cards, seed), 0
    while campaign.phase != until:
        actions = policy.advise(campaign).actions
        missions += isinstance(actions[0], Debrief)
        campaign = playing_on.after(campaign, actions, env)
    return campaign, missions


def main(campaigns="100"):
    seconds, missions, floors, scores = 0, 0, [], []
    for number in range(BOXES):
        box = invented_box(FIRST_BOX + number, interceptor=number < INTERCEPTOR_BOXES)
        start, _ = played(begun(box, "Proving Ground"), "squadron", until="daily-operations")
        floors.append(min(floor() for _ in range(7)))
        began = time.process_time()
        for run in range(int(campaigns)):
            end, flown = played(start, f"{number} {run}")
            missions += flown
            scores.append(end.vp if end.outcome.cause == "completed" else 0)
        seconds += time.process_time() - began
    each, typical = seconds / missions, fmean(floors)
    print(f"{len(scores)} campaigns and {missions} Missions, with {fmean(scores):.2f} VP for each campaign.")
    print(f"A Mission: {each * 1000:.1f} ms, which is {each / typical:.2f} x the floor of {typical * 1000:.0f} ms.")


if __name__ == "__main__":
    main(*sys.argv[1:])
