"""Walking through what is still to be typed in. Each card is saved as soon as it is answered."""

from collections.abc import Sequence
from dataclasses import replace

from fulcrum_cli.commands import card_entry, sheet_entry
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.guide import gaps, sheet_gaps
from fulcrum_cli.model.actions.day import EnterCards, EnterSheet
from fulcrum_cli.model.cards.box import SHEETS, Box
from fulcrum_cli.model.cards.missing import Key, MissingValue
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.play.streams import Prompt
from fulcrum_cli.rules.queries.purposes import Purpose
from fulcrum_cli.views.page import Line

STOP = "stop"


class _Stop(Exception):
    """A question came after the player had stopped."""


class _Keyboard:
    """`stop` ends the card in hand as `done` does, so that its answers are kept, and lets no other question come."""

    def __init__(self, ask: Prompt) -> None:
        self.ask, self.stopped = ask, False

    def __call__(self, question: str, choices: Sequence[str]) -> str:
        if self.stopped:
            raise _Stop
        answer = self.ask(question, choices)
        self.stopped = answer.strip().lower() == STOP
        return "done" if self.stopped else answer


def walk(shell: Shell, purpose: Purpose) -> None:
    """An answer may bring up more, such as the Aircraft that a Pilot flies. Nothing is asked twice."""
    assert shell.prompt
    keyboard = _Keyboard(shell.prompt)
    shell = replace(shell, prompt=keyboard)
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
