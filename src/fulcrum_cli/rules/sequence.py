"""The Sequence of Play (chapter 4): what comes next."""

from collections import Counter

from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.figures import QUOTAS
from fulcrum_cli.model.overview import Step
from fulcrum_cli.model.vocabulary import LEVELS, Level


def vacancies(campaign: Campaign) -> dict[Level, int]:
    """Places left at each level, judged before bought promotions (ruling S1). Negative is one too many."""
    drafted = Counter(pilot.drafted or pilot.level for pilot in campaign.pilots.values())
    return {level: left for level in LEVELS if (left := QUOTAS[campaign.length].get(level, 0) - drafted[level])}


def csar_owed(campaign: Campaign) -> list[str]:
    flight = campaign.mission.flight if campaign.mission else {}
    return [who for who, sortie in flight.items() if sortie.state == "destroyed" and not campaign.pilots[who].shot_down]


def next_step(campaign: Campaign) -> Step | None:
    today = campaign.daybook
    match campaign.phase:
        case "setup":
            return _next_in_setup(campaign)
        case "daily-operations" if today.drawn:
            return Step("day select", "day select TARGET")
        case "daily-operations" if today.zampolit_card is None:
            return Step("day zampolit", "day zampolit TITLE [EFFECTS]  (or skip to: day draw TARGET)")
        case "daily-operations":
            return Step("day draw", "day draw TARGET  (or: day rest)")
        case "mission" if campaign.mission and not campaign.mission.launched:
            return Step("mission launch", "mission launch PILOT... [--gci]")
        case "mission" if campaign.mission and (attack := campaign.mission.event_attack):
            when = "--event" if attack.phase == "over-target" else f"--phase {attack.phase}"
            return Step("roll enemy", f"roll enemy {'/'.join(map(str, attack.numbers))} --pilot {attack.pilot} {when}")
        case "mission" if campaign.mission and (step := _next_on_the_board(campaign, campaign.mission)):
            return step
        case "mission" if owed := csar_owed(campaign):
            return Step("roll csar", f"roll csar --pilot {owed[0]}")
        case "mission":
            return Step("debrief", _debrief_usage(campaign))
        case "daily-summary":
            return Step("summary", "summary")
    return None


def _next_on_the_board(campaign: Campaign, mission: Mission) -> Step | None:
    board = mission.board
    if not board or board.step == "home-bound" or not (mission.airborne or board.falling):
        return None
    if mission.incoming:
        return Step("board take", "board take  (or: board decoy, suppress, evade)")
    if board.step == "placement" and set(mission.airborne) - set(board.aircraft):
        return Step("board move", "board move PILOT... AREA [high|low]")
    if board.removals and board.step == "extended-range":
        return Step("board remove", "board remove ID")
    if board.step == "extended-range" and campaign.interceptor and not mission.tactic:
        return Step("mission tactic", "mission tactic stern|beam|pincer|high-aspect")
    attacks = "attack, identify, escort" if campaign.interceptor and board.turn else "attack"
    first = {"placement": "", "enemy": "", "closing": "move", "move": "move, leave"}.get(
        board.step, f"shots, {attacks}"
    )
    return Step("board next", "board next" + f"  (or first: board {first})" * bool(first))


def _next_in_setup(campaign: Campaign) -> Step:
    if level := next((level for level, left in reversed(vacancies(campaign).items()) if left > 0), None):
        return Step("setup pilot", f"setup pilot CALLSIGN {level}")
    if not campaign.gci:
        return Step("setup gci", "setup gci NAME")
    if not campaign.co:
        return Step("setup co", "setup co PILOT")
    if not campaign.zampolit:
        return Step("setup zampolit", "setup zampolit [PILOT]")
    return Step("setup done", "setup done  (or first: setup skill, promote, option)")


def _debrief_usage(campaign: Campaign) -> str:
    mission = campaign.mission
    if not mission or mission.aborted or mission.hits or mission.objectives or mission.detonated or mission.board:
        return "debrief"
    card = campaign.target(mission.target)
    flags = [flag for flag, wanted in (("--hits N", card.hits), ("--objectives N", card.objectives)) if wanted]
    return f"debrief {' '.join(flags) or '--hits N'}  (or: debrief --destroyed)"
