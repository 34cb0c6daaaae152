"""Differences between two states, key by key. They alone are the authority for rebuild, undo and redo."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import cast

import msgspec

from fulcrum_cli.model.journal import Change, Document


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def state_hash(document: Document) -> str:
    return digest(msgspec.json.encode(document, order="sorted"))


def diff(before: Document, after: Document) -> tuple[Change, ...]:
    """Return what differs between two states. Tables are compared by key, and a list changes as a whole."""
    return tuple(_diff(before, after, ()))


def _diff(before: object, after: object, path: tuple[str, ...]) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in after | before:
            yield from _diff(before.get(key), after.get(key), (*path, key))
    else:
        yield Change(path, before, after)


def by_value(change: Change) -> Iterator[Change]:
    """Split a change that adds a whole table into one for each value in it."""
    if change.before is None and isinstance(change.after, dict) and change.after:
        for key, value in change.after.items():
            yield from by_value(Change((*change.path, key), None, value))
    else:
        yield change


def at(document: object, path: tuple[str, ...]) -> object:
    for key in path:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def patch(document: Document, changes: Iterable[Change]) -> Document:
    """Return a new document with the changes made."""
    for change in changes:
        document = cast(Document, _put(document, change.path, change.after))
    return document


def _put(table: object, path: tuple[str, ...], value: object) -> object:
    if not path:
        return value
    copy = dict(table) if isinstance(table, dict) else {}
    copy[path[0]] = _put(copy.get(path[0]), path[1:], value)
    if copy[path[0]] is None:
        del copy[path[0]]
    return copy


def inverse(changes: Iterable[Change]) -> list[Change]:
    return [Change(change.path, change.after, change.before) for change in changes]


def conflicts(base: Document, latest: Document, edit: Iterable[Change]) -> list[Change]:
    """The edited keys that have since been given another value, or whose table has since gone."""
    return [
        change
        for change in edit
        if at(latest, change.path) != change.after
        and (at(latest, change.path) != at(base, change.path) or not isinstance(at(latest, change.path[:-1]), dict))
    ]
