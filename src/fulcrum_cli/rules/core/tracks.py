"""The Strategic Tracks (chapters 5 and 14). A position is the space that the counter points at (ruling T1)."""

from typing import Any

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import SHEETS, Box, once_per_box
from fulcrum_cli.model.cards.missing import NONE, Key, MissingValue
from fulcrum_cli.model.cards.sheet import Sheet, Space, track_field
from fulcrum_cli.model.facts import Fact, Term, total
from fulcrum_cli.model.vocabulary import TRACKS, Track, title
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


def ask_about(tx: Transaction, *which: Track) -> None:
    """Wonder about these tracks, or about all."""
    which = which or TRACKS
    if tx.inquiring and any(spaces(tx.campaign, track) is None for track in which):
        adopt_sheet(tx)
        tx.ask_later(*(_want(tx.campaign, track) for track in which if spaces(tx.campaign, track) is None))


def _want(campaign: Campaign, track: Track) -> MissingValue:
    def into_box(row: Any) -> Box:
        return SHEETS.only(campaign.sheet, Sheet(tracks={track: () if row is NONE else row}, more_tracks=True))

    return MissingValue(track_field(track), key=key_of(campaign, track), weight="assumed", into_box=into_box)


def first_space(row: tuple[Space, ...]) -> int:
    """Where the counter starts, counted from the left end."""
    return next((at for at, space in enumerate(row) if space.start), 0)


def clamp(campaign: Campaign, track: Track, steps: int) -> int:
    """Steps beyond either end are lost (ruling T6). All but Loyalty start at their left end, on any sheet."""
    row = spaces(campaign, track)
    if row is None:
        return steps if track == "loyalty" else max(0, steps)
    if not row:
        return 0
    start = first_space(row)
    return max(-start, min(steps, len(row) - 1 - start))


def passed(campaign: Campaign, track: Track) -> tuple[Space, ...]:
    """The spaces from the left end up to the active one."""
    return _passed(campaign.cards, campaign.sheet, track, campaign.tracks[track]) or ()


@once_per_box
def _passed(box: Box, sheet: str, track: Track, steps: int) -> tuple[Space, ...] | None:
    row = _row(SHEETS.get(box, sheet), track)
    if not row:
        return row
    return row[: max(0, first_space(row) + steps) + 1]


def space(campaign: Campaign, track: Track) -> Space | None:
    """The active space; a blank one on an absent track, and None while the track is unknown."""
    row = _passed(campaign.cards, campaign.sheet, track, campaign.tracks[track])
    if row is None:
        return None
    return row[-1] if row else Space()


def move(tx: Transaction, track: Track, *why: Term) -> None:
    if not any(term.amount for term in why):
        return
    adopt_sheet(tx)
    ask_about(tx, track)
    if spaces(tx.campaign, track) == ():
        tx.warn(f"The sheet has no {title(track)} track, so {total(why):+} {title(track)} is ignored.")
        return
    before = clamp(tx.campaign, track, tx.campaign.tracks[track])
    after = clamp(tx.campaign, track, before + total(why))
    tx.set(tracks={**tx.campaign.tracks, track: after})
    note = "end of the track" if after != before + total(why) else (space(tx.campaign, track) or Space()).text
    tx.facts.append(Fact("change", "", title(track), before, after, why, note))


def queue(tx: Transaction, track: Track, *why: Term) -> None:
    """A Mission's track moves wait for the Daily Summary (ruling T7)."""
    why = tuple(term for term in why if term.amount)
    if why:
        queued = tx.campaign.daybook.queued
        tx.set_today(queued={**queued, track: (*queued.get(track, ()), *why)})
        tx.facts.append(Fact("change", "", title(track), why=why, note="moves in the Daily Summary"))
