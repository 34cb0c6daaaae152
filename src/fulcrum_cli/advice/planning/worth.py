"""What things are worth to the policy, all in VP. The weights were tuned by playing; none is the game's."""

from math import log
from typing import NamedTuple

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import SHEETS, Box, once_per_box
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.clauses.audience import GROUPS
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import clauses, done_by, moment
from fulcrum_cli.model.figures import DIE, MODERATE_LOSS_SO, SEVERE_LOSS_VP
from fulcrum_cli.model.vocabulary import TRACKS, Length, Track, by_length
from fulcrum_cli.rules.campaign import endings
from fulcrum_cli.rules.core import crew, tracks
from fulcrum_cli.rules.core.memo import off_the_board

SO = 0.25  # divided by one more than the SO that can be spent each Day
STRESS = 0.06
NEAR_SHAKEN = 2.0  # how many times more a point of Stress weighs from the top of the Okay range
USUAL_STRESS = 2  # of a Mission
LOSS = 1.2  # of an Aircraft shot down, on the last Day
LOSS_A_DAY = 0.25  # and for each Day that its Pilot may miss
DEFEAT = 100.0
DRAWS = 2.0  # for a Day, times the logarithm of the number of Target draws
# On one Mission, or one Day.
_LASTING = {
    "ata": 0.15, "atg": 0.35, "enemy": -0.3, "turns": 0.15, "draws": 0.35, "sites": -0.12, "bandits": -0.2,
    "approach_sites": -0.25, "approach_bandits": -0.7, "site_rolls": -0.15, "bandit_rolls": -0.15, "extra_hits": -0.25,
    "wp": 0.4, "max_aircraft": 0.3, "attack_rolls": 0.5, "rolls": 0.5, "wp_penalty": -0.4, "mission_stress": -0.4,
    "cannon": 0.04, "suppression": 0.04, "ecm": 0.05, "csar": 0.03, "cool": 0.25, "sa": 0.2, "move_sites": 0.06,
    "no_wp_penalty": 0.4, "no_mission_stress": 0.5, "free_evasion": 0.25, "no_csar": -0.15,
}  # fmt: skip
SUCCESS = 0.85  # of a Mission that is not planned yet
_OUTCOMES = {"success": SUCCESS, "destroyed": SUCCESS, "failure": 1 - SUCCESS, "overkill": 0.3}


class Prices(NamedTuple):
    so: float
    stress: float
    loss: float
    spare_so: int  # what can be spent with no fear of going below 0
    days_after: int


@off_the_board
def prices(campaign: Campaign) -> Prices:
    days_after, penalty = campaign.days - campaign.day, campaign.sheet_card.loss_penalty
    reserve = _worst_charge(campaign.cards, campaign.length)
    loss = LOSS + LOSS_A_DAY * min(days_after, 8)
    if penalty == "moderate":
        reserve += 2 * by_length(MODERATE_LOSS_SO, campaign.length)
    elif penalty == "severe":
        loss += by_length(SEVERE_LOSS_VP, campaign.length) / 2
    spare = max(0, campaign.so - reserve)
    so = SO / (1 + spare / (days_after + 1)) if days_after else 0.01
    return Prices(so, STRESS * min(1.0, days_after / 2), loss, spare, days_after)


@once_per_box
def _worst_charge(box: Box, length: Length) -> int:
    """The most SO that one card can take away against the player's will."""
    printed = [card.effects for card in box.events.values()]
    printed += [card.effects for card in box.zampolit.values() if not card.is_optional]
    printed += [card.on_failure for card in box.zampolit.values()]
    printed += [each for card in box.targets.values() for each in (card.penalty, card.each_day, card.does)]
    return max([0, *(-sum(min(0, by_length(each.so, length)) for each in clauses(effects)) for effects in printed)])


def strain(campaign: Campaign, who: str, stress: float) -> float:
    """Weigh that much Stress on him, by how near it brings him to Shaken."""
    okay = crew.side(campaign, who).okay
    stress = max(0.0, stress)
    return stress + NEAR_SHAKEN * max(0.0, stress + 1 - okay) if okay is not None else stress


def more_strain(campaign: Campaign, who: str, more: int) -> float:
    """Weigh `more` Stress, on top of his own and what today's Mission will bring."""
    tonight = campaign.pilots[who].stress + USUAL_STRESS
    return strain(campaign, who, tonight + more) - strain(campaign, who, tonight)


def of_effects(campaign: Campaign, effects: Effects | None, price: Prices, missions: float = 1) -> float:
    """Return the worth of some effects. What lasts is counted for that many `missions`."""
    return sum(_likelihood(each) * _of_clause(campaign, each, price, missions) for each in clauses(effects))


