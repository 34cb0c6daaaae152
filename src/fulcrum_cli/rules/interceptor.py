"""Interceptor campaigns (chapter 16): where they depart from the core rules, and their own rolls."""

from fulcrum_cli.model.actions.mission import ChooseTactic, ReleaseEscort
from fulcrum_cli.model.actions.rolls import RollEnemy, RollEscort, RollIdentify
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards import EventCard, Space
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.figures import FAILED_INTERCEPT_STRESS, INCIDENT_OPS, PINCER_SO, TACTIC_ER, TACTIC_INTERCEPT
from fulcrum_cli.model.names import commas
from fulcrum_cli.model.vocabulary import OptionalRule, Order, title
from fulcrum_cli.rules import attacks, crew, dice, flight, shots, skills, tracks
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.dice import Check
from fulcrum_cli.rules.variant import Standard

RESULTS = ("success", "failure", "incident")
_INCIDENTS = {"fired-on-bogey": "fired on a Bogey", "accident": "accident", "interference": "Interference"}


def ops(campaign: Campaign) -> Space:
    return tracks.space(campaign, "ops") or Space()


def order(campaign: Campaign) -> Order | None:
    """Attack is the default at Red. Otherwise a space that prints one number orders that roll."""
    space = ops(campaign)
    if space.order or space.condition == "red":
        return space.order or "attack"
    return "escort" if space.escort else "identify" if space.identify else None


class Interceptor(Standard):
    scrambles = 2
    infra_moves_objectives = True

    def check_option(self, option: OptionalRule) -> None:
        if option == "persistent-damage":
            raise Refusal(
                "Interceptor campaigns do not use Persistent Damage: each Mission starts afresh.", "Leave it."
            )

    def check_nuclear(self) -> None:
        raise Refusal("Interceptor Missions have no nuclear weapons.", "Use Air-to-Air weapons.")

    def check_enemy_roll(self, books: Books, action: RollEnemy) -> None:
        condition = ops(books.campaign).condition
        if condition and not action.event and action.phase == "over-target":
            allowed = {"white": "do nothing", "yellow": "only Interfere", "red": "attack, and do not Interfere"}
            remedy = {"yellow": "Use: fulcrum roll interfere", "red": "Use: fulcrum roll enemy"}
            books.table.require(
                condition == ("yellow" if action.interfere else "red"),
                f"At Condition {title(condition)}, Bandits {allowed[condition]}.",
                remedy.get(condition, "If an Event attacks, add --event."),
            )

    def check_suppression(self, books: Books) -> None:
        below_red = ops(books.campaign).condition in ("white", "yellow")
        books.table.require(not below_red, "Below Red no Bandit attacks, and Interference cannot be Suppressed.")

    def er_objection(self, campaign: Campaign) -> str:
        stern = campaign.mission and campaign.mission.tactic == "stern"
        return "A Stern Conversion allows no Extended Range shot." if stern else ""

    def er_modifiers(self, books: Books) -> tuple[Term, ...]:
        if not (tactic := books.mission.tactic):
            books.warn("No intercept tactic is chosen, so none is applied: fulcrum mission tactic")
            return ()
        return terms((TACTIC_ER.get(tactic), title(tactic)))

    def aimed(self, books: Books, *, at_bogey: bool, er: bool) -> None:
        """Nothing is revealed before the Extended Range step, so every such shot is at a Bogey (ruling I5)."""
        if at_bogey or er:
            flight.note_incident(books, "fired-on-bogey")

    def turns(self, campaign: Campaign) -> int:
        return -bool(campaign.mission and campaign.mission.tactic == "stern")

    def fulfils(self, campaign: Campaign, deed: Order) -> bool:
        return order(campaign) in (deed, None)

    def incident_moves(self, books: Books, mission: Mission) -> tuple[Term, ...]:
        """Each once a Mission (ruling I4)."""
        return tuple(Term(steps, _INCIDENTS[each]) for each, steps in INCIDENT_OPS.items() if each in mission.incidents)

    def redraws(self, campaign: Campaign, event: EventCard) -> bool:
        peace = ops(campaign).condition != "red"
        ground = event.ground or event.cancel == "ground" or bool(event.effects and event.effects.sites)
        return bool(ground or (peace and event.cancel == "air"))

    def briefing(self, campaign: Campaign) -> list[str]:
        space, ordered = ops(campaign), order(campaign)
        parts = (
            space.condition and f"Condition {title(space.condition)}",
            ordered and f"Order: {title(ordered)} every Objective",
            space.identify and f"Identify {space.identify}+",
            space.escort and f"Escort {space.escort}+",
            space.range is not None and f"Activation Range {space.range}",
        )
        known = commas(parts)
        return [f"{known}." if known else "Read the Condition and the Order off the Ops track, or type it: card track"]

    def event_reminders(self, campaign: Campaign) -> list[str]:
        air = {"red": "", None: " (or Air-to-Air ones, below Red)"}.get(ops(campaign).condition, " or Air-to-Air ones")
        return [f"Redraw an Event about Sites or Target Traits, or whose attack Air-to-Ground weapons{air} cancel."]


def require_campaign(books: Books, what: str) -> None:
    if not books.campaign.interceptor:
        raise Refusal(f"{what} belongs to Interceptor campaigns.", "Begin one with: fulcrum setup new --interceptor")


