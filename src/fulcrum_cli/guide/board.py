"""The prompts of the board's steps, and when a step ends by itself."""

from dataclasses import replace
from functools import partial

from msgspec import structs

from fulcrum_cli.guide import moves, shots
from fulcrum_cli.guide.clauses import abilities
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Caution, Choice, Prompt
from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import Advance, Attack, Decoy, Deed, Move, RemoveEnemy, SetAngle, TakeFire
from fulcrum_cli.model.actions.mission import ChooseTactic
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.board import STEP_NAMES, Board, Incoming
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.display import CENTER, MIDDLE_RINGS, map_names
from fulcrum_cli.model.journal import Played
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.rules.board import deployment, incoming, sighting, state
from fulcrum_cli.rules.queries import board_choices

_MOVING = ("placement", "closing", "move")
VIEWS = {  # what to look at as a step begins, for a front end that does not keep the board in view
    "placement": [Show("board")],
    "extended-range": [Show("board")],
    "closing": [Show("board")],
    "fast": [Show("shots")],
    "slow": [Show("shots")],
    "move": [Show("map")],
}


def angle(board: Board, site: str) -> Prompt:
    every_area = Choice("All", [SetAngle(site, MIDDLE_RINGS)], words=("all",))
    return Prompt(
        f"Red Zone of {board.label(site)} in {map_names(board.enemies[site].area)[1]}",
        [every_area],
        every_area,
        reminder="Point an Angle of Attack counter outward, and type its Areas.",
        line=SetAngle(site, BLANK),
        hint="Areas, as in Pre N, Pre NE",
        searchable=True,
    )


def step(moment: Moment, flown: Mission, board: Board) -> Prompt:
    campaign = moment.campaign
    if flown.incoming:
        return _incoming(moment, flown, board, flown.incoming)
    if board.step in _MOVING:
        return _movement(moment, flown, board)
    if board.step == "extended-range" and board.removals:
        keys = [key for each in deployment.removable(campaign).values() for key in each]
        offered = [Choice(board.label(key), [RemoveEnemy((key,))], words=(key,), enemy=key) for key in keys]
        return Prompt(f"Remove which {listed(map(str.title, board.removals), 'or')}", offered, line=RemoveEnemy(BLANK))
    if board.step == "extended-range" and _tactic_is_due(campaign):
        offered = [
            Choice(f"{title(each)}:", [ChooseTactic(each)], each[0], (each,), (does,), terms=(title(each),))
            for each, does in sorted(board_choices.tactics(campaign).items())
        ]
        return Prompt("Intercept tactic", offered, offered[0], line=ChooseTactic(BLANK))
    names = partial(_attack_words, campaign, flown)
    prompt = _ending(moment, board, Prompt(STEP_NAMES[board.step], line=Attack(BLANK, pilot=BLANK), names=names))
    return replace(prompt, listed=partial(_attacks, moment, flown, prompt))


def _attacks(moment: Moment, flown: Mission, question: Prompt) -> Prompt:
    """List the shots. Where only the player knows whether there is one, he may type it, or hold his fire."""
    if board_choices.only_from_the_table(moment.campaign, flown):
        more = [Choice("Fire a counter from the table", question.as_line)]
        if not _in_contact(moment.campaign):
            more.append(Choice("Hold fire until they reach an enemy", moment.passing(("fire", flown.target)), "h"))
        question = replace(question, choices=[*question.choices, *more])
    return shots.attacks(moment, question)


def _in_contact(campaign: Campaign) -> bool:
    """Whether an Aircraft is in the Center, or shares an Area with an enemy."""
    areas = {CENTER, *(enemy.area for enemy in state.enemies(campaign).values())}
    return any(position.area in areas for position in state.flying(campaign).values())


