"""The wording of a card's questions: its heading, what is wanted in order, and each question."""

from fulcrum_cli.guide.questionnaire import OTHER_TRAITS, Question, Questionnaire, holds_effects, is_wide, word_of
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.missing import NONE, MissingValue
from fulcrum_cli.model.clauses.writing import examples, known_words
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.views.page import Line
from fulcrum_cli.views.text import glued

MOST_CHOICES = 14  # that a question lists
LESSON = (
    "Answer one at a time, or several on a line with spaces between. Put ; after a name, a list or a text. "
    "The start of a word will do, and key=value answers out of turn."
)
EFFECTS = "Type the card's own words, or something shorter, such as: lose 1 SO, all pilots +1 stress"
COPYING = "= copies one, == the rest"
SIGNS = ("- none", ". none for the rest", "skip", "done skips the rest", "back")


def heading(card: Questionnaire, taught: set[str]) -> list[Line]:
    """Nothing for a lone question that is about no card."""
    questions = card.questions()
    about = subject(card)
    if len(questions) == 1 or not about:
        return [Line(about, "bold")] if about else []
    lines = [Line(f"{about}:  {_layout(card, questions)}", "bold", 4)]
    if card.similar and COPYING not in taught:
        taught.add(COPYING)
        lines.append(Line(f"  {COPYING}, from {card.similar.about}:  {_example(card)}", "dim", 4))
    return [*lines, *_signs(taught)]


def subject(card: Questionnaire) -> str:
    return max(map(_about, card.wants), key=len)


def _about(want: MissingValue) -> str:
    if want.subject:
        return want.subject[0].upper() + want.subject[1:]
    return f"{want.about} ({title(want.key[3])})" if want.key[2:3] == ("lengths",) and want.key[3:] else want.about


def vocabulary(card: Questionnaire, question: Question, taught: set[str]) -> list[Line]:
    """Before the first question of a sitting that takes effects."""
    want = card.wants[question.places[0]]
    if question.group or not holds_effects(want) or want.default or EFFECTS in taught:
        return []
    taught.add(EFFECTS)
    return [Line(f"  {EFFECTS}", "cyan", 2)]


def phrase_lines() -> list[Line]:
    """Return an example of each phrase that effects are read from."""
    lines = [Line("Type what a card does in its own words. These are understood, in many other wordings too:", hang=0)]
    return lines + [Line(f"{heading}: {' | '.join(map(glued, each))}", hang=2) for heading, each in examples().items()]


def introduction(card: Questionnaire, lead: str, taught: set[str]) -> list[Line]:
    """Before card after card of one kind: the order of a whole line, and the words of each group."""
    questions = card.questions()
    lines = [Line(f"  {lead} {_layout(card, questions)}", "bold", 4)]
    for each in questions:
        if each.group and each.group != OTHER_TRAITS:
            lines.append(Line(f"  {each.group}: {' '.join(_pattern(card.wants[at]) for at in each.places)}", hang=4))
    return [*lines, *_signs(taught)]


def _signs(taught: set[str]) -> list[Line]:
    """The lesson is given once in a sitting."""
    signs = f"  {'  |  '.join(map(glued, SIGNS))}"
    if LESSON in taught:
        return []
    taught.add(LESSON)
    return [Line(f"  {LESSON}", "cyan"), Line(signs, "cyan")]


def _layout(card: Questionnaire, questions: list[Question]) -> str:
    """What a Trait implies is asked for once the Trait is named."""
    shown = [each for each in questions if each.group != OTHER_TRAITS]
    names = [each.group.replace(" ", "-") or word_of(card.wants[each.places[0]]) for each in shown]
    return _line(card, shown, names)


def _example(card: Questionnaire) -> str:
    shown = [each for each in card.questions() if each.group != OTHER_TRAITS]
    return _line(card, shown, [_similar(card, each) or "skip" for each in shown])


def _line(card: Questionnaire, questions: list[Question], words: list[str]) -> str:
    ended = [
        f"{word};" if word not in ("-", "skip") and (each.group or is_wide(card.wants[each.places[0]])) else word
        for each, word in zip(questions, words, strict=True)
    ]
    return " ".join(ended).removesuffix(";")


def _similar(card: Questionnaire, question: Question) -> str:
    """The last similar card's answer, as it would be typed. Nothing if it has none."""
    values = card.similar.values if card.similar else {}
    if any(at not in values for at in question.places):
        return ""
    given = [(card.wants[at], values[at]) for at in question.places if values[at] is not NONE]
    if question.group:
        return " ".join(_keyed(want, value) for want, value in given) or "-"
    return given[0][0].field.text_format.write(given[0][1]) if given else "-"


def _keyed(want: MissingValue, value: object) -> str:
    return word_of(want) if value is True else f"{word_of(want)}={want.field.text_format.write(value)}"


def choices(card: Questionnaire, question: Question) -> tuple[str, ...]:
    """The words for Tab."""
    wants = [card.wants[at] for at in question.places]
    if question.group:
        return tuple(_start(word_of(want), want.field.text_format) for want in wants)
    if holds_effects(wants[0]):
        return known_words()
    return wants[0].choices or wants[0].field.text_format.choices


def _start(word: str, text_format: formats.TextFormat) -> str:
    return word if text_format is formats.MARK else f"{word}="


def text(card: Questionnaire, question: Question) -> str:
    want = card.wants[question.places[0]]
    if question.group:
        keys = " ".join(_pattern(card.wants[at]) for at in question.places)
        if question.group == OTHER_TRAITS:
            return f"Anything else ({keys})"
        return f"Its {question.group}, if any ({keys}; - for none)"
    offered = choices(card, question)
    listing = ", ".join(offered) if len(offered) <= MOST_CHOICES else ""
    none = "- for none" if not want.optional and (holds_effects(want) or want.key[2:] == ("traits",)) else ""
    notes = "; ".join(filter(None, (hint(want), listing, none)))
    return f"{want.field.label} ({notes})" if notes else want.field.label


def hint(want: MissingValue) -> str:
    if want.field.text_format.read is formats.AMOUNT.read and "1/2/3" not in want.field.question:
        return "; ".join(filter(None, (want.field.hint, "1/2/3 by length")))
    return want.field.hint


def _pattern(want: MissingValue) -> str:
    text_format = want.field.text_format
    if text_format is formats.MARK:
        return word_of(want)
    return (
        f"{word_of(want)}={'|'.join(text_format.choices) if 0 < len(text_format.choices) <= 3 else text_format.pattern}"
    )


def usual(card: Questionnaire, question: Question) -> str:
    """What Enter stands for. Nothing if an answer is needed."""
    want = card.wants[question.places[0]]
    if question.usually_none:
        return "none"
    if want.default is not None and not question.group:
        return want.field.text_format.write(want.default)
    if not all(card.wants[at].optional for at in question.places):
        return ""
    return "none" if want.kind == "rare" and not want.skippable else "skip"
