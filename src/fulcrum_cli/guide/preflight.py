"""The prompts of Pre-Flight: who flies, what each carries, and what is bought."""

from collections.abc import Sequence
from dataclasses import replace as changed
from functools import partial

from msgspec.structs import replace

from fulcrum_cli.guide.clauses import abilities
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Choice, Prompt
from fulcrum_cli.model.actions import BLANK, mission
from fulcrum_cli.model.actions.board import StartBoard
from fulcrum_cli.model.board import Board
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import ASSETS
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.model.names import candidates
from fulcrum_cli.rules.core.crew import most_senior
from fulcrum_cli.rules.mission import arming, weapons
from fulcrum_cli.rules.queries import choices, loadout
from fulcrum_cli.rules.queries.results import Roster
from fulcrum_cli.session.queries.analysis import outlook_of

REFEREE = Choice("Referee it on the board", [StartBoard()], "b")
_WEAPONS = "Special Weapons"


def launch(moment: Moment) -> Prompt:
    fit = [pilot.id for pilot in moment.overview.pilots if not pilot.barred]
    if not fit:
        fails = Choice("The Mission fails", [mission.Debrief()])
        return Prompt("Nobody can fly", [fails], fails)
    return _crew(moment, fit, outlook_of(moment.campaign, moment.session.home).roster, gci=True)


def launching(campaign: Campaign, typed: Sequence[str], *, gci: bool) -> mission.Launch:
    """Return the launch of these Pilots. The GCI Crew goes whenever it may, unless the player says not."""
    pilots = [who for word in typed for who in candidates(word, campaign.pilots)]
    return mission.Launch(tuple(typed), gci=gci and choices.gci_may_go(campaign, pilots))


def _crew(moment: Moment, fit: list[str], roster: Roster | None, *, gci: bool, leader: str | None = None) -> Prompt:
    """Those who are picked stay so while the Sites are placed."""
    campaign, memory = moment.campaign, moment.memory
    picked = [who for who in memory.picked.get(moment.stage, ()) if who in fit]

    def pick(*pilots: str) -> Prompt:
        memory.picked[moment.stage] = pilots
        return _crew(moment, fit, roster, gci=gci, leader=leader)

    def toggle(who: str) -> Prompt:
        return pick(*(each for each in picked if each != who)) if who in picked else pick(*picked, who)

    action = launching(campaign, picked, gci=gci)
    equals = most_senior(campaign, picked) if picked else []
    action = replace(action, leader=leader if leader in equals else None)
    go = Choice(f"Launch {len(picked)} Aircraft" + (", with GCI" if action.gci else ""), [action])
    offered = [go if picked else Choice("First choose who flies, by their keys", pick)]
    if not campaign.board:
        offered.insert(0 if campaign.practice and not picked else 1, REFEREE)
    if equals[1:]:
        leads = action.leader or equals[0]
        another = partial(_crew, moment, fit, roster, gci=gci, leader=equals[(equals.index(leads) + 1) % len(equals)])
        offered.insert(1, Choice(f"Flight Leader: {campaign.called(leads)}", another, "l"))
    width = max(len(campaign.called(who)) for who in fit)
    for crew in (each for each in (roster.crews if roster else ()) if each.id in fit):
        choice = moment.pilot(crew.id, partial(toggle, crew.id))
        offered.append(changed(choice, label=f"{crew.name:{width}}", ticked=crew.id in picked, details=(crew,)))
    modifiers_known = roster and any(each.modifiers.atg is not None for each in roster.crews)
    return Prompt(
        "Pilots",
        [*offered, *abilities(moment)],
        reminder="" if campaign.board else "Place the Sites first. The GCI Crew goes whenever it may, and earns XP.",
        line=mission.Launch(BLANK),
        names=lambda: fit,
        tables=[roster] if roster else (),
        legend=["AtA, AtG, Stress if rested/flown" if modifiers_known else "His Stress tomorrow, if he rests/flies"],
        keys=[Choice("GCI", partial(_crew, moment, fit, roster, gci=not gci, leader=leader), "g")]
        if campaign.gci
        else (),
        for_pilot=toggle,
        back=pick,
    )


def load(moment: Moment, flown: Mission, board: Board) -> Prompt | None:
    """Return the question of the next Pilot's load. Once anyone is placed, arming is taken to be over."""
    if board.aircraft:
        return None
    unarmed = (
        who for who in loadout.armable(moment.campaign, flown, moment.known) if flown.flight[who].weapons is None
    )
    if not (who := next((who for who in unarmed if moment.is_due("arm", flown.target, who)), None)):
        return None
    offers = loadout.loadout(moment.campaign, flown, moment.known, who)
    everyone = moment.passing(*(("arm", flown.target, each) for each in flown.flight))
    on_the_table = Choice(
        "Leave his counters on the table", moment.passing(("arm", flown.target, who)), words=("none",)
    )
    again = _last_load(moment, flown, who)
    return Prompt(
        f"Load for {moment.campaign.called(who)}",
        [
            Choice("Arm the Aircraft", "arming"),
            *again,
            Choice("Spend SO", partial(spending, moment), "s"),
            on_the_table,
            Choice("Arm no more: keep all counters on the table", everyone, "n", words=("done",)),
        ],
        on_the_table,
        reminder="Buy any Squadron Assets now. Only counters named here count.",
        line=mission.Arm(who, BLANK),
        names=lambda: (offer.name for offer in offers.legal),
        tables=[offers, *(f"Type = for the same again: {each.details[0]}" for each in again)],
    )


def _last_load(moment: Moment, flown: Mission, who: str) -> list[Choice]:
    """Offer the load of the last Pilot to be armed, if the rules would let this one have it too."""
    if not (last := next((each.weapons for each in reversed(flown.flight.values()) if each.weapons), None)):
        return []
    action = mission.Arm(who, tuple((count, name) for name, count in last.items()))
    try:
        arming.arm(moment.trial(), action)
    except FulcrumError:
        return []
    return [Choice("The same again:", [action], "=", words=("=", "same"), details=(weapons.describe(last),))]


def spending(moment: Moment) -> Prompt:
    """Return the ways to spend SO with no card typed in. A digit is that many, on Special Weapons."""
    amount = in_action("amount", "SO", formats.POSITIVE)
    more = Prompt("SO spent", fields=[amount], then=lambda answers: [mission.Spend(answers[0][1], _WEAPONS)])
    amounts = [Choice(f"{so} SO on {_WEAPONS}", [mission.Spend(so, _WEAPONS)], str(so)) for so in range(1, 10)]
    asset = Choice("A Squadron Asset", partial(_assets, moment), "a")
    return Prompt("Spend SO", [asset, *amounts, Choice("More than that", lambda: more, "m")])


def _assets(moment: Moment) -> Prompt:
    known = [Choice(name, [mission.BuyAsset(name)]) for name in moment.titles(ASSETS)]
    return Prompt("Squadron Asset", known, line=mission.BuyAsset(BLANK), hint="its name", searchable=True)
