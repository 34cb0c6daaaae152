"""The table is the authority: notes, adjustments, and cards typed in or corrected in mid-campaign."""

from msgspec import to_builtins
from msgspec.structs import replace

from fulcrum_cli.model.actions.day import Adjust, EnterCards, Note, Rename
from fulcrum_cli.model.box import AREAS, GCI_CREWS, PILOTS, SHELVES, TARGETS, overlay
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Refusal, Usage, Want
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.names import same, slug
from fulcrum_cli.model.vocabulary import TRACKS, title
from fulcrum_cli.rules import briefing, crew, effects, officers, promotion, skills, squadron, tracks, zones
from fulcrum_cli.rules.books import Books


def note(books: Books, action: Note) -> None:
    books.say(f"Noted: {action.text}", what="note")


def rename(books: Books, action: Rename) -> None:
    """A callsign that was mistyped. His card goes with him, and is remembered under the new one."""
    if books.campaign.mission:
        raise books.out_of_order("A Pilot is renamed between Missions")
    if any(each and each.pilots for each in (books.campaign.daybook.on_success, books.campaign.daybook.on_failure)):
        raise Refusal("Today's Zampolit card names a Pilot, and is not settled yet.", "Rename him after the debrief.")
    campaign, old, new = books.campaign, books.who(action.pilot), slug(action.callsign)
    was, card = campaign.called(old), PILOTS.get(campaign.cards, campaign.called(old))
    squadron.check_callsign(books, action.callsign, instead_of=old)

    def ids(pilots: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if who == old else who for who in pilots)

    cards = {name: each for name, each in campaign.cards.pilots.items() if not same(name, (was, action.callsign))}
    books.set(
        pilots=dict(zip(ids(tuple(campaign.pilots)), campaign.pilots.values(), strict=True)),
        cards=replace(campaign.cards, pilots=cards | {action.callsign: card}),
        effects=tuple(
            replace(each, effects=replace(each.effects, pilots=ids(each.effects.pilots))) for each in campaign.effects
        ),
        today=campaign.today and replace(campaign.today, grounded=ids(campaign.today.grounded)),
        **{post: new for post in officers.POSTS if getattr(campaign, post) == old},
    )
    books.set_crew(new, callsign=action.callsign)
    books.table.remember(PILOTS.only(action.callsign, card))
    books.facts.append(Fact("note", action.callsign, "renamed", old, new, note=f"was called {was}"))
    if old != new and not campaign.practice:
        books.remind(f"To take the old name out of the box: fulcrum card forget pilot {old}")


def adjust(books: Books, action: Adjust) -> None:
    campaign, changes = books.campaign, action.effects
    if action == Adjust(why=action.why):
        raise Usage("Nothing to adjust.", "For example: fulcrum adjust --so -3, or adjust --stress 1 --pilot 102")
    if (changes.stress or changes.xp or changes.grounded) and not changes.pilots:
        books.table.ask("Stress, XP and grounding belong to someone.", Want("--pilot", "Whose", tuple(campaign.crews)))
    if changes.end_campaign:
        books.during("daily-operations", "mission", "daily-summary")
    for place in action.drop:
        if not 1 <= place <= len(campaign.effects):
            raise Refusal(f"There is no standing effect {place}.", "They are numbered in: fulcrum status")
        books.say(f"Dropped: {effects.describe(campaign.effects[place - 1])}")
    books.set(effects=tuple(each for place, each in enumerate(campaign.effects, 1) if place not in action.drop))
    effects.apply(
        books, changes, action.why or "adjusted", effects.Reach(campaign.present, (), "campaign", earn=crew.add_xp)
    )
    _adjust_targets(books, action)
    _adjust_roster(books, action)
    if campaign.outcome and campaign.outcome.cause != "completed":
        books.warn("The defeat stands. To play on, undo or amend the command that brought it.")


def _adjust_targets(books: Books, action: Adjust) -> None:
    for target in (*action.destroyed, *action.improvements):
        books.card(TARGETS, str(target))
        campaign, gone = books.campaign, target in action.destroyed
        destroyed = [each for each in campaign.destroyed if each != target] + [target] * gone
        improvements = [each for each in campaign.improvements if each != target] + [target] * (not gone)
        books.set(destroyed=tuple(destroyed), improvements=tuple(improvements))
        books.say(f"{campaign.target_name(target)} is Destroyed." if gone else briefing.improvement(campaign, target))


def _adjust_roster(books: Books, action: Adjust) -> None:
    for who in map(books.on_roster, action.missing):
        if books.campaign.mission and who in books.campaign.mission.flight:
            raise Refusal(f"{books.campaign.called(who)} is on this Mission.", f"Use: fulcrum mission destroyed {who}")
        books.set_crew(who, absent="missing")
        officers.vacate(books, who)
        books.say("is Missing in Action", who)
    holders = {post: books.on_roster(typed) for post in officers.POSTS if (typed := getattr(action, post))}
    books.set(**dict.fromkeys(holders))
    for post, who in holders.items():
        officers.appoint(books, post, who)


def enter_cards(books: Books, action: EnterCards) -> None:
    """Whatever had to wait for a card now happens."""
    before = books.campaign
    for shelf in SHELVES:
        for typed, card in shelf.of(action.cards).items():
            name = books.card_name(shelf, typed, exact=shelf not in (PILOTS, GCI_CREWS))
            books.facts.append(Fact("card", name, shelf.word, after=to_builtins(card), note="typed in"))
            if shelf in (TARGETS, AREAS) or same(name, (*shelf.of(before.cards), *_named_in(before))):
                books.card(shelf, name, card)
            else:
                overlay((books.table.card(shelf, name) or (name, card))[1], card)  # refuses numbers that clash
                books.table.remember(shelf.only(name, card))
    for target in map(int, action.cards.targets):
        zones.learn(books, target, action.zone)
        campaign = books.campaign
        current = (*campaign.daybook.drawn, campaign.daybook.secondary, campaign.mission and campaign.mission.target)
        if campaign.target(target).has("improvement") and target in current and target not in campaign.improvements:
            books.set(improvements=(*campaign.improvements, target))
        elif before.target(target).has("improvement") and not campaign.target(target).has("improvement"):
            books.set(improvements=tuple(each for each in campaign.improvements if each != target))
    for sheet in action.cards.sheets.values():
        if (ops := (sheet.tracks or {}).get("ops")) and not any(space.defeat for space in ops):
            books.warn("No Ops space is marked defeat, so Ops cannot lose this campaign. By the book, the last does.")
    for who in before.pilots if before.phase == "setup" else ():
        squadron.reprice(books, who, crew.aircraft(before, who))
    for who in before.crews:
        if not crew.side_known(before, who) and crew.side_known(books.campaign, who):
            books.say(f"is {title(crew.status(books.campaign, who))} at {before.crew(who).stress} Stress", who)
            if before.phase != "setup":
                promotion.promote(books, who)
    books.set(tracks={track: tracks.clamp(books.campaign, track, books.campaign.tracks[track]) for track in TRACKS})


def _named_in(campaign: Campaign) -> list[str]:
    """Cards that the campaign uses, though it may hold no copy of them yet."""
    held = [
        name for who in campaign.pilots for name in (*skills.held(campaign, who), crew.aircraft_type(campaign, who))
    ]
    return [campaign.sheet, *map(campaign.called, campaign.crews), *held]
