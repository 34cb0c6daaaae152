"""One field of a form: its label over its text, the names that it suggests, and what is said of it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.suggester import Suggester
from textual.widgets import Input, Static

from fulcrum_cli.guide.questionnaire import Question, holds_effects, is_wide
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import AIRCRAFT, ENEMIES, PILOTS, SKILLS, WEAPONS, Box, CardType
from fulcrum_cli.model.cards.known_names import MENTIONED, mentioned
from fulcrum_cli.ui.text import plain
from fulcrum_cli.ui.widgets.form_reading import CardReading, written
from fulcrum_cli.views import question_text
from fulcrum_cli.views.page import Line

_NAMED: dict[str, CardType[Any]] = {
    card_type.word.upper(): card_type for card_type in (AIRCRAFT, ENEMIES, PILOTS, SKILLS, WEAPONS)
}
_SHORT, _LONG, _WHOLE_ROW = 9, 22, 70  # columns


def _known_names(box: Box, pattern: str) -> Sequence[str]:
    card_type = _NAMED.get(pattern.partition("=")[0])
    if not card_type:
        return ()
    return (*card_type.of(box), *(mentioned(box, MENTIONED[card_type]) if card_type in MENTIONED else ()))


class _LastOfList(Suggester):
    """Completes what follows the last comma, and any count."""

    def __init__(self, words: Sequence[str]) -> None:
        super().__init__(case_sensitive=True)
        self.words = words

    async def get_suggestion(self, value: str) -> str | None:
        start = re.sub(r"^\s*([0-9]+x)?", "", value.rpartition(",")[2])
        found = next((word for word in self.words if start and word.lower().startswith(start.lower())), None)
        return value.removesuffix(start) + found if found else None


class _Picker(Input):
    """The space bar, or a click, goes through its answers. After one that was typed, a space is only a space."""

    def __init__(self, value: str, answers: Sequence[str], suggester: Suggester) -> None:
        super().__init__(value, compact=True, suggester=suggester)
        self.answers, self.picked = ("", *answers), value

    def on_key(self, event: events.Key) -> None:
        if event.key == "space" and self.value in ("", self.picked):
            event.prevent_default()
            self.on_click()

    def on_click(self) -> None:
        if self.value in self.answers:
            following = (self.answers.index(self.value) + 1) % len(self.answers)
            self.value = self.picked = self.answers[following]
            self.action_end()


class FormField(Vertical):
    def __init__(self, reading: CardReading, at: int) -> None:
        super().__init__()
        self.reading, self.at, self.want = reading, at, reading.card.wants[at]
        form = self.want.field.text_format
        self.is_toggle = form.read is formats.YES_NO.read
        self.pattern = "y/n" if self.is_toggle else form.pattern
        self.choices = question_text.choices(reading.card, Question((at,)))
        self.caption = Static(plain(self.want.field.label))
        self.answers = ("yes", "no") if self.is_toggle else self.want.choices
        suggester = _LastOfList(self.choices or _known_names(reading.card.known, form.pattern))
        text = reading.texts[at]
        self.input = (
            _Picker(text, self.answers, suggester) if self.answers else Input(text, compact=True, suggester=suggester)
        )

    def compose(self) -> ComposeResult:
        yield self.caption
        yield self.input

    @property
    def columns(self) -> int:
        """The least that it needs."""
        if self.want.field.wide or self.want.field.text_format is formats.TEXT:
            return _WHOLE_ROW
        text = _LONG if is_wide(self.want) and not self.is_toggle else _SHORT
        return max(text, len(self.want.field.label) + 2, len(self.pattern) + 3)

    def redraw(self) -> None:
        """While it is blank, it shows what it stands for, or else its pattern."""
        meant = written(self.want.field, self.reading.card.answers.get(self.at))
        if self.at in self.reading.implied:  # Enter passes over it, so it must not look like a question
            self.input.placeholder = plain("(none)" if meant in ("", "-") else f"({meant})").plain
        else:
            self.input.placeholder = plain(f"[{meant}]" if meant else self.pattern).plain
        self.set_class(self.at in self.reading.implied, "-implied")
        label = self.want.field.label
        caption = plain(f"!{label}", "bold red") if self.at in self.reading.errors else plain(label)
        if caption != self.caption.content:
            self.caption.update(caption)

    def notes(self) -> Iterator[Line]:
        """Its hint and its choices, then the short ways to answer."""
        card = self.reading.card
        hint = question_text.hint(self.want)
        if holds_effects(self.want):
            hint = f"{hint}. {question_text.EFFECTS}" if hint else question_text.EFFECTS
        elif self.choices and not self.is_toggle:
            hint = "; ".join(filter(None, (hint, ", ".join(self.choices))))
        if hint:
            yield Line(hint[0].upper() + hint[1:] if self.want.field.hint else hint, hang=0)
        meant = written(self.want.field, card.answers.get(self.at))
        ways = ["space: yes or no" if self.is_toggle else "space: the next choice"] if self.answers else []
        if not self.input.value and self.at in card.answers:
            ways.append(f"blank: {'none' if meant == '-' else meant or 'skip'}")
        if self.want.key and not self.want.slot and not self.want.field.always:
            ways += ["-: none", ".: none for the rest"] if len(card.wants) > 1 else ["-: none"]
        if card.similar and self.at in card.similar.values:
            ways.append(f"=: {written(self.want.field, card.similar.values[self.at])}, as {card.similar.about}")
        if ways:
            yield Line(" | ".join(ways), "dim")
