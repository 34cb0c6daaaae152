"""Arming a flight. Each starts full of his best free weapon, and trades it for whatever raises the Mission's worth."""

from collections import Counter
from functools import lru_cache
from math import exp
from typing import NamedTuple

from msgspec import Struct

from fulcrum_cli.advice.planning import chances, routes
from fulcrum_cli.advice.planning.arsenal import Kit, Weapon
from fulcrum_cli.advice.planning.defenses import Defender
from fulcrum_cli.advice.planning.job import OBJECTIVE, Job
from fulcrum_cli.advice.planning.worth import Prices
from fulcrum_cli.model.vocabulary import Altitude

BANDIT_SHOTS = 1.5  # that a Bandit who is left alone fires before the flight is at an Approach, and then one more
FIRST_SHOT = 0.25  # the share of those that no missile is in time for
KILLS = 0.8  # of the missiles that would hit, the share that stops a Bandit in time
MOST_KILLS = 1.8  # for one Pilot, who makes one attack a Turn
BURSTS = 2  # of Cannon, at Air Objectives
WASTE = 0.5  # more work for a Site Objective, as bombs are dropped on it in salvos
DIVERTED = 0.4  # more work in the air for each Bandit, as missiles go at it too
DECISIVE = 0.9  # the share of the attacks on an Objective that Destroy it
DOUBTFUL = 0.5  # below this chance, a second way of arming is tried
HURT = 0.8  # the Aircraft put out of the fight by one unit of danger
HARM = 0.3  # what a unit of danger costs in all, as a share of an Aircraft shot down


class Load(Struct, frozen=True):
    """One Aircraft's counters, and what they come to."""

    extras: tuple[Weapon, ...]  # all but the filling
    counters: dict[str, int]
    means: list[float]  # of his work on each task
    variances: list[float]
    far: float  # the share of that work that is done from outside the Center
    early: float  # and the share that is done before the last Turn
    attacks: int  # that he has time for
    nuclear: float
    kills: float
    guard: float
    exposed: float  # the share of shots that his ECM lets through
    heights: set[Altitude]
    price: int


class Prospect(NamedTuple):
    worth: float
    chance: float


