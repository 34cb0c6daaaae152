"""The Sequence of Play as prompts. What is due follows from the campaign alone, so play resumes anywhere."""

from dataclasses import replace
from functools import partial

from fulcrum_cli.advice.results import ROUGH
from fulcrum_cli.guide import board, card_questions, clauses, day, mission, preflight, setup
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Choice, Prompt
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.board import Advance, Attack, Move
from fulcrum_cli.model.actions.mission import ChooseTactic, Event
from fulcrum_cli.model.campaign import Mission
from fulcrum_cli.rules.queries import board_sequence
from fulcrum_cli.session.queries.analysis import lacking_to_compare


def due(moment: Moment) -> Prompt:
    """Return the question that the Sequence of Play has next."""
    campaign = moment.campaign
    if campaign.phase == "setup":
        return setup.next_choice(moment)
    if campaign.phase == "ended":
        return day.ended(moment)
    if owed := setup.owed(moment) or clauses.what_it_did(moment):
        return owed
    if campaign.mission:
        return _in_a_mission(moment, campaign.mission)
    return day.operations(moment) if campaign.phase == "daily-operations" else day.summary(moment)


def _in_a_mission(moment: Moment, flown: Mission) -> Prompt:
    if flown.board and moment.overview.lacking_angles:
        return board.angle(flown.board, moment.overview.lacking_angles[0])
    if not flown.launched:
        return preflight.launch(moment)
    if flown.event_attack:
        return mission.event_attack(moment, flown.event_attack)
    if flown.board:
        if first := preflight.load(moment, flown, flown.board) or mission.event(moment, flown):
            return first
        if board_sequence.next_on_the_board(moment.campaign, flown):
            return board.step(moment, flown, flown.board)
    owed = moment.overview.csar_owed
    if owed and (flown.board or not flown.airborne or not moment.is_due("landed", flown.target)):
        return mission.rescue(moment, flown, owed[0])
    return mission.in_flight(moment, flown)


def follows(moment: Moment) -> Action | None:
    """Return what needs no question now, after what the player has just done."""
    on_the_board, last = moment.campaign.board, moment.campaign.board and moment.session.last_played()
    if not on_the_board or not last or not isinstance(due(moment).line, Move | Attack | ChooseTactic):
        return None
    return Advance() if board.ends_by_itself(moment, on_the_board, last) else None


def advised(moment: Moment, prompt: Prompt) -> Prompt:
    """Return the prompt with the policy's next step as its usual answer. An Event that can be dealt is still dealt."""
    if isinstance(prompt.line, Event) or not (actions := moment.session.advice().actions):
        return prompt
    return replace(prompt, usual=Choice("", actions, details=(actions[0], *(["..."] if actions[1:] else []))))


def advice(moment: Moment) -> Prompt:
    """Return the policy's next step, to take or to leave."""
    found, choices = moment.session.advice(), [Choice("Go back", lambda: None)]
    if found.actions:
        choices.insert(0, Choice("Do it", found.actions, details=tuple(found.actions)))
    if wants := lacking_to_compare(moment.campaign, moment.session.home):
        fields = [want._replace(skippable=True) for want in wants]
        record = partial(card_questions.recording, moment.known)
        form = Prompt("", fields=fields, known=moment.known, then=record, after=partial(_advice_afresh, moment))
        choices.insert(-1, Choice("Type in the Targets' VP, track moves and Stress", lambda: form))
    return Prompt("Advice", choices, notes=[*found.reasons, *([ROUGH] if found.rough else [])])


def _advice_afresh(before: Moment) -> Prompt:
    return advice(Moment(before.session, before.session.campaign(), before.memory))
