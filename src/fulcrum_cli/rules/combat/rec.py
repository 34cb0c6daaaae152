"""Radio-Electronic Combat (chapter 11)."""

from collections.abc import Collection

from msgspec.structs import replace

from fulcrum_cli.model.actions.mission import Jam
from fulcrum_cli.model.campaign import Campaign, Jamming
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import PILOTS
from fulcrum_cli.model.cards.missing import in_action, on_card
from fulcrum_cli.model.cards.schema import EnemyCard, PilotCard, Side
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term, terms
from fulcrum_cli.model.figures import REC_TECHNIQUES
from fulcrum_cli.model.names import did_you_mean, find, fold, same
from fulcrum_cli.model.remedies import NEXT_STEP, Add, Step
from fulcrum_cli.model.vocabulary import Leg
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.core.cards import adopt_card, unknown
from fulcrum_cli.rules.core.roster import in_flight
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.mission import support

_CUMULATIVE = ("Sirena", "Geran")


def in_use(campaign: Campaign) -> bool:
    """Whether anyone has switched a Technique on."""
    return campaign.mission is not None and any(sortie.rec for sortie in campaign.mission.flight.values())


def _active(campaign: Campaign, jammers: Collection[str], *, event: bool) -> list[tuple[str, Jamming]]:
    flight = campaign.mission.flight if campaign.mission else {}
    switched_on = [(who, each) for who, sortie in flight.items() for each in sortie.rec if each.event == event]
    return [(who, each) for who, each in switched_on if who in jammers and support.able_to_help(campaign, who)]


def jamming(campaign: Campaign, victim: str, jammers: Collection[str], *, event: bool) -> tuple[Term, ...]:
    """Return the modifiers on an enemy's roll. Between Aircraft, only Sirena and Geran add up (ruling R2)."""
    amounts: dict[str, list[int]] = {}
    for who, each in _active(campaign, jammers, event=event):
        amount = {"Sirena": -1, "Landysh": -2 if who == victim else -1}.get(each.technique, each.enemy)
        amounts.setdefault(same(each.technique, amounts) or each.technique, []).append(amount)
    return terms(*((sum(each) if same(name, _CUMULATIVE) else min(each), name) for name, each in amounts.items()))


def face_event(tx: Transaction, phase: Leg) -> None:
    """A payment covers one Event, whether or not the Events are recorded."""
    for who, sortie in tx.mission.flight.items():
        kept = (each for each in sortie.rec if each.faced in (None, phase))
        tx.set_sortie(who, rec=tuple(replace(each, faced=phase) if each.event else each for each in kept))


def reach(campaign: Campaign, name: str, card: EnemyCard, jammers: Collection[str]) -> int:
    """An enemy's Range against an Aircraft that these jammers cover."""
    return reach_under({each.technique for _, each in _active(campaign, jammers, event=False)}, name, card)


def reach_under(techniques: Collection[str], name: str, card: EnemyCard) -> int:
    if card.kind == "site" and "Fasol" in techniques and "hawk" in fold(name):
        return 0
    printed = card.range or 0
    if card.kind == "site" and card.radar and "Buket" in techniques:
        return max(0, printed - 1)
    return printed


@rule
def jam(tx: Transaction, action: Jam) -> None:
    """Paid once for the Over-Target Phase, and once for each Event (ruling R1)."""
    who, require = in_flight(tx, action.pilot), tx.require
    if action.stress is None and not action.off:
        name, level = tx.campaign.called(who), tx.campaign.pilots[who].level
        if (
            unknown(adopt_card(tx, PILOTS, name, level=level), level, "rec")
            and crew.role(tx.campaign, who) == "support"
        ):
            tx.ask("", on_card(PILOTS, name, level, "rec", instead="stress").being("needed"))
    campaign, sortie, called = tx.campaign, tx.mission.flight[who], tx.campaign.called(who)
    printed = crew.side(campaign, who).rec or {}
    known = {fold(name): name for name in (*printed, *REC_TECHNIQUES)}.values()
    name = find(action.technique, known) or action.technique
    others = tuple(each for each in sortie.rec if (each.technique, each.event) != (name, action.event))
    if action.off:
        if others == sortie.rec:
            raise Refusal(f"{called} is not using {name}.", Step(replace(action, off=False), "To switch it on"))
        tx.set_sortie(who, rec=others)
        tx.say(f"switches {name} off", who)
        return
    _require_may_jam(tx, who, event=action.event)
    fresh = all(each.faced for each in sortie.rec if each not in others)
    require(fresh, f"{name} is already on.", Add("event", "Against an Event"))
    cost = _stress_cost(tx, who, action, name, known)
    tx.set_sortie(who, rec=(*others, Jamming(name, action.event, enemy=action.enemy)))
    tx.say(f"switches on {name}: {REC_TECHNIQUES.get(name, f'{action.enemy:+} on enemy rolls')}", who)
    if action.event:
        tx.remind("It covers every Aircraft, but only against an Event whose attack weapons could cancel.")
    crew.add_stress(tx, who, Term(cost, name))
    if crew.status(tx.campaign, who) == "unfit":
        tx.warn(f"{called} is now Unfit, so his Techniques stop (ruling R3).")


def _require_may_jam(tx: Transaction, who: str, *, event: bool) -> None:
    campaign, called, require = tx.campaign, tx.campaign.called(who), tx.require
    require(crew.role(campaign, who) == "support", f"{called} is no Support Aircraft, and has no REC Techniques.")
    require(crew.status(campaign, who) != "unfit", f"{called} is Unfit, and has lost his abilities.")
    fighting = campaign.board and campaign.board.turn and campaign.board.step != "home-bound"
    require(event or not fighting, "REC is switched on before Turn 1, and not later (ruling R1).")
    if event and (attack := tx.mission.event_attack):
        require(
            attack.may_be_cancelled, "No weapon cancels this Event's attack, so REC does nothing against it.", NEXT_STEP
        )


def _stress_cost(tx: Transaction, who: str, action: Jam, name: str, known: Collection[str]) -> int:
    """As printed on his card. One that the player gives is written there."""
    campaign, called = tx.campaign, tx.campaign.called(who)
    printed = crew.side(campaign, who).rec or {}
    cost = printed.get(same(name, printed) or "") if action.stress is None else action.stress
    if cost is None:
        hint = "" if name in known else did_you_mean(name, known)
        level = campaign.pilots[who].level
        key = (PILOTS.key, called, level, "rec") if unknown(crew.crew_card(campaign, who), level, "rec") else ()
        tx.ask(
            f"What {name} costs {called} is not known.{hint}",
            in_action("stress", "Its Stress cost on his card", formats.COUNT, key=key),
        )
    if action.stress is not None:
        typed = replace(PilotCard(), **{campaign.pilots[who].level: Side(rec={name: action.stress})})
        adopt_card(tx, PILOTS, called, typed)
    return cost or 0
