"""What one journal entry adds to the story: its headlines for the Player Log, and the whole of it for the report."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.board import Escort
from fulcrum_cli.model.actions.day import Adjust, DailySummary
from fulcrum_cli.model.actions.mission import AddStress, ChooseTactic, Debrief, Expend, Spend
from fulcrum_cli.model.actions.rolls import RollEscort
from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.journal import Document, Entry
from fulcrum_cli.model.vocabulary import TRACKS, Leg
from fulcrum_cli.rules.combat.attacks import Fired
from fulcrum_cli.rules.core.dice import Made
from fulcrum_cli.rules.mission import weapons
from fulcrum_cli.session.history import replay, timeline
from fulcrum_cli.store import changes

_DEEDS = ("kill", "damaged", "destroyed", "csar", "aborted", "rescued", "dismissed", "level", "joins", "co", "zampolit")
_TOLD_BY_ITS_ROLL = ("kill", "damaged", "destroyed", "csar")


class Consequence(NamedTuple):
    """Something that a card or an adjustment did, or will do if the Primary goes one way."""

    effects: Effects
    when: Literal["", "success", "failure"] = ""


class Beat(msgspec.Struct):
    """One sentence of the story. A headline has only the first four fields."""

    kind: str
    who: str | None = None
    detail: str | None = None
    target: int | None = None  # of the Mission that it belongs to
    stage: str = ""  # the phase of the Event that it is part of, or else the heading of its step on the board
    attacks: int = 0  # that an Event brings
    enemy: str = ""
    weapons: dict[str, int] = {}
    count: int = 0
    evading: bool = False
    changes: list[Consequence] = []

    def rename(self, old: str, new: str) -> None:
        self.who = new if self.who == old else self.who
        for at, (effects, when) in enumerate(self.changes):
            pilots = tuple(new if who == old else who for who in effects.pilots)
            self.changes[at] = Consequence(replace(effects, pilots=pilots), when)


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
        """The rolls that it made in a Mission, or None if they no longer replay."""
        if "mission" in self.documents[0] and any(
            fact.kind == "roll" and fact.after is not None for fact in self.entry.facts
        ):
            return replay.rolls(self.before, self.entry)
        return []

    def crew(self, called: str) -> str | None:
        """The id of whoever has that callsign. A Squadron Asset has only its name."""
        return next((who for who in self.before.crews if self.before.called(who) == called), called or None)


def mission_key(document: Document) -> tuple[object, ...] | None:
    """Return what tells one Mission from another."""
    mission = document.get("mission")
    return (document["day"], mission["target"], mission.get("secondary")) if mission else None


def by_hand(entry: Entry) -> bool:
    return entry.kind == "edit" or entry.action.get("type") == Adjust.tag()


def headlines(entry: Entry, before: Document, after: Document, target: int | None) -> Iterator[Beat]:
    """Yield the beats that need no replay. `target` is that of the Mission in hand."""
    was, today = before.get("today", {}), after.get("today", {})
    if today.get("zampolit_card") and not was.get("zampolit_card"):
        yield Beat("zampolit-card", detail=today["zampolit_card"])
    if today.get("down_time") and not was.get("down_time"):
        yield Beat("down-time")
    if by_hand(entry) and before["vp"] != after["vp"]:
        yield Beat("adjustment", detail=f"{after['vp'] - before['vp']:+} VP")
    yield from _from_facts(entry, target)
    if mission_key(before) == mission_key(after):
        earlier, mission = before.get("mission", {}), after.get("mission", {})
        for name in mission.get("assets", ())[len(earlier.get("assets", ())) :]:
            yield Beat("asset", detail=name, target=target)
        if mission.get("detonated") and not earlier.get("detonated"):
            yield Beat("detonation", target=target)


def _from_facts(entry: Entry, target: int | None) -> Iterator[Beat]:
    for fact in entry.facts:
        if fact.code == "note" and entry.kind != "comment":  # a comment from the campaign file is never published
            yield Beat("note", detail=entry.action.get("text"), target=target)
        elif fact.code == "debrief":
            yield Beat("debrief", target=target)
        elif fact.code == "event" and fact.after:
            yield Beat("event", detail=fact.after, target=target)
        elif fact.code in ("override", "fizkultura"):
            yield Beat(fact.code, fact.pilot or None)
        elif fact.code in _DEEDS:
            yield Beat(fact.code, fact.pilot, fact.after, target)


def in_full(scene: Scene, headlines: list[Beat]) -> list[Beat]:
    """Return an entry's headlines with what its rolls, its action and its changes add to them."""
    rolled = [beat for roll in scene.rolls or () for beat in _of_roll(scene, roll) if beat.who]
    told = [each for each in headlines if each.kind != "adjustment"]
    for beat in (each for each in rolled if each.kind in _TOLD_BY_ITS_ROLL):
        if headline := next((each for each in told if (each.kind, each.who) == (beat.kind, beat.who)), None):
            told.remove(headline)
    if scene.entry.kind in ("start", "restore") or not scene.documents[0]:
        return told
    told = [*_untitled(scene), *_of_action(scene), *told]
    told.sort(key=lambda beat: beat.kind != "detonation")  # before those whom it destroys
    for card in (each for each in told if each.kind in ("zampolit-card", "event")):
        card.attacks = (_owed(scene.after) - _owed(scene.before)).total()
    causes = [each for each in told if each.kind in ("zampolit-card", "override", "event", "adjustment", "stress")]
    before = scene.before
    for rescue in (each for each in told if each.kind == "rescued"):
        if refund := rescue.who in before.pilots and before.pilots[rescue.who].refund:
            rescue.changes, before = [Consequence(Effects(so=refund))], replace(before, so=before.so + refund)
    if causes:
        causes[-1].changes = _consequences(before, scene.after)
    if scene.entry.kind == "edit" and (edited := _consequences(scene.before, scene.after)):
        told.append(Beat("edit", changes=edited))
    stage = _stage(scene)
    return [replace(beat, stage=stage) for beat in (*rolled, *told, *_of_mission(scene), *_of_the_books(scene))]


