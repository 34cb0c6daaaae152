"""A Campaign Sheet that is named with no values: each part that is missing is asked for, and saved at once."""

import re

from msgspec.structs import replace

from fulcrum_cli.commands import asking, card_entry, words
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.guide import card_questions
from fulcrum_cli.model import names
from fulcrum_cli.model.actions.day import EnterSheet
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import SHEETS
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.missing import MissingValue, MissingValuesError, in_action
from fulcrum_cli.model.cards.sheet import COUNTER, RED_ZONE, CupCounter, Sheet, Zone, track_field
from fulcrum_cli.model.vocabulary import LENGTHS, TRACKS, Length, Track
from fulcrum_cli.views.page import Line, Page


def _read_cup(line: str) -> tuple[CupCounter, ...]:
    """A name with a space needs no quotes where commas or counts part the counters."""
    counters = []
    for part in re.split(r",|\s(?=\d+x)", line):
        pieces = words.split(part)
        counters += [" ".join(pieces)] if part.count("/") == 1 else pieces
    return tuple(map(COUNTER.read, counters))


_TRACKS = "A track's space may have effects, as in 2,each-day=so=-1 or 0,while-in-play=enemy=1."
_CUP = Field(
    "Air Defense counters",
    formats.TextFormat(_read_cup, "COUNTER"),
    "for the board, such as 2xGun/Wasp, Big Gun/none",
    word="cup",
    wide=True,
)
_ANGLES = Field(
    "Red Zones of the Angle of Attack counters",
    formats.TextFormat(lambda line: tuple(map(RED_ZONE.read, line.split())), "AREAS"),
    "each as for a Site in the North Approach, such as pn,pne,ae pn,pnw,aw",
    word="angles",
    wide=True,
)


def open_sheet(shell: Shell, name: str | None, length: Length | None = None, *, ask: bool = True) -> Page | None:
    campaign = shell.session.own_campaign()
    if campaign:
        name, length = name or campaign.sheet, length or campaign.length
    if not name:
        want = in_action("sheet", "The Campaign Sheet's title")
        if not shell.attended:
            raise MissingValuesError("No campaign says which sheet is meant.", (want,))
        name = str(shell.fill([want])[0][1])
    if ask and shell.attended and not shell.options.dry_run:
        found = card_entry.find(shell, SHEETS, name)
        name = found[0] if found else name
        _SheetQuestions(shell, name).ask((length,) if length else LENGTHS)
        if not card_entry.find(shell, SHEETS, name):
            return None
    return card_entry.show_card(shell, SHEETS, name)


class _SheetQuestions:
    def __init__(self, shell: Shell, name: str) -> None:
        self.shell, self.name = shell, name

    @property
    def known(self) -> Sheet:
        return SHEETS.get(card_entry.own_box(self.shell), self.name)

    def ask(self, lengths: tuple[Length, ...]) -> None:
        if self.known.complete:
            return
        self.shell.tell(Line(f"The Campaign Sheet '{self.name}'. Enter skips a part; each is saved as you go.", "bold"))
        self._general("year", "loss_penalty", "interceptor", "difficulty", "rules", "aircraft")
        for length in lengths:
            self._duration(length)
        missing = [track for track in TRACKS if track not in (self.known.tracks or {})]
        if missing:
            self.shell.tell(Line(_TRACKS, "cyan"))
        for track in missing:
            self._track(track)
        self._zones()
        self._general("indicator_stress", "standard_weapons", "special_weapons")
        self._board_part(_CUP)
        if self.known.cup:
            self._general("angle_of_attack")
        if self.known.cup and self.known.angle_of_attack is not False:
            self._board_part(_ANGLES)
            self._general("naval_angles")

    def _told(self, wants: list[MissingValue], typed: str = "") -> Sheet:
        return SHEETS.get(card_entry.answered(self.shell, wants, typed), self.name)

    def _save(self, typed: Sheet) -> None:
        if typed != Sheet():
            card_entry.save(self.shell, EnterSheet(self.name, typed))

    def _general(self, *keys: str) -> None:
        self._save(self._told(card_questions.of_sheet(self.name, self.known, *keys)))

    def _duration(self, length: Length) -> None:
        wants = card_questions.of_length(self.name, self.known, length)
        if lengths := self._told(wants).lengths:
            card_entry.save(self.shell, EnterSheet(self.name, length=length, duration=lengths[length]))

    def _track(self, track: Track) -> None:
        want = MissingValue(track_field(track), weight="offered")
        if (spaces := self.shell.fill([want])[0][1]) is not None:
            self._save(Sheet(tracks={track: spaces}))

    def _board_part(self, field: Field) -> None:
        if self.known.unknown(field.word):
            value = self.shell.fill([MissingValue(field, weight="offered")])[0][1]
            self._save(replace(Sheet(), **{field.word: value}))

    def _zones(self) -> None:
        for zone in self.known.zones or ():
            if wants := card_questions.of_zone(self.name, zone):
                self._save(self._told(wants))
        if self.known.zones and not self.known.more_targets:
            return
        for name, rest in card_entry.named_lines(self.shell, "A zone's name", formats.NAME):
            spelled = names.same(name, [zone.name for zone in self.known.zones or ()]) or name
            told = self._told(card_questions.of_zone(self.name, Zone(spelled)), rest)
            self._save(told if told.zones else Sheet(zones=(Zone(spelled),)))
        if self.known.zones and asking.confirm(self.shell.front, "Do the zones now list every Target"):
            self._save(Sheet(more_targets=False))
