"""The Target's defenses (chapters 7 and 8): Sites, Bandits, Objectives, Intel and Improvements."""

import re
from collections.abc import Iterator

from fulcrum_cli.model.actions.board import AddEnemy, RemoveEnemy, SetAngle, ShiftEnemy
from fulcrum_cli.model.box import ENEMIES, TARGETS
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import Defenses
from fulcrum_cli.model.display import APPROACH, CENTER, MIDDLE_RINGS, SHORT, Area, area_name
from fulcrum_cli.model.errors import Refusal, Want
from fulcrum_cli.model.facts import Term, terms, total
from fulcrum_cli.model.figures import TRAIT_BANDITS
from fulcrum_cli.model.names import counted, fold, listed
from fulcrum_cli.model.vocabulary import EnemyKind, title
from fulcrum_cli.rules import effects, flight, targets, tracks
from fulcrum_cli.rules.board import cup, state
from fulcrum_cli.rules.board.cup import Cup, Drawn
from fulcrum_cli.rules.board.opposition import opposition
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.variant import variant

KINDS: tuple[EnemyKind, ...] = ("site", "bandit")
_IMPROVEMENT = re.compile(r"([+-]?\b[0-9]{1,2})\s+(cen|app)[a-z]*\.?\s+(site|bandit)", re.IGNORECASE)


def _improvements(campaign: Campaign, kind: EnemyKind, ring: str) -> Iterator[Term]:
    """An Improvement's text is applied where it reads like `+1 Center Bandit` or `+1 Approach Site`."""
    for target in campaign.improvements:
        for amount, where, what in _IMPROVEMENT.findall(campaign.target(target).improvement or ""):
            if (where.lower(), what.lower()) == (ring, kind):
                yield Term(int(amount), f"Improvement #{target}")


def _each_turn(campaign: Campaign) -> bool:
    return campaign.ruling("center-bandit") == "each-turn"


def read_target(books: Books) -> None:
    target = books.mission.target
    card, via = books.card(TARGETS, str(target)), ("card", "target", str(target))
    wants = [
        Want(f"--{kind}s", f"{kind.title()}s: App/Cen, such as 1/2", via=via)
        for kind in KINDS
        if getattr(card, f"{kind}s") is None and (kind == "bandit" or opposition(books.campaign).has_sites)
    ]
    if card.hits is None and not card.objectives:
        wants.append(Want("--hits", "Hits (0 if none)", via=via))
    if not card.objectives and not card.hits:
        wants.append(Want("--objectives", "Objective counters", via=via, optional=card.hits is None))
    if card.objectives and not objective_kind(books):
        wants.append(Want("--objective", "Its Objective counter's name; or site, or bandit", via=via))
    books.table.ask(f"The board needs more of {books.campaign.target_name(target)}.", *wants)
    for each in books.campaign.improvements:
        if not _IMPROVEMENT.search(text := books.campaign.target(each).improvement or "see its card"):
            books.remind(f"Improvement #{each} is yours to apply: {text}")


def objective_kind(books: Books) -> EnemyKind | None:
    card = books.campaign.target(books.mission.target)
    named = fold(card.objective or "")
    if named == "site" or named == "bandit":
        return "site" if named == "site" else "bandit"
    if named and (kind := books.card(ENEMIES, books.card_name(ENEMIES, card.objective or "")).kind):
        return kind
    air = card.has("air objs") or not opposition(books.campaign).has_sites
    return "bandit" if air else "site" if card.has("ground objs") else None


def _objectives(books: Books, draws: Cup, kind: EnemyKind) -> None:
    if books.campaign.target(books.mission.target).objectives and objective_kind(books) == kind:
        goal = targets.goal(books.campaign, books.mission.target, targets.infra_hits(books.campaign) or 0)
        count = max(0, goal.objectives_left - books.mission.objectives)
        opposition(books.campaign).add_objectives(books, draws, kind, count)


