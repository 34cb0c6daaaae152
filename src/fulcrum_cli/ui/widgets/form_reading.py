"""One card's part of a form. Each field is read as a line typed at that question of the terminal's interview."""

from collections.abc import Mapping
from typing import Any

from fulcrum_cli.commands.reader.answer_line import AnswerLine
from fulcrum_cli.guide.questionnaire import Question, Questionnaire
from fulcrum_cli.model.cards.fields import Field
from fulcrum_cli.model.cards.formats import quote
from fulcrum_cli.model.cards.missing import NONE
from fulcrum_cli.model.errors import BadValue, Usage
from fulcrum_cli.views import question_text


def written(field: Field, value: Any) -> str:
    """As it would be typed."""
    if value is None:
        return ""
    return "-" if value is NONE else field.text_format.write(value)


class CardReading:
    """`held` are the values that its fields start with. Everything here is by place among the card's wants."""

    def __init__(self, card: Questionnaire, held: Mapping[int, Any]) -> None:
        self.card, self.held = card, held
        self.order = [at for question in card.questions() for at in question.places]
        self.texts = {at: written(card.wants[at].field, held.get(at)) for at in self.order}
        self.errors: dict[int, str] = {}
        self.doubts: dict[int, str] = {}
        self.implied: set[int] = set()  # left blank, and answered by another field's line or by the Traits

    def read(self) -> None:
        """Afresh. A field that is needed, and blank or wrong, leaves its question open."""
        self.card.answers, self.errors, self.doubts, self.implied = {}, {}, {}, set()
        for position, at in enumerate(self.order):
            if self.texts[at]:
                self._settle_blanks(self.order[:position])
                before = set(self.card.answers)
                try:
                    self._read_field(at, self.order[position:])
                except Usage as error:
                    self.errors[at] = error.message[0].upper() + error.message[1:]
                self.implied |= {other for other in self.card.answers.keys() - before if not self.texts[other]}
        self._settle_blanks(self.order)

    def fault(self, at: int) -> str:
        """Why the form cannot be handed in with this field as it is."""
        if at in self.errors or at in self.card.answers:
            return self.errors.get(at, "")
        return f"{self.card.wants[at].field.label} is needed to go on."

    def _read_field(self, at: int, onward: list[int]) -> None:
        card = self.card
        if self.texts[at] == written(card.wants[at].field, self.held.get(at)):
            card.put(at, self.held[at])
            return
        line = AnswerLine(self.texts[at])
        line.answer(card, Question((at,)))
        while line.rest:
            following = next((each for each in card.open_questions() if each.places[-1] in onward), None)
            if not following or any(self.texts[other] for other in following.places if other != at):
                raise BadValue(f"{quote(line.rest)} is more than was asked for.")
            line.answer(card, following)
        self.doubts[at] = line.doubt

    def _settle_blanks(self, passed: list[int]) -> None:
        """Once one of a group is given, the rest of it is none."""
        card = self.card
        for question in card.questions():
            blanks = question._replace(places=tuple(card.unanswered(question.places)))
            if not blanks.places or not set(question.places) <= set(passed):
                continue
            if question.group and any(
                self.texts[at] not in ("", "skip") and at not in self.held for at in question.places
            ):
                card.put_usual(blanks._replace(usually_none=True))
            elif question_text.usual(card, blanks):
                card.put_usual(blanks)
            if question.usually_none:
                self.implied |= set(blanks.places)
