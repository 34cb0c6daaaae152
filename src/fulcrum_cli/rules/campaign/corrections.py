"""The table is the authority: notes, adjustments, and cards typed in or corrected in mid-campaign."""

from msgspec import to_builtins
from msgspec.structs import replace

from fulcrum_cli.model.actions.day import Adjust, EnterCards, EnterSheet, Note, Rename, UseAbility, ZoneFigures
from fulcrum_cli.model.actions.mission import MarkDestroyed
from fulcrum_cli.model.actions.tools import ForgetCard, Show
from fulcrum_cli.model.campaign import Campaign, blank_campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import (
    AIRCRAFT,
    AREAS,
    CARD_TYPES,
    GCI_CREWS,
    PILOTS,
    SHEETS,
    SKILLS,
    TARGETS,
    C,
    CardType,
    overlay,
)
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.cards.schema import EventCard, PilotCard
from fulcrum_cli.model.cards.sheet import Duration, Sheet
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import aimed, moment
from fulcrum_cli.model.data import non_default_fields
from fulcrum_cli.model.errors import Refusal, Usage
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.names import choose, distinct, listed, same, slug
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import TRACKS, Length, title
from fulcrum_cli.rules.campaign import briefing, officers, squadron, titled_cards
from fulcrum_cli.rules.core import crew, effects, idle_effects, lasting, skills, targets, tracks, triggers, zones
from fulcrum_cli.rules.core.cards import adopt_card, known_card
from fulcrum_cli.rules.core.naming import card_name
from fulcrum_cli.rules.core.roster import find_pilot, on_roster
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.core.triggers import Happening


@rule
def note(tx: Transaction, action: Note) -> None:
    tx.say(f"Noted: {action.text}", code="note")


@rule
def rename(tx: Transaction, action: Rename) -> None:
    """A callsign that was mistyped. His card goes with him, and is remembered under the new one."""
    if tx.campaign.mission:
        raise tx.out_of_order("A Pilot is renamed between Missions")
    if any(each and each.pilots for each in (tx.campaign.daybook.on_success, tx.campaign.daybook.on_failure)):
        raise Refusal("Today's Zampolit card names a Pilot, and is not settled yet.", "Rename him after the debrief.")
    campaign, old, new = tx.campaign, find_pilot(tx, action.pilot), slug(action.callsign)
    was, card = campaign.called(old), PILOTS.get(campaign.cards, campaign.called(old))
    squadron.check_callsign(tx, action.callsign, instead_of=old)

    def ids(pilots: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if who == old else who for who in pilots)

    cards = {name: each for name, each in campaign.cards.pilots.items() if not same(name, (was, action.callsign))}
    tx.set(
        pilots=dict(zip(ids(tuple(campaign.pilots)), campaign.pilots.values(), strict=True)),
        cards=replace(campaign.cards, pilots=cards | {action.callsign: card}),
        effects=tuple(
            replace(each, effects=replace(each.effects, pilots=ids(each.effects.pilots))) for each in campaign.effects
        ),
        today=replace(campaign.today, grounded=ids(campaign.today.grounded)) if campaign.today else None,
        **{post: new for post in officers.POSTS if getattr(campaign, post) == old},
    )
    tx.set_crew(new, callsign=action.callsign)
    tx.env.remember(PILOTS.only(action.callsign, card))
    tx.say(f"was called {was}", new, "renamed", before=old, after=new)
    if old != new and not campaign.practice:
        tx.remind("The old name is still in the box.", Step(ForgetCard(PILOTS.key, old), "To take it out"))


