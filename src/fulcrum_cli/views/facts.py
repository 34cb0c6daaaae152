"""Facts as arithmetic that a player can check."""

from collections.abc import Iterable, Iterator

from msgspec import ValidationError, convert

from fulcrum_cli.model.cards.box import CARD_TYPES
from fulcrum_cli.model.cards.schema import Side
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.facts import Fact, Term, total
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.vocabulary import TRACKS, title
from fulcrum_cli.views import phrases, remedies
from fulcrum_cli.views.cards import card_name, paragraphs
from fulcrum_cli.views.page import STATUS_STYLES, Line
from fulcrum_cli.views.remedies import Speller
from fulcrum_cli.views.text import glued, harmless, unglued

WIDEST_SUBJECT = 20

_STYLES = {"heading": "bold", "warning": "yellow", "reminder": "cyan", "card": "dim"}
_MARKS = {"warning": "! ", "reminder": "* "}
_BAD_NEWS = ("damaged", "destroyed")


def working(parts: Iterable[Term]) -> str:
    texts = (f"{part.amount:+} {part.label}" for part in parts)
    return " ".join(glued(text) if len(text) < phrases.SHORT_PHRASE else text for text in texts)


def working_json(parts: Iterable[Term]) -> list[dict[str, object]]:
    return [{"amount": part.amount, "label": part.label} for part in parts]


def sentence(fact: Fact) -> str:
    """What a fact says, less its subject."""
    if fact.kind == "change":
        return _change(fact)
    if fact.kind == "roll":
        return _roll(fact)
    if fact.kind == "card":
        subject = card_name(fact.what, fact.who)
        return f"{subject}, {fact.note or 'from the box'}: {_card(fact) or 'nothing new on the card itself'}"
    return fact.note


def _sum(fact: Fact) -> str:
    return f"{working(fact.why)} {glued(f'= {fact.after}')}"


def _change(fact: Fact) -> str:
    if fact.before is None:
        text = f"{fact.what} {working(fact.why)}"
        return f"{text}, {fact.note}" if fact.note else text
    text = f"{fact.what} {fact.before} {_sum(fact)}"
    stopped_at_zero = fact.after == 0 and fact.before + total(fact.why) != 0
    if stopped_at_zero and fact.what not in map(title, TRACKS):
        text += "  (never below 0)"
    return f"{text}  {fact.note}".rstrip()


def _roll(fact: Fact) -> str:
    faces = ",".join(map(str, fact.dice))
    if not fact.dice:
        text = "no die needed"
    elif len(fact.dice) == 1:
        text = f"die {faces}"
    else:
        text = f"dice {faces} keep {fact.before}" if fact.before else f"dice {faces}"
    if fact.why:
        text += f" {_sum(fact)}"
    return f"{fact.what}: {text}  {fact.note}".rstrip()


def _card(fact: Fact) -> str:
    """Word a card's values: in full if they were typed, and in outline if they came from the box."""
    kind = next((type(card_type.blank) for card_type in CARD_TYPES if card_type.word == fact.what), Side)
    own = {key: value for key, value in fact.after.items() if key in kind.__struct_fields__}
    flattened = {key: value for key, value in fact.after.items() if key not in own}  # the side in use
    try:
        card, side = convert(own, kind), convert(flattened, Side)
    except ValidationError:  # the journal is the player's file, and nothing checks this part of it
        return "values that cannot be read"
    brief = not fact.note
    if isinstance(card, Sheet) and brief:
        return ", ".join(text.partition(":")[0] for text in paragraphs(card, brief=True))
    if flattened:
        return phrases.joined((*phrases.phrases(card, brief=brief), *phrases.phrases(side, brief=brief)))
    return "; ".join(paragraphs(card, brief=brief))


def _style(fact: Fact) -> str:
    if fact.code in _BAD_NEWS:
        return "red"
    if fact.becomes:
        return STATUS_STYLES[fact.becomes]
    return _STYLES.get(fact.kind, "")


def _subject(fact: Fact) -> str:
    return "" if fact.kind == "card" else fact.who


def lines(facts: Iterable[Fact], speller: Speller) -> Iterator[Line]:
    """Yield the facts with their subjects lined up. A table would take longer to load than the command to run."""
    from rich.cells import cell_len, set_cell_size

    facts = [fact for fact in facts if fact.kind != "result"]
    subjects = [harmless(_subject(fact)) for fact in facts]
    column = min(WIDEST_SUBJECT, max(map(cell_len, subjects), default=0))
    for fact, subject in zip(facts, subjects, strict=True):
        style = _style(fact)
        if subject:
            padded = set_cell_size(subject, max(column, cell_len(subject)))
            yield Line(f"{padded}  {sentence(fact)}", style, column + 4)
        else:
            yield Line(_MARKS.get(fact.kind, "") + sentence(fact), style)
        if fact.remedy:
            yield from remedies.lines([fact.remedy], speller, style)


def headline(fact: Fact) -> str:
    """Return a fact as one sentence, with whom it is about."""
    return f"{'' if fact.kind == 'card' else fact.who} {sentence(fact)}".strip()


def in_words(fact: Fact, speller: Speller) -> str:
    """Return a fact as plain text, with its remedy if it has one."""
    said = unglued(sentence(fact))
    return f"{said} {remedies.text([fact.remedy], speller)}" if fact.remedy else said


def as_json(fact: Fact, speller: Speller) -> dict[str, object]:
    text = in_words(fact, speller)
    return {
        "kind": fact.kind,
        "who": slug(fact.who) or None,
        "what": fact.what or None,
        "before": fact.before,
        "after": fact.after,
        "why": working_json(fact.why),
        "text": f"{fact.who} {text}" if _subject(fact) else text,
    }
