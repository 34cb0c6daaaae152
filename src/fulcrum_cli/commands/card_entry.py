"""A card that is named with no values: it is shown and, if a player is there, what it lacks is asked for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from fulcrum_cli.commands import spelling
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.guide import card_questions
from fulcrum_cli.guide.prompt import BACK, Choice, Prompt
from fulcrum_cli.guide.questionnaire import Questionnaire
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import EnterCards
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import EVENTS, TARGETS, Box, CardType, overlay
from fulcrum_cli.model.cards.formats import TextFormat
from fulcrum_cli.model.cards.missing import MissingValue, MissingValuesError
from fulcrum_cli.model.cards.schema import CrewCard, EventCard
from fulcrum_cli.model.errors import BadValue, FulcrumError, Unknown, Usage
from fulcrum_cli.model.vocabulary import LEVELS, Leg, Level, title
from fulcrum_cli.session import cards
from fulcrum_cli.views import question_text
from fulcrum_cli.views.cards import card_page
from fulcrum_cli.views.page import Line, Page

_NAMED_BY = {
    "targets": "Target's number",
    "aircraft": "Aircraft type",
    "pilots": "Pilot's callsign",
    "gci": "GCI Crew's station",
    "weapons": "Weapon's name",
    "enemies": "Enemy's name",
    "skills": "Skill's name",
    "zampolit": "Zampolit card's title",
    "events": "Event's title",
    "assets": "Squadron Asset's name",
}


def find(shell: Shell, card_type: CardType[Any], name: str) -> tuple[str, Any, list[str]] | None:
    """A practice card can be shown, though never changed."""
    session = shell.session
    shown = cards.find(session.home, session.open_campaign(), card_type, name)
    return shown or cards.find(session.home, session.own_campaign(), card_type, name)


def show_card(shell: Shell, card_type: CardType[Any], name: str) -> Page:
    if found := find(shell, card_type, name):
        return card_page(card_type.word, *found)
    wants = card_questions.of_card(card_type, name, card_type.blank)
    flags = " ".join(f"{spelling.flag_of(want, None)} ..." for want in wants[:3])
    raise Unknown(
        f"The box has no {card_type.word} '{name}'.", f"To add it: fulcrum card {card_type.word} NAME {flags}"
    )


def open_card(shell: Shell, card_type: CardType[Any], name: str, level: Level | None = None) -> Page | None:
    found = find(shell, card_type, name)
    name = found[0] if found else name
    known = found and (not level or found[1].side(level))
    if shell.attended and not (found and cards.PRACTICE in found[2]):
        if known:
            shell.show(show_card(shell, card_type, name))
        if _type_in(shell, card_type, name, level) or known:
            return None
    if level and not known:
        raise MissingValuesError(
            f"That side of {name} is not known.", tuple(card_questions.for_the_books(card_type, name, level))
        )
    return show_card(shell, card_type, name)


def open_event(shell: Shell, name: str, phase: Leg | None) -> Page | None:
    """A title and a phase name one section of the card."""
    found = find(shell, EVENTS, name) if not phase else _section(shell, name, phase)
    if found or not phase:
        return open_card(shell, EVENTS, found[0] if found else name)
    blank = EventCard(phase=phase)
    if shell.attended and _record(shell, EVENTS, name, card_questions.of_card(EVENTS, name, blank), start=blank):
        return None
    raise Unknown(
        f"The box has no {title(phase)} event '{name}'.",
        "To add it, repeat the command with its effects, or --no-effect.",
    )


def _section(shell: Shell, name: str, phase: Leg) -> tuple[str, Any, list[str]] | None:
    found = find(shell, EVENTS, f"{name} ({phase})") or find(shell, EVENTS, name)
    return found if found and found[1].phase in (None, phase) else None


def type_many(shell: Shell, card_type: CardType[Any]) -> None:
    """A card to a line, its name first."""
    if not shell.attended:
        raise Usage(f"Name the {card_type.word}.", f"See: fulcrum card {card_type.word} --help")
    shell.tell(Line("A card to a line, its name first. Each is saved as you go.", "bold"))
    wants = card_questions.of_card(card_type, "", card_type.blank)
    lead = "number" if card_type is TARGETS else "name;"
    shell.tell(*question_text.introduction(Questionnaire(wants, Box()), lead, set()))
    text_format = formats.TARGET if card_type is TARGETS else formats.NAME
    for typed, rest in named_lines(shell, _NAMED_BY[card_type.key], text_format):
        try:
            name = card_type.spelling(own_box(shell), str(typed)) or str(typed)
            if card_type is EVENTS:  # a title that is known may have another section
                _record(shell, card_type, name, card_questions.of_card(card_type, name, card_type.blank), rest)
            elif not _type_in(shell, card_type, name, None, rest) and find(shell, card_type, name):
                shell.show(show_card(shell, card_type, name))
        except FulcrumError as error:
            shell.complain(error)


def named_lines(shell: Shell, question: str, text_format: TextFormat) -> Iterator[tuple[Any, str]]:
    """The value that starts each line, and the rest of that line, until an empty one."""
    done = Choice("Done", words=("done",))
    prompt = Prompt(question, [done], done, names=lambda: text_format.choices, searchable=True)
    while isinstance(line := shell.front.ask(prompt), str) and line and not prompt.names_a_choice(line):
        try:
            if line.lower() != BACK:
                first, rest = _split(line, text_format)
                yield text_format.read(first), rest
        except BadValue as error:
            shell.tell(Line(error.message, "red"))


def _split(line: str, text_format: TextFormat) -> tuple[str, str]:
    if text_format is not formats.NAME:
        first, *rest = re.split(r"[;\s]+", line, maxsplit=1)
        return first, "".join(rest)
    if quoted := re.fullmatch(r'"([^"]+)"\s*;?(.*)', line):
        return quoted[1], quoted[2]
    name, _, values = line.partition(";")
    if len(re.findall(r"\s[-+.0-9/]+(?=\s|$)", name)) > 1 or "=" in name:
        raise BadValue("Put ; after the name, and give that line again.")
    return name, values


def own_box(shell: Shell) -> Box:
    return cards.merged(shell.session.home, shell.session.own_campaign())


def _type_in(shell: Shell, card_type: CardType[Any], name: str, level: Level | None, typed: str = "") -> bool:
    """Whether anything was recorded."""
    card, campaign = card_type.get(own_box(shell), name), shell.session.own_campaign()
    wants = card_questions.of_card(card_type, name, card, campaign.length if campaign else None)
    if level:
        return _record(shell, card_type, name, [*card_questions.of_side(card_type, name, card, level), *wants])
    if typed.strip() and card != card_type.blank:  # the line follows the whole layout, so it is a correction
        wants = card_questions.of_card(card_type, name, card_type.blank)
    recorded = _record(shell, card_type, name, wants, typed)
    if isinstance(card, CrewCard):
        return _sides(shell, card_type, name) or recorded
    return recorded


def _sides(shell: Shell, card_type: CardType[Any], name: str) -> bool:
    def lacking(level: Level) -> list[MissingValue]:
        return card_questions.of_side(card_type, name, card_type.get(own_box(shell), name), level)

    recorded = False
    while levels := [level for level in LEVELS if lacking(level)]:
        question = f"A side of {name} ({', '.join(levels)})"
        level, rest = next(named_lines(shell, question, formats.one_of(levels)), (None, ""))
        if not level:
            break
        wants = card_questions.of_side(card_type, name, card_type.blank, level) if rest.strip() else lacking(level)
        recorded = _record(shell, card_type, name, wants, rest) or recorded
    return recorded


def _record(
    shell: Shell, card_type: CardType[Any], name: str, wants: Sequence[MissingValue], typed: str = "", start: Any = None
) -> bool:
    told = answered(shell, wants, typed)
    if told == Box():
        return False
    card = overlay(start, card_type.get(told, name))
    if isinstance(card, EventCard) and not card.phase:
        card = overlay(EventCard(phase=EVENTS.get(own_box(shell), name).phase), card)
    save(shell, EnterCards(card_type.only(name, card)))
    return True


def answered(shell: Shell, wants: Sequence[MissingValue], typed: str = "") -> Box:
    answers = shell.fill(wants, typed) if wants else []
    return reduce(overlay, (want.put(value) for want, value in answers if value is not None), Box())


def save(shell: Shell, action: Action) -> None:
    replace(shell, guided=True).execute(action)
