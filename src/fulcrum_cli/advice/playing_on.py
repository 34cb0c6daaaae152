"""The policy at play in memory, also from where it would leave the player to go on by himself."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from fulcrum_cli.advice import policy
from fulcrum_cli.advice.rehearsal import Rehearsal
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.board import StartBoard
from fulcrum_cli.model.actions.mission import Debrief
from fulcrum_cli.model.actions.rolls import RollCsar
from fulcrum_cli.model.campaign import Campaign, Mission, Sortie
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.remedies import NEXT_STEP, Remedy
from fulcrum_cli.rules.core import crew, targets
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.rules.dispatch import apply
from fulcrum_cli.rules.mission import expending, order, weapons


class Supposing(Rehearsal):
    """A rehearsal that overrides the rules, for what is out of the order of play."""

    def refuse(self, refusal: str, *remedies: Remedy) -> None:
        """Override the refusal."""


def after(campaign: Campaign, actions: Iterable[Action], env: Rehearsal) -> Campaign:
    for action in actions:
        campaign, _ = apply(campaign, action, env)
    return campaign


def states(campaign: Campaign, seed: str) -> Iterator[Campaign]:
    """The campaign after each action, to its end."""
    env = Rehearsal(campaign.cards, seed)
    if campaign.mission and _left_the_board(campaign, campaign.mission):
        campaign = after(campaign, [StartBoard()], Supposing(campaign.cards, f"{seed} board"))
    while campaign.phase != "ended":
        for action in _next_actions(campaign):
            campaign, _ = apply(campaign, action, env)
            yield campaign


def _next_actions(campaign: Campaign) -> tuple[Action, ...]:
    actions, why, *_ = policy.advise(campaign)
    if campaign.mission and actions and isinstance(actions[0], Debrief):
        return (_as_recorded(campaign.mission, actions[0]),)
    if actions:
        return actions
    if not campaign.mission or fight_to_come(campaign, campaign.mission):
        raise Refusal(f"The forecast cannot play on by itself. {why}", NEXT_STEP)
    owed = crew.csar_owed(campaign)
    return (RollCsar(pilot=owed[0]) if owed else _as_recorded(campaign.mission, Debrief()),)


def _as_recorded(mission: Mission, debrief: Debrief) -> Debrief:
    """Return the debrief with the score that is on record, since nobody is there to give another."""
    return replace(debrief, hits=mission.hits, objectives=mission.objectives)


def fight_to_come(campaign: Campaign, mission: Mission) -> bool:
    """Whether the fight, or the rest of it, is still to come."""
    if not mission.launched:
        return True
    if mission.board:
        return not order.fight_over(mission)
    goal = targets.known_goal(campaign, mission.target)
    won = mission.detonated or (goal and goal.destroyed(mission.hits, mission.objectives))
    home = mission.put_away and mission.put_away.step == "home-bound"
    over = won or home or "home-bound" in mission.events or order.csar_begun(campaign, mission)
    return bool(mission.airborne) and not over


def _left_the_board(campaign: Campaign, mission: Mission) -> bool:
    on_the_table = mission.put_away or not order.in_preflight(mission)
    return not mission.board and bool(on_the_table) and fight_to_come(campaign, mission)


def off_the_table(campaign: Campaign) -> tuple[Campaign, list[str]]:
    """Stand in for whatever only the player's table knows of the Mission, with a sentence on each."""
    mission, assumes = campaign.mission, []
    if not mission or not fight_to_come(campaign, mission):
        return campaign, []
    if _left_the_board(campaign, mission):
        assumes.append(
            "The board is taken up as it was put away, with the Hits and losses recorded since."
            if mission.put_away
            else "The fight is not on the board, so it starts there afresh, with newly drawn defenses and all its"
            " Turns. The Hits, losses and weapons spent so far stand."
        )
    for key in ("board", "put_away"):
        if (board := getattr(mission, key)) and board.by_hand:
            mission = replace(mission, **{key: replace(board, by_hand=False)})
            assumes.append("Further counters come from the sheet's whole cup, and not by hand.")
    campaign = replace(campaign, mission=mission)
    if not order.in_preflight(mission) and all(each.weapons is None for each in mission.flight.values()):
        flight = {who: Sortie("flying") for who, each in mission.flight.items() if each.state == "flying"}
        unarmed = Mission(mission.target, mission.secondary, launched=True, flight=flight, gci=mission.gci)
        if arms := policy.flight_plan(replace(campaign, mission=unarmed)):
            campaign = _less_what_is_fired(after(campaign, arms, Supposing(campaign.cards)), mission)
            assumes.append("No load is recorded, so each has the policy's, less the weight that he has fired.")
    return campaign, assumes


def _less_what_is_fired(armed: Campaign, before: Mission) -> Campaign:
    """Take the fired counters off a load, those of the kinds that he has fired first."""
    tx = Transaction(armed, Rehearsal(armed.cards))
    for who, sortie in before.flight.items():
        if sortie.fired and (load := tx.mission.flight[who].weapons):
            room = expending.most_carried(armed, before, [who]) or 0
            kinds = {weapons.weapon_card(armed, name).kind for name in sortie.fired}
            left = sorted(Counter(load).elements(), key=lambda name: weapons.weapon_card(armed, name).kind in kinds)
            while weapons.weight(armed, Counter(left)) > room:
                left.pop()
            tx.set_sortie(who, weapons=dict(Counter(left)))
    return tx.campaign
