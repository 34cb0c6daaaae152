"""Attacks from the board (chapters 8 to 10): salvos, Independent weapons, Extended Range and nuclear weapons."""

from collections import Counter

from fulcrum_cli.model.actions.board import Attack
from fulcrum_cli.model.board import TARGET, Release
from fulcrum_cli.model.cards import SkillCard, WeaponCard
from fulcrum_cli.model.display import CENTER
from fulcrum_cli.model.errors import Refusal, Want
from fulcrum_cli.model.facts import terms
from fulcrum_cli.model.names import fold, same
from fulcrum_cli.rules import attacks, dice, flight, nuclear, shots, skills, weapons
from fulcrum_cli.rules.board import defenses, initiative, sighting, state
from fulcrum_cli.rules.board.cup import Cup
from fulcrum_cli.rules.board.opposition import opposition
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.shots import Aim


def attack(books: Books, action: Attack) -> None:
    board = state.during(books, "Aircraft attack in their own steps", "extended-range", "fast", "slow")
    draws = Cup(books, action.drawn)
    if same(action.pilot, books.mission.assets):
        _by_asset(books, draws, action)
        return
    who = state.pilot(books, action.pilot)
    attacks.require_able(books, who)
    salvos = _salvos(books, who, action)
    if board.step == "extended-range":
        _declare(books, who, salvos, action)
        return
    initiative.spend(books, who, action)
    _check_spread(books, salvos)
    for key, names in salvos.items():
        check(books, sighting.aim(books.campaign, who, key, action.range), key, names)
    if not initiative.push(books, who, wanted=action.high_stress):
        return
    active, hits = skills.call_on(books, who, action.skills), 0
    for key, names in salvos.items():
        bombs = [name for name in names if weapons.weapon_card(books.campaign, name).kind == "nuclear"]
        for name in bombs:
            _drop(books, who, name)
        if rest := [name for name in names if name not in bombs]:
            weapons.take(books, who, rest)
            hits += _resolve(books, draws, Release(who, tuple(rest), mod=action.mod), key, active, action.range)
    books.result(hits=hits)
    draws.close()


def _key(books: Books, typed: str) -> str:
    return TARGET if fold(typed) in (TARGET, "t") else state.find_enemy(books.campaign, typed)


def _salvos(books: Books, who: str, action: Attack) -> dict[str, list[str]]:
    """The weapons, by what they are aimed at. Where only one thing can be meant, it need not be named."""
    salvos: dict[str, list[str]] = {}
    for count, typed, at in action.weapons:
        name = weapons.weapon_name(books, typed)
        if aimed := at or action.at:
            key = _key(books, aimed)
        else:
            legal = [each.key for each in sighting.options(books.campaign, who) if each.weapon == name]
            if not legal:
                raise Refusal(
                    f"{books.campaign.called(who)} has no shot with '{name}' that the board knows of.",
                    f"{sighting.choices(books.campaign, who)}\nTo aim it yourself, add --at.",
                )
            if len(legal) > 1 and TARGET not in legal:
                books.table.ask(f"{name} could be fired at several counters.", Want("--at", "At which", tuple(legal)))
            key = legal[0]
        salvos.setdefault(key, []).extend([name] * count)
    return salvos


def _cards(books: Books, who: str | None, key: str, names: list[str]) -> dict[str, WeaponCard]:
    bombs = {name for name in names if weapons.weapon_card(books.campaign, name).kind == "nuclear"}
    if weapons.CANNON in names:
        bombs = set()
    rest = attacks.armament(
        books, who, [name for name in names if name not in bombs], sighting.foe(books.campaign, key)
    )
    return rest | {name: weapons.require_numbers(books, name) for name in sorted(bombs)}


def check(books: Books, aim: Aim, key: str, names: list[str]) -> dict[str, WeaponCard]:
    cards = _cards(books, aim.who, key, names)
    for name, card in cards.items():
        if reason := sighting.objection(books.campaign, aim, key, name, card):
            only = [key] if aim.suppress else None
            books.table.require(
                False, reason, sighting.choices(books.campaign, aim.who or "", only, suppress=aim.suppress)
            )
        if not card.range:
            books.warn(f"The Range of {name} is not known, so it was not checked.")
    return cards


def _check_spread(books: Books, salvos: dict[str, list[str]]) -> None:
    """Each Independent counter picks its own Site or Bandit, but air and ground are never mixed (ruling C9)."""
    if len(salvos) < 2:
        return
    campaign, require = books.campaign, books.table.require
    bound = [
        key
        for key, names in salvos.items()
        if key == TARGET or not all(weapons.weapon_card(campaign, name).independent for name in names)
    ]
    cannon = any(weapons.CANNON in names for names in salvos.values())
    require(len(bound) < 2 and not cannon, "An attack goes at one enemy; only Independent weapons may pick others.")
    air = {sighting.foe(campaign, key).kind == "bandit" for key in salvos}
    require(len(air) == 1, "One attack cannot mix Air-to-Air and Air-to-Ground weapons.")


