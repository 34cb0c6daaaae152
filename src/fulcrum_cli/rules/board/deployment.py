"""The Target's defenses (chapters 7 and 8): Sites, Bandits, Objectives, Intel and Improvements."""

from collections import Counter

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import AddEnemy, RemoveEnemy, SetAngle, ShiftEnemy
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import ENEMIES, TARGETS
from fulcrum_cli.model.cards.missing import MissingValue, on_card
from fulcrum_cli.model.cards.schema import EnemyCard
from fulcrum_cli.model.cards.target import Defenses
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.display import APPROACH, CENTER, MIDDLE_RINGS, Area, area_name, as_on_the_map
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, terms, total
from fulcrum_cli.model.figures import TRAIT_BANDITS
from fulcrum_cli.model.names import counted, fold, listed
from fulcrum_cli.model.remedies import Add, Step
from fulcrum_cli.model.vocabulary import EnemyKind, title
from fulcrum_cli.rules.board import cup, layout, state
from fulcrum_cli.rules.board.bogeys import opposition
from fulcrum_cli.rules.board.cup import Cup, Drawn
from fulcrum_cli.rules.board.defenders import objective_line
from fulcrum_cli.rules.campaign import briefing
from fulcrum_cli.rules.core import dice, lasting, targets, tracks
from fulcrum_cli.rules.core.cards import adopt_card, known_card
from fulcrum_cli.rules.core.memo import off_the_board
from fulcrum_cli.rules.core.naming import card_name
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import flight, order

KINDS: tuple[EnemyKind, ...] = ("site", "bandit")


def _improvements(campaign: Campaign, key: str) -> tuple[Term, ...]:
    return lasting.modifiers(campaign, (each for each in lasting.standing(campaign) if each.kind == "improvement"), key)


def _other_effects(campaign: Campaign, key: str) -> tuple[Term, ...]:
    """Return the modifiers that are not an Improvement's. They may come and go during the Mission."""
    return lasting.modifiers(campaign, _other_clauses(campaign), key)


@off_the_board
def _other_clauses(campaign: Campaign) -> tuple[lasting.Source, ...]:
    others = (each for each in lasting.bearing_on(campaign, None) if each.kind not in ("improvement", "own"))
    crews = [*campaign.mission.flight] if campaign.mission else []  # what they bring stays, though they are shot down
    return (*others, *(each for who in crews for each in lasting.own(campaign, who)))


def _each_turn(campaign: Campaign) -> bool:
    return campaign.ruling("center-bandit") == "each-turn"


def read_target(tx: Transaction) -> None:
    target = tx.mission.target
    number = str(target)
    adopt_card(tx, TARGETS, number)
    targets.ask_about(tx, target, "traits", "hits", "objectives", "overkill")
    card = tx.campaign.target(target)
    if card.objectives:
        targets.ask_about(tx, target, "objective")
    wants = []
    if card.unknown("sites") and opposition(tx.campaign).has_sites:
        wants.append(on_card(TARGETS, number, "sites"))
    if card.unknown("bandits"):
        wants.append(on_card(TARGETS, number, "bandits"))
    if card.unknown("hits") and not card.objectives:
        wants.append(on_card(TARGETS, number, "hits", question="Hits (0 if none)"))
    if not card.objectives and not card.hits and not card.unknown("hits"):
        wants.append(on_card(TARGETS, number, "objectives"))
    tx.ask(f"The board needs more of {tx.campaign.target_name(target)}.", *wants, *_objective_wants(tx))
    briefing.remind_of_text(tx)


def _objective_wants(tx: Transaction) -> list[MissingValue]:
    """The board must know whether each Objective is a Site or a Bandit."""
    card = tx.campaign.target(tx.mission.target)
    if not card.objectives:
        return []
    if not card.objective_names:
        return [] if _objective_kind(tx) else [on_card(TARGETS, str(tx.mission.target), "objective")]
    names = [card_name(tx, ENEMIES, name) for name in card.objective_names if not _objective_kind(tx, name)]
    return [on_card(ENEMIES, name, "kind") for name in names]


def _objective_kind(tx: Transaction, name: str | None = None) -> EnemyKind | None:
    """Of the counter so named, or of those that come from the cup."""
    card = tx.campaign.target(tx.mission.target)
    if name:
        counter = adopt_card(tx, ENEMIES, card_name(tx, ENEMIES, name))
        if counter.kind:
            return counter.kind
    elif card.objective:
        return "site" if fold(card.objective) == "site" else "bandit"
    if not opposition(tx.campaign).has_sites:
        return "bandit"
    if card.has("air objs") == card.has("ground objs") and len(set(card.objective_names)) > 1:
        return None
    if card.has("air objs"):
        return "bandit"
    return "site" if card.has("ground objs") else None


