"""The board's steps as questions."""

from fulcrum_cli.guide.question import Question
from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import Advance, Decoy, RemoveEnemy, SetAngle, TakeFire
from fulcrum_cli.model.actions.mission import ChooseTactic
from fulcrum_cli.model.board import STEP_NAMES, Board, Incoming
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.display import CENTER, MIDDLE_RINGS, SHORT
from fulcrum_cli.model.names import listed
from fulcrum_cli.rules.board import deployment, incoming, sighting, state
from fulcrum_cli.rules.queries import board_choices


def angle(board: Board, site: str) -> Question:
    return Question(
        "angle",
        f"Red Zone of {board.label(site)} in {SHORT[board.enemies[site].area]}",
        SetAngle(site, BLANK),
        (SetAngle(site, MIDDLE_RINGS),),
        "all",
        reminder="Draw its Angle of Attack counter, and point it outward. Type its Areas, such as pn pne.",
    )


def question(campaign: Campaign, mission: Mission, board: Board) -> Question:
    pilots = tuple(mission.airborne)
    if attack := mission.incoming:
        return _incoming(campaign, mission, attack)
    if board.step in ("placement", "closing", "move"):
        return _movement(campaign, pilots, board)
    if board.step == "extended-range" and board.removals:
        text = f"Remove which {listed(map(str.title, board.removals), 'or')}"
        keys = tuple(key for each in deployment.removable(campaign).values() for key in each)
        return Question("remove", f"{text} ({' '.join(keys)})", RemoveEnemy(BLANK), choices=keys)
    if board.step == "extended-range" and campaign.interceptor and not mission.tactic:
        tactics = tuple(board_choices.tactics(campaign))
        text = f"Intercept tactic ({listed(tactics, 'or')})"
        return Question("tactic", text, ChooseTactic(BLANK), (ChooseTactic("beam"),), "beam", choices=tactics)
    choices = _attack_words(campaign, mission)
    return Question("attack", STEP_NAMES[board.step], usual=(Advance(),), enter="done", choices=choices)


def _incoming(campaign: Campaign, mission: Mission, attack: Incoming) -> Question:
    suppressors, ways = incoming.suppressors(campaign, mission, attack), []
    if suppressors:
        ways.append("suppress")
    if incoming.may_evade(campaign, mission, attack):
        ways.append("evade")
    text = f"{attack.enemy} at {campaign.called(attack.pilot)}: {listed((*ways, 'take'), 'or')}"
    asked = Question("incoming", text, usual=(TakeFire(),), default="take", choices=tuple(suppressors))
    if Decoy() in incoming.answers(campaign, mission, attack):
        return asked._replace(reminder="A Decoy is tried first, by itself.")
    return asked


def _attack_words(campaign: Campaign, mission: Mission) -> tuple[str, ...]:
    """Who can act, and what they can fire at. With counters on the table only, that is anything."""
    shooters = board_choices.shooters(campaign, mission)
    keys = [shot.key for who in shooters for shot in sighting.options(campaign, who)]
    if any(mission.flight[who].weapons is None for who in shooters):
        keys += state.enemies(campaign)
    return tuple(dict.fromkeys((*shooters, *board_choices.deeds(campaign), *keys)))


def _movement(campaign: Campaign, pilots: tuple[str, ...], board: Board) -> Question:
    areas = dict.fromkeys(SHORT[area] for who in pilots for area in board_choices.areas(campaign, who))
    asked = Question("move", f"{STEP_NAMES[board.step]}: who, where", choices=(*pilots, *areas))
    if board.step == "placement":
        asked = asked._replace(topic="placement", reminder="Decide on Aborts first.")
    if waiting := [who for who in pilots if who not in board.aircraft]:
        return asked._replace(text=f"Place {listed(waiting)}")
    if board.falling and (under := state.aircraft_in(campaign, CENTER)):
        asked = asked._replace(context=(f"! Still under the nuclear weapon: {listed(map(campaign.called, under))}",))
    return asked._replace(usual=(Advance(),), enter="done")
