"""The story in full: one entry's moments, with what its rolls, its action and its changes add to them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.board import Escort
from fulcrum_cli.model.actions.day import Adjust, DailySummary
from fulcrum_cli.model.actions.mission import AddStress, ChooseTactic, Debrief, Expend, Spend
from fulcrum_cli.model.actions.rolls import RollEscort
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import EVENTS, ZAMPOLIT_CARDS, Box
from fulcrum_cli.model.chronicle import Happening
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.journal import Document, Entry
from fulcrum_cli.model.vocabulary import TRACKS, title
from fulcrum_cli.report import consequences
from fulcrum_cli.report.parts import Beat, Consequence
from fulcrum_cli.rules.combat.attacks import Fired
from fulcrum_cli.rules.core.dice import Made
from fulcrum_cli.rules.mission import weapons
from fulcrum_cli.session.history import replay, story, timeline
from fulcrum_cli.store import changes

_BOOKS = ("SO", *map(title, TRACKS))
_TOLD_BY_ITS_ROLL = ("kill", "damaged", "destroyed", "csar")


class States:
    """Builds a journal's states. The cards are the bulk of each, and are read again only when they have changed."""

    def __init__(self) -> None:
        self.cards: tuple[Document | None, Box] = None, Box()

    def campaign(self, document: Document, seq: int) -> Campaign:
        if document["cards"] is self.cards[0]:
            with suppress(msgspec.ValidationError):  # the long way says what is wrong
                state = {key: value for key, value in document.items() if key != "format"}
                return msgspec.convert(state | {"cards": self.cards[1]}, Campaign)
        campaign = timeline.campaign_of(document, seq)
        self.cards = document["cards"], campaign.cards
        return campaign


class Scene:
    """One entry, between two states. Each is built only if the story needs it."""

    def __init__(self, entry: Entry, before: Document, after: Document, states: States) -> None:
        self.entry, self.documents, self.states = entry, (before, after), states

    @cached_property
    def before(self) -> Campaign:
        return self.states.campaign(self.documents[0], self.entry.seq)

    @cached_property
    def after(self) -> Campaign:
        return self.states.campaign(self.documents[1], self.entry.seq)

    @cached_property
    def action(self) -> Action | None:
        try:
            return replay.action_of(self.entry)
        except Refusal:
            return None

    @cached_property
    def rolls(self) -> list[Fired | Made] | None:
        """Those of a Mission. None if they no longer replay."""
        if "mission" in self.documents[0] and any(
            fact.kind == "roll" and fact.after is not None for fact in self.entry.facts
        ):
            return replay.rolls(self.before, self.entry)
        return []

    def crew(self, called: str) -> str | None:
        """The id of whoever has that callsign. A Squadron Asset has only its name."""
        return next((who for who in self.before.crews if self.before.called(who) == called), called or None)

    def values(self, *path: str) -> list[object]:
        return [changes.at(document, path) for document in self.documents]


def beats(scene: Scene, moments: list[Happening]) -> list[Beat]:
    rolled = [beat for roll in scene.rolls or () for beat in _of_roll(scene, roll) if beat.who]
    told = [Beat.of(each) for each in moments if each.kind != "adjustment"]
    for beat in (each for each in rolled if each.kind in _TOLD_BY_ITS_ROLL):
        if typo := next((each for each in told if (each.kind, each.who) == (beat.kind, beat.who)), None):
            told.remove(typo)
    if scene.entry.kind in ("start", "restore") or not scene.documents[0]:
        return told
    told = [*_untitled(scene), *_of_action(scene), *told]
    told.sort(key=lambda beat: beat.kind != "detonation")  # before those whom it destroys
    for card in (each for each in told if each.kind in ("zampolit-card", "event")):
        card.text, card.attacks = _printed(scene, card), (_owed(scene.after) - _owed(scene.before)).total()
    causes = [each for each in told if each.kind in ("zampolit-card", "override", "event", "adjustment", "stress")]
    before = scene.before
    for rescue in (each for each in told if each.kind == "rescued"):
        if refund := rescue.who in before.pilots and before.pilots[rescue.who].refund:
            rescue.changes, before = [Consequence(Effects(so=refund))], replace(before, so=before.so + refund)
    if causes:
        causes[-1].changes = consequences.changes(before, scene.after)
    if scene.entry.kind == "edit" and (edited := consequences.changes(scene.before, scene.after)):
        told.append(Beat("edit", changes=edited))
    return [*rolled, *told, *_of_mission(scene), *_of_the_books(scene)]


def _of_the_books(scene: Scene) -> Iterator[Beat]:
    """What a debrief or a Daily Summary costs or brings, apart from the Mission's own VP; and Improvements."""
    if isinstance(scene.action, Debrief | DailySummary):
        kept = _BOOKS if isinstance(scene.action, Debrief) else (*_BOOKS, "VP")
        entries = [
            f"{fact.what} {term.amount:+} ({term.label})"
            for fact in scene.entry.facts
            if fact.kind == "change" and fact.what in kept and fact.before is not None
            for term in fact.why
        ]
        if entries:
            yield Beat("books", detail="; ".join(entries))
    was, now = (document.get("improvements", ()) for document in scene.documents)
    yield from (Beat("improvement", detail=scene.after.target_name(target)) for target in now if target not in was)
    if isinstance(scene.action, Debrief | DailySummary):
        gone = (target for target in was if target not in (*now, *scene.after.destroyed))
        yield from (Beat("discarded", detail=scene.after.target_name(target)) for target in gone)


