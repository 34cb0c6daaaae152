"""The VP that the policy loses by its choices: `python tests/bench/regret.py [CHOICES [SEED]]`.

It plays ten invented boxes, three of them for Interceptors, and samples CHOICES of each kind. Each is rolled out beside
some alternatives on the same dice. An alternative that leads there is scored against the policy's choice on fresh dice,
since the greatest of several noisy means would flatter it.
"""

import random
import sys
import time
from collections import defaultdict
from itertools import chain
from math import sqrt
from pathlib import Path
from statistics import fmean, variance

sys.path.insert(0, str(Path(__file__).parents[1]))

from msgspec.structs import replace
from rehearsing import begun, invented_box

from fulcrum_cli.advice import playing_on, policy
from fulcrum_cli.advice.planning import worth
from fulcrum_cli.advice.rehearsal import Rehearsal
from fulcrum_cli.model.actions import board, day, mission
from fulcrum_cli.model.board import TARGET
from fulcrum_cli.model.display import ALL_AREAS
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.model.vocabulary import TRACKS
from fulcrum_cli.rules.board import sighting
from fulcrum_cli.rules.campaign import daily_ops
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.queries import loadout

BOXES, INTERCEPTOR_BOXES, CAMPAIGNS = 10, 3, 2
ALTERNATIVES, DICE_TO_CHOOSE, DICE_TO_SCORE = 3, 8, 24


def other_targets(campaign, _):
    drawn = daily_ops.in_play(campaign)
    pairs = [day.SelectTargets(one, other) for one in drawn for other in (None, *drawn) if other != one]
    return [(each,) for each in (*pairs, day.DownTime(), board.DealTarget())]


def other_crews(campaign, actions):
    launch = actions[0]
    resting = [who for who in crew.fit_to_fly(campaign) if who not in launch.pilots]
    fewer = [tuple(each for each in launch.pilots if each != who) for who in launch.pilots]
    crews = [*fewer, *((*kept, who) for kept in (*fewer, launch.pilots) for who in resting)]
    return [(replace(launch, pilots=each),) for each in crews if each]


def other_loads(campaign, actions):
    """One Aircraft carries as many as it can of one weapon, and the policy arms the rest."""
    for arm in actions:
        for name in loadout.allowed(campaign, arm.pilot):
            loads = ((mission.Arm(arm.pilot, ((count, name),)),) for count in range(8, 0, -1))
            if load := next((each for each in loads if is_legal(campaign, each)), None):
                yield load


def other_moves(campaign, _):
    flight = tuple(campaign.mission.airborne)
    moves = [(board.Move(flight, area, height), board.Advance()) for area in ALL_AREAS for height in ("low", "high")]
    return [*moves, (board.Advance(),), (board.Leave(),)]


def other_attacks(campaign, actions):
    found = [(board.Advance(),)]
    for who in campaign.board.aircraft:
        for key in (TARGET, *campaign.board.enemies):
            for shot in sighting.options(campaign, who, [key]):
                loads = [((count, shot.weapon, None),) for count in {1, shot.carried}]
                found += [(board.Attack(load, pilot=who, at=key, sa=True),) for load in loads]
    return found


def other_reactions(_, actions):
    evades = getattr(actions[0], "evade", None)
    return [(board.TakeFire(each),) for each in (False, True) if each != evades]


def other_evenings(_, actions):
    return [(replace(actions[0], fizkultura=not actions[0].fizkultura),)]


KINDS = {
    "Targets": other_targets,
    "crew": other_crews,
    "loads": other_loads,
    "moves": other_moves,
    "attacks": other_attacks,
    "reactions": other_reactions,
    "Fizkultura": other_evenings,
}


def kind_of(campaign, action):
    match action:
        case day.SelectTargets() | day.DownTime() | board.DealTarget():
            return "Targets" if daily_ops.in_play(campaign) else None
        case mission.Launch():
            return "crew"
        case mission.Arm():
            return "loads"
        case board.TakeFire() | board.Suppress():
            return "reactions"
        case day.DailySummary():
            return "Fizkultura" if campaign.day < campaign.days else None
        case board.Move() | board.Leave() | board.Advance() | board.Attack() | board.Identify() | board.Escort():
            steps = {"placement": "moves", "move": "moves", "fast": "attacks", "slow": "attacks"}
            return steps.get(campaign.board.step)
    return None


def is_legal(campaign, actions):
    try:
        playing_on.after(campaign, actions, Rehearsal(campaign.cards))
    except FulcrumError:
        return False
    return True


