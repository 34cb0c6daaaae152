"""The demo's player: a simple policy that answers each state of a practice campaign with commands."""

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.rules import crew, daily_ops, officers, zones
from fulcrum_cli.rules.sequence import csar_owed

SQUADRON = "21 skilled, 11 average, 22 average, 23 average, 31 average, 12 green, 32 green, 33 newbie"


def opening(seed: int) -> list[str]:
    pilots = [f"setup pilot {pilot}" for pilot in SQUADRON.split(", ")]
    posts = ["setup gci Hilltop", "setup co 21", "setup zampolit", 'setup skill 21 "Practice Bombardier"']
    return [f'setup new "Practice Range" --length short --practice --seed {seed}', *pilots, *posts, "setup done"]


def practice_opening(*, interceptor: bool) -> list[str]:
    return ['setup new "Practice Range" --length short --practice']


def next_commands(campaign: Campaign) -> list[str]:
    if owed := next((who for who, pilot in campaign.pilots.items() if pilot.replacement), None):
        return [f"replace {owed} --decline"]
    match campaign.phase:
        case "daily-operations":
            return _plan_day(campaign)
        case "mission":
            return _fly(campaign)
        case "daily-summary":
            senior = crew.most_senior(campaign, officers.eligible(campaign, "co"))
            co = f" --co {senior[0]}" if senior and not campaign.co else ""
            return [f"summary{co}{'' if campaign.zampolit else ' --zampolit random'}"]
    return []


def _plan_day(campaign: Campaign) -> list[str]:
    in_play = daily_ops.in_play(campaign)
    if daily_ops.draws_left(campaign):
        deck = sorted((zones.listed_targets(campaign) or set()) - {*in_play, *campaign.destroyed})
        return [f"day draw {deck[(campaign.seed + campaign.day * 5) % len(deck)]}"]
    best = daily_ops.scrambles(campaign) or sorted(in_play, key=lambda target: -(campaign.target(target).vp or 0))
    return [f"day select {best[0]}"]


def _fly(campaign: Campaign) -> list[str]:
    if owed := csar_owed(campaign):
        return [f"roll csar --pilot {owed[0]}"]
    fit = sorted(crew.fit_to_fly(campaign), key=lambda who: campaign.pilots[who].stress)
    return [f"mission launch {' '.join(fit[:2])}", "debrief --destroyed"]
