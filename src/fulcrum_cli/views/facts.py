"""Facts as arithmetic that a player can check."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import convert

from fulcrum_cli.model.facts import Fact, Term, total
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.sheet import Sheet
from fulcrum_cli.views import remedies
from fulcrum_cli.views.page import Line, cells, glued, harmless, pad
from fulcrum_cli.views.speller import Speller

_STYLES = {"heading": "bold", "warning": "yellow", "reminder": "cyan", "card": "dim"}
_BAD_NEWS = ("damaged", "destroyed")


def working(parts: Iterable[Term]) -> str:
    return " ".join(glued(text) if len(text := f"{part.amount:+} {part.label}") < 24 else text for part in parts)


def working_json(parts: Iterable[Term]) -> list[dict[str, Any]]:
    return [{"amount": part.amount, "label": part.label} for part in parts]


def sentence(fact: Fact) -> str:
    """What a fact says, less its subject."""
    if fact.kind == "change" and fact.before is None:
        return f"{fact.what} {working(fact.why)}" + (f", {fact.note}" if fact.note else "")
    if fact.kind == "change":
        floor = (
            "  (never below 0)" if fact.after == 0 != fact.before + total(fact.why) and "track" not in fact.note else ""
        )
        return f"{fact.what} {fact.before} {working(fact.why)} {glued(f'= {fact.after}')}{floor}  {fact.note}".rstrip()
    if fact.kind == "roll":
        faces = ",".join(map(str, fact.dice))
        dice = f"die {faces}" if len(fact.dice) == 1 else f"dice {faces}" if faces else "no choice"
        kept = f" keep {fact.before}" if len(fact.dice) > 1 and fact.before else ""
        summed = f" {working(fact.why)} {glued(f'= {fact.after}')}" if fact.why else ""
        return f"{fact.what}: {dice}{kept}{summed}  {fact.note}".rstrip()
    if fact.kind == "card" and fact.what == "sheet":
        return f"{fact.who}, {fact.note or 'from the box'}: {_sheet(fact) or 'nothing new'}"
    if fact.kind == "card":
        subject = f"Target {fact.who}" if fact.what == "target" else fact.who
        return f"{subject}, {fact.note or 'from the box'}: {card_values(fact.after, brief=True) or 'nothing new'}"
    return fact.note


def _sheet(fact: Fact) -> str:
    """What was typed, in full. A whole sheet from the box is only outlined."""
    from fulcrum_cli.views.sheet import parts

    found = parts(convert(fact.after, Sheet))
    return "; ".join(found) if fact.note else ", ".join(part.partition(":")[0] for part in found)


def card_values(card: dict[str, Any], *, brief: bool = False) -> str:
    """With `brief`, a long or deep value is only named."""
    parts = []
    for key, value in card.items():
        text = "" if value is True else _value(value)
        parts.append(glued(key) if brief and len(text) > 60 else f"{key}{glued(' ')}{text}".rstrip(glued(" ")))
    return ", ".join(parts)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return f"({card_values(value)})"
    if isinstance(value, list | tuple):
        return ("/" if all(isinstance(each, int) or each in ("fast", "slow") for each in value) else " + ").join(
            map(_value, value)
        ) or "none"
    return "no" if value is False else str(value)


def lines(facts: Iterable[Fact], speller: Speller) -> Iterator[Line]:
    facts = [fact for fact in facts if fact.kind != "result"]
    column = min(20, max((cells(harmless(fact.who)) for fact in facts if fact.kind != "card"), default=0))
    for fact in facts:
        bad = fact.what in _BAD_NEWS or fact.note.startswith("now Unfit")
        style = "red" if bad else "yellow" if fact.note.startswith("now Shaken") else _STYLES.get(fact.kind, "")
        if fact.who and fact.kind != "card":
            yield Line(f"{pad(harmless(fact.who), column)}  {sentence(fact)}", style, column + 4)
        else:
            yield Line({"warning": "! ", "reminder": "* "}.get(fact.kind, "") + sentence(fact), style)
        if fact.remedy:
            yield from remedies.lines([fact.remedy], speller, style)


def in_words(fact: Fact, speller: Speller) -> str:
    """With its remedy, if it has one."""
    said = sentence(fact).replace(glued(" "), " ")
    return f"{said} {remedies.text([fact.remedy], speller)}" if fact.remedy else said


def as_json(fact: Fact, speller: Speller) -> dict[str, Any]:
    subject = f"{fact.who} " if fact.who and fact.kind != "card" else ""
    return {
        "kind": fact.kind,
        "who": slug(fact.who) or None,
        "what": fact.what or None,
        "before": fact.before,
        "after": fact.after,
        "why": working_json(fact.why),
        "text": subject + in_words(fact, speller),
    }
