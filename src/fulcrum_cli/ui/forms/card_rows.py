"""One card's part of a form: its rows in the order of the cardboard, and the answers that they give."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import cast

from fulcrum_cli.guide.questionnaire import OTHER_TRAITS, Question, Questionnaire
from fulcrum_cli.model.cards.box import AIRCRAFT, ENEMIES, PILOTS, SHEETS, SKILLS, WEAPONS, Box, CardType
from fulcrum_cli.model.cards.known_names import known_names
from fulcrum_cli.model.cards.missing import DICE, NONE, Key, MissingValue
from fulcrum_cli.model.cards.track import steps_to
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.vocabulary import Track
from fulcrum_cli.ui.forms.editors import Editor, Toggles, editor_of, needed
from fulcrum_cli.ui.forms.row import Row, TickRow, WordsRow
from fulcrum_cli.views.cards import space_text

Place = tuple[Key, str]

_NAMED: dict[str, CardType[Card]] = {
    card_type.word.upper(): card_type for card_type in (AIRCRAFT, ENEMIES, PILOTS, SKILLS, WEAPONS)
}
# The rulebook's order, where a typed line has another. Whatever is not named follows these.
_AS_PRINTED = {
    "pilots": ("aircraft", "promotion", "sa", "cool"),
    "targets": ("name", "max_aircraft", "sites", "bandits", "hits", "vp", "traits"),
}
_NEVER_FOLDED = ("name", "attack", "terms")  # many Targets, Events and Zampolit cards have these


def _hint(want: MissingValue, known: Box) -> str:
    if want.part[2:3] != ("spaces",):
        return ""
    _, sheet, _, track, steps = want.part
    typed = (SHEETS.get(known, sheet).spaces or {}).get(cast(Track, track), {})
    row = {steps_to(name): space_text(space) or "blank" for name, space in typed.items() if space != "end"}
    row[int(steps)] = "[this one]"
    return "The track so far: " + " | ".join(
        f"{f'{at:+}' if at else 'start'} {row.get(at, '?')}" for at in range(min(0, *row), max(0, *row) + 1)
    )


class CardRows:
    def __init__(self, card: Questionnaire, held: Mapping[Place, object], kept: dict[object, Editor]) -> None:
        """`held` are values to start with. `kept` holds the editors of its page, should the player come back to it."""
        self.card, self.kept = card, kept
        self.held = {
            at: held[want.place] for at, want in enumerate(card.wants) if held.get(want.place, NONE) is not NONE
        }

    def read(self) -> list[Row]:
        """Answer the card's questions afresh. Return the rows, each with its error if it leaves one open."""
        self.card.answers = {}
        for at, want in enumerate(self.card.wants):
            if want.key[2:] == ("traits",):  # they decide what else is asked
                self._one(at)
        rows: list[Row] = []
        for question in sorted(self.card.questions(), key=self._rank):
            if question.usually_none and not self.held.keys() & question.places:
                self.card.put_usual(question)
            elif question.group and question.group != OTHER_TRAITS:
                rows += self._group(question)
            else:
                rows += [row for at in question.places for row in self._one(at, folded=len(question.places) > 1)]
        return rows

    def _rank(self, question: Question) -> int:
        key = self.card.wants[question.places[0]].key
        order = _AS_PRINTED.get(key[0], ()) if key else ()
        return order.index(key[-1]) if key and key[-1] in order else len(order)

    def _one(self, at: int, *, folded: bool = False) -> Sequence[Row]:
        want = self.card.wants[at]
        if want.place not in self.kept:
            named = _NAMED.get(want.field.text_format.pattern.partition("=")[0])
            names = known_names(self.card.known, named) if named else ()
            self.kept[want.place] = new = editor_of(want.field, self.held.get(at), want.choices, names)
            top = new.rows()[0]
            top.hint = top.hint or _hint(want, self.card.known)
            if want.slot == DICE:
                top.hint = ". ".join(filter(None, (top.hint, "What you rolled, or: auto")))
        editor = self.kept[want.place]
        first = _cleared(editor)[0]
        first.blank = self._blank(want, first) or first.blank
        if (value := editor.value() if first.blank else needed(editor)) is not None:
            self._put(at, value, first)
        elif want.default is not None and first.blank:
            self._put(at, want.default, first)
        elif first.blank == "none" and (first.passed or at in self.held):
            self.card.put_none(at)
        elif want.optional:
            self.card.answers[at] = None
        else:
            needed(editor)
        for row in editor.rows():
            row.folded = (folded or self._is_rare(want)) and not first.shown
        return editor.rows()

    def _blank(self, want: MissingValue, row: Row) -> str:
        """Return what a blank stands for. It never settles a result, nor a figure that could be 0."""
        if want.default is not None and want.slot != DICE:
            return want.field.text_format.write(want.default)
        if isinstance(row, TickRow | WordsRow) or (want.kind == "rare" and not want.skippable):
            return "none"
        if want.optional:
            return "not now"
        if want.field.traits:  # the card shows that Trait, so it has the figure
            return ""
        with suppress(BadValue):
            want.field.text_format.read("0")
            return ""
        return "none" if want.key and not want.slot and not want.field.always and not want.into_box else ""

    def _is_rare(self, want: MissingValue) -> bool:
        return want.kind == "rare" and not {want.field.word, want.field.group} & {*_NEVER_FOLDED}

    def _group(self, question: Question) -> Sequence[Row]:
        wants = {at: self.card.wants[at] for at in question.places}
        place = tuple(want.place for want in wants.values())
        if place not in self.kept:
            fields = {at: want.field for at, want in wants.items()}
            self.kept[place] = Toggles(question.group.capitalize(), fields, self.held)
        toggles = cast(Toggles[int], self.kept[place])
        _cleared(toggles)
        values = toggles.value()
        for at, want in wants.items():
            if at in values:
                self._put(at, values[at], toggles.row)
            elif values or toggles.row.passed or at in self.held:
                self.card.put_none(at)
            elif want.optional:
                self.card.answers[at] = None
            else:
                toggles.row.error = "Tick what the card has, if any, and press Enter."
        toggles.row.folded = all(map(self._is_rare, wants.values())) and not toggles.row.ticked
        return toggles.rows()

    def _put(self, at: int, value: object, row: Row) -> None:
        try:
            self.card.put(at, value)
        except BadValue as error:
            row.error = error.message


def _cleared(editor: Editor) -> Sequence[Row]:
    for row in editor.rows():
        row.error = ""
    return editor.rows()
