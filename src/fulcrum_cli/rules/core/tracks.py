"""The Strategic Tracks (chapters 5 and 14). A position is the space that the counter points at (ruling T1)."""

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import SHEETS, Box, once_per_box
from fulcrum_cli.model.cards.fields import Kind
from fulcrum_cli.model.cards.missing import Key, MissingValue, NoSuchThing
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.cards.track import Space, SpaceOrEnd, space_field, space_name, track_field
from fulcrum_cli.model.facts import Fact, Term, total
from fulcrum_cli.model.vocabulary import Track, title
from fulcrum_cli.rules.core.cards import adopt_sheet
from fulcrum_cli.rules.core.transaction import Transaction


def spaces(campaign: Campaign, track: Track) -> tuple[Space, ...] | None:
    """None if the track is not typed in; empty if the sheet has no such track (ruling T10)."""
    return _row(campaign.sheet_card, track)


def _row(sheet: Sheet, track: Track) -> tuple[Space, ...] | None:
    if not sheet.tracks:
        return None if sheet.tracks is not None or sheet.unknown("tracks") else ()
    return sheet.tracks.get(track, None if sheet.more_tracks and not sheet.complete else ())


def key_of(campaign: Campaign, track: Track) -> Key:
    """Where a box has it. While no track is known, a script gives them all at once."""
    whole = (SHEETS.key, campaign.sheet, "tracks")
    return (*whole, track) if campaign.sheet_card.tracks else whole


def whole_track(campaign: Campaign, track: Track) -> MissingValue:
    def into_box(row: tuple[Space, ...] | NoSuchThing) -> Box:
        typed = Sheet(tracks={track: () if isinstance(row, NoSuchThing) else row}, more_tracks=True)
        return SHEETS.only(campaign.sheet, typed)

    part = (SHEETS.key, campaign.sheet, "tracks", track)
    return MissingValue(track_field(track), key=key_of(campaign, track), into_box=into_box, part=part)


def one_space(campaign: Campaign, track: Track, steps: int) -> MissingValue:
    """Return the want of one space. A script may put the whole track in its box instead."""

    def into_box(told: SpaceOrEnd | NoSuchThing) -> Box:
        typed = {space_name(steps): Space() if isinstance(told, NoSuchThing) else told}
        return SHEETS.only(campaign.sheet, Sheet(spaces={track: typed}))

    part = (SHEETS.key, campaign.sheet, "spaces", track, str(steps))
    field = space_field(track, steps, standard=not campaign.interceptor and bool(campaign.pilots))
    return MissingValue(field, key=key_of(campaign, track), into_box=into_box, part=part)


def ask_about(tx: Transaction, *which: Track, kind: Kind | None = None) -> None:
    """Ask for the spaces that these counters point at."""
    if tx.inquiring and any(space(tx.campaign, track) is None for track in which):
        adopt_sheet(tx)
        campaign = tx.campaign
        unknown = [track for track in which if not _is_known(campaign, track, campaign.tracks[track])]
        tx.ask_later(*(one_space(campaign, track, campaign.tracks[track]).being(kind) for track in unknown))


def _single(sheet: Sheet, track: Track, steps: int) -> SpaceOrEnd | None:
    """Return a space that was typed in by itself."""
    return (sheet.spaces or {}).get(track, {}).get(space_name(steps))


def _is_known(campaign: Campaign, track: Track, steps: int) -> bool:
    sheet = campaign.sheet_card
    by_its_hits = track == "infra" and str(steps) in (sheet.infra_hits or ())
    return _row(sheet, track) is not None or _single(sheet, track, steps) is not None or by_its_hits


def first_space(row: tuple[Space, ...]) -> int:
    """Where the counter starts, counted from the left end."""
    return next((at for at, space in enumerate(row) if space.start), 0)


def clamp(campaign: Campaign, track: Track, steps: int) -> int:
    """Steps beyond either end are lost (ruling T6). All but Loyalty start at their left end, on any sheet."""
    row = spaces(campaign, track)
    if row is None:
        steps, way = steps if track == "loyalty" else max(0, steps), 1 if steps > 0 else -1
        ends = (at for at in range(way, steps + way, way) if _single(campaign.sheet_card, track, at) == "end")
        return next(ends, steps + way) - way
    if not row:
        return 0
    start = first_space(row)
    return max(-start, min(steps, len(row) - 1 - start))


def passed(campaign: Campaign, track: Track) -> tuple[Space, ...]:
    """Return the known spaces from the left end up to the active one."""
    row = _passed(campaign.cards, campaign.sheet, track, campaign.tracks[track])
    if row is None:
        singles = (_single(campaign.sheet_card, track, at) for at in range(campaign.tracks[track] + 1))
        return tuple(each for each in singles if isinstance(each, Space))
    return row


@once_per_box
def _passed(box: Box, sheet: str, track: Track, steps: int) -> tuple[Space, ...] | None:
    row = _row(SHEETS.get(box, sheet), track)
    if not row:
        return row
    return row[: max(0, first_space(row) + steps) + 1]


def space(campaign: Campaign, track: Track) -> Space | None:
    """The active space; a blank one on an absent track, and None while it is unknown."""
    row = _passed(campaign.cards, campaign.sheet, track, campaign.tracks[track])
    if row is None:
        single = _single(campaign.sheet_card, track, campaign.tracks[track])
        return single if isinstance(single, Space) else None
    return row[-1] if row else Space()


def move(tx: Transaction, track: Track, *why: Term) -> None:
    if not any(term.amount for term in why):
        return
    adopt_sheet(tx)
    if spaces(tx.campaign, track) == ():
        tx.say(f"The sheet has no {title(track)} track, so {total(why):+} {title(track)} is ignored.")
        return
    before = clamp(tx.campaign, track, tx.campaign.tracks[track])
    after = clamp(tx.campaign, track, before + total(why))
    _ask_about_the_way(tx, track, before, after)
    tx.set(tracks={**tx.campaign.tracks, track: after})
    note = "end of the track" if after != before + total(why) else (space(tx.campaign, track) or Space()).text
    tx.facts.append(Fact("change", "", title(track), before, after, why, note))


def _ask_about_the_way(tx: Transaction, track: Track, before: int, after: int) -> None:
    """Ask for the space that a counter moves onto. An Ops space counts even if it is passed over."""
    way = range(before + 1, after + 1) if track == "ops" and after > before else [after]
    unknown = [at for at in way if at not in (0, before) and not _is_known(tx.campaign, track, at)]
    tx.ask_later(*(one_space(tx.campaign, track, at) for at in unknown))


def queue(tx: Transaction, track: Track, *why: Term) -> None:
    """A Mission's track moves wait for the Daily Summary (ruling T7)."""
    why = tuple(term for term in why if term.amount)
    if why:
        queued = tx.campaign.daybook.queued
        tx.set_today(queued={**queued, track: (*queued.get(track, ()), *why)})
        tx.facts.append(Fact("change", "", title(track), why=why, note="moves in the Daily Summary"))
