"""Typing cards in ahead of play: a card or a sheet that is named with no values, and all that is missing."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from fulcrum_cli.commands import asking
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.guide import card_questions, gaps
from fulcrum_cli.guide.prompt import BACK, STOP, YES, Choice, Prompt
from fulcrum_cli.guide.questionnaire import Questionnaire
from fulcrum_cli.model.actions import BLANK, Action
from fulcrum_cli.model.actions.day import EnterSheet
from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import EVENTS, SHEETS, SKILLS, TARGETS, Box, C, CardType
from fulcrum_cli.model.cards.fields import Purpose
from fulcrum_cli.model.cards.formats import TextFormat
from fulcrum_cli.model.cards.missing import Key, MissingValue, MissingValuesError, in_action
from fulcrum_cli.model.cards.schema import CrewCard, EventCard
from fulcrum_cli.model.cards.sheet import Sheet, Zone
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import BadValue, FulcrumError, Refusal, Unknown, Usage
from fulcrum_cli.model.names import same
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import LENGTHS, LEVELS, Leg, Length, Level, title
from fulcrum_cli.session import cards
from fulcrum_cli.views import question_text
from fulcrum_cli.views.cards import card_page
from fulcrum_cli.views.page import Line, Page


def find(shell: Shell, card_type: CardType[C], name: str) -> tuple[str, C, list[str]] | None:
    """A practice card can be shown, though never changed."""
    session = shell.session
    shown = cards.find(session.home, session.open_campaign(), card_type, name)
    return shown or cards.find(session.home, session.own_campaign(), card_type, name)


def show_card(shell: Shell, card_type: CardType[Card], name: str) -> Page:
    if found := find(shell, card_type, name):
        return card_page(card_type.word, *found)
    first = tuple(want.field.word for want in card_questions.of_card(card_type, name, card_type.blank)[:3])
    adding = Step(OpenCard((card_type.key, BLANK), first), "To add it")
    raise Unknown(f"The box has no {card_type.word} '{name}'.", adding)


def open_card(shell: Shell, card_type: CardType[Card], name: str, level: Level | None = None) -> Page | None:
    found = find(shell, card_type, name)
    name = found[0] if found else name
    known = found and (not level or getattr(found[1], level))
    if shell.attended and not (found and cards.PRACTICE in found[2]):
        if known:
            shell.show(show_card(shell, card_type, name))
        if Walker(shell).card(card_type, name, level) or known:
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
    if shell.attended and Walker(shell).fill(card_questions.of_card(EVENTS, name, blank), phase=phase):
        return None
    raise Unknown(
        f"The box has no {title(phase)} event '{name}'.",
        "To add it, repeat the command with its effects, or --no-effect.",
    )


def _section(shell: Shell, name: str, phase: Leg) -> tuple[str, EventCard, list[str]] | None:
    found = find(shell, EVENTS, f"{name} ({phase})") or find(shell, EVENTS, name)
    return found if found and found[1].phase in (None, phase) else None


def open_sheet(shell: Shell, name: str | None, length: Length | None = None, *, ask: bool = True) -> Page | None:
    campaign = shell.session.own_campaign()
    if campaign:
        name, length = name or campaign.sheet, length or campaign.length
    if not name:
        want = in_action("sheet", SHEETS.named_by)
        if not shell.attended:
            raise MissingValuesError("No campaign says which sheet is meant.", (want,))
        name = str(shell.fill(Prompt("", fields=[want]))[0][1])
    if ask and shell.attended and not shell.options.dry_run:
        found = find(shell, SHEETS, name)
        sheet, lengths = found[0] if found else name, (length,) if length else LENGTHS
        Walker(shell).walk(lambda box: card_questions.of_sheet(sheet, SHEETS.get(box, sheet), lengths))
        if not find(shell, SHEETS, sheet):
            return None
    return show_card(shell, SHEETS, name)


def type_many(shell: Shell, card_type: CardType[Card]) -> None:
    if not shell.attended:
        raise Usage(f"Name the {card_type.word}.", f"See: fulcrum card {card_type.word} --help")
    Walker(shell).deck(card_type)


def type_what_is_missing(shell: Shell, purpose: Purpose) -> None:
    def unknown(box: Box) -> list[MissingValue]:
        wants = gaps.wants_for(box, shell.session.own_campaign(), purpose)
        due = {want.entered_at for want in wants if want.kind != "rare"}
        return [want for want in wants if want.entered_at in due]

    walker = Walker(shell)
    walker.walk(unknown)
    for card_type in gaps.empty_decks(walker.box, shell.session.own_campaign(), purpose):
        walker.deck(card_type)


def offer_to_type(shell: Shell, need: str, wants: Sequence[MissingValue], usual: Choice = YES) -> bool:
    """Say what a question needs, and ask for it if the player agrees. Return whether he went on to the end."""
    if not asking.confirm(shell.front, "Type them in now", need, usual=usual):
        return False
    walker = Walker(replace(shell, silent=True))
    walker.walk(lambda _: list(wants))
    return not walker.stopped


class Walker:
    """Puts form after form to the player, and saves each as soon as it is answered, until he stops."""

    def __init__(self, shell: Shell) -> None:
        self.shell, self.stopped = shell, False

    @property
    def box(self) -> Box:
        return cards.merged(self.shell.session.home, self.shell.session.own_campaign())

    def walk(self, unknown: Callable[[Box], list[MissingValue]]) -> None:
        """Ask for all that is unknown. An answer may bring up more. Any can be passed over, and none is asked twice."""
        asked: set[tuple[Key, str]] = set()
        while not self.stopped:
            left = (want._replace(skippable=True) for want in unknown(self.box) if want.place not in asked)
            form = next(card_questions.forms(left), None)
            if not form:
                return
            if not asked:
                ways_out = "" if self.shell.own_speller else f" Type done to pass one over, or {STOP} to leave."
                self.shell.tell(Line(f"Each card is saved as you go.{ways_out}", "bold"))
            asked |= {want.place for want in form.fields}
            try:
                if card_questions.lists_zones(form):
                    asked |= {want.place for want in self._zones(form.fields[0].key[1])}
                else:
                    self.fill(form.fields)
            except Refusal as error:
                self.shell.complain(error)

    def card(
        self, card_type: CardType[Card], name: str, level: Level | None, typed: str = "", *, in_a_deck: bool = False
    ) -> bool:
        """Ask for what one card lacks, and return whether anything was recorded."""
        card, campaign = card_type.get(self.box, name), self.shell.session.own_campaign()
        wants = card_questions.of_card(card_type, name, card, campaign.length if campaign else None)
        if level:
            return self.fill([*card_questions.of_side(card_type, name, card, level), *wants])
        if typed.strip() and card != card_type.blank:  # the line follows the whole layout, so it is a correction
            wants = card_questions.of_card(card_type, name, card_type.blank)
        if card_type is SKILLS and in_a_deck and ";" not in typed:  # a Skill is a name and a sentence
            wants = [want for want in wants if want.kind != "rare"]
        recorded = self.fill(wants, typed)
        return (isinstance(card, CrewCard) and self._sides(card_type, name)) or recorded

    def deck(self, card_type: CardType[Card]) -> None:
        """Take card after card of one kind, each on a line with its name first."""
        if self.stopped:
            return
        shell, wants = self.shell, card_questions.of_card(card_type, "", card_type.blank)
        shell.tell(Line("A card to a line, its name first. Each is saved as you go.", "bold"))
        lead = "number" if card_type is TARGETS else "name;"
        shell.tell(*question_text.introduction(Questionnaire(wants, Box()), lead, set()))
        text_format = formats.TARGET if card_type is TARGETS else formats.NAME
        for typed, rest in self._named_lines(card_type.named_by, text_format):
            try:
                name = card_type.spelling(self.box, str(typed)) or str(typed)
                if card_type is EVENTS:  # a title that is known may have another section
                    self.fill(card_questions.of_card(card_type, name, card_type.blank), rest)
                elif not self.card(card_type, name, None, rest, in_a_deck=True) and find(shell, card_type, name):
                    shell.show(show_card(shell, card_type, name))
            except FulcrumError as error:
                shell.complain(error)

    def _sides(self, card_type: CardType[Card], name: str) -> bool:
        def lacking(level: Level) -> list[MissingValue]:
            return card_questions.of_side(card_type, name, card_type.get(self.box, name), level)

        recorded = False
        while levels := [level for level in LEVELS if lacking(level)]:
            question = f"A side of {name} ({', '.join(levels)})"
            level, rest = next(self._named_lines(question, formats.one_of(levels)), (None, ""))
            if not level:
                break
            wants = card_questions.of_side(card_type, name, card_type.blank, level) if rest.strip() else lacking(level)
            recorded = self.fill(wants, rest) or recorded
        return recorded

    def _zones(self, sheet: str) -> list[MissingValue]:
        """Take zone after zone, and return what was asked of them."""
        asked = []
        for typed, rest in self._named_lines("A zone's name", formats.NAME):
            name = same(typed, [zone.name for zone in SHEETS.get(self.box, sheet).zones or ()]) or typed
            asked += (wants := card_questions.of_zone(sheet, Zone(name)))
            if not self.fill(wants, rest):
                self._save(EnterSheet(sheet, Sheet(zones=(Zone(name),))))
        named = SHEETS.get(self.box, sheet).zones
        if named and not self.stopped and asking.confirm(self.shell.front, "Do the zones now list every Target"):
            self._save(EnterSheet(sheet, Sheet(more_targets=False)))
        return asked

    def fill(self, wants: Sequence[MissingValue], typed: str = "", phase: Leg | None = None) -> bool:
        """Put one form, and return whether anything was recorded. `phase` is that of an Event's section."""
        answers = self.shell.fill(Prompt("", fields=wants, typed=typed, on_stop=self._stop)) if wants else []
        actions = card_questions.recording(self.box, answers, phase)
        for action in actions:
            self._save(action)
        return bool(actions)

    def _named_lines(self, question: str, text_format: TextFormat) -> Iterator[tuple[Any, str]]:
        """Yield the value that starts each line, and the rest of that line, until an empty one."""
        done = Choice("Done", words=("done",))
        prompt = Prompt(question, [done], done, names=lambda: text_format.choices, searchable=True)
        while not self.stopped:
            line = self.shell.front.ask(prompt)
            self.stopped = line == STOP
            if self.stopped or not isinstance(line, str) or not line or prompt.names_a_choice(line):
                return
            try:
                if line.lower() != BACK:
                    first, rest = _split(line, text_format)
                    yield text_format.read(first), rest
            except BadValue as error:
                self.shell.tell(Line(error.message, "red"))

    def _stop(self) -> None:
        self.stopped = True

    def _save(self, action: Action) -> None:
        replace(self.shell, guided=True).execute(action)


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