@rule
def adjust(tx: Transaction, action: Adjust) -> None:
    campaign, changes = tx.campaign, action.effects
    if action == Adjust(why=action.why):
        stress = Adjust(Effects(stress=1, pilots=("102",)))
        raise Usage("Nothing to adjust.", Step(Adjust(Effects(so=-3)), "For example", instead=(stress,)))
    if any((each.stress or each.xp or each.grounded) and not (each.pilots or moment(each)) for each in aimed(changes)):
        tx.ask(
            "Stress, XP and grounding belong to someone.",
            in_action("effects.pilots", "Whose", formats.each(formats.PILOT), choices=tuple(campaign.crews)),
        )
    if changes.end_campaign:
        tx.during("daily-operations", "mission", "daily-summary")
    for place in action.drop:
        if not 1 <= place <= len(campaign.effects):
            raise Refusal(f"There is no standing effect {place}.", Step(Show("status"), "They are numbered in"))
        tx.say(f"Dropped: {lasting.describe(campaign.effects[place - 1])}")
    tx.set(effects=tuple(each for place, each in enumerate(campaign.effects, 1) if place not in action.drop))
    of_a_text = (each.scope for each in campaign.effects if each.source == action.why and each.effects.remind)
    reach = _at_any_time(campaign)._replace(scope=next(of_a_text, "campaign"))  # what a card's text did ends with it
    effects.apply(tx, changes, action.why or "adjusted", reach)
    _adjust_targets(tx, action)
    _adjust_roster(tx, action)
    if campaign.outcome and campaign.outcome.cause != "completed":
        tx.warn("The defeat stands. To play on, undo or amend the command that brought it.")


def _at_any_time(campaign: Campaign) -> effects.Reach:
    return effects.Reach(campaign.present, campaign.present, "campaign", earn=crew.add_xp)


@rule
def use_ability(tx: Transaction, action: UseAbility) -> None:
    owner = on_roster(tx, action.pilot, gci=True) if action.pilot else None
    every = [each for each in triggers.on_demand(tx.campaign) if owner in (None, each.owner)]
    name = choose(action.name, distinct(each.name for each in every), "ability that can be used now")
    its = [each for each in every if each.name == name]
    if len(owners := tuple(dict.fromkeys(each.owner or "" for each in its))) > 1:
        tx.ask(f"Several Pilots have {name}.", in_action("pilot", "Whose", formats.PILOT, choices=owners))
    cost = -sum(tx.amount(each.clause.so) for each in its)
    tx.require(cost <= tx.campaign.so, f"{name} costs {cost} SO, and you have {tx.campaign.so}.")
    reach = _at_any_time(tx.campaign)._replace(scope="mission" if tx.campaign.mission else "day")
    triggers.fire(
        tx, [each._replace(clause=replace(each.clause, optional=False)) for each in its], Happening(("demand",)), reach
    )


def _adjust_targets(tx: Transaction, action: Adjust) -> None:
    for target in (*action.destroyed, *action.improvements):
        adopt_card(tx, TARGETS, str(target))
        campaign = tx.campaign
        destroyed = tuple(each for each in campaign.destroyed if each != target)
        improvements = tuple(each for each in campaign.improvements if each != target)
        if target in action.destroyed:
            tx.set(destroyed=(*destroyed, target), improvements=improvements)
            tx.say(f"{campaign.target_name(target)} is Destroyed.")
        else:
            targets.read_when_drawn(tx, target)
            tx.set(destroyed=destroyed, improvements=(*improvements, target))
            tx.say(briefing.improvement(campaign, target))


def _adjust_roster(tx: Transaction, action: Adjust) -> None:
    for typed in action.missing:
        who = on_roster(tx, typed)
        if tx.campaign.mission and who in tx.campaign.mission.flight:
            raise Refusal(f"{tx.campaign.called(who)} is on this Mission.", Step(MarkDestroyed(who), "Use"))
        tx.set_crew(who, absent="missing")
        officers.vacate(tx, who)
        tx.say("is Missing in Action", who)
    named = {"co": action.co, "zampolit": action.zampolit}
    holders = {post: on_roster(tx, name) for post, name in named.items() if name}
    tx.set(**dict.fromkeys(holders))
    for post, who in holders.items():
        officers.appoint(tx, post, who)


@rule
def enter_cards(tx: Transaction, action: EnterCards) -> None:
    """Whatever had to wait for a card now happens."""
    before = tx.campaign
    for card_type in CARD_TYPES:
        for typed, card in card_type.of(action.cards).items():
            _enter_card(tx, before, card_type, typed, card)
    for target in map(int, action.cards.targets):
        zones.learn(tx, target, action.zone)
        if given := [fields_of(ZoneFigures)[key].label for key in non_default_fields(action.zone)]:
            tx.say(f"Noted of the zone of Target {target}: {listed(given)}.")
        _correct_improvement(tx, before, target)
    if before.phase == "setup":
        for who in before.pilots:
            squadron.reprice(tx, who, before)
    for who in before.present if before.phase != "setup" else ():
        for name in skills.held(tx.campaign, who):
            if name not in skills.held(before, who) and tx.env.card(SKILLS, name):  # the past is scored again with it
                adopt_card(tx, SKILLS, name, quietly=True)
    _read_new_sides(tx, before)
    tx.set(tracks={track: tracks.clamp(tx.campaign, track, tx.campaign.tracks[track]) for track in TRACKS})


