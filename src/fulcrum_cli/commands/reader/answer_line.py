"""Reading one typed line as the answers to many questions."""

import re
from collections.abc import Callable

from fulcrum_cli.guide.questionnaire import Question, Questionnaire, holds_effects, is_wide, word_of
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.missing import NONE, MissingValue
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.text import UnreadWords, is_pairs
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.names import did_you_mean, fold, listed

_WORD = re.compile(r'(?:(?<![0-9])"[^"]*"|[^\s;])+|;')
_KEYED = re.compile(r"([A-Za-z][\w-]*)=")
_DASHES = ("-", "\N{MINUS SIGN}", "\N{EN DASH}", "\N{EM DASH}")
_SIGNS = (*_DASHES, "none", ".", "skip", "done", "=", "==")
_SIGN_AFTER_A_SEMICOLON = re.compile(rf";\s*(?:{'|'.join(map(re.escape, _SIGNS))})(?=[\s;]|$)")


class AnswerLine:
    """What is left of a line. Each `answer` takes one question's worth from its start."""

    def __init__(self, text: str) -> None:
        self.rest = text.strip()
        self.parted = False  # the last answer was closed, so that what follows may be about another card
        self.doubt = ""  # of a name that may have swallowed the next answer

    @property
    def word(self) -> str:
        found = _WORD.match(self.rest)
        return found[0] if found else ""

    def _take(self, length: int) -> str:
        taken, self.rest = self.rest[:length], self.rest[length:].lstrip()
        return taken.strip()

    def answer(self, card: Questionnaire, question: Question) -> None:
        want = card.wants[question.places[0]]
        if want.key[-1:] == ("promotion",) and self.word.count("/") == 3:  # as commands take it: 9/1/6/10
            self.rest = self.rest.replace("/", " ", 3)
        word = self.word
        if word == ";":
            raise BadValue(f"nothing comes before a ; for {want.field.label}. Give - for none, or skip.")
        if word.lower() in _SIGNS and not self._starts_a_value(want, question):
            self._sign(card, question, self._take(len(word)).lower())
        elif question.group:
            self._group(card, question)
        elif (at := self._aimed_at(card, want)) is not None:
            self._named(card, at)
        else:
            self._value(card, question.places[0])
        self.parted = word in (".", "==", "done") or self.word == ";"
        if self.word == ";":
            self._take(1)
        if not card.open_questions():
            self._afterthoughts(card)

    def _afterthoughts(self, card: Questionnaire) -> None:
        while not self.parted and self.word:
            if self.word == ".":
                self._take(1)
                self.parted = True
            elif (keyed := _KEYED.match(self.word)) and (at := _place(card, keyed[1])) is not None:
                self._named(card, at)
            else:
                return

    def _starts_a_value(self, want: MissingValue, question: Question) -> bool:
        """As the dash does in a track's `- - defeat`, and `none` in a text or among the counters drawn."""
        if question.group:
            return False
        if self.word in want.choices or (self.word == "none" and is_wide(want) and not want.key and not want.optional):
            return True
        more = self.rest[len(self.word) :].partition(";")[0].strip()
        if (_is_prose(want) or holds_effects(want)) and self.word.istitle():
            return bool(more)
        return want.field.wide and self.word in _DASHES and bool(more)

    # Signs

    def _sign(self, card: Questionnaire, question: Question, sign: str) -> None:
        places = list(question.places)
        if sign in (".", "==", "done"):
            places = card.unanswered(range(len(card.wants)))
        if sign == "done":
            sign, places = "skip", [at for at in places if card.wants[at].optional] or places[:1]
        if sign == ".":
            places = [at for at in places if _may_be_left_out(card.wants[at])] or places[:1]
        if sign in ("=", "=="):
            _copy(card, places)
            return
        for at in places:
            _put_sign(card, at, sign)

    # Values

    def _aimed_at(self, card: Questionnaire, asked: MissingValue) -> int | None:
        """The want that the next word names, as `wp=2` and `fixed` do, unless it is an answer to the one asked."""
        if keyed := _KEYED.match(self.word):
            if _is_its_own(asked, self.word):
                return None
            at = _place(card, keyed[1])
            if at is None and len(card.wants) > 1 and not (_is_prose(asked) or _takes_pairs(asked)):
                raise _no_such_key(card, keyed[1])
            return at
        marks = _marks(card)
        is_a_name = is_wide(asked) and not holds_effects(asked)
        if self.word.lower() in marks and not is_a_name and not _reads(asked.field.text_format, self.word):
            return marks[self.word.lower()]
        return None

    def _named(self, card: Questionnaire, at: int, *, grouped: bool = False) -> None:
        """`soft=4`, `soft 4` or `fixed`."""
        want, keyed = card.wants[at], _KEYED.match(self.word)
        self._take(keyed.end() if keyed else len(self.word))
        if want.field.text_format is formats.MARK and not keyed:
            card.put(at, True)
        elif self.word in ("", ";"):
            raise BadValue(
                f"{word_of(want)} needs a value, as in {word_of(want)}={want.field.text_format.pattern or 'yes'}."
            )
        elif self.word.lower() in (*_DASHES, "none", "skip"):
            _put_sign(card, at, self._take(len(self.word)).lower())
        else:
            self._value(card, at, grouped=grouped)

    def _value(self, card: Questionnaire, at: int, *, grouped: bool = False) -> None:
        want = card.wants[at]
        if holds_effects(want) and (end := self._end_of_words(card, want)):
            text = self._take(end)
        elif len(card.wants) == 1 and not want.key:
            text = self._take(len(self.rest) if _is_prose(want) else len(self.rest.partition(";")[0]))
        elif is_wide(want):
            text = self._take(self._reach(card, want, grouped=grouped))
        else:
            text = self._take(len(self.word)).rstrip(",")
        try:
            card.put(at, _read(want, text))
        except UnreadWords:
            raise
        except BadValue as error:
            raise BadValue(f"{want.field.label}: {error.message}") from None
        is_a_name = want.key and is_wide(want) and not (_is_prose(want) or _takes_pairs(want))
        if is_a_name and not self.rest and card.open_questions() and re.search(r"\s[-+]?[0-9][0-9/-]*$", text):
            self.doubt = f"{want.field.label} is now '{text}'. If that was two answers: back, and put ; between."

    def _end_of_words(self, card: Questionnaire, want: MissingValue) -> int:
        """Return where effects in plain words end: at the last place up to which they are understood. 0 for pairs."""
        if "=" in self.rest.partition(";")[0] or is_pairs(self.word) or self.word[0] == '"':
            return 0
        words = _SIGN_AFTER_A_SEMICOLON.split(self.rest)[0]
        marks = (found.start() for found in re.finditer(r";\s*(\S+)", words) if found[1] in _marks(card))
        words = words[: next(marks, None)]  # `; zampolit` is a mark on the card, though it could be read as words
        ends = [len(words), *(found.start() for found in re.finditer(r";| \.$", words))]
        reads = (end for end in sorted(ends, reverse=True) if _reads(want.field.text_format, self.rest[:end]))
        return next(reads, len(words.removesuffix(" .")))

    def _reach(self, card: Questionnaire, want: MissingValue, *, grouped: bool) -> int:
        """Where a value with spaces in it ends."""
        words = list(_WORD.finditer(self.rest))
        if re.fullmatch(r'"[^"]*"', words[0][0]) and not (_is_prose(want) and words[1:] and words[1][0].isalpha()):
            return words[0].end()
        for found, following in zip(words[1:], [*(each[0] for each in words[2:]), "."], strict=False):
            word = found[0]
            if word == ";" and (not _is_prose(want) or following in _SIGNS or _is_an_answer(card, following)):
                return found.start()
            keyed = _KEYED.match(word)
            if keyed and _place(card, keyed[1]) is not None and not _is_its_own(want, word):
                return found.start()
            if _is_prose(want) or want.field.wide:
                continue
            if word in (".", "=", "==") or (word in _DASHES and not following[:1].isalpha()):
                return found.start()
            if holds_effects(want) and word in _marks(card) and "remind=" not in self.rest[: found.start()]:
                return found.start()
            if grouped and word.islower() and _place(card, word) is not None and not _is_its_own(want, word):
                return found.start()
        return len(self.rest)

    def _group(self, card: Questionnaire, question: Question) -> None:
        """What is not named is none, unless the line was only a correction of something else."""
        members = next(each.places for each in card.questions() if question.places[0] in each.places)
        named = False
        while self.word not in ("", ";", "."):
            self.rest = re.sub(r"^([^\s;]+)", lambda first: _apart(card, first[1]), self.rest).lstrip(", ")
            if self.word in ("", ";"):
                break
            keyed = _KEYED.match(self.word)
            key = keyed[1] if keyed else self.word
            at = _place(card, key, members)
            if at is None and keyed:
                at = _place(card, key)
            if at is None:
                raise _no_such_key(card, key, members)
            self._named(card, at, grouped=True)
            named = named or at in members
        if named:
            for at in card.unanswered(members):
                card.put_none(at)


