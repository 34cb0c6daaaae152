"""What a card says, in the game's words. It all follows from the fields that the card declares."""

from collections.abc import Iterable, Sequence

from fulcrum_cli.model.cards.fields import Field, field_of, fields_of
from fulcrum_cli.model.cards.formats import TextFormat
from fulcrum_cli.model.cards.sheet import Zone
from fulcrum_cli.model.clauses.effects import Overkill
from fulcrum_cli.model.clauses.structure import clauses
from fulcrum_cli.model.clauses.text import FX
from fulcrum_cli.model.data import Data, non_default_fields
from fulcrum_cli.model.display import ALL_AREAS, area_name
from fulcrum_cli.model.names import counted
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.views.text import glued

SHORT_PHRASE = 24  # one that is shorter is never broken across lines
LONG_PHRASE = 70

_BY_LENGTH = "_by_length"  # ends the key of a price that is known for some lengths of campaign


def phrases(card: Data, *, without: Iterable[str] = (), brief: bool = False) -> list[str]:
    """Return a phrase for each field that is filled in. With `brief`, a long value is only named."""
    values = non_default_fields(card)
    for key in (*without, "name") if isinstance(card, Zone) else without:
        values.pop(key, None)
    absent, complete = values.pop("absent", ()), values.pop("complete", False)
    found = []
    for key, value in values.items():
        field = field_of(type(card), key.removesuffix(_BY_LENGTH))
        if key.endswith(_BY_LENGTH):
            found += [f"{_phrase(field, price)} in a {title(length)} campaign" for length, price in value.items()]
        elif isinstance(card, Zone) and key == "targets":
            found += [_placed(target, indicator) for target, indicator in value.items()]
        else:
            text = _phrase(field, value)
            found.append(field.label if brief and len(text) > LONG_PHRASE else text)
    found += _lacking(card, absent)
    if complete:
        found.append("nothing else on the card")
    return found


def _placed(target: str, indicator: str | int) -> str:
    if not indicator:
        return f"#{target}"
    return f"#{target} ({indicator:+} Stress)" if isinstance(indicator, int) else f"#{target} ({indicator})"


def _lacking(card: Data, absent: Sequence[str]) -> list[str]:
    """Name what a card lacks: a whole group just once, and nothing that a missing Trait rules out."""
    fields = fields_of(type(card))
    found = []
    for key in absent:
        field = field_of(type(card), key)
        values = {each: getattr(card, each) for each in fields if field.group and fields[each].group == field.group}
        if values and all(value is not None or each in absent for each, value in values.items()):
            if not any(values.values()):
                found.append(f"no {field.group}")
        elif not field.traits or len(absent) == 1:
            found.append(f"{field.label}: not on the card")
    return list(dict.fromkeys(found))


def joined(parts: Iterable[str]) -> str:
    """Join phrases with commas, or with semicolons if one has commas of its own, or a clause within it."""
    parts = [glued(part) if len(part) < SHORT_PHRASE else part for part in parts]
    return ("; " if any("," in part or part.count(":") > 1 for part in parts) else ", ").join(parts)


def _phrase(field: Field, value: object) -> str:
    return field.show(value, value_text(field.text_format, value))


def value_text(text_format: TextFormat, value: object) -> str:
    """Write a value to be read, where its text format writes it to be typed."""
    if isinstance(value, Overkill):
        hits = [f"at {counted(value.hits, 'Hit')}"] if value.hits else []
        return joined((*hits, *([FX.write(value)] if clauses(value) else [])))
    if isinstance(value, dict):
        return ", ".join(_entry(key, each) for key, each in value.items()) or "none"
    if isinstance(value, tuple):
        return _several(text_format, value)
    return _fixed_word(value) if value in text_format.choices else text_format.write(value)


def _entry(key: str, value: object) -> str:
    if isinstance(value, Data):
        return f"{key} ({', '.join(phrases(value))})" if non_default_fields(value) else key
    return f"{key} {value}"


def _several(text_format: TextFormat, values: tuple[object, ...]) -> str:
    if text_format.choices:
        return joined(_fixed_word(str(each)) for each in values) or "none"
    if text_format.add:  # a list
        return joined(text_format.write((each,)) for each in values) or "none"
    if all(isinstance(each, str) for each in values):  # such as Fast/Slow
        return "/".join(title(str(each)) for each in values)
    return text_format.write(values)


def _fixed_word(word: str) -> str:
    if word in ALL_AREAS:
        return area_name(word)
    return word.title() if word.startswith("-") else title(word)