def _of_roll(scene: Scene, roll: Fired | Made) -> Iterator[Beat]:
    if isinstance(roll, Fired):
        yield from _of_salvo(scene, roll)
        return
    check, result = roll.check, roll.result
    who = scene.crew(check.who)
    if "missed" in check.results:
        yield Beat(result, who, enemy=_attacker(scene, check.enemy), evading=check.lower)
    elif result == "decoyed":
        attack, board = scene.before.mission and scene.before.mission.incoming, scene.before.board
        named = board.enemies[attack.enemy].name if attack and board else scene.entry.action.get("enemy", "")
        yield Beat(result, who, enemy=_attacker(scene, named))
    elif "quick-recovery" in check.results:
        yield Beat("csar", who, result, count=check.total(roll.faces))
    elif "incident" in check.results:
        yield Beat("escort" if isinstance(scene.action, Escort | RollEscort) else "identify", who, result)
    elif result == "ignored":
        yield Beat(result, who)
    elif result == "failed" and "detonated" in check.results:
        yield Beat("dud", who)


def _attacker(scene: Scene, name: str) -> str:
    """Attack numbers typed in place of a name are nobody's name."""
    if not weapons.numbers(name):
        return name
    return "the Event's attack" if scene.before.mission and scene.before.mission.event_attack else ""


def _of_salvo(scene: Scene, roll: Fired) -> Iterator[Beat]:
    aim, hits = roll.salvo.aim, sum(shot.hits(faces) for shot, faces in zip(roll.salvo.shots, roll.faces, strict=False))
    if aim.suppress:
        kind = "suppressed" if hits else "unsuppressed"
    elif not hits:
        kind = "miss"
    else:
        kind = "strike" if aim.foe.kind == "target" else "kill"
    enemy = "the Target" if aim.foe.kind == "target" else aim.foe.name
    if fired := Counter(shot.weapon for shot in roll.salvo.shots):
        yield Beat(kind, scene.crew(roll.by), enemy=enemy, weapons=fired, count=hits)


def _untitled(scene: Scene) -> Iterator[Beat]:
    if scene.values("today", "zampolit_card") == [None, ""]:
        yield Beat("zampolit-card")
    if any(fact.code == "event" and not fact.after for fact in scene.entry.facts):
        yield Beat("event")


def _of_action(scene: Scene) -> Iterator[Beat]:
    match scene.action:
        case Adjust(why=why):
            yield from _of_adjustment(scene.before, scene.after, why)
        case AddStress():
            yield Beat("stress")
        case Spend(purpose=purpose):
            yield Beat("spend", detail=purpose, count=scene.before.so - scene.after.so)
        case ChooseTactic(tactic=tactic):
            yield Beat("tactic", detail=tactic)
        case Expend():
            yield from (Beat("spared", who) for who in _owed(scene.before) - _owed(scene.after))
    if not scene.rolls:
        for fact in scene.entry.facts:
            if fact.code == "hits":
                yield Beat("hits", fact.pilot if scene.rolls is None else None, count=total(fact.why))


def _of_adjustment(before: Campaign, after: Campaign, why: str | None) -> Iterator[Beat]:
    yield Beat("adjustment", detail=why)
    yield from (Beat("missing", who) for who in before.present if who not in after.present)
    for target in after.destroyed:
        if target not in before.destroyed:
            yield Beat("written-off", detail=after.target_name(target))


def _owed(campaign: Campaign) -> Counter[str]:
    """The attacks by Events that each Pilot has yet to face."""
    return Counter(attack.pilot for attack in campaign.mission.event_attacks) if campaign.mission else Counter()


def _printed(scene: Scene, card: Beat) -> str:
    """The text of an Event or a Zampolit card, if the box had it."""
    card_type = EVENTS if card.kind == "event" else ZAMPOLIT_CARDS
    served, name = msgspec.convert(scene.entry.served.cards, Box), card.detail or ""
    return card_type.get(scene.after.cards, name).text or card_type.get(served, name).text or ""


def _of_mission(scene: Scene) -> Iterator[Beat]:
    if story.mission_key(scene.documents[0]) != story.mission_key(scene.documents[1]):
        return
    was, now = (document.get("mission", {}) for document in scene.documents)
    for who, sortie in now.get("flight", {}).items():
        carried = changes.at(was, ("flight", who, "weapons"))
        if added := Counter(sortie.get("weapons")) - Counter(carried):
            yield Beat("load", who, weapons=added)
    if now.get("objectives", 0) > was.get("objectives", 0):
        yield Beat("objectives", count=now["objectives"])
    turn = changes.at(now, ("board", "turn"))
    if turn and turn != changes.at(was, ("board", "turn")):
        yield Beat("turn", count=turn)