def _resolve(
    books: Books, draws: Cup, salvo: Release, key: str, active: dict[str, SkillCard], distance: int | None = None
) -> int:
    """Roll weapons that have left the Aircraft, and return the Hits."""
    who, names = salvo.pilot, list(salvo.weapons)
    if books.mission.flight[who].escorting == key:
        flight.release_escort(books, who)
    opposition(books.campaign).engage(books, draws, key, weapon=weapons.CANNON not in names)
    if key != TARGET and key not in state.of(books.campaign).enemies:
        books.say(f"wastes {weapons.describe(Counter(names))}: {key} is gone", who)
        return 0
    aim = sighting.aim(books.campaign, who, key, distance)
    aim = aim._replace(skills=active, extra=initiative.extras(books.campaign, who, salvo.mod))
    cards = _cards(books, who, key, names)
    if short := [name for name in names if shots.too_short(aim.foe, cards[name])]:
        attacks.waste_short(books, who, short)
    return _fire(books, aim, key, [name for name in names if name not in short], cards, books.campaign.called(who))


def _fire(books: Books, aim: Aim, key: str, names: list[str], cards: dict[str, WeaponCard], by: str) -> int:
    salvo = attacks.salvo_of(books, aim, names, cards, applied=True)
    hits = attacks.fire(books, salvo, by)
    attacks.credit(books, salvo, hits, by, objective=False)
    if hits and key != TARGET:
        defenses.destroy(books, key)
    return hits


def _by_asset(books: Books, draws: Cup, action: Attack) -> None:
    """A Squadron Asset has no position, so nothing is out of its Range (ruling C23)."""
    state.during(books, "A Squadron Asset attacks in the Fast or the Slow step", "fast", "slow")
    by, key = attacks.use_asset(books, action.pilot), _key(books, action.at or action.weapons[0][2] or TARGET)
    names = weapons.counters(books, tuple((count, name) for count, name, _ in action.weapons))
    opposition(books.campaign).engage(books, draws, key, weapon=False)
    if key == TARGET or key in state.of(books.campaign).enemies:
        reason = attacks.target_objection(books.campaign) if key == TARGET else ""
        books.table.require(not reason, reason)
        aim = Aim(sighting.foe(books.campaign, key), extra=terms((action.mod, "modifier")))
        books.result(hits=_fire(books, aim, key, names, attacks.armament(books, None, names, aim.foe), by))


# Extended Range: everything is declared before anything is rolled.


def _declare(books: Books, who: str, salvos: dict[str, list[str]], action: Attack) -> None:
    opposition(books.campaign).check_tactic(books)
    books.table.require(
        not defenses.changed_by_event(books.campaign),
        "The Event's changes are not on the board yet.",
        "First: fulcrum board next",
    )
    if not initiative.push(books, who, wanted=action.high_stress):
        return
    skills.call_on(Books(books.campaign, books.table), who, action.skills)
    for key in sorted(salvos, key=lambda key: bool(sighting.foe(books.campaign, key).counter.bomber)):
        check(books, sighting.aim(books.campaign, who, key), key, salvos[key])
        if key == TARGET:
            raise Refusal("The board cannot hold an Extended Range shot at the Target.", "Use: fulcrum roll attack")
        weapons.take(books, who, salvos[key])
        board = state.of(books.campaign)
        state.change(
            books, declared=(*board.declared, Release(who, tuple(salvos[key]), key, action.mod, action.skills))
        )
        books.say(f"declares {weapons.describe(Counter(salvos[key]))} at {board.label(key)}", who)


def resolve_declared(books: Books, draws: Cup) -> None:
    declared = [each for each in state.of(books.campaign).declared if each.pilot in state.flying(books.campaign)]
    for each in declared:
        opposition(books.campaign).engage(books, draws, each.at or TARGET, weapon=True)
    active: dict[str, dict[str, SkillCard]] = {}
    for each in declared:
        if each.pilot not in active:
            named = (name for other in declared if other.pilot == each.pilot for name in other.skills)
            active[each.pilot] = skills.call_on(books, each.pilot, tuple(dict.fromkeys(named)))
        _resolve(books, draws, each, each.at or TARGET, active[each.pilot])
    state.change(books, declared=())


# Nuclear weapons fall until the Bandits have moved.


def _drop(books: Books, who: str, name: str) -> None:
    released = Release(who, (nuclear.release(books, who, name),))
    state.change(books, falling=(*state.of(books.campaign).falling, released))
    books.say(f"drops {name}. It is rolled as this Turn ends: leave the Center", who)


def detonate(books: Books) -> None:
    """The bomb falls on, whatever becomes of the Aircraft that dropped it (ruling N4)."""
    for bomb in state.of(books.campaign).falling:
        if dice.make(books, nuclear.detonation(books, bomb.pilot, bomb.weapons[0]))[1] == "detonated":
            nuclear.blast(books, state.aircraft_in(books.campaign, CENTER))
            for key, enemy in state.enemies(books.campaign, area=CENTER).items():
                flight.credit_kill(books, bomb.pilot, enemy.name, gun_kill=False)
                defenses.destroy(books, key)
            state.change(books, emp=state.of(books.campaign).turn + 1)
    state.change(books, falling=())
