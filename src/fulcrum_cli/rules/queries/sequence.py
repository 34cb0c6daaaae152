"""The Sequence of Play (chapter 4): what comes next."""

from fulcrum_cli.model.actions import BLANK, Action, board, day, mission, rolls, setup
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.campaign import Campaign, EventAttack, Mission
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import Leg
from fulcrum_cli.rules.board import incoming
from fulcrum_cli.rules.core.crew import csar_owed, vacancies
from fulcrum_cli.rules.mission import order
from fulcrum_cli.rules.queries import board_choices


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
    if step := next_on_the_board(campaign, flown):
        return step
    if owed := csar_owed(campaign):
        return Step(rolls.RollCsar(pilot=owed[0]))
    if flown.aborted or flown.hits or flown.objectives or flown.detonated or flown.board:
        return Step(mission.Debrief())
    card = campaign.target(flown.target)
    hits = BLANK if card.hits or not card.objectives else None
    return Step(mission.Debrief(hits, BLANK if card.objectives else None), instead=(mission.Debrief(destroyed=True),))


def event_roll(attack: EventAttack) -> rolls.RollEnemy:
    numbers = "/".join(map(str, attack.numbers))
    return rolls.RollEnemy(numbers, phase=attack.phase, event=attack.phase == "over-target", pilot=attack.pilot)


def next_on_the_board(campaign: Campaign, flown: Mission) -> Step | None:
    display = flown.board
    if not display or display.step == "home-bound" or not (flown.airborne or display.falling):
        return None
    if flown.incoming:
        return incoming.ways(campaign, flown, flown.incoming)
    if display.step == "placement" and set(flown.airborne) - set(display.aircraft):
        return Step(board.Move(BLANK, BLANK))
    if display.step == "extended-range" and display.removals:
        return Step(board.RemoveEnemy(BLANK))
    if display.step == "extended-range" and campaign.interceptor and not flown.tactic:
        return Step(mission.ChooseTactic(BLANK))
    return Step(board.Advance(), first=_choices(campaign, flown, display.step))


def _choices(campaign: Campaign, flown: Mission, step: str) -> tuple[Action, ...]:
    if step in ("placement", "enemy"):
        return ()
    if step == "closing":
        return (board.Move(BLANK, BLANK),)
    if step == "move":
        return board.Move(BLANK, BLANK), board.Leave()
    found: list[Action] = []
    if board_choices.shooters(campaign, flown) or board_choices.assets(campaign, flown):
        found += [Show("shots"), board.Attack(BLANK, pilot=BLANK)]
    deeds = board_choices.deeds(campaign).values()
    if any("identify" in each for each in deeds):
        found.append(board.Identify(pilot=BLANK))
    if any("escort" in each for each in deeds):
        found.append(board.Escort(pilot=BLANK))
    return tuple(found)


def event_to_draw(campaign: Campaign, flown: Mission) -> Leg | None:
    """On the board: the step's Event, if it is not recorded and still may be."""
    leg = order.event_due(flown)
    if not flown.board or not leg or leg in flown.events or flown.aborted:
        return None
    barred = {
        "target-bound": not order.in_preflight(flown),
        "over-target": bool(flown.board.removals),  # Intel's removals come first
        "home-bound": order.csar_begun(campaign, flown),
    }
    return None if barred[leg] else leg