def choices_made(seed):
    """Return the policy's choices that had an alternative, by kind; and the number of Missions."""
    found, missions = defaultdict(list), 0
    for number in range(BOXES):
        start = begun(invented_box(100 + number, interceptor=number < INTERCEPTOR_BOXES), "Proving Ground")
        for run in range(CAMPAIGNS):
            campaign, env = start, Rehearsal(start.cards, f"{seed} {number} {run}")
            while actions := policy.advise(campaign).actions:
                if kind := kind_of(campaign, actions[0]):
                    others = (each for each in KINDS[kind](campaign, actions) if each != actions)
                    if any(is_legal(campaign, each) for each in others):
                        found[kind].append((campaign, actions))
                missions += isinstance(actions[0], mission.Debrief)
                campaign = playing_on.after(campaign, actions, env)
    return found, missions


def rolled_out(campaign, actions, seed):
    """Play on to the debrief, or from outside a Mission to the next Daily Summary, and return the value there."""
    first = playing_on.after(campaign, actions, Rehearsal(campaign.cards, f"{seed} first"))
    for end in chain([first], playing_on.states(first, seed)):
        is_debriefed = campaign.mission and (not end.mission or end.mission.target != campaign.mission.target)
        if is_debriefed or end.phase == "daily-summary":
            break
    return value(campaign, end)


def value(start, end):
    """Return the VP in hand, with what is left for later Days at the policy's prices."""
    if end.outcome:
        return end.vp if end.outcome.cause == "completed" else 0
    price = worth.prices(replace(start, day=end.day))
    found = end.vp + price.so * end.so - price.loss * sum(bool(each.absent) for each in end.pilots.values())
    found -= price.stress * sum(worth.strain(end, who, end.pilots[who].stress) for who in end.present)
    found -= sum(worth.harm(end, target, price) for target in end.improvements)
    unmoved = replace(end, tracks=start.tracks, today=replace(end.daybook, queued={}))
    for track in TRACKS:
        queued = sum(term.amount for term in end.daybook.queued.get(track, ()))
        found += max(-end.vp, worth.of_move(unmoved, track, end.tracks[track] + queued - start.tracks[track]))
    return found


def regret(campaign, actions, kind, rng):
    """Return what the best of some alternatives gains on fresh dice, and that alternative."""
    legal = [each for each in KINDS[kind](campaign, actions) if each != actions and is_legal(campaign, each)]
    seeds = [str(rng.random()) for _ in range(DICE_TO_CHOOSE + DICE_TO_SCORE)]
    choosing, scoring = seeds[:DICE_TO_CHOOSE], seeds[DICE_TO_CHOOSE:]
    own, leads = [rolled_out(campaign, actions, seed) for seed in choosing], {}
    for other in rng.sample(legal, min(ALTERNATIVES, len(legal))):
        gains = [rolled_out(campaign, other, seed) - mine for seed, mine in zip(choosing, own, strict=True)]
        leads[other] = fmean(gains) - sqrt(variance(gains) / len(gains))  # it must lead by a standard error
    best = max(leads, key=leads.get)
    if leads[best] <= 0:
        return 0.0, None
    return fmean(rolled_out(campaign, best, seed) - rolled_out(campaign, actions, seed) for seed in scoring), best


def main(count="30", seed="1"):
    made, missions = choices_made(seed)
    rng, rows, losses = random.Random(seed), {}, []
    print(f"{missions} Missions. VP lost for each, with a 95% margin:")
    for kind in KINDS:
        sample = rng.sample(made[kind], min(int(count), len(made[kind])))
        lost = []
        for campaign, actions in sample:
            gain, better = regret(campaign, actions, kind, rng)
            lost.append(gain)
            losses.append((gain, campaign, actions, better))
        each = len(made[kind]) / missions
        rows[kind] = mean, error = each * fmean(lost), each * 1.96 * sqrt(variance(lost) / len(lost))
        print(f"{kind:12}{mean:6.2f} +/- {error:.2f}   {len(sample)} sampled; {each:.1f} a Mission", flush=True)
    total, error = sum(mean for mean, _ in rows.values()), sqrt(sum(error**2 for _, error in rows.values()))
    print(f"{'in all':12}{total:6.2f} +/- {error:.2f}   in {time.process_time():.0f} s of CPU\n\nThe largest losses:")
    for gain, campaign, actions, better in sorted(losses, key=lambda each: -each[0])[:12]:
        where = f"Day {campaign.day}{', Interceptors' * campaign.interceptor}"
        print(f"{gain:.2f}  {where}. {policy.advise(campaign).why}\n      {actions}\n      {better}")


if __name__ == "__main__":
    main(*sys.argv[1:])
