"""Answering an enemy's attack (chapter 10): Decoy, Suppress and Evade, in that order."""

from msgspec.structs import replace

from fulcrum_cli.model.actions.board import Aim, Decoy, Suppress, TakeFire
from fulcrum_cli.model.actions.rolls import RollEnemy
from fulcrum_cli.model.board import Incoming
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import listed
from fulcrum_cli.rules import attacks, defense, dice, flight, skills, weapons
from fulcrum_cli.rules.board import initiative, layout, sighting, state, strikes, turn
from fulcrum_cli.rules.board.opposition import opposition
from fulcrum_cli.rules.books import Books


def pending(books: Books) -> Incoming:
    state.during(books, "An attack is answered in the enemy's step", "enemy")
    if not (attack := state.incoming(books.campaign)):
        raise Refusal("No enemy is firing.", "Next: fulcrum board next")
    return attack


def as_roll(campaign: Campaign, attack: Incoming) -> RollEnemy:
    board, interfere = state.of(campaign), opposition(campaign).stance(campaign) == "interfere"
    altitude = board.aircraft[attack.pilot].altitude
    return RollEnemy(
        board.enemies[attack.enemy].name, interfere, range=attack.range, altitude=altitude, pilot=attack.pilot
    )


def _finish(books: Books, attack: Incoming) -> None:
    flight.attack_over(books, attack.pilot)
    state.change_enemy(books, attack.enemy, acted=True)
    state.change_position(books, attack.pilot, interfered_with=as_roll(books.campaign, attack).interfere)
    turn.next_attack(books)


def _decoyed(books: Books, attack: Incoming) -> bool:
    """A Decoy costs nothing, so it is always tried before anything that does (ruling C16)."""
    if not (check := defense.first_decoy(books, as_roll(books.campaign, attack))):
        return False
    result = dice.make(books, check)[1]
    books.set_sortie(attack.pilot, decoy_failed=True)
    books.result(result=result)
    if result == "decoyed":
        _finish(books, attack)
    return result == "decoyed"


def decoy(books: Books, action: Decoy) -> None:
    attack = pending(books)
    if not defense.first_decoy(books, as_roll(books.campaign, attack)):
        why = "has tried to Decoy" if books.mission.flight[attack.pilot].decoy_failed else "has no working ECM"
        raise Refusal(f"{books.campaign.called(attack.pilot)} {why}.", "Choose: fulcrum board suppress, evade or take")
    _decoyed(books, attack)


def suppression_objection(campaign: Campaign, attack: Incoming) -> str:
    if as_roll(campaign, attack).interfere:
        return "Interference cannot be Suppressed."
    return "Each attack may be Suppressed only once, and that has failed." if attack.suppression_failed else ""


def suppress(books: Books, action: Suppress) -> None:
    """Any one Aircraft with a legal shot may try, whatever its Speed (ruling C15)."""
    attack, who = pending(books), state.pilot(books, action.pilot)
    reason = suppression_objection(books.campaign, attack)
    books.table.require(not reason, reason, "Choose: fulcrum board evade, or board take")
    attacks.require_able(books, who)
    names = weapons.counters(books, action.weapons)
    aim = sighting.aim(books.campaign, who, attack.enemy, action.range, suppress=True)
    cards = strikes.check(books, aim, attack.enemy, names)
    weapons.take(Books(books.campaign, books.table), who, names)  # refused now, though a Decoy may yet spare them
    if _decoyed(books, attack) or not initiative.push(books, who, wanted=action.high_stress):
        return
    weapons.take(books, who, names)
    active = skills.call_on(books, who, action.skills)
    aim = aim._replace(skills=active, extra=initiative.extras(books.campaign, who, action.mod))
    hits = attacks.fire(books, attacks.salvo_of(books, aim, names, cards, applied=True), books.campaign.called(who))
    books.result(result="suppressed" if hits else "failed")
    books.say(f"The attack of {aim.foe.name} is cancelled." if hits else f"{aim.foe.name} is not Suppressed.")
    if hits:
        _finish(books, attack)
    else:
        state.change(books, incoming=replace(attack, suppression_failed=True))


def take_fire(books: Books, action: TakeFire) -> None:
    attack = pending(books)
    roll = replace(as_roll(books.campaign, attack), evade=action.evade, skills=action.skills, mod=action.mod)
    defense.check_evasion(books, roll)
    if not _decoyed(books, attack):
        enemy = state.of(books.campaign).enemies[attack.enemy]
        defense.suffer(books, roll, enemy.name, state.card(books.campaign, enemy))
        _finish(books, attack)


def aim(books: Books, action: Aim) -> None:
    """The player chooses which enemy fires next, or settles a tie with his own die."""
    board = state.during(books, "The enemy fires in its own step", "enemy")
    campaign, require = books.campaign, books.table.require
    key, now = state.find_enemy(campaign, action.enemy), state.incoming(campaign)
    if not state.card(campaign, board.enemies[key]).attack:
        raise Refusal(f"{board.label(key)} has no Attack numbers.", "Name another enemy.")
    begun = now and (now.suppression_failed or books.mission.flight[now.pilot].decoy_failed)
    require(not begun, "The present attack has begun, and must be resolved first.")
    require(not board.enemies[key].acted, f"{board.label(key)} has fired this Turn.")
    nearest = sighting.victims(campaign, key)
    if not action.pilot and not nearest:
        raise Refusal(f"{board.label(key)} cannot fire at anyone.", "If the Range differs, name a Pilot and --range.")
    who = state.pilot(books, action.pilot) if action.pilot else dice.deal(books, list(nearest), "Victim")
    position = board.aircraft[who]
    legal = who in nearest
    if action.range is not None:
        legal = sighting.threat(campaign, key, who, position.area, position.altitude, action.range) is not None
    remedy = f"It fires at the nearest that it can: {listed(nearest, 'or')}." if nearest else "It can fire at nobody."
    require(legal, f"{board.label(key)} cannot fire at {campaign.called(who)}.", remedy)
    distance = layout.distance(campaign, board.enemies[key].area, position.area)
    turn.open_attack(books, Incoming(key, who, distance if action.range is None else action.range))
