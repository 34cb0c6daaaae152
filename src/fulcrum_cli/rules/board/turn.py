"""The board's Sequence of Play (chapters 7 to 9). A step in which nobody has a choice passes by itself."""

from msgspec.structs import replace

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.board import Advance, Leave, Move, RemoveEnemy, StartBoard, StopBoard
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.board import STEP_NAMES, Board, BoardStep, Incoming, Position
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.figures import TRAIT_TURNS, TURNS
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.remedies import NEXT_STEP, Step
from fulcrum_cli.rules.board import cup, deployment, incoming, initiative, layout, movement, sighting, state, strikes
from fulcrum_cli.rules.board.bogeys import opposition
from fulcrum_cli.rules.board.cup import Cup
from fulcrum_cli.rules.combat import shots
from fulcrum_cli.rules.core import dice, lasting, tracks
from fulcrum_cli.rules.core.cards import adopt_sheet
from fulcrum_cli.rules.core.memo import off_the_board
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.mission import flight, order, weapons


@off_the_board
def turns(campaign: Campaign, target: int | None = None) -> int:
    """Return the Turns over a Target, or else over the Mission's: five, and every modifier (ruling M13)."""
    card = campaign.target(target or (campaign.mission.target if campaign.mission else 0))
    traits = sum(more for trait, more in TRAIT_TURNS.items() if card.has(trait))
    clauses = total(lasting.in_force(campaign, "turns", target=target))
    return max(1, TURNS + traits + clauses + variant(campaign).turns(campaign))


@rule
def start(tx: Transaction, action: StartBoard) -> None:
    if tx.mission.board:
        raise Refusal("The board is already in use.", Step(Show("board"), "To see it"))
    tx.require(not tx.mission.launched or tx.mission.airborne, "Nobody is left to fly this Mission.")
    board = tx.mission.put_away
    if board and board.step != "placement":
        _resume(tx, board, action)
        return
    order.require_fight_to_come(tx)
    if board and not action.by_hand and not action.drawn:
        _resume(tx, board, action)
        return
    tracks.ask_about(tx, "intel", "infra")
    if tx.campaign.interceptor:
        tracks.ask_about(tx, "ops")
    tx.ask_pending()
    by_hand = action.by_hand or not adopt_sheet(tx).cup
    opposition(tx.campaign).check_start(tx)
    layout.fetch(tx)
    deployment.read_target(tx)
    tx.set_mission(board=Board("placement", by_hand=by_hand), put_away=None)
    tx.heading(f"The Tactical Display for {tx.campaign.target_name(tx.mission.target)}")
    draws = Cup(tx, action.drawn)
    deployment.deploy(tx, draws, "site")
    deployment.remind_of_choices(tx)
    draws.close()


def _resume(tx: Transaction, board: Board, action: StartBoard) -> None:
    """What was in the air when it was put away was rolled on the table."""
    order.require_not_home(tx)
    board = replace(board, by_hand=board.by_hand or action.by_hand, declared=(), falling=())
    tx.set_mission(board=board, put_away=None)
    tx.heading(f"The Tactical Display, as it was put away: {order.where(board)}")
    Cup(tx, action.drawn).close()


@rule
def stop(tx: Transaction, action: StopBoard) -> None:
    board = state.of(tx.campaign)
    tx.require(not tx.mission.incoming, "An enemy's attack is not resolved.", NEXT_STEP)
    for each in (*board.declared, *board.falling):
        tx.warn(f"{tx.campaign.called(each.pilot)}'s {listed(each.weapons)}: spent, and still to be rolled.")
    tx.set_mission(board=None, put_away=board)
    tx.say("The board is put away. Hits, kills, Stress and losses stay in the ledger.")
    if board.turn and board.step != "home-bound":
        tx.remind(f"Play on at the table from {order.where(board)}.")


