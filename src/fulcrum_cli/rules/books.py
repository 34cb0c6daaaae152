"""The books that one action is worked out in: the campaign so far, and the facts found on the way."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from fulcrum_cli.model import names
from fulcrum_cli.model.box import SHEETS, C, Shelf, overlay
from fulcrum_cli.model.campaign import GCI, Campaign, Mission, Sortie
from fulcrum_cli.model.cards import Sheet
from fulcrum_cli.model.errors import Refusal, Unknown
from fulcrum_cli.model.facts import Fact, FactKind, Term, total
from fulcrum_cli.model.vocabulary import LEVELS, Level, Phase, by_length, title
from fulcrum_cli.rules.sequence import next_step
from fulcrum_cli.rules.table import Table


class Books:
    def __init__(self, campaign: Campaign, table: Table) -> None:
        self.campaign = campaign
        self.table = table
        self.facts: list[Fact] = []

    # Changing the state

    def set(self, **changes: Any) -> None:
        self.campaign = replace(self.campaign, **changes)

    def set_crew(self, who: str, **changes: Any) -> None:
        crew = replace(self.campaign.crew(who), **changes)
        self.set(**{"gci": crew} if who == GCI else {"pilots": {**self.campaign.pilots, who: crew}})

    def set_today(self, **changes: Any) -> None:
        self.set(today=replace(self.campaign.daybook, **changes))

    def set_mission(self, **changes: Any) -> None:
        self.set(mission=replace(self.mission, **changes))

    def set_sortie(self, who: str, **changes: Any) -> None:
        self.set_mission(flight={**self.mission.flight, who: replace(self.mission.flight[who], **changes)})

    def book(self, points: str, *why: Term) -> None:
        """Add to `so` or `vp`."""
        if why := tuple(term for term in why if term.amount):
            before = getattr(self.campaign, points)
            self.set(**{points: before + total(why)})
            self.facts.append(Fact("change", "", title(points), before, before + total(why), why))

    def pay(self, cost: int, purpose: str) -> None:
        """A purchase. During set-up, costs and gains are netted first, and checked at the end (ruling T13)."""
        so = self.campaign.so
        affordable = cost <= so or self.campaign.phase == "setup"
        self.table.require(affordable, f"{purpose} costs {cost} SO, and you have {so}.")
        self.book("so", Term(-cost, purpose))

    def amount(self, amount: int | str) -> int:
        return by_length(amount, self.campaign.length)

    # Reporting

    def say(self, note: str, who: str = "", what: str = "", kind: FactKind = "note") -> None:
        self.facts.append(Fact(kind, self.campaign.called(who) if who else "", what, note=note))

    def heading(self, note: str) -> None:
        self.say(note, kind="heading")

    def warn(self, note: str) -> None:
        if (fact := Fact("warning", note=note)) not in self.facts:
            self.facts.append(fact)

    def remind(self, note: str) -> None:
        self.say(note, kind="reminder")

    def result(self, **keys: object) -> None:
        self.facts += [Fact("result", what=key, after=value) for key, value in keys.items()]

    # Cards

    def card(self, shelf: Shelf[C], name: str, typed: C | None = None, level: Level | None = None) -> C:
        """A card as best known: what is typed, then the campaign's copy, then the box. The campaign keeps it.

        Of a card with sides, only the side at `level` is reported as taken from the box.
        """
        held = shelf.of(self.campaign.cards)
        spelled, boxed = self.table.card(shelf, name) or (name, shelf.blank)
        key = names.same(name, held) or spelled
        own = overlay(held.get(key, shelf.blank), typed or shelf.blank)
        card = overlay(boxed, own)
        if typed and typed != shelf.blank:
            self.table.remember(shelf.only(key, typed))
        if card != held.get(key, shelf.blank):
            self.set(cards=replace(self.campaign.cards, **{shelf.key: {**held, key: card}}))
        if card != own and (taken := _added(to_builtins(own), to_builtins(card), level)):
            self.facts.append(Fact("card", key, shelf.word, after=taken))
        return card

    def sheet(self, typed: Sheet | None = None) -> Sheet:
        return self.card(SHEETS, self.campaign.sheet, typed)

    def card_name(self, shelf: Shelf[Any], typed: str, *, exact: bool = False) -> str:
        """The full name of the card that `typed` means; `typed` itself if there is no such card."""
        held = shelf.of(self.campaign.cards)
        if name := names.same(typed, held):
            return name
        if boxed := self.table.card(shelf, typed):
            return boxed[0]
        if exact or "-" in names.slug(typed):  # KAB-500L must never be taken for KAB-500L-KE
            return typed
        known = {names.fold(name): name for name in (*self.table.names(shelf), *held)}
        return names.find(typed, known.values()) or typed

    # Who, and when

    def who(self, typed: str, *, gci: bool = False) -> str:
        """The id of the Pilot (or, with `gci`, of the GCI Crew) that the player means."""
        campaign = self.campaign
        posts = {"co": campaign.co, "zampolit": campaign.zampolit} | ({GCI: campaign.gci and GCI} if gci else {})
        if names.fold(typed) in posts:
            if holder := posts[names.fold(typed)]:
                return holder
            raise Unknown(f"The squadron has no {typed} at present.", "Name a Pilot instead.")
        ids = {pilot.callsign: who for who, pilot in sorted(campaign.pilots.items())}
        if gci and campaign.gci:
            ids[campaign.gci.name] = GCI
        return ids[names.choose(typed, list(ids), "Pilot")]

    def on_roster(self, typed: str, *, gci: bool = False) -> str:
        """Like `who`, but he must be neither missing nor dismissed."""
        who = self.who(typed, gci=gci)
        if who not in self.campaign.crews:
            pilot = self.campaign.pilots[who]
            raise Refusal(f"{pilot.callsign} is {pilot.absent}.", f"Choose from: {', '.join(self.campaign.present)}.")
        return who

    def in_flight(self, typed: str) -> str:
        """Like `who`, but his Aircraft must be in the air on this Mission."""
        mission, who = self.launched, self.who(typed)
        sortie: Sortie | None = mission.flight.get(who)
        if sortie and sortie.airborne:
            return who
        why = "is not on this Mission" if not sortie else "has Aborted" if sortie.state == "aborted" else "is shot down"
        others = f"Still flying: {', '.join(mission.airborne)}." if mission.airborne else "Nobody is still flying."
        raise Refusal(f"{self.campaign.called(who)} {why}.", others)

    def during(self, *phases: Phase) -> None:
        if self.campaign.phase not in phases:
            raise self.out_of_order(f"That belongs to {_PHASES[phases[0]]}")

    def out_of_order(self, what: str) -> Refusal:
        campaign = self.campaign
        if not (step := next_step(campaign)):
            return Refusal(
                "The campaign has ended.", "Step back with: fulcrum undo\nOr begin another: fulcrum setup new"
            )
        now = f"Day {campaign.day} is in {_PHASES[campaign.phase]}"
        if campaign.phase == "setup":
            now = "set-up is not finished"
        elif campaign.mission:
            state = "debriefed" if campaign.mission.launched else "launched or debriefed"
            now = f"the Mission against {campaign.target_name(campaign.mission.target)} is not yet {state}"
        return Refusal(f"{what}, but {now}.", f"Next: fulcrum {step.usage}")

    @property
    def mission(self) -> Mission:
        if not self.campaign.mission:
            raise self.out_of_order("That belongs to a Mission")
        return self.campaign.mission

    @property
    def launched(self) -> Mission:
        if not self.mission.launched:
            raise self.out_of_order("That needs Aircraft in the air")
        return self.mission


_PHASES: dict[Phase, str] = {
    "setup": "set-up",
    "daily-operations": "Daily Operations",
    "mission": "a Mission",
    "daily-summary": "the Daily Summary",
}


def _added(before: dict[str, Any], after: dict[str, Any], level: Level | None) -> dict[str, Any]:
    def flat(card: dict[str, Any]) -> dict[str, Any]:
        return {**{key: value for key, value in card.items() if key not in LEVELS}, **card.get(level or "", {})}

    had = flat(before)
    return {key: value for key, value in flat(after).items() if had.get(key) != value}