def _objectives(tx: Transaction, draws: Cup, kind: EnemyKind) -> None:
    if not tx.campaign.target(tx.mission.target).objectives:
        return
    goal = targets.goal(tx.campaign, tx.mission.target, targets.infra_hits(tx.campaign) or 0)
    if variant(tx.campaign).infra_moves_objectives and not state.of(tx.campaign).objectives:
        _remove_at_random(tx, goal.objectives)
    left = objective_line(tx.campaign, max(0, goal.objectives_left - tx.mission.objectives))
    if names := [name for name in left if _objective_kind(tx, name) == kind]:
        opposition(tx.campaign).add_objectives(tx, draws, kind, names)


def _remove_at_random(tx: Transaction, count: int) -> None:
    """Leave `count` Objectives of a mixed group, where Infra removes some (chapter 16)."""
    left = tx.campaign.target(tx.mission.target).objective_names
    if len(left) > count:
        while len(left) > count:
            left.remove(dice.pick(tx, left, "Objective removed by Infra", str))
        state.change(tx, objectives=tuple(left))


def deploy(tx: Transaction, draws: Cup, kind: EnemyKind) -> None:
    """The Target card's draw of one kind, as the Improvements and the effects in force change it."""
    campaign, enemy = tx.campaign, opposition(tx.campaign)
    card = campaign.target(tx.mission.target)
    printed = (card.sites if kind == "site" else card.bandits) or Defenses()
    approach, center = _other_effects(campaign, f"approach_{kind}s"), _other_effects(campaign, f"{kind}s")
    if enemy.hides(kind):  # an Event's Bogeys come afterwards, by die (ruling I17)
        events = {each.source for each in campaign.effects if each.scope == "mission"}
        center = tuple(each for each in center if each.amount < 0 or each.label not in events)
    board = state.of(campaign)
    state.change(
        tx, extra={**board.extra, kind: total(center)}, extra_approach={**board.extra_approach, kind: total(approach)}
    )
    approach += _improvements(campaign, f"approach_{kind}s")
    center += tuple(each for each in _improvements(campaign, f"{kind}s") if not _recurs(campaign, kind, each))
    if kind == "bandit" or enemy.has_sites or (printed.approach or printed.center):
        for area in APPROACH:
            enemy.add(tx, draws, kind, area, (printed.approach or 0) + total(approach), _changes(approach))
        enemy.add(tx, draws, kind, CENTER, (printed.center or 0) + total(center), _changes(center))
        draws.return_blanks()
        _objectives(tx, draws, kind)


def _recurs(campaign: Campaign, kind: EnemyKind, improvement: Term) -> bool:
    """Ruling D9."""
    return kind == "bandit" and improvement.amount > 0 and _each_turn(campaign)


def _changes(parts: tuple[Term, ...]) -> str:
    return ", ".join(f"{part.amount:+} {part.label}" for part in parts)


def _owe_removals(tx: Transaction, kind: EnemyKind, count: int, area: Area | None = None) -> None:
    """Add to the removals that the player has yet to choose, or with a negative count take from them."""
    board = state.of(tx.campaign)
    owed = {**board.removals, kind: board.removals.get(kind, 0) + count}
    areas = Counter(board.removals_from.get(kind, ()))
    if area:
        areas[area] += count
    held = {**board.removals_from, kind: tuple(areas.elements())}
    state.change(
        tx,
        removals={each: left for each, left in owed.items() if left > 0},
        removals_from={each: where for each, where in held.items() if where},
    )


def apply_intel(tx: Transaction, draws: Cup) -> None:
    """Additions are placed by die, and removals are the player's choice (ruling M9)."""
    tracks.ask_about(tx, "intel")
    tx.ask_pending()
    enemy, space = opposition(tx.campaign), tracks.space(tx.campaign, "intel") or Space()
    for kind, count in enemy.intel(tx.campaign, space).items():
        for _ in range(min(count, cup.MOST)):
            enemy.add_by_die(tx, draws, kind)
        if count < 0:
            _owe_removals(tx, kind, -count)
    draws.return_blanks()


def _not_yet_placed(campaign: Campaign, placed: dict[EnemyKind, int], prefix: str = "") -> dict[EnemyKind, int]:
    due = {kind: total(_other_effects(campaign, f"{prefix}{kind}s")) - done for kind, done in placed.items()}
    return {kind: more for kind, more in due.items() if more}


def changed_by_event(campaign: Campaign) -> bool:
    """Whether Sites or Bandits have been added or removed since the draw, and the board does not show it yet."""
    board = state.of(campaign)
    counters = _not_yet_placed(campaign, board.extra) or _not_yet_placed(campaign, board.extra_approach, "approach_")
    return bool(counters or _moves_owed(campaign))


