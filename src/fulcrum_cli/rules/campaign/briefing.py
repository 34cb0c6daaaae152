"""What a player should have in mind about a Target before flying against it."""

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.figures import TRAIT_ATTACK, TRAIT_BANDITS, TRAIT_TURNS, TURNS
from fulcrum_cli.model.names import commas, counted, listed
from fulcrum_cli.model.vocabulary import TRACKS, Trait, title
from fulcrum_cli.rules.core import effects, targets, tracks, zones
from fulcrum_cli.rules.core.variant import variant

_TRAIT_REMINDERS: dict[Trait, str] = {
    **{trait: f"{mod:+} on Air-to-Ground rolls at the Target" for trait, mod in TRAIT_ATTACK.items()},
    **{trait: f"draw {count} into the Center as each Turn starts" for trait, count in TRAIT_BANDITS.items()},
    **{trait: f"Over-Target lasts {TURNS + turns} Turns" for trait, turns in TRAIT_TURNS.items()},
    "hard": "each roll scores one Hit fewer, so Cannon do nothing",
    "dispersed": "one Hit a roll at most, except with D weapons",
    "friendly fire": "each weapon that misses the Target costs its Pilot 1 Stress",
    "nuclear": "Destroying it moves Ops one step right",
    "soft": "weapons with a black S get their bonus",
    "vehicle": "weapons with a Vehicle bonus get it",
    "fixed": "F weapons may be used",
}


def target_line(campaign: Campaign, target: int) -> str:
    card = campaign.target(target)
    parts = _goal_parts(campaign, target)
    if card.vp is not None:
        parts.append(f"{card.vp} VP")
    for track in TRACKS:
        if steps := getattr(card, track):
            parts.append(f"{title(track)} {steps:+}")
    if card.max_aircraft:
        parts.append(f"up to {card.max_aircraft} Aircraft")
    parts += _zone_parts(campaign, target)
    parts += map(title, card.traits or ())
    return commas(parts) or "Its figures are asked for when they matter."


def _goal_parts(campaign: Campaign, target: int) -> list[str]:
    """What it takes to Destroy it, with the working."""
    card, infra = campaign.target(target), targets.infra_hits(campaign) or 0
    goal = targets.goal(campaign, target, infra)
    parts, changes = [], []
    if infra and not variant(campaign).infra_moves_objectives:
        changes.append(f"{infra:+} Infra")
    if goal.earlier.hits:
        changes.append(f"-{goal.earlier.hits} scored")
    if goal.hits:
        working = f" ({card.hits} {' '.join(changes)})" if changes else ""
        parts.append(counted(goal.hits_left, "Hit") + working)
    if goal.objectives:
        working = f" ({card.objectives} {infra:+} Infra)" if infra and goal.objectives != card.objectives else ""
        parts.append(counted(goal.objectives_left, "Objective") + working)
    if goal.overkill:
        parts.append(f"Overkill at {goal.overkill_left}")
    return parts


def _zone_parts(campaign: Campaign, target: int) -> list[str]:
    zone, stress = zones.zone_of(campaign, target), zones.mission_stress(campaign, target)
    parts = []
    if stress is not None:
        parts.append(f"{max(0, total(stress))} Stress")
    if zone.wp_penalty:
        parts.append(f"-{abs(zone.wp_penalty)} WP")
    if zone.xp:
        parts.append(f"+{zone.xp} XP")
    if zone.no_gci:
        parts.append("No GCI")
    return parts


def improvement(campaign: Campaign, target: int) -> str:
    text = campaign.target(target).improvement or "see its card"
    return f"Improvement {campaign.target_name(target)}, until Destroyed: {text}"


def reminders(campaign: Campaign, target: int) -> list[str]:
    card, intel = campaign.target(target), tracks.space(campaign, "intel")
    found = [f"{title(trait)}: {text}." for trait, text in _TRAIT_REMINDERS.items() if card.has(trait)]
    if card.penalty or card.has("penalty"):
        found.append("Penalty: it applies unless the Target is Destroyed.")
    if intel and (intel.sites or intel.bandits):
        counters = ((intel.sites, "Site"), (intel.bandits, "Bandit"))
        changes = listed(f"{count:+} {kind}" for count, kind in counters if count)
        found.append(f"Intel: {changes}, once the Bandits are placed.")
    found += [improvement(campaign, each) for each in campaign.improvements]
    found += map(effects.describe, campaign.effects)
    return [*found, *variant(campaign).briefing(campaign), *variant(campaign).event_reminders(campaign)]