def _likelihood(clause: Effects) -> float:
    on_the_die = (clause.die[1] - clause.die[0] + 1) / DIE if clause.die else 1.0
    return on_the_die * _OUTCOMES.get(clause.outcome or ("failure" if clause.survivors else ""), 1.0)


def _of_clause(campaign: Campaign, effects: Effects, price: Prices, missions: float) -> float:
    if effects.one_of:
        return max(_of_clause(campaign, each, price, missions) for each in effects.one_of)
    so, vp, stress, xp, discards = (
        by_length(amount, campaign.length)
        for amount in (effects.so, effects.vp, effects.stress, effects.xp, effects.discard_improvements)
    )
    if effects.end_campaign or campaign.so + so < 0:
        return -DEFEAT
    touched = 5 if set(effects.pilots) <= set(GROUPS) else len(effects.pilots)
    worth = vp + so * price.so + touched * (xp - 2 * stress - 5 * effects.grounded) * price.stress
    missing = any(pilot.absent == "missing" for pilot in campaign.pilots.values()) if effects.rescue else False
    worth += price.loss * (missing - effects.damaged) / 2
    worth += 0.2 * price.days_after * min(discards, len(campaign.improvements))
    for track in TRACKS:
        if steps := getattr(effects, track):
            worth += of_move(campaign, track, by_length(steps, campaign.length))
    return worth + missions * _of_lasting(effects)


def _of_lasting(*every: Effects) -> float:
    worth = 0.0
    for clause in every:
        its: float = sum(amount * _LASTING[key] for key, amount in done_by(clause).items() if key in _LASTING)
        worth += its / 3 if clause.only or clause.titled else its
    return worth


def of_move(campaign: Campaign, track: Track, steps: int) -> float:
    """Return the worth of a track's move, on top of the moves that are queued today."""
    if not steps:
        return 0.0
    queued = sum(term.amount for term in campaign.daybook.queued.get(track, ()))
    before = tracks.clamp(campaign, track, campaign.tracks[track] + queued)
    after = tracks.clamp(campaign, track, before + steps)
    days_after = campaign.days - campaign.day
    if track == "ops":
        return _ops_fear(campaign, before, days_after) - _ops_fear(campaign, after, days_after)
    now, then = (_of_position(campaign.cards, campaign.sheet, track, each) for each in (before, after))
    return days_after * (then - now)


def _ops_fear(campaign: Campaign, position: int, days_after: int) -> float:
    """Return the cost of an Ops position. The nearer defeat is, the more Targets must be passed over."""
    fatal = next((at for at, space in enumerate(tracks.spaces(campaign, "ops") or ()) if space.defeat), None)
    if fatal is None:
        return 0.0
    return DEFEAT if position >= fatal else 0.2 * days_after / (fatal - position) ** 2


@once_per_box
def _of_position(box: Box, sheet: str, track: Track, position: int) -> float:
    """Return a position's worth for a Day: half for its space, and half for being that far along."""
    row = (SHEETS.get(box, sheet).tracks or {}).get(track, ())
    if len(row) < 2:
        return 0.0
    at = tracks.first_space(row) + position
    return (_of_space(row[at]) + (_of_space(row[-1]) - _of_space(row[0])) * at / (len(row) - 1)) / 2


def _of_space(space: Space) -> float:
    """Return the worth of a space. Each further draw adds less to the choice."""
    printed = Effects(sites=space.sites, bandits=space.bandits, extra_hits=space.hits + space.objectives)
    return DRAWS * log(max(0.5, space.draws or 1)) + _of_lasting(printed) + _of_lasting(*clauses(space.while_in_play))


@off_the_board
def stake(campaign: Campaign, target: int, price: Prices) -> float:
    """What Destroying it gains over failing to."""
    card = campaign.target(target)
    worth = (card.vp or 0) + of_effects(campaign, card.bonus, price, price.days_after)
    worth -= of_effects(campaign, card.penalty, price, price.days_after)
    for track in TRACKS:
        worth += of_move(campaign, track, endings.ops_steps(card) if track == "ops" else getattr(card, track) or 0)
    worth += harm(campaign, target, price)
    for clause in (each for each in card.on_its_missions if each.outcome or each.survivors):
        if_so = _of_clause(campaign, clause, price, price.days_after)
        worth += if_so if clause.outcome in ("success", "destroyed") else 0 if clause.outcome == "overkill" else -if_so
    return worth


def harm(campaign: Campaign, target: int, price: Prices) -> float:
    """Return what an Improvement costs, if it stays in play to the end."""
    found = 0.0
    for clause in campaign.target(target).as_an_improvement:
        if moment(clause):
            found -= of_effects(campaign, clause, price) * (price.days_after + 1)
        else:
            found -= _of_lasting(clause) * price.days_after
    return found
