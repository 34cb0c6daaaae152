"""The Sequence of Play (chapter 4): what comes next, and what is owed but does not block."""

from collections.abc import Iterator

from fulcrum_cli.model.actions import BLANK, day, mission, rolls, setup
from fulcrum_cli.model.actions.day import Replace
from fulcrum_cli.model.actions.rolls import RollCsar
from fulcrum_cli.model.campaign import Campaign, EventAttack, Mission
from fulcrum_cli.model.remedies import Step, Todo
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules.core.crew import csar_owed, vacancies


def next_step(campaign: Campaign) -> Step | None:
    if campaign.mission:
        return _next_in_mission(campaign, campaign.mission)
    if campaign.phase == "setup":
        return _next_in_setup(campaign)
    if campaign.phase == "daily-operations":
        return _next_in_daily_operations(campaign)
    if campaign.phase == "daily-summary":
        return Step(day.DailySummary())
    return None


def _next_in_setup(campaign: Campaign) -> Step:
    for level, left in reversed(vacancies(campaign).items()):
        if left > 0:
            return Step(setup.AddPilot(BLANK, level))
    if not campaign.gci:
        return Step(setup.AddGci(BLANK))
    if not campaign.co:
        return Step(setup.ChooseCo(BLANK))
    if not campaign.zampolit:
        return Step(setup.ChooseZampolit())
    extras = (setup.BuySkill(BLANK, BLANK), setup.BuyPromotion(BLANK), setup.ChooseOption(BLANK))
    return Step(setup.FinishSetup(), first=extras)


def _next_in_daily_operations(campaign: Campaign) -> Step:
    if campaign.daybook.drawn:
        return Step(day.SelectTargets(BLANK))
    if campaign.daybook.zampolit_card is None:
        return Step(day.ZampolitCard(BLANK), instead=(day.DrawTarget(BLANK),))
    return Step(day.DrawTarget(BLANK), instead=(day.DownTime(),))


def _next_in_mission(campaign: Campaign, flown: Mission) -> Step:
    if not flown.launched:
        return Step(mission.Launch(BLANK))
    if flown.event_attack:
        return Step(event_roll(flown.event_attack))
    if flown.board:
        from fulcrum_cli.rules.queries import board_sequence  # which loads all the rules of the board

        if step := board_sequence.next_on_the_board(campaign, flown):
            return step
    if owed := csar_owed(campaign):
        return Step(rolls.RollCsar(pilot=owed[0]))
    if flown.aborted or flown.hits or flown.objectives or flown.detonated or flown.board:
        return Step(mission.Debrief())
    card = campaign.target(flown.target)
    hits = BLANK if card.hits or not card.objectives else None
    return Step(mission.Debrief(hits, BLANK if card.objectives else None), instead=(mission.Debrief(destroyed=True),))


def event_roll(attack: EventAttack) -> rolls.RollEnemy:
    """Return the roll for an Event's attack. The rule finds its phase."""
    numbers = "/".join(map(str, attack.numbers)) if attack.numbers else BLANK
    return rolls.RollEnemy(numbers, event=True, pilot=attack.pilot)


def todo(campaign: Campaign) -> Iterator[Todo]:
    if campaign.phase == "ended":
        return
    for who in csar_owed(campaign):
        yield Todo("csar", who, f"A CSAR result is owed for {campaign.called(who)}.", RollCsar(pilot=who))
    for who, pilot in campaign.pilots.items():
        if pilot.replacement:
            text = f"{pilot.callsign} may be replaced by a Pilot at {title(pilot.replacement)}."
            yield Todo("replacement", who, text, Replace(who, BLANK))