def _filled(kit: Kit, extras: tuple[Weapon, ...], left: Counter[str]) -> dict[Weapon, int]:
    """Fill the rest of one Pilot's payload from `left`, the supply that the others have not taken."""
    counts, room = dict.fromkeys(extras, 0), kit.payload
    for weapon in extras:
        counts[weapon] += 1
        room -= weapon.wp
    for weapon in kit.filling:
        taken = counts.get(weapon, 0)
        if room >= weapon.wp and (count := min(room // weapon.wp, left[weapon.name] - taken)) > 0:
            counts[weapon] = taken + count
            room -= count * weapon.wp
    return counts


def _load(kit: Kit, extras: tuple[Weapon, ...], left: Counter[str], tasks: int) -> Load:
    counts, means, variances = _filled(kit, extras, left), [0.0] * tasks, [0.0] * tasks
    work = far = early = nuclear = guard = kills = 0.0
    exposed, price, turns, heights = kit.exposed, 0, 0, set()
    for each, count in (*counts.items(), (kit.cannon, BURSTS)) if kit.cannon else counts.items():
        price += count * each.price
        guard += count * each.guard
        kills += count * each.kills
        if each.kind == "pod":
            exposed = min(exposed, each.exposed)
        elif each.kind == "nuclear":
            nuclear = max(nuclear, each.work)
        elif its_work := count * each.work:
            work, turns = work + its_work, max(turns, each.turns)
            early += its_work if each.turns > 1 else 0.0
            for at, (mean, variance) in enumerate(each.effort):
                means[at] += count * mean
                variances[at] += count * variance
            if each.reach or each.kind == "air":
                far += its_work
            elif each.height:
                heights.add(each.height)
    far, early, attacks = (far / work, early / work, turns + kit.sa) if work else (1.0, 1.0, 0)
    counters = {each.name: count for each, count in counts.items()}
    rest = (nuclear, min(kills, MOST_KILLS), guard, exposed, heights, price)
    return Load(extras, counters, means, variances, far, early, attacks, *rest)


def _strongest(kit: Kit, left: Counter[str], so: int) -> tuple[Weapon, ...]:
    """Take as many as he can carry and pay for, of whichever weapon then does most of the job."""

    def most(weapon: Weapon) -> int:
        return min(kit.payload // weapon.wp, left[weapon.name], so // weapon.price if weapon.price else kit.payload)

    tools = [each for each in kit.weapons if each.wp and each.work and each.kind != "nuclear"]
    best = max(tools, key=lambda each: most(each) * each.work, default=None)
    return (best,) * most(best) if best else ()


@lru_cache
def arm(kits: tuple[Kit, ...], job: Job, threat: Defender, stake: float, price: Prices) -> tuple[list[Load], Prospect]:
    """Choose the loads. Where free weapons give little hope, no one counter adds any, so bulk is tried."""
    armourer = _Armourer(kits, job, threat, stake, price)
    found = [armourer.improved(in_bulk=False)]
    if found[0][1].chance < DOUBTFUL:
        found.append(armourer.improved(in_bulk=True))
    return max(found, key=lambda each: (each[1].chance >= chances.HOPELESS, each[1].worth))


class _Armourer:
    def __init__(self, kits: tuple[Kit, ...], job: Job, threat: Defender, stake: float, price: Prices) -> None:
        self.kits, self.job, self.threat, self.stake, self.price = kits, job, threat, stake, price
        self.needs = [
            task.work + (DIVERTED * threat.bandits if task.is_in_the_air else WASTE * OBJECTIVE * task.objectives)
            for task in job.tasks
        ]

    def prospect(self, loads: list[Load]) -> Prospect:
        """Weigh the loads, each as far as its Aircraft is likely to get. The Center is entered only at need."""
        outer, inner = self._danger(loads)
        exposed = price = attacks = 0.0
        no_blast, shares, far, early = 1.0, [], [], []
        for kit, load in zip(self.kits, loads, strict=True):
            hurt = HURT * load.exposed / len(loads)
            arrives = exp(-hurt * outer)
            bombs = arrives if kit.first else arrives * exp(-hurt * inner)
            shares.append(load.far * arrives + (1 - load.far) * bombs)
            far.append(load.far)
            early.append(load.early)
            no_blast *= 1 - bombs * load.nuclear
            exposed, price, attacks = exposed + load.exposed / len(loads), price + load.price, attacks + load.attacks
        chance = self._chance(loads, shares, [1.0] * len(loads))
        from_afar = self._chance(loads, shares, far) if inner and min(far) < 1 else 1.0
        if self.threat.lost_turn and min(early) < 1:
            chance += self.threat.lost_turn * (self._chance(loads, shares, early) - chance)
        if self.job.objectives:  # each takes an attack of its own
            wanted = self.job.objectives + bool(self.job.hits)
            chance *= chances.of_reaching(wanted, DECISIVE * attacks, DECISIVE * (1 - DECISIVE) * attacks)
        chance = 1 - (1 - chance) * no_blast
        danger = outer + inner * (1 - from_afar)
        return Prospect(chance * self.stake - HARM * self.price.loss * exposed * danger - price * self.price.so, chance)

    def _chance(self, loads: list[Load], shares: list[float], parts: list[float]) -> float:
        """Return the chance of every task, from each Aircraft's chance to attack with that part of its load."""
        chance = 1.0
        for at, need in enumerate(self.needs):
            mean = variance = 0.0
            for place, load in enumerate(loads):
                share, part = shares[place], parts[place]
                work = part * load.means[at]
                mean += share * work
                variance += share * (part * load.variances[at] + (1 - share) * work * work)
            chance *= chances.of_reaching(need, mean, variance)
        return chance

    def _danger(self, loads: list[Load]) -> tuple[float, float]:
        """Return the danger as far as an Approach Area, and in the Center."""
        threat, kills, guard, heights = self.threat, 0.0, 0.0, set()
        for load in loads:
            kills, guard = kills + load.kills, guard + load.guard
            heights |= load.heights
        center = routes.toll_at(*threat.center, heights)
        sites = exp(-guard / (threat.outer + center)) if threat.outer or center else 1.0
        alive = exp(-KILLS * kills / threat.bandits) if threat.bandits else 0.0
        volley = threat.bandits * threat.bandit_menace
        on_the_way = BANDIT_SHOTS * volley * (FIRST_SHOT + (1 - FIRST_SHOT) * alive)
        return sites * threat.outer + on_the_way, sites * center + volley * alive

    def improved(self, *, in_bulk: bool) -> tuple[list[Load], Prospect]:
        """Improve the loads in rounds, each Pilot taking the counter that adds most, until none adds anything."""
        kits = self.kits
        left = Counter({weapon.name: weapon.most for kit in kits for weapon in kit.weapons})
        left.subtract(each.name for kit in kits for each in kit.aboard)
        loads: list[Load] = []
        for kit in kits:
            so = self.price.spare_so - sum(load.price for load in loads)
            loads.append(
                _load(kit, kit.aboard or (_strongest(kit, left, so) if in_bulk else ()), left, len(self.needs))
            )
            if not kit.aboard:
                left.subtract(loads[-1].counters)
        best, hopeful = self.prospect(loads), {at: kit.weapons for at, kit in enumerate(kits)}
        while hopeful:
            for at, weapons in list(hopeful.items()):
                left.update(loads[at].counters)
                gains = self._gains(loads, at, weapons, left, best.worth)
                if gains:
                    best, loads[at] = max(gains.values(), key=lambda gain: gain[0])
                    hopeful[at] = tuple(gains)
                else:
                    del hopeful[at]
                left.subtract(loads[at].counters)
        return loads, best

    def _gains(
        self, loads: list[Load], at: int, weapons: tuple[Weapon, ...], left: Counter[str], worth: float
    ) -> dict[Weapon, tuple[Prospect, Load]]:
        """The counters of which one more would be better for the Pilot `at` that place."""
        kit, extras, gains = self.kits[at], loads[at].extras, {}
        room = kit.payload - sum(each.wp for each in extras)
        so = self.price.spare_so - sum(load.price for load in loads)
        room_to_gain = max(0.0, self.stake) - worth - self.price.so * sum(load.price for load in loads)
        for weapon in weapons:
            if weapon.wp > room or weapon.price > so or extras.count(weapon) >= left[weapon.name]:
                continue
            second_pod = weapon.kind == "pod" and any(each.kind == "pod" for each in extras)
            if second_pod or weapon in kit.filling[:1] or weapon.price * self.price.so > room_to_gain:
                continue
            load = _load(kit, (*extras, weapon), left, len(self.needs))
            prospect = self.prospect([*loads[:at], load, *loads[at + 1 :]])
            if prospect.worth > worth + 1e-4:
                gains[weapon] = (prospect, load)
        return gains
