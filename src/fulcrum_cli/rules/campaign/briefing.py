"""What a player should have in mind about a Target before flying against it."""

from collections.abc import Iterable

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import ASSETS
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.figures import TRAIT_ATTACK, TRAIT_BANDITS, TRAIT_TURNS, TURNS
from fulcrum_cli.model.names import commas, counted, listed
from fulcrum_cli.model.vocabulary import TRACKS, Trait, title
from fulcrum_cli.rules.campaign import endings
from fulcrum_cli.rules.core import lasting, targets, tracks, zones
from fulcrum_cli.rules.core.transaction import Transaction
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
    if endings.fatal(campaign, target):
        parts.insert(0, "! DEFEAT by Ops if Destroyed")
    if card.vp is not None:
        parts.append(f"{card.vp} VP")
    for track in TRACKS:
        if steps := getattr(card, track):
            parts.append(f"{title(track)} {steps:+}")
    if allowed := targets.max_aircraft(campaign, target):
        parts.append(f"up to {allowed} Aircraft")
    parts += _zone_parts(campaign, target)
    parts += map(title, (*(card.traits or ()), *lasting.gained(campaign, target)))
    return commas(parts) or "Its figures are asked for when they matter."


def _goal_parts(campaign: Campaign, target: int) -> list[str]:
    """What it takes to Destroy it, with the working."""
    card, infra = campaign.target(target), targets.infra_hits(campaign) or 0
    goal = targets.goal(campaign, target, infra)
    parts, changes, extra = [], [], lasting.in_force(campaign, "extra_hits", target=target)
    if infra and not variant(campaign).infra_moves_objectives:
        changes.append(f"{infra:+} Infra")
    changes += [f"{term.amount:+} {term.label}" for term in extra]
    if goal.earlier.hits:
        changes.append(f"-{goal.earlier.hits} scored")
    if goal.hits:
        working = f" ({card.hits} {' '.join(changes)})" if changes else ""
        if targets.infra_hits(campaign) is None and not variant(campaign).infra_moves_objectives:
            working += " before Infra"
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
    if penalty := zones.wp_penalty(campaign, target):
        parts.append(f"-{penalty} WP")
    if zone.xp:
        parts.append(f"+{zone.xp} XP")
    if zone.no_gci:
        parts.append("No GCI")
    if zone.aircraft:
        parts.append(f"only {listed(zone.aircraft)}")
    return parts


def improvement(campaign: Campaign, target: int) -> str:
    return f"Improvement {campaign.target_name(target)}, until Destroyed: {improvement_text(campaign, target)}"


def improvement_text(campaign: Campaign, target: int) -> str:
    card = campaign.target(target)
    applied = lasting.said(*card.as_an_improvement)
    text = card.improvement or applied or "see its card"
    if card.improvement and (card.does or card.each_day or card.while_in_play) and applied != text:
        text += f" (applied: {applied})"
    return text


def sheet_rules(campaign: Campaign) -> list[str]:
    """The sheet's own rules, and what the spaces under the track counters do."""
    every = (each for each in lasting.standing(campaign) if each.kind in ("sheet", "space"))
    return [f"{each.name}: {lasting.said(each.clause)}" for each in every]


def texts(campaign: Campaign, crews: Iterable[str]) -> list[lasting.Source]:
    """Return what is in force as text alone, with these crews' own. No rule applies it."""
    found = [each for each in lasting.everywhere(campaign, crews) if each.clause.remind]
    for name in campaign.mission.assets if campaign.mission else ():
        card = ASSETS.get(campaign.cards, name)
        if not (card.effects or card.veteran_effects):
            found.append(lasting.Source(name, Effects(remind=card.text or "see its card"), "target"))
    return found


def remind_of_text(tx: Transaction) -> None:
    """What is only text cannot be applied, so it is shown at each step where it may matter."""
    mission = tx.campaign.mission
    for text in texts(tx.campaign, mission.flight if mission else ()):
        if text.kind != "kept":
            verb = "are" if text.kind == "sheet" else "is"
            tx.remind(f"{text.called(tx.campaign)} {verb} yours to apply: {text.clause.remind}")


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
    found += [f"#{target}: {lasting.said(clause)}" for clause in card.on_its_missions]
    found += sheet_rules(campaign)
    found += map(lasting.describe, campaign.effects)
    return [*found, *variant(campaign).briefing(campaign), *variant(campaign).event_reminders(campaign)]