def _moves_owed(campaign: Campaign) -> int:
    return total(_other_effects(campaign, "move_sites")) - state.of(campaign).sites_moved


def _move_sites(tx: Transaction, count: int) -> None:
    """The player chooses each Site, and the Area beside its own to which it goes. An Objective stays."""
    state.change(tx, sites_moved=state.of(tx.campaign).sites_moved + count)
    for _ in range(count):
        board = state.of(tx.campaign)
        if sites := {board.label(key): key for key in opposition(tx.campaign).removable(tx.campaign, "site")}:
            key = sites[tx.choose("A Site is to be moved.", "Which Site", list(sites), next(iter(sites)))]
            near = {area_name(area): area for area in layout.neighbours(tx.campaign, board.enemies[key].area)}
            shift(tx, ShiftEnemy(key, near[tx.choose("", "To which Area", list(near), list(near)[-1])]))


def apply_new_effects(tx: Transaction, draws: Cup) -> bool:
    """Bring the board up to date with the effects in force, and return whether there was anything to do."""
    board, enemy = state.of(tx.campaign), opposition(tx.campaign)
    center = _not_yet_placed(tx.campaign, board.extra)
    approach = _not_yet_placed(tx.campaign, board.extra_approach, "approach_")
    for kind, more in approach.items():
        for area in APPROACH:
            if more < 0:
                _remove_from(tx, kind, area, -more)
            elif kind == "bandit" or enemy.has_sites:
                enemy.add(tx, draws, kind, area, more, "Event")
    for kind, more in center.items():
        if more < 0:
            _owe_removals(tx, kind, -more)
        elif kind == "bandit" or enemy.has_sites:
            enemy.add_for_event(tx, draws, kind, more)
    state.change(
        tx,
        extra={kind: done + center.get(kind, 0) for kind, done in board.extra.items()},
        extra_approach={kind: done + approach.get(kind, 0) for kind, done in board.extra_approach.items()},
    )
    draws.return_blanks()
    if moves := _moves_owed(tx.campaign):
        _move_sites(tx, moves)
    return bool(center or approach or moves)


def _remove_from(tx: Transaction, kind: EnemyKind, area: Area, count: int) -> None:
    """Take counters out of one Area. Where they are not all alike, the choice is left to the player."""
    board = state.of(tx.campaign)
    there = [key for key in opposition(tx.campaign).removable(tx.campaign, kind) if board.enemies[key].area == area]
    if len(there) > count and len({board.enemies[key].name for key in there}) > 1:
        tx.say(f"{area_name(area)} (Event): {count} of {listed(there)} must go.")
        _owe_removals(tx, kind, count, area)
        return
    for key in there[:count]:
        tx.say(f"{area_name(area)} (Event): {board.label(key)} is removed.")
        state.take_off_board(tx, key)


def arrivals(campaign: Campaign, target: int | None = None) -> tuple[Term, ...]:
    """The Bandits that come as each Turn starts: by the 1 Bandit and 2 Bandits Traits, and Improvements."""
    card = campaign.target(target or (campaign.mission.target if campaign.mission else 0))
    why = terms(*((count, title(trait)) for trait, count in TRAIT_BANDITS.items() if card.has(trait)))
    return why + tuple(each for each in _improvements(campaign, "bandits") if _recurs(campaign, "bandit", each))


def reinforce(tx: Transaction, draws: Cup) -> None:
    campaign, why = tx.campaign, arrivals(tx.campaign)
    opposition(campaign).add(tx, draws, "bandit", CENTER, total(why), listed(each.label for each in why))
    draws.return_blanks()


def removable(campaign: Campaign) -> dict[EnemyKind, list[str]]:
    """Return the counters that could go, for each kind of removal still owed. Those held to an Area come first."""
    board, found = state.of(campaign), {}
    for kind, count in board.removals.items():
        keys, areas = opposition(campaign).removable(campaign, kind), board.removals_from.get(kind, ())
        there = [key for key in keys if board.enemies[key].area in areas]
        found[kind] = there or (keys if count > len(areas) else [])
    return {kind: keys for kind, keys in found.items() if keys}


def remind_of_choices(tx: Transaction) -> None:
    board = state.of(tx.campaign)
    choices = removable(tx.campaign)
    state.change(
        tx,
        removals={kind: count for kind, count in board.removals.items() if kind in choices},
        removals_from={kind: areas for kind, areas in board.removals_from.items() if kind in choices},
    )
    for kind, keys in choices.items():
        tx.remind(f"Remove {counted(board.removals[kind], kind.title())} of your choice: {listed(keys, 'or')}.")
    if sites := cup.lacking_angles(tx.campaign):
        tx.remind(
            f"Draw an Angle of Attack counter for {listed(sites)}. Until then, every Area counts as red.",
            Step(SetAngle(sites[0], BLANK), "Give its Red Zone"),
        )