def _stage(scene: Scene) -> str:
    was, now = (document.get("mission", {}) for document in scene.documents)
    legs: list[Leg] = now.get("events", [])
    if legs and (legs != was.get("events") or ("event_attacks" in was and _is_under_attack(scene.before))):
        return legs[-1]
    board = was.get("board", {})
    if board.get("step") == "extended-range":
        return "At Extended Range"
    return f"Turn {board['turn']}" if board.get("turn") and board["step"] != "home-bound" else ""


def _is_under_attack(campaign: Campaign) -> bool:
    return bool(campaign.mission and campaign.mission.event_attack)


def _of_the_books(scene: Scene) -> Iterator[Beat]:
    """Yield the Improvements that come; and what a debrief or a Daily Summary costs, brings and discards."""
    was, now = (document.get("improvements", ()) for document in scene.documents)
    yield from (Beat("improvement", detail=scene.after.target_name(target)) for target in now if target not in was)
    if isinstance(scene.action, Debrief | DailySummary):
        posted = (fact for fact in scene.entry.facts if fact.kind == "change" and fact.before is not None)
        sums = (f"{fact.what} {term.amount:+} ({term.label})" for fact in posted if not fact.who for term in fact.why)
        yield Beat("books", detail="; ".join(sums))
        gone = (target for target in was if target not in (*now, *scene.after.destroyed))
        yield from (Beat("discarded", detail=scene.after.target_name(target)) for target in gone)


def _of_roll(scene: Scene, roll: Fired | Made) -> Iterator[Beat]:
    if isinstance(roll, Fired):
        yield from _of_salvo(scene, roll)
        return
    check, result = roll.check, roll.result
    who = scene.crew(check.who)
    if "missed" in check.results:
        yield Beat(result, who, enemy=_attacker(check.enemy), evading=check.lower)
    elif result == "decoyed":
        attack, board = scene.before.mission and scene.before.mission.incoming, scene.before.board
        named = board.enemies[attack.enemy].name if attack and board else scene.entry.action.get("enemy", "")
        yield Beat(result, who, enemy=_attacker(named))
    elif "quick-recovery" in check.results:
        yield Beat("csar", who, result, count=check.total(roll.faces))
    elif "incident" in check.results:
        yield Beat("escort" if isinstance(scene.action, Escort | RollEscort) else "identify", who, result)
    elif result == "ignored":
        yield Beat(result, who)
    elif result == "failed" and "detonated" in check.results:
        yield Beat("dud", who)


def _attacker(name: str) -> str:
    """Name an attacker, unless he was given only by his attack numbers."""
    return "" if weapons.numbers(name) else name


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
    if [changes.at(each, ("today", "zampolit_card")) for each in scene.documents] == [None, ""]:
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


def _of_mission(scene: Scene) -> Iterator[Beat]:
    if mission_key(scene.documents[0]) != mission_key(scene.documents[1]):
        return
    was, now = (document.get("mission", {}) for document in scene.documents)
    for who, sortie in now.get("flight", {}).items():
        carried = was.get("flight", {}).get(who, {}).get("weapons")
        if added := Counter(sortie.get("weapons")) - Counter(carried):
            yield Beat("load", who, weapons=added)
    if now.get("objectives", 0) > was.get("objectives", 0):
        yield Beat("objectives", count=now["objectives"])


def _consequences(before: Campaign, after: Campaign) -> list[Consequence]:
    """Return what a card or an adjustment did, from the states before and after it."""
    shared = replace(
        Effects(so=after.so - before.so, vp=after.vp - before.vp),
        discard=tuple(each for each in before.improvements if each not in (*after.improvements, *after.destroyed)),
        **{track: after.tracks[track] - before.tracks[track] for track in TRACKS},
    )
    lasting = [each.effects for each in after.effects[len(before.effects) :]]
    found = [Consequence(each) for each in (shared, *_on_crews(before, after), *lasting) if each != Effects()]
    today, was = after.daybook, before.daybook
    if today.on_success and today.on_success != was.on_success:
        found.append(Consequence(today.on_success, "success"))
    if today.on_failure and today.on_failure != was.on_failure:
        found.append(Consequence(today.on_failure, "failure"))
    return found


def _on_crews(before: Campaign, after: Campaign) -> Iterator[Effects]:
    """Yield the effects on the crews, naming together those who fared alike."""
    alike, there = defaultdict(list), before.crews
    for who in (each for each in after.crews if each in there):
        grounded = who != GCI and after.pilots[who].grounded and not before.pilots[who].grounded
        stress = after.crew(who).stress - before.crew(who).stress
        in_the_air = _xp_in_the_air(after, who) - _xp_in_the_air(before, who) if after.mission else 0
        xp = _xp(after, who) - _xp(before, who) + in_the_air
        alike[Effects(stress=stress, xp=xp, grounded=grounded)].append(who)
    return (replace(effects, pilots=tuple(crews)) for effects, crews in alike.items() if effects != Effects())


def _xp(campaign: Campaign, who: str) -> int:
    return campaign.crew(who).xp + total(campaign.crew(who).xp_due)


def _xp_in_the_air(campaign: Campaign, who: str) -> int:
    mission = campaign.mission
    if mission and who == GCI:
        return total(mission.gci_xp)
    return total(mission.flight[who].xp) if mission and who in mission.flight else 0
