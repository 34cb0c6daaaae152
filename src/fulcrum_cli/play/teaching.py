"""How to type the answer to each kind of question."""

from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Prompt
from fulcrum_cli.model.actions import Action, board, day, mission, rolls, setup

_HOW: dict[type[Action], str] = {
    setup.NewCampaign: "With no game at hand, type: practice, or hard",
    setup.AddPilot: "Type each callsign. Or type: random",
    setup.FinishSetup: "Last chance to buy: skill PILOT SKILL, promote PILOT, option RULE. "
    "To see the options: ?optional rules",
    day.ZampolitCard: "Type its title; once it is known, the first letters will do. "
    "Its words may follow a colon, as in Lecture: lose 1 SO. To set it aside, add: override",
    day.DrawTarget: "Several may go on one line. For Down Time, type: rest",
    mission.Launch: "To leave it out, add -gci. Among equals, the first named leads. "
    "To have the fight refereed, type: board start",
    mission.Arm: "Type his weapons, such as: 2xR-60 FAB-250. Also: asset NAME, spend 2, or done to arm no more",
    mission.Event: "Its words may follow a colon, as in Fog: all pilots +1 stress",
    mission.Debrief: "Type an Event's title; 102=2 for Stress; 102 evade, damaged, abort, kill or destroyed. "
    "Add target-bound or home-bound, if it was then. For dice: 102 arm 2xR-60, 102 attack R-60, 102 enemy F-4. "
    "Also: spend, asset, board start",
    rolls.RollCsar: "If he was lost in another phase, add it: 0 home-bound. If you have rolled it: quick, fire or mia",
    board.TakeFire: "Where Suppress is offered, type the Pilot and his weapon: 109 R-73",
    board.Move: "Type who goes where: 101 102 Pre N low; 103 high. With no Pilot named, all do. "
    "Also: 103 abort, threats 101, leave",
    board.Attack: "Type the Pilot, his weapons and what they go at: 102 2xR-60 b4, or 245 FAB-250 target. "
    "For the odds, type shots. To act in the step that is not his own, add --sa",
}
_FOR_INTERCEPTORS: dict[type[Action], str] = {
    mission.Debrief: "Interceptors: tactic beam; 601 identify bogeys=2, escort or interfere",
    board.Attack: "Or: 601 identify, 601 escort",
}


def how_to_type(prompt: Prompt, moment: Moment) -> str:
    tables = (_HOW, _FOR_INTERCEPTORS) if moment.campaign.interceptor else (_HOW,)
    return ". ".join(table[type(prompt.line)] for table in tables if prompt.line and type(prompt.line) in table)
