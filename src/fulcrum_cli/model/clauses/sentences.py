"""From phrases to sentences, and the parts of each."""

from collections.abc import Iterator
from itertools import pairwise

from fulcrum_cli.model.clauses import audience
from fulcrum_cli.model.clauses.parts import WHOLE, Part
from fulcrum_cli.model.clauses.scanning import NotUnderstood, Token
from fulcrum_cli.model.clauses.structure import LIMITS

Sentence = list[Part]
LIMITING = (*LIMITS, "otherwise", "ignoring", "targets", "aimed")
_LONGEST_PART = 30  # in phrases. It keeps the time to read a text in step with its length


def sentences_of(tokens: list[Token]) -> list[Sentence]:
    """Return the sentences. One that names no effect, such as `Roll a die`, belongs to its neighbour."""
    sentences: list[Sentence] = []
    for part in _parts(_with_pilots_joined(_with_choices_spelled_out(tokens))):
        if part.joint in (".", ";") and (not sentences or any(each.is_an_effect for each in sentences[-1])):
            sentences.append([])
        sentences[-1].append(part)
    if len(sentences) == 2 and not any(each.is_an_effect for each in sentences[-1]):
        return [sentences[0] + sentences[1]]
    return sentences


def _with_choices_spelled_out(tokens: list[Token]) -> list[Token]:
    """After `Choose one:`, each comma of the sentence stands for `or`."""
    found: list[Token] = []
    choice, has_options = None, False
    for token in tokens:
        if token.slot == "choice":
            choice, has_options = token, False
            continue
        if choice and token.value == ".":
            if not has_options:
                raise NotUnderstood((choice.start, token.start))
            choice = None
        elif choice and token.slot == "joint" and token.value != "and":
            found.append(token._replace(value="; or" if ";" in token.value else "or"))
            has_options = True
            continue
        found.append(token)
    return found


def _with_pilots_joined(tokens: list[Token]) -> list[Token]:
    """`The CO and the Zampolit` is one audience, where they begin a sentence or end one."""
    found: list[Token] = []
    begins = True
    for at, token in enumerate(tokens):
        ends = tokens[at + 1].value in (".", ";") if tokens[at + 1 :] else True
        follows_one = [each.slot for each in found[-2:]] == ["pilots", "joint"] and found[-1].value in ("and", ",")
        if token.slot == "pilots" and follows_one and (begins or ends) and token.value != (audience.HE,):
            first = found[-2]
            picks = [word for word in first.value if word in audience.PICKS or word in token.value]
            pool = [word for word in (*first.value, *token.value) if word in audience.GROUPS]
            if not pool or picks:
                found[-2:] = [first._replace(value=(*first.value, *token.value), end=token.end)]
                continue
        begins = token.value in (".", ";") or (begins and token.slot not in ("noun", "amount", *WHOLE))
        found.append(token)
    return found


def _parts(tokens: list[Token]) -> Iterator[Part]:
    part = Part(".")
    for token in tokens:
        is_chosen = token.value == "and" and part.has_subject("filler", "choose", "select", "pick")
        if is_chosen and part.nouns in (["sites"], ["bandits"]) and not part.all("verb"):  # choose a Site and remove it
            continue
        is_a_heading = token.value == "," and [each.slot for each in part.tokens] == ["ignoring"]
        if is_a_heading or (token.value in (",", "(", "and", ".") and part.waits_for_its_amount):
            continue
        if token.slot == "joint" or part.is_full_for(token):
            joint = token.value if token.slot == "joint" else ""
            is_traded = not joint and part.tokens[-1].slot == "filler"  # as in: pay 3 SO for +1 Air-to-Air
            if not joint:  # with nothing between two effects, it is not clear whose a limit there is
                part.require(part.tokens[-1].slot not in LIMITING)
            if is_traded:
                _take_as_a_price(part)
            if part.tokens:
                yield part
                part = Part(joint, is_traded=is_traded)
            elif joint not in (",", "(") and part.joint not in (".", ";"):
                part.joint = joint
        if token.slot != "joint":
            part.tokens.append(token._replace(slot="verb") if token.slot == "done" else token)
            part.require(len(part.tokens) <= _LONGEST_PART)


def _take_as_a_price(part: Part) -> None:
    """What is paid for something is paid by choice."""
    first = part.tokens[0]
    if part.nouns == ["so"] and not (part.is_signed or part.all("verb")):
        part.tokens.insert(0, first._replace(slot="verb", value="pay"))
    part.require(part.is_signed or part.all("verb", *WHOLE))
    if part.get("verb") == "pay":
        part.tokens.insert(0, first._replace(slot="optional", value=True))


def share(parts: list[Part], last: Part | None) -> None:
    """Fill in what a part leaves to its neighbour, as in `lose 1 SO and 1 VP` and `move Intel and Infra 1 left`."""
    for part, following in reversed(list(pairwise(parts))):
        lacks_amount = (
            part.nouns and not part.all("amount", "article", "face", "numbers") and "all stress" not in part.nouns
        )
        if lacks_amount and following.joint in ("and", ",", "or") and not following.amount_first:
            following.shares = not following.all("verb") or not part.all("verb")
            part.tokens += following.all("amount", "article", "sign", "way")
            part.tokens += following.all("verb") if not part.all("verb") else []
    for before, part in zip([last, *parts], parts, strict=False):
        if before and part.joint and not part.all(*WHOLE, "numbers", "face") and not before.all(*WHOLE):
            _borrow(part, before, is_first=part is parts[0])
        elif before and not part.joint and not part.all("verb", *WHOLE) and not part.is_signed:
            part.require(not before.all("verb") and before.tokens[-1].slot != "filler")


def _borrow(part: Part, before: Part, *, is_first: bool) -> None:
    if not part.nouns and part.all("amount"):  # Loyalty +1 if it succeeds, and -1 if not
        part.require(part.all(*LIMITING, "ring") and (part.is_signed or part.all("verb", "ring", "way")))
        part.tokens += before.all("noun")
    if is_first or part.all("ignoring"):
        return
    part.require(part.joint != "(")
    if not part.all("amount", "article") and "all stress" not in part.nouns:  # +1 Center Site and Bandit
        part.require(before.amount_first and not part.all("verb"))
        borrowed = (
            before.tokens[: before.place("noun")]
            if part.nouns
            else before.all("verb", "amount", "article", "sign", "noun")
        )
        own = {token.slot for token in part.tokens}
        part.tokens[:0] = [each for each in borrowed if each.slot not in (*LIMITING, *own & {"ring"})]
        part.shares = True
    elif not part.all("verb"):
        part.shares = True
        if not part.is_signed and (part.amount_first or (part.all("filler", "way") and not part.all("sign"))):
            is_plain = part.all("sign", "way", "pilots") or not (before.is_signed or before.all("sign"))
            part.require(is_plain or before.all("verb"))
            part.tokens[:0] = before.all("verb")
