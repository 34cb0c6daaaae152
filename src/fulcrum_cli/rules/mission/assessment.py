"""Whether the Target is Destroyed, Damaged or Undamaged (chapter 13), and the numbers that this needs."""

from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model import forms
from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.mission import Debrief
from fulcrum_cli.model.box import TARGETS
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import TRACK_MOVES, TargetCard
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.sheet import Sheet
from fulcrum_cli.model.wants import Want, in_action, on_card, zone_figure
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
    if may_earn_vp and card.vp is None:
        wants.append(_printed(mission.target, "vp", "VP printed on the Target card"))
        wants.append(Want(TRACK_MOVES, ("typed",), weight="offered"))
    tx.ask(f"The debrief of {campaign.target_name(mission.target)} needs more.", *wants, *_zone_wants(tx))
    overkill = status == "X" and overkill_reached(goal, score)
    return Assessment(status, overkill, score.hits, score.objectives, goal)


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
    overkill = action.overkill or mission.detonated
    score = Score(
        hits=mission.hits if action.hits is None else action.hits,
        objectives=mission.objectives if action.objectives is None else action.objectives,
        destroyed=action.destroyed or overkill,
        overkill=overkill,
    )
    scored = score.hits or score.objectives or score.destroyed
    typed = action.hits is not None or action.objectives is not None
    if mission.aborted:
        tx.require(not scored, "An Aborted Mission scores nothing.")
    elif not (scored or typed or mission.board):
        tx.ask("Nothing is recorded against the Target.", *_score_wants(tx.campaign.target(mission.target)))
    return score


def _score_wants(card: TargetCard) -> list[Want]:
    wants = []
    if card.hits or not card.objectives:
        wants.append(in_action("hits", "Hits scored", forms.COUNT, weight="offered"))
    if card.objectives:
        wants.append(in_action("objectives", "Objectives done", forms.COUNT, weight="offered"))
    return wants


def _hits_unknown(card: TargetCard) -> bool:
    return card.hits is None and not card.objectives


def _printed(target: int, key: str, question: str) -> Want:
    return on_card(TARGETS, str(target), key, question=question, slot=("typed", key))


def _rating_wants(card: TargetCard, target: int, score: Score) -> list[Want]:
    """The card's Hits and Objectives, where the result depends on them."""
    if score.destroyed:
        return []
    wants = []
    if score.hits and _hits_unknown(card):
        wants.append(_printed(target, "hits", "Hits printed on the Target card (0 if none)"))
    objective_trait = {"objective", "air objs", "ground objs"} & set(card.traits or ())
    if card.objectives is None and (score.objectives or (score.hits and objective_trait)):
        wants.append(_printed(target, "objectives", "Objectives printed on the Target card"))
    return wants


def _infra_wants(campaign: Campaign, card: TargetCard, goal: Goal, score: Score) -> list[Want]:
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
    return [in_action("infra_hits", question, forms.NUMBER, default=0) for question in questions]


def _zone_wants(tx: Transaction) -> list[Want]:
    campaign, target = tx.campaign, tx.mission.target
    if not tx.mission.flight:
        return []
    zone, shape = zones.zone_of(campaign, target), zones.indicator(campaign, target)
    wants = [zone_figure("stress")] if zone.stress is None else []
    if shape is None or zones.mark_of(campaign, target) == zones.UNSAID:
        wants.append(zone_figure("indicator", default=0, weight="assumed" if shape == 0 else "required"))
    return wants