def _apart(card: Questionnaire, word: str) -> str:
    """`intel=1,infra=2` is two answers, but `bonus=so=1,vp=1` is one."""
    keyed = _KEYED.match(word)
    at = _place(card, keyed[1]) if keyed else None
    return word if at is not None and is_wide(card.wants[at]) else word.replace(",", " ", 1)


def _may_be_left_out(want: MissingValue) -> bool:
    return want.default is None and bool(want.optional or (want.key and not want.slot)) and not want.field.always


def _put_sign(card: Questionnaire, at: int, sign: str) -> None:
    want = card.wants[at]
    if sign == "skip" and want.optional:
        card.put(at, None)
    elif sign == "skip":
        raise BadValue(f"{want.field.label}: an answer is needed to go on.")
    elif sign == "." and not _may_be_left_out(want):
        raise BadValue(f"{want.field.label} cannot be none.")
    else:
        card.put_none(at)


def _copy(card: Questionnaire, places: list[int]) -> None:
    if not card.similar:
        raise BadValue("there is no similar card to take that from.")
    for at in places:
        if at not in card.similar.values:
            raise BadValue(f"{card.wants[at].field.label}: not known of {card.similar.about}.")
        if card.similar.values[at] is NONE:
            card.put_none(at)
        else:
            card.put(at, card.similar.values[at])


