"""Whether the Target is Destroyed, Damaged or Undamaged (chapter 13), and the numbers that this needs."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.mission import AddHits, Debrief
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import TARGETS
from fulcrum_cli.model.cards.missing import MissingValue, in_action, on_card
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.cards.target import OBJECTIVE_TRAITS, TargetCard
from fulcrum_cli.model.clauses.structure import clauses
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import TRACKS
from fulcrum_cli.rules.core import targets, tracks, zones
from fulcrum_cli.rules.core.cards import adopt_sheet
from fulcrum_cli.rules.core.targets import Goal, TargetStatus
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.core.variant import variant


class Assessment(NamedTuple):
    status: TargetStatus
    overkill: bool
    hits: int
    objectives: int
    goal: Goal


class Score(NamedTuple):
    hits: int
    objectives: int
    destroyed: bool  # whatever the numbers: on the player's word, or by a nuclear weapon
    overkill: bool  # likewise


def target_status(goal: Goal, score: Score, *, persistent: bool) -> TargetStatus:
    """Anything scored Damages a Target; under Persistent Damage it takes half."""
    if score.destroyed or goal.destroyed(score.hits, score.objectives):
        return "X"
    if persistent:
        return "D" if goal.half_done(score.hits, score.objectives) else "U"
    return "D" if score.hits or score.objectives else "U"


def overkill_reached(goal: Goal, score: Score) -> bool:
    return score.overkill or (goal.overkill_left is not None and score.hits >= goal.overkill_left)


def assess(tx: Transaction, action: Debrief) -> Assessment:
    """Decide X, D or U, asking at once for every number that this or the rest of the debrief depends on."""
    mission = tx.mission
    infra = _infra(tx, action.infra_hits)
    targets.ask_about(tx, mission.target, "traits")
    targets.ask_title(tx, mission.target)
    score = _score(tx, action)
    campaign = tx.campaign
    card, goal = campaign.target(mission.target), targets.goal(campaign, mission.target, infra or 0)
    persistent = "persistent-damage" in campaign.options
    wants = _rating_wants(card, mission.target, score)
    if infra is None:
        wants += _infra_wants(campaign, card, goal, score)
    if score.hits and not goal.hits and not _hits_unknown(card):
        rated = replace(action, typed=replace(action.typed, hits=BLANK))
        remedy = Step(rated, "If its card has one, take this debrief back and use")
        tx.warn("This Target has no Hits rating, so Hits do not count against it.", remedy)
        score = score._replace(hits=0)
    status = target_status(goal, score, persistent=persistent)
    if status != "U" and not mission.arrived and not mission.assets:
        tx.warn("Nobody is recorded as reaching the Target.")
    may_earn_vp = bool(wants) or status == "X" or (persistent and status == "D")
    if may_earn_vp and card.unknown("vp"):
        wants.append(_printed(mission.target, "vp", "VP printed on the Target card"))
    if status == "X" or wants:
        _ask_about_success(tx, goal, score)
    if status != "X":
        targets.ask_about(tx, mission.target, "penalty")
    tx.ask(f"The debrief of {campaign.target_name(mission.target)} needs more.", *wants, *_zone_wants(tx))
    tx.ask_pending()
    overkill = status == "X" and overkill_reached(goal, score)
    return Assessment(status, overkill, score.hits, score.objectives, goal)


def _ask_about_success(tx: Transaction, goal: Goal, score: Score) -> None:
    """Ask what Destroying the Target brings. Of an Overkill, its Hits or its reward may be known alone."""
    target = tx.mission.target
    targets.ask_about(tx, target, *TRACKS, "overkill", "bonus")
    if overkill := tx.campaign.target(target).overkill:
        unrewarded = overkill_reached(goal, score) and not clauses(overkill)
        if unrewarded or not (overkill.hits or score.overkill):
            tx.ask_later(on_card(TARGETS, str(target), "overkill"))


def _infra(tx: Transaction, typed: int | None) -> int | None:
    """The Infra modifier. One that is typed is kept for its space, until the whole track is known."""
    if typed is None:
        return targets.infra_hits(tx.campaign)
    if tracks.space(tx.campaign, "infra") is None:
        adopt_sheet(tx, Sheet(infra_hits={str(tx.campaign.tracks["infra"]): typed}))
    return typed


def _score(tx: Transaction, action: Debrief) -> Score:
    """What the player says, or else what was recorded during the Mission."""
    mission = tx.mission
    for noun, given, recorded, taking_back in (
        ("Hit", action.hits, mission.hits, AddHits),
        ("Objective", action.objectives, mission.objectives, partial(AddHits, 0)),
    ):
        if given is not None and recorded and given != recorded:
            remedy = Step(taking_back(given - recorded), "If the record is wrong")
            tx.require(given > recorded, f"{counted(recorded, noun)} on record cannot be {given} in all.", remedy)
            tx.say(f"{noun}s: {recorded} on record, and now {given} in all.")
    overkill = action.overkill or mission.detonated
    score = Score(
        hits=mission.hits if action.hits is None else action.hits,
        objectives=mission.objectives if action.objectives is None else action.objectives,
        destroyed=action.destroyed or overkill,
        overkill=overkill,
    )
    scored = score.hits or score.objectives or score.destroyed
    if mission.aborted:
        tx.require(not scored, "An Aborted Mission scores nothing.")
    else:
        _ask_results(tx, action, score)
    return score


def _ask_results(tx: Transaction, action: Debrief, score: Score) -> None:
    """What happened on the table, wherever the card has a number for it and nothing is recorded."""
    mission = tx.mission
    if not score.destroyed and (score.hits or score.objectives):
        targets.ask_about(tx, mission.target, "hits", "objectives")
    card = tx.campaign.target(mission.target)
    if mission.board or mission.put_away or not (mission.arrived or mission.assets):
        return
    if score.destroyed:
        has_overkill = card.overkill or (card.has("overkill") and card.unknown("overkill"))
        hits_count, objectives_count = bool(has_overkill) and not score.overkill, False
    else:
        hits_count = bool(card.hits) or _hits_unknown(card)
        objectives_count = bool(card.objectives) or any(map(card.has, OBJECTIVE_TRAITS))
    if hits_count and action.hits is None and not mission.hits:
        tx.ask_later(
            in_action("hits", "Hits scored", formats.COUNT, instead="overkill" if score.destroyed else "destroyed")
        )
    if objectives_count and action.objectives is None and not mission.objectives:
        tx.ask_later(in_action("objectives", "Objectives done", formats.COUNT, instead="destroyed"))


def _hits_unknown(card: TargetCard) -> bool:
    return card.unknown("hits") and not card.objectives


def _printed(target: int, key: str, question: str, instead: str = "") -> MissingValue:
    return on_card(TARGETS, str(target), key, question=question, slot=("typed", key), instead=instead)


def _rating_wants(card: TargetCard, target: int, score: Score) -> list[MissingValue]:
    """The card's Hits and Objectives, where the result depends on them."""
    if score.destroyed:
        return []
    wants = []
    if score.hits and _hits_unknown(card):
        wants.append(_printed(target, "hits", "Hits printed on the Target card (0 if none)", "destroyed"))
    objective_trait = any(map(card.has, OBJECTIVE_TRAITS))
    if card.unknown("objectives") and (score.objectives or (score.hits and objective_trait)):
        wants.append(_printed(target, "objectives", "Objectives printed on the Target card", "destroyed"))
    return wants


