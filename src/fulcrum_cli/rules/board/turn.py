"""The board's Sequence of Play (chapters 7 to 9). A step in which nobody has a choice passes by itself."""

from msgspec.structs import replace

from fulcrum_cli.model.actions.board import Leave, NextStep, StartBoard, StopBoard
from fulcrum_cli.model.board import STEP_NAMES, Board, BoardStep, Incoming, Position
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.figures import TRAIT_TURNS, TURNS
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.rules import dice, effects, flight
from fulcrum_cli.rules.board import defenses, initiative, layout, movement, sighting, state, strikes
from fulcrum_cli.rules.board.cup import Cup
from fulcrum_cli.rules.board.opposition import opposition
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.variant import variant


def turns(campaign: Campaign) -> int:
    """Five, and every modifier (ruling M13)."""
    card = campaign.target(campaign.mission.target if campaign.mission else 0)
    traits = sum(more for trait, more in TRAIT_TURNS.items() if card.has(trait))
    return max(1, TURNS + traits + total(effects.in_force(campaign, "turns")) + variant(campaign).turns(campaign))


def start(books: Books, action: StartBoard) -> None:
    if books.mission.board:
        raise Refusal("The board is already in use.", "To see it: fulcrum board")
    books.table.require(not books.mission.launched or books.mission.airborne, "Nobody is left to fly this Mission.")
    by_hand = action.by_hand or not books.sheet().cup
    opposition(books.campaign).check_start(books)
    layout.fetch(books)
    defenses.read_target(books)
    books.set_mission(board=Board("placement", by_hand=by_hand))
    books.heading(f"The Tactical Display for {books.campaign.target_name(books.mission.target)}")
    draws = Cup(books, action.drawn)
    defenses.deploy(books, draws, "site")
    defenses.remind_of_choices(books)
    draws.close()


def stop(books: Books, action: StopBoard) -> None:
    board = state.of(books.campaign)
    for each in (*board.declared, *board.falling):
        books.warn(f"{books.campaign.called(each.pilot)}'s {listed(each.weapons)}: spent, and still to be rolled.")
    books.set_mission(board=None)
    books.say("The board is put away. Hits, kills, Stress and losses stay in the ledger.")


def advance(books: Books, action: NextStep) -> None:
    board, draws = state.of(books.campaign), Cup(books, action.drawn)
    if board.step == "home-bound":
        raise books.out_of_order("The fight is over")
    flight.require_no_event_attack(books)
    if not books.launched.airborne:
        _go_home(books)
    elif board.step == "placement":
        _arrive(books, draws)
    elif board.step == "extended-range":
        _open_fire(books, draws)
    elif board.step == "closing":
        idle = [who for who, position in state.flying(books.campaign).items() if not position.moved]
        books.table.require(
            not idle, f"High Aspect makes everyone move, and {listed(idle)} did not.", "Use board move."
        )
        _begin_turn(books, draws)
    elif board.step == "fast":
        _enemy_step(books, draws)
    elif board.step == "enemy":
        if attack := state.incoming(books.campaign):
            choices = "Choose: fulcrum board decoy, suppress, evade or take"
            raise Refusal(f"The attack of {board.label(attack.enemy)} is not resolved.", choices)
        next_attack(books)
    elif board.step == "slow":
        _enter(books, "move")
    else:
        _end_turn(books, draws)
    draws.close()


def _arrive(books: Books, draws: Cup) -> None:
    if absent := [who for who in books.mission.airborne if who not in state.of(books.campaign).aircraft]:
        raise Refusal(
            f"Not yet placed: {listed(absent)}.", f"For example: fulcrum board move {' '.join(absent)} nne low"
        )
    initiative.require_speeds(books)
    books.heading("Bandits")
    before = len(books.facts)
    defenses.apply_new_effects(books, draws)
    defenses.deploy(books, draws, "bandit")
    defenses.apply_intel(books, draws)
    if len(books.facts) == before:
        books.say("None.")
    state.change(books, step="extended-range")
    defenses.remind_of_choices(books)
    books.remind("Before Turn 1: the Over-Target Event, any REC Techniques, and Extended Range shots.")