def _place(card: Questionnaire, key: str, among: tuple[int, ...] = ()) -> int | None:
    """The want that a key names: by its word or its label, or by the start of just one word."""
    places = sorted(among or range(len(card.wants)), key=lambda at: at in card.answers)
    typed = fold(key)
    tests: tuple[Callable[[MissingValue], bool], ...] = (
        lambda want: typed in (fold(word_of(want)), fold(want.key[-1] if want.key else "")),
        lambda want: typed == fold(want.field.label),
        lambda want: fold(word_of(want)).startswith(typed),
    )
    for test in tests if typed else ():
        found = [at for at in places if test(card.wants[at])]
        if found:
            return found[0] if len({word_of(card.wants[at]) for at in found}) == 1 else None
    return None


def _no_such_key(card: Questionnaire, key: str, among: tuple[int, ...] = ()) -> BadValue:
    words = list(dict.fromkeys(word_of(card.wants[at]) for at in among or range(len(card.wants))))
    starts = [word for word in words if word.startswith(key.lower())]
    if len(starts) > 1:
        return BadValue(f"{formats.quote(key)} could be {listed(starts, 'or')}.")
    more = among and len(card.open_questions()) > 1
    ending = " Put ; before the next answer." if more else ""
    return BadValue(f"{formats.quote(key)} is none of: {', '.join(words)}.{did_you_mean(key, words)}{ending}")


def _is_an_answer(card: Questionnaire, word: str) -> bool:
    """After a semicolon in a text, as against more of that text."""
    return bool(_KEYED.match(word)) or word in (*_marks(card), "grounded", "end-campaign")


def _marks(card: Questionnaire) -> dict[str, int]:
    return {word_of(want): at for at, want in enumerate(card.wants) if want.field.text_format is formats.MARK}


def _is_prose(want: MissingValue) -> bool:
    return want.field.text_format.read is formats.TEXT.read


def _takes_pairs(want: MissingValue) -> bool:
    pattern = want.field.text_format.pattern
    return holds_effects(want) or "=" in pattern or pattern == "SPACE" or want.field.wide


def _is_its_own(want: MissingValue, word: str) -> bool:
    """`vp=1` is an effect where effects are asked for, though the card has VP too."""
    if holds_effects(want):
        return fold(word.partition("=")[0]) in {fold(field.word) for field in fields_of(Effects).values()}
    return _takes_pairs(want) and _reads(want.field.text_format, word)


def _reads(text_format: formats.TextFormat, text: str) -> bool:
    try:
        text_format.read(text)
    except BadValue:
        return False
    return True


def _read(want: MissingValue, text: str) -> object:
    if re.fullmatch(r'"[^"]*"', text) or not (_is_prose(want) or want.field.wide or holds_effects(want)):
        text = re.sub(r'(?<![0-9])"([^"]*)"', r"\1", text)
    if holds_effects(want) and ("=" in text or is_pairs(text.partition(" ")[0])):
        words = "|".join(field.word for field in fields_of(Effects).values())
        effects, remind, reminder = text.partition("remind=")
        effects = re.sub(rf"(?i)\b({words}) +(?=[+-][0-9])", r"\1=", effects)
        effects = re.sub(r"(?<![,\s])\s+(?=[\w-]+=|grounded\b|end-campaign\b|$)", ",", effects)
        text = effects + remind + reminder
    return want.field.text_format.read(text)
