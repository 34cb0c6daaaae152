"""The rows that make up one value. Effects and a track's space take several, so that no notation is needed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

from msgspec.structs import replace

from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field, fields_of
from fulcrum_cli.model.cards.track import Space
from fulcrum_cli.model.data import non_default_fields
from fulcrum_cli.model.effects import FX, OVERKILL, Effects, Overkill
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.ui.forms.row import Row

_WHOM = {"Everyone": (), "One at random": ("random",), "The CO": ("co",), "The Zampolit": ("zampolit",)}
_ON_EVERY_SPACE = {"loyalty": ("draws",), "intel": ("sites", "bandits"), "infra": ("hits",)}
_NO_SUCH_SPACE = "The track ends before it"


class Editor(Protocol):
    def rows(self) -> Sequence[Row]: ...

    def value(self) -> Any:
        """Return what the rows say, or None while they are blank. A row that is wrong is given its error."""


def editor_of(field: Field, held: Any = None, choices: Sequence[str] = (), names: Sequence[str] = ()) -> Editor:
    """`choices` are all the answers that will do, and `names` are some that might."""
    if field.text_format.read is FX.read:
        return EffectsEditor(field.label, held or Effects(), choices)
    if field.text_format is OVERKILL:
        return OverkillEditor(held or Overkill())
    if field.text_format.pattern == "SPACE":
        return SpaceEditor(field)
    return Plain(field, held, choices, names)


class Plain:
    def __init__(self, field: Field, held: Any = None, choices: Sequence[str] = (), names: Sequence[str] = ()) -> None:
        self.form, self.held = field.text_format, held
        label, _, aside = field.label.partition(" (")
        self.row = Row(label, field.hint or aside.removesuffix(")"), names=names)
        self.words = {title(word) if word.islower() else word: word for word in choices or self.form.choices}
        if self.form.add and self.form.choices:
            self.row.options, self.row.ticked = list(self.words), [title(word) for word in held or ()]
            return
        if self.form.add or field.wide:  # a list, in which a name may come twice
            self.row.names = [*self.words.values(), *names]
        else:
            self.row.options = list(self.words)
        self.row.text = self.start = "" if held is None else self.form.write(held)

    def rows(self) -> Sequence[Row]:
        return [self.row]

    def value(self) -> Any:
        row = self.row
        if row.ticked is not None:
            return self.form.read(",".join(self.words[each] for each in row.ticked)) if row.ticked else None
        if row.text == self.start:
            return self.held
        try:
            return self.form.read(self.words[row.pointed] if row.pointed else row.text) if row.text.strip() else None
        except BadValue as error:
            row.error = error.message
            return None


class Toggles:
    """Several things that a card may have. Each that is ticked, and has a figure, gets a row for it."""

    def __init__(self, label: str, fields: Mapping[Any, Field], held: Mapping[Any, Any]) -> None:
        self.fields = fields
        self.members = {key: editor_of(field, held.get(key)) for key, field in fields.items()}
        ticked = [field.label for key, field in fields.items() if held.get(key) not in (None, False)]
        self.row = Row(label, options=[field.label for field in fields.values()], ticked=ticked, blank="none")

    def _ticked(self) -> Iterator[tuple[Any, Editor | None]]:
        for key, field in self.fields.items():
            if field.label in (self.row.ticked or ()):
                yield key, None if field.text_format is formats.MARK else self.members[key]

    def rows(self) -> Sequence[Row]:
        return [self.row, *(row for _, member in self._ticked() if member for row in member.rows())]

    def value(self) -> dict[Any, Any]:
        values = {key: needed(member) if member else True for key, member in self._ticked()}
        return {key: value for key, value in values.items() if value is not None}


def needed(editor: Editor) -> Any:
    if (value := editor.value()) is None and not any(row.error for row in editor.rows()):
        editor.rows()[0].error = f"{editor.rows()[0].label} is needed to go on."
    return value


class EffectsEditor:
    """What, how much, and for whom."""

    def __init__(self, label: str, held: Effects, pilots: Sequence[str] = ()) -> None:
        fields = {key: field for key, field in fields_of(Effects).items() if key != "pilots"}
        self.what = Toggles(label, fields, non_default_fields(held))
        self.ways: dict[str, tuple[str, ...]] = _WHOM | {who: (who,) for who in pilots}
        start = next((way for way, whom in self.ways.items() if whom == held.pilots), ",".join(held.pilots))
        self.whom = Row("For whom", text=start if held.pilots else "", options=list(self.ways), blank="Everyone")

    def _touches_pilots(self) -> bool:
        return any(
            fields_of(Effects)[key].label in (self.what.row.ticked or ()) for key in ("stress", "xp", "grounded")
        )

    def rows(self) -> Sequence[Row]:
        return [*self.what.rows(), *([self.whom] if self._touches_pilots() else [])]

    def value(self) -> Effects | None:
        if not (values := self.what.value()):
            return None
        if self._touches_pilots() and self.whom.text.strip():
            try:
                way = self.whom.pointed
                values["pilots"] = self.ways[way] if way else formats.PILOTS.read(self.whom.text)
            except BadValue as error:
                self.whom.error = error.message
        return Effects(**values)


class OverkillEditor:
    def __init__(self, held: Overkill) -> None:
        self.hits = Plain(Field("Hits for Overkill", formats.NEEDED), held.hits)
        self.reward = EffectsEditor("What Overkill earns", held.reward)

    def rows(self) -> Sequence[Row]:
        return [*self.hits.rows(), *self.reward.rows()]

    def value(self) -> Overkill | None:
        reward = self.reward.value()
        hits = needed(self.hits) if reward else self.hits.value()
        return replace(Overkill(hits=hits), **non_default_fields(reward or Effects())) if hits else None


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
        return Space(**values) if values or self.rows()[0].passed else None
