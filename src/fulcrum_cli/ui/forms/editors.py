"""The rows that make up one value. An Overkill and a track's space take several, so that no notation is needed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, Protocol, TypeVar

from msgspec.structs import replace

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.clauses.effects import Effects, Overkill
from fulcrum_cli.model.clauses.structure import clauses
from fulcrum_cli.model.clauses.text import FX, OVERKILL, UnreadWords, reward_of, said_back, with_reward
from fulcrum_cli.model.clauses.writing import known_words
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.ui.forms.row import Row, TickRow, WordsRow

K = TypeVar("K")

_ON_EVERY_SPACE = {"loyalty": ("draws",), "intel": ("sites", "bandits"), "infra": ("hits",)}
_NO_SUCH_SPACE = "The track ends before it"


class Editor(Protocol):
    def rows(self) -> Sequence[Row]: ...

    def value(self) -> object:
        """Return what the rows say, or None while they are blank. A row that is wrong is given its error."""


def editor_of(field: Field, held: object = None, choices: Sequence[str] = (), names: Sequence[str] = ()) -> Editor:
    """`choices` are all the answers that will do, and `names` are some that might."""
    if field.text_format.read is FX.read:
        return EffectsEditor(field.label, held if isinstance(held, Effects) else None, choices)
    if field.text_format is OVERKILL:
        return OverkillEditor(held if isinstance(held, Overkill) else Overkill())
    if field.text_format.pattern == "SPACE":
        return SpaceEditor(field)
    if field.text_format.add and field.text_format.choices:
        return Ticks(field, held if isinstance(held, tuple) else (), choices)
    return Plain(field, held, choices, names)


def _label_and_hint(field: Field) -> tuple[str, str]:
    label, _, aside = field.label.partition(" (")
    return label, field.hint or aside.removesuffix(")")


def _as_shown(field: Field, choices: Sequence[str]) -> dict[str, str]:
    """Return each of a field's choices, by the words that show it."""
    return {title(word) if word.islower() else word: word for word in choices or field.text_format.choices}


class Ticks:
    """A list of some of a field's choices."""

    def __init__(self, field: Field, held: Sequence[str], choices: Sequence[str]) -> None:
        self.read, self.words = field.text_format.read, _as_shown(field, choices)
        self.row = TickRow(*_label_and_hint(field), options=list(self.words), ticked=list(map(title, held)))

    def rows(self) -> Sequence[Row]:
        return [self.row]

    def value(self) -> object:
        return self.read(",".join(self.words[each] for each in ticked)) if (ticked := self.row.chosen()) else None


class Plain:
    def __init__(
        self, field: Field, held: object = None, choices: Sequence[str] = (), names: Sequence[str] = ()
    ) -> None:
        self.form, self.held = field.text_format, held
        self.row, self.words = Row(*_label_and_hint(field), names=names), _as_shown(field, choices)
        if self.form.add or field.wide:  # a list, in which a name may come twice
            self.row.names = [*self.words.values(), *names]
        else:
            self.row.options = list(self.words)
        self.row.text = self.start = "" if held is None else self.form.write(held)

    def rows(self) -> Sequence[Row]:
        return [self.row]

    def value(self) -> object:
        row = self.row
        if row.text == self.start:
            return self.held
        if row.text.strip().lower() == row.blank == "none" and not row.pointed:  # he has typed what Enter stands for
            return None
        try:
            return self.form.read(self.words[row.pointed] if row.pointed else row.text) if row.text.strip() else None
        except BadValue as error:
            row.error = error.message
            return None


class Toggles(Generic[K]):
    """Several things that a card may have. Each that is ticked, and has a figure, gets a row for it."""

    def __init__(self, label: str, fields: Mapping[K, Field], held: Mapping[K, object]) -> None:
        self.fields = fields
        self.members = {key: editor_of(field, held.get(key)) for key, field in fields.items()}
        ticked = [field.label for key, field in fields.items() if held.get(key) not in (None, False)]
        self.row = TickRow(label, options=[field.label for field in fields.values()], ticked=ticked, blank="none")

    def _ticked(self) -> Iterator[tuple[K, Editor | None]]:
        for key, field in self.fields.items():
            if field.label in self.row.chosen():
                yield key, None if field.text_format is formats.MARK else self.members[key]

    def rows(self) -> Sequence[Row]:
        return [self.row, *(row for _, member in self._ticked() if member for row in member.rows())]

    def value(self) -> dict[K, object]:
        values = {key: needed(member) if member else True for key, member in self._ticked()}
        return {key: value for key, value in values.items() if value is not None}


def needed(editor: Editor) -> object:
    if (value := editor.value()) is None and not any(row.error for row in editor.rows()):
        editor.rows()[0].error = "An answer is needed to go on."
    return value


class EffectsEditor:
    """A card's own words, which are said back as they are typed."""

    def __init__(self, label: str, held: Effects | None, pilots: Sequence[str] = ()) -> None:
        self.held, self.start = held, FX.write(held) if held else ""
        self.row = WordsRow(label, "The card's own words, or fewer: lose 1 SO, all pilots +1 stress", self.start)
        self.row.names = [*known_words(), *pilots]

    def rows(self) -> Sequence[Row]:
        return [self.row]

    def value(self) -> Effects | None:
        row = self.row
        row.understood, row.unread = "", None
        if row.text == self.start or not row.text.strip():
            return self.held if row.text else None
        try:
            effects: Effects = FX.read(row.text)
        except BadValue as error:
            row.error, row.unread = error.message, error if isinstance(error, UnreadWords) else None
            row.error += " Reword it, or press Enter to keep it as a reminder." if row.unread else ""
            return None
        row.understood = said_back(effects)
        return effects


class OverkillEditor:
    def __init__(self, held: Overkill) -> None:
        self.hits = Plain(Field("Hits for Overkill", formats.NEEDED), held.hits)
        self.reward = EffectsEditor("What Overkill earns", reward_of(held) if clauses(held) else None)

    def rows(self) -> Sequence[Row]:
        return [*self.hits.rows(), *self.reward.rows()]

    def value(self) -> Overkill | None:
        reward = self.reward.value()
        hits = needed(self.hits) if reward else self.hits.value()
        return with_reward(Overkill(hits=hits), reward or Effects()) if isinstance(hits, int) else None


class SpaceEditor:
    def __init__(self, field: Field) -> None:
        fields = {key: each for key, each in fields_of(Space).items() if key != "start"}
        self.figures = {key: Plain(fields.pop(key)) for key in _ON_EVERY_SPACE.get(field.word, ())}
        for key, figure in self.figures.items():
            figure.row.label = f"{field.label.removesuffix(' of the start')}: {figure.row.label}"
            figure.row.blank = "" if key == "draws" else "0"
        fields = {key: each._replace(label=each.label[0].upper() + each.label[1:]) for key, each in fields.items()}
        label = "Anything else on that space" if self.figures else field.label
        self.others = Toggles(label, {"end": Field(_NO_SUCH_SPACE, formats.MARK), **fields}, {})

    def rows(self) -> Sequence[Row]:
        return [*(each.row for each in self.figures.values()), *self.others.rows()]

    def value(self) -> Space | str | None:
        if "end" in (values := self.others.value()):
            return "end"
        for key, figure in self.figures.items():
            if (value := figure.value() if figure.row.blank else needed(figure)) is not None:
                values[key] = value
        return replace(Space(), **values) if values or self.rows()[0].passed else None