def _infra_wants(campaign: Campaign, card: TargetCard, goal: Goal, score: Score) -> list[MissingValue]:
    """The unknown Infra modifier, where the result depends on it."""
    if score.destroyed:
        hits_decide = bool(goal.overkill) and not score.overkill
    else:
        objectives_allow = "persistent-damage" in campaign.options or score.objectives >= goal.objectives_left
        hits_decide = (bool(goal.hits) or _hits_unknown(card)) and objectives_allow
    questions = []
    if score.hits and hits_decide:
        questions.append("Hit modifier that the Infra counter points at")
    if score.objectives and campaign.tracks["infra"] and variant(campaign).infra_moves_objectives:
        questions.append("Objective modifier that the Infra counter points at")
    return [targets.infra_want(campaign, question) for question in questions]


def _zone_wants(tx: Transaction) -> list[MissingValue]:
    campaign, target = tx.campaign, tx.mission.target
    if not tx.mission.flight:
        return []
    zones.ask_about(tx, target, "xp")
    wants = []
    if zones.lacks(campaign, target, "stress"):
        wants.append(zones.want(campaign, target, "stress", slot=("zone", "stress")))
    if zones.lacks(campaign, target, "indicator"):
        wants.append(zones.want(campaign, target, "indicator", slot=("zone", "indicator")))
    return wants
