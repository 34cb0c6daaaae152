"""The demo's player: a simple policy that answers each state of a practice campaign with commands.

It has no dice of its own, and sees nothing that a player could not.
"""

from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.vocabulary import Level
from fulcrum_cli.odds import dogfight
from fulcrum_cli.rules import arming, crew, daily_ops, decks, interceptor, officers, sequence, weapons, zones
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.table import Table

POLICY = (
    "The policy: take the Target with the most VP for its Hits, and send the freshest Pilots. Fly straight in by the "
    "safest way, take the likeliest shot, Evade when Damage is likelier than 1 in 6, and leave when the job is done."
)
FEWEST = 2  # fit Pilots, for the Day not to be Down Time
SO_KEPT = 6  # never spent on Special Weapons

_SQUADRONS: dict[bool, dict[Level, tuple[int, ...]]] = {
    False: {"skilled": (21,), "average": (11, 22, 23, 24), "green": (12, 32), "newbie": (33,)},
    True: {"skilled": (11,), "average": (12, 13, 14, 15), "green": (21, 22), "newbie": (23,)},
}


def opening(name: str, *, interceptor: bool, seed: int | None = None) -> str:
    seeded = "" if seed is None else f" --seed {seed}"
    return f'setup new "{name}" --length short --practice{" --interceptor" * interceptor}{seeded}'


def next_commands(campaign: Campaign, table: Table) -> list[str]:
    """Nothing, once the campaign is over or the policy has no answer."""
    if campaign.phase == "setup":
        return _set_up(campaign)
    if campaign.phase == "ended":
        return []
    if owed := next((who for who, pilot in campaign.pilots.items() if pilot.replacement), None):
        return [f"replace {owed} --decline"]
    if campaign.mission:
        return _fly(Books(campaign, table), campaign.mission)
    if campaign.phase == "daily-operations":
        return _plan_day(campaign)
    senior = crew.most_senior(campaign, officers.eligible(campaign, "co"))
    co = f" --co {senior[0]}" if senior and not campaign.co else ""
    return [f"summary{co}{'' if campaign.zampolit else ' --zampolit random'}"]


def _set_up(campaign: Campaign) -> list[str]:
    taken, squadron = {who.rpartition("-")[2] for who in campaign.pilots}, _SQUADRONS[campaign.interceptor]
    if places := {level: left for level, left in sequence.vacancies(campaign).items() if left > 0}:
        free = {level: [each for each in squadron.get(level, ()) if str(each) not in taken] for level in places}
        return [f"setup pilot {each} {level}" for level in reversed(places) for each in free[level][: places[level]]]
    if not campaign.gci:
        return ["setup gci Hilltop"]
    if not campaign.co:
        return [f"setup co {crew.most_senior(campaign, officers.eligible(campaign, 'co'))[0]}"]
    if not campaign.zampolit:
        return ["setup zampolit"]
    skill = "fighter-pilot" if campaign.interceptor else "practice-bombardier"
    return [*[f"setup skill {campaign.co} {skill}"] * (not campaign.pilots[campaign.co].skills), "setup done"]


def _plan_day(campaign: Campaign) -> list[str]:
    if campaign.daybook.zampolit_card is None and not campaign.daybook.drawn:
        return ["deck zampolit"]
    forced = daily_ops.scrambles(campaign)
    if not forced and len(crew.fit_to_fly(campaign)) < FEWEST:
        return ["day rest"]
    if not forced and daily_ops.draws_left(campaign) and decks.targets_left(campaign):
        return ["deck target"]

    def worth(target: int) -> float:
        card = campaign.target(target)
        return (card.vp or 0) / (2 + (card.hits or 0) * (1 + card.has("hard")) + 2 * (card.objectives or 0))

    best = forced[:2] or sorted(daily_ops.in_play(campaign), key=worth)[-1:]
    return [f"day select {' --secondary '.join(map(str, best))}" if best else "day rest"]


def _fly(books: Books, mission: Mission) -> list[str]:
    campaign, step = books.campaign, sequence.next_step(books.campaign)
    if not mission.launched:
        return _launch(campaign, mission)
    if step and mission.event_attack:
        return [f"{step.usage} --evade"]
    if mission.board and mission.board.step == "placement" and mission.airborne:
        bare = (who for who in mission.airborne if mission.flight[who].weapons is None)
        if arms := next(filter(None, (_arm(books, who) for who in bare)), None):
            return [arms]
        if "target-bound" not in mission.events:
            return ["deck event target-bound"]
    if step and step.command.startswith(("board", "mission tactic")):
        early = mission.board and mission.board.step == "extended-range" and not mission.board.removals
        return ["deck event over-target"] if early and "over-target" not in mission.events else dogfight.decide(books)
    if not mission.board and mission.airborne and not (mission.hits or mission.objectives or mission.events):
        return ["board start"]
    if "home-bound" not in mission.events and not mission.aborted:
        return ["deck event home-bound"]
    return [step.usage if step and step.command == "roll csar" else "debrief"]


def _launch(campaign: Campaign, mission: Mission) -> list[str]:
    card = campaign.target(mission.target)
    if not (fit := [who for who in crew.fit_to_fly(campaign) if crew.role(campaign, who) == "combat"]):
        return ["mission abort --all"]
    if not mission.board:
        return ["board start"]

    def unsuited(who: str) -> int:
        side = crew.side(campaign, who)
        return campaign.pilots[who].stress - 2 * ((side.atg if card.hits else side.ata) or (0, 0))[0]

    gci = campaign.gci and not crew.barred(campaign, "gci") and not zones.zone_of(campaign, mission.target).no_gci
    return [
        f"mission launch {' '.join(sorted(fit, key=unsuited)[: min(4, card.max_aircraft or 4)])}{' --gci' * bool(gci)}"
    ]


def _arm(books: Books, who: str) -> str | None:
    """One missile for self-defence, then as many as fit of each weapon that suits the Target, the best first."""
    mission = books.mission
    card = books.campaign.target(mission.target)
    if books.campaign.interceptor and interceptor.order(books.campaign) != "attack":
        wishes = [("Jammer Pod", 1)]
    elif card.hits:
        wishes = [("Dart", 1), ("Guided Bomb", 2 * card.has("fixed")), ("Iron Bomb", 8)]
    else:
        wishes = [("Jammer Pod", 1), ("Lance", 2), ("Dart", 4)]
    load, room, so = [], arming.payload(books.campaign, who, mission.target) or 0, books.campaign.so - SO_KEPT
    for wish, most in wishes:
        name = weapons.weapon_name(books, wish)
        weapon, price = weapons.weapon_card(books.campaign, name), books.amount(arming.price(books.campaign, name))
        count = min(most, room // (weapon.wp or 1), (weapon.supply or 99) - arming.in_use(books.campaign, name))
        count = min(count, so // price) if price else count
        if count > 0 and not any(arming.objections(books.campaign, who, name)):
            load.append(f"{count}x{slug(name)}")
            room, so = room - count * (weapon.wp or 1), so - count * price
    return f"mission arm {who} {' '.join(load)}" if load else None
