"""Combat Search and Rescue (chapter 12)."""

from fulcrum_cli.model.actions.day import ZoneFigures
from fulcrum_cli.model.actions.mission import RecordCsar
from fulcrum_cli.model.actions.rolls import RollCsar
from fulcrum_cli.model.errors import Refusal, Want
from fulcrum_cli.model.facts import Fact, Term, terms
from fulcrum_cli.model.figures import CSAR_PHASE, CSAR_QUICK, CSAR_STRESS, CSAR_UNDER_FIRE
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import CsarResult, title
from fulcrum_cli.rules import crew, officers, weapons, zones
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.dice import Check, make
from fulcrum_cli.rules.sequence import csar_owed

RESULTS: tuple[CsarResult, ...] = ("quick-recovery", "recovered-under-fire", "missing-in-action")


def csar_result(modified: int) -> CsarResult:
    if modified >= CSAR_QUICK:
        return "quick-recovery"
    return "recovered-under-fire" if modified >= CSAR_UNDER_FIRE else "missing-in-action"


def csar_check(books: Books, action: RollCsar) -> Check:
    phase, penalty, name = action.phase or "over-target", action.wp_penalty, ""
    if not action.pilot and (owed := csar_owed(books.campaign)):
        books.warn(f"This is nobody's roll. For the one that is owed, with its modifiers, add --pilot {owed[0]}.")
    if action.pilot:
        who, target = _awaiting(books, action.pilot), books.mission.target
        zones.learn(books, target, ZoneFigures(wp_penalty=penalty))
        if (penalty := zones.wp_penalty(books.campaign, target)) is None:
            want = Want("--wp-penalty", "Weight Point penalty of the Target's zone", default="0")
            books.table.ask("CSAR depends on the Mission Zone.", want)
        phase, name = action.phase or books.mission.flight[who].lost_in or phase, books.campaign.called(who)
        if action.expend:
            _expend(books, action.expend)
    modifiers = terms(
        (CSAR_PHASE[phase], title(phase)),
        (action.expend, "WP expended"),
        (-abs(penalty or 0), "zone"),
        (action.mod, "modifier"),
    )
    return Check("CSAR", name, modifiers, lambda _, modified: csar_result(modified), RESULTS)


def _expend(books: Books, weight: int) -> None:
    """Take Air-to-Ground counters of just that weight, if every possible donor was armed here (ruling P10)."""
    campaign, require = books.campaign, books.table.require
    donors = {
        who: sortie.weapons
        for who, sortie in books.mission.flight.items()
        if sortie.state == "flying" and not crew.unarmed(campaign, who)
    }
    require(donors, "No armed, undamaged Aircraft is left on the Mission to expend weapons.", "Leave out --expend.")
    cards = {name: weapons.weapon_card(campaign, name) for load in donors.values() for name in load or ()}
    if None in donors.values() or any(card.kind in ("ground", None) and card.wp is None for card in cards.values()):
        return
    ways: dict[int, list[tuple[str, str]]] = {0: []}
    for who, load in donors.items():
        for name in (
            name for name, count in (load or {}).items() if cards[name].kind == "ground" for _ in range(count)
        ):
            ways = {have + (cards[name].wp or 0): [*way, (who, name)] for have, way in ways.items()} | ways
    possible = listed(sorted(ways)[1:], "or")
    require(
        weight in ways,
        f"The Air-to-Ground weapons still carried do not make up {weight} WP.",
        f"They can give {possible or 0}.",
    )
    for who, name in ways.get(weight, ()):
        weapons.take(books, who, [name])
        books.say(f"expends {name}", who)


def _awaiting(books: Books, typed: str) -> str:
    books.during("mission")
    who, owed = books.who(typed), csar_owed(books.campaign)
    if who not in owed:
        remedy = (
            f"Awaiting CSAR: {', '.join(owed)}." if owed else f"If he was shot down: fulcrum mission destroyed {who}"
        )
        raise Refusal(f"No CSAR result is owed for {books.campaign.called(who)}.", remedy)
    return who


def roll(books: Books, action: RollCsar) -> None:
    modified, _ = make(books, csar_check(books, action))
    books.result(total=modified, result=csar_result(modified))
    if action.pilot:
        _resolve(books, books.who(action.pilot), csar_result(modified))


def record(books: Books, action: RecordCsar) -> None:
    _resolve(books, _awaiting(books, action.pilot), action.result)
    books.result(result=action.result)


def _resolve(books: Books, who: str, result: CsarResult) -> None:
    """CSAR Stress lands at once (ruling P6). A missing Pilot holds no post (ruling P9)."""
    books.set_crew(who, shot_down=result)
    note = (
        "is Missing in Action, until a rescue Event" if result == "missing-in-action" else "is back with the squadron"
    )
    books.facts.append(Fact("note", books.campaign.called(who), "csar", after=result, note=note))
    if result == "missing-in-action":
        books.set_crew(who, absent="missing", grounded=False)
        officers.vacate(books, who)
    else:
        crew.add_stress(books, who, Term(CSAR_STRESS[result], title(result)))
