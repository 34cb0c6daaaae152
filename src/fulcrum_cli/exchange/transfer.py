"""Cards out to a file, and in from others' files."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from pathlib import Path, PurePath
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.exchange import csv_text, reading, writing
from fulcrum_cli.exchange.notices import Mistakes, Notices
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import prices
from fulcrum_cli.model.cards.box import CARD_TYPES, SHEETS, Box, CardType, Named, overlay
from fulcrum_cli.model.cards.revisions import Comparison, Revision, conflicts
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import Damaged, Refusal, Usage
from fulcrum_cli.model.names import fold
from fulcrum_cli.store import box_file, box_history, shared_files
from fulcrum_cli.store.home import Home

Kind = CardType[Card] | None
MOST_MISTAKES = 200  # that are listed


class Conflict(NamedTuple):
    card: Named
    revision: Revision  # from mine to theirs, by its path within the card
    by_hand: bool  # mine is in box.toml, which no import changes


class Imported(NamedTuple):
    """What an import has done, or would do."""

    added: list[Named]
    updated: list[Named]
    unchanged: list[Named]
    conflicts: list[Conflict]
    notices: list[str]
    held: list[Named]  # changed cards of which the open campaign keeps other figures


def _own(remembered: Box, by_hand: Box) -> Box:
    return overlay(prices.superseded(remembered, by_hand), by_hand)


def _only(box: Box, card_type: Kind) -> Box:
    return replace(Box(), **{card_type.key: card_type.of(box)}) if card_type else replace(box, expansions={})


def export(home: Home, typed: str, card_type: Kind, *, force: bool) -> tuple[Path, list[Named]]:
    box, ending = _only(_own(*box_file.layers(home)), card_type), PurePath(typed).suffix.lower()
    if ending == ".toml":
        data = box_file.encode(box, shared_files.EXPORTED)
        if box == Box():
            data += writing.box_template(card_type).encode()
    elif ending == ".xlsx":
        from fulcrum_cli.exchange import workbook

        data = workbook.write(writing.tables(box, card_type))
    elif ending != ".csv":
        raise Usage(f"{typed} ends in none of .xlsx, .csv and .toml.", "Choose a name such as cards.xlsx.")
    elif card_type or len(hinted := writing.card_types_named(PurePath(typed).stem)) == 1:
        card_type = card_type or hinted[0]
        box = _only(box, card_type)
        data = csv_text.write(writing.one_table(box, card_type))
    else:
        raise Usage("A CSV file holds one kind of card.", "Name the kind, such as weapon; or export all to cards.xlsx.")
    path = shared_files.write_cards(typed, data, home, force=force)
    return path, [Named(each.word, name) for each in CARD_TYPES for name in each.of(box)]


def _read(typed: str, card_type: Kind, files: Sequence[str], notices: Notices) -> Box:
    """Read one of the files as a box."""
    path = PurePath(typed)
    ending = path.suffix.lower()
    if ending not in (".toml", ".xlsx", ".ods", ".csv", ".tsv"):
        raise Usage(f"{typed} ends in none of .xlsx, .ods, .csv and .toml.", "Save it as one of those.")
    data = shared_files.read(typed)
    if ending == ".toml":
        return shared_files.box_in(data, typed)
    if ending in (".csv", ".tsv"):
        tabs = {"": csv_text.read(data, notices)}
    else:
        from fulcrum_cli.exchange import series_list, workbook

        if series_list.recognises(tabs := workbook.read(data, notices)):
            return series_list.read(tabs, notices)
    return reading.read(tabs, path.stem, card_type, notices, [PurePath(each).stem for each in files if each != typed])


def _read_all(files: Sequence[str], card_type: Kind) -> tuple[list[Box], list[str]]:
    boxes, notices, lines = [], [], []
    for typed in files:
        said = Notices()
        try:
            boxes.append(_only(_read(typed, card_type, files, said), card_type))
        except Mistakes as found:
            lines += [f"{typed} has mistakes:", *(f"  {each}" for each in found.mistakes[:MOST_MISTAKES])]
            if len(found.mistakes) > MOST_MISTAKES:
                lines.append(f"  and {len(found.mistakes) - MOST_MISTAKES} more.")
        except Damaged as error:
            if len(files) == 1:
                raise
            lines.append(error.message)
        notices += [f"{PurePath(typed).name}: {each}" if files[1:] else each for each in said.lines()]
    if lines:
        raise Damaged("\n".join(lines), "Nothing was imported. Correct them, and repeat the command.")
    return _with_sheets_joined(boxes), notices


def _with_sheets_joined(boxes: list[Box]) -> list[Box]:
    """Join the files that each hold a part of a sheet, any of which would pass for a whole sheet alone."""
    parts = [box for box in boxes if box.sheets and box == _only(box, SHEETS)]
    if len(parts) < 2 or any(conflicts(one, other) for one, other in combinations(parts, 2)):
        return boxes
    return [reduce(overlay, parts), *(box for box in boxes if box not in parts)]


def take_in(
    home: Home, campaign: Campaign | None, files: Sequence[str], card_type: Kind, *, theirs_wins: bool, dry_run: bool
) -> Imported:
    """Import all of the files, or nothing. Each meets the box as the files before it have left it."""
    boxes, notices = _read_all(files, card_type)
    by_hand = box_file.with_whole_zones(box_file.read(home.box))
    done = Imported([], [], [], [], notices, [])

    def merged(remembered: Box) -> Box:
        before = after = _own(remembered, by_hand)
        for box in boxes:
            remembered = _merge(remembered, after, by_hand, box, done.conflicts, theirs_wins=theirs_wins)
            after = _own(remembered, by_hand)
        _sort(done, boxes, before, after, campaign)
        return remembered

    with box_history.opened(home, dry_run=dry_run) as history:
        history.revise(box_history.BoxStep("import"), merged, boxes)
    return done


def _merge(remembered: Box, own: Box, by_hand: Box, theirs: Box, found: list[Conflict], *, theirs_wins: bool) -> Box:
    card_types = {}
    for card_type in CARD_TYPES:
        kept = card_types[card_type.key] = dict(card_type.of(remembered))
        for name, card in card_type.of(theirs).items():
            if not (known := card_type.spelling(own, name)):
                kept[name] = card
                continue
            mine, comparison = card_type.get(own, known), Comparison(theirs_wins=theirs_wins, implied=True)
            if news := comparison.news(mine, card):
                at = card_type.spelling(remembered, name) or known
                try:
                    overlay(mine, news)
                    kept[at] = overlay(kept[at], news) if at in kept else news
                except Refusal as error:
                    raise Refusal(f"{known}: {error.message}", "Nothing was imported.", *error.remedies) from None
            if comparison.conflicts:
                written = {each.key for each in conflicts(card_type.get(by_hand, name), card)}
                named = Named(card_type.word, known)
                found += [Conflict(named, each, each.key in written) for each in comparison.conflicts]
    return replace(remembered, **card_types)


def _sort(done: Imported, boxes: Sequence[Box], before: Box, after: Box, campaign: Campaign | None) -> None:
    """List each card as added, updated or unchanged, unless it has a conflict and nothing new."""
    disputed = {each.card for each in done.conflicts}
    for card_type in CARD_TYPES:
        for name in {fold(name): name for box in boxes for name in card_type.of(box)}.values():
            named, card = Named(card_type.word, card_type.spelling(after, name) or name), card_type.get(after, name)
            if not card_type.spelling(before, name):
                done.added.append(named)
            elif card != card_type.get(before, name):
                done.updated.append(named)
            else:
                if named not in disputed:
                    done.unchanged.append(named)
                continue
            if campaign and not campaign.practice and card_type.spelling(campaign.cards, name):
                as_played = card_type.get(prices.at_length(after, campaign.length), name)
                if conflicts(card_type.get(campaign.cards, name), as_played):
                    done.held.append(named)
