"""Hidden boxes, varied by seed. Every name and figure is invented, and none is the game's."""

import random
import tomllib
from pathlib import Path

LEVELS = ("newbie", "green", "average", "skilled", "veteran", "legendary")
FLIGHTS = {"Gull": 3, "Gull M": 3, "Heron": 5, "Crane": 3, "Magpie": 1, "Owl": 1, "Dodo": 1, "Stork": 1}
CALLSIGNS = ("Amber", "Basalt", "Cedar", "Dune", "Ember", "Flint", "Garnet", "Hazel")
TRAITS = [
    "1 bandit", "big", "dispersed", "fixed", "fixed", "friendly fire", "hard", "naval", "nuclear", "scramble",
    "secondary", "secondary", "small", "soft", "vehicle", "-1 stress", "+1 stress", "-1 turn", "+1 turn",
]  # fmt: skip
LASTING = {
    "extra_hits": 1, "wp": -1, "max_aircraft": -1, "site_rolls": 1, "bandit_rolls": 1, "approach_sites": 1,
    "approach_bandits": 1, "sites": 1, "bandits": 1, "ata": -1, "atg": -1, "enemy": 1, "turns": -1, "draws": -1,
}  # fmt: skip
AT_ONCE = {"so": "1/2/3", "vp": 1, "loyalty": 1, "intel": 1, "infra": 1, "xp": 1, "stress": 1}
LOSSES = {"so": "-1/2/3", "vp": -1, "loyalty": -1, "ops": 1, "stress": 1}


def some(rng, table, most=2):
    return {key: table[key] for key in rng.sample(sorted(table), rng.randint(1, most))}


def maybe(rng, chance, **keys):
    return {key: value for key, value in keys.items() if rng.random() < chance}


def lasting(rng):
    effects, only = some(rng, LASTING, 3), maybe(rng, 0.3, only=rng.choice(["hard", "fixed", "soft"]))
    return effects if "draws" in effects else effects | only  # no Trait is known before the draw


