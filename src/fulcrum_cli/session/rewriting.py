"""Finding a value in an action, however deep it lies, and putting another in its place."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from fulcrum_cli.model.cards.sheet import Zone
from fulcrum_cli.model.names import same

T = TypeVar("T")
Path = tuple[str | int, ...]


def _parts(value: object) -> dict[str | int, object]:
    if isinstance(value, Struct):
        return {key: getattr(value, key) for key in value.__struct_fields__}
    if isinstance(value, tuple):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else {}


def places(value: object, path: Path = ()) -> Iterator[tuple[Path, object]]:
    """Yield every part, each after its own parts."""
    for key, part in _parts(value).items():
        yield from places(part, (*path, key))
        yield (*path, key), part


def path_of(value: object, keys: Iterable[str]) -> Path:
    """Return the path of the part that those keys lead to, or () if there is none. A zone goes by its name."""
    path: Path = ()
    for key in keys:
        parts = _parts(value)
        found = (at for at, part in parts.items() if same(key, [part.name if isinstance(part, Zone) else str(at)]))
        if (at := next(found, None)) is None:
            return ()
        path, value = (*path, at), parts[at]
    return path


def put(whole: T, values: Mapping[Path, object]) -> T:
    """Return a copy with these values at their paths. They go in together, since a card checks one against another."""
    if () in values or not values:
        return cast(T, values.get((), whole))
    parts = {
        key: put(part, {path[1:]: value for path, value in values.items() if path[0] == key})
        for key, part in _parts(whole).items()
    }
    return cast(T, _rebuilt(whole, parts))


def _rebuilt(whole: object, parts: dict[str | int, object]) -> object:
    if isinstance(whole, Struct):
        return replace(whole, **{str(key): part for key, part in parts.items()})
    return tuple(parts.values()) if isinstance(whole, tuple) else parts


def names_in(action: object) -> frozenset[str]:
    """Return the words in an action. A card's name may be a value, or a key of a table."""
    return frozenset(word for path, part in places(action) for word in (path[-1], part) if isinstance(word, str))


def renamed(whole: T, old: str, new: str) -> T:
    result: object = new if whole == old else whole
    if parts := {key: renamed(part, old, new) for key, part in _parts(whole).items()}:
        if isinstance(whole, dict):
            parts = {renamed(key, old, new): part for key, part in parts.items()}
        result = _rebuilt(whole, parts)
    return cast(T, result)