def deploy(books: Books, draws: Cup, kind: EnemyKind) -> None:
    """The Target card's draw of one kind, as the Improvements and the effects in force change it."""
    campaign, enemy = books.campaign, opposition(books.campaign)
    printed = getattr(campaign.target(books.mission.target), f"{kind}s") or Defenses()
    lasting = effects.in_force(campaign, f"{kind}s")
    approach = (*terms((printed.approach, "card")), *_improvements(campaign, kind, "app"))
    center = (*terms((printed.center, "card")), *lasting)
    center += tuple(each for each in _improvements(campaign, kind, "cen") if not _recurs(campaign, kind, each))
    state.change(books, extra={**state.of(campaign).extra, kind: total(lasting)})
    if kind == "bandit" or enemy.has_sites:
        for area in APPROACH:
            enemy.add(books, draws, kind, area, total(approach), _changes(approach))
        enemy.add(books, draws, kind, CENTER, total(center), _changes(center))
        draws.return_blanks()
        _objectives(books, draws, kind)


def _recurs(campaign: Campaign, kind: EnemyKind, improvement: Term) -> bool:
    """Ruling D9."""
    return kind == "bandit" and improvement.amount > 0 and _each_turn(campaign)


def _changes(parts: tuple[Term, ...]) -> str:
    return ", ".join(f"{part.amount:+} {part.label}" for part in parts if part.label != "card")


def _owe_removals(books: Books, kind: EnemyKind, count: int) -> None:
    removals = state.of(books.campaign).removals
    state.change(books, removals={**removals, kind: removals.get(kind, 0) + count})


def apply_intel(books: Books, draws: Cup) -> None:
    """Additions are placed by die, and removals are the player's choice (ruling M9)."""
    enemy, space = opposition(books.campaign), tracks.space(books.campaign, "intel")
    if space is None:
        books.remind("The Intel track is not typed in: make its changes with board add and board remove.")
        return
    for kind, count in enemy.intel(books.campaign, space).items():
        for _ in range(min(count, cup.MOST)):
            enemy.add_by_die(books, draws, kind)
        if count < 0:
            _owe_removals(books, kind, -count)
    draws.return_blanks()


def changed_by_event(campaign: Campaign) -> dict[EnemyKind, int]:
    """The Sites and Bandits that have been added or removed since the draw, and are not yet on the board."""
    extra = state.of(campaign).extra.items()
    return {kind: more for kind, done in extra if (more := total(effects.in_force(campaign, f"{kind}s")) - done)}


def apply_new_effects(books: Books, draws: Cup) -> bool:
    """True if there were any."""
    changed, enemy = changed_by_event(books.campaign), opposition(books.campaign)
    for kind, more in changed.items():
        if more < 0:
            _owe_removals(books, kind, -more)
        elif kind == "bandit" or enemy.has_sites:
            enemy.add_for_event(books, draws, kind, more)
    extra = state.of(books.campaign).extra
    state.change(books, extra={kind: done + changed.get(kind, 0) for kind, done in extra.items()})
    draws.return_blanks()
    return bool(changed)


def reinforce(books: Books, draws: Cup) -> None:
    """As each Turn starts: the 1 Bandit and 2 Bandits Traits, and Improvements."""
    campaign = books.campaign
    card = campaign.target(books.mission.target)
    why = terms(*((count, title(trait)) for trait, count in TRAIT_BANDITS.items() if card.has(trait)))
    why += tuple(each for each in _improvements(campaign, "bandit", "cen") if _recurs(campaign, "bandit", each))
    opposition(campaign).add(books, draws, "bandit", CENTER, total(why), listed(each.label for each in why))
    draws.return_blanks()


def removable(campaign: Campaign) -> dict[EnemyKind, list[str]]:
    """For each removal still owed, the counters that could go."""
    found = {kind: opposition(campaign).removable(campaign, kind) for kind in state.of(campaign).removals}
    return {kind: keys for kind, keys in found.items() if keys}


