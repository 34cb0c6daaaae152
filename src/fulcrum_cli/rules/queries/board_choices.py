"""What the rules would allow now on the board, so that nothing else is offered."""

from typing import get_args

from fulcrum_cli.model.board import TARGET, Incoming
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.display import Area, turned
from fulcrum_cli.model.figures import PINCER_SO
from fulcrum_cli.model.names import commas
from fulcrum_cli.model.vocabulary import Order, Tactic
from fulcrum_cli.rules.board import incoming, initiative, layout, sighting, state
from fulcrum_cli.rules.board.bogeys import opposition
from fulcrum_cli.rules.combat import attacks, interceptor
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import weapons
from fulcrum_cli.rules.queries import loadout


def actors(campaign: Campaign) -> list[str]:
    """Who may still act in this attack step; in any other, who is able to."""
    may = initiative.may_act if state.of(campaign).step in ("fast", "slow") else attacks.able
    return [who for who in state.flying(campaign) if may(campaign, who)]


def shooters(campaign: Campaign, mission: Mission) -> list[str]:
    if state.of(campaign).step == "extended-range" and variant(campaign).er_objection(campaign):
        return []
    return [
        who
        for who in actors(campaign)
        if incoming.unrecorded(campaign, mission, who) or sighting.options(campaign, who)
    ]


def deeds(campaign: Campaign) -> dict[str, set[Order]]:
    """Who could Identify or Escort now, and which."""
    if not state.of(campaign).turn:
        return {}
    found = {who: {deed for deed, _ in opposition(campaign).deeds(campaign, who)} for who in actors(campaign)}
    return {who: each for who, each in found.items() if each}


def assets(campaign: Campaign, mission: Mission) -> list[str]:
    """The Squadron Assets that could attack now."""
    if not state.of(campaign).turn:
        return []
    return [name for name in mission.assets if name not in mission.assets_used]


def only_from_the_table(campaign: Campaign, mission: Mission) -> list[str]:
    """Return who might fire a counter that is on the table only, if nothing else can be done in this step."""
    step, able = state.of(campaign).step, actors(campaign)
    if step not in ("extended-range", "fast", "slow") or deeds(campaign) or assets(campaign, mission):
        return []
    if any(sighting.has_a_shot(campaign, who) for who in able):
        return []
    supported = any(crew.role(campaign, who) == "support" for who in state.flying(campaign))
    if step == "extended-range" and (supported or _pincer_open(campaign)):
        return []
    return [who for who in able if incoming.unrecorded(campaign, mission, who)]


def might_reach(campaign: Campaign, who: str) -> bool:
    """Whether any weapon that he may carry has a shot. While the lists of weapons are not known, one might."""
    board, sheet = state.of(campaign), campaign.sheet_card
    if board.step == "extended-range" and variant(campaign).er_objection(campaign):
        return False
    if sheet.unknown("standard_weapons") or sheet.unknown("special_weapons"):
        return True
    cards = {name: weapons.weapon_card(campaign, name) for name in loadout.allowed(campaign, who)}
    return any(
        not sighting.objection(campaign, sighting.aim(campaign, who, key), key, name, card)
        for name, card in cards.items()
        if card.kind != "pod"
        for key in (TARGET, *board.enemies)
    )


def yet_to_fire(campaign: Campaign, attack: Incoming) -> dict[str, tuple[str, ...]]:
    """The other enemies with an attack to make in this step, and whom each could pick."""
    found = {}
    for key, enemy in state.enemies(campaign).items():
        victims = list(sighting.victims(campaign, key))
        if attack.pilot in victims and incoming.as_roll(campaign, attack).interfere:  # once a Turn (ruling I11)
            victims.remove(attack.pilot)
        if victims and key != attack.enemy and not enemy.acted:
            found[key] = tuple(victims)
    return found


def areas(campaign: Campaign, who: str) -> tuple[Area, ...]:
    """Where he may be once he has next moved, or been placed. His own Area comes first, if he may stay."""
    board, enemy = state.of(campaign), opposition(campaign)
    if board.step == "placement" or who not in board.aircraft:
        return enemy.entry_areas(campaign, {at.area for other, at in state.flying(campaign).items() if other != who})
    here = board.aircraft[who]
    near = tuple(layout.neighbours(campaign, here.area))
    if here.moved:
        return (here.area,)
    if board.turn:
        return here.area, *near
    if enemy.must_close(campaign):
        return near
    return (here.area, turned(here.area, 2)) if _pincer_open(campaign) else (here.area,)


def _pincer_open(campaign: Campaign) -> bool:
    mission, board = campaign.mission, state.of(campaign)
    if not mission or mission.tactic != "pincer" or board.declared:
        return False
    paid = sum(each.moved for each in board.aircraft.values()) < mission.moved
    return paid or campaign.so >= PINCER_SO


def tactics(campaign: Campaign) -> dict[Tactic, str]:
    """Each that can be paid for, and what it does."""
    affordable = (each for each in get_args(Tactic) if each != "pincer" or campaign.so >= PINCER_SO)
    return {each: commas(interceptor.tactic_effects(each)) for each in affordable}
