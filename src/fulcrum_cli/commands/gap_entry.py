"""Walking through what is still to be typed in. Each card is saved as soon as it is answered."""

from dataclasses import replace
from typing import Any

from fulcrum_cli.commands import card_entry, sheet_entry
from fulcrum_cli.commands.front_end import FrontEnd
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.guide import gaps, sheet_gaps
from fulcrum_cli.guide.prompt import STOP, Choice, Prompt
from fulcrum_cli.model.actions.day import EnterCards, EnterSheet
from fulcrum_cli.model.cards.box import SHEETS, Box
from fulcrum_cli.model.cards.missing import Answers, Key, MissingValue
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.rules.queries.purposes import Purpose
from fulcrum_cli.views.page import Line


class _Stop(Exception):
    """A question came after the player had stopped."""


class _Stoppable:
    """A front end at which `stop` ends the card in hand, so that its answers are kept, and lets no other come."""

    def __init__(self, front: FrontEnd) -> None:
        self.front, self.stopped = front, False

    def __getattr__(self, name: str) -> Any:
        return getattr(self.front, name)

    def _stop(self) -> None:
        self.stopped = True

    def fill(self, form: Prompt) -> Answers:
        if self.stopped:
            raise _Stop
        return self.front.fill(replace(form, on_stop=self._stop))

    def ask(self, prompt: Prompt) -> Choice | str:
        if self.stopped or (reply := self.front.ask(prompt)) == STOP:
            raise _Stop
        return reply


def walk(shell: Shell, purpose: Purpose) -> None:
    """An answer may bring up more, such as the Aircraft that a Pilot flies. Nothing is asked twice."""
    keyboard = _Stoppable(shell.front)
    shell = replace(shell, front=keyboard)
    asked: set[tuple[Key, str]] = set()
    decks = gaps.empty_decks(card_entry.own_box(shell), shell.session.own_campaign(), purpose)
    if not decks and not _next_part(shell, purpose, asked):
        return
    shell.tell(Line(f"Each card is saved as you go. Type done to pass one over, or {STOP} to leave.", "bold"))
    try:
        while not keyboard.stopped and (wants := _next_part(shell, purpose, asked)):
            asked |= {want.place for want in wants}
            try:
                _ask(shell, wants, purpose, asked)
            except Refusal as error:
                shell.complain(error)
        for card_type in decks:
            if not keyboard.stopped:
                card_entry.type_many(shell, card_type)
    except _Stop:
        return


def _wants(shell: Shell, purpose: Purpose) -> list[MissingValue]:
    return gaps.wants_for(card_entry.own_box(shell), shell.session.own_campaign(), purpose)


def _part(want: MissingValue) -> Key:
    """What one command records: a card, one side of it, or one part of a sheet."""
    if want.key[0] != SHEETS.key or want.subject:
        return want.card
    if want.key[2] == "tracks":
        return (*want.key[:3], want.field.word)
    if want.key[2] in ("angle_of_attack", "naval_angles"):
        return (*want.key[:2], "cup")
    return want.key[:-1]


def _next_part(shell: Shell, purpose: Purpose, asked: set[tuple[Key, str]]) -> list[MissingValue]:
    left = [want for want in _wants(shell, purpose) if want.place not in asked]
    first = next(filter(gaps.is_due, left), None)
    if not first:
        return []
    if first.key[0] == SHEETS.key:
        whole = [want for want in left if want.key[:2] == first.key[:2]]
        if any(map(sheet_gaps.is_list, whole)):
            return whole
    return [want for want in left if _part(want) == _part(first)]


def _ask(shell: Shell, wants: list[MissingValue], purpose: Purpose, asked: set[tuple[Key, str]]) -> None:
    card_type, name = wants[0].key[:2]
    if any(map(sheet_gaps.is_list, wants)):
        sheet_entry.open_sheet(shell, name)
        asked |= {want.place for want in _wants(shell, purpose) if want.key[:2] == (card_type, name)}
        return
    told = card_entry.answered(shell, wants)
    if told == Box():
        return
    if card_type != SHEETS.key:
        card_entry.save(shell, EnterCards(told))
        return
    sheet = SHEETS.get(told, name)
    for length, duration in (sheet.lengths or {}).items():
        card_entry.save(shell, EnterSheet(name, length=length, duration=duration))
    if not sheet.lengths:
        card_entry.save(shell, EnterSheet(name, sheet))
