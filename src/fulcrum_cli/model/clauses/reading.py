"""Reading clauses from a card's own words, or a player's shorthand.

A text is cut into sentences, and each of those into parts. A part names one effect, or limits those beside it. Wherever
a word is left over, or the text could be taken in two ways, nothing is read.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from fulcrum_cli.model.clauses import audience, structure
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.parts import COUNTER_NOUNS, WHOLE, Part, effects_of, is_everyone
from fulcrum_cli.model.clauses.scanning import NotUnderstood, Scanner, Token
from fulcrum_cli.model.clauses.structure import LIMITS, MODIFIERS, ON_ROLLS, Single, bears_on

Sentence = list[Part]
Limit = dict[str, Token]  # by slot
_LIMITING = (*LIMITS, "otherwise", "ignoring", "targets", "aimed")
_LOOSE = ("pilots", "lasts", "targets")  # at the head of a sentence, they need not bear on all of it
_TRIGGERS = ("optional", "use", "when", "mission", "outcome", "survivors", "failures", "rested", "die")
_LABEL = re.compile(r"(?i)(bonus|penalty|improvement|optional) *:")


def read(text: str) -> Effects:
    """Return what a text says. Raises `NotUnderstood`, unless all of it is."""
    reader = _Reader(text)
    for sentence in _sentences(Scanner(_with_reminder_quoted(text)).tokens()):
        reader.take(sentence)
    return reader.finish()


def _with_reminder_quoted(text: str) -> str:
    """All that follows `Reminder:` is its text."""
    before, *rest = re.split(r'(?i)(?<=\breminder:) *+(?!")', text, maxsplit=1)
    return before + "".join('"{}"'.format(each.strip().replace('"', '""')) for each in rest)


# Sentences and parts


def _sentences(tokens: list[Token]) -> list[Sentence]:
    """A sentence that names no effect, such as `Roll a die`, belongs to the next; or, if it is the last, to the only other."""
    sentences: list[Sentence] = []
    for part in _parts(_with_pilots_joined(tokens)):
        if part.joint in (".", ";") and (not sentences or any(each.is_an_effect for each in sentences[-1])):
            sentences.append([])
        sentences[-1].append(part)
    if len(sentences) == 2 and not any(each.is_an_effect for each in sentences[-1]):
        return [sentences[0] + sentences[1]]
    return sentences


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
        if token.value in (",", "and", ".") and _waits_for_its_amount(part):
            continue
        if token.slot == "joint" or part.is_full_for(token):
            joint = token.value if token.slot == "joint" else ""
            if not joint:  # with nothing between two effects, it is not clear whose a limit there is
                part.require(part.tokens[-1].slot not in _LIMITING)
                is_a_price = part.tokens[-1].slot == "filler"  # as in: 3 SO for +1 Air-to-Air
                part.require(not is_a_price or part.is_signed or part.all("verb", *WHOLE))
            if part.tokens:
                yield part
                part = Part(joint)
            elif joint != "," and part.joint not in (".", ";"):
                part.joint = joint
        if token.slot != "joint":
            part.tokens.append(token._replace(slot="verb") if token.slot == "done" else token)


def _waits_for_its_amount(part: Part) -> bool:
    """As `after seeing a Bandit's roll` does, and `choose a track`."""
    is_chosen = part.nouns == ["a track"] and not part.all("verb")
    is_seen = part.nouns and any(token.value == "seen" for token in part.all("when"))
    return bool(is_chosen or is_seen) and not part.all("amount", "face")


def _share(parts: list[Part], last: Part | None) -> None:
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
        part.require(part.all(*_LIMITING, "ring") and (part.is_signed or part.all("verb", "ring", "way")))
        part.tokens += before.all("noun")
    if is_first:
        return
    if not part.all("amount", "article") and "all stress" not in part.nouns:  # +1 Center Site and Bandit
        part.require(before.amount_first and not part.all("verb"))
        borrowed = (
            before.tokens[: before.place("noun")]
            if part.nouns
            else before.all("verb", "amount", "article", "sign", "noun")
        )
        own = {token.slot for token in part.tokens}
        part.tokens[:0] = [each for each in borrowed if each.slot not in (*_LIMITING, *own & {"ring"})]
        part.shares = True
    elif not part.all("verb"):
        part.shares = True
        if not part.is_signed and (part.amount_first or part.all("filler", "way")):
            part.require(part.all("sign", "way") or before.all("verb") or not (before.is_signed or before.all("sign")))
            part.tokens[:0] = before.all("verb")


# Limits


def _limits_in(part: Part) -> Limit:
    found: Limit = {}
    for token in part.all(*_LIMITING):
        _add(found, token, part)
    for token in part.all("each"):
        part.require(not part.all("noun") or part.tokens.index(token) != part.place("noun") - 1)
        found.setdefault("each", token)
    return found


def _add(limit: Limit, token: Token, part: Part) -> None:
    """Add a limit. `He` is whoever is named already."""
    held = limit.setdefault(token.slot, token)
    if {held.value, token.value} == {"seen", "demand"} or held.value == (audience.HE,):
        limit[token.slot] = token if token.value != "demand" else held
    else:
        part.require(held.value == token.value or token.value == (audience.HE,))


def _limits_of_each(sentence: Sentence) -> list[tuple[Part, Limit, Limit]]:
    """Return each effect of a sentence with its own limits, and those that it has from the parts before it."""
    found: list[tuple[Part, Limit, Limit]] = []
    leading: Limit = {}
    waiting: Limit = {}  # of the parts since the last effect
    for part in sentence:
        if not part.is_an_effect:
            part.require(
                not part.all("verb", "sign", "way", "article", "face", "attacked", "scattered") and part.joint != "or"
            )
            part.require(not (part.all("die_roll") and part.all("pilots")))
            for token in _limits_in(part).values():
                _add(waiting, token, part)
            continue
        own = _limits_in(part)
        if found and "ignoring" in waiting.keys() | own.keys():
            leading = {}
        if found and (waiting.keys() | own.keys()) & {"outcome", "otherwise", "die"}:
            leading = {slot: token for slot, token in leading.items() if slot not in ("outcome", "otherwise", "die")}
        if part.joint == "; or":
            leading = {slot: token for slot, token in leading.items() if slot in _TRIGGERS}
        before_it = {slot: token for slot, token in own.items() if _leads(part, token)}
        for token in waiting.values():
            _add(own := dict(own), token, part) if token.slot in own else None
        leading, waiting = leading | waiting, {}
        found.append((part, own, dict(leading)))
        leading |= before_it
    sentence[-1].require(found)
    for token in waiting.values():  # what follows the last effect limits the whole sentence
        for part, own, _ in found:
            if token.slot not in _LOOSE or part is found[-1][0] or part.shares or found[-1][0].shares:
                _add(own, token, part) if part is found[-1][0] or token.slot not in own else None
    _carry_back(found)
    return found


def _leads(part: Part, token: Token) -> bool:
    return part.tokens.index(token) < part.place("verb", "amount", "noun", *WHOLE) and token.slot != "salvo"


def _carry_back(found: list[tuple[Part, Limit, Limit]]) -> None:
    """Give what follows the last of `1 SO and 1 VP if ...` to both. Where each has a verb, it could be for either."""
    for (before, its_own, its_leading), (part, own, _) in reversed(list(pairwise(found))):
        if part.joint == "; or":
            continue
        trailing = {slot: token for slot, token in own.items() if token not in part.tokens or not _leads(part, token)}
        has_a_condition = (its_own.keys() | its_leading.keys()) & {"outcome", "die", "otherwise"}
        for slot, token in trailing.items():
            if (
                slot in its_own
                or slot in its_leading
                or slot in ("salvo", "ignoring")
                or not _could_limit(token, before)
            ):
                continue
            if not (has_a_condition and slot in ("otherwise", "outcome", "die", "mission")):
                part.require(part.shares and part.joint in ("and", "or", ",") and slot != "otherwise")
                part.require(part.joint != "," or len(found) > 2 or not its_own)
                its_own[slot] = token
        if set(before.nouns) & set(COUNTER_NOUNS) and len(before.nouns) == len(part.nouns) == 1:
            _share_the_ring(before, part)


def _could_limit(token: Token, part: Part) -> bool:
    keys = [key for key, _ in effects_of(part)]
    if token.slot == "lasts":
        return any(key in MODIFIERS for key in keys)
    return token.slot not in LIMITS or any(bears_on(token.slot, key) for key in keys)


def _share_the_ring(before: Part, part: Part) -> None:
    if part.nouns[0] not in COUNTER_NOUNS or bool(before.all("ring")) == bool(part.all("ring")):
        return
    if part.all("ring") and part.shares and part.place("ring") > part.place("noun"):
        before.tokens += part.all("ring")
    else:
        is_its_own = part.all("ring") and (part.place("ring") < part.place("noun") or not part.shares)
        part.require(is_its_own or "center" in (before.get("ring"), part.get("ring")))


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.singles: list[Single] = []
        self.last_part: Part | None = None
        self.conditions: dict[str, Any] = {}  # of the last effect, which `otherwise` turns round
        self.faces: set[int] = set()  # those that have an effect so far
        self.pilots: Token | None = None  # who was named last
        self.label: Limit = {}  # such as `Bonus:`, which holds for all that follows
        self.die_rolls = 0

    def take(self, sentence: Sentence) -> None:
        self.die_rolls += sum(len(part.all("die_roll")) for part in sentence)
        sentence[0].require(self.die_rolls < 2)
        effects = [part for part in sentence if part.is_an_effect]
        _share(effects, self.last_part)
        for part in sentence:
            part.require(self.die_rolls or not part.all("bare") or not any(
                self.text[each.start].isdecimal() or "if" in self.text[each.start : each.end].lower()
                for each in part.all("bare")
            ))  # fmt: skip
            if labels := [each for each in part.all(*LIMITS) if _LABEL.match(self.text, each.start)]:
                self.label = {labels[0].slot: labels[0]} | {
                    key: self.label[key] for key in self.label.keys() & {"optional"}
                }
        had_a_condition, otherwise = bool(self.conditions), None
        read: list[Single] = []
        used: set[str] = set()
        every = _limits_of_each(sentence)
        for part, own, leading in every:
            limit = self.label | leading | own
            if "otherwise" in limit:
                otherwise = otherwise or self._turned_round(part)
            read += self._singles(part, limit, own, otherwise if "otherwise" in limit else {}, used)
        for part, _, leading in every:
            part.require(leading.keys() <= used)
        sentence[0].require(sentence[0].joint != ";" or self.conditions or not had_a_condition or self.label)
        self.singles += self._as_a_choice(effects, read) if any("or" in each.joint for each in effects[1:]) else read
        self.last_part = effects[-1]

    def _turned_round(self, part: Part) -> dict[str, Any]:
        last = self.conditions
        if last.keys() - {"mission"} == {"outcome"} and last["outcome"] != "overkill":
            return last | {"outcome": "success" if last["outcome"] == "failure" else "failure"}
        if not last and self.singles and self.singles[-1].limits.get("optional"):
            return {"ignoring": True}
        rest = sorted(set(range(1, 11)) - self.faces)
        part.require(last.keys() == {"die"} and rest and rest[-1] - rest[0] == len(rest) - 1)
        trigger = (
            {key: value for key, value in self.singles[-1].limits.items() if key in ("when", "use")}
            if self.singles
            else {}
        )
        return trigger | {"die": (rest[0], rest[-1])}

    def _singles(
        self, part: Part, limit: Limit, own: Limit, more: dict[str, Any] | None, used: set[str]
    ) -> Iterator[Single]:
        if each := limit.pop("each", None):  # they each take 1 Stress
            limit.setdefault("pilots", each._replace(value=(audience.ALL,)))
            own, _ = own | {"pilots": limit["pilots"]}, used.add("each")
        if (pilots := limit.get("pilots")) and pilots.value == (audience.HE,) and self.pilots:
            limit = limit | {"pilots": self.pilots}
        self.pilots = limit.get("pilots", self.pilots)
        values = {slot: token.value for slot, token in limit.items() if slot != "otherwise"} | (more or {})
        if "die" in values and self.singles and "die" in self.singles[-1].limits:  # it is the same die
            values = {key: value for key, value in self.singles[-1].limits.items() if key in ("when", "use")} | values
        self.conditions = {
            key: values[key] for key in ("outcome", "mission", "die", "survivors", "rested") if key in values
        }
        self.conditions.pop("mission", None) if "outcome" not in values else None
        if die := values.get("die"):
            part.require(die[0] <= die[1])
            self.faces |= set(range(die[0], die[1] + 1))
        for key, value in effects_of(part):
            if key in ("cancel", "nothing"):
                used |= limit.keys()
                yield Single(key, value, {})
                continue
            key, value, limits = _settled(part, key, value, dict(values))
            for slot in limit:
                bears = slot not in LIMITS or bears_on(slot, key) or key in ("one_of", "override_stress")
                bears |= slot == "pilots" and limit[slot].value == (audience.SQUADRON,) and key in ("so", "vp")
                part.require(bears or slot == "salvo" or (slot in _LOOSE and slot not in own))
                used |= {slot} if bears or slot == "salvo" else set()
            yield structure.single(key, value, limits, limit.get("pilots"))

    @staticmethod
    def _as_a_choice(parts: list[Part], read: list[Single]) -> list[Single]:
        """Return `A or B` as one effect. With an `and` among them, it is not clear what the choice is."""
        triggers = [{key: value for key, value in each.limits.items() if key in _TRIGGERS} for each in read]
        parts[-1].require(len(read) == len(parts) and all(each == triggers[0] for each in triggers))
        parts[-1].require("or" in parts[-1].joint and all(each.joint in (",", "or", "; or") for each in parts[1:]))
        parts[-1].require(not any(each.key in ("one_of", "cancel", "nothing", "override_stress") for each in read))
        options = (
            Effects(
                **{each.key: each.value}, **{key: value for key, value in each.limits.items() if key not in _TRIGGERS}
            )
            for each in read
        )
        return [Single("one_of", tuple(options), triggers[0])]

    def finish(self) -> Effects:
        whole = NotUnderstood((0, len(self.text)))
        singles: list[Single] = []
        for each in self.singles:
            if each.key == "cancel":
                if not singles or singles[-1].key != "attacks":
                    raise whole
                cancel = "air" if each.value in ("air to air", "ata", "a2a") else "ground"
                singles[-1] = singles[-1]._replace(value=replace(singles[-1].value, cancel=cancel))
            elif each.key == "discard" and singles and singles[-1].key == "discard":
                singles[-1] = singles[-1]._replace(value=singles[-1].value + each.value)
            elif each.key != "nothing":
                singles.append(each)
        groups = structure.joined(singles)
        picks = [pick for group in groups for pick in {each.pick for each in group} if pick]
        unrolled = self.die_rolls and not self.faces
        if not self.singles or unrolled or len(picks) != len(set(picks)):
            raise whole
        try:
            return convert(to_builtins(structure.together(map(structure.clause_of, groups))), Effects)
        except ValidationError:
            raise whole from None


def _settled(part: Part, key: str, value: Any, limits: dict[str, Any]) -> tuple[str, Any, dict[str, Any]]:
    """Return an effect and its limits as a clause holds them, where the words alone would say something else."""
    if limits.pop("ignoring", None):
        part.require(
            key == "stress" and limits.get("pilots", ("co",)) == ("co",) and isinstance(value, int) and value > 0
        )
        return "override_stress", value, {}
    if key == "attacks" and part.all("unnumbered"):  # each goes at one at random
        del limits["pilots"]
    if limits.pop("aimed", None) and key in ("atg", "attack_rolls", "cannon", "rolls"):
        limits["against"] = "target"
    if limits.pop("targets", None):
        part.require(key in MODIFIERS and not MODIFIERS[key].each_pilot)
        limits.setdefault("lasts", "play")
    for_a_mission = limits.get("lasts") in ("mission", "next-mission") or (
        "mission" in limits and "outcome" not in limits
    )
    if key == "stress" and is_everyone(limits.get("pilots", ())) and for_a_mission and "when" not in limits:
        key = "mission_stress" if isinstance(value, int) and "outcome" not in limits else key
    elif key == "stress" and part.get("sign") == -1 and part.get("verb") in ("take", "suffer", "gain"):
        part.require(for_a_mission or limits.get("when") == "each-mission")  # less than what?
        key = "mission_stress"
    if key in MODIFIERS:
        _settle_modifier(part, key, limits)
    else:
        _settle_at_once(part, key, limits)
    return key, value, limits


def _settle_modifier(part: Part, key: str, limits: dict[str, Any]) -> None:
    is_limited = "use" in limits or "first" in limits
    if limits.get("when") in ("each-day", "each-mission", "morning") and not limits.keys() & {"die", "outcome"}:
        del limits["when"]
        limits |= {} if is_limited else {"lasts": limits.get("lasts", "campaign")}
    if key == "die_becomes":
        limits["when"] = "seen"
    if limits.get("when") == "demand" or (limits.get("when") == "seen" and not is_limited):
        del limits["when"]
    is_for_one = part.all("single") or key == "die_becomes" or limits.get("when") == "seen"
    if is_for_one and "first" not in limits:
        part.require("use" in limits)
    if not is_limited or limits.get("when") == "seen":
        limits.pop("salvo", None)
    if limits.get("salvo") or (is_limited and part.all("loose") and "when" not in limits):
        limits["salvo"] = True
    part.require(key in ON_ROLLS or limits.get("when") == "kill" or not limits.keys() & {"first", "against"})
    part.require(key in (*ON_ROLLS, "free_evasion") or "use" not in limits or "when" in limits)
    if limits.get("when") != "kill":
        part.require(key not in ("enemy", "site_rolls", "bandit_rolls", "csar", "ecm") or "against" not in limits)


def _settle_at_once(part: Part, key: str, limits: dict[str, Any]) -> None:
    waits = limits.keys() & {"when", "outcome", "survivors", "failures"}
    part.require(
        limits.get("when") != "seen" and (limits.get("when") == "kill" or not limits.keys() & {"first", "against"})
    )
    part.require(key != "damaged" or "pilots" in limits)
    if key not in ("remind", "one_of") and not waits:
        part.require(limits.get("lasts") in (None, "day") or not part.all("lasts"))
        part.require(limits.get("lasts") in (None, "day", "mission"))
        part.require("mission" not in limits or audience.FLIGHT in limits.get("pilots", ()))