# The player's own changes


@rule
def add(tx: Transaction, action: AddEnemy) -> None:
    state.of(tx.campaign)
    draws = Cup(tx)
    for typed in action.names:
        if fold(typed) in ("site", "bandit", "bogey"):
            kind: EnemyKind = "site" if fold(typed) == "site" else "bandit"
            if state.of(tx.campaign).by_hand and not opposition(tx.campaign).hides(kind):
                raise Refusal("Counters come from the physical cup.", "Give the name of the one that you drew.")
            opposition(tx.campaign).add(tx, draws, kind, action.area, 1, "added")
            continue
        name = card_name(tx, ENEMIES, typed)
        if tx.env.asks and known_card(tx, ENEMIES, name).kind is None:  # or he would be asked it again
            adopt_card(tx, ENEMIES, name, EnemyCard(kind=action.kind))
        known = action.kind or adopt_card(tx, ENEMIES, name).kind
        if not known:
            tx.ask(f"Is {name} a Site or a Bandit?", on_card(ENEMIES, name, "kind", slot=("kind",)))
        key = cup.place(tx, Drawn(name), known or "site", action.area, objective=action.objective)
        tx.say(f"{area_name(action.area)}: {state.of(tx.campaign).label(key)}")
    remind_of_choices(tx)


@rule
def remove(tx: Transaction, action: RemoveEnemy) -> None:
    for typed in action.enemies:
        key = state.find_enemy(tx.campaign, typed)
        board, side = state.of(tx.campaign), opposition(tx.campaign)
        kind: EnemyKind = "site" if board.enemies[key].kind == "site" else "bandit"
        tx.require(
            key in side.removable(tx.campaign, kind) or (action.destroyed and board.enemies[key].kind != "bogey"),
            f"{board.label(key)} {'may be' if board.enemies[key].kind == 'bogey' else 'is'} an Objective, "
            "which Intel and Events never remove.",
            Add("destroyed", "If it was shot down on the table"),
        )
        if not action.destroyed and tx.mission.incoming and tx.mission.incoming.enemy == key:
            order.require_no_shot_pending(tx)
        tx.say(f"{board.label(key)} is {'Destroyed' if action.destroyed else 'removed'}.")
        if action.destroyed:
            destroy(tx, key)
        else:
            _count_removal(tx, kind, key)
            state.take_off_board(tx, key)
    remind_of_choices(tx)


def _count_removal(tx: Transaction, kind: EnemyKind, key: str) -> None:
    """Set a counter against the removals owed, unless all of them are held to other Areas."""
    board = state.of(tx.campaign)
    area, areas = board.enemies[key].area, board.removals_from.get(kind, ())
    if not areas or area in areas or board.removals[kind] > len(areas):
        _owe_removals(tx, kind, -1, area)
        return
    tx.require(
        False,
        f"The Event removes a {kind.title()} from {listed(map(area_name, dict.fromkeys(areas)))}, "
        f"and {board.label(key)} is in {area_name(area)}.",
        Step(RemoveEnemy(BLANK), f"Choose {listed(removable(tx.campaign).get(kind, ()), 'or')}"),
    )


def destroy(tx: Transaction, key: str) -> None:
    enemy = state.of(tx.campaign).enemies[key]
    for who, sortie in tx.mission.flight.items():
        if sortie.escorting == key:
            flight.release_escort(tx, who)
    state.take_off_board(tx, key)
    if enemy.objective and variant(tx.campaign).fulfils(tx.campaign, "attack"):
        flight.score(tx, 0, 1, enemy.name)


@rule
def shift(tx: Transaction, action: ShiftEnemy) -> None:
    """A Site that is moved draws a new Angle of Attack counter."""
    key = state.find_enemy(tx.campaign, action.enemy)
    state.change_enemy(tx, key, area=action.area)
    cup.draw_angle(tx, key)
    tx.say(f"{state.of(tx.campaign).label(key)} is now in {area_name(action.area)}.")
    remind_of_choices(tx)


@rule
def set_angle(tx: Transaction, action: SetAngle) -> None:
    key = state.find_enemy(tx.campaign, action.site)
    board = state.of(tx.campaign)
    tx.require(
        cup.needs_angle(tx.campaign, board.enemies[key]),
        f"{board.label(key)} takes no Angle of Attack counter: those go to Sites with a Range of 1 or more "
        "in an Approach or Pre-Approach Area.",
    )
    red: list[Area] = [area for area in MIDDLE_RINGS if area in (board.enemies[key].area, *action.red)]
    state.change_enemy(tx, key, red=tuple(red))
    tx.say(f"{board.label(key)}: the Red Zone is {as_on_the_map(red)}.")
