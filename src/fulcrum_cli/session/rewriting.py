"""Finding a value in an action, however deep it lies, and putting another in its place."""

from collections.abc import Iterator
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

T = TypeVar("T")
Path = tuple[str | int, ...]


def _parts(value: object) -> dict[Any, object]:
    if isinstance(value, Struct):
        return asdict(value)
    if isinstance(value, tuple):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else {}


def places(value: object, path: Path = ()) -> Iterator[tuple[Path, object]]:
    """Every part, each after its own parts."""
    for key, part in _parts(value).items():
        yield from places(part, (*path, key))
        yield (*path, key), part


def put(whole: object, path: Path, value: object) -> object:
    if not path:
        return value
    parts = _parts(whole)
    return _rebuilt(whole, parts | {path[0]: put(parts[path[0]], path[1:], value)})


def _rebuilt(whole: object, parts: dict[Any, object]) -> object:
    if isinstance(whole, Struct):
        return replace(whole, **parts)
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
