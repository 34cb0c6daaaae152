"""A full box and a 15-Day campaign for the benchmark. Every figure is invented."""

import random

LEVELS = ("newbie", "green", "average", "skilled", "veteran", "legendary")
SQUADRON = ("veteran", "skilled", "skilled", *["average"] * 6, "green", "green", "newbie")
PILOTS, TARGETS, SHEETS, WEAPONS, ENEMIES, SKILLS = 150, 60, 12, 48, 60, 30
BOMBS = [f"Bomb-{number}" for number in range(12)]


def _sheet(number, rng):
    zones = (
        f'{{ name = "Zone {zone}", stress = {zone % 2}, wp_penalty = 0, targets = {{ '
        + ", ".join(f"{target} = 0" for target in range(zone + 1, TARGETS + 1, 4))
        + " } }"
        for zone in range(4)
    )
    spaces = ", ".join(["{}"] * 7)
    return f"""[sheets."Sheet {number}"]
year = 1984
loss_penalty = "moderate"
standard_weapons = {[*BOMBS[:8], "Missile-12"]}
special_weapons = {{ {", ".join(f"{name} = {rng.randint(1, 2)}" for name in BOMBS[8:])} }}
lengths.long = {{ days = 15, so = 90, ratings = {{ Great = 50, Good = 40, Poor = 20 }} }}
tracks.loyalty = [{{ draws = 2 }}, {{ draws = 3, start = true }}, {{ draws = 4 }}]
tracks.intel = [{spaces}]
tracks.infra = [{spaces}]
tracks.ops = [{spaces}, {{ defeat = true }}]
zones = [{", ".join(zones)}]
"""


def _pilot(number):
    sides = (
        f"{level} = {{ promotion = {at + 9}, cool = 2, okay = {at + 5}, shaken = {at + 12}, sa = {at // 3}, "
        f'speed = ["fast", "slow"], ata = [{at - 2}, {at - 3}], atg = [{at - 2}, {at - 3}] }}'
        for at, level in enumerate(LEVELS)
    )
    return "\n".join((f'[pilots."Bench {100 + number}"]', f'aircraft = "Type-{number % 12}"', *sides))


def box():
    rng = random.Random(1)
    parts = ["complete = true", *(_sheet(number, rng) for number in range(SHEETS))]
    parts += ["[targets]"] + [
        f'{number} = {{ name = "Target {number}", hits = {8 + number % 8}, vp = 3, max_aircraft = 6, intel = 1, '
        'traits = ["fixed", "secondary"], '
        "sites = { approach = 1, center = 2 }, bandits = { approach = 0, center = 2 } }"
        for number in range(1, TARGETS + 1)
    ]
    parts += ["[aircraft]"] + [
        f"Type-{number} = "
        f"{{ cost = 0, wp = {5 + number % 4}, cannon = 9, ecm = 8, weapons = {[*BOMBS, 'Missile-12']} }}"
        for number in range(12)
    ]
    parts.append("[weapons]")
    for number in range(WEAPONS):
        weight = 1 + number % 3
        hit = sorted(rng.sample(range(3 + 2 * (number < 8), 12), weight + (number >= 8)))
        name, kind = (BOMBS[number], "ground") if number < 12 else (f"Missile-{number}", "air")
        parts.append(f'{name} = {{ kind = "{kind}", wp = {weight}, hit = {hit}, range = [0, 1] }}')
    parts += ["[enemies]"] + [f'Foe-{n} = {{ kind = "site", attack = [5, 11, 12], range = 1 }}' for n in range(ENEMIES)]
    parts += ["[skills]"] + [f'"Skill {number}" = {{ text = "Invented.", atg = 1 }}' for number in range(SKILLS)]
    parts += ["[gci.Station]", *(f"{level} = {{ promotion = 12, gives_ata = 1 }}" for level in LEVELS)]
    return "\n".join((*parts, *map(_pilot, range(PILOTS)))) + "\n"


def campaign(history):
    """Up to Day 15's Mission, launched and not armed. `history` times the entries of ordinary play."""
    yield 'setup new Bench --sheet "Sheet 0" --length long --seed 1'
    yield from (f"setup pilot {100 + number} {level}" for number, level in enumerate(SQUADRON))
    yield from ("setup gci Station", "setup co 100", "setup zampolit 101", "setup done", "note First")
    for day in range(1, 16):
        crew, target = [100 + 6 * (day % 2) + number for number in range(6)], 3 * day
        lines = [
            "day zampolit Card --no-effect",
            *(f"day draw {target - each}" for each in range(3)),
            f"day select {target}",
        ]
        lines.append(f"mission launch {' '.join(map(str, crew))} --gci")
        yield from lines
        if day == 15:
            return
        flight = [f"mission arm {who} 2xBomb-0 Missile-12" for who in crew]
        flight += [f"roll enemy Foe-{day} --pilot {who}" for who in crew]
        flight += [f"roll attack 2xBomb-0 --pilot {who} --force" for who in crew]
        flight += ["mission event Weather --no-effect", f"note Day {day} went well."]
        yield from flight
        for _ in range((history - 1) * 16):
            yield from (f"mission stress {crew[0]}=1", f"mission stress {crew[0]}=-1")
        yield from ("debrief --destroyed", "summary")


def pilot_rows(count):
    """A CSV file's lines: sides of Pilots who are not in the box, with every figure."""
    rng = random.Random(2)
    yield "name,level,aircraft,promotion,cool,okay,shaken,sa,speed 1,speed 2,ata 1,ata 2,atg 1,atg 2,skills"
    for row in range(count):
        figures = (rng.randint(4, 12), rng.randint(0, 2), rng.randint(2, 6), rng.randint(7, 12), rng.randint(0, 2))
        bonuses = (rng.randint(-2, 2) for _ in range(4))
        cells = (f"Guest {row // 6}", LEVELS[row % 6], "Gull", *figures, "fast", "slow", *bonuses, "none")
        yield ",".join(map(str, cells))
