"""What befalls the Aircraft between take-off and landing (chapters 8, 10 and 12), however it was rolled."""

from fulcrum_cli.model.actions.mission import (
    Abort,
    AddHits,
    AddStress,
    Evade,
    Event,
    MarkDamaged,
    MarkDestroyed,
    RecordKill,
)
from fulcrum_cli.model.box import ENEMIES
from fulcrum_cli.model.campaign import GCI, Incident
from fulcrum_cli.model.cards import SkillCard
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Fact, Term
from fulcrum_cli.model.figures import DAMAGE_STRESS, EVASION_STRESS
from fulcrum_cli.model.names import fold
from fulcrum_cli.model.vocabulary import Cause, Leg, title
from fulcrum_cli.rules import crew, effects, losses, preflight, skills, targets
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.sequence import next_step
from fulcrum_cli.rules.variant import variant


def earn(books: Books, who: str, why: Term) -> None:
    """XP earned in the air is held with the Mission: an abort or a failed CSAR forfeits it."""
    mission = books.mission
    if who == GCI and mission.gci:
        books.set_mission(gci_xp=(*mission.gci_xp, why))
    elif who in mission.flight:
        books.set_sortie(who, xp=(*mission.flight[who].xp, why))
    else:
        effects.accrue_xp(books, who, why)
        return
    books.facts.append(Fact("change", books.campaign.called(who), "XP", why=(why,)))


def event(books: Books, action: Event, text: str | None = None) -> None:
    mission = books.launched
    books.table.require(not mission.aborted, "The Mission was Aborted, so it draws no more Events.")
    books.facts.append(Fact("heading", what="event", after=action.title, note=f"Event: {action.title or 'untitled'}"))
    leg = "target-bound" if mission.board and mission.board.step == "placement" else action.phase
    books.set_mission(events=tuple(dict.fromkeys((*mission.events, leg))))
    if text:
        books.say(text)
    for who, sortie in mission.flight.items():  # jamming against the last Event ends with it
        books.set_sortie(who, rec=tuple(each for each in sortie.rec if not each.event))
    taking_part = [who for who, sortie in mission.flight.items() if sortie.state != "aborted"]
    earners = [who for who in taking_part if who in books.campaign.present] + [GCI] * mission.gci
    effects.apply(
        books, action.effects, action.title or "Event", effects.Reach(mission.airborne, earners, "mission", earn=earn)
    )
    for typed in action.rescue:
        losses.rescue(books, books.who(typed))


def require_no_event_attack(books: Books) -> None:
    if books.mission.event_attack:
        step = next_step(books.campaign)
        books.table.require(False, "The Event's attack is not resolved.", f"Next: fulcrum {step and step.usage}")


def settle_event_attack(books: Books, who: str) -> None:
    """Strike off the first attack that an Event from a deck still owes him, if there is one."""
    left = list(books.mission.event_attacks)
    if attack := next((each for each in left if each.pilot == who), None):
        left.remove(attack)
        books.set_mission(event_attacks=tuple(left))


def abort(books: Books, action: Abort) -> None:
    if not books.mission.launched and not action.pilots:  # a declared Mission that is never flown fails (ruling D6)
        preflight.take_off(books, [])
        books.say("Nobody takes off, and the Mission fails.")
        return
    mission = books.launched
    pilots = list(dict.fromkeys(map(books.in_flight, action.pilots))) or mission.airborne
    if not pilots:
        raise books.out_of_order("Nobody is left in the air to Abort")
    engaged = mission.hits or mission.objectives or any(s.lost_in == "home-bound" for s in mission.flight.values())
    books.table.require(
        not engaged and (not mission.board or mission.board.step == "placement"),
        "Aircraft can Abort only on the way to the Target.",
        "Leaving the fight early needs no command: go on to fulcrum debrief.",
    )
    for who in pilots:
        books.set_sortie(who, state="aborted", rec=())
        books.say("Aborts: Mission Stress, but no XP", who, "aborted")


def mark_stress(books: Books, action: AddStress) -> None:
    mission = books.launched
    for typed, amount in action.marks:
        who = books.on_roster(typed, gci=True)
        books.table.require(
            who in mission.flight or (who == GCI and mission.gci),
            f"{books.campaign.called(who)} is not on this Mission.",
            f"For anyone else: fulcrum adjust --stress {amount} --pilot {who}",
        )
        crew.add_stress(books, who, Term(books.amount(amount), "combat"))
        if who in mission.flight:
            attack_over(books, who)


def attack_over(books: Books, who: str) -> None:
    """A Decoy or an Evasion answers one attack only."""
    books.set_sortie(who, evading=False, decoy_failed=False)


def evade(books: Books, who: str, active: dict[str, SkillCard]) -> int:
    """Charge an Evasion, and return the Stress that it cost."""
    books.set_sortie(who, evading=True)
    if free := next((name for name, skill in active.items() if skill.free_evasion), None):
        books.say(f"Evades for no Stress ({free})", who)
        return 0
    crew.add_stress(books, who, Term(EVASION_STRESS, "Evasion"))
    return EVASION_STRESS