def side(rng, level, role, skills):
    rank, okay = LEVELS.index(level), rng.randint(2, 6)
    card = {"promotion": rng.randint(2, 5), "cool": rng.randint(0, 2), "okay": okay, "shaken": okay + rng.randint(2, 5)}
    card["speed"] = [rng.choice(["fast", "slow"]), "slow"]
    card |= maybe(rng, 0.4, sa=rng.randint(1, 2))
    if level == "legendary":
        del card["promotion"]
    if role == "support":
        return card | {"rec": {"Sirena": rng.randint(1, 2), "Buket": 1, "Landysh": 2}}
    if role == "aew":
        return card | radar_help(rng)
    ata, atg = (rng.randint(-2, 1) + rank // 2 for _ in range(2))
    return card | {"ata": [ata, ata - 1], "atg": [atg, atg - 2]} | maybe(rng, 0.25, skills=[rng.choice(skills)])


def radar_help(rng):
    return maybe(rng, 0.7, gives_ata=rng.randint(1, 2), gives_atg=1, gives_ecm=rng.randint(1, 2), ignore_event=6, sa=1)


def pilots(rng, box):
    skills = [name for name, card in box["skills"].items() if not card.get("zampolit")]
    return {
        f"{CALLSIGNS[flight]} {flight + 1}{place + 1}": {"aircraft": flies}
        | {level: side(rng, level, box["aircraft"][flies].get("role"), skills) for level in LEVELS}
        for flight, (flies, count) in enumerate(FLIGHTS.items())
        for place in range(count)
    }


def gci(rng):
    sides = {level: {"promotion": rng.randint(2, 4)} | radar_help(rng) for level in LEVELS[2:]}
    del sides["legendary"]["promotion"]
    return {"Hilltop": sides, "Old Mast": sides | {"years": [1950, 1960]}}


def goal(rng, interceptor):
    if interceptor:
        return {"objectives": rng.randint(1, 2), "objective": rng.choice(["Ox Bomber", "Comet"])}, ["air objs"]
    hits = {"hits": rng.randint(2, 6)}
    return rng.choice(
        [
            *[(hits, [])] * 4,
            (hits | {"objectives": 2, "objective": "Tall Spire"}, ["ground objs"]),
            (hits | {"objectives": 1, "objective": "site"}, []),
            ({"objectives": 2, "objective": rng.choice(["bandit", "Ox Bomber"])}, ["air objs"]),
            ({"objectives": 3, "objective": "2xGun Pit,1xWasp"}, ["objective"]),
        ]
    )


def target(rng, number, interceptor):
    card, traits = goal(rng, interceptor)
    card = card | {"name": f"Place {number}", "vp": rng.randint(1, 5), "max_aircraft": rng.randint(3, 4)}
    card |= maybe(rng, 0.35, loyalty=1, intel=1, infra=rng.randint(1, 2)) | maybe(rng, 0.2, ops=1)
    card["bandits"] = {"approach": 0, "center": rng.randint(0, 2)}
    if not interceptor:
        card["sites"] = {"approach": rng.choice([0, 0, 1]), "center": rng.randint(0, 2)}
    bonus = some(rng, AT_ONCE) | maybe(rng, 0.2, discard_improvements=1)
    printed = maybe(rng, 0.3, bonus=bonus, penalty=some(rng, LOSSES))
    if "hits" in card:
        printed |= maybe(rng, 0.4, overkill={"hits": card["hits"] + 2} | some(rng, AT_ONCE))
    traits = [*traits, *rng.sample(TRAITS, rng.randint(0, 3)), *(key for key in printed if rng.random() < 0.6)]
    if rng.random() < 0.3:
        traits.append("improvement")
        printed |= rng.choice(
            [
                {"improvement": "+1 Center Bandit"},
                {"while_in_play": lasting(rng)},
                {"improvement": "Invented.", "while_in_play": lasting(rng), "each_day": some(rng, LOSSES, 1)},
            ]
        )
    if traits:
        card["traits"] = list(dict.fromkeys(traits))
    return card | printed


def tracks(rng, interceptor):
    def with_effects(*spaces):
        """None is on the starting space: no counter moves onto it, so an empty box is never asked for it."""
        start = next((at for at, each in enumerate(spaces) if each.get("start")), 0)
        effects = [maybe(rng, 0.15, while_in_play=lasting(rng), each_day=some(rng, AT_ONCE, 1)) for _ in spaces]
        return [each if at == start else each | effects[at] for at, each in enumerate(spaces)]

    ops = [maybe(rng, 0.5, nuclear=True), {}, {"nuclear": True}, {}, {}]
    infra = [maybe(rng, 0.3, hits=1), {"hits": -1}, {"hits": -2}]
    if interceptor:
        ops = [
            {"condition": "white", "order": "identify", "identify": 3},
            {"condition": "yellow", "order": "escort", "identify": 3, "escort": 4, "range": 1},
            *[{"condition": "red", "order": "attack", "identify": 4, "range": 2}] * 5,
        ][rng.randrange(3) :]
        infra = [{}, {"objectives": -1}]
    return {
        "loyalty": with_effects({"draws": 1, "last_turn": True}, {"draws": 2, "start": True}, {"draws": 3}),
        "intel": with_effects(maybe(rng, 0.5, sites=1, bandits=1), {}, {"sites": -1, "bandits": -1}),
        "infra": with_effects(*infra),
        "ops": [*with_effects(*ops), {"defeat": True}],
    }


def zones(rng, numbers):
    def placed(start):
        return {number: rng.choice(["circle", "square"]) for number in numbers[start::3]}

    return [
        {"name": "Border", "stress": rng.randint(0, 1), "wp_penalty": 0, "targets": placed(0)},
        {"name": "Interior", "stress": 2, "wp_penalty": 1, "targets": placed(1)}
        | maybe(rng, 0.5, aircraft=["Gull", "Heron", "Magpie"]),
        {"name": "Far Coast", "stress": 3, "wp_penalty": 2, "xp": 1, "no_gci": True, "targets": placed(2)},
    ]


def sheet(rng, box, days, interceptor):
    special = {"Guided Bomb": 1, "Long Lance": "1/2/3", "Sea Spike": 2}
    standard = [name for name in box["weapons"] if name not in special]
    standard.remove(rng.choice(["Radar Hunter", "Cluster Bomb", "Rocket Pod"]))
    allowed = {"Gull": {}, "Heron": {"max": 3, "cost": 0}, "Crane": {}, "Magpie": {}, "Owl": {"max": 1}, "Dodo": {}}
    card = {
        "year": 1984,
        "difficulty": "Invented",
        "loss_penalty": rng.choice(["negligible", "nominal", "moderate", "severe"]),
        "standard_weapons": standard,
        "special_weapons": special,
        "indicator_stress": {"circle": 0, "square": 1},
        "lengths": {
            "short": {"days": days, "so": 45, "ratings": {"Great": 9, "Good": 5, "Poor": 1}},
            "medium": {"days": 2 * days, "so": 70, "ratings": {"Great": 12, "Good": 7, "Poor": 2}},
        },
        "tracks": tracks(rng, interceptor),
        "zones": zones(rng, list(box["targets"])),
    }
    if interceptor:
        card["interceptor"] = True
    card |= maybe(rng, 0.6, aircraft=allowed, rules="Invented.")
    return card | maybe(rng, 0.3, angle_of_attack=False, naval_angles=True)


def hidden_box(seed, *, days, interceptor=False):
    rng = random.Random(seed)
    box = tomllib.loads(Path(__file__).with_name("base.toml").read_text(encoding="utf-8"))
    box["pilots"], box["gci"] = pilots(rng, box), gci(rng)
    box["targets"] = {str(number): target(rng, number, interceptor) for number in range(1, 10)}
    box["sheets"] = {"Proving Ground": sheet(rng, box, days, interceptor)}
    return box