@rule
def advance(tx: Transaction, action: Advance) -> None:
    board, draws = state.of(tx.campaign), Cup(tx, action.drawn)
    if board.step == "home-bound":
        raise tx.out_of_order("The fight is over")
    flight.require_no_event_attack(tx)
    if tx.launched.airborne:
        _end_step(tx, draws, board.step)
    else:
        _go_home(tx)
    draws.close()


def _end_step(tx: Transaction, draws: Cup, step: BoardStep) -> None:
    if step == "placement":
        _arrive(tx, draws)
    elif step == "extended-range":
        _open_fire(tx, draws)
    elif step == "closing":
        _require_all_moved(tx)
        _begin_turn(tx, draws)
    elif step == "fast":
        _enemy_step(tx, draws)
    elif step == "enemy":
        _require_attack_resolved(tx)
        next_attack(tx)
    elif step == "slow":
        _enter(tx, "move")
    else:
        _end_turn(tx, draws)


def _require_all_moved(tx: Transaction) -> None:
    idle = tuple(who for who, position in state.flying(tx.campaign).items() if not position.moved)
    tx.require(
        not idle, f"High Aspect makes everyone move, and {listed(idle)} did not.", Step(Move(idle, BLANK), "Use")
    )


def _require_attack_resolved(tx: Transaction) -> None:
    if attack := state.incoming(tx.campaign):
        answers = incoming.ways(tx.campaign, tx.mission, attack)
        raise Refusal(f"The attack of {state.of(tx.campaign).label(attack.enemy)} is not resolved.", answers)


def _arrive(tx: Transaction, draws: Cup) -> None:
    if absent := [who for who in tx.mission.airborne if who not in state.of(tx.campaign).aircraft]:
        raise Refusal(
            f"Not yet placed: {listed(absent)}.", Step(Move(tuple(absent), "standoff-nne", "low"), "For example")
        )
    initiative.require_speeds(tx)
    tx.heading("Bandits")
    before = len(tx.facts)
    deployment.apply_new_effects(tx, draws)
    deployment.deploy(tx, draws, "bandit")
    deployment.apply_new_effects(tx, draws)
    deployment.apply_intel(tx, draws)
    if len(tx.facts) == before:
        tx.say("None.")
    state.change(tx, step="extended-range")
    _read_those_in_reach(tx)
    deployment.remind_of_choices(tx)
    tx.remind("Before Turn 1: the Over-Target Event, any REC Techniques, and Extended Range shots.")


def _open_fire(tx: Transaction, draws: Cup) -> None:
    if deployment.apply_new_effects(tx, draws):
        tx.say("The Event's changes are on the board.")
        _read_those_in_reach(tx)
        deployment.remind_of_choices(tx)
        return
    enemy = opposition(tx.campaign)
    for kind, keys in deployment.removable(tx.campaign).items():
        owed = counted(state.of(tx.campaign).removals[kind], kind.title())
        tx.require(False, f"{owed} must still be removed.", Step(RemoveEnemy(BLANK), f"Choose {listed(keys, 'or')}"))
    enemy.check_tactic(tx)
    if state.of(tx.campaign).declared:
        tx.heading("Extended Range")
    strikes.resolve_declared(tx, draws)
    state.change(tx, removals={}, removals_from={})
    if enemy.must_close(tx.campaign):
        cup.read_ranges(tx)
        state.change(tx, step="closing")
        tx.heading("High Aspect: every Aircraft now moves one Area")
    else:
        _begin_turn(tx, draws)


def _begin_turn(tx: Transaction, draws: Cup) -> None:
    campaign, board = tx.campaign, state.of(tx.campaign)
    aircraft = {
        who: Position(position.area, position.altitude, initiative.speed(campaign, who))
        for who, position in state.flying(campaign).items()
    }
    enemies = {key: replace(enemy, acted=False) for key, enemy in board.enemies.items()}
    state.change(tx, turn=board.turn + 1, step="fast", aircraft=aircraft, enemies=enemies)
    tx.heading(f"Turn {board.turn + 1} of {turns(campaign)}")
    deployment.apply_new_effects(tx, draws)
    deployment.reinforce(tx, draws)
    if not _enter(tx, "fast"):
        _enemy_step(tx, draws)