def remind_of_choices(books: Books) -> None:
    board = state.of(books.campaign)
    choices = removable(books.campaign)
    state.change(books, removals={kind: count for kind, count in board.removals.items() if kind in choices})
    for kind, keys in choices.items():
        books.remind(f"Remove {counted(board.removals[kind], kind.title())} of your choice: {listed(keys, 'or')}.")
    if sites := cup.lacking_angles(books.campaign):
        books.remind(
            f"Draw an Angle of Attack counter for {listed(sites)}, and give its Red Zone: "
            f"fulcrum board angle {sites[0]} AREA... Until then, every Area counts as red."
        )


# The player's own changes


def add(books: Books, action: AddEnemy) -> None:
    state.of(books.campaign)
    draws = Cup(books)
    for typed in action.names:
        if fold(typed) in ("site", "bandit", "bogey"):
            kind: EnemyKind = "site" if fold(typed) == "site" else "bandit"
            if state.of(books.campaign).by_hand and not opposition(books.campaign).hides(kind):
                raise Refusal("Counters come from the physical cup.", "Give the name of the one that you drew.")
            opposition(books.campaign).add(books, draws, kind, action.area, 1, "added")
            continue
        name = books.card_name(ENEMIES, typed)
        if not (known := action.kind or books.card(ENEMIES, name).kind):
            books.table.ask(f"Is {name} a Site or a Bandit?", Want("--kind", "Kind", KINDS))
        key = cup.place(books, Drawn(name), known or "site", action.area, objective=action.objective)
        books.say(f"{area_name(action.area)}: {state.of(books.campaign).label(key)}")
    remind_of_choices(books)


def remove(books: Books, action: RemoveEnemy) -> None:
    for typed in action.enemies:
        key = state.find_enemy(books.campaign, typed)
        board, side = state.of(books.campaign), opposition(books.campaign)
        kind: EnemyKind = "site" if board.enemies[key].kind == "site" else "bandit"
        books.table.require(
            key in side.removable(books.campaign, kind) or (action.destroyed and board.enemies[key].kind != "bogey"),
            f"{board.label(key)} {'may be' if board.enemies[key].kind == 'bogey' else 'is'} an Objective, "
            "which Intel and Events never remove.",
            "If it was shot down on the table, add --destroyed.",
        )
        books.say(f"{board.label(key)} is {'Destroyed' if action.destroyed else 'removed'}.")
        if action.destroyed:
            destroy(books, key)
        else:
            state.take_off_board(books, key)
            owed = {**board.removals, kind: board.removals.get(kind, 0) - 1}
            state.change(books, removals={each: count for each, count in owed.items() if count > 0})
    remind_of_choices(books)


def destroy(books: Books, key: str) -> None:
    enemy = state.of(books.campaign).enemies[key]
    for who, sortie in books.mission.flight.items():
        if sortie.escorting == key:
            flight.release_escort(books, who)
    state.take_off_board(books, key)
    if enemy.objective and variant(books.campaign).fulfils(books.campaign, "attack"):
        flight.score(books, 0, 1, enemy.name)


def shift(books: Books, action: ShiftEnemy) -> None:
    """A Site that is moved draws a new Angle of Attack counter."""
    key = state.find_enemy(books.campaign, action.enemy)
    state.change_enemy(books, key, area=action.area)
    cup.draw_angle(books, key)
    books.say(f"{state.of(books.campaign).label(key)} is now in {area_name(action.area)}.")
    remind_of_choices(books)


def set_angle(books: Books, action: SetAngle) -> None:
    key = state.find_enemy(books.campaign, action.site)
    board = state.of(books.campaign)
    books.table.require(
        cup.needs_angle(books.campaign, board.enemies[key]),
        f"{board.label(key)} takes no Angle of Attack counter: those go to Sites with a Range of 1 or more "
        "in an Approach or Pre-Approach Area.",
    )
    red: list[Area] = [area for area in MIDDLE_RINGS if area in (board.enemies[key].area, *action.red)]
    state.change_enemy(books, key, red=tuple(red))
    books.say(f"{board.label(key)}: the Red Zone is {' '.join(SHORT[area] for area in red)}.")