def _enter_card(tx: Transaction, before: Campaign, card_type: CardType[C], typed: str, card: C) -> None:
    """Of a card that it does not use yet, the campaign keeps just what is typed, so that the box cannot undo it."""
    name = card_name(tx, card_type, typed, exact=card_type not in (PILOTS, GCI_CREWS) or "-" in slug(typed))
    idle_effects.check_card(tx, card)
    if isinstance(card, Sheet):
        _check_tracks(tx, name, card)
    if isinstance(card, EventCard):
        name = titled_cards.section_name(tx, name, card.phase)
    if isinstance(card, PilotCard) and card.aircraft:
        card = replace(card, aircraft=card_name(tx, AIRCRAFT, card.aircraft, exact=True))
    tx.facts.append(Fact("card", name, card_type.word, after=to_builtins(card), note="typed in"))
    if card_type in (TARGETS, AREAS) or same(name, (*card_type.of(before.cards), *_named_in(before))):
        adopt_card(tx, card_type, name, card)
        return
    _, boxed = tx.env.card(card_type, name) or (name, card)
    overlay(boxed, card)  # refuses numbers that clash
    tx.env.remember(card_type.only(name, card))
    tx.set(cards=overlay(tx.campaign.cards, card_type.only(name, card)))


def _correct_improvement(tx: Transaction, before: Campaign, target: int) -> None:
    campaign = tx.campaign
    if campaign.target(target).has("improvement"):
        if target in campaign.targets_in_play and target not in campaign.improvements:
            tx.set(improvements=(*campaign.improvements, target))
    elif before.target(target).has("improvement"):
        tx.set(improvements=tuple(each for each in campaign.improvements if each != target))


def _check_tracks(tx: Transaction, name: str, sheet: Sheet) -> None:
    """Refuse spaces that would do nothing, and an Ops track that could never lose the campaign."""
    in_play = bool(same(name, [tx.campaign.sheet]))
    idle_effects.check_spaces(tx, sheet, standard=in_play and not (tx.campaign.interceptor or sheet.interceptor))
    if ops := (sheet.tracks or {}).get("ops"):
        tx.require(
            any(space.defeat for space in ops),
            "No Ops space is marked defeat, so Ops could never lose the campaign. By the book, the last does.",
            "Add the word defeat to that space, as in - - nuclear defeat.",
        )


def _read_new_sides(tx: Transaction, before: Campaign) -> None:
    """A side that was unknown settles its owner's Status, and any promotion that waited for it."""
    for who in before.crews:
        if not crew.side_known(before, who) and crew.side_known(tx.campaign, who):
            tx.say(f"is {title(crew.status(tx.campaign, who))} at {before.crew(who).stress} Stress", who)
            if before.phase != "setup":
                crew.promote(tx, who)


@rule
def enter_sheet(tx: Transaction, action: EnterSheet) -> None:
    """The first track or zone that is typed in is taken to have others still to come."""
    in_campaign = tx.campaign != blank_campaign()
    if not action.sheet and not in_campaign:
        tx.ask("No campaign says which sheet is meant.", in_action("sheet", "The Campaign Sheet's title"))
    name, typed = action.sheet or tx.campaign.sheet, action.typed
    if action.duration != Duration():
        if not action.length and not in_campaign:
            tx.ask("Those figures belong to one length.", in_action("length", "Length", formats.one_of(Length)))
        typed = replace(typed, lengths={action.length or tx.campaign.length: action.duration})
    known = known_card(tx, SHEETS, name)
    if typed.tracks and not known.tracks:
        typed = replace(typed, more_tracks=True)
    if typed.zones and not known.zones:
        typed = replace(typed, more_targets=True)
    enter_cards(tx, EnterCards(SHEETS.only(name, typed)))


def _named_in(campaign: Campaign) -> list[str]:
    """Cards that the campaign uses, though it may hold no copy of them yet."""
    names = [campaign.sheet, *map(campaign.called, campaign.crews)]
    for who in campaign.pilots:
        names += [*skills.held(campaign, who), crew.aircraft_type(campaign, who)]
    return names