def choose_tactic(books: Books, action: ChooseTactic) -> None:
    require_campaign(books, "An intercept tactic")
    mission, tactic, require = books.launched, action.tactic, books.table.require
    require(not mission.tactic, f"The tactic is already {title(mission.tactic or '')}.", "To change it: fulcrum undo")
    if action.moved and tactic != "pincer":
        raise Refusal("Only a Pincer Intercept moves Aircraft to the far side.", "Leave out --moved.")
    require(action.moved <= len(mission.airborne), f"Only {len(mission.airborne)} Aircraft are in the air to move.")
    books.set_mission(tactic=tactic, moved=action.moved)
    effects = (
        tactic in TACTIC_INTERCEPT and f"{TACTIC_INTERCEPT[tactic]:+} to Identify and Escort",
        tactic in TACTIC_ER and f"{TACTIC_ER[tactic]:+} on Extended Range shots",
        tactic == "stern" and "no Extended Range shots, one Turn fewer",
        tactic == "pincer" and f"{PINCER_SO} SO for each Aircraft sent to the far side",
        tactic == "high-aspect" and "every Aircraft moves once the Extended Range shots are rolled",
    )
    books.say(f"{title(tactic)}: {commas(effects)}.", what="tactic")
    if action.moved:
        books.pay(PINCER_SO * action.moved, "Pincer")


def intercept_check(books: Books, action: RollIdentify | RollEscort) -> Check:
    """A natural 1 is an incident, whatever the modifiers; of two dice, the kept one counts (ruling I7)."""
    deed = "identify" if isinstance(action, RollIdentify) else "escort"
    if books.campaign.interceptor:
        books.sheet()
    if not (number := action.number or getattr(ops(books.campaign), deed)):
        raise Refusal(
            f"No {title(deed)} number is known for the Ops space.",
            f"Give it: fulcrum roll {deed} 4\nOr type in the track: fulcrum card track ops",
        )
    modifiers: tuple[Term, ...] = ()
    called = ""
    if action.pilot:
        require_campaign(books, f"{title(deed)} with --pilot")
        who, tactic = books.in_flight(action.pilot), books.mission.tactic
        attacks.require_able(books, who)
        called, board = books.campaign.called(who), books.campaign.board
        busy = deed == "escort" and books.mission.flight[who].escorting
        books.table.require(not busy, f"{called} is Escorting already, and an Aircraft holds only one Objective.")
        altitude = board.aircraft[who].altitude if board and who in board.aircraft else None
        modifiers += shots.pilot_modifiers(books, who, "ata")
        modifiers += skills.bonuses(books, skills.call_on(books, who, action.skills), ("ata",), 0, altitude)
        modifiers += terms((TACTIC_INTERCEPT.get(tactic), title(tactic))) if tactic else ()
    crowd = (-action.bogeys, "Bogeys") if isinstance(action, RollIdentify) else (-action.bandits, "Bandits")

    def judge(natural: int, modified: int) -> str:
        return "incident" if natural == 1 else "success" if modified >= number else "failure"

    lower = isinstance(action, RollEscort) and action.very_high
    modifiers += terms(crowd, (action.mod, "modifier"))
    return Check(f"{title(deed)} {number}+", called, modifiers, judge, RESULTS, lower)


def attempt(books: Books, action: RollIdentify | RollEscort) -> bool:
    """Make the roll, and apply a failure. True on a success."""
    modified, result = dice.make(books, intercept_check(books, action))
    books.result(total=modified, result=result)
    deed: Order = "identify" if isinstance(action, RollIdentify) else "escort"
    if action.pilot and result == "incident":
        flight.damage(books, books.who(action.pilot), "over-target", "identify" if deed == "identify" else "escort")
    elif action.pilot and result == "failure":
        crew.add_stress(books, books.who(action.pilot), Term(FAILED_INTERCEPT_STRESS, f"failed {title(deed)}"))
    return result == "success"


def hold(books: Books, who: str, objective: str) -> None:
    books.set_sortie(who, escorting=objective)
    books.say("Escorts an Objective, for as long as he stays with it undamaged", who)
    if Interceptor().fulfils(books.campaign, "escort") and not flight.objectives_done(books):
        flight.score(books, 0, 1, "Escorted")


def release(books: Books, action: ReleaseEscort) -> None:
    who = books.in_flight(action.pilot)
    if not books.mission.flight[who].escorting:
        raise Refusal(f"{books.campaign.called(who)} is not Escorting.", "See who is: fulcrum status")
    flight.release_escort(books, who)


def roll_identify(books: Books, action: RollIdentify) -> None:
    if action.pilot and not action.bogeys:
        books.warn("No Bogey is counted. Each one in his Area is -1: give their number with --bogeys.")
    if attempt(books, action) and action.pilot:
        counts = Interceptor().fulfils(books.campaign, "identify")
        record = " Record any Objectives among them: fulcrum mission hits 0 --objectives N" * counts
        books.remind(f"Replace every Bogey in his Area with a counter from the Bogey cup.{record}")


def roll_escort(books: Books, action: RollEscort) -> None:
    if attempt(books, action) and action.pilot:
        hold(books, books.who(action.pilot), "objective")
