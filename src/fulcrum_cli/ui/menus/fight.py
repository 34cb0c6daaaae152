"""Shots and reactions on the board, with their odds."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from fulcrum_cli.model.actions.board import Attack, Decoy, Escort, Identify, RemoveEnemy, Suppress, TakeFire
from fulcrum_cli.model.actions.mission import ChooseTactic
from fulcrum_cli.model.board import STEP_NAMES, TARGET
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.odds.results import Chances
from fulcrum_cli.odds.situation import ShotOdds
from fulcrum_cli.session.queries import display
from fulcrum_cli.ui.controller import Controller
from fulcrum_cli.ui.menu import Choice, Effect, Key, Menu
from fulcrum_cli.ui.menus import common
from fulcrum_cli.views import board_odds
from fulcrum_cli.views.odds import percent
from fulcrum_cli.views.page import Line


def step_name(control: Controller) -> str:
    board = control.moment.campaign.board
    return STEP_NAMES[board.step] if board else ""


def ending(control: Controller) -> Effect:
    """Of the step. The guide says when that needs a yes."""
    asked = control.moment.asked
    if not asked.confirm:
        return control.take_the_usual
    choices = [Choice("Go back", partial(control.open, None)), Choice("End the step", control.take_the_usual, "y")]
    return partial(control.open, partial(Menu, "End the step?", choices, [Line(asked.unfinished)]))


def _mark(control: Controller, key: str) -> str:
    board = control.moment.campaign.board
    return board.label(key) if board and key in board.enemies else "Target" if key == TARGET else key


def _count(control: Controller, shot: ShotOdds) -> tuple[int, Callable[[int], None]]:
    """How many he fires, and the way to change that. At the Target it is all, until the player says otherwise."""
    counts, which = control.moment.draft.counts, (shot.pilot, shot.key, shot.weapon)
    count = counts.get(which, shot.carried if shot.key == TARGET else 1)

    def change(step: int) -> None:
        control.amend_draft(counts=counts | {which: max(1, min(shot.carried, count + step))})

    return count, change


def _chance(shot: ShotOdds, count: int) -> str:
    return (
        f"{float(count * shot.hits):.1f} Hits"
        if shot.key == TARGET and shot.hits
        else percent(1 - (1 - shot.one) ** count)
    )


def _needs_sa(control: Controller, who: str) -> bool:
    board, situation = control.moment.campaign.board, control.moment.situation
    return bool(board and situation and board.step in ("fast", "slow") and situation.fliers[who].speed != board.step)


def _shot(control: Controller, shot: ShotOdds) -> Choice:
    who, sa = shot.pilot, _needs_sa(control, shot.pilot)
    start, end = f"{control.moment.keys[who]}:", "".join(f" {mark}" for mark in board_odds.price_marks(shot.escalation))
    end += " SA" if sa else ""
    if shot.weapon in board_odds.DEEDS:
        deed = Identify(pilot=who, sa=sa) if shot.weapon == "identify" else Escort(pilot=who, at=shot.key, sa=sa)
        return Choice(
            f"{start} {title(shot.weapon)} {shot.key} {percent(shot.one)}{end}", control.doing(deed), pilots=(who,)
        )
    count, change = _count(control, shot)
    weapon = f"{count}x{shot.weapon}" if shot.carried > 1 else shot.weapon
    fire = control.doing(Attack(((count, slug(shot.weapon), None),), pilot=who, at=shot.key, sa=sa))
    label = f"{start} {weapon}, {_mark(control, shot.key)} {_chance(shot, count)}{end}"
    return Choice(label, fire, adjust=change, enemy=shot.key, pilots=(who,))


def _whole_load(control: Controller, who: str, shots: list[ShotOdds]) -> Iterator[Choice]:
    bombs = [each for each in shots if each.key == TARGET and each.weapon != "Cannon" and each.hits]
    if len(bombs) > 1:
        sa, hits = _needs_sa(control, who), sum(each.carried * each.hits for each in bombs)
        fire = Attack(tuple((each.carried, slug(each.weapon), None) for each in bombs), pilot=who, at=TARGET, sa=sa)
        label = f"{control.moment.keys[who]}: all bombs, Target {float(hits):.1f} Hits" + (" SA" if sa else "")
        yield Choice(label, control.doing(fire), pilots=(who,))


def attack(control: Controller) -> Menu:
    """The job comes first, then the likeliest. What has a price comes after the end of the step."""
    moment, board = control.moment, control.moment.campaign.board
    assert board
    if "shots" not in moment.kept:
        moment.kept["shots"] = display.shots(control.session, None)
    found = {who: each for who, each in moment.kept["shots"].items() if who in (moment.draft.pilots or [who])}

    def rank(shot: ShotOdds) -> tuple[bool, bool, Fraction]:
        enemy = board.enemies.get(shot.key)
        job = shot.weapon in board_odds.DEEDS or (shot.weapon != "Cannon" and (not enemy or enemy.objective))
        return not job, _needs_sa(control, shot.pilot) and not job, -shot.carried * shot.hits if job else -shot.one

    shots = sorted((shot for each in found.values() for shot in each), key=rank)
    priced = [shot for shot in shots if board_odds.price_marks(shot.escalation)]
    choices = [
        *(choice for who, each in found.items() for choice in _whole_load(control, who, each)),
        *(_shot(control, shot) for shot in shots if shot not in priced),
        Choice("End the step", ending(control), "n"),
        *(_shot(control, shot) for shot in priced),
    ]
    keys = {"t": Key("type a shot", partial(control.open, partial(common.plain_question, control)))}
    return Menu(step_name(control), choices, (), keys, "←→ how many  1-9 whose", on_pilot=control.toggle)


def _harm(chances: Chances) -> str:
    worst = {"damaged": "Damaged", "destroyed": "down"}
    return (
        ", ".join(f"{word} {percent(chances[result])}" for result, word in worst.items() if result in chances) or "safe"
    )


def incoming(control: Controller) -> Menu:
    moment, flown = control.moment, control.moment.campaign.mission
    assert flown and flown.incoming and moment.situation and moment.situation.offers
    offers = moment.situation.offers
    choices = [Choice(f"Take: {_harm(offers.take)}", control.doing(TakeFire()), "t")]
    if offers.evade:
        choices.append(Choice(f"Evade: {_harm(offers.evade)}", control.doing(TakeFire(evade=True)), "e"))
    if offers.decoy is not None:
        choices.append(Choice(f"Decoy {percent(offers.decoy)}: always tried first", control.doing(Decoy()), "d"))
    for shot in sorted(offers.suppress, key=lambda each: -each.one):
        count, change = _count(control, shot)
        label = f"{moment.keys[shot.pilot]}: Suppress, {count}x{shot.weapon} {_chance(shot, count)}"
        choices.append(Choice(label, control.doing(Suppress(shot.pilot, ((count, slug(shot.weapon)),))), adjust=change))
    choices = [each._replace(enemy=flown.incoming.enemy, pilots=(flown.incoming.pilot,)) for each in choices]
    notes = [Line(board_odds.strain_line(offers.strain), hang=0)]
    if offers.decoy is not None:
        notes.append(Line("The odds of harm hold if the Decoy fails.", "dim", 0))
    if offers.yet_to_fire:
        notes.append(Line(f"Yet to fire: {' '.join(offers.yet_to_fire)}", "dim"))
    keys = {"s": Key("type a Suppression", partial(control.open, partial(common.plain_question, control)))}
    heading = f"{_mark(control, flown.incoming.enemy)} at {moment.campaign.called(flown.incoming.pilot)}"
    return Menu(heading, choices, notes, keys, "←→ how many")


def remove(control: Controller) -> Menu:
    asked = control.moment.asked
    choices = [Choice(_mark(control, key), control.doing(RemoveEnemy((key,))), enemy=key) for key in asked.choices]
    return Menu(asked.text.partition(" (")[0], choices)


def tactic(control: Controller) -> Menu:
    tactics = control.moment.situation.tactics if control.moment.situation else {}
    choices = [
        Choice(f"{title(each)}: {does}", control.doing(ChooseTactic(each)), each[0], terms=(title(each),))
        for each, does in sorted(tactics.items())
    ]
    return Menu("Intercept tactic", choices)
