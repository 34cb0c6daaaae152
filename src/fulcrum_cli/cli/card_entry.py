"""A card that is named with no values: it is shown or, if it is new and a player is there, asked for."""

from dataclasses import replace
from functools import reduce
from typing import Any

from fulcrum_cli.app import cards
from fulcrum_cli.cli import prompts, spelling, words
from fulcrum_cli.cli.parser import parse
from fulcrum_cli.cli.play.shorthand import paired
from fulcrum_cli.cli.shell import Shell
from fulcrum_cli.model import forms
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import EnterCards, EnterSheet
from fulcrum_cli.model.box import SHEETS, Box, Shelf, overlay
from fulcrum_cli.model.errors import Unknown, Usage
from fulcrum_cli.model.fields import Field, fields_of
from fulcrum_cli.model.sheet import Duration, Sheet, Zone, read_track
from fulcrum_cli.model.vocabulary import LENGTHS, TRACKS, Length, Level, Track, title
from fulcrum_cli.model.wants import Need, Want, boxed, in_action
from fulcrum_cli.views.cards import card_page
from fulcrum_cli.views.page import Line, Page

_TRACK_HINTS = {
    "loyalty": "draws on each space, such as 1,last-turn 2 3,start 4",
    "intel": "Sites/Bandits on each space, such as 1/1 0 -1/0",
    "infra": "Hits on each space, such as 0 -1 -2",
    "ops": "each space, such as - - nuclear defeat",
}


def _find(shell: Shell, shelf: Shelf[Any], name: str) -> tuple[str, Any, list[str]] | None:
    """A practice card can be shown, though never changed."""
    session = shell.session
    shown = cards.find(session.home, session.open_campaign(), shelf, name)
    return shown or cards.find(session.home, session.own_campaign(), shelf, name)


def open_card(shell: Shell, shelf: Shelf[Any], name: str, level: Level | None = None) -> Page | Action:
    found = _find(shell, shelf, name)
    if found and (not level or found[1].side(level)):
        return card_page(shelf.word, *found)
    name = found[0] if found else name
    wants = cards.questions(shelf, name, level)
    if wants and shell.prompt and shell.attended:
        shell.tell(Line(f"Type in {shelf.word} {name}. Enter skips what can wait.", "bold"))
        answers = [boxed(want.key, value) for want, value in prompts.ask_all(shell.prompt, wants) if value is not None]
        if answers:
            return EnterCards(reduce(overlay, answers, Box()))
    if level:
        raise Need(f"That side of {name} is not known.", tuple(wants))
    flags = " ".join(f"{spelling.flag_of(want, None)} ..." for want in wants[:3]) or "its figures"
    raise Unknown(f"The box has no {shelf.word} '{name}'.", f"To add it, repeat the command with: {flags}")


def _ask(shell: Shell, field: Field) -> Any:
    """None if it is passed over."""
    assert shell.prompt
    value = prompts.ask(shell.prompt, Want(field, weight="offered"))
    return None if value is prompts.BACK else value


def skills_sheet(shell: Shell) -> None:
    if not shell.attended:
        raise Usage("Name the Skill.", 'For example: fulcrum card skill "My Skill" --text "One more Cool." --cool 1')
    effects = "cool=1 xp=2 ata=1 atg=1 cannon=1 enemy=-1 free-evasion range=0 altitude=low use=mission zampolit cost=2"
    shell.tell(Line("Copy your Skills sheet, a Skill at a time. An empty name ends it.", "bold"))
    shell.tell(Line(f"Effects that the rules can apply, if any fits: {effects}", "cyan"))
    while name := _ask(shell, Field("Skill", forms.NAME)):
        line = ["card", "skill", name, "--text", _ask(shell, Field("What it does", forms.TEXT)) or ""]

        def with_effects(answer: str, line: list[str] = line) -> list[str]:
            whole = [*line, *(f"--{each.lstrip('-')}" for each in paired(answer).replace(",", " ").split())]
            parse(whole)
            return whole

        replace(shell, guided=True).execute(_ask(shell, Field("Effects", forms.Form(with_effects))) or line)


def open_sheet(
    shell: Shell, name: str | None, length: Length | None = None, *, ask: bool = True
) -> Page | Action | None:
    campaign = shell.session.own_campaign()
    if campaign:
        name, length = name or campaign.sheet, length or campaign.length
    if not name:
        want = in_action("sheet", "The Campaign Sheet's title")
        if not (shell.prompt and shell.attended):
            raise Need("No campaign says which sheet is meant.", (want,))
        name = str(prompts.ask(shell.prompt, want))
    if ask and shell.attended and not shell.options.dry_run:
        known = SHEETS.get(cards.shelf_only(shell.session.home, campaign, SHEETS.key), name)
        _SheetQuestions(replace(shell, guided=True), name, known).ask((length,) if length else LENGTHS)
        if not _find(shell, SHEETS, name):
            return None
    return open_card(shell, SHEETS, name)


class _SheetQuestions:
    """Each part that is missing, saved as it is answered."""

    def __init__(self, shell: Shell, name: str, known: Sheet) -> None:
        self.shell, self.name, self.known = shell, name, known

    def ask(self, lengths: tuple[Length, ...]) -> None:
        self.shell.tell(Line(f"The Campaign Sheet '{self.name}'. Enter skips a part; each is saved as you go.", "bold"))
        self._general("year")
        self._general("loss_penalty")
        for length in lengths:
            self._duration(length)
        missing = [track for track in TRACKS if track not in (self.known.tracks or {})]
        if missing:
            self.shell.tell(Line("Tracks: list the spaces that the counter can point at, so not the leftmost.", "cyan"))
        for track in missing:
            self._track(track)
        self._general("indicator_stress")
        if not self.known.zones or self.known.more_targets:
            self._zones()

    def _general(self, key: str) -> None:
        if not getattr(self.known, key) and (value := _ask(self.shell, fields_of(Sheet)[key])):
            self.shell.execute(EnterSheet(self.name, Sheet(**{key: value})))

    def _duration(self, length: Length) -> None:
        known = (self.known.lengths or {}).get(length, Duration())
        for key, field in fields_of(Duration).items():
            if getattr(known, key) is not None:
                continue
            value = _ask(self.shell, field._replace(label=f"{title(length)}: {field.label}"))
            if value is not None:
                self.shell.execute(EnterSheet(self.name, length=length, duration=Duration(**{key: value})))
            elif key == "days":
                return

    def _track(self, track: Track) -> None:
        form = forms.Form(lambda answer: read_track(track, words.split(answer)))
        if (spaces := _ask(self.shell, Field(title(track), form, _TRACK_HINTS[track], wide=True))) is not None:
            self.shell.execute(EnterSheet(self.name, Sheet(tracks={track: spaces})))

    def _zones(self) -> None:
        while name := _ask(self.shell, Field("A zone's name", forms.NAME)):
            figures = {key: _ask(self.shell, fields_of(Zone)[key]) for key in ("stress", "wp_penalty", "targets")}
            self.shell.execute(EnterSheet(self.name, Sheet(zones=(Zone(name, **figures),))))
