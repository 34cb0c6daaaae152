"""Asking a player for values, a card's worth together. He answers one at a time, or many on a line."""

import re
import sys
from collections.abc import Callable, Iterable

from fulcrum_cli.commands.reader.answer_line import AnswerLine
from fulcrum_cli.guide.prompt import BACK, STOP, Prompt, WentBack
from fulcrum_cli.guide.questionnaire import Questionnaire, answers_of, by_card
from fulcrum_cli.model.cards.box import EVENTS, ZAMPOLIT_CARDS, Box
from fulcrum_cli.model.cards.formats import quote
from fulcrum_cli.model.cards.missing import Answers
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import clauses
from fulcrum_cli.model.clauses.text import UnreadWords, is_pairs, said_back
from fulcrum_cli.model.errors import Usage
from fulcrum_cli.play.questions import worded
from fulcrum_cli.views import question_text, terminal
from fulcrum_cli.views.page import Line
from fulcrum_cli.views.question_text import phrase_lines

_A_COMMAND = re.compile(r"(^|[\s/\\])fulcrum(\.exe)? [a-z-]|\s--[a-z]")  # typed ahead of the question, or pasted


class Interview:
    def __init__(self, form: Prompt, read: Callable[[str, Iterable[str]], str], taught: set[str]) -> None:
        """`taught` is shared by the interviews of one sitting."""
        self.form, self.read, self.taught = form, read, taught
        self.cards = list(by_card(form.fields, form.known or Box()))
        self.steps: list[list[dict[int, object]]] = []  # the answers as they stood before each one was given
        self.unread: UnreadWords | None = None  # the last answer, if its words were not understood
        self.in_hand: Questionnaire | None = None

    def run(self) -> Answers:
        if self.form.title:
            _tell(Line(self.form.title, "bold"))
        if self.form.typed.strip():
            self._read(self.form.typed)
        while card := self._open_card():
            first = card.open_questions()[0]
            if first.usually_none and not card.wants[first.places[0]].skippable:  # the card's Traits have answered it
                card.put_usual(first)
                continue
            self._take(self._ask(card))
        return answers_of(self.cards)

    def _take(self, answer: str) -> None:
        if _A_COMMAND.search(answer):
            _tell(Line(f"{quote(answer)} is a command, and was not run. Answer the question, or press Ctrl-C.", "red"))
        elif answer.lower() == STOP and self.form.on_stop:
            self.form.on_stop()
            for card in self.cards:
                if card.open_questions():
                    self._read("done")
        elif self.unread and answer.lower() == "keep":
            self._read(self.unread.kept)
        elif self.unread and answer.lower() == "list":
            _tell(*phrase_lines())
        elif answer.lower() != BACK:
            self._read(answer)
        elif self.steps:
            self._restore(self.steps.pop())
        elif self.form.page:
            raise WentBack

    def _open_card(self) -> Questionnaire | None:
        return next((card for card in self.cards if card.open_questions()), None)

    def _ask(self, card: Questionnaire) -> str:
        if card is not self.in_hand:
            self.in_hand = card
            _tell(*question_text.heading(card, self.taught))
        question = card.open_questions()[0]
        _tell(*question_text.vocabulary(card, question, self.taught))
        text = worded(question_text.text(card, question), question_text.usual(card, question))
        ways_out = ("list", "keep") if self.unread else ()  # or list would be taken for the command
        return self.read(text, (*ways_out, *question_text.choices(card, question))).strip()

    def _read(self, typed: str) -> None:
        """What was right before a wrong value is kept. A value too many means that any may be out of place."""
        line, start, first = AnswerLine(typed), len(self.steps), self._open_card()
        if first and not typed:
            self._enter(first)
        last, had_effects = first, first and _has_effects(first)
        while line.rest:
            card = self._open_card()
            if not card or (last and card is not last and _apart(last, card) and not line.parted):
                _tell(Line(f"{quote(line.rest)} is more than was asked for. Give that line again.", "red"))
                if self.steps[start:]:
                    self._restore(self.steps[start])
                del self.steps[start:]
                return
            before, last = self._answers(), card
            try:
                line.answer(card, card.open_questions()[0])
            except Usage as error:
                self._complain(error)
                return
            finally:
                self._note_what_is_new(before)
        if first and first is last and not had_effects:
            _take_words_as_all(first, typed)
        if line.doubt:
            _tell(Line(line.doubt, "yellow"))

    def _complain(self, error: Usage) -> None:
        _tell(Line(error.message[0].upper() + error.message[1:], "red"))
        if isinstance(error, UnreadWords):
            self.unread = error
            _tell(Line("Reword it. Or type list for the phrases that are known, or keep to keep it as a reminder."))

    def _note_what_is_new(self, before: list[dict[int, object]]) -> None:
        """Make it a step to go back over, and say back any effects."""
        if self._answers() != before:
            self.steps.append(before)
            self.unread = None
        for had, has in zip(before, self._answers(), strict=True):
            new = (value for at, value in has.items() if isinstance(value, Effects) and value != had.get(at))
            _tell(*(Line(f"  {said_back(effects)}", "cyan") for effects in new if clauses(effects)))

    def _enter(self, card: Questionnaire) -> None:
        question = card.open_questions()[0]
        if not question_text.usual(card, question):
            return
        self.steps.append(self._answers())
        card.put_usual(question)

    def _answers(self) -> list[dict[int, object]]:
        return [card.answers for card in self.cards]

    def _restore(self, answers: list[dict[int, object]]) -> None:
        for card, given in zip(self.cards, answers, strict=True):
            card.answers = given


def _has_effects(card: Questionnaire) -> bool:
    return any(isinstance(each, Effects) for each in card.answers.values())


def _take_words_as_all(card: Questionnaire, typed: str) -> None:
    """Pass over the rare questions of an Event or a Zampolit card whose own words are given, since they say it all."""
    is_worded = not is_pairs(typed) and _has_effects(card)
    if is_worded and card.wants[0].key[:1] in ((EVENTS.key,), (ZAMPOLIT_CARDS.key,)):
        for question in card.open_questions():
            if all(card.wants[at].kind == "rare" and card.wants[at].key[-1] != "phase" for at in question.places):
                card.put_usual(question)


def _apart(one: Questionnaire, other: Questionnaire) -> bool:
    """A value too many for one card must not land on the next."""
    return bool(one.wants[0].key and other.wants[0].key)


def _tell(*lines: Line) -> None:
    terminal.write(sys.stderr, lines)