def declare_evasion(books: Books, action: Evade) -> None:
    who = books.in_flight(action.pilot)
    evade(books, who, skills.call_on(books, who, action.skills))


def note_incident(books: Books, incident: Incident) -> None:
    if incident not in books.mission.incidents:
        books.set_mission(incidents=(*books.mission.incidents, incident))


def objectives_done(books: Books) -> bool:
    goal = targets.known_goal(books.campaign, books.mission.target)
    return bool(goal and goal.objectives and books.mission.objectives >= goal.objectives_left)


def release_escort(books: Books, who: str) -> None:
    """An escort must be kept up until all are held at once; then the Order is fulfilled for good (ruling I14)."""
    if books.mission.flight[who].escorting:
        books.set_sortie(who, escorting=None)
        books.say("is no longer Escorting", who)
        if variant(books.campaign).fulfils(books.campaign, "escort") and not objectives_done(books):
            score(books, 0, -1, "released")


def damage(books: Books, who: str, phase: Leg, cause: Cause | None = None) -> bool:
    """Returns True if this was the second Damaged result, which Destroys and adds no Stress (ruling C19)."""
    if cause:
        note_incident(books, "interference" if cause == "interfere" else "accident")
    attack_over(books, who)
    release_escort(books, who)
    if books.mission.flight[who].state == "damaged":
        destroy(books, who, phase, "is Damaged a second time, and so Destroyed")
        return True
    books.set_sortie(who, state="damaged", weapons={})
    books.say("is Damaged: no weapons, ECM or SA, but he may still Evade", who, "damaged")
    crew.add_stress(books, who, Term(DAMAGE_STRESS, "Damage"))
    return False


def destroy(books: Books, who: str, phase: Leg, how: str = "is shot down") -> None:
    release_escort(books, who)
    books.set_mission(pressed_on=any(sortie.state == "aborted" for sortie in books.mission.flight.values()))
    books.set_sortie(who, state="destroyed", lost_in=phase, weapons={}, rec=())
    books.say(f"{how} ({title(phase)}): a CSAR roll is owed", who, "destroyed")


def mark_damaged(books: Books, action: MarkDamaged) -> None:
    who = books.in_flight(action.pilot)
    if action.cause and not books.campaign.interceptor:
        raise Refusal("--cause belongs to Interceptor campaigns.", "Leave it out.")
    damage(books, who, action.phase, action.cause)


def mark_destroyed(books: Books, action: MarkDestroyed) -> None:
    destroy(books, books.in_flight(action.pilot), action.phase)


def score(books: Books, hits: int, objectives: int, why: str) -> None:
    mission = books.mission
    books.set_mission(hits=max(0, mission.hits + hits), objectives=max(0, mission.objectives + objectives))
    now, goal = books.mission, targets.known_goal(books.campaign, mission.target)
    done = "; the Mission is accomplished" if goal and goal.destroyed(now.hits, now.objectives) else ""
    if hits:
        overkill = f", Overkill at {goal.overkill_left}" if goal and goal.overkill else ""
        note = f"of {goal.hits_left}{overkill}{done}" if goal and goal.hits else ""
        books.facts.append(Fact("change", "", "Hits", mission.hits, now.hits, (Term(hits, why),), note))
    if objectives:
        note = f"of {goal.objectives_left}{done}" if goal and goal.objectives else ""
        books.facts.append(
            Fact("change", "", "Objectives", mission.objectives, now.objectives, (Term(objectives, why),), note)
        )


def add_hits(books: Books, action: AddHits) -> None:
    books.table.require(not books.launched.aborted, "The Mission was Aborted, so it scores nothing.")
    score(books, action.hits, action.objectives, "scored")


def credit_kill(books: Books, who: str, enemy: str, *, gun_kill: bool) -> None:
    """`gun_kill` is a Bandit shot down by Cannon, which earns XP under the Gunfighting rule."""
    note = f"destroys {enemy}" + (" with the Cannon" if gun_kill else "")
    books.facts.append(Fact("note", books.campaign.called(who), "kill", after=enemy, note=note))
    if gun_kill and "gunfighting" in books.campaign.options:
        earn(books, who, Term(1, "Gunfighting"))


def record_kill(books: Books, action: RecordKill) -> None:
    """A kill may be written down after its Pilot was shot down."""
    mission, who = books.launched, books.who(action.pilot)
    if who not in mission.arrived:
        raise Refusal(
            f"{books.campaign.called(who)} did not reach the Target.", f"Flying: {', '.join(mission.airborne)}."
        )
    books.table.require(not crew.unarmed(books.campaign, who), f"{books.campaign.called(who)} is unarmed.")
    enemy = action.enemy and books.card_name(ENEMIES, action.enemy)
    site = enemy and (fold(enemy) in ("site", "target") or books.card(ENEMIES, enemy).kind == "site")
    credit_kill(books, who, enemy or "a Bandit", gun_kill=action.cannon and not site)