def _enter(tx: Transaction, step: BoardStep) -> bool:
    """False if the step holds no choice."""
    state.change(tx, step=step, incoming=None)
    if step == "move":
        tx.say(f"{STEP_NAMES[step]}: one Area each, and either altitude.")
        return True
    _read_those_in_reach(tx)
    if attackers := initiative.attackers(tx.campaign):
        tx.say(f"{STEP_NAMES[step]}: {listed(attackers)}.")
    return bool(attackers)


def _read_those_in_reach(tx: Transaction) -> None:
    """Ask for the modifiers of each shot that somebody has, since its odds are about to be shown."""
    if not tx.inquiring:
        return
    campaign, every = tx.campaign, state.enemies(tx.campaign)
    unread = [
        key for key, enemy in every.items() if enemy.kind != "bogey" and state.card(campaign, enemy).unknown("defense")
    ]
    for who in state.flying(campaign):
        if not unread and not shots.lacks_modifiers(campaign, who):
            continue
        for shot in sighting.options(campaign, who):
            shots.pilot_modifiers(tx, who, "ata" if shot.aim.foe.kind == "bandit" else "atg")
            if shot.key in unread:
                weapons.ask_about_enemy(tx, every[shot.key].name, "defense")


def _enemy_step(tx: Transaction, draws: Cup) -> None:
    state.change(tx, step="enemy")
    opposition(tx.campaign).stir(tx, draws)
    cup.read_ranges(tx)
    next_attack(tx)


def next_attack(tx: Transaction) -> None:
    """Each enemy fires once, in the order of their ids. When none is left, play goes on to the Slow step."""
    state.change(tx, incoming=None)
    for key, enemy in state.enemies(tx.campaign).items():
        if enemy.acted:
            continue
        if nearest := sighting.victims(tx.campaign, key):
            weapons.ask_about_enemy(tx, enemy.name, "defense")  # for the odds of a Suppression
            cup.ask_for_numbers(tx, [enemy], "attack")
            who = dice.choose(tx, list(nearest), f"Victim of {state.of(tx.campaign).label(key)}", tx.campaign.called)
            open_attack(tx, Incoming(key, who, nearest[who]), tied=len(nearest))
            return
    if not state.flying(tx.campaign):
        _go_home(tx)
    elif not _enter(tx, "slow"):
        _enter(tx, "move")


def open_attack(tx: Transaction, attack: Incoming, *, tied: int = 1) -> None:
    state.change(tx, incoming=attack)
    flight.attack_over(tx, attack.pilot)
    verb = "Interferes with" if opposition(tx.campaign).stance(tx.campaign) == "interfere" else "fires at"
    chosen = f" (at random, of {tied})" if tied > 1 else ""
    label, called = state.of(tx.campaign).label(attack.enemy), tx.campaign.called(attack.pilot)
    tx.heading(f"{label} {verb} {called}, at Range {attack.range}{chosen}")


def _end_turn(tx: Transaction, draws: Cup) -> None:
    movement.move_bandits(tx)
    strikes.detonate(tx)
    if state.of(tx.campaign).turn >= turns(tx.campaign) or not tx.mission.airborne:
        _go_home(tx)
    else:
        _begin_turn(tx, draws)


@rule
def leave(tx: Transaction, action: Leave) -> None:
    """All leave or none, and a bomb still falling catches no friend (ruling M14)."""
    state.during(tx, "Aircraft leave in the movement step", "move")
    _go_home(tx)


def _go_home(tx: Transaction) -> None:
    state.change(tx, step="home-bound", aircraft={}, incoming=None, declared=(), removals={}, removals_from={})
    strikes.detonate(tx)
    tx.heading("Home-Bound")
    if not tx.mission.aborted:
        tx.remind("Next come the Home-Bound Event, any CSAR, and the debrief.")
