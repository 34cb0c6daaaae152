"""What a player should have in mind about a Target before flying against it."""

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.facts import terms, total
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
    card, zone, infra = campaign.target(target), zones.zone_of(campaign, target), targets.infra_hits(campaign)
    goal, stress = targets.goal(campaign, target, infra or 0), zones.mission_stress(campaign, target)
    working = [f"{infra:+} Infra"] if infra and not variant(campaign).infra_moves_objectives else []
    fewer = f" ({card.objectives} {infra:+} Infra)" if infra and goal.objectives != card.objectives else ""
    working += [f"-{goal.earlier.hits} scored"] if goal.earlier.hits else []
    parts = (
        goal.hits and counted(goal.hits_left, "Hit") + (f" ({card.hits} {' '.join(working)})" if working else ""),
        goal.objectives and counted(goal.objectives_left, "Objective") + fewer,
        goal.overkill and f"Overkill at {goal.overkill_left}",
        card.vp is not None and f"{card.vp} VP",
        *(getattr(card, track) and f"{title(track)} {getattr(card, track):+}" for track in TRACKS),
        card.max_aircraft and f"up to {card.max_aircraft} Aircraft",
        stress is not None and f"{max(0, total(stress))} Stress",
        zone.wp_penalty and f"-{abs(zone.wp_penalty)} WP",
        zone.xp and f"+{zone.xp} XP",
        zone.no_gci and "No GCI",
        *map(title, card.traits or ()),
    )
    return commas(parts) or "Its figures are asked for when they matter."


def improvement(campaign: Campaign, target: int) -> str:
    text = campaign.target(target).improvement or "see its card"
    return f"Improvement {campaign.target_name(target)}, until Destroyed: {text}"


def reminders(campaign: Campaign, target: int) -> list[str]:
    card, intel = campaign.target(target), tracks.space(campaign, "intel")
    found = [f"{title(trait)}: {text}." for trait, text in _TRAIT_REMINDERS.items() if card.has(trait)]
    if card.penalty or card.has("penalty"):
        found.append("Penalty: it applies unless the Target is Destroyed.")
    if intel and (changes := terms((intel.sites, "Site"), (intel.bandits, "Bandit"))):
        found.append(
            f"Intel: {listed(f'{each.amount:+} {each.label}' for each in changes)}, once the Bandits are placed."
        )
    found += [improvement(campaign, each) for each in campaign.improvements]
    found += map(effects.describe, campaign.effects)
    return [*found, *variant(campaign).briefing(campaign), *variant(campaign).event_reminders(campaign)]