def _open_fire(books: Books, draws: Cup) -> None:
    if defenses.apply_new_effects(books, draws):
        books.say("The Event's changes are on the board.")
        defenses.remind_of_choices(books)
        return
    enemy = opposition(books.campaign)
    for kind, keys in defenses.removable(books.campaign).items():
        owed = counted(state.of(books.campaign).removals[kind], kind.title())
        books.table.require(False, f"{owed} must still be removed.", f"Use board remove with {listed(keys, 'or')}.")
    enemy.check_tactic(books)
    if state.of(books.campaign).declared:
        books.heading("Extended Range")
    strikes.resolve_declared(books, draws)
    state.change(books, removals={})
    if enemy.must_close(books.campaign):
        state.change(books, step="closing")
        books.heading("High Aspect: every Aircraft now moves one Area")
    else:
        _begin_turn(books, draws)


def _begin_turn(books: Books, draws: Cup) -> None:
    campaign, board = books.campaign, state.of(books.campaign)
    aircraft = {
        who: Position(position.area, position.altitude, initiative.speed(campaign, who))
        for who, position in state.flying(campaign).items()
    }
    enemies = {key: replace(enemy, acted=False) for key, enemy in board.enemies.items()}
    state.change(books, turn=board.turn + 1, step="fast", aircraft=aircraft, enemies=enemies)
    books.heading(f"Turn {board.turn + 1} of {turns(campaign)}")
    defenses.apply_new_effects(books, draws)
    defenses.reinforce(books, draws)
    if not _enter(books, "fast"):
        _enemy_step(books, draws)


def _enter(books: Books, step: BoardStep) -> bool:
    """False if the step holds no choice."""
    state.change(books, step=step, incoming=None)
    if step == "move":
        books.say(f"{STEP_NAMES[step]}: one Area each, and either altitude.")
        return True
    if attackers := initiative.attackers(books.campaign):
        books.say(f"{STEP_NAMES[step]}: {listed(attackers)}.")
    return bool(attackers)


def _enemy_step(books: Books, draws: Cup) -> None:
    state.change(books, step="enemy")
    opposition(books.campaign).stir(books, draws)
    next_attack(books)


def next_attack(books: Books) -> None:
    """Each enemy fires once, in the order of their ids. When none is left, play goes on to the Slow step."""
    state.change(books, incoming=None)
    for key, enemy in state.enemies(books.campaign).items():
        if not enemy.acted and (nearest := sighting.victims(books.campaign, key)):
            who = dice.deal(books, list(nearest), "Victim")
            open_attack(books, Incoming(key, who, nearest[who]), tied=len(nearest))
            return
    if not state.flying(books.campaign):
        _go_home(books)
    elif not _enter(books, "slow"):
        _enter(books, "move")


def open_attack(books: Books, attack: Incoming, *, tied: int = 1) -> None:
    state.change(books, incoming=attack)
    flight.attack_over(books, attack.pilot)
    verb = "Interferes with" if opposition(books.campaign).stance(books.campaign) == "interfere" else "fires at"
    chosen = f" (at random, of {tied})" if tied > 1 else ""
    label, called = state.of(books.campaign).label(attack.enemy), books.campaign.called(attack.pilot)
    books.heading(f"{label} {verb} {called}, at Range {attack.range}{chosen}")


def _end_turn(books: Books, draws: Cup) -> None:
    movement.move_bandits(books)
    strikes.detonate(books)
    if state.of(books.campaign).turn >= turns(books.campaign) or not books.mission.airborne:
        _go_home(books)
    else:
        _begin_turn(books, draws)


def leave(books: Books, action: Leave) -> None:
    """All leave or none, and a bomb still falling catches no friend (ruling M14)."""
    state.during(books, "Aircraft leave in the movement step", "move")
    _go_home(books)


def _go_home(books: Books) -> None:
    state.change(books, step="home-bound", aircraft={}, incoming=None, declared=(), removals={})
    strikes.detonate(books)
    books.heading("Home-Bound")
    if not books.mission.aborted:
        books.remind("Next come the Home-Bound Event, any CSAR, and the debrief.")