def _incoming(moment: Moment, flown: Mission, board: Board, attack: Incoming) -> Prompt:
    campaign = moment.campaign
    offered = [Choice("Take:", [TakeFire()], "t", ("take",))]
    if incoming.may_evade(campaign, flown, attack):
        offered.append(Choice("Evade:", [TakeFire(evade=True)], "e", ("evade",)))
    suppressors = incoming.suppressors(campaign, flown, attack)
    prompt = Prompt(
        f"{board.label(attack.enemy)} at {campaign.called(attack.pilot)}",
        offered,
        offered[0],
        reminder="A Decoy is tried first, by itself." if Decoy() in incoming.answers(campaign, flown, attack) else "",
        line=TakeFire(),
        hint="a Pilot and his weapon, to Suppress" if suppressors else "",
        names=lambda: suppressors,
    )
    return replace(prompt, listed=partial(shots.reactions, moment, prompt, attack))


def _attack_words(campaign: Campaign, flown: Mission) -> list[str]:
    """Return who can act, and what they can fire at. With counters on the table only, that is anything."""
    shooters = board_choices.shooters(campaign, flown)
    keys = [shot.key for who in shooters for shot in sighting.options(campaign, who)]
    if any(flown.flight[who].weapons is None for who in shooters):
        keys += state.enemies(campaign)
    return list(dict.fromkeys((*shooters, *board_choices.deeds(campaign), *keys)))


def _movement(moment: Moment, flown: Mission, board: Board) -> Prompt:
    campaign, pilots = moment.campaign, tuple(flown.airborne)
    prompt = Prompt(
        STEP_NAMES[board.step],
        reminder="Decide on Aborts first." if board.step == "placement" else "",
        line=Move(),
        hint="who, where",
        names=lambda: (*pilots, *(map_names(area)[1] for who in pilots for area in board_choices.areas(campaign, who))),
    )
    if waiting := [who for who in pilots if who not in board.aircraft]:
        prompt = replace(prompt, hint=f"place {listed(waiting)}")
    else:
        prompt = _ending(moment, board, prompt)
    if board.falling and (under := state.aircraft_in(campaign, CENTER)):
        prompt = replace(
            prompt, notes=[Caution(f"Still under the nuclear weapon: {listed(map(campaign.called, under))}")]
        )
    return replace(prompt, listed=partial(moves.places, moment, prompt))


def _ending(moment: Moment, board: Board, prompt: Prompt) -> Prompt:
    """Give a prompt the end of the step as its usual answer, which needs a yes while somebody can still act.

    It needs none if he has just moved; or has just acted or ended a step, and likely wants no more.
    """
    left, last = moment.overview.step_left, moment.session.last_played()
    unfinished = ""
    if left.who and not left.event_pending and board.step != "closing":
        unfinished = f"{listed(left.who)} can still {'move' if board.step == 'move' else 'act'}. End the step"
    acted = last and (isinstance(last.action, Move) or (isinstance(last.action, Deed) and not left.likely))
    stepping = last == Played(Advance(), automatic=False) and not left.likely
    end = Choice("End the step", [Advance()], "n", confirm="" if acted or stepping else unfinished)
    return replace(prompt, choices=[end, *abilities(moment)], usual=end, unfinished=unfinished)


def ends_by_itself(moment: Moment, board: Board, last: Played) -> bool:
    """Whether nobody is left to act in the step. What an Event adds to the board is drawn at once."""
    left = moment.overview.step_left
    if board.step == "extended-range" and left.event_pending:
        return not last.automatic
    if board.step in _MOVING:
        return isinstance(last.action, Move) and not left.who
    if board.step == "extended-range" and _tactic_is_due(moment.campaign):
        return False
    if not left.who and isinstance(last.action, Deed):
        return True
    return (not left.who or _nothing_on_the_table_fires(moment)) and not abilities(moment)


def _nothing_on_the_table_fires(moment: Moment) -> bool:
    """Whether only unrecorded counters keep the step open, and either none could reach or he holds his fire."""
    campaign, flown = moment.campaign, moment.campaign.mission
    if not flown or not (pilots := board_choices.only_from_the_table(campaign, flown)):
        return False
    if not moment.is_due("fire", flown.target) and not _in_contact(campaign):
        return True
    known = structs.replace(campaign, cards=moment.known)
    return not any(board_choices.might_reach(known, who) for who in pilots)


def _tactic_is_due(campaign: Campaign) -> bool:
    return bool(campaign.interceptor and campaign.mission and not campaign.mission.tactic)
